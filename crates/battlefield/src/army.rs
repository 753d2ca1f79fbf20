//! All that belongs to one side.

use std::sync::Arc;

use crate::sight::Vistas;
use crate::{Camp, Cell, CellSet, Kinds, Knowledge, Message, Note, Scenario, Terrain};

pub struct Army {
    pub knowledge: Arc<Knowledge>,
    /// Places in the battlefield's units, in order of number.
    pub living: Vec<u32>,
    pub notes: Vec<Note>,
    /// For each note from 0, the orders that it was behind.
    pub citations: Vec<u64>,
    pub tally: Tally,
    /// Every cell that it has had in view, in its own frame.
    pub explored: CellSet,
    /// Where its units stand when they muster.
    pub(crate) starts: Vec<Cell>,
    /// Where each unit that it has ever had is, by number.
    pub(crate) roll: Vec<u32>,
    /// Where each enemy that it has ever seen is, by alias.
    pub(crate) aliases: Vec<u32>,
    pub(crate) base: Option<u32>,
    pub(crate) vistas: Vistas,
    pub(crate) unsent: Vec<Message>,
    pub(crate) lot: u64,
    pub(crate) note_bytes: usize,
}

/// By type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub fielded: [u32; 6],
    pub lost: [u32; 6],
    /// By the attacker's type, then the target's.
    pub damage: [[u64; 6]; 6],
}

impl Army {
    pub(crate) fn new(scenario: &Scenario, side: usize, terrain: &Arc<Terrain>, camp: &Camp) -> Self {
        let (own, roster) = (if side == 0 { terrain.clone() } else { Arc::new(terrain.turned()) }, scenario.roster());
        Self {
            living: Vec::new(),
            notes: Vec::new(),
            citations: Vec::new(),
            tally: Tally::default(),
            explored: CellSet::new(&own),
            starts: camp.starts.clone(),
            roll: Vec::new(),
            aliases: Vec::new(),
            base: None,
            vistas: Vistas::new(&own, Kinds::ALL.iter().map(|kind| roster[kind].sight).max().unwrap_or(1)),
            unsent: Vec::new(),
            lot: camp.lot,
            note_bytes: 0,
            knowledge: Arc::new(Knowledge::new(scenario, side, own, terrain.in_frame(side, camp.site))),
        }
    }

    pub(crate) fn knowledge_mut(&mut self) -> &mut Knowledge {
        Arc::make_mut(&mut self.knowledge)
    }
}
