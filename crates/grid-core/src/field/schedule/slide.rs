//! Sliding until blocked: a stage that moves cells any distance at once.
//!
//! A cell moves by the number of gaps ahead of it in its *stretch*, the open cells between two
//! walls. That number is found one binary digit at a time, lowest first, and all cells whose digit is
//! set then move by its value together. This is the parallel compress of Warren's *Hacker's Delight*,
//! with its running parity cut off at the walls. A stretch of `n` cells takes log₂(`n`) rounds.
//!
//! In each round the lowest digit is the parity of the gaps that still count. Every other one of
//! them then stops counting, which halves each cell's number.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::sight::{moved, nth};
use super::stage::StageCode;
use super::stencil::Stencil;
use super::sweep::Sweep;
use crate::bits::dispatch;
use crate::field::rule::probe::Findings;
use crate::field::storage::layout::{LANES, Layout, Strip, VectorLine};
use crate::field::storage::reach::PlaneSet;
use crate::field::storage::sheet::Sheet;
use crate::geometry::Heading;

impl Stencil {
    /// A stage in which the cells of the first plane slide `way` until they are blocked: by the edge,
    /// by a cell of any other plane, or by each other. The field must have dead edges.
    ///
    /// A cell that is in another plane too stays where it is.
    ///
    /// ```
    /// use grid_core::{Beyond, Context, Field, Heading, Stencil, stencil};
    ///
    /// stencil! {
    ///     /// A grain that rests on another rolls off to the east, if it can drop there.
    ///     fn topple([sand, rock]) {
    ///         let full = |dx, dy| sand.at(dx, dy) | rock.at(dx, dy);
    ///         let rolls = |dx| sand.at(dx, 0) & sand.at(dx, 1) & !full(dx + 1, 0) & !full(dx + 1, 1);
    ///         [sand.here & !rolls(0) | rolls(-1)]
    ///     }
    /// }
    ///
    /// let mut pit = Field::parse("o..#\no..#\no..#\n...#\n...#", ".o#", Beyond::Dead)?;
    /// pit.step(&Stencil::slide(Heading::South))?;
    /// assert_eq!(pit.to_string(), "...#\n...#\no..#\no..#\no..#\n");
    ///
    /// pit.settle(&topple().then(Stencil::slide(Heading::South)), &Context::new())?;
    /// assert_eq!(pit.to_string(), "...#\n...#\n...#\n...#\nooo#\n");
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "tilt", alias = "gravity", alias = "fall")]
    #[inline]
    pub fn slide(way: Heading) -> Self {
        Self::far_reaching(Arc::new(Slide(way)), None)
    }
}

struct Slide(Heading);

impl StageCode for Slide {
    #[inline]
    fn sweep(&self, Sweep { from, to, .. }: &mut Sweep) {
        let layout = &*from.layout;
        // The working space has a line more than is needed, so that it can start on a cache line.
        let lines = match self.0.is_vertical() {
            true => (3 + 3) * layout.bands * layout.depth,
            false => (2 + DOUBLINGS) * layout.columns,
        };
        let mut scratch = vec![0; (lines + 1) * LANES];
        let unaligned = scratch.as_ptr().align_offset(size_of::<VectorLine>()) % LANES;
        let scratch = &mut scratch[unaligned..];
        dispatch!(simd => match self.0 {
            Heading::North => slide_columns::<_, { -1 }>(simd, from, to, scratch),
            Heading::South => slide_columns::<_, 1>(simd, from, to, scratch),
            Heading::West => slide_rows::<_, { -1 }>(simd, from, to, scratch),
            Heading::East => slide_rows::<_, 1>(simd, from, to, scratch),
        });
    }

    #[inline]
    fn probe(&self, _: Range<u64>, _: PlaneSet) -> Findings {
        Findings { planes: 1, rewritten: 1, grown: 1, gates: 400, ..Findings::default() }
    }
}

type Words = [u64; LANES];

/// How often a run must double to fill a word.
const DOUBLINGS: usize = 6;

/// Slides along the rows, towards the side `DX`. The eight rows of a line go through all rounds together.
#[inline(always)]
fn slide_rows<S: Simd, const DX: i64>(simd: S, from: &Sheet, to: &mut Sheet, scratch: &mut [u64]) {
    let Layout { columns, depth, ref strips, .. } = *from.layout;
    // For each word, from the front backwards: the movers, the gaps, and for each `n` the cells that
    // end a run of 2^`n` open ones.
    let row: &mut [[Words; 2 + DOUBLINGS]] =
        &mut scratch.as_chunks_mut().0.as_chunks_mut().0[..columns];
    let (none, front) = (u64x8::splat(simd, 0), if DX < 0 { 1 } else { 1 << 63 });
    for band in strips.chunks(columns) {
        for line in 0..depth {
            for (column, [movers, gaps, runs @ ..]) in row.iter_mut().enumerate() {
                let [cells, mut run] =
                    movers_and_open(simd, from, &band[nth(DX, column, columns)], line);
                (*movers, *gaps) = (*cells, *(run ^ cells));
                for (doubling, runs) in runs.iter_mut().enumerate() {
                    *runs = *run;
                    run &= moved(run, -DX, 1 << doubling);
                }
            }
            for digit in 0.. {
                let (words, bits) = ((1 << digit) / 64, ((1_usize << digit) % 64) as u32);
                let (mut carry, mut gaps_left) = (none, none);
                for column in 0..columns {
                    let [movers, gaps, runs @ ..] = &mut row[column];
                    let mut odd = load(simd, gaps) ^ carry & load(simd, &runs[0]) & front;
                    for (doubling, runs) in runs.iter().enumerate() {
                        odd ^= moved(odd, -DX, 1 << doubling) & load(simd, runs);
                    }
                    carry = moved(odd, DX, 63);
                    let (leaving, kept) = (odd & load(simd, movers), load(simd, gaps) & !odd);
                    (*movers, *gaps) = (*(load(simd, movers) ^ leaving), *kept);
                    gaps_left |= kept;
                    if let Some([movers, ..]) = row.get_mut(column.wrapping_sub(words)) {
                        *movers = *(load(simd, movers) | moved(leaving, DX, bits));
                    }
                    if let Some([movers, ..]) =
                        row.get_mut(column.wrapping_sub(1)).filter(|_| bits > 0)
                    {
                        *movers = *(load(simd, movers) | moved(leaving, -DX, 64 - bits));
                    }
                }
                if gaps_left.simd_eq(0).all_true() {
                    break;
                }
            }
            for (column, [movers, ..]) in row.iter().enumerate() {
                put_back(load(simd, movers), from, to, &band[nth(DX, column, columns)], line);
            }
        }
    }
}

/// Slides along the columns, towards the side `DY`, one word's width at a time.
#[inline(always)]
fn slide_columns<S: Simd, const DY: i64>(
    simd: S,
    from: &Sheet,
    to: &mut Sheet,
    scratch: &mut [u64],
) {
    let Layout { columns, bands, depth, ref strips, .. } = *from.layout;
    let (lines, leaving) = scratch.split_at_mut(3 * LANES * bands * depth);
    // For each line, from the front backwards: the movers, the gaps and the open cells.
    let lines: &mut [[Words; 3]] = lines.as_chunks_mut().0.as_chunks_mut().0;
    // The cells that move in a round. For each line of a strip, it has the lanes of all bands in
    // order, with as many zeros before and after them. So a move by whole lanes is an offset.
    let lanes = bands * LANES;
    let leaving = &mut leaving[..3 * lanes * depth];
    let first_lane = |band| lanes + nth(DY, band, bands) * LANES;
    for column in 0..columns {
        let strip = |band| &strips[nth(DY, band, bands) * columns + column];
        for (band, lines) in lines.chunks_exact_mut(depth).enumerate() {
            for (line, words) in lines.iter_mut().enumerate() {
                let [movers, open] = movers_and_open(simd, from, strip(band), nth(DY, line, depth));
                *words = [*movers, *(open ^ movers), *open];
            }
        }
        for digit in 0.. {
            let (mut carry, mut gaps_left) = (0, u64x8::splat(simd, 0));
            for band in 0..bands {
                let lines = &mut lines[band * depth..][..depth];
                let mut odd = parity_before_lanes::<_, DY>(simd, lines, &mut carry);
                for (line, [movers, gaps, open]) in lines.iter_mut().enumerate() {
                    odd = odd & load(simd, open) ^ load(simd, gaps);
                    let (gone, kept) = (odd & load(simd, movers), load(simd, gaps) & !odd);
                    (*movers, *gaps) = (*(load(simd, movers) ^ gone), *kept);
                    gone.store_slice(&mut leaving[3 * lanes * line + first_lane(band)..][..LANES]);
                    gaps_left |= kept;
                }
            }
            let (lanes_back, lines_back) = ((1 << digit) / depth, (1 << digit) % depth);
            for band in 0..bands {
                let (mut line, mut lane) = (
                    lines_back,
                    first_lane(band).wrapping_add_signed(-DY as isize * lanes_back as isize),
                );
                for [movers, ..] in &mut lines[band * depth..][..depth] {
                    if line == depth {
                        (line, lane) = (0, lane.wrapping_add_signed(-DY as isize));
                    }
                    let arriving =
                        u64x8::from_slice(simd, &leaving[3 * lanes * line + lane..][..LANES]);
                    *movers = *(load(simd, movers) | arriving);
                    line += 1;
                }
            }
            if gaps_left.simd_eq(0).all_true() {
                break;
            }
        }
        for (band, lines) in lines.chunks_exact(depth).enumerate() {
            for (line, [movers, ..]) in lines.iter().enumerate() {
                put_back(load(simd, movers), from, to, strip(band), nth(DY, line, depth));
            }
        }
    }
}

/// The parity of the gaps in the stretches that lead into each lane of a strip. `carry` is that of
/// the first lane, and becomes that of the next strip's.
#[inline(always)]
fn parity_before_lanes<S: Simd, const DY: i64>(
    simd: S,
    lines: &[[Words; 3]],
    carry: &mut u64,
) -> u64x8<S> {
    let (mut odd, mut all_open) = (u64x8::splat(simd, 0), u64x8::splat(simd, !0));
    for [_, gaps, open] in lines {
        odd = odd & load(simd, open) ^ load(simd, gaps);
        all_open &= load(simd, open);
    }
    let mut before = [0; LANES];
    for lane in 0..LANES {
        let lane = nth(DY, lane, LANES);
        (before[lane], *carry) = (*carry, *carry & all_open[lane] ^ odd[lane]);
    }
    load(simd, &before)
}

/// The cells of a line that can move, and those that are no wall.
#[inline(always)]
fn movers_and_open<S: Simd>(simd: S, sheet: &Sheet, strip: &Strip, line: usize) -> [u64x8<S>; 2] {
    let planes = &sheet.lines[(strip.own + line) * sheet.planes..][..sheet.planes];
    let mut open = sheet.layout.inside[strip.inside + line].load(simd);
    for walls in &planes[1..] {
        open &= !walls.load(simd);
    }
    [planes[0].load(simd) & open, open]
}

/// Writes a line of the first plane: the cells that have moved, and those that could not.
#[inline(always)]
fn put_back<S: Simd>(moved: u64x8<S>, from: &Sheet, to: &mut Sheet, strip: &Strip, line: usize) {
    let [movers, _] = movers_and_open(moved.simd, from, strip, line);
    let stuck = from.lines[(strip.own + line) * from.planes].load(moved.simd) ^ movers;
    to.lines[(strip.own + line) * to.planes] = VectorLine(*(moved | stuck));
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &Words) -> u64x8<S> {
    u64x8::load_array_ref(simd, words)
}
