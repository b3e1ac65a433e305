//! Puts a pattern that was read on the plane or on a bounded grid, ready to run.

use std::borrow::Cow;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use grid_core::{Bounds, Cells, Context, Edges, Engine, Point, Universe};

use crate::notation::{Board, Notation, centred};
use crate::read::{Body, Pattern};

/// The values of `--edges`.
#[derive(Clone, Copy, ValueEnum)]
pub enum EdgeChoice {
    Infinite,
    Dead,
    Torus,
}

/// A running pattern, with the rule and generation that a saved file must state.
pub struct World {
    pub universe: Universe,
    pub notation: Notation,
    /// The generation that the file stated.
    pub first_generation: u128,
}

impl World {
    pub fn new(
        pattern: Pattern,
        edges: Option<EdgeChoice>,
        engine: Engine,
        context: &Context,
    ) -> Result<Self> {
        let Pattern { body, header } = pattern;
        let mut notation = header.notation();
        let edges = match edges {
            None => notation.board.map(|board| board.edges),
            Some(EdgeChoice::Infinite) => None,
            Some(EdgeChoice::Dead) => Some(Edges::Dead),
            Some(EdgeChoice::Torus) => Some(Edges::Torus),
        };
        let universe = match (edges, body) {
            (None, body) => {
                notation.board = None;
                match body {
                    Body::Cells(cells) => Universe::plane(cells, notation.rule)?,
                    Body::Tree(tree) => Universe::from_tree(tree, notation.rule)?,
                }
            }
            (Some(edges), body) => {
                let cells = match body {
                    Body::Cells(cells) => cells,
                    Body::Tree(tree) => tree.to_cells(context)?,
                };
                let (board, from, to) = match notation.board {
                    Some(board) => {
                        let corner = header.corner_on(board);
                        (Board { edges, ..board }, Point::default(), corner.unwrap_or_default())
                    }
                    // Centred like any bounded grid, so that a saved run resumes in the same place.
                    None => {
                        let area = own_area(header.stated_area(), cells.bounds())?;
                        let (width, height) = (area.width(), area.height());
                        (Board { edges, width, height }, area.min, centred(width, height).min)
                    }
                };
                notation.board = Some(board);
                let cells = moved(Cow::Owned(cells), from, to, context)?;
                Universe::bounded(&cells, board.area(), edges, notation.rule, context)?
            }
        };
        Ok(Self {
            universe: universe.with_engine(engine),
            notation,
            first_generation: header.generation,
        })
    }

    pub fn generation(&self) -> u128 {
        self.first_generation + self.universe.generation()
    }

    /// Fails if so many more steps would give a generation that no file can state.
    pub fn check_steps(&self, steps: u64) -> Result<()> {
        ensure!(
            self.generation().checked_add(steps.into()).is_some(),
            "{steps} steps from generation {} are past the limit of generation 2^128 - 1",
            self.generation()
        );
        Ok(())
    }

    pub fn advance(&mut self, steps: u64, context: &Context) -> Result<()> {
        let result = self.universe.advance(steps, context);
        result.with_context(|| format!("at generation {}", self.generation()))
    }
}

/// The stated area if the live cells fit in it, and else theirs.
fn own_area(stated: Option<Bounds>, live: Option<Bounds>) -> Result<Bounds> {
    let stated = stated.filter(|stated| live.is_none_or(|live| stated.encloses(live)));
    stated.or(live).context("the pattern is empty and states no size, so --edges has no board")
}

/// The cells, shifted so that `from` lands on `to`.
pub fn moved<'a>(
    cells: Cow<'a, Cells>,
    from: Point,
    to: Point,
    context: &Context,
) -> Result<Cow<'a, Cells>> {
    if from == to {
        return Ok(cells);
    }
    // A word starts up to 63 cells before its first live one; those fit, so wrapping is exact.
    let shift = |value: i64, from: i64, to: i64| value.wrapping_sub(from).wrapping_add(to);
    let mut moved = Cells::new();
    for (start, bits) in cells.words() {
        moved.insert_word(
            Point::new(shift(start.x, from.x, to.x), shift(start.y, from.y, to.y)),
            bits,
        );
        context.check_memory(moved.bytes())?;
    }
    Ok(Cow::Owned(moved))
}
