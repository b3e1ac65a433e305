//! Lines of sight: a stage that sees farther than a written rule can.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::stage::StageCode;
use super::stencil::Stencil;
use super::sweep::Sweep;
use crate::bits::{Bitmap, dispatch, low_bits};
use crate::field::rule::probe::Findings;
use crate::field::storage::layout::{Layout, VectorLine};
use crate::field::storage::reach::PlaneSet;
use crate::field::storage::sheet::Sheet;
use crate::geometry::Point;

/// The two planes that were read, and one for each direction.
const PLANES: usize = 10;
const TARGETS: usize = 0;
const CLEAR: usize = 1;

impl Stencil {
    /// A first stage that looks from each cell in the eight directions, on a field with dead edges.
    ///
    /// It reads two planes, `[targets, clear]`: a line of sight goes on only through clear cells.
    /// It gives those two and eight more, which say whether a target is in sight to the north-west,
    /// north, north-east, west, east, south-west, south and south-east.
    ///
    /// ```
    /// use grid_core::{Beyond, Field, Stencil, stencil};
    ///
    /// stencil! {
    ///     /// A laser burns all that it sees along its row and column.
    ///     fn burn([lasers, air, _, north, _, west, east, _, south, _]) {
    ///         [lasers.here, air.here | !lasers.here & (north.here | west.here | east.here | south.here)]
    ///     }
    /// }
    ///
    /// let mut yard = Field::parse("*..##\n.#...\n#....", "#*.", Beyond::Dead)?;
    /// yard.step(&Stencil::sight().then(burn()))?;
    /// assert_eq!(yard.to_string(), "*...#\n.#...\n.....\n");
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn sight() -> Self {
        Self::far_reaching(Arc::new(Sight), Some(2))
    }
}

/// For each of the eight directions, the cells that see a target.
#[inline]
pub(crate) fn sights(targets: &Bitmap, clear: &Bitmap) -> impl Iterator<Item = Bitmap> + use<> {
    let layout = Arc::new(Layout::new(targets.width(), targets.height(), false));
    let [mut from, mut to] = [2, PLANES].map(|planes| Sheet::new(layout.clone(), planes, 0));
    from.paste(TARGETS, targets, Point::ORIGIN);
    from.paste(CLEAR, clear, Point::ORIGIN);
    Sight.sweep(&mut Sweep { step: 0, from: &from, to: &mut to, strips: &layout.strips });
    (2..PLANES).map(move |plane| to.cut(&to.select(plane..plane + 1), to.area()))
}

struct Sight;

impl StageCode for Sight {
    #[inline]
    fn sweep(&self, Sweep { from, to, .. }: &mut Sweep) {
        let (layout, lines) = (&*from.layout, to.lines.as_chunks_mut::<PLANES>().0);
        dispatch!(simd => {
            for strip in &layout.strips {
                let read = &from.lines.as_chunks::<2>().0[strip.own..][..layout.depth];
                for (line, read) in lines[strip.own..].iter_mut().zip(read) {
                    line[..2].copy_from_slice(read);
                }
            }
            let mut rays = Rays { simd, layout, lines };
            rays.across_rows::<-1, -1>(2);
            rays.across_rows::<0, -1>(3);
            rays.across_rows::<1, -1>(4);
            rays.along_rows::<-1>(5);
            rays.along_rows::<1>(6);
            rays.across_rows::<-1, 1>(7);
            rays.across_rows::<0, 1>(8);
            rays.across_rows::<1, 1>(9);
        });
    }

    #[inline]
    fn probe(&self, _: Range<u64>, _: PlaneSet) -> Findings {
        let rewritten = low_bits(PLANES) & !low_bits(2);
        Findings { planes: PLANES, rewritten, grown: rewritten, gates: 200, ..Findings::default() }
    }
}

/// Light that spreads from the targets through the clear cells.
///
/// In each method, `(DX, DY)` is the way that cells look, and `plane` gets what they see. Strips
/// are taken in the order in which light from there reaches them.
struct Rays<'a, S> {
    simd: S,
    layout: &'a Layout,
    lines: &'a mut [[VectorLine; PLANES]],
}

impl<S: Simd> Rays<'_, S> {
    /// Each lane is a stretch of rows. One sweep spreads the light within each lane, and then the
    /// light that crosses into the next lane is followed until it has all been stopped.
    #[inline(always)]
    fn across_rows<const DX: i64, const DY: i64>(&mut self, plane: usize) {
        let (simd, &Layout { bands, columns, depth, .. }) = (self.simd, self.layout);
        let dark = u64x8::splat(simd, 0);
        for bands_before in 0..bands {
            for columns_before in 0..columns {
                let (band, column) =
                    (nth(DY, bands_before, bands), nth(DX, columns_before, columns));
                let strip = self.layout.strips[band * columns + column];
                let inside = &self.layout.inside[strip.inside..][..depth];
                let above = self.leaving_band::<DY>(strip.own, bands_before, plane);
                let mut light = next_lane::<S, DY>(above, dark);
                // Beside the first column lies the ghost strip, which is dark.
                let beside = if DX < 0 { strip.west } else { strip.east };
                let above = self.leaving_band::<DY>(beside, bands_before, plane);
                let last = leaving(simd, &self.lines[beside + nth(-DY, 0, depth)], plane);
                let mut light_beside = next_lane::<S, DY>(above, last);
                let [own, beside] = own_and_beside(self.lines, strip.own, beside, depth);
                for line in 0..depth {
                    let line = nth(DY, line, depth);
                    let entering = if DX == 0 { dark } else { moved(light_beside, DX, 63) };
                    let (own, seen) = (&mut own[line], moved(light, -DX, 1) | entering);
                    own[plane].0 = *(seen & inside[line].load(simd));
                    light = own[TARGETS].load(simd) | own[CLEAR].load(simd) & seen;
                    light_beside = leaving(simd, &beside[line], plane);
                }

                let own = &mut self.lines[strip.own..][..depth];
                'crossing: loop {
                    light = next_lane::<S, DY>(dark, light);
                    for line in 0..depth {
                        let line = nth(DY, line, depth);
                        let (own, inside) = (&mut own[line], inside[line].load(simd));
                        // Where light has been already, it has also gone on from there.
                        let lit = own[plane].load(simd);
                        light = moved(light, -DX, 1) & !lit;
                        own[plane].0 = *(lit | light & inside);
                        light &= own[CLEAR].load(simd);
                        if is_dark(light) {
                            break 'crossing;
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn along_rows<const DX: i64>(&mut self, plane: usize) {
        let (simd, &Layout { columns, depth, .. }) = (self.simd, self.layout);
        for strips in self.layout.strips.chunks(columns) {
            for column in 0..columns {
                let strip = strips[nth(DX, column, columns)];
                let inside = &self.layout.inside[strip.inside..][..depth];
                let beside = if DX < 0 { strip.west } else { strip.east };
                let [own, beside] = own_and_beside(self.lines, strip.own, beside, depth);
                for ((own, beside), inside) in own.iter_mut().zip(beside).zip(inside) {
                    let entering = moved(leaving(simd, beside, plane), DX, 63);
                    let (targets, clear) = (own[TARGETS].load(simd), own[CLEAR].load(simd));
                    let seen = match DX {
                        ..0 => seen_to_the_west(targets, clear, entering),
                        _ => seen_to_the_east(targets, clear, entering),
                    };
                    own[plane].0 = *(seen & inside.load(simd));
                }
            }
        }
    }

    /// The light that goes on from the last line of the strip in the band before that of `strip`.
    #[inline(always)]
    fn leaving_band<const DY: i64>(
        &self,
        strip: usize,
        bands_before: usize,
        plane: usize,
    ) -> u64x8<S> {
        if bands_before == 0 {
            return u64x8::splat(self.simd, 0);
        }
        let last = strip + nth(-DY, 0, self.layout.depth);
        let band = self.layout.start(1, 0) - self.layout.start(0, 0);
        leaving(self.simd, &self.lines[if DY < 0 { last - band } else { last + band }], plane)
    }
}

/// The `depth` lines of each of two strips.
#[inline(always)]
fn own_and_beside<T>(lines: &mut [T], own: usize, beside: usize, depth: usize) -> [&mut [T]; 2] {
    let strips = lines.get_disjoint_mut([own..own + depth, beside..beside + depth]);
    let [own, beside] = strips.expect("two strips do not overlap");
    [&mut own[..depth], &mut beside[..depth]]
}

/// The light that goes on from a line whose `plane` is written.
#[inline(always)]
fn leaving<S: Simd>(simd: S, line: &[VectorLine; PLANES], plane: usize) -> u64x8<S> {
    line[TARGETS].load(simd) | line[CLEAR].load(simd) & line[plane].load(simd)
}

/// Moves the `light` of each lane on to the next. The first lane gets the last of `before`.
#[inline(always)]
fn next_lane<S: Simd, const DY: i64>(before: u64x8<S>, light: u64x8<S>) -> u64x8<S> {
    if DY < 0 { before.slide::<7>(light) } else { light.slide::<1>(before) }
}

/// Light from the west moves like the carries of a sum: a target makes one, and a clear cell
/// passes one on.
#[inline(always)]
fn seen_to_the_west<S: Simd>(targets: u64x8<S>, clear: u64x8<S>, entering: u64x8<S>) -> u64x8<S> {
    ((targets | clear) + targets + entering) ^ clear & !targets
}

/// No sum carries westwards, so these rays double their length, six times at most.
#[inline(always)]
fn seen_to_the_east<S: Simd>(
    targets: u64x8<S>,
    mut clear: u64x8<S>,
    entering: u64x8<S>,
) -> u64x8<S> {
    let mut light = targets | entering & clear;
    for lengths in [[1, 2, 4], [8, 16, 32]] {
        for cells in lengths {
            light |= light >> cells & clear;
            clear &= clear >> cells;
        }
        if is_dark(clear) {
            break;
        }
    }
    light >> 1 | entering
}

#[inline(always)]
fn is_dark<S: Simd>(cells: u64x8<S>) -> bool {
    let (low, high) = cells.split();
    (low | high).simd_eq(0).all_true()
}

/// The `n`th of `count` places, starting on the side that `way` points to.
#[inline(always)]
pub(super) fn nth(way: i64, n: usize, count: usize) -> usize {
    if way > 0 { count - 1 - n } else { n }
}

/// Cells moved within their words, towards the side `dx`.
#[inline(always)]
pub(super) fn moved<S: Simd>(cells: u64x8<S>, dx: i64, distance: u32) -> u64x8<S> {
    match dx {
        0 => cells,
        ..0 => cells >> distance,
        _ => cells << distance,
    }
}
