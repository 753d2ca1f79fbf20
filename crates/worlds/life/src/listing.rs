//! A genome as a program that people can read, and as a file that they can edit.

use std::fmt;
use std::str::FromStr;

use ludarium_core::text::{nearest, quote};
use serde::Serialize;
use ts_rs::TS;

use crate::Genome;
use crate::command::*;
use crate::genome::GENES;

const COMPASS: [&str; 8] = ["up left", "up", "up right", "right", "down right", "down", "down left", "left"];
const TURNS: [&str; 8] =
    ["ahead", "45° right", "90° right", "135° right", "behind", "135° left", "90° left", "45° left"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// It can be run.
    Command,
    /// It is never run, but the command before it reads it.
    Parameter,
    Unused,
}

/// One line of a program.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Gene {
    pub value: u8,
    /// A command's name, or a jump's number.
    pub name: String,
    /// What it does if it is run, and where the counter goes next.
    pub meaning: String,
    pub reach: Reach,
}

/// A command's parameter in words, if it has one, and what it can add to the counter, with the case for each.
fn describe(gene: u8, parameter: u8) -> (Option<String>, Vec<(&'static str, usize)>) {
    let aim = Some(if is_relative(gene) { TURNS } else { COMPASS }[usize::from(parameter % 8)].to_owned());
    let outcomes = |count| ["empty ", "wall ", "organics ", "bot ", "kin "].into_iter().zip(2..).take(count).collect();
    let branch = |if_so| vec![("yes ", if_so), ("no ", if_so + 1)];
    match gene {
        TURN | TURN_TO => (aim, vec![("", 2)]),
        MOVE | MOVE_TO | LOOK | LOOK_TO => (aim, outcomes(5)),
        EAT | EAT_TO | SHARE | SHARE_TO | SHARE_2 | SHARE_TO_2 | GIVE | GIVE_TO | GIVE_2 | GIVE_TO_2 => {
            (aim, outcomes(4))
        }
        IF_HIGH => (Some(format!("in the top {}%", u32::from(parameter) * 100 / 64)), branch(2)),
        IF_ENERGY_BELOW | IF_MINERALS_BELOW => (Some((u32::from(parameter) * 15).to_string()), branch(2)),
        IF_LIGHT | IF_BONDED => (None, branch(1)),
        _ if is_jump(gene) => (None, vec![("jump ", gene.into())]),
        _ => (None, vec![("", 1)]),
    }
}

impl Genome {
    /// What can be reached counts from `counter`, and from 0, where every child starts.
    pub fn program(&self, counter: u8) -> Vec<Gene> {
        let line = |position: usize| describe(self.0[position], self.at(position as u32 + 1));
        let (mut reach, mut open) = ([Reach::Unused; GENES], vec![0, usize::from(counter) % GENES]);
        while let Some(position) = open.pop() {
            if std::mem::replace(&mut reach[position], Reach::Command) != Reach::Command {
                let (parameter, ways) = line(position);
                open.extend(ways.into_iter().map(|(_, step)| (position + step) % GENES));
                if parameter.is_some() && reach[(position + 1) % GENES] == Reach::Unused {
                    reach[(position + 1) % GENES] = Reach::Parameter;
                }
            }
        }
        let gene = |position: usize| {
            let (value, (parameter, ways)) = (self.0[position], line(position));
            let ways: Vec<_> =
                ways.into_iter().map(|(case, step)| format!("{case}→ {}", (position + step) % GENES)).collect();
            let name = NAMES
                .iter()
                .find(|(gene, _)| *gene == value)
                .map_or_else(|| value.to_string(), |(_, name)| (*name).into());
            Gene {
                value,
                name,
                meaning: parameter.map(|it| it + ": ").unwrap_or_default() + &ways.join(", "),
                reach: reach[position],
            }
        };
        (0..GENES).map(gene).collect()
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "# A genome: 64 genes, each a command's name or a number from 1 to 63.")?;
        writeln!(out, "# A command that aims or compares takes its parameter from the value of the next gene.")?;
        for (position, Gene { value, name, meaning, reach }) in self.program(0).into_iter().enumerate() {
            let remark = match reach {
                Reach::Command => meaning,
                Reach::Parameter => "only a parameter".into(),
                Reach::Unused => "unused".into(),
            };
            writeln!(out, "{position:2}: {name:17} # ({value}) {remark}")?;
        }
        Ok(())
    }
}

impl FromStr for Genome {
    type Err = String;

    /// Genes are parted by white space, commas or semicolons. `12:` before a gene must be its position.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut genes = Vec::new();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let code = line.split('#').next().unwrap_or_default();
            let (label, words) =
                code.split_once(':').map_or((None, code), |(label, words)| (Some(label.trim()), words));
            if let Some(label) = label.filter(|label| label.parse() != Ok(genes.len())) {
                return Err(format!(
                    "line {number} is marked {}, but its gene is number {}",
                    quote(label),
                    genes.len()
                ));
            }
            for word in
                words.split(|it: char| it.is_whitespace() || ",;[]".contains(it)).filter(|word| !word.is_empty())
            {
                genes.push(read_gene(word).map_err(|cause| format!("line {number}: {cause}"))?);
            }
        }
        genes.try_into()
    }
}

fn read_gene(word: &str) -> Result<u8, String> {
    let name = word.to_lowercase().replace('_', "-").replace("size", "sise");
    if word.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '-') {
        word.parse()
            .ok()
            .filter(|gene| (1..=63).contains(gene))
            .ok_or_else(|| format!("a gene is from 1 to 63, not {}", quote(word)))
    } else {
        NAMES.iter().find(|(_, known)| *known == name).map(|(gene, _)| *gene).ok_or_else(|| {
            format!(
                "there is no command {}; did you mean `{}`?",
                quote(word),
                nearest(&name, NAMES.map(|it| it.1)).unwrap_or_default()
            )
        })
    }
}
