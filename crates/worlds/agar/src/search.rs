//! What is near what. A few bodies are scanned in all lanes at once, and many are put in a grid for each lane. Both
//! give exactly the same answers, so the choice is only one of speed.

use fearless_simd::prelude::*;
use ludarium_core::bits;

use crate::body::{Body, NOBODY, Space};
use crate::dish::MOST_LANES;
use crate::grid::{Firsts, Grid, Point};
use crate::senses::MOST_IN_VIEW;

/// Putting a body in a grid costs about as much as scanning a slot, and searching a grid this many times that.
const GRID_QUERY: usize = 8;

/// Something that a cell sees, in the dish's units. All is 0 where there is nothing to see.
#[derive(Clone, Copy)]
pub(crate) struct Sight<S: Simd> {
    pub(crate) dx: S::f32s,
    pub(crate) dy: S::f32s,
    pub(crate) mass: S::f32s,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    pub(crate) fn nothing(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self { dx: zero, dy: zero, mass: zero }
    }

    #[inline(always)]
    pub(crate) fn squared_distance(&self) -> S::f32s {
        self.dx * self.dx + self.dy * self.dy
    }
}

/// The slots of a cell and of something that it could eat.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub(crate) lane: usize,
    pub(crate) eater: usize,
    pub(crate) prey: usize,
    pub(crate) gap: f32,
}

/// When an eater can eat.
pub(crate) trait Bite {
    /// No prey that it can eat is further away than this.
    fn reach<S: Simd>(&self, eater: &Body<S>) -> S::f32s;

    /// For slots that are this squared distance apart.
    fn succeeds<S: Simd>(&self, eater: &Body<S>, prey: &Body<S>, gaps: S::f32s) -> S::mask32s;
}

pub(crate) struct Search<S: Simd> {
    space: Space,
    /// One for each round, filled if `has_grids`.
    grids: Vec<Grid>,
    has_grids: bool,
    buckets: Vec<S::i32s>,
}

impl<S: Simd> Search<S> {
    pub(crate) fn new(space: Space, rounds: usize) -> Self {
        Self { space, grids: (0..rounds).map(|_| Grid::new(space)).collect(), has_grids: false, buckets: Vec::new() }
    }

    /// Call it whenever `bodies` have changed.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, bodies: &[Body<S>], seekers: usize) {
        self.has_grids = seekers * bodies.len() > self.grids.len() * (bodies.len() + GRID_QUERY * seekers);
        if self.has_grids {
            Grid::fill_all(&mut self.grids, bodies, &mut self.buckets);
        }
    }

    /// Fills `sights` with the bodies nearest to `cell`, but for the slot `own`. `gaps` is room to work in.
    #[inline(always)]
    pub(crate) fn nearest(
        &self,
        cell: &Body<S>,
        (bodies, own): (&[Body<S>], Option<usize>),
        sights: &mut [Sight<S>],
        gaps: &mut [S::f32s],
    ) {
        if sights.is_empty() {
            return;
        } else if self.has_grids {
            return self.nearest_in_grids(cell, own.is_some(), sights);
        }
        let simd = cell.x.token();
        let [nowhere, furthest] = [S::f32s::splat(simd, f32::INFINITY), S::f32s::splat(simd, f32::MAX)];
        let gaps = &mut gaps[..bodies.len()];
        for (gap, body) in gaps.iter_mut().zip(bodies) {
            *gap = cell.gaps_to(body);
        }
        if let Some(own) = own {
            gaps[own] = nowhere;
        }
        for sight in sights {
            let (mut least, mut id) = (furthest, S::i32s::splat(simd, i32::MAX));
            for gap in gaps.iter() {
                least = least.min(*gap);
            }
            for (gap, body) in gaps.iter().zip(bodies) {
                id = gap.simd_eq(least).select(id.min(body.id), id);
            }
            let (mut x, mut y, mut mass) = (cell.x, cell.y, S::i32s::splat(simd, 0));
            for (gap, body) in gaps.iter_mut().zip(bodies) {
                let is_it = body.id.simd_eq(id);
                (x, y, mass) = (is_it.select(body.x, x), is_it.select(body.y, y), is_it.select(body.mass, mass));
                *gap = is_it.select(nowhere, *gap);
            }
            *sight = self.sight(cell, [x, y, mass]);
        }
    }

    #[inline(always)]
    fn nearest_in_grids(&self, cell: &Body<S>, is_among_them: bool, sights: &mut [Sight<S>]) {
        let (simd, environs) = (cell.x.token(), self.grids[0].environs(cell));
        let own = if is_among_them { cell.id } else { S::i32s::splat(simd, NOBODY) };
        let (sure, mut unsure, mut guesses) = (environs.reach * environs.reach, 0, [0.0; MOST_LANES]);
        let seen = &mut [[cell.x, cell.y, S::i32s::splat(simd, 0)]; MOST_IN_VIEW][..sights.len()];
        let note = |[xs, ys, masses]: &mut [S::i32s; 3], lane: usize, Point { place: [x, y], mass, .. }| {
            (xs[lane], ys[lane], masses[lane]) = (x, y, mass);
        };
        for lane in bits(cell.mass.simd_gt(0).to_bitmask()) {
            let grid = &self.grids[lane];
            let mut patch = grid.patch(&environs, lane, cell.place(lane), own[lane]);
            for (count, body) in (1..).zip(seen.iter_mut()) {
                let gap = patch.least_gap();
                let nearest = patch.no_further_than(gap);
                guesses[lane] = gap;
                // A tie goes by number, which a patch does not know.
                unsure |= u64::from(!patch.is_whole | (gap >= sure[lane]) | !nearest.is_power_of_two()) << lane;
                note(body, lane, grid.point(patch.firsts.index(nearest.trailing_zeros() as usize)));
                if count < sights.len() {
                    patch.drop_up_to(gap);
                }
            }
        }
        for lane in bits(unsure) {
            let (grid, place, mut after) = (&self.grids[lane], cell.place(lane), (-1.0, NOBODY));
            for body in seen.iter_mut() {
                let mut point = Point { place, mass: 0, slot: 0 };
                if let Some((rank, index)) = grid.nearest(simd, place, own[lane], after, guesses[lane]) {
                    (point, after) = (grid.point(index), rank);
                }
                note(body, lane, point);
            }
        }
        for (sight, body) in sights.iter_mut().zip(seen) {
            *sight = self.sight(cell, *body);
        }
    }

    #[inline(always)]
    fn sight(&self, cell: &Body<S>, [x, y, mass]: [S::i32s; 3]) -> Sight<S> {
        let (dx, dy) = (self.space.lengths::<S>(x - cell.x), self.space.lengths::<S>(y - cell.y));
        Sight { dx, dy, mass: mass.to_float() }
    }

    /// Lists every pair in which `bite` succeeds, in no particular order and perhaps twice.
    #[inline(always)]
    pub(crate) fn contacts(&self, cells: &[Body<S>], bodies: &[Body<S>], bite: &impl Bite, found: &mut Vec<Contact>) {
        found.clear();
        if self.has_grids {
            return self.contacts_in_grids(cells, bodies, bite, found);
        }
        for (eater, cell) in cells.iter().enumerate() {
            let lives = cell.mass.simd_gt(0);
            for (prey, body) in bodies.iter().enumerate() {
                let gaps = cell.gaps_to(body);
                for lane in bits((lives & bite.succeeds(cell, body, gaps)).to_bitmask()) {
                    found.push(Contact { lane, eater, prey, gap: gaps[lane] });
                }
            }
        }
    }

    #[inline(always)]
    fn contacts_in_grids(&self, cells: &[Body<S>], bodies: &[Body<S>], bite: &impl Bite, found: &mut Vec<Contact>) {
        let mut near = [(0, Firsts::default()); MOST_LANES];
        for (eater, cell) in cells.iter().enumerate() {
            let (simd, environs, reach) = (cell.x.token(), self.grids[0].environs(cell), bite.reach(cell));
            let own = if std::ptr::eq(cells, bodies) { cell.id } else { S::i32s::splat(simd, NOBODY) };
            let (living, mut near_any) = (cell.mass.simd_gt(0).to_bitmask(), 0);
            let mut unsure = living & reach.simd_ge(environs.reach).to_bitmask();
            for lane in bits(living) {
                let patch = self.grids[lane].patch(&environs, lane, cell.place(lane), own[lane]);
                near[lane] = (patch.no_further_than(reach[lane] * reach[lane]), patch.firsts);
                unsure |= u64::from(!patch.is_whole) << lane;
                near_any |= u64::from(near[lane].0 != 0) << lane;
            }
            let mut try_bite = {
                #[inline(always)]
                |lane: usize, index| {
                    let Point { place: [x, y], slot: prey, .. } = self.grids[lane].point(index);
                    let (dx, dy) = (x.wrapping_sub(cell.x[lane]) as f32, y.wrapping_sub(cell.y[lane]) as f32);
                    let gap = dx * dx + dy * dy;
                    let succeeds = bite.succeeds(cell, &bodies[prey], S::f32s::splat(simd, gap)).test(lane);
                    // It is taken back, which saves a branch that cannot be foreseen.
                    found.push(Contact { lane, eater, prey, gap });
                    found.truncate(found.len() - usize::from(!succeeds));
                }
            };
            for lane in bits(near_any & !unsure) {
                let (set, firsts) = &near[lane];
                for bit in bits(*set) {
                    try_bite(lane, firsts.index(bit));
                }
            }
            for lane in bits(unsure) {
                self.grids[lane].within(
                    simd,
                    cell.place(lane),
                    reach[lane],
                    own[lane],
                    #[inline(always)]
                    |index| try_bite(lane, index),
                );
            }
        }
    }
}
