//! Formations as they look before any battle, for the checker and the editor.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludarium_battlefield::{Kind, Scenario};

use crate::command::muster;
use crate::evaluate::{Facts, Figure, Form, Given, Outcome, Value};
use crate::layout::{Layout, Stock};
use crate::program::{Program, Rule, Type};
use crate::term::{Op, Span, Term};
use crate::tile::{LETTERS, Mark, Tile};

/// The numbers that a formation is tried with, until one works.
const SAMPLES: [i64; 4] = [2, 1, 0, 3];
const WIDEST_DRAWING: i32 = 60;

impl Program {
    /// The army's own units, with at least two of each type so that no part is left out.
    pub(crate) fn usual_stock(&self) -> Stock {
        let units = muster(self, &self.tuned, Scenario::default().units as usize);
        Kind::MOBILE.map(|kind| units.iter().filter(|&&it| it == kind).count().max(2))
    }

    pub(crate) fn sketch(&self, figure: &Figure, span: Span) -> Outcome<Tile> {
        Layout::new(self, &self.tuned, self.usual_stock(), true, span).tile(figure, None)
    }

    /// A formation with sample values for what it takes, and its sketch or the first sample's snag.
    pub(crate) fn sample(&self, formation: usize) -> Outcome<(Arc<Figure>, Tile)> {
        let definition = &self.formations[formation];
        let with = |number| {
            let value = |param: &Option<Type>| match param {
                Some(Type::Shape) => Value::Shape(Figure::new(Form::Unit(Kind::Knight.into()))),
                _ => Value::Number(number),
            };
            let figure = Figure::new(Form::Call(formation, definition.params.iter().map(value).collect()));
            self.sketch(&figure, definition.name).map(|tile| (figure, tile))
        };
        let others = &SAMPLES[1..if definition.params.contains(&Some(Type::Number)) { SAMPLES.len() } else { 1 }];
        with(SAMPLES[0]).or_else(|snag| others.iter().find_map(|&number| with(number).ok()).ok_or(snag))
    }

    /// The whole shapes in a rule that do not depend on the battle.
    pub(crate) fn fixed_shapes(&self, rule: &Rule) -> Vec<(Span, Arc<Figure>)> {
        let (mut shapes, mut inside) = (Vec::new(), 0);
        rule.walk(&mut |term: &Term| {
            let is_shape = matches!(term.op, Op::Shape(_) | Op::Named(_)) && term.sort.is_of_shapes();
            let figure = (is_shape && inside == 0)
                .then(|| Given { tunes: &self.tuned, params: &[] }.figure(term).ok())
                .flatten();
            if let Some(figure) = figure {
                term.walk(&mut |_| inside += 1);
                shapes.push((term.span, figure));
            }
            inside -= inside.min(1);
        });
        shapes
    }
}

impl Tile {
    /// The marks on each cell.
    pub(crate) fn cells(&self) -> BTreeMap<[i32; 2], Vec<Mark>> {
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        self.marks.iter().for_each(|mark| cells.entry(mark.at).or_default().push(*mark));
        cells
    }

    /// With the front at the top, and `*` where places overlap.
    pub(crate) fn draw(&self) -> String {
        let cells = self.cells();
        let sign = |at| match cells.get(&at).map(Vec::as_slice) {
            None => '.',
            Some([mark]) => LETTERS[mark.kinds.only().map_or(LETTERS.len() - 1, |kind| kind as usize)],
            Some(_) => '*',
        };
        let row = |y| (0..self.size[0].min(WIDEST_DRAWING)).map(|x| sign([x, y])).collect::<String>();
        (0..self.size[1].min(WIDEST_DRAWING)).map(row).collect::<Vec<_>>().join("\n")
    }
}
