//! Text that people wrote, and text for people to read.

/// A file's bytes as text, without its byte-order mark. A bare CR is a newline, and a no-break space a space.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    text.split("\r\n").map(|part| part.replace('\r', "\n").replace('\u{a0}', " ")).collect::<Vec<_>>().join("\r\n")
}

/// The candidate that is spelt most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Someone else's line in backticks, cut short.
pub fn quote(line: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = line.chars().take(LONGEST).collect();
    format!("`{}{}`", printable(&shown), if shown.len() < line.len() { "…" } else { "" })
}

/// `text` with the control characters that a terminal would obey made visible. Newlines and tabs stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// "12,000".
pub fn figure(number: u64) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "1 game", "12,000 games".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", figure(number), if number == 1 { "" } else { "s" })
}

/// A length of time in the one unit that suits it.
pub fn duration(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1.0 => (seconds * 1000.0, "ms"),
        ..120.0 => (seconds, "s"),
        ..7200.0 => (seconds / 60.0, "min"),
        ..172_800.0 => (seconds / 3600.0, "hours"),
        _ => (seconds / 86_400.0, "days"),
    };
    let scale = if amount < 10.0 { 100.0 } else { 1.0 };
    format!("{} {unit}", (amount * scale).round() / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_times_read_naturally() {
        let counts = [1, 999, 1000, 1_234_567].map(|number| count(number, "game"));
        assert_eq!(counts, ["1 game", "999 games", "1,000 games", "1,234,567 games"]);
        assert_eq!([0.5, 1.0, 1.254, 600.0, 9000.0].map(duration), ["500 ms", "1 s", "1.25 s", "10 min", "2.5 hours"]);
    }

    #[test]
    fn names_read_alike_however_they_were_saved() {
        let text = "python3 bot.py\r\nPaweł Żak\r\n";
        let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([decode(text.as_bytes()), decode(&wide)], [text; 2]);
        assert_eq!(decode(b"\xef\xbb\xbfa\rb\r\nc\xc2\xa0d\r"), "a\nb\r\nc d\n");
    }

    #[test]
    fn a_quoted_line_cannot_steer_a_terminal() {
        assert_eq!(quote("\x1b[2Jżółw"), "`\\u{1b}[2Jżółw`");
    }
}
