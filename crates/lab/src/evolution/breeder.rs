//! A training of any game. Beyond here a strategy is the text of its file.

use std::path::Path;
use std::sync::Arc;

use ludarium_core::settings::{self, Values, values_of};
use ludarium_core::{Picture, Stop};
use ludarium_evolve::{Company, Evolvable, Finding, Opponents, Post, Training};

use super::tables::{Exam, Row, Scores};
use crate::contest::rules::{AnyStrategy, Booking, Played, Typed};
use crate::{Choices, Error, Reel, Result, Screening};

/// A map shows as many rounds as have this many players.
const PLAYERS_MAPPED: usize = 320;

/// What a training begins with.
pub struct Stock<'a> {
    pub(crate) choices: &'a Choices,
    pub(crate) ancestor: Option<AnyStrategy>,
    pub(crate) opponents: Vec<AnyStrategy>,
    /// Whether the user named them, and so wants to train against them unless a setting says otherwise.
    pub(crate) opponents_are_named: bool,
    pub(crate) seed: u64,
}

/// See [`Training`]. An error is a stored strategy that cannot be read.
pub trait Breeder: Send + Sync {
    fn settings(&self) -> Values;

    fn figures(&self) -> Vec<&'static str>;

    fn generations(&self) -> u64;

    fn hash(&self) -> String;

    fn save(&self) -> Vec<u8>;

    fn load(&mut self, saved: &[u8]) -> bool;

    fn send_by(&mut self, post: Post);

    fn carry_out(&self, assignment: &[u8]) -> Option<Vec<u8>>;

    fn advance(&mut self, stop: &Stop) -> Option<Row>;

    fn examine(&self, strategy: &AnyStrategy, stop: &Stop) -> Option<Exam>;

    fn assess(&self, champion: &Row, opponents: &[String]) -> Result<Vec<Finding>, String>;

    fn reel(&self, of: &Row, screening: &Screening, file: &Path) -> Result<Reel, String>;

    fn map(&self, of: &Row, company: Company) -> Result<Option<Picture>, String>;
}

pub(crate) fn breeder<G: Evolvable>(stock: &Stock) -> Result<Box<dyn Breeder>> {
    let (preset, given) = (stock.choices.preset.as_deref(), &stock.choices.settings);
    let implied = Values::from_iter(
        stock.opponents_are_named.then(|| ("opponents".into(), serde_json::json!(Opponents::Players))),
    );
    let mut settings: G::Settings = settings::resolve(preset, implied.iter().chain(given))?;
    let ancestor = stock.ancestor.as_ref().map(typed::<G>).cloned();
    if let Some(ancestor) = &ancestor {
        settings = G::adopt(&settings, ancestor);
        let (fields, adopted) = (settings::fields::<G::Settings>(), values_of(&settings));
        for (key, value) in given {
            let (key, value) = settings::read(&fields, key, value)?;
            if adopted[&key] != value {
                let own = &adopted[&key];
                return Err(Error::Usage(format!(
                    "the player to start from has {key} = {own}, which cannot be changed"
                )));
            }
        }
    }
    let opponents = stock.opponents.iter().map(typed::<G>).cloned().collect();
    Ok(Box::new(Training::<G>::new(settings, ancestor, opponents, stock.seed).map_err(Error::Usage)?))
}

fn typed<G: Evolvable>(strategy: &AnyStrategy) -> &G::Strategy {
    strategy.downcast_ref().expect("it is of this game")
}

/// A generation's leader, and then its peers.
fn kin<G: Evolvable>(row: &Row) -> Result<Vec<G::Strategy>, String> {
    [&row.leader].into_iter().chain(&row.peers).map(|text| G::read_strategy(text)).collect()
}

impl<G: Evolvable> Breeder for Training<G> {
    fn settings(&self) -> Values {
        values_of(self.settings())
    }

    fn figures(&self) -> Vec<&'static str> {
        self.figures()
    }

    fn generations(&self) -> u64 {
        self.generations()
    }

    fn hash(&self) -> String {
        self.hash()
    }

    fn save(&self) -> Vec<u8> {
        self.save()
    }

    fn load(&mut self, saved: &[u8]) -> bool {
        self.load(saved)
    }

    fn send_by(&mut self, post: Post) {
        self.send_by(post);
    }

    fn carry_out(&self, assignment: &[u8]) -> Option<Vec<u8>> {
        self.carry_out(assignment)
    }

    fn advance(&mut self, stop: &Stop) -> Option<Row> {
        let it = self.advance(stop)?;
        let scores = Scores {
            generation: it.number,
            evaluations: it.evaluations,
            agent_steps: it.agent_steps,
            hash: it.hash,
            best: it.best,
            mean: it.mean,
            champion: it.champion,
            exam: it.exam.into(),
        };
        Some(Row {
            leader: G::write_strategy(&it.leader),
            peers: it.peers.iter().map(G::write_strategy).collect(),
            scores,
        })
    }

    fn examine(&self, strategy: &AnyStrategy, stop: &Stop) -> Option<Exam> {
        self.examine(typed::<G>(strategy), stop).map(Exam::from)
    }

    fn assess(&self, champion: &Row, opponents: &[String]) -> Result<Vec<Finding>, String> {
        Ok(self.assess(&G::read_strategy(&champion.leader)?, opponents))
    }

    fn reel(&self, of: &Row, screening: &Screening, file: &Path) -> Result<Reel, String> {
        let kin = kin::<G>(of)?;
        let bout = self.bout(&kin, screening.company, screening.round.unwrap_or(of.scores.generation));
        let (game, seats) = (of.scores.generation, (0..bout.seats.len()).collect());
        let booking = Booking { game, board: 0, seats, seeds: bout.seeds, is_duel: bout.is_duel };
        let rules = Arc::new(Typed::<G>::new(bout.board.clone()));
        Ok(Reel { rules, played: Played::of(&booking, G::play_many(&[bout]).remove(0)), file: file.into() })
    }

    fn map(&self, of: &Row, company: Company) -> Result<Option<Picture>, String> {
        let kin = kin::<G>(of)?;
        let rounds = PLAYERS_MAPPED.div_ceil(self.bout(&kin, company, 0).seats.len()) as u64;
        Ok(G::map(&(0..rounds).map(|round| self.bout(&kin, company, round)).collect::<Vec<_>>()))
    }
}
