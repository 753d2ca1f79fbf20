//! A contest from its request to its summary.

use ludarium_store::{MATCHES, Player, Writer};

use super::plan::Plan;
use super::roster::{enlist, muster, number_names, problems};
use super::rules::{Booking, Contender};
use super::run::Description;
use super::summary::summarise;
use super::{runner, trust};
use crate::catalogue::CataloguedGame;
use crate::{Choices, Contest, Destination, Error, Host, Job, Outlook, Progress, Request, Result, Summary, Worlds};

/// The time that a longer job takes is scaled from that of so many games.
const GAMES_FORESEEN: usize = 250_000;

/// A job whose players are built and whose run file is open.
pub struct ContestWork {
    pub(crate) description: Description,
    pub(crate) writer: Writer,
    /// By player.
    pub(crate) contenders: Vec<Option<Contender>>,
    /// The games that were played before, in order.
    pub(crate) played: Vec<u64>,
    pub(crate) host: Host,
}

/// Players that are built, and could enter any number of contests.
pub(crate) struct Field {
    players: Vec<Player>,
    contenders: Vec<Option<Contender>>,
}

impl Field {
    pub(crate) fn muster(
        worlds: Worlds,
        request: &Request,
        job: Contest,
        destination: &Destination,
        host: &Host,
    ) -> Result<Self> {
        let world = worlds.game(&request.world)?;
        let rules = request.choices.rules(world)?;
        let mut players = enlist(world, &request.players, &request.choices.launchers()?)?;
        number_names(&mut players);
        enough_can_play(job, &players).map_err(Error::Usage)?;
        Plan::new(job, players.len(), &*rules, 0)?;
        let contenders = muster(world, &mut players, rules.limits(), host, &[destination.check()?])?;
        enough_can_play(job, &players).map_err(Error::Failed)?;
        trust::remember(&players);
        Ok(Self { players, contenders })
    }
}

impl ContestWork {
    pub(crate) fn start(
        world: &'static dyn CataloguedGame,
        job: Contest,
        field: &Field,
        choices: &Choices,
        seed: u64,
        destination: &Destination,
        host: Host,
    ) -> Result<Self> {
        let (rules, players) = (choices.rules(world)?, field.players.clone());
        let plan = Plan::new(job, players.len(), &*rules, seed)?;
        let header = Job::Contest(job).header(world.name(), seed, rules.settings());
        let writer = destination.create(&format!("{}-{}", world.name(), job.name()), |path| {
            Ok(Writer::create(path, &header, &players, MATCHES, |_| Ok::<_, ludarium_store::Error>(()))?)
        })?;
        let description = Description { world, rules, plan, header, players };
        Ok(Self { description, writer, contenders: field.contenders.clone(), played: Vec::new(), host })
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let notes = self.description.players.iter().flat_map(|Player { name, note, problem, .. }| {
            let cause = problem.as_ref().map(|it| it.lines().next().unwrap_or_default().trim_end_matches(':'));
            [
                note.as_ref().map(|note| format!("{name}: {note}")),
                cause.map(|cause| format!("{name} cannot play: {cause}")),
            ]
        });
        notes.flatten().collect()
    }

    pub fn outlook(&self) -> Outlook {
        let (planned, at_once) = (self.description.planned(), self.workers());
        let is_over = self.contenders.iter().all(Option::is_none);
        let games_left = if is_over { 0 } else { planned.saturating_sub(self.played.len() as u64) };
        let longest_seconds = self.has_programs().then(|| {
            let times = self.bookings().take(GAMES_FORESEEN).map(|booking| self.longest_time(&booking));
            let (total, longest) = times.fold((0.0, 0.0f64), |(total, most), it| (total + it, most.max(it)));
            let total = total * (games_left as f64 / GAMES_FORESEEN as f64).max(1.0);
            // The last game may begin just as the other workers finish.
            (total - longest) / at_once as f64 + longest
        });
        Outlook {
            seed: self.description.header.seed,
            unit: "game",
            left: Some(games_left),
            planned: Some(planned),
            may_end_early: matches!(self.description.plan.job, Contest::Compare { .. }),
            at_once: at_once.min(games_left as usize),
            longest_seconds,
        }
    }

    pub(crate) fn run(self, every_match: bool, progress: &mut dyn FnMut(Progress)) -> Result<Summary> {
        runner::run(&self, &mut |done| progress(Progress { done, detail: String::new() }))?;
        let summary = summarise(&self.description, &self.writer, every_match)?;
        if summary.finished && self.description.header.hash.is_none() {
            self.writer.seal(&summary.hash)?;
            self.writer.commit()?;
        }
        Ok(summary)
    }

    /// The games that are left, in order.
    pub(crate) fn bookings(&self) -> impl Iterator<Item = Booking> + Send + use<'_> {
        let (plan, played, contenders) = (self.description.plan, &self.played, &self.contenders);
        let left = (1..=plan.last_game).filter(|game| played.binary_search(game).is_err());
        let can_play = |booking: &Booking| booking.seats.iter().all(|&player| contenders[player].is_some());
        let is_over = contenders.iter().all(Option::is_none);
        left.take_while(move |_| !is_over).map(move |game| plan.booking(game)).filter(can_play)
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.contenders.iter().any(|contender| matches!(contender, Some(Contender::Program(_))))
    }

    /// Each game between programs has a core of its own, however many threads were asked for.
    pub(crate) fn workers(&self) -> usize {
        let needs_cores = self.has_programs() && self.host.cluster.is_none();
        if needs_cores { self.host.threads.min(ludarium_referee::cores()) } else { self.host.width() }
    }

    fn longest_time(&self, booking: &Booking) -> f64 {
        let (rules, seats) = (&self.description.rules, &booking.seats);
        let programs = seats.iter().filter(|&&player| matches!(self.contenders[player], Some(Contender::Program(_))));
        let turns = rules.most_actions(booking.board).div_ceil(seats.len() as u64);
        programs.count() as f64 * (rules.limits().start_time + turns as f64 * rules.limits().move_time)
    }
}

/// A tournament goes on without those that cannot play. Any other job needs them all.
fn enough_can_play(job: Contest, players: &[Player]) -> Result<(), String> {
    let out = players.iter().filter(|player| player.problem.is_some()).count();
    let enough = match job {
        Contest::Tournament { gauntlet, .. } => players.len() - out >= 2 && !(gauntlet && players[0].problem.is_some()),
        _ => false,
    };
    if out == 0 || enough { Ok(()) } else { Err(problems(players)) }
}
