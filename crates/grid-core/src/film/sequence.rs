//! [`Film`]: a simulation, the number of steps to play, and the colours to show it in.

use std::rc::Rc;

use super::scene::{Drawn, Picture, Scene};
use crate::counters::{CounterGrid, CounterRule};
use crate::error::Error;
use crate::geometry::Neighbourhood;
use crate::grid::Grid;
use crate::life::Universe;
use crate::run::Context;

const MOST_DRAWN_STEPS: u64 = 10_000_000;

/// How cells are laid out on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    Square,
    /// Hexagons: each row starts half a cell further west than the one above, as with
    /// [`Hex`](crate::Hex).
    Hex,
}

/// How a state looks: a character for plain text, and a colour as `0xRRGGBB`.
pub type Paint = (char, u32);

/// A run that can be played and copied, for a [puzzle's](crate::puzzle!) `film`.
///
/// ```
/// use grid_core::{Context, Film, Grid};
///
/// let draw = |&lit: &i64| Ok((Grid::from_fn(8, 1, |cell| u8::from(cell.x < lit))?, lit as u64));
/// let light = |lit: &mut i64| {
///     *lit += 1;
///     Ok(())
/// };
/// let mut film = Film::new(0, 8, light, draw)?
///     .with_palette(&[('.', 0x101010), ('#', 0xFFCC00)])
///     .counting("lamps");
/// film.advance(3, &Context::new())?;
/// assert_eq!(film.frame()?.1, 3);
/// # anyhow::Ok(())
/// ```
pub struct Film {
    scene: Box<dyn Scene>,
    step: u64,
    steps: u64,
    lattice: Lattice,
    palette: Rc<[Paint]>,
    counted: &'static str,
}

impl Film {
    /// `steps` steps from `state`. `draw` gives the cells' states, and a count to show below them.
    /// Every step is taken, so more than ten million are refused.
    pub fn new<S: Clone + 'static>(
        state: S,
        steps: u64,
        step: impl Fn(&mut S) -> Result<(), Error> + 'static,
        draw: impl Fn(&S) -> Result<(Grid<u8>, u64), Error> + 'static,
    ) -> Result<Self, Error> {
        Self::check_steps(steps)?;
        Ok(Self::of(Box::new(Drawn { state, script: Rc::new((step, draw)) }), steps))
    }

    /// `steps` generations of a universe, on the lattice of its rule, counting its population.
    pub fn of_universe(universe: Universe, steps: u64) -> Self {
        let hex = universe.rule().neighbourhood() == Neighbourhood::Hex;
        let lattice = if hex { Lattice::Hex } else { Lattice::Square };
        Self::of(Box::new(universe), steps).on(lattice).counting("alive")
    }

    /// `steps` steps of rule `R`, with a running total of what they count. `paint` gives a
    /// counter's place in the palette.
    ///
    /// ```
    /// use grid_core::{Context, CounterGrid, Film, counter_rule, text};
    ///
    /// struct Clocks;
    ///
    /// counter_rule!(Clocks, |hour| {
    ///     hour.add(1);
    ///     let striking = hour.equal_to(12);
    ///     hour.set(&striking, 0);
    ///     striking.population()
    /// });
    ///
    /// let hours = CounterGrid::new(&text::digits("095")?);
    /// let mut film = Film::of_counters::<Clocks>(hours, 24, |hour| u8::from(hour == 0))?;
    /// film.advance(8, &Context::new())?;
    /// assert_eq!(film.frame()?.1, 2);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_counters<R: CounterRule + 'static>(
        counters: CounterGrid,
        steps: u64,
        paint: fn(u8) -> u8,
    ) -> Result<Self, Error> {
        let step = |(counters, total): &mut (CounterGrid, u64)| {
            *total = total.saturating_add(R::step(counters));
            Ok(())
        };
        let draw = move |(counters, total): &(CounterGrid, u64)| {
            let state = |point| paint(counters.get(point));
            Ok((Grid::from_fn(counters.width(), counters.height(), state)?, *total))
        };
        Self::new((counters, 0), steps, step, draw)
    }

    pub(super) fn check_steps(steps: u64) -> Result<(), Error> {
        let refusal = || Error::limit(format!("a film of {steps} steps"), MOST_DRAWN_STEPS);
        if steps > MOST_DRAWN_STEPS { Err(refusal()) } else { Ok(()) }
    }

    pub(super) fn of(scene: Box<dyn Scene>, steps: u64) -> Self {
        let palette = Rc::new([('.', 0x141B2B), ('#', 0x6EE7B7)]);
        Self { scene, step: 0, steps, lattice: Lattice::Square, palette, counted: "cells" }
    }

    /// Sets the lattice.
    pub fn on(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    /// Sets the paint of each state; the first is the background. A state past the last paint
    /// gets the last. Panics unless there are 2 to 128.
    pub fn with_palette(self, palette: &[Paint]) -> Self {
        assert!((2..=128).contains(&palette.len()), "a palette has 2 to 128 paints");
        Self { palette: palette.into(), ..self }
    }

    /// Names what a frame's count counts.
    pub fn counting(self, counted: &'static str) -> Self {
        Self { counted, ..self }
    }

    /// Moves on by `steps`, or to the end.
    pub fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        let steps = steps.min(self.steps - self.step);
        self.scene.advance(steps, context)?;
        self.step += steps;
        Ok(())
    }

    /// The picture and the count at the current step.
    pub fn frame(&self) -> Result<(Picture<'_>, u128), Error> {
        self.scene.frame()
    }

    /// The current step.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The last step.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// See [`on`](Self::on).
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// See [`with_palette`](Self::with_palette).
    pub fn palette(&self) -> &[Paint] {
        &self.palette
    }

    /// See [`counting`](Self::counting).
    pub fn counted(&self) -> &'static str {
        self.counted
    }
}

impl Clone for Film {
    fn clone(&self) -> Self {
        Self { scene: self.scene.copy(), palette: self.palette.clone(), ..*self }
    }
}

crate::debug::summarise!([] Film: step, steps);
