//! A transition, played out on bare ground by the real rules.

use std::sync::Arc;

use ludarium_battlefield::groups::{Course, Intent, Traffic};
use ludarium_battlefield::{
    Battlefield, Camp, Cell, Command, Direction, Ground, Kind, Orders, Scenario, Setup, Terrain,
};

use crate::command::{Drill, Parade};
use crate::evaluate::Figure;
use crate::layout::Layout;
use crate::program::Program;
use crate::term::Span;

const SIDE: i16 = 128;
const MOST_ROUNDS: usize = 120;

/// Where each unit is after each round, from the middle. None if a formation does not fit the ground.
pub(crate) fn rehearse(
    program: &Program,
    figures: [Arc<Figure>; 2],
    facing: Direction,
) -> Option<Vec<Vec<(Cell, Kind)>>> {
    let (tunes, stock, middle) = (&program.tuned, program.usual_stock(), Cell::new(SIDE / 2, SIDE / 2));
    let shape = Layout::new(program, tunes, stock, false, Span::default()).shape(&figures[0]).ok()?;
    let mut spare = stock;
    shape.iter().filter_map(|place| place.kind).for_each(|kind| spare[kind as usize] -= 1);
    let mut spare = Kind::MOBILE.into_iter().flat_map(|kind| std::iter::repeat_n(kind, spare[kind as usize]));
    let muster: Vec<_> = shape.iter().filter_map(|place| place.kind.or_else(|| spare.next())).collect();

    let scenario = Scenario { units: muster.len() as u32, second_force: "1 scout".into(), ..Scenario::open() };
    let starts = shape.iter().map(|place| middle + facing.orient(place.offset)).collect();
    let camps =
        [Camp { site: middle, starts, lot: 0 }, Camp { site: Cell::default(), starts: vec![Cell::default()], lot: 1 }];
    let terrain = Terrain::new(SIDE as usize, vec![Ground::Plain; (SIDE * SIDE) as usize]);
    let mut field = Battlefield::new(&scenario, &Setup { terrain, camps, seed: 0 }).ok()?;
    let (mut traffic, mut drill) = (Traffic::new(&field.armies()[0].knowledge), Drill::default());
    let (mut orders, mut rounds) = (Orders { muster, ..Orders::default() }, Vec::new());
    let course = Course { facing: Some(middle + facing.orient(Cell::new(0, -SIDE / 2))), ..Course::default() };
    while rounds.len() < MOST_ROUNDS {
        field.play([&orders, &Orders::default()]).ok()?;
        let knowledge = &field.armies()[0].knowledge;
        let parade = Parade { program, tunes, knowledge, members: &knowledge.units };
        for figure in &figures[usize::from(!rounds.is_empty())..] {
            drill.lead(parade, &mut traffic.routes, figure.clone(), Span::default(), course).ok()?;
        }
        rounds.push(knowledge.units.iter().map(|unit| (unit.cell - middle, unit.kind)).collect());
        if knowledge.units.iter().zip(&drill.posts).all(|(unit, post)| *post == Some(unit.cell)) {
            break;
        }
        let intents: Vec<_> = drill.posts.iter().map(|post| post.map_or(Intent::Stay, Intent::Go)).collect();
        let commands =
            (0..).zip(traffic.orders(knowledge, &intents)).map(|(unit, order)| Command { unit, order, note: 0 });
        orders = Orders { commands: commands.collect(), ..Orders::default() };
    }
    Some(rounds)
}
