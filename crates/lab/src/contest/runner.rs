//! Workers take batches of games and hand back results. Only the calling thread writes the run file.

use std::iter::Peekable;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ludarium_core::Stop;
use ludarium_referee::{Core, Interruption};

use super::away::Dispatcher;
use super::rules::{Booking, Contender, Played, Rules};
use super::sequence::Sequence;
use super::sitting::Turn;
use crate::{ContestWork, Result, unless_stopped};

/// Games without programs go out in batches of about this many actions: a few milliseconds of work.
const BATCH_ACTIONS: u64 = 20_000;
/// While batches take longer than this, each gets a thread that a stop need not wait for.
const SLOW_BATCH: Duration = Duration::from_millis(30);
/// Games without programs are committed this often. A game with a program is committed as it ends.
const COMMIT_EVERY: Duration = Duration::from_millis(250);

pub(super) enum Batch {
    Strategies(Vec<Booking>),
    Refereed(Booking),
}

pub(super) struct Results {
    pub(super) games: Vec<Played>,
    can_be_redone: bool,
}

pub(crate) fn run(work: &ContestWork, progress: &mut dyn FnMut(u64)) -> Result<()> {
    let (rules, contenders) = (&work.description.rules, &work.contenders[..]);
    let cores =
        if work.has_programs() && work.host.cluster.is_none() { Core::claim(work.workers()) } else { Vec::new() };
    let (queue, stop) = (Mutex::new(work.bookings().peekable()), work.host.stop.part());
    let mut sequence = Sequence::of(&work.description.plan);
    if let Some(sequence) = &mut sequence {
        work.description.each_match(&work.writer, |played| {
            sequence.add(&played);
            Ok(())
        })?;
    }
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(2 * work.workers());
        for worker in (0..work.workers()).filter(|_| !sequence.as_ref().is_some_and(Sequence::is_decided)) {
            let (sender, queue, stop, core) = (sender.clone(), &queue, &stop, cores.get(worker));
            let mut dispatcher = work.host.cluster.as_ref().map(|cluster| Dispatcher::new(work, cluster));
            scope.spawn(move || {
                core.inspect(|core| core.pin());
                let queue = || queue.lock().expect("no worker panics");
                let mut was_slow = true;
                let mut next = || match &mut dispatcher {
                    Some(dispatcher) => {
                        let games: Vec<_> = queue().by_ref().take(dispatcher.appetite).map(|it| it.game).collect();
                        let played = (!games.is_empty()).then(|| dispatcher.send(games, stop))?;
                        Some(played.map(|games| Results { games, can_be_redone: false }))
                    }
                    None => {
                        let batch = next_batch(&mut queue(), &**rules, contenders)?;
                        let (start, played) = (Instant::now(), play(batch, rules, contenders, stop, was_slow));
                        was_slow = start.elapsed() > SLOW_BATCH;
                        Some(played)
                    }
                };
                while let Some(results) = (!stop.requested()).then(&mut next).flatten() {
                    if sender.send(results).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        record(work, receiver, sequence, &stop, progress).inspect_err(|_| stop.request())
    })
}

pub(super) fn next_batch(
    queue: &mut Peekable<impl Iterator<Item = Booking>>,
    rules: &dyn Rules,
    contenders: &[Option<Contender>],
) -> Option<Batch> {
    let needs_no_referee = |booking: &Booking| {
        booking.seats.iter().all(|&it| contenders[it].as_ref().is_some_and(|it| !rules.needs_sitting(it)))
    };
    let (mut bookings, mut actions) = (Vec::new(), 0);
    let together = rules.manner().side_by_side * rules.boards().len();
    while let Some(booking) =
        queue.next_if(|it| (actions < BATCH_ACTIONS || bookings.len() % together != 0) && needs_no_referee(it))
    {
        actions += rules.effort(booking.board).max(1);
        bookings.push(booking);
    }
    if bookings.is_empty() { queue.next().map(Batch::Refereed) } else { Some(Batch::Strategies(bookings)) }
}

pub(super) fn play(
    batch: Batch,
    rules: &Arc<dyn Rules>,
    contenders: &[Option<Contender>],
    stop: &Stop,
    may_be_slow: bool,
) -> Result<Results, Interruption> {
    Ok(match batch {
        Batch::Strategies(bookings) if may_be_slow => {
            let (rules, contenders) = (rules.clone(), contenders.to_vec());
            let games = unless_stopped(stop, move || rules.play_strategies(&bookings, &contenders));
            Results { games: games.ok_or(Interruption::Stopped)?, can_be_redone: true }
        }
        Batch::Strategies(bookings) => {
            Results { games: rules.play_strategies(&bookings, contenders), can_be_redone: true }
        }
        Batch::Refereed(booking) => {
            Results { games: vec![referee(booking, &**rules, contenders, stop)?], can_be_redone: false }
        }
    })
}

/// Plays one game to its end. `contenders` is by player.
pub(crate) fn referee(
    booking: Booking,
    rules: &dyn Rules,
    contenders: &[Option<Contender>],
    stop: &Stop,
) -> Result<Played, Interruption> {
    let seated = booking.seats.iter().filter_map(|&player| contenders[player].clone()).collect();
    match rules.sit_down(booking, seated, stop)?.advance()? {
        Turn::Over(played) => Ok(*played),
        Turn::Person(_) => unreachable!("a job seats no people"),
    }
}

fn record(
    work: &ContestWork,
    receiver: Receiver<Result<Results, Interruption>>,
    mut sequence: Option<Sequence>,
    stop: &Stop,
    progress: &mut dyn FnMut(u64),
) -> Result<()> {
    let (mut games, mut committed, mut failure) = (work.played.len() as u64, Instant::now(), None);
    loop {
        let mut is_urgent = false;
        match receiver.recv_timeout(COMMIT_EVERY) {
            Ok(Ok(results)) => {
                for played in &results.games {
                    work.writer.add_match(&played.result, &played.details)?;
                    sequence.iter_mut().for_each(|sequence| sequence.add(&played.result));
                }
                games += results.games.len() as u64;
                is_urgent = !results.can_be_redone;
            }
            Ok(Err(Interruption::Stopped)) | Err(RecvTimeoutError::Timeout) => {}
            Ok(Err(interruption)) => failure = failure.or(Some(interruption)),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if failure.is_some() || sequence.as_ref().is_some_and(Sequence::is_decided) {
            stop.request();
        }
        if is_urgent || committed.elapsed() >= COMMIT_EVERY {
            work.writer.commit()?;
            committed = Instant::now();
            progress(games);
            if work.writer.is_asked_to_stop() {
                stop.request();
            }
        }
    }
    if let Some(sequence) = sequence.filter(Sequence::is_decided) {
        work.writer.remove_games_after(sequence.games())?;
    }
    work.writer.commit()?;
    failure.map_or(Ok(()), |interruption| Err(interruption.into()))
}
