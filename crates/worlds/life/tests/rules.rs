use ludarium_core::random::Stream;
use ludarium_core::{World, settings};
use ludarium_life::{Content, Creature, Crew, Diet, Edit, Genome, Life, Place, Reach, Settings, Setup};
use serde_json::{Value, json};

fn grown(settings: &Settings, seed: u64, turns: u64, threads: usize) -> Life {
    let mut life = Life::start(settings, &Setup::first_bot(settings, seed, Genome::default())).unwrap();
    life.advance_to(turns, &Crew::new(threads, settings));
    life
}

/// A genome that repeats `pattern`.
fn genome(pattern: &[u8]) -> Genome {
    pattern.iter().copied().cycle().take(64).collect::<Vec<_>>().try_into().unwrap()
}

/// Small, and with nothing that happens by itself.
fn calm() -> Settings {
    Settings {
        width: 8,
        height: 8,
        radiation_rows: 0,
        upkeep: 0,
        auto_divide: false,
        depth_minerals: false,
        ..Settings::default()
    }
}

fn at(x: u32, y: u32) -> Place {
    Place { x, y }
}

fn after_a_turn(setup: Setup) -> Life {
    let mut life = Life::start(&calm(), &setup).unwrap();
    life.step(&[]).unwrap();
    life
}

fn bot(life: &Life, place: Place) -> Creature {
    life.inspect(place).unwrap().bot.unwrap()
}

/// The totals come from a separate implementation of the rules, in C.
#[test]
fn totals_match_on_any_number_of_threads() {
    for line in include_str!("totals.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let settings: Settings = settings::resolve(None, case["settings"].as_object().unwrap()).unwrap();
        let [one, many] = [1, 5].map(|threads| {
            grown(&settings, case["seed"].as_u64().unwrap(), case["expect"]["steps"].as_u64().unwrap(), threads)
        });
        let figures = json!(one.survey().0);
        assert!(
            case["expect"].as_object().unwrap().iter().all(|(key, total)| figures[key] == *total),
            "{line}\n{figures}"
        );
        assert!(one.to_bytes() == many.to_bytes(), "{line}");
    }
}

#[test]
fn bots_that_move_fifteen_cells_a_turn_cross_strips_alike_on_threads() {
    let settings = Settings { width: 256, height: 40, actions: 15, upkeep: 0, ..Settings::default() };
    // `move-to` right or left, whatever comes of it; some then divide where they land.
    let runners = [&[27, 3][..], &[27, 7], &[27, 3, 27, 3, 27, 3, 27, 3, 27, 3, 27, 3, 27, 3, 41, 1]].map(genome);
    let mut stream = Stream::new(1);
    let runner = |cell: u32| {
        let creature = Creature { energy: 999, ..Creature::new(runners[(cell / 16 % 3) as usize], 0) };
        (at(cell % 16 * 16 + stream.below(2) * 15, cell / 16), creature)
    };
    let setup = Setup { bots: (0..640).map(runner).collect(), ..Setup::default() };
    let [one, many] = [1, 4].map(|threads| {
        let mut life = Life::start(&settings, &setup).unwrap();
        life.advance_to(300, &Crew::new(threads, &settings));
        life.hash()
    });
    assert_eq!(one, many);

    let settings = Settings { radiation_rows: 0, ..settings };
    let mut alone =
        Life::start(&settings, &Setup { bots: vec![(at(250, 5), Creature::new(runners[0], 0))], ..Setup::default() })
            .unwrap();
    alone.advance_to(3, &Crew::default());
    assert_eq!((alone.inspect(at(39, 5)).unwrap().content, alone.survey().0.agent_steps), (Content::Bot, 3));
}

#[test]
fn a_world_goes_on_alike_from_a_checkpoint_and_in_steps_of_any_length() {
    let (settings, crew) = (Settings { width: 70, height: 30, ..Settings::default() }, Crew::default());
    let mut broken = grown(&settings, 4, 0, 1);
    for turn in [1, 2, 333, 500, 501, 1777] {
        broken.advance_to(turn, &crew);
        broken = Life::from_bytes(&broken.to_bytes()).unwrap();
    }
    assert!(broken.to_bytes() == grown(&settings, 4, 1777, 1).to_bytes());
}

#[test]
fn a_damaged_checkpoint_is_refused_or_still_runs() {
    let bytes = grown(&Settings { width: 12, height: 12, ..Settings::default() }, 2, 600, 1).to_bytes();
    let (mut stream, mut refused) = (Stream::new(1), 0);
    for _ in 0..600 {
        let mut damaged = bytes.clone();
        damaged[stream.below(bytes.len() as u32) as usize] = stream.below(256) as u8;
        match Life::from_bytes(&damaged) {
            Some(mut life) => life.advance_to((life.turn() + 1).next_multiple_of(500), &Crew::default()),
            None => refused += 1,
        }
    }
    assert!(refused > 300 && Life::from_bytes(&bytes[..bytes.len() - 1]).is_none(), "{refused}");
}

#[test]
fn each_meal_tints_its_own_channel_and_a_child_inherits_the_colour() {
    let grey = |pattern| Creature { colour: [100; 3], ..Creature::new(genome(pattern), 3) };
    let bots = vec![
        (at(0, 0), grey(&[25])),
        (at(2, 7), grey(&[29, 3])),
        (at(5, 0), grey(&[47])),
        (at(0, 3), grey(&[41])),
        (at(6, 7), grey(&[25])),
    ];
    let life = after_a_turn(Setup { bots, organics: vec![at(3, 7)], ..Setup::default() });
    let colours = [at(0, 0), at(2, 7), at(5, 0), at(1, 3), at(6, 7)].map(|place| bot(&life, place).colour);
    assert_eq!(colours, [[99, 102, 99], [102, 99, 99], [99, 99, 102], [100; 3], [100; 3]]);
    assert_eq!(life.inspect(at(2, 7)).unwrap().diet, Some(Diet::Prey));
}

#[test]
fn the_survivor_of_a_fight_tints_red_whichever_it_is() {
    for (shell, survivor) in [(0, at(0, 0)), (999, at(1, 0))] {
        let attacker = Creature { minerals: 0, ..Creature::new(genome(&[29, 3]), 0) };
        let bots =
            vec![(at(0, 0), attacker), (at(1, 0), Creature { minerals: shell, ..Creature::new(genome(&[1]), 0) })];
        let life = after_a_turn(Setup { bots, ..Setup::default() });
        assert_eq!((bot(&life, survivor).colour, life.survey().0.bots), ([2, 254, 0], 1));
    }
}

#[test]
fn a_wall_stops_bots_children_and_organics() {
    let bots = vec![(at(1, 1), Creature::new(genome(&[27, 3]), 0)), (at(1, 4), Creature::new(genome(&[41]), 3))];
    let mut life = after_a_turn(Setup {
        bots,
        walls: vec![at(2, 1), at(2, 4), at(6, 3)],
        organics: vec![at(6, 0), at(6, 1)],
        seed: 0,
    });
    assert_eq!((bot(&life, at(1, 1)).counter, life.inspect(at(2, 5)).unwrap().content), (3, Content::Bot));
    life.advance_to(5, &Crew::default());
    let column = [0, 1, 2, 3].map(|y| life.inspect(at(6, y)).unwrap().content);
    assert_eq!(column, [Content::Empty, Content::Organics, Content::Organics, Content::Wall]);
}

#[test]
fn a_drawn_wall_has_no_gaps_and_cuts_the_bonds_of_what_it_covers() {
    let mut life = after_a_turn(Setup { bots: vec![(at(0, 0), Creature::new(genome(&[40]), 3))], ..Setup::default() });
    assert_eq!(life.survey().0.bonded, 2);
    let walls = |life: &Life| {
        (0..64).filter(|cell| life.inspect(at(cell % 8, cell / 8)).unwrap().content == Content::Wall).count()
    };
    life.edit(&Edit::Wall { through: vec![at(1, 0), at(7, 4), at(7, 7)] }).unwrap();
    assert_eq!((walls(&life), life.survey().0.bots, life.survey().0.bonded), (14, 1, 0));
    life.edit(&Edit::Erase { through: vec![at(7, 7), at(7, 5), at(0, 5), at(0, 0)] }).unwrap();
    assert_eq!((walls(&life), life.survey().0.bots), (11, 1));
    let before = life.hash();
    assert!(life.step(&[Edit::Wall { through: vec![at(0, 0), at(8, 0)] }]).is_err());
    assert_eq!(life.hash(), before);
}

#[test]
fn an_extinct_world_settles_and_then_takes_no_time() {
    let settings = Settings { upkeep: 999, ..Settings::default() };
    let life = grown(&settings, 1, 1 << 50, 1);
    assert_eq!((life.extinction(), life.inspect(at(90, 95)).unwrap().content), (Some(1), Content::Organics));
}

#[test]
fn clades_are_true_descent() {
    // Two basins that walls keep apart, each with a founder of its own.
    let settings = Settings { width: 120, height: 40, ..Settings::default() };
    let mut life = Life::start(&settings, &Setup { seed: 3, ..Setup::default() }).unwrap();
    for x in [0, 60] {
        life.edit(&Edit::Wall { through: vec![at(x, 0), at(x, 39)] }).unwrap();
        life.edit(&Edit::Drop { genome: Genome::default(), place: at(x + 30, 3) }).unwrap();
    }
    life.advance_to(4000, &Crew::default());
    let mut depths = [0; 2];
    for place in (0..4800).map(|cell| at(cell % 120, cell / 120)) {
        let (descent, basin) = (life.inspect(place).unwrap().descent, usize::from(place.x > 60));
        assert!(descent.last().is_none_or(|root| root.id == basin as u64 + 1));
        assert!(descent.is_sorted_by(|child, parent| child.origin >= parent.origin));
        depths[basin] = depths[basin].max(descent.len());
    }
    assert!(depths.iter().all(|&depth| depth > 2), "{depths:?}");
}

#[test]
fn thinning_a_tree_keeps_the_living_and_their_order_of_descent() {
    let (mut life, mut whole) = (
        grown(&Settings { width: 60, height: 40, ..Settings::default() }, 2, 0, 1),
        ludarium_life::Phylogeny::default(),
    );
    for turn in (0..=8000).step_by(500) {
        life.advance_to(turn, &Crew::default());
        whole.learn(life.phylogeny(), |_| true);
    }
    let mut thinned = whole.clone();
    let heirs = thinned.thin(whole.clades().len() / 2);
    assert!(heirs.len() > 5 && heirs.keys().all(|&id| whole.get(id).unwrap().end.is_some()));
    for clade in whole.clades() {
        let kept = whole.descent(clade.id).map(|it| it.id).filter(|id| !heirs.contains_key(id));
        let start = heirs.get(&clade.id).map_or(clade.id, |heir| heir.unwrap());
        assert!(thinned.descent(start).map(|it| it.id).eq(kept));
    }
}

#[test]
fn a_genome_survives_its_text_and_the_ways_people_type_it() {
    let original = genome(&(1..=63).collect::<Vec<_>>());
    let text = original.to_string();
    let numbers = original.genes().map(|gene| gene.to_string());
    for variant in [text.clone(), text.to_uppercase().replace('\n', "\r\n\r\n"), numbers.join(", "), numbers.join("\t")]
    {
        assert_eq!(variant.parse(), Ok(original));
    }
    for (broken, cause) in [
        (text.replace(": eat ", ": eet "), "line 30: there is no command `eet`; did you mean `eat`"),
        (text.replace(" 5: 6 ", " 5: 64 "), "from 1 to 63, not `64`"),
        (text.replace(" 5: 6 ", ""), "is marked `6`, but its gene is number 5"),
        (numbers[1..].join(" "), "64 genes, not 63"),
    ] {
        assert!(broken.parse::<Genome>().unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn the_counter_only_ever_lands_on_genes_that_the_program_marks_as_commands() {
    let mut stream = Stream::new(7);
    for _ in 0..300 {
        // Without the commands that change genes or fill the field.
        let harmless = |gene| if [40, 41, 48, 49].contains(&gene) { 25 } else { gene };
        let genes = genome(&(0..64).map(|_| harmless(1 + stream.below(63) as u8)).collect::<Vec<_>>());
        let bots = (0..20).map(|cell| (at(cell % 5, cell / 5), Creature::new(genes, 0))).collect();
        let (mut life, program) =
            (Life::start(&calm(), &Setup { bots, ..Setup::default() }).unwrap(), genes.program(0));
        life.advance_to(u64::from(stream.below(40)), &Crew::default());
        let mut survivors = (0..64).filter_map(|cell| life.inspect(at(cell % 8, cell / 8)).unwrap().bot);
        assert!(survivors.all(|bot| program[usize::from(bot.counter)].reach == Reach::Command));
    }
    let reach = genome(&[23, 5, 62, 7]).program(0).into_iter().map(|gene| gene.reach).take(5).collect::<Vec<_>>();
    assert_eq!(reach, [Reach::Command, Reach::Parameter, Reach::Command, Reach::Unused, Reach::Unused]);
}
