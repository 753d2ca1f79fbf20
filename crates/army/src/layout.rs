//! From a figure and the units at hand to places.
//!
//! Places take units in the order written. One that gets none stays empty but keeps its room, so a drawn shape does not
//! slide about as it loses units, while a row of `all` closes up.

use std::collections::BTreeSet;
use std::sync::Arc;

use ludarium_battlefield::groups::{Place, Shape};
use ludarium_battlefield::{Cell, Kinds};

use crate::evaluate::{Facts, Figure, Form, Given, Outcome, Quota, Snag, Value};
use crate::program::{Beside, Drawn, Element, Part, Program};
use crate::term::{Side, Span};
use crate::tile::{Bounds, Mark, Tile, WIDEST, arrange, pitch};

const DEEPEST: u32 = 100;
/// Shapes that may be looked at for one formation, and for each unit in it.
const WORK: u32 = 10_000;
const WORK_FOR_EACH: u32 = 20;

pub(crate) const ENDLESS: &str = "{} goes on inside itself more than 100 levels deep";
const TOO_MANY: &str = "{} has more places than any army could fill";
const TOO_WIDE: &str = "{} is far larger than any map";

/// Units by type.
pub(crate) type Stock = [usize; 5];

pub(crate) struct Layout<'a> {
    program: &'a Program,
    tunes: &'a [i64],
    stock: Stock,
    left: Stock,
    /// Less than the sum of `left` by the places for any type.
    total_left: usize,
    /// Whether a place that is written out is filled even if no unit is left for it, as for a picture of the formation.
    is_generous: bool,
    work: u32,
    depth: u32,
    /// The part in hand.
    span: Span,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(program: &'a Program, tunes: &'a [i64], stock: Stock, is_generous: bool, span: Span) -> Self {
        Self {
            program,
            tunes,
            stock,
            left: stock,
            total_left: stock.iter().sum(),
            is_generous,
            work: 0,
            depth: 0,
            span,
        }
    }

    /// A place for every unit. Those that the figure leaves out, or puts on top of another, follow in a block.
    pub(crate) fn shape(mut self, figure: &Figure) -> Outcome<Shape> {
        let (mut tile, mut seen) = (self.tile(figure, None)?, BTreeSet::new());
        tile.marks.retain(|mark| seen.insert(mark.at));
        let ends = |axis: usize| tile.marks.iter().map(move |mark| mark.at[axis]);
        let [(left, right), (_, back)] =
            [0, 1].map(|axis| (ends(axis).min().unwrap_or(0), ends(axis).max().unwrap_or(-1)));
        let spare = (self.stock.iter().sum::<usize>() - tile.marks.len()) as i32;
        let width = (right - left + 1).clamp(spare.isqrt(), 2 * spare.isqrt()).clamp(1, spare.max(1));
        let behind = (0..spare)
            .map(|it| ([(left + right + 1 - width).div_euclid(2) + it % width, back + 1 + it / width], Kinds::MOBILE));
        let places: Vec<_> = tile.marks.iter().map(|mark| (mark.at, mark.kinds)).chain(behind).collect();
        let mean =
            |axis: usize| places.iter().map(|(at, _)| at[axis]).sum::<i32>().div_euclid(places.len().max(1) as i32);
        let (x, y) = (if tile.marks.is_empty() { mean(0) } else { left.midpoint(right) }, mean(1));
        let place = |&(at, kinds): &([i32; 2], Kinds)| Place {
            offset: Cell::new((at[0] - x) as i16, (at[1] - y) as i16),
            kind: kinds.only(),
        };
        Ok(places.iter().map(place).collect())
    }

    fn snag(&self, cause: &'static str) -> Snag {
        Snag { span: self.span, cause }
    }

    /// A ring goes round a box of the size `inner`.
    pub(crate) fn tile(&mut self, figure: &Figure, inner: Option<[i32; 2]>) -> Outcome<Tile> {
        (self.work, self.depth) = (self.work + 1, self.depth + 1);
        let tile = match &figure.form {
            _ if self.work > WORK + WORK_FOR_EACH * self.stock.iter().sum::<usize>() as u32 => Err(self.snag(TOO_MANY)),
            _ if self.depth > DEEPEST * 3 => Err(self.snag(ENDLESS)),
            Form::Unit(kinds) => Ok(Tile { size: [1, 1], marks: self.take(*kinds).into_iter().collect() }),
            Form::Call(formation, args) => self.formation(*formation, args, inner),
            Form::Repeat { how, quota, item, gap, breadth } => {
                let (copies, gap) = (self.copies(*quota, item)?, (*gap).clamp(0, WIDEST.into()) as i32);
                Ok(arrange(*how, copies, gap, *breadth, inner))
            }
            Form::Mirrored(item) => Ok(self.tile(item, inner)?.mapped(|[x, y], [width, _]| [width - 1 - x, y], false)),
            Form::Turned(quarters, item) => {
                let turn = |tile: Tile, _| tile.mapped(|[x, y], [_, depth]| [depth - 1 - y, x], true);
                Ok((0..*quarters).fold(self.tile(item, inner)?, turn))
            }
        }?;
        self.depth -= 1;
        if tile.size.iter().any(|&side| side > WIDEST) { Err(self.snag(TOO_WIDE)) } else { Ok(tile) }
    }

    fn take(&mut self, kinds: Kinds) -> Option<Mark> {
        let left = kinds.only().map(|kind| &mut self.left[kind as usize]);
        let is_there = self.total_left > 0 && left.as_ref().is_none_or(|left| **left > 0);
        if is_there {
            self.total_left -= 1;
            left.into_iter().for_each(|left| *left -= 1);
        }
        (is_there || self.is_generous).then_some(Mark { at: [0, 0], kinds, part: self.span })
    }

    /// As many as the quota asks for, or as get any units.
    fn copies(&mut self, quota: Quota, item: &Figure) -> Outcome<Vec<Tile>> {
        let (is_generous, is_count) = (self.is_generous, matches!(quota, Quota::Count(_)));
        self.is_generous &= is_count;
        let (mut copies, mut taken, mut wanted) = (Vec::new(), 0, if is_count { quota.of(0) } else { usize::MAX });
        while taken < wanted {
            let before = (self.left, self.total_left);
            let copy = self.tile(item, None)?;
            if copies.is_empty() && !is_count {
                let kinds = copy.marks.iter().map(|mark| mark.kinds).fold(Kinds::default(), Kinds::with);
                wanted = quota.of(kinds.iter().map(|kind| self.stock[kind as usize]).sum());
            }
            if copy.marks.is_empty() || wanted == 0 {
                (self.left, self.total_left) = before;
                break;
            }
            taken += if is_count { 1 } else { copy.marks.len() };
            copies.push(copy);
        }
        self.is_generous = is_generous;
        Ok(copies)
    }

    fn formation(&mut self, formation: usize, args: &[Value], inner: Option<[i32; 2]>) -> Outcome<Tile> {
        let (outer, mut sheet) = (self.span, Sheet { inner, ..Sheet::default() });
        self.depth += 2;
        self.elements(&self.program.formations[formation].body, args, &mut sheet)?;
        (self.span, self.depth) = (outer, self.depth - 2);
        let Some(Bounds { corner, size }) = sheet.whole else { return Ok(Tile::default()) };
        Ok(Tile { size, marks: sheet.marks }.mapped(|[x, y], _| [x - corner[0], y - corner[1]], false))
    }

    fn elements(&mut self, elements: &[Element], params: &[Value], sheet: &mut Sheet) -> Outcome {
        for element in elements {
            self.work += 1;
            match element {
                Element::Part(part) => self.part(part, params, sheet)?,
                Element::If { condition, branches } => {
                    let holds = Given { tunes: self.tunes, params }.holds(condition).is_ok();
                    self.elements(&branches[usize::from(!holds)], params, sheet)?;
                }
            }
        }
        Ok(())
    }

    fn part(&mut self, Part { span, drawn, beside, label }: &Part, params: &[Value], sheet: &mut Sheet) -> Outcome {
        let mut given = Given { tunes: self.tunes, params };
        let mut neighbour = |Beside { side, label, apart }: &Beside| {
            let apart = apart.as_ref().map_or(Ok(0), |apart| given.number(apart))?.clamp(0, WIDEST.into()) as i32;
            Ok((*side, sheet.labels.get(*label).copied().flatten().or(sheet.whole), apart))
        };
        let (side, other, apart) = beside.first().map_or(Ok((Side::Behind, sheet.whole, 0)), &mut neighbour)?;
        let second = beside.get(1).map(neighbour).transpose()?;
        let inner = other.filter(|_| side == Side::Around).map(|other| other.size.map(|side| side + 2 * apart));
        self.span = *span;
        let tile = match drawn {
            Drawn::Shape(shape) => self.tile(&*given.figure(shape)?, inner.or(sheet.inner.take()))?,
            Drawn::Picture { legend, rows } => {
                let legend: Vec<_> = legend.iter().map(|item| given.figure(item)).collect::<Outcome<_>>()?;
                self.picture(&legend, rows)?
            }
        };
        let mut bounds =
            other.map_or(Bounds { corner: [0, 0], size: tile.size }, |other| other.beside(side, apart, tile.size));
        if let Some((side, Some(other), apart)) = second {
            let axis = side.axis().unwrap_or(0);
            bounds.corner[axis] = other.beside(side, apart, tile.size).corner[axis];
        }
        let moved =
            |mark: Mark| Mark { at: [0, 1].map(|axis| mark.at[axis] + bounds.corner[axis]), part: *span, ..mark };
        sheet.marks.extend(tile.marks.into_iter().map(moved));
        if let Some(label) = *label {
            sheet.labels.resize(sheet.labels.len().max(label + 1), None);
            sheet.labels[label] = Some(bounds);
        }
        sheet.whole = Some(sheet.whole.map_or(bounds, |whole| whole.with(bounds)));
        if sheet.whole.is_some_and(|whole| whole.size.iter().any(|&side| side > WIDEST)) {
            Err(self.snag(TOO_WIDE))
        } else {
            Ok(())
        }
    }

    fn picture(&mut self, legend: &[Arc<Figure>], rows: &[Vec<Option<usize>>]) -> Outcome<Tile> {
        let mut tiles = Vec::new();
        for (y, row) in (0..).zip(rows) {
            self.work += row.len() as u32;
            for (x, item) in (0..).zip(row).filter_map(|(x, item)| Some((x, (*item)?))) {
                tiles.push(([x, y], self.tile(&legend[item], None)?));
            }
        }
        let pitch = pitch(tiles.iter().map(|(_, tile)| tile));
        let cells = [rows.first().map_or(0, Vec::len), rows.len()].map(|cells| cells.min(WIDEST as usize + 1) as i32);
        let size = [0, 1].map(|axis| cells[axis] * pitch[axis]);
        Ok(Tile::of(
            size,
            pitch,
            tiles.into_iter().map(|(at, tile)| ([0, 1].map(|axis| pitch[axis].saturating_mul(at[axis])), tile)),
        ))
    }
}

/// A formation's parts so far.
#[derive(Default)]
struct Sheet {
    marks: Vec<Mark>,
    labels: Vec<Option<Bounds>>,
    whole: Option<Bounds>,
    /// What the formation itself was put around, for its first part.
    inner: Option<[i32; 2]>,
}
