//! The manual's examples are checked, drawn and fought with.

use ludarium_army::{Army, STANDARD, format, reference};

use crate::commanding::skirmish;
use crate::{ask, drawing};

pub const TUTORIAL: &str = include_str!("../../../../docs/guides/army-tutorial.md");
pub const REFERENCE: &str = include_str!("../../../../docs/guides/army-language.md");

/// Each fenced block's language and text.
pub fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

#[test]
fn every_example_is_sound_laid_out_and_fights() {
    let blocks = [blocks(TUTORIAL), blocks(REFERENCE)].concat();
    for (place, (_, text)) in blocks.iter().enumerate().filter(|(_, block)| block.0 == "army") {
        assert_eq!(ask(text).problems.iter().map(|it| &it.message).collect::<Vec<_>>(), [""; 0], "{text}");
        assert_eq!(format("", text).unwrap(), *text);
        if let Some(("picture", picture)) = blocks.get(place + 1) {
            assert_eq!(drawing(text), picture.trim().replace('\n', " "));
        }
        if text.contains("\narmy ") {
            assert!(skirmish(&Army::read("", text).unwrap(), 1, 200).rounds() > 30);
        }
    }
}

#[test]
fn the_reference_has_every_phrase_and_the_standard_file() {
    assert!(REFERENCE.contains(STANDARD), "paste standard.army");
    assert!(REFERENCE.contains(&reference()), "paste this:\n{}", reference());
}
