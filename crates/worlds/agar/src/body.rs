//! Places and sizes.
//!
//! Coordinates are whole numbers. A torus spans all of `i32`, so a wrapping difference is the short way round; a dish
//! with walls spans a quarter, where nothing wraps. One subtraction serves both.

use fearless_simd::prelude::*;

const STEPS: f32 = (1 << 22) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub(crate) wraps: bool,
}

impl Space {
    /// Coordinates from the middle to the edge.
    #[inline(always)]
    pub(crate) fn scale(self) -> f32 {
        STEPS * (1 << self.shift()) as f32
    }

    #[inline(always)]
    fn shift(self) -> u32 {
        if self.wraps { 9 } else { 7 }
    }

    /// Coordinates from edge to edge, as a power of 2.
    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        23 + self.shift()
    }

    /// From -1 to 1, cut to a multiple of 2^-22.
    pub(crate) fn coordinate(self, length: f32) -> i32 {
        ((length * STEPS) as i32) << self.shift()
    }

    #[inline(always)]
    pub(crate) fn coordinates<S: Simd>(self, lengths: S::f32s) -> S::i32s {
        (lengths * STEPS).to_int::<S::i32s>() << self.shift()
    }

    #[inline(always)]
    pub(crate) fn length(self, coordinate: i32) -> f32 {
        coordinate as f32 * (1.0 / self.scale())
    }

    #[inline(always)]
    pub(crate) fn lengths<S: Simd>(self, coordinates: S::i32s) -> S::f32s {
        coordinates.to_float::<S::f32s>() * (1.0 / self.scale())
    }

    /// How far from the middle the centre of something with this radius may be.
    pub(crate) fn room(self, radius: f32) -> i32 {
        if self.wraps { i32::MAX } else { (1 << 29) - (radius * self.scale()).ceil() as i32 }
    }
}

/// The number in an empty slot.
pub(crate) const NOBODY: i32 = -1;

/// A slot that holds a cell, or a pellet, of each round.
#[derive(Clone, Copy)]
pub(crate) struct Body<S: Simd> {
    pub(crate) x: S::i32s,
    pub(crate) y: S::i32s,
    /// 0 where the slot is empty.
    pub(crate) mass: S::i32s,
    /// In coordinates.
    pub(crate) radius: S::f32s,
    /// Its number in the setup. Cells are numbered by lot, and ties go to the lower number.
    pub(crate) id: S::i32s,
}

impl<S: Simd> Body<S> {
    pub(crate) fn empty(simd: S) -> Self {
        let zero = S::i32s::splat(simd, 0);
        Self { x: zero, y: zero, mass: zero, radius: S::f32s::splat(simd, 0.0), id: S::i32s::splat(simd, NOBODY) }
    }

    #[inline(always)]
    pub(crate) fn place(&self, lane: usize) -> [i32; 2] {
        [self.x[lane], self.y[lane]]
    }

    /// The squared distances between centres, infinite where `other` is empty.
    #[inline(always)]
    pub(crate) fn gaps_to(&self, other: &Self) -> S::f32s {
        let (dx, dy): (S::f32s, S::f32s) = ((other.x - self.x).to_float(), (other.y - self.y).to_float());
        other.mass.simd_gt(0).select(dx * dx + dy * dy, S::f32s::splat(dx.token(), f32::INFINITY))
    }
}

/// Fills a hole in one lane from the slot `last`, so that what lives stays in the first slots.
pub(crate) fn close_gap<S: Simd>(bodies: &mut [Body<S>], lane: usize, hole: usize, last: usize) {
    let from = &bodies[last];
    let moved = (from.x[lane], from.y[lane], from.mass[lane], from.radius[lane], from.id[lane]);
    let to = &mut bodies[hole];
    (to.x[lane], to.y[lane], to.mass[lane], to.radius[lane], to.id[lane]) = moved;
    (bodies[last].mass[lane], bodies[last].id[lane]) = (0, NOBODY);
}
