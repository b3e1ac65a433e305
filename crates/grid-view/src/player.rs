//! The terminal animation and its keys.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::Colored;
use grid_core::{Context, Film};

use crate::area::Area;
use crate::pixel_map::{Medium, PixelMap};
use crate::screen::Screen;
use crate::signals::tidy_up_on_signals;
use crate::text::{self, Plain};

/// Frames a second.
const SPEEDS: [u64; 9] = [1, 2, 5, 10, 20, 50, 100, 200, 500];
/// Beyond this speed, frames are skipped.
const MOST_DRAWN: u64 = 50;
/// How many frames before the current one a copy is kept, for stepping back.
const BOOKMARK_FRAMES: u64 = 32;
const KEYS: &str = "space ←→ +- q";

/// A film that can also go back, by replaying.
struct Playback<'a> {
    start: Film,
    /// A copy from a little earlier, so that stepping back rarely replays from the start.
    bookmark: Film,
    now: Film,
    every: u64,
    context: &'a Context<'a>,
}

impl Playback<'_> {
    fn at_end(&self) -> bool {
        self.now.step() == self.now.steps()
    }

    fn forward(&mut self, frames: u64) -> Result<()> {
        Ok(self.now.advance(self.every.saturating_mul(frames), self.context)?)
    }

    fn back(&mut self) -> Result<()> {
        let target = self.now.step().saturating_sub(1) / self.every * self.every;
        let earliest = target.saturating_sub(self.every.saturating_mul(BOOKMARK_FRAMES));
        if self.bookmark.step() > target {
            self.bookmark = self.start.clone();
        }
        self.bookmark.advance(earliest.saturating_sub(self.bookmark.step()), self.context)?;
        self.now = self.bookmark.clone();
        Ok(self.now.advance(target - self.now.step(), self.context)?)
    }
}

/// Draws frames in colour, or in characters under `NO_COLOR`.
enum Painter {
    Plain(Plain),
    Coloured(PixelMap),
}

impl Painter {
    /// For a terminal of this size, less its status line.
    fn new(film: &Film, area: Area, (columns, rows): (usize, usize)) -> Self {
        match Colored::ansi_color_disabled() {
            true => Self::Plain(Plain::new(film, area, columns, rows - 1)),
            false => {
                Self::Coloured(PixelMap::new(film, area, columns, 2 * (rows - 1), Medium::Terminal))
            }
        }
    }

    fn paint(&self, film: &Film, pace: &str, screen: &Screen, size: (usize, usize)) -> Result<()> {
        let ((lines, count), width, window) = match self {
            Self::Plain(plain) => (plain.lines(film)?, plain.width(), plain.0.window),
            Self::Coloured(pixel_map) => {
                (text::coloured_lines(pixel_map, film)?, pixel_map.width, pixel_map.window)
            }
        };
        let scale = match window.scale() {
            0 => String::new(),
            scale @ ..=12 => format!("  1:{}", 1 << scale),
            scale => format!("  1:2^{scale}"),
        };
        let (step, steps, counted) = (film.step(), film.steps(), film.counted());
        let status = format!("step {step}/{steps}  {count} {counted}{scale}  {pace}  [{KEYS}]");
        Ok(screen.draw(&lines, width, &grid_shell::printable(&status), size)?)
    }
}

fn terminal_size() -> Result<(usize, usize)> {
    let (columns, rows) = crossterm::terminal::size()?;
    Ok((columns.clamp(4, 2000).into(), rows.clamp(3, 1000).into()))
}

pub fn play(film: Film, area: Area, every: u64, context: &Context) -> Result<()> {
    let mut speed = if film.steps() / every <= 20 { 1 } else { 3 };
    let mut playback =
        Playback { start: film.clone(), bookmark: film.clone(), now: film, every, context };
    tidy_up_on_signals()?;
    let screen = Screen::enter()?;
    let mut size = terminal_size()?;
    let mut painter = Painter::new(&playback.now, area, size);
    let mut paused = false;
    let mut last_tick = Instant::now();
    loop {
        let playing = !paused && !playback.at_end();
        let pace = match (playing, playback.at_end()) {
            (true, _) => format!("{}/s", SPEEDS[speed]),
            (false, false) => format!("paused ({}/s)", SPEEDS[speed]),
            (false, true) => "end".into(),
        };
        painter.paint(&playback.now, &pace, &screen, size)?;

        let drawn = SPEEDS[speed].min(MOST_DRAWN);
        let deadline = playing.then(|| last_tick + Duration::from_secs(1) / drawn as u32);
        match next_event(deadline)? {
            None => {
                last_tick = Instant::now();
                playback.forward(SPEEDS[speed] / drawn)?;
            }
            Some(Event::Resize(..)) => {
                size = terminal_size()?;
                painter = Painter::new(&playback.now, area, size);
            }
            Some(Event::Key(key)) if !key.is_release() => match key.code {
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Ok(());
                }
                KeyCode::Char(' ') if playback.at_end() => {
                    (playback.now, paused, last_tick) =
                        (playback.start.clone(), false, Instant::now());
                }
                KeyCode::Char(' ') => paused = !paused,
                KeyCode::Char('+' | '=') => speed = (speed + 1).min(SPEEDS.len() - 1),
                KeyCode::Char('-' | '_') => speed = speed.saturating_sub(1),
                KeyCode::Left | KeyCode::Right => {
                    paused = true;
                    if key.code == KeyCode::Left {
                        playback.back()?
                    } else {
                        playback.forward(1)?
                    }
                }
                _ => {}
            },
            Some(_) => {}
        }
    }
}

/// Waits for an event, until the deadline if there is one.
fn next_event(deadline: Option<Instant>) -> Result<Option<Event>> {
    let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let is_ready = left.map_or(Ok(true), event::poll)?;
    Ok(is_ready.then(event::read).transpose()?)
}

#[cfg(test)]
mod tests {
    use grid_core::Grid;

    use super::*;

    #[test]
    fn stepping_back_visits_the_frames_that_were_shown() {
        let count = |steps: &mut u64| {
            *steps += 1;
            Ok(())
        };
        let film = Film::new(0, 250, count, |&steps| Ok((Grid::filled(1, 1, 0)?, steps))).unwrap();
        let context = &Context::new();
        let mut playback =
            Playback { start: film.clone(), bookmark: film.clone(), now: film, every: 3, context };
        playback.forward(1000).unwrap();
        for step in (0..250).step_by(3).rev().chain([0]) {
            playback.back().unwrap();
            assert_eq!(playback.now.frame().unwrap().1, step as u128);
        }
    }
}
