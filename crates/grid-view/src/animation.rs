//! Writes a film as a GIF, either as asked or within a number of bytes.
//!
//! A GIF's size is known only once it is packed. So to fit a limit, it is packed in memory and
//! given up as soon as it is too large. Each further try gives up a little more: first the cells'
//! outlines, then some of their size, and only then frames.

use std::fmt;
use std::io::Write;

use anyhow::{Result, ensure};
use grid_core::{Context, Film};

use crate::area::{Area, each_frame};
use crate::deltas::DeltaEncoder;
use crate::pixel_map::{Medium, PixelMap};

/// In hundredths of a second: the last frame stays a while, and a short film goes slowly.
const LAST_DELAY: u16 = 150;
const DELAYS: (u64, u64) = (8, 50);
const SHORT_FILM: u64 = 500;

/// To save bytes, a picture shrinks to these shares of its size, in sixteenths.
const SHRINKS: [usize; 3] = [16, 12, 9];
/// A picture does not shrink if that leaves a cell fewer pixels across than this.
const SMALLEST_CELL: usize = 2;

/// A film at its start, and the area of it to show.
pub struct Animation<'a> {
    pub film: &'a Film,
    pub area: Area,
    pub context: &'a Context<'a>,
}

/// A finished GIF in memory.
pub struct Fitted {
    pub bytes: Vec<u8>,
    /// The number of steps from one frame to the next.
    pub every: u64,
}

/// The error that ends a try. It has the step at which the file passed the limit.
#[derive(Debug)]
struct TooLarge(u64);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the GIF is past its limit at step {}", self.0)
    }
}

impl std::error::Error for TooLarge {}

impl Animation<'_> {
    /// Writes a frame for every `every`-th step as it is made, however large the file gets.
    pub fn write(&self, size: usize, every: u64, out: &mut dyn Write) -> Result<()> {
        self.encode(&self.pixel_map(size, Medium::Picture), every, out, |_| false).map(drop)
    }

    /// The best GIF of less than `limit` bytes. Its frames are a multiple of `every` steps apart.
    pub fn fit(&self, size: usize, mut every: u64, limit: usize) -> Result<Fitted> {
        let mut pixel_map = self.pixel_map(size, Medium::Picture);
        let mut smaller =
            SHRINKS.iter().map(|share| self.pixel_map(size * share / 16, Medium::Flat));
        loop {
            // One more byte ends the file.
            let is_full = |bytes: &Vec<u8>| bytes.len() + 1 >= limit;
            let reached = match self.encode(&pixel_map, every, Vec::new(), is_full) {
                Ok(bytes) => return Ok(Fitted { bytes, every }),
                Err(error) => error.downcast::<TooLarge>()?.0,
            };
            let is_next = |next: &PixelMap| {
                next.cell >= SMALLEST_CELL
                    && next.window.scale() == pixel_map.window.scale()
                    && (pixel_map.is_outlined || next.cell < pixel_map.cell)
            };
            if let Some(next) = smaller.find(is_next) {
                pixel_map = next;
                continue;
            }
            let steps = self.film.steps();
            ensure!(every < steps, "even two frames are past the limit of {limit} bytes");
            // The frames that fitted are spread over the whole film.
            let fitted = (reached / every).max(1);
            every = every.saturating_mul((steps / every).div_ceil(fitted).max(2));
        }
    }

    fn pixel_map(&self, size: usize, medium: Medium) -> PixelMap {
        PixelMap::new(self.film, self.area, size, size, medium)
    }

    /// Plays a copy of the film into `out`. It fails with [`TooLarge`] once `is_full` says so.
    fn encode<W: Write>(
        &self,
        pixel_map: &PixelMap,
        every: u64,
        out: W,
        is_full: impl Fn(&W) -> bool,
    ) -> Result<W> {
        let PixelMap { width, height, colours, .. } = pixel_map;
        let mut encoder = DeltaEncoder::new(out, *width, *height, &colours.table)?;
        let delay = SHORT_FILM / (self.film.steps() / every).max(1);
        let delay = delay.clamp(DELAYS.0, DELAYS.1) as u16;
        each_frame(&mut self.film.clone(), every, "drawing", self.context, |film| {
            let delay = if film.step() == film.steps() { LAST_DELAY } else { delay };
            encoder.add(pixel_map.draw(film)?.0, delay)?;
            ensure!(!is_full(encoder.written()), TooLarge(film.step()));
            Ok(())
        })?;
        encoder.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{DefaultHasher, Hash, Hasher};

    use grid_core::Grid;

    use super::*;

    /// Fits 20 steps of noise, 16 cells square, and gives the bytes, the width and the frames.
    fn fitted_noise(every: u64, limit: usize) -> Result<(usize, u16, usize)> {
        let draw = |step: &u64| {
            let noise = |cell| {
                let mut hasher = DefaultHasher::new();
                (step, cell).hash(&mut hasher);
                hasher.finish() as u8 & 1
            };
            Ok((Grid::from_fn(16, 16, noise)?, 0))
        };
        let count = |step: &mut u64| {
            *step += 1;
            Ok(())
        };
        let (film, context) = (&Film::new(0, 20, count, draw)?, &Context::new());
        let area = Area::covered(&mut film.clone(), None, 1, context)?;
        let bytes = Animation { film, area, context }.fit(128, every, limit)?.bytes;
        let decoder = gif::Decoder::new(&bytes[..])?;
        Ok((bytes.len(), decoder.width(), decoder.into_iter().map(Result::unwrap).count()))
    }

    #[test]
    fn outlines_go_first_then_size_and_then_frames() {
        let (mut limit, mut tries) = (usize::MAX, Vec::new());
        while let Ok((bytes, width, frames)) = fitted_noise(1, limit) {
            assert!(bytes < limit);
            tries.push((width, frames));
            limit = bytes;
        }
        assert_eq!(tries[..5], [(128, 21), (128, 21), (96, 21), (64, 21), (64, 11)]);
        assert_eq!(tries.last(), Some(&(64, 2)));
    }

    #[test]
    fn only_frames_that_were_asked_for_are_kept() {
        let (mut limit, mut counts) = (usize::MAX, Vec::new());
        while let Ok((bytes, _, frames)) = fitted_noise(5, limit) {
            counts.push(frames);
            limit = bytes;
        }
        counts.dedup();
        assert_eq!(counts, [5, 3, 2]);
    }
}
