use ludarium_core::random::Stream;
use serde::{Deserialize, Serialize};

use crate::command::PHOTOSYNTHESISE;

pub(crate) const GENES: usize = 64;

/// 64 genes, each from 1 to 63. It fills one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
#[repr(align(64))]
pub struct Genome(pub(crate) [u8; GENES]);

impl Default for Genome {
    /// The first bot's.
    fn default() -> Self {
        Self([PHOTOSYNTHESISE; GENES])
    }
}

impl Genome {
    pub fn genes(&self) -> &[u8; GENES] {
        &self.0
    }

    /// Positions wrap.
    #[inline]
    pub(crate) fn at(&self, position: u32) -> u8 {
        self.0[position as usize % GENES]
    }

    #[inline]
    pub(crate) fn differences(&self, other: &Self) -> u8 {
        self.0.iter().zip(&other.0).map(|(a, b)| u8::from(a != b)).fold(0, u8::wrapping_add)
    }

    #[inline]
    pub(crate) fn is_kin(&self, other: &Self) -> bool {
        self.differences(other) <= 1
    }

    /// Changes one gene to any other.
    #[inline]
    pub(crate) fn mutate(&mut self, stream: &mut Stream) {
        let gene = &mut self.0[stream.below(GENES as u32) as usize];
        let drawn = 1 + stream.below(62) as u8;
        *gene = drawn + u8::from(drawn >= *gene);
    }
}

impl From<Genome> for Vec<u8> {
    fn from(genome: Genome) -> Self {
        genome.0.into()
    }
}

impl TryFrom<Vec<u8>> for Genome {
    type Error = String;

    fn try_from(genes: Vec<u8>) -> Result<Self, String> {
        match genes.iter().find(|gene| !(1..=63).contains(*gene)) {
            Some(gene) => Err(format!("a gene is from 1 to 63, not {gene}")),
            None => genes
                .try_into()
                .map(Self)
                .map_err(|genes: Vec<u8>| format!("a genome has 64 genes, not {}", genes.len())),
        }
    }
}
