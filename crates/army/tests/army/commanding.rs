use ludarium_army::{Army, Commander};
use ludarium_battlefield::*;
use ludarium_core::Seeds;

/// An army against itself on a small map.
pub fn skirmish(army: &Army, seed: u64, round_limit: u32) -> Battlefield {
    let scenario = Scenario { size: 28, units: 16, reserve: 4, round_limit, ..Scenario::default() };
    let mut field = Battlefield::new(&scenario, &Setup::new(&scenario, Seeds { board: seed, game: seed })).unwrap();
    let mut commanders = [(); 2].map(|()| Commander::new(army));
    while field.outcome().is_none() {
        let orders = [0, 1].map(|side| commanders[side].command(&field.armies()[side].knowledge));
        field.play([&orders[0], &orders[1]]).unwrap();
    }
    field
}

/// Against one idle scout, on bare ground with bases far apart.
struct Exercise {
    field: Battlefield,
    commander: Commander,
}

impl Exercise {
    /// After the muster. Lines may be parted by `;`.
    fn new(units: u32, text: &str) -> Self {
        let army = Army::read("", &text.replace(';', "\n")).unwrap_or_else(|error| panic!("{error}"));
        let scenario =
            Scenario { units, second_force: "1 scout".into(), bases: true, reserve: 3, apart: 0.8, ..Scenario::open() };
        let field = Battlefield::new(&scenario, &Setup::new(&scenario, Seeds { board: 1, game: 1 })).unwrap();
        let mut exercise = Self { field, commander: Commander::new(&army) };
        exercise.run(1);
        exercise
    }

    /// Knights under the plan `main`, with no recruits.
    fn of(units: u32, plans: &str) -> Self {
        Self::new(
            units,
            &format!("{plans}; army \"A\"; start with all knights; group g: all, follows main; base; hold; end; end"),
        )
    }

    fn run(&mut self, rounds: u32) -> &mut Self {
        for _ in 0..rounds {
            let orders = self.commander.command(&self.field.armies()[0].knowledge);
            self.field.play([&orders, &Orders::default()]).unwrap();
        }
        self
    }

    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.field.living().filter(|unit| unit.side == 0 && unit.kind != Kind::Base)
    }

    fn note(&self, unit: &Unit) -> &[Remark] {
        &self.field.armies()[0].notes[usize::from(unit.note) - 1]
    }

    /// The rule that each unit obeyed last, with how many did.
    fn obeyed(&self) -> Vec<(String, usize)> {
        let mut counts = std::collections::BTreeMap::new();
        self.units().for_each(|unit| *counts.entry(self.note(unit).last().unwrap().rule.clone()).or_default() += 1);
        counts.into_iter().collect()
    }

    #[track_caller]
    fn obeys(&mut self, expected: &[(&str, usize)]) -> &mut Self {
        assert_eq!(self.obeyed().iter().map(|(rule, count)| (rule.as_str(), *count)).collect::<Vec<_>>(), expected);
        self
    }
}

#[test]
fn a_note_has_the_line_that_gave_the_order_and_why_those_above_did_not() {
    let mut exercise =
        Exercise::of(1, "plan main; when it is day and health < 50: hold; move to enemy base; eat at here; wait; end");
    exercise.run(1);
    let note = exercise.note(exercise.units().next().unwrap());
    let expected =
        [(10, ""), (2, "`health < 50` is not so"), (3, "there is no `enemy base` now"), (4, "it is not hurt"), (5, "")];
    assert_eq!(note.iter().map(|it| (it.line, it.passed_over.as_str())).collect::<Vec<_>>()[1..], expected[1..]);
    assert_eq!(note[0].rule, "group g: all, follows main");
}

#[test]
fn conditions_in_other_words_and_their_opposites_hold_when_they_should() {
    for (holds, fails) in [
        ("I am a knight", "unit is not a knight"),
        ("unit is not hurt", "hurt"),
        ("we are not under attack", "we are under attack"),
        ("we have no scouts left", "we have no knights"),
        ("we have any knights", "we have archers"),
        ("we see no archers", "we see archers"),
        ("we have seen no enemy for 1 round", "we have seen no enemy for 9 rounds"),
        ("no enemies are in sight", "an enemy is in view"),
        ("there are no enemies within 3 cells", "there is an enemy within 3 cells of the base"),
        ("no enemy in range", "not no enemy in range"),
        ("enemies within 3 is 0", "enemies within 3"),
        ("it is not raining", "it is not day"),
        ("our base is not jammed", "the base is under attack"),
    ] {
        let rule = format!("when {holds}: stand still");
        Exercise::of(1, &format!("plan main; when {fails}: wait; {rule}; explore; end")).run(1).obeys(&[(&rule, 1)]);
    }
}

#[test]
fn units_are_mustered_grouped_and_trained_as_the_army_says() {
    let plans = "plan a; move to map centre; end; plan b; explore; end";
    let groups = "group one: half archers, 1 scout, follows a; group two: all archers, follows b";
    let base = "base; when one has fewer than 1 knight: train knight for one; train pikeman for two; end";
    let mut exercise = Exercise::new(
        20,
        &format!("{plans}; army \"A\"; start with 2 scouts, 40% archers, the rest fighters; {groups}; {base}; end"),
    );
    exercise.run(20).obeys(&[("explore", 6), ("move to map centre", 6), ("no group took it, so it holds", 11)]);
    assert_eq!(exercise.field.armies()[0].tally.fielded, [10, 8, 1, 2, 2, 1]);
    let short = Exercise::new(
        12,
        "plan a; hold; end; army \"A\"; start with 2 archers, 1 knight; group g: all, follows a; end",
    );
    assert_eq!(short.field.armies()[0].tally.fielded, [0, 8, 4, 0, 0, 1]);
}

#[test]
fn follow_lasts_until_done_or_until_an_always_rule_takes_over() {
    let errand = "plan errand(until); when round >= until: done; wait; end";
    let main = "plan main; always when round is 12: switch to last; stage first; follow errand(round + 3), then switch to second; \
        stage second; when rounds in this stage < 2: hold; follow errand(99); stage last; explore; end";
    let mut exercise = Exercise::of(2, &format!("{errand}; {main}"));
    exercise.run(3).obeys(&[("wait", 2)]).run(2).obeys(&[("when rounds in this stage < 2: hold", 2)]);
    exercise.run(5).obeys(&[("wait", 2)]).run(1).obeys(&[("explore", 2)]);
}

#[test]
fn stages_that_switch_to_each_other_cannot_hang() {
    let plan = "plan main; stage a; when it is day: switch to b; wait; stage b; when it is day: switch to a; hold; end";
    Exercise::of(1, plan).run(1).obeys(&[("wait", 1)]);
    Exercise::of(1, "plan main; when it is day: follow main; wait; end").run(1).obeys(&[("wait", 1)]);
}

#[test]
fn a_plan_splits_its_group_recursively_and_the_parts_come_back() {
    let halve = "plan halve; when round > 9: done; when we have more than 2 units: split in 2 to follow halve; when we have exactly 2 units: wait; end";

    let main = "plan main; when round is 2: split in 2 to follow halve; when we have exactly 16 units: hold; end";
    let mut exercise = Exercise::of(16, &format!("{halve}; {main}"));
    exercise
        .run(5)
        .obeys(&[("when we have exactly 2 units: wait", 16)])
        .run(9)
        .obeys(&[("when we have exactly 16 units: hold", 16)]);
}

#[test]
fn send_sends_no_more_until_they_are_back() {
    let plans = "plan main; send 3 knights to follow away; hold; end; plan away; when round is 8: done; wait; end";
    Exercise::of(10, plans).run(5).obeys(&[("hold", 7), ("wait", 3)]).run(3).obeys(&[("hold", 10)]);
}

#[test]
fn a_message_arrives_in_the_next_round_and_is_remembered_until_forgotten() {
    let heard = "when we heard go(place): move to place";
    let plan =
        format!("plan main; when round is 3: radio go(map centre); when round is 40: forget go; {heard}; wait; end");
    let mut exercise = Exercise::of(1, &plan);
    exercise
        .run(2)
        .obeys(&[("wait", 1)])
        .run(1)
        .obeys(&[(heard, 1)])
        .run(35)
        .obeys(&[(heard, 1)])
        .run(1)
        .obeys(&[("wait", 1)]);
    assert_eq!(exercise.units().next().unwrap().cell, Cell::new(32, 32));
}

#[test]
fn memory_keeps_numbers_and_places() {
    let plan = "plan main; when not we know count: remember count as 0, remember start as here; remember count as count + 1; \
        when count <= 6: move to far side; when distance to start is 6: wait; end";
    Exercise::of(1, plan).run(8).obeys(&[("when distance to start is 6: wait", 1)]);
}

#[test]
fn a_transition_moves_its_steps_in_turn() {
    let shapes = "formation a; column of all units; end; formation b; row of all pikemen gap 2 as p; row of all archers 6 cells behind p; end";
    let plan = "plan main; when round < 40: form a near 12 cells ahead of our base; when we are formed as b: wait; form b; end";
    let first_steps = |transition: &str| {
        let army =
            "army \"A\"; start with half pikemen, the rest archers; group g: all, follows main; base; hold; end; end";
        let mut exercise = Exercise::new(10, &format!("{shapes}; {transition}; {plan}; {army}"));
        let movers: Kinds = exercise
            .run(39)
            .units()
            .filter(|unit| matches!(unit.order, Order::Move(_)))
            .map(|unit| unit.kind)
            .collect();
        exercise.run(40).obeys(&[("when we are formed as b: wait", 10)]);
        Vec::from(movers)
    };
    assert_eq!(first_steps(""), [Kind::Archer, Kind::Pikeman]);
    assert_eq!(first_steps("transition from a to b; first pikemen; then the rest; end"), [Kind::Pikeman]);
    assert_eq!(first_steps("transition from any to b; first archers; end"), [Kind::Archer]);
    assert_eq!(
        first_steps("transition from a to b; first archers; give up after 0 rounds; end"),
        [Kind::Archer, Kind::Pikeman]
    );
}

#[test]
fn the_standard_plans_find_and_take_a_base() {
    for plan in ["raid", "advance(far side)", "flank(far side)"] {
        let mut exercise =
            Exercise::of(if plan == "raid" { 3 } else { 20 }, &format!("use standard; plan main; follow {plan}; end"));
        while exercise.field.outcome().is_none() {
            exercise.run(1);
        }
        assert!(exercise.field.outcome().unwrap().winner == Some(0) && exercise.field.rounds() < 200, "{plan}");
    }
}

#[test]
fn a_formation_that_outgrows_its_limit_in_battle_skips_its_rule() {
    let mut exercise = Exercise::of(3, "use standard; plan main; form wedge(round, knight); wait; end");
    exercise.run(3).obeys(&[("form wedge(round, knight)", 3)]).run(9).obeys(&[("wait", 3)]);
    let note = exercise.note(exercise.units().next().unwrap());
    assert_eq!(note[1].passed_over, "`wedge` has more places than any army could fill");
}
