//! The files of one army.
//!
//! An army is packed into one text before anything else is done with it: its own lines, and then each file that it uses
//! under a line `file "NAME"`. That is what a run file keeps, and it is itself an army that needs no other file.

use std::sync::Arc;

use crate::lexer::{self, Class};
use crate::term::Span;

/// What `use standard` brings in.
pub const STANDARD: &str = include_str!("standard.army");
const MOST_BYTES: usize = 1 << 20;
const MOST_FILES: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) name: Arc<str>,
    pub(crate) text: String,
    /// Where it is in the packed text.
    pub(crate) offset: usize,
    line_starts: Vec<u32>,
}

impl File {
    pub(crate) fn new(name: &str, text: &str, offset: usize) -> Self {
        let line_starts = lexer::lines(text).map(|(start, _)| start as u32).collect();
        Self { name: name.into(), text: text.into(), offset, line_starts }
    }
}

/// The first is the army's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<File>,
}

impl Sources {
    pub(crate) fn unpack(name: &str, text: &str) -> Result<Self, String> {
        let mut headings = vec![(0, 0, name)];
        headings.extend(
            lines_of("file", text).map(|(start, line, name)| (start, text.len().min(start + line.len() + 1), name)),
        );
        if text.len() > MOST_BYTES || headings.len() > MOST_FILES {
            return Err(format!("an army, with all that it uses, has at most {MOST_FILES} files and 1 MB"));
        }
        let ends = headings.iter().skip(1).map(|heading| heading.0).chain([text.len()]);
        Ok(Self {
            files: headings
                .iter()
                .zip(ends)
                .map(|(&(_, start, name), end)| File::new(name, &text[start..end], start))
                .collect(),
        })
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        &self.files[usize::from(span.file)].text[span.range()]
    }

    /// From 1.
    pub(crate) fn line_of(&self, span: Span) -> u32 {
        self.files[usize::from(span.file)].line_starts.partition_point(|&start| start <= span.start) as u32
    }
}

/// The lines that are just `keyword "NAME"`: where each starts, the line, and the name.
fn lines_of<'a>(keyword: &'a str, text: &'a str) -> impl Iterator<Item = (usize, &'a str, &'a str)> {
    let could_be = move |line: &str| {
        line.trim_start_matches(lexer::is_blank).get(..keyword.len()).is_some_and(|it| it.eq_ignore_ascii_case(keyword))
    };
    lexer::lines(text).filter(move |(_, line)| could_be(line)).filter_map(move |(start, line)| {
        match lexer::lex(start, line).tokens[..] {
            [word, name] if word.is(keyword) && name.class == Class::Text => {
                Some((start, line, lexer::unquote(name.text)))
            }
            _ => None,
        }
    })
}

/// The path from the army's folder of what the file at `user` calls `written`. None if it is not in or below that folder.
pub(crate) fn locate(user: Option<&str>, written: &str) -> Option<String> {
    let mut parts: Vec<_> = user.into_iter().flat_map(|user| user.split('/')).collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            _ if part.is_empty() || part.contains(':') => return None,
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    Some(if path.to_lowercase().ends_with(".army") { path } else { path + ".army" })
}

/// Adds the files that an army uses. `read` is given paths from the army's folder, and never one that leaves it. A file that it
/// cannot read is left out, for the checker to point at the line that wants it.
pub fn pack(text: &str, read: &dyn Fn(&str) -> Option<String>) -> String {
    let Ok(sources) = Sources::unpack("", text) else { return text.into() };
    let mut files: Vec<_> = sources.files.into_iter().map(|file| (file.name.to_string(), file.text)).collect();
    let (mut packed, mut done) = (text.to_owned(), 0);
    while let Some((user, text)) = files.get(done).cloned() {
        for path in lines_of("use", &text).filter_map(|(_, _, written)| locate(Some(&user), written)) {
            let is_wanted =
                files.len() <= MOST_FILES && packed.len() <= MOST_BYTES && files.iter().all(|it| it.0 != path);
            if let Some(text) = is_wanted.then(|| read(&path)).flatten() {
                packed += &format!("\nfile \"{path}\"\n{text}");
                files.push((path, text));
            }
        }
        done += 1;
    }
    packed
}
