//! One round's bodies, sorted into square buckets. Here a vector holds neighbours, where elsewhere it holds rounds.
//!
//! Nearly every search is settled by a [`Patch`], which takes no branch, so the processor works on several at once. The
//! rest go `around` a place. That reads whole vectors, so it sees some points needlessly or twice, which does no harm.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use ludarium_core::bits;

use crate::body::{Body, NOBODY, Space};

/// Three buckets then nearly always fit in a patch's row, and three by three nearly always hold the nearest point.
const BODIES_A_BUCKET: usize = 3;
const ROW: usize = 16;

/// How near a point is: its squared distance, and then its number.
pub(crate) type Rank = (f32, i32);

pub(crate) struct Grid {
    space: Space,
    /// Buckets along an axis.
    side: i64,
    /// A little less than a bucket's width.
    patch_reach: f32,
    /// Where each bucket's points begin, row by row, and then where the last ends.
    starts: Vec<u32>,
    xs: Vec<i32>,
    ys: Vec<i32>,
    ids: Vec<i32>,
    masses_and_slots: Vec<(i32, u32)>,
}

/// A body in a grid.
pub(crate) struct Point {
    pub(crate) place: [i32; 2],
    pub(crate) mass: i32,
    pub(crate) slot: usize,
}

/// The points of one vector, from the index `first` on.
struct Points<S: Simd> {
    first: usize,
    gaps: S::f32s,
    ids: S::i32s,
}

/// For each lane, the three by three buckets around a cell. They stop at the left and right edges.
pub(crate) struct Environs<S: Simd> {
    /// The first bucket of each row.
    rows: [S::i32s; 3],
    columns: S::i32s,
    /// They hold every point that is nearer than this.
    pub(crate) reach: S::f32s,
}

/// The points in one lane's [`Environs`]. A set of them has a bit for each place in each row.
pub(crate) struct Patch<S: Simd> {
    pub(crate) firsts: Firsts,
    /// Infinite at the places that have no point.
    gaps: [f32x16<S>; 3],
    /// Whether every point found a place.
    pub(crate) is_whole: bool,
}

/// The index of each row's first point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Firsts([u32; 4]);

impl Firsts {
    /// Of the point with this bit in a set.
    #[inline(always)]
    pub(crate) fn index(&self, bit: usize) -> usize {
        self.0[bit / ROW % 4] as usize + bit % ROW
    }
}

impl<S: Simd> Patch<S> {
    #[inline(always)]
    pub(crate) fn least_gap(&self) -> f32 {
        self.gaps[0].min(self.gaps[1]).min(self.gaps[2]).reduce_min()
    }

    #[inline(always)]
    pub(crate) fn no_further_than(&self, gap: f32) -> u64 {
        let [low, middle, high] = self.gaps;
        let (low, middle, high) = (low.simd_le(gap), middle.simd_le(gap), high.simd_le(gap));
        low.to_bitmask() | middle.to_bitmask() << ROW | high.to_bitmask() << (2 * ROW)
    }

    #[inline(always)]
    pub(crate) fn drop_up_to(&mut self, gap: f32) {
        for gaps in &mut self.gaps {
            *gaps = gaps.simd_le(gap).select(f32x16::splat(gaps.token(), f32::INFINITY), *gaps);
        }
    }
}

/// The column or row of each lane's coordinate.
#[inline(always)]
fn buckets_along<S: Simd>(space: Space, side: i32, at: S::i32s) -> S::i32s {
    (((at >> (space.bits() - 16)) + (1 << 15)).min(0xffff) * side) >> 16
}

impl Grid {
    pub(crate) fn new(space: Space) -> Self {
        let [xs, ys, ids] = Default::default();
        Self { space, side: 1, patch_reach: 0.0, starts: Vec::new(), xs, ys, ids, masses_and_slots: Vec::new() }
    }

    /// Sorts every lane at once, since their bodies share cache lines. `buckets` is room to work in.
    #[inline(always)]
    pub(crate) fn fill_all<S: Simd>(grids: &mut [Self], bodies: &[Body<S>], buckets: &mut Vec<S::i32s>) {
        let side = (bodies.len() / BODIES_A_BUCKET).isqrt().max(3);
        let (space, count) = (grids[0].space, side * side);
        buckets.clear();
        for body in bodies {
            let column = buckets_along::<S>(space, side as i32, body.x);
            let row = buckets_along::<S>(space, side as i32, body.y);
            let nowhere = S::i32s::splat(row.token(), count as i32);
            buckets.push(body.mass.simd_gt(0).select(row * side as i32 + column, nowhere));
        }
        for (lane, grid) in grids.iter_mut().enumerate() {
            (grid.side, grid.patch_reach) = (side as i64, 1.98 * space.scale() / side as f32);
            let Self { starts, xs, ys, ids, masses_and_slots, .. } = grid;
            starts.clear();
            starts.resize(count + 1, 0);
            buckets.iter().for_each(|bucket| starts[bucket[lane] as usize] += 1);
            starts.iter_mut().fold(0, |before, end| {
                *end += before;
                *end
            });
            let length = bodies.len() + ROW;
            masses_and_slots.resize(length, (0, 0));
            let [xs, ys, ids] = [xs, ys, ids].map(|column| {
                column.resize(length, 0);
                &mut column[..length]
            });
            for ((slot, body), bucket) in (0..).zip(bodies).zip(buckets.iter()) {
                let start = &mut starts[bucket[lane] as usize];
                *start -= 1;
                let at = *start as usize;
                (xs[at], ys[at], ids[at]) = (body.x[lane], body.y[lane], body.id[lane]);
                masses_and_slots[at] = (body.mass[lane], slot);
            }
            // Empty slots come last, where only the end of a vector reaches.
            ids[starts[count] as usize..][..ROW].fill(NOBODY);
        }
    }

    #[inline(always)]
    pub(crate) fn point(&self, index: usize) -> Point {
        let (mass, slot) = self.masses_and_slots[index];
        Point { place: [self.xs[index], self.ys[index]], mass, slot: slot as usize }
    }

    /// They serve for every grid that was filled with this one.
    #[inline(always)]
    pub(crate) fn environs<S: Simd>(&self, cell: &Body<S>) -> Environs<S> {
        let (simd, side) = (cell.x.token(), self.side as i32);
        let (column, row) =
            (buckets_along::<S>(self.space, side, cell.x), buckets_along::<S>(self.space, side, cell.y));
        let (left, right) = ((column - 1).max(0), (column + 2).min(side));
        let below = row.simd_eq(0).select(S::i32s::splat(simd, side), row) - 1;
        let above = row.simd_eq(side - 1).select(S::i32s::splat(simd, -1), row) + 1;
        let seam = if self.space.wraps { 0.999 * self.space.scale() } else { f32::INFINITY };
        Environs {
            rows: [below * side + left, row * side + left, above * side + left],
            columns: right - left,
            reach: (-cell.x.to_float::<S::f32s>().abs() + seam).clamp(0.0, self.patch_reach),
        }
    }

    /// It leaves out the point with the number `own`.
    #[inline(always)]
    pub(crate) fn patch<S: Simd>(&self, environs: &Environs<S>, lane: usize, [x, y]: [i32; 2], own: i32) -> Patch<S> {
        let simd = environs.reach.token();
        let (nowhere, places) = (f32x16::splat(simd, f32::INFINITY), i32x16::from_fn(simd, |place| place as i32));
        let mut patch = Patch { firsts: Firsts::default(), gaps: [nowhere; 3], is_whole: true };
        for row in 0..3 {
            let bucket = environs.rows[row][lane] as usize;
            let first = self.starts[bucket];
            let count = self.starts[bucket + environs.columns[lane] as usize] - first;
            let part = first as usize..first as usize + ROW;
            let dx: f32x16<S> = (i32x16::from_slice(simd, &self.xs[part.clone()]) - x).to_float();
            let dy: f32x16<S> = (i32x16::from_slice(simd, &self.ys[part.clone()]) - y).to_float();
            let mut is_point = places.simd_lt(count as i32);
            if row == 1 && own != NOBODY {
                is_point &= i32x16::from_slice(simd, &self.ids[part]).simd_ne(own);
            }
            (patch.firsts.0[row], patch.gaps[row]) = (first, is_point.select(dx * dx + dy * dy, nowhere));
            patch.is_whole &= count as usize <= ROW;
        }
        patch
    }

    /// The buckets along one axis that lie within `reach`, as the first and how many.
    #[inline(always)]
    fn span(&self, at: i32, reach: i64) -> (i64, i64) {
        let bucket = |at: i64| (((at >> (self.space.bits() - 16)) + (1 << 15)) * self.side) >> 16;
        let (first, last) = (bucket(i64::from(at) - reach), bucket(i64::from(at) + reach));
        match self.space.wraps {
            true if last - first >= self.side => (0, self.side),
            true => (if first < 0 { first + self.side } else { first }, last - first + 1),
            false => (first.clamp(0, self.side - 1), last.min(self.side - 1) - first.clamp(0, self.side - 1) + 1),
        }
    }

    /// Shows `visit` every point within `reach`.
    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, [x, y]: [i32; 2], reach: f32, mut visit: impl FnMut(Points<S>)) {
        // A little more, for the rounding of squared distances.
        let reach = (reach * 1.001) as i64 + 1;
        let ((left, columns), (bottom, rows)) = (self.span(x, reach), self.span(y, reach));
        for row in bottom..bottom + rows {
            let start = (if row < self.side { row } else { row - self.side }) * self.side;
            let (mut from, mut to) = (left, left + columns);
            while to > 0 {
                let mut at = self.starts[(start + from) as usize] as usize;
                let end = self.starts[(start + to.min(self.side)) as usize] as usize;
                loop {
                    let part = at..at + S::i32s::LEN;
                    let dx: S::f32s = (S::i32s::from_slice(simd, &self.xs[part.clone()]) - x).to_float();
                    let dy: S::f32s = (S::i32s::from_slice(simd, &self.ys[part.clone()]) - y).to_float();
                    let ids = S::i32s::from_slice(simd, &self.ids[part.clone()]);
                    let gaps = ids.simd_eq(NOBODY).select(S::f32s::splat(simd, f32::INFINITY), dx * dx + dy * dy);
                    visit(Points { first: at, gaps, ids });
                    at = part.end;
                    if at >= end {
                        break;
                    }
                }
                (from, to) = (0, to - self.side);
            }
        }
    }

    /// Shows `visit` the index of each point within `reach`, other than that with the number `own`.
    #[inline(always)]
    pub(crate) fn within<S: Simd>(&self, simd: S, place: [i32; 2], reach: f32, own: i32, mut visit: impl FnMut(usize)) {
        self.around(
            simd,
            place,
            reach,
            #[inline(always)]
            |Points { first, gaps, ids }| {
                for lane in bits((gaps.simd_le(reach * reach) & ids.simd_ne(own)).to_bitmask()) {
                    visit(first + lane);
                }
            },
        );
    }

    /// The rank and index of the nearest point that ranks `after` another, other than that with the number `own`.
    /// It is quickest if `guess` is that point's squared distance, or a little more.
    #[inline(always)]
    pub(crate) fn nearest<S: Simd>(
        &self,
        simd: S,
        place: [i32; 2],
        own: i32,
        after: Rank,
        guess: f32,
    ) -> Option<(Rank, usize)> {
        let (mut gap, mut reach, nobody) = (guess, 0.0f32, S::i32s::splat(simd, i32::MAX));
        loop {
            reach = (gap.sqrt() * 1.001).min(2.5 * reach.max(self.patch_reach));
            let (mut best_gaps, mut best_ids, mut firsts) = (S::f32s::splat(simd, f32::MAX), nobody, nobody);
            self.around(
                simd,
                place,
                reach,
                #[inline(always)]
                |Points { first, gaps, ids }| {
                    let is_later = gaps.simd_gt(after.0) | (gaps.simd_eq(after.0) & ids.simd_gt(after.1));
                    let is_nearer = gaps.simd_lt(best_gaps) | (gaps.simd_eq(best_gaps) & ids.simd_lt(best_ids));
                    let is_best = is_later & is_nearer & ids.simd_ne(own);
                    best_gaps = is_best.select(gaps, best_gaps);
                    best_ids = is_best.select(ids, best_ids);
                    firsts = is_best.select(S::i32s::splat(simd, first as i32), firsts);
                },
            );
            gap = best_gaps.reduce_min();
            if gap <= reach * reach {
                let id = best_gaps.simd_eq(gap).select(best_ids, nobody).reduce_min();
                let lane = best_ids.simd_eq(id).to_bitmask().trailing_zeros() as usize;
                return Some(((gap, id), firsts[lane] as usize + lane));
            }
            if reach > 3.0 * self.space.scale() {
                return None;
            }
        }
    }
}
