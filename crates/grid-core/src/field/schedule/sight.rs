//! Lines of sight: a stage that sees farther than a written rule can.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::stage::StageCode;
use super::stencil::Stencil;
use super::sweep::Sweep;
use crate::bits::{Bitmap, dispatch, low_bits};
use crate::field::rule::probe::Findings;
use crate::field::storage::layout::{Layout, Line, Strip};
use crate::field::storage::reach::PlaneSet;
use crate::field::storage::sheet::Sheet;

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
    from.paste(TARGETS, targets, (0, 0));
    from.paste(CLEAR, clear, (0, 0));
    Sight.sweep(&mut Sweep {
        step: 0,
        from: &from,
        to: &mut to,
        strips: &layout.strips,
        scratch: &mut Vec::new(),
    });
    (2..PLANES).map(move |plane| to.cut(plane, to.area()))
}

struct Sight;

impl StageCode for Sight {
    #[inline]
    fn sweep(&self, Sweep { from, to, .. }: &mut Sweep) {
        let (layout, lines) = (&*from.layout, to.lines.as_chunks_mut::<PLANES>().0);
        dispatch!(simd => {
            for (line, read) in lines.iter_mut().zip(from.lines.as_chunks::<2>().0) {
                line[..2].copy_from_slice(read);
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
    fn probe(&self, _: u64, _: PlaneSet) -> Findings {
        let rewritten = low_bits(PLANES) & !low_bits(2);
        Findings { planes: PLANES, rewritten, gates: 200, ..Findings::default() }
    }
}

/// Light that spreads from the targets through the clear cells.
///
/// In each method, `(DX, DY)` is the way that cells look, and `plane` gets what they see. Strips
/// are taken in the order in which light from there reaches them.
struct Rays<'a, S> {
    simd: S,
    layout: &'a Layout,
    lines: &'a mut [[Line; PLANES]],
}

impl<S: Simd> Rays<'_, S> {
    /// Each lane is a stretch of rows, and light crosses from one to the next. So a strip is swept
    /// again until the light that enters its lanes stays the same, which takes at most 8 sweeps.
    #[inline(always)]
    fn across_rows<const DX: i64, const DY: i64>(&mut self, plane: usize) {
        let Layout { bands, columns, depth, .. } = *self.layout;
        for bands_before in 0..bands {
            for column in 0..columns {
                let (band, column) = (nth(DY, bands_before, bands), nth(DX, column, columns));
                let strip = self.layout.strips[band * columns + column];
                let beside = if DX < 0 { strip.west } else { strip.east };
                let entering_beside = self.entering::<DY>(beside, bands_before, plane);
                let mut entering = self.entering::<DY>(strip.own, bands_before, plane);
                loop {
                    let (mut light, mut light_beside) = (entering, entering_beside);
                    for line in 0..depth {
                        let line = nth(DY, line, depth);
                        let seen = match DX {
                            0 => light,
                            ..0 => light << 1 | light_beside >> 63,
                            _ => light >> 1 | light_beside << 63,
                        };
                        let own = &mut self.lines[strip.own + line];
                        own[plane].0 = *seen;
                        light = own[TARGETS].load(self.simd) | own[CLEAR].load(self.simd) & seen;
                        if DX != 0 {
                            light_beside = self.leaving(beside + line, plane);
                        }
                    }
                    let swept = entering;
                    entering = self.entering::<DY>(strip.own, bands_before, plane);
                    if swept.simd_eq(entering).all_true() {
                        break;
                    }
                }
                self.clip(strip, plane);
            }
        }
    }

    /// Rays double their length six times in each word.
    #[inline(always)]
    fn along_rows<const DX: i64>(&mut self, plane: usize) {
        let Layout { columns, depth, .. } = *self.layout;
        for strips in self.layout.strips.chunks(columns) {
            for column in 0..columns {
                let strip = strips[nth(DX, column, columns)];
                for line in 0..depth {
                    let entering = match DX {
                        ..0 => self.leaving(strip.west + line, plane) >> 63,
                        _ => self.leaving(strip.east + line, plane) << 63,
                    };
                    let own = &mut self.lines[strip.own + line];
                    let mut clear = own[CLEAR].load(self.simd);
                    let mut light = own[TARGETS].load(self.simd) | entering & clear;
                    for cells in [1, 2, 4, 8, 16, 32] {
                        light |= onwards(DX, light, cells) & clear;
                        clear &= onwards(DX, clear, cells);
                    }
                    own[plane].0 = *(onwards(DX, light, 1) | entering);
                }
                self.clip(strip, plane);
            }
        }
    }

    /// The light that goes on from a line's cells.
    #[inline(always)]
    fn leaving(&self, line: usize, plane: usize) -> u64x8<S> {
        let line = &self.lines[line];
        line[TARGETS].load(self.simd) | line[CLEAR].load(self.simd) & line[plane].load(self.simd)
    }

    /// The light that enters each lane of a strip from the lane or band before it.
    #[inline(always)]
    fn entering<const DY: i64>(&self, strip: usize, bands_before: usize, plane: usize) -> u64x8<S> {
        let last = strip + nth(-DY, 0, self.layout.depth);
        let band = self.layout.start(1, 0) - self.layout.start(0, 0);
        let before = match bands_before {
            0 => u64x8::splat(self.simd, 0),
            _ => self.leaving(if DY < 0 { last - band } else { last + band }, plane),
        };
        let own = self.leaving(last, plane);
        if DY < 0 { before.slide::<7>(own) } else { own.slide::<1>(before) }
    }

    #[inline(always)]
    fn clip(&mut self, strip: Strip, plane: usize) {
        let inside = &self.layout.inside[strip.inside..][..self.layout.depth];
        for (line, inside) in self.lines[strip.own..].iter_mut().zip(inside) {
            line[plane].0 = *(line[plane].load(self.simd) & inside.load(self.simd));
        }
    }
}

/// The `n`th of `count` places, starting on the side that `way` points to.
#[inline(always)]
pub(super) fn nth(way: i64, n: usize, count: usize) -> usize {
    if way > 0 { count - 1 - n } else { n }
}

#[inline(always)]
fn onwards<S: Simd>(way: i64, light: u64x8<S>, cells: u32) -> u64x8<S> {
    if way < 0 { light << cells } else { light >> cells }
}
