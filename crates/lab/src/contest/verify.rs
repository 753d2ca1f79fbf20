use ludarium_core::SeatReport;
use ludarium_store::Match;
use rayon::prelude::*;

use super::rules::{Replayed, Rules, digest};
use crate::{ContestRun, Error, Result};

/// Matches are read until there are this many, or their recordings have this many bytes, and then checked together.
const MATCHES_IN_HAND: usize = 4096;
const BYTES_IN_HAND: usize = 8 << 20;

struct Stored {
    played: Match,
    recording: Vec<u8>,
    reports: Vec<SeatReport>,
}

impl ContestRun {
    /// Plays every recording again by the rules, and checks the results and hashes against what is stored.
    pub(crate) fn verify(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().build();
        let pool = pool.map_err(|error| Error::Failed(format!("cannot start threads: {error}")))?;
        let (rules, mut in_hand, mut bytes) = (&*self.description.rules, Vec::new(), 0);
        let check = |matches| match pool.install(|| first_flaw(rules, matches)) {
            Some((game, cause)) => Err(self.file.damaged(format!("in game {game}, {cause}"))),
            None => Ok(()),
        };
        self.each_match(|played| {
            let recording = self.file.details(played.game)?.recording;
            bytes += recording.len();
            in_hand.push(Stored { reports: self.description.reports(&self.file, played.game)?, played, recording });
            if in_hand.len() == MATCHES_IN_HAND || bytes >= BYTES_IN_HAND {
                bytes = 0;
                check(std::mem::take(&mut in_hand))?;
            }
            Ok(())
        })?;
        check(in_hand)?;
        let summary = self.summary(false)?;
        if self.description.header.hash.as_ref().is_some_and(|sealed| *sealed != summary.hash) {
            return Err(self.file.damaged("its games are not those that it had when it finished").into());
        }
        Ok(())
    }
}

/// The earliest game that is not as it is stored, and why.
fn first_flaw(rules: &dyn Rules, mut matches: Vec<Stored>) -> Option<(u64, String)> {
    let flaw_among = |alike: &[Stored]| {
        let recordings: Vec<_> = alike.iter().map(|stored| &stored.recording[..]).collect();
        let mut at_once = rules.replay_many(alike[0].played.board, &recordings).into_iter().flatten();
        alike.iter().find_map(|stored| {
            let replayed =
                at_once.next().map_or_else(|| rules.replay(&stored.played, &stored.recording, false, &mut |_| {}), Ok);
            let checked = replayed.and_then(|it| Ok(agree(stored, &rules.unpack(&stored.recording)?, &it)?));
            checked.err().map(|cause| (stored.played.game, cause))
        })
    };
    matches.sort_by_key(|stored| stored.played.board);
    let boards = matches.par_chunk_by(|a, b| a.played.board == b.played.board);
    boards.flat_map(|board| board.par_chunks(rules.manner().side_by_side)).filter_map(flaw_among).min()
}

fn agree(Stored { played, reports, .. }: &Stored, recording: &[u8], replayed: &Replayed) -> Result<(), &'static str> {
    let ends_as_stored = match (&played.fault, &replayed.outcome) {
        (Some((culprit, _)), _) => played.winner != Some(*culprit),
        (None, Some(outcome)) => {
            (outcome.winner.map(|seat| played.seats[seat]), outcome.reason, &outcome.scores)
                == (played.winner, &played.reason, &played.scores)
        }
        (None, None) => false,
    };
    if !ends_as_stored || (replayed.steps, replayed.actions) != (played.steps, played.actions) {
        Err("the recording does not lead to the stored result")
    } else if digest(played, recording) != played.digest {
        Err("the recording does not match its hash")
    } else if replayed.reports != *reports {
        Err("the recording does not lead to the stored report")
    } else {
        Ok(())
    }
}
