//! Plays a [`Film`] in the terminal, or writes it as a GIF or PNG.
//!
//! A frame takes one trip: the film's picture is sampled into a grid of shades, a pixel
//! map draws those as squares or hexagons, and the pixels go to a file or the screen.
//!
//! This crate serves `xtask show` and `life`, and is no part of the workspace's public API.

mod animation;
mod area;
mod deltas;
mod files;
mod options;
mod pixel_map;
mod player;
mod screen;
mod shades;
mod signals;
mod text;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use grid_core::{Bounds, Context, Film, Picture};
use grid_shell::{WrongCall, complain};

use animation::Animation;
use area::{Area, each_frame};
use files::Format;
pub use signals::tidy_up_on_signals;

const MOST_FRAMES: u64 = 100_000;
/// With `--size auto`, the most pixels along the longer side, and the limit on a GIF's size.
const AUTO_PIXELS: u16 = 800;
const AUTO_MEGABYTES: usize = 5;
/// The most columns and rows of cells that go into a pipe.
const PIPE_SIDE: usize = 1000;

/// The command-line options that say how to show a film.
pub struct View {
    /// Only every so many steps are shown, and the last.
    pub every: u64,
    /// The cells to show, if not all that the run covers.
    pub window: Option<Bounds>,
    /// The most pixels along a picture's longer side, or 0 for `auto`.
    pub size: u16,
}

impl View {
    /// Whether `path` is named like a picture.
    pub fn can_save(path: &Path) -> bool {
        Format::of(path).is_some()
    }

    /// Writes every frame to a `.gif`, or the last to a `.png`, and returns the film at its end.
    pub fn save(&self, film: Film, path: &Path, context: &Context) -> Result<Film> {
        let format = Format::of(path).ok_or_else(|| {
            WrongCall(format!("the name {} must end in .gif or .png", path.display()))
        })?;
        tidy_up_on_signals()?;
        let mut end = film.clone();
        grid_shell::write_atomically(path, |out| match format {
            Format::Png => {
                let area = self.find_still_area(&mut end, context)?;
                files::write_png(&end, area, self.pixels(), out)
            }
            Format::Gif => {
                let frames = film.steps().div_ceil(self.every);
                ensure!(
                    frames < MOST_FRAMES,
                    "{} steps are past the limit of {MOST_FRAMES} frames; skip some with --every",
                    film.steps()
                );
                let area = self.find_area(&mut end, true, context)?;
                self.write_gif(Animation { film: &film, area, context }, out)
            }
        })?;
        Ok(end)
    }

    /// Animates the film on a terminal, or prints its last frame as plain text into a pipe.
    pub fn play(&self, film: Film, context: &Context) -> Result<()> {
        let mut end = film.clone();
        if io::stdout().is_terminal() {
            let area = self.find_area(&mut end, false, context)?;
            drop(end);
            return player::play(film, area, self.every, context);
        }
        let area = self.find_still_area(&mut end, context)?;
        let (lines, _) = text::Plain::new(&end, area, 2 * PIPE_SIDE, PIPE_SIDE).lines(&end)?;
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }

    fn pixels(&self) -> usize {
        usize::from(if self.size == 0 { AUTO_PIXELS } else { self.size })
    }

    fn write_gif(&self, animation: Animation, out: &mut dyn Write) -> Result<()> {
        if self.size != 0 {
            return animation.write(self.pixels(), self.every, out);
        }
        let fitted = animation.fit(self.pixels(), self.every, AUTO_MEGABYTES * 1_000_000)?;
        if fitted.every != self.every {
            complain(format!(
                "note: to stay under {AUTO_MEGABYTES} MB, the GIF shows one step in {}; \
                 with --size {AUTO_PIXELS} it drops none",
                fitted.every
            ));
        }
        Ok(out.write_all(&fitted.bytes)?)
    }

    /// Runs the film to its end and finds the area for a picture of its last step.
    fn find_still_area(&self, film: &mut Film, context: &Context) -> Result<Area> {
        // A grid that a puzzle draws is its own area, so the earlier ones need not be drawn.
        if matches!(film.frame()?.0, Picture::States(_)) {
            each_frame(film, film.steps().div_ceil(256), "running", context, |_| Ok(()))?;
        }
        self.find_area(film, false, context)
    }

    /// Runs the film to its end and finds the area to show. Unless `thorough`, a long
    /// run is only sampled.
    fn find_area(&self, film: &mut Film, thorough: bool, context: &Context) -> Result<Area> {
        let stride = match film.steps().div_ceil(self.every) {
            frames if thorough || frames <= 4096 => self.every,
            // Powers of two are what HashLife leaps best.
            _ => (film.steps() / 256).next_power_of_two(),
        };
        Area::covered(film, self.window, stride, context)
    }
}
