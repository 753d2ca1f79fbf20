//! The geometry of shapes: boxes of places, side by side, in ranks and in rings.

use ludarium_battlefield::Kinds;

use crate::term::{Arrangement, Side, Span};

pub(crate) const WIDEST: i32 = 2000;
/// In pictures, for each type and for any type.
pub(crate) const LETTERS: [char; 6] = ['F', 'A', 'K', 'P', 'S', 'U'];

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) at: [i32; 2],
    pub(crate) kinds: Kinds,
    /// The part of the outermost formation that it belongs to.
    pub(crate) part: Span,
}

/// Filled places in a box, from its front left corner.
#[derive(Default)]
pub(crate) struct Tile {
    pub(crate) size: [i32; 2],
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) corner: [i32; 2],
    pub(crate) size: [i32; 2],
}

/// What decides how many stand side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    Usual,
    Wide(i64),
    Deep(i64),
}

impl Bounds {
    pub(crate) fn beside(self, side: Side, apart: i32, size: [i32; 2]) -> Self {
        let mut corner = [0, 1].map(|axis| self.corner[axis] + (self.size[axis] - size[axis]).div_euclid(2));
        match side {
            Side::Ahead => corner[1] = self.corner[1] - apart - size[1],
            Side::Behind => corner[1] = self.corner[1] + self.size[1] + apart,
            Side::Left => corner = [self.corner[0] - apart - size[0], self.corner[1]],
            Side::Right => corner = [self.corner[0] + self.size[0] + apart, self.corner[1]],
            Side::Around => {}
        }
        Self { corner, size }
    }

    pub(crate) fn with(self, other: Self) -> Self {
        let corner = [0, 1].map(|axis| self.corner[axis].min(other.corner[axis]));
        let end = |axis: usize| (self.corner[axis] + self.size[axis]).max(other.corner[axis] + other.size[axis]);
        Self { corner, size: [0, 1].map(|axis| end(axis) - corner[axis]) }
    }
}

impl Tile {
    /// Each tile stands at the front and in the middle of a cell of the size `pitch`, whose corner it comes with.
    pub(crate) fn of(size: [i32; 2], pitch: [i32; 2], tiles: impl Iterator<Item = ([i32; 2], Self)>) -> Self {
        let marks = tiles.filter(|_| size.iter().all(|&side| side <= WIDEST)).flat_map(|([left, front], tile)| {
            let left = left + (pitch[0] - tile.size[0]) / 2;
            tile.marks.into_iter().map(move |mark| Mark { at: [mark.at[0] + left, mark.at[1] + front], ..mark })
        });
        Self { size, marks: marks.collect() }
    }

    pub(crate) fn mapped(mut self, place: impl Fn([i32; 2], [i32; 2]) -> [i32; 2], swaps_sides: bool) -> Self {
        self.marks.iter_mut().for_each(|mark| mark.at = place(mark.at, self.size));
        Self { size: if swaps_sides { [self.size[1], self.size[0]] } else { self.size }, ..self }
    }
}

pub(crate) fn pitch<'a>(tiles: impl Iterator<Item = &'a Tile>) -> [i32; 2] {
    tiles.fold([1, 1], |most, tile| [0, 1].map(|axis| most[axis].max(tile.size[axis])))
}

pub(crate) fn arrange(
    how: Arrangement,
    copies: Vec<Tile>,
    gap: i32,
    breadth: Breadth,
    inner: Option<[i32; 2]>,
) -> Tile {
    let (count, pitch) = (copies.len(), pitch(copies.iter()));
    let stride = pitch.map(|side| side + gap);
    let cells = |number: i64| number.clamp(1, WIDEST.into()) as usize;
    let across = match (how, breadth) {
        _ if count == 0 => return Tile::default(),
        (Arrangement::Ring, _) => return ring(copies, pitch, stride, inner),
        (_, Breadth::Wide(wide)) => cells(wide),
        (_, Breadth::Deep(deep)) => count.div_ceil(cells(deep)),
        (Arrangement::Row, _) => count,
        (Arrangement::Column, _) => 1,
        (Arrangement::Block, _) => (count - 1).isqrt() + 1,
    };
    let (across, count) = (across.min(count) as i32, count as i32);
    let size =
        [across.saturating_mul(stride[0]) - gap, ((count + across - 1) / across).saturating_mul(stride[1]) - gap];
    // A last rank that is not full stands in the middle.
    let corner = |it: i32| {
        let short = (across - (count - it / across * across).min(across)) * stride[0] / 2;
        [it % across * stride[0] + short, it / across * stride[1]]
    };
    Tile::of(size, pitch, (0..count).map(corner).zip(copies))
}

/// Evenly along the edge of a box, and along further edges if there are more than one holds.
fn ring(copies: Vec<Tile>, pitch: [i32; 2], stride: [i32; 2], inner: Option<[i32; 2]>) -> Tile {
    let count = copies.len() as i32;
    let hole = inner.map_or([(count - 1).max(4) / 4; 2], |inner| {
        [0, 1].map(|axis| (inner[axis] + stride[axis] - 1) / stride[axis])
    });
    let (mut cells, mut layer) = (Vec::new(), 0);
    while cells.len() < copies.len() {
        layer += 1;
        let [width, depth] = hole.map(|side| side + 2 * layer - 1);
        let (length, here) = (2 * (width + depth), (count - cells.len() as i32).min(2 * (width + depth)));
        let cell = |along: i32| match along {
            _ if along < width => [along, 0],
            _ if along < width + depth => [width, along - width],
            _ if along < 2 * width + depth => [2 * width + depth - along, depth],
            _ => [0, length - along],
        };
        cells.extend((0..here).map(|it| cell((it * length / here + width / 2) % length).map(|along| along - layer)));
    }
    let size = [0, 1].map(|axis| (hole[axis] + 2 * layer - 1) * stride[axis] + pitch[axis]);
    Tile::of(
        size,
        pitch,
        cells.into_iter().map(|cell| [0, 1].map(|axis| (cell[axis] + layer) * stride[axis])).zip(copies),
    )
}
