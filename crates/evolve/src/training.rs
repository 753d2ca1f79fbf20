//! One generation after another: ask, play, tell, and examine the leader.
//!
//! Training, exams, the last assessment and rounds to watch draw on different streams, so none has seen another's rounds.

use std::slice::from_ref;

use ludarium_core::cholesky::dot;
use ludarium_core::random::{Stream, derive, derive_path};
use ludarium_core::{Bout, Stop};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::post::{Assignment, Away};
use crate::trials::Trials;
use crate::{Drill, Evolvable, Finding, Genes, Marks, Opponents, Optimiser, Post};

/// How many past champions are kept as opponents.
const HALL_OF_FAME: usize = 32;
/// How many of a generation's candidates are kept to be watched. A leader alone hides how aimless the first are.
const PEERS_KEPT: usize = 9;

enum Purpose {
    Founding,
    Breeding,
    Training,
    Exam,
    Assessment,
    Watching,
}

pub struct Training<G: Evolvable> {
    settings: G::Settings,
    drills: Vec<Drill<G>>,
    ancestor: Option<G::Strategy>,
    /// Every exam is against these, whomever the candidates train with.
    players: Vec<G::Strategy>,
    seed: u64,
    state: State,
    post: Option<Post>,
}

#[derive(Serialize, Deserialize)]
struct State {
    optimiser: Optimiser,
    generation: u64,
    evaluations: u64,
    agent_steps: u64,
    /// The latest is the champion.
    champions: Vec<Genes>,
    best_exam: f64,
    best_generation: u64,
    hash: [u8; 32],
}

/// What one generation came to. The counts and the hash cover all generations so far.
pub struct Generation<G: Evolvable> {
    /// From 1.
    pub number: u64,
    pub evaluations: u64,
    pub agent_steps: u64,
    pub hash: String,
    /// The candidates' fitness in training.
    pub best: f64,
    pub mean: f64,
    pub leader: G::Strategy,
    pub exam: Marks,
    /// The generation whose leader has had the best exam.
    pub champion: u64,
    /// Some of the other candidates.
    pub peers: Vec<G::Strategy>,
}

/// Whom a leader is watched with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    /// Other candidates of its generation.
    #[default]
    Kin,
    Opponents,
    Alone,
}

impl<G: Evolvable> Training<G> {
    /// `players` must not be empty.
    pub fn new(
        settings: G::Settings,
        ancestor: Option<G::Strategy>,
        players: Vec<G::Strategy>,
        seed: u64,
    ) -> Result<Self, String> {
        let (breeding, mut stream) = (G::breeding(&settings), Stream::new(derive(seed, Purpose::Founding as u64)));
        let optimiser = match &ancestor {
            Some(ancestor) => Optimiser::around(breeding, G::genes_of(&settings, ancestor)?),
            None => Optimiser::at_random(breeding, G::gene_count(&settings)?, &mut stream),
        };
        let state = State {
            optimiser,
            generation: 0,
            evaluations: 0,
            agent_steps: 0,
            champions: Vec::new(),
            best_exam: f64::NEG_INFINITY,
            best_generation: 0,
            hash: [0; 32],
        };
        Ok(Self { drills: G::drills(&settings), settings, ancestor, players, seed, state, post: None })
    }

    /// From now on the candidates' and the leaders' rounds are played elsewhere. That changes no result.
    pub fn send_by(&mut self, post: Post) {
        self.post = Some(post);
    }

    /// Plays the rounds that a training like this one sent. None for any other bytes.
    pub fn carry_out(&self, assignment: &[u8]) -> Option<Vec<u8>> {
        let Assignment { drill, seed, candidates, opponents, tables } = postcard::from_bytes(assignment).ok()?;
        let (candidates, opponents) = (&self.express_all(&candidates), &self.opponents(opponents.as_deref()));
        let (drill, stop) = (self.drills.get(drill)?, &Stop::default());
        let trials = Trials::<G> { candidates, opponents, rounds: 0, seed, stop, away: None };
        let played: Vec<_> = tables.chunks(G::SIDE_BY_SIDE).flat_map(|it| trials.play(drill, seed, it)).collect();
        postcard::to_stdvec(&played).ok()
    }

    pub fn save(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.state).expect("the state is plain data")
    }

    /// Goes on from what the same training saved. False, and no change, for any other bytes.
    pub fn load(&mut self, saved: &[u8]) -> bool {
        let genes = self.state.optimiser.leader().len();
        let fits = |state: &State| {
            state.optimiser.fits(G::breeding(&self.settings), genes)
                && state.champions.iter().all(|it| it.len() == genes)
        };
        postcard::from_bytes(saved).ok().filter(fits).map(|state| self.state = state).is_some()
    }

    pub fn settings(&self) -> &G::Settings {
        &self.settings
    }

    /// The names of what an exam measures besides fitness.
    pub fn figures(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.drills.iter().flat_map(|drill| drill.figures).copied().collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn generations(&self) -> u64 {
        self.state.generation
    }

    pub fn hash(&self) -> String {
        blake3::Hash::from(self.state.hash).to_hex()[..32].into()
    }

    /// Uses the threads of the current rayon pool. A generation that is stopped changes nothing.
    pub fn advance(&mut self, stop: &Stop) -> Option<Generation<G>> {
        let (breeding, number) = (G::breeding(&self.settings).clone(), self.state.generation + 1);
        let mut stream = Stream::new(derive_path(self.seed, [Purpose::Breeding as u64, number]));
        let mut optimiser = self.state.optimiser.clone();
        let genes = optimiser.ask(&breeding, &mut stream);
        let candidates = self.express_all(&genes);
        let rivals = match (breeding.opponents, &self.state.champions[..]) {
            (Opponents::Players, _) => None,
            (Opponents::Population, _) => Some(Vec::new()),
            (Opponents::Champions, []) => Some(vec![self.state.optimiser.leader().to_vec()]),
            (Opponents::Champions, champions) => Some(champions.iter().rev().cloned().collect()),
        };
        let (opponents, away) = (&self.opponents(rivals.as_deref()), self.away(&genes, rivals.as_deref()));
        let seed = derive_path(self.seed, [Purpose::Training as u64, number]);
        let trials = Trials::<G> { candidates: &candidates, opponents, rounds: breeding.rounds, seed, stop, away };
        let (marks, training_steps) = trials.run(self.drills.iter().filter(|drill| drill.weight > 0.0))?;
        let fitness: Vec<_> = marks.iter().map(|marks| marks.fitness).collect();
        let worth =
            |(fitness, genes): (&f64, &Genes)| fitness - breeding.gene_cost * dot(genes, genes) / genes.len() as f64;
        optimiser.tell(&breeding, &fitness.iter().zip(&genes).map(worth).collect::<Vec<_>>(), &mut stream);

        let leading = optimiser.leader().to_vec();
        let leader = self.express(&leading);
        let (exam, exam_steps) = self.sit_exam(&leader, self.away(from_ref(&leading), None), stop)?;
        let peers = candidates.into_iter().zip(&genes).filter(|(_, genes)| **genes != leading);
        let peers = peers.map(|(peer, _)| peer).take(PEERS_KEPT).collect();

        let state = &mut self.state;
        let mut hasher = blake3::Hasher::new();
        hasher.update(&state.hash);
        fitness.iter().chain(&leading).chain([&exam.fitness]).for_each(|it| _ = hasher.update(&it.to_le_bytes()));
        (state.hash, state.generation, state.optimiser) = (hasher.finalize().into(), number, optimiser);
        state.evaluations += fitness.len() as u64;
        state.agent_steps += training_steps + exam_steps;
        if exam.fitness >= state.best_exam {
            (state.best_exam, state.best_generation) = (exam.fitness, number);
            state.champions.push(leading);
            state.champions.drain(..state.champions.len().saturating_sub(HALL_OF_FAME));
        }
        Some(Generation {
            number,
            evaluations: state.evaluations,
            agent_steps: state.agent_steps,
            champion: state.best_generation,
            hash: self.hash(),
            best: fitness.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            mean: fitness.iter().sum::<f64>() / fitness.len() as f64,
            leader,
            exam,
            peers,
        })
    }

    /// The marks of any strategy in the rounds that every leader plays.
    pub fn examine(&self, strategy: &G::Strategy, stop: &Stop) -> Option<Marks> {
        Some(self.sit_exam(strategy, None, stop)?.0)
    }

    /// `names` are those of the players.
    pub fn assess(&self, champion: &G::Strategy, names: &[String]) -> Vec<Finding> {
        let opponents: Vec<_> = names.iter().map(String::as_str).zip(&self.players).collect();
        G::assess(&self.settings, champion, &opponents, derive(self.seed, Purpose::Assessment as u64))
    }

    /// A round to watch. `kin` is a leader and then its peers.
    pub fn bout<'a>(&'a self, kin: &'a [G::Strategy], company: Company, round: u64) -> Bout<'a, G> {
        let others = match company {
            Company::Kin if kin.len() > 1 => &kin[1..],
            Company::Kin => kin,
            Company::Opponents => &self.players,
            Company::Alone => &[],
        };
        self.drills[0].bout(kin.iter().take(1), others, derive(self.seed, Purpose::Watching as u64), round)
    }

    fn express(&self, genes: &[f64]) -> G::Strategy {
        G::express(&self.settings, self.ancestor.as_ref(), genes)
    }

    fn express_all(&self, genes: &[Genes]) -> Vec<G::Strategy> {
        genes.iter().map(|genes| self.express(genes)).collect()
    }

    /// Without genes they are the players.
    fn opponents(&self, genes: Option<&[Genes]>) -> Vec<G::Strategy> {
        genes.map_or_else(|| self.players.clone(), |genes| self.express_all(genes))
    }

    fn away<'a>(&'a self, candidates: &'a [Genes], opponents: Option<&'a [Genes]>) -> Option<Away<'a, G>> {
        self.post.as_ref().map(|post| Away { post, drills: &self.drills, candidates, opponents })
    }

    fn sit_exam<'a>(
        &'a self,
        strategy: &'a G::Strategy,
        away: Option<Away<'a, G>>,
        stop: &'a Stop,
    ) -> Option<(Marks, u64)> {
        let (rounds, seed) = (G::breeding(&self.settings).exam_rounds, derive(self.seed, Purpose::Exam as u64));
        let trials = Trials::<G> { candidates: from_ref(strategy), opponents: &self.players, rounds, seed, stop, away };
        let (mut marks, agent_steps) = trials.run(self.drills.iter())?;
        Some((marks.remove(0), agent_steps))
    }
}
