//! The cells, as separate arrays in columns, each column with a wall above and below it.
//!
//! A neighbour is then a fixed step away, and a scan for bots reads one byte a cell.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

use ludarium_core::bits;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wide::u8x16;

use crate::Genome;
use crate::bot::{Body, Papers};

/// In the order of a command's outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Empty,
    Wall,
    Organics,
    Bot,
}

/// A cell's content, and for a bot whether its latest turn was odd, which tells whether it has run in this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub(crate) u8);

impl Mark {
    pub(crate) const EMPTY: Self = Self(Content::Empty as u8);
    pub(crate) const WALL: Self = Self(Content::Wall as u8);
    pub(crate) const ORGANICS: Self = Self(Content::Organics as u8);

    #[inline]
    pub(crate) fn bot_after(turn: u64) -> Self {
        Self(Content::Bot as u8 + 4 * (turn % 2) as u8)
    }

    #[inline]
    pub(crate) fn content(self) -> Content {
        match self.0 % 4 {
            0 => Content::Empty,
            1 => Content::Wall,
            2 => Content::Organics,
            _ => Content::Bot,
        }
    }
}

/// Column `x` and row `y` from the top, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    pub x: u32,
    pub y: u32,
}

/// Clockwise from north-west.
pub(crate) const ACROSS: [isize; 8] = [-1, 0, 1, 1, 1, 0, -1, -1];
pub(crate) const DOWN: [isize; 8] = [-1, -1, -1, 0, 1, 1, 1, 0];

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) width: u32,
    pub(crate) height: u32,
    marks: Vec<u8>,
    bodies: Vec<Body>,
    genomes: Vec<Genome>,
    papers: Vec<Papers>,
}

impl Field {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let column = [&[Mark::WALL.0][..], &vec![Mark::EMPTY.0; height as usize], &[Mark::WALL.0]].concat();
        let marks = column.repeat(width as usize);
        let (bodies, papers) = (vec![Body::default(); marks.len()], vec![Papers::default(); marks.len()]);
        Self { width, height, genomes: vec![Genome::default(); marks.len()], marks, bodies, papers }
    }

    pub(crate) fn index(&self, Place { x, y }: Place) -> Option<usize> {
        (x < self.width && y < self.height).then(|| x as usize * (self.height as usize + 2) + y as usize + 1)
    }

    pub(crate) fn place(&self, index: usize) -> Place {
        let stride = self.height + 2;
        Place { x: index as u32 / stride, y: index as u32 % stride - 1 }
    }

    pub(crate) fn content(&self, index: usize) -> Content {
        Mark(self.marks[index]).content()
    }

    /// Each column's marks, without its walls.
    pub(crate) fn columns(&self) -> impl Iterator<Item = &[u8]> {
        self.marks.chunks(self.height as usize + 2).map(|column| &column[1..column.len() - 1])
    }

    pub(crate) fn count(&self, content: Content) -> u64 {
        let in_chunk =
            |chunk: &[u8]| chunk.iter().map(|mark| u8::from(mark % 4 == content as u8)).fold(0, u8::wrapping_add);
        self.marks.chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum()
    }

    /// The cells that hold bots, column by column.
    pub(crate) fn bots(&self) -> impl Iterator<Item = usize> {
        let masks = self
            .marks
            .chunks(64)
            .map(padded)
            .map(|chunk| mask(&chunk, Mark::bot_after(0)) | mask(&chunk, Mark::bot_after(1)));
        masks.enumerate().flat_map(|(chunk, mask)| bits(mask).map(move |bit| 64 * chunk + bit))
    }

    pub(crate) fn bot(&self, index: usize) -> (&Body, &Genome, &Papers) {
        (&self.bodies[index], &self.genomes[index], &self.papers[index])
    }

    /// All of the field, for one thread.
    pub(crate) fn cells(&mut self) -> Cells<'_> {
        let stride = self.height as usize + 2;
        Cells {
            marks: self.marks.as_mut_ptr(),
            bodies: self.bodies.as_mut_ptr(),
            genomes: self.genomes.as_mut_ptr(),
            papers: self.papers.as_mut_ptr(),
            length: self.marks.len(),
            stride,
            steps: std::array::from_fn(|direction| ACROSS[direction] * stride as isize + DOWN[direction]),
            field: PhantomData,
        }
    }
}

/// Bit `i` tells whether mark `i` is the one that is `wanted`.
#[inline]
pub(crate) fn mask(marks: &[u8; 64], wanted: Mark) -> u64 {
    let sixteen = |&marks: &[u8; 16]| u64::from(u8x16::from_array(marks).simd_eq(u8x16::splat(wanted.0)).to_bitmask());
    marks.as_chunks().0.iter().map(sixteen).rev().fold(0, |mask, part| mask << 16 | part)
}

/// Up to 64 marks, filled out with walls.
#[inline]
pub(crate) fn padded(marks: &[u8]) -> [u8; 64] {
    marks.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [Mark::WALL.0; 64];
        padded[..marks.len()].copy_from_slice(marks);
        padded
    })
}

/// A field on loan for changing. Unlike `&mut Field`, it can be lent on to threads that work on different columns.
pub(crate) struct Cells<'a> {
    marks: *mut u8,
    bodies: *mut Body,
    genomes: *mut Genome,
    papers: *mut Papers,
    length: usize,
    /// The cells of a column, with its walls.
    pub(crate) stride: usize,
    steps: [isize; 8],
    field: PhantomData<&'a mut Field>,
}

// SAFETY: the pointers are to plain data, and through `&Cells` they are reached only by `alias`, which is unsafe.
unsafe impl Sync for Cells<'_> {}

impl Cells<'_> {
    /// # Safety
    /// No two threads may touch the same cell without synchronising in between.
    pub(crate) unsafe fn alias(&self) -> Cells<'_> {
        Cells { ..*self }
    }

    /// The left and right edges join.
    #[inline]
    pub(crate) fn neighbour(&self, index: usize, direction: u8) -> usize {
        let next = index.wrapping_add_signed(self.steps[usize::from(direction % 8)]);
        if next < self.length {
            return next;
        }
        std::hint::cold_path();
        next.wrapping_add(self.length) % self.length
    }

    #[inline]
    fn cell<T>(&mut self, array: *mut T, index: usize) -> &mut T {
        assert!(index < self.length);
        // SAFETY: each array has `length` items. `&mut self` keeps this thread from another borrow, and the contract
        // of `alias` keeps other threads.
        unsafe { &mut *array.add(index) }
    }

    #[inline]
    pub(crate) fn marks(&mut self, range: Range<usize>) -> &mut [u8] {
        assert!(range.start <= range.end && range.end <= self.length);
        // SAFETY: as for `cell`.
        unsafe { std::slice::from_raw_parts_mut(self.marks.add(range.start), range.len()) }
    }

    #[inline]
    pub(crate) fn mark(&mut self, index: usize) -> Mark {
        Mark(*self.cell(self.marks, index))
    }

    #[inline]
    pub(crate) fn set_mark(&mut self, index: usize, mark: Mark) {
        *self.cell(self.marks, index) = mark.0;
    }

    #[inline]
    pub(crate) fn body(&mut self, index: usize) -> &mut Body {
        self.cell(self.bodies, index)
    }

    #[inline]
    pub(crate) fn genome(&mut self, index: usize) -> &mut Genome {
        self.cell(self.genomes, index)
    }

    #[inline]
    pub(crate) fn papers(&mut self, index: usize) -> &mut Papers {
        self.cell(self.papers, index)
    }

    #[inline]
    pub(crate) fn put(&mut self, index: usize, mark: Mark, body: Body, genome: Genome, papers: Papers) {
        self.set_mark(index, mark);
        (*self.body(index), *self.genome(index), *self.papers(index)) = (body, genome, papers);
    }

    /// Fetches the cell that will come up a column later. The processor does not foresee a step of that length.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(crate) fn prefetch(&self, index: usize, leftward: bool) {
        let next = if leftward { index.wrapping_sub(self.stride) } else { index + self.stride };
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch reads nothing, whatever the address.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.genomes.wrapping_add(next).cast());
            _mm_prefetch::<_MM_HINT_T0>(self.bodies.wrapping_add(next).cast());
            _mm_prefetch::<_MM_HINT_T0>(self.papers.wrapping_add(next).cast());
        }
    }

    /// Takes a bot off the field, and cuts its bonds.
    #[inline]
    pub(crate) fn remove(&mut self, index: usize, leaving: Mark) {
        for direction in bits(self.body(index).bonds.into()) {
            let neighbour = self.neighbour(index, direction as u8);
            self.body(neighbour).bonds &= !(1 << (direction ^ 4));
        }
        self.set_mark(index, leaving);
    }
}
