//! A world as bytes, and its hash.
//!
//! A checkpoint is a header in postcard, then the *state*, then each bot's papers. The state is all that the rules read,
//! and is what the hash covers: the contents of the cells by column, then each bot's ten bytes, then each bot's genes.

use ludarium_core::bits;
use ludarium_core::settings::{self, Values};
use serde::{Deserialize, Serialize};

use crate::bot::{Body, Colour, Papers};
use crate::field::{Field, Mark};
use crate::genome::GENES;
use crate::lineage::Lineage;
use crate::turn::Events;
use crate::{Content, Genome, Life, Place, Settings};

#[derive(Serialize, Deserialize)]
struct Header {
    /// JSON, so that a setting that is added later can be absent.
    settings: String,
    seed: u64,
    turn: u64,
    events: [u64; 4],
    lineage: Lineage,
}

impl Life {
    /// Of the cells and their bots at this turn, and nothing else.
    pub fn hash(&self) -> String {
        let mut state =
            [self.settings.width.into(), self.settings.height.into(), self.turn].map(u64::to_le_bytes).concat();
        self.write_state(&self.field.bots().collect::<Vec<_>>(), &mut state);
        blake3::hash(&state).to_hex()[..32].into()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Events { bot_turns, births, kills, last_active } = self.events;
        let header = Header {
            settings: serde_json::to_string(&self.settings).expect("plain data"),
            seed: self.seed,
            turn: self.turn,
            events: [bot_turns, births, kills, last_active],
            lineage: self.lineage.clone(),
        };
        let (mut bytes, bots) =
            (postcard::to_stdvec(&header).expect("plain data"), self.field.bots().collect::<Vec<_>>());
        self.write_state(&bots, &mut bytes);
        for (_, _, papers) in bots.iter().map(|&index| self.field.bot(index)) {
            bytes.extend([papers.family, self.age(papers)].map(u32::to_le_bytes).as_flattened());
        }
        bytes
    }

    fn write_state(&self, bots: &[usize], bytes: &mut Vec<u8>) {
        bytes.reserve(self.settings.width as usize * self.settings.height as usize + bots.len() * (GENES + 18));
        self.field.columns().for_each(|column| bytes.extend(column.iter().map(|&mark| Mark(mark).content() as u8)));
        for (body, ..) in bots.iter().map(|&index| self.field.bot(index)) {
            let ([e0, e1], [m0, m1], [red, green, blue]) =
                (body.energy.to_le_bytes(), body.minerals.to_le_bytes(), body.colour.channels());
            bytes.extend([e0, e1, m0, m1, body.counter, body.direction, body.bonds, red, green, blue]);
        }
        bots.iter().for_each(|&index| bytes.extend(self.field.bot(index).1.0));
    }

    /// None unless the bytes are a world that the rules can run.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (Header { settings, seed, turn, events, lineage }, rest) = postcard::take_from_bytes(bytes).ok()?;
        let settings: Settings = settings::resolve(None, &serde_json::from_str::<Values>(&settings).ok()?).ok()?;
        let (contents, rest) = rest.split_at_checked(settings.width as usize * settings.height as usize)?;
        let mut field = Field::new(settings.width, settings.height);
        for (x, column) in (0..).zip(contents.chunks(settings.height as usize)) {
            let top = field.index(Place { x, y: 0 })?;
            let marks = column
                .iter()
                .map(|&content| if content >= Content::Bot as u8 { Mark::bot_after(turn).0 } else { content });
            field.cells().marks(top..top + column.len()).iter_mut().zip(marks).for_each(|(cell, mark)| *cell = mark);
        }
        let bots: Vec<_> = field.bots().collect();
        let (bodies, rest) = rest.split_at_checked(10 * bots.len())?;
        let (genomes, papers) =
            rest.split_at_checked(GENES * bots.len()).filter(|(_, papers)| papers.len() == 8 * bots.len())?;
        let (mut cells, mut is_sound) =
            (field.cells(), genomes.iter().fold(true, |all, gene| all & (1..=63).contains(gene)));
        let parts = bodies.as_chunks().0.iter().zip(genomes.as_chunks().0).zip(papers.as_chunks::<4>().0.as_chunks().0);
        for (&index, ((&[e0, e1, m0, m1, counter, direction, bonds, red, green, blue], &genes), &[family, age])) in
            bots.iter().zip(parts)
        {
            let (energy, minerals, colour) =
                (i16::from_le_bytes([e0, e1]), i16::from_le_bytes([m0, m1]), Colour::new([red, green, blue]));
            let body = Body { colour, energy, minerals, counter, direction, bonds };
            let papers = Papers {
                family: u32::from_le_bytes(family),
                born: (turn as u32).wrapping_sub(u32::from_le_bytes(age)),
            };
            cells.put(index, Mark::bot_after(turn), body, Genome(genes), papers);
            is_sound &= body.is_possible();
        }
        for &index in &bots {
            for way in bits(cells.body(index).bonds.into()) {
                let other = cells.neighbour(index, way as u8);
                is_sound &= cells.body(other).bonds >> (way ^ 4) & 1 == 1;
            }
        }
        is_sound &= lineage.is_sound(bots.iter().map(|&index| field.bot(index).2.family)) && turn < 1 << 62;
        let [bot_turns, births, kills, last_active] = events;
        is_sound.then_some(Self {
            settings,
            seed,
            turn,
            field,
            events: Events { bot_turns, births, kills, last_active },
            lineage,
        })
    }
}
