//! Going on with a job, perhaps for longer or with other players.

use ludarium_store::{Player, Writer};

use super::plan::Plan;
use super::roster::{enlist, find_player, muster, number_names, problems, recipe_of};
use super::run::Description;
use super::trust;
use crate::{Changes, Contest, ContestWork, Error, Host, Job, Result, Worlds};

impl ContestWork {
    /// Nothing in the file changes unless every player that is needed can play.
    pub(crate) fn resume(worlds: Worlds, writer: Writer, changes: &Changes, host: Host) -> Result<Self> {
        let before = Description::read(worlds, &writer)?;
        let (world, rules) = (before.world, before.rules.clone());
        let job = lengthened(before.plan.job, changes)?;
        if !matches!(job, Contest::Tournament { .. }) && !changes.add.is_empty() {
            return Err(Error::Usage("only a tournament can take more players".into()));
        }
        if !changes.edits.is_empty() {
            return Err(Error::Usage("a contest keeps its settings; start a new one to change them".into()));
        }
        let (launchers, mut players, mut replaced) = (changes.choices.launchers()?, before.players.clone(), Vec::new());
        for mended in enlist(world, &changes.replace, &launchers)? {
            let place = find_player(&players, &mended.name)
                .map_err(|error| Error::Usage(format!("{error} To name the player, write NAME={}", mended.source)))?;
            players[place] = Player { name: players[place].name.clone(), ..mended };
            replaced.push(place);
        }
        for spec in &changes.add {
            // Naming a class again enters only those who are new in it.
            let is_entered = |late: &Player| {
                let is_same = |player: &Player| {
                    player.recipe == late.recipe && (late.recipe.is_some() || player.name == late.name)
                };
                spec.name.is_none() && (late.recipe.is_some() || late.problem.is_some()) && players.iter().any(is_same)
            };
            let late: Vec<_> = enlist(world, std::slice::from_ref(spec), &launchers)?
                .into_iter()
                .filter(|it| !is_entered(it))
                .collect();
            if late.is_empty() {
                let source = &spec.source;
                return Err(Error::Usage(format!(
                    "{source} is entered already. Replace it, or to enter it twice write NAME={source}"
                )));
            }
            for late in late {
                // One that could not even be launched has no games to lose, so its mended self takes its place.
                let was_it = |it: &Player| it.name == late.name && it.recipe.is_none() && it.problem.is_some();
                match players.iter().position(was_it) {
                    Some(place) => {
                        players[place] = late;
                        replaced.push(place);
                    }
                    None => players.push(late),
                }
            }
        }
        number_names(&mut players);
        let plan = Plan::new(job, players.len(), &*rules, before.header.seed)?;

        let is_new = |player: usize| player >= before.players.len() || replaced.contains(&player);
        let may_join = |player: &Player| player.problem.is_some() && player.recipe.is_some();
        let is_changed = job != before.plan.job || (0..players.len()).any(is_new);
        if before.header.hash.is_some() && !is_changed && !players.iter().any(may_join) {
            let contenders = vec![None; players.len()];
            return Ok(Self { played: writer.games()?, description: before, writer, contenders, host });
        }
        let inherited =
            players.iter().enumerate().filter(|(place, player)| !is_new(*place) && !trust::is_known(player));
        let unknown: Vec<_> = inherited.filter_map(|(_, player)| describe(player)).collect();
        if !unknown.is_empty() && !changes.trusted {
            return Err(Error::Untrusted(unknown));
        }

        let contenders = muster(world, &mut players, rules.limits(), &host, &[writer.path()])?;
        let was_playing = |place: usize| before.players.get(place).is_some_and(|player| player.problem.is_none());
        let is_needed = |place: usize| replaced.contains(&place) || was_playing(place);
        let missing: Vec<_> =
            (0..players.len()).filter(|&place| is_needed(place) && contenders[place].is_none()).collect();
        if !missing.is_empty() {
            let problems = problems(missing.iter().map(|&place| &players[place]));
            return Err(Error::Failed(format!(
                "{problems}\nNothing was changed. A changed or moved entry can be replaced, which plays its games again: \
                 use `resume --replace NAME=PLAYER`, or Entries in the app"
            )));
        }

        replaced.iter().try_for_each(|&player| writer.remove_games_of(player))?;
        if players.len() > before.players.len() {
            writer.widen_rounds(before.plan.schedule.games_per_round(), plan.schedule.games_per_round())?;
        }
        let description = Description { plan, players, header: Job::Contest(job).reopening(before.header), ..before };
        writer.describe(&description.header, &description.players)?;
        writer.commit()?;
        trust::remember(&description.players);
        Ok(Self { played: writer.games()?, description, writer, contenders, host })
    }
}

fn lengthened(mut job: Contest, changes: &Changes) -> Result<Contest> {
    let (total, wanted, unit) = match &mut job {
        Contest::Tournament { rounds, .. } => (rounds, changes.rounds, "rounds"),
        Contest::Play { games } | Contest::Compare { max_games: games, .. } => (games, changes.games, "games"),
    };
    if !changes.asks_only(&[unit, "players", "edits"]) {
        return Err(Error::Usage(format!("the length of this job is counted in {unit}")));
    }
    if wanted.is_some_and(|wanted| wanted < *total) {
        return Err(Error::Usage(format!("this job has {total} {unit} already; give a new total above that")));
    }
    *total = wanted.unwrap_or(*total);
    Ok(job)
}

/// What a player's program would run and read, for the user to approve.
fn describe(player: &Player) -> Option<String> {
    let recipe = recipe_of(player)?;
    let files: Vec<_> = recipe.originals().map(|path| path.display().to_string()).collect();
    let given = if files.is_empty() { String::new() } else { format!(" (with a copy of {})", files.join(", ")) };
    Some(format!("{}: {}{given}", player.name, recipe.commands()))
}
