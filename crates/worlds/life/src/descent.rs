//! How a clade came to be, in words: its ancestors, and what changed in the program from each to the next.

use std::collections::BTreeSet;
use std::fmt;

use ludarium_core::text::{count, figure};

use crate::command::is_jump;
use crate::{Clade, CladeId, Diet, Gene, Genome, Phylogeny, Reach};

/// More changes than this are only counted, unless the diet changes with them.
const MOST_LISTED: usize = 16;

impl Phylogeny {
    /// A paragraph for each ancestor from the root, and last for the clade itself.
    pub fn tell_descent(&self, id: CladeId) -> String {
        let mut line: Vec<_> = self.descent(id).collect();
        line.reverse();
        let steps = line.windows(2).map(|pair| {
            let (turning, most) =
                if pair[0].diet == pair[1].diet { ("", MOST_LISTED) } else { (" Here the diet changes.", usize::MAX) };
            format!("{}.{turning}\n{}", pair[1], changes(&pair[0].genome, &pair[1].genome, most))
        });
        line.first().map(|root| format!("{root}.\n")).into_iter().chain(steps).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Clade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let diet = match self.diet {
            Diet::Prey => "prey",
            Diet::Light => "light",
            Diet::Minerals => "minerals",
        };
        let (id, origin, peak) = (self.id, figure(self.origin), count(self.peak, "bot"));
        match self.end.map(figure) {
            Some(end) => write!(out, "Clade {id} lived on {diet} from turn {origin} to {end}, with up to {peak}"),
            None => write!(out, "Clade {id} has lived on {diet} since turn {origin}, with up to {peak}"),
        }
    }
}

/// Only genes that are run or read can matter: those with a new value, and those that were out of reach before.
fn changes(parent: &Genome, child: &Genome, most_listed: usize) -> String {
    let (before, after) = (parent.program(0), child.program(0));
    let change = |(position, (old, new)): (usize, (&Gene, &Gene))| match new.reach {
        Reach::Command if old.value != new.value => {
            Some(format!("  {position:2}: {} became {} ({})\n", old.name, new.name, new.meaning))
        }
        Reach::Command if old.reach != Reach::Command => {
            Some(format!("  {position:2}: {} comes within reach ({})\n", new.name, new.meaning))
        }
        Reach::Parameter if old.value != new.value => {
            Some(format!("  {position:2}: the parameter {} became {}\n", old.value, new.value))
        }
        _ => None,
    };
    let changed: Vec<_> = before.iter().zip(&after).enumerate().filter_map(change).collect();
    let mut text = String::new();
    for (verb, has, lacks) in [("gains", &after, &before), ("loses", &before, &after)] {
        let names: Vec<_> = commands(has).difference(&commands(lacks)).copied().collect();
        text.extend((!names.is_empty()).then(|| format!("  It {verb} {}.\n", names.join(", "))));
    }
    text + &match changed.len() {
        0 => "  No working gene is new.\n".into(),
        few if few <= most_listed => changed.concat(),
        many => format!("  {many} working genes are new.\n"),
    }
}

/// The names of those within reach.
fn commands(program: &[Gene]) -> BTreeSet<&str> {
    let is_command = |gene: &&Gene| gene.reach == Reach::Command && !is_jump(gene.value);
    program.iter().filter(is_command).map(|gene| gene.name.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_descent_names_the_changed_genes_that_work_and_those_that_they_bring_within_reach() {
        // Every other gene jumps back by one, so the root only ever runs its first two.
        let genome =
            |start: &[u8], last| Genome(std::array::from_fn(|at| *start.get(at).unwrap_or(&[63, last][at / 63])));
        let (end, peak, weight, hue) = (Some(9000), 40, 0, 0);
        let root = Clade {
            id: 1,
            parent: None,
            origin: 0,
            end,
            peak,
            weight,
            diet: Diet::Light,
            hue,
            genome: genome(&[25, 63, 63, 28], 5),
        };
        let child = Clade {
            id: 4,
            parent: Some(1),
            origin: 1500,
            end: None,
            diet: Diet::Prey,
            genome: genome(&[25, 2, 63, 28], 6),
            ..root
        };
        let told = Phylogeny::from_iter([root, child]).tell_descent(4);
        let lines: Vec<_> = told.lines().map(|line| line.split(" (").next().unwrap()).collect();
        assert_eq!(
            lines[..6],
            [
                "Clade 1 lived on light from turn 0 to 9,000, with up to 40 bots.",
                "",
                "Clade 4 has lived on prey since turn 1,500, with up to 40 bots. Here the diet changes.",
                "  It gains eat.",
                "   1: 63 became 2",
                "   3: eat comes within reach",
            ]
        );
        assert!(!told.contains("63:"), "{told}");
    }
}
