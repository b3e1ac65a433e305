//! [`Universe`], the public face of the bounded board, the tiles and HashLife.

use std::borrow::Cow;

use super::board::{Board, Edges};
use super::cells::Cells;
use super::hashlife::Tree;
use super::plane::{Engine, Plane, Running};
use crate::bits::outlined;
use crate::error::Error;
use crate::geometry::Bounds;
use crate::life::rule::Rule;
use crate::run::Context;

/// Cells that evolve under a [`Rule`], on a bounded board or on the unbounded plane.
///
/// Counts and coordinates are exact: a run that would take a cell more than 9×10^18 from the
/// origin fails.
///
/// ```
/// use grid_core::{Cells, Context, Point, Rule, Universe, text};
///
/// let glider = Cells::from(&text::picture(".#.\n..#\n###")?);
/// let mut universe = Universe::plane(glider, Rule::CONWAY)?;
/// universe.advance(4_000_000_000_000, &Context::new())?;
/// assert_eq!(universe.population(), 5);
/// assert_eq!(universe.bounds().unwrap().min, Point::new(1, 1) * 1_000_000_000_000);
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
#[doc(alias = "Game of Life", alias = "HashLife")]
pub struct Universe {
    extent: Domain,
    rule: Rule,
    generation: u128,
}

/// A universe's engine, with the function that runs it.
#[derive(Clone)]
enum Domain {
    Bounded(Board, AdvanceBoard),
    Unbounded(Plane),
}

/// Runs a board, counting down the steps that remain. Only [`Universe::bounded`] names the function,
/// so a program without a board does not compile it.
type AdvanceBoard = fn(&mut Board, &mut u64, &Context) -> Result<(), Error>;

/// The form in which the running engine holds the cells.
pub(super) enum LiveCells<'a> {
    Board(&'a Board),
    Cells(&'a Cells),
    Tree(&'a Tree),
}

impl Universe {
    /// These cells on the unbounded plane. Fails for a rule that gives birth to lone cells (B0).
    pub fn plane(cells: Cells, rule: Rule) -> Result<Self, Error> {
        Ok(Self::unbounded(Plane::from_cells(cells, rule)?, rule))
    }

    /// Like [`plane`](Self::plane), for a pattern that may be too large for anything but a tree.
    pub fn from_tree(tree: Tree, rule: Rule) -> Result<Self, Error> {
        Ok(Self::unbounded(Plane::from_tree(tree, rule)?, rule))
    }

    fn unbounded(plane: Plane, rule: Rule) -> Self {
        Self { extent: Domain::Unbounded(plane), rule, generation: 0 }
    }

    /// These cells on a board that covers `area`. It takes two bits a cell, and three during a run
    /// long enough to look for a cycle. Fails if a cell is outside or the board is too large.
    #[inline]
    pub fn bounded(
        cells: &Cells,
        area: Bounds,
        edges: Edges,
        rule: Rule,
        context: &Context,
    ) -> Result<Self, Error> {
        let board = outlined(|| Board::new(cells, area, edges, rule, context))?;
        let advance: AdvanceBoard =
            |board, steps, context| outlined(|| board.advance(steps, context));
        Ok(Self { extent: Domain::Bounded(board, advance), rule, generation: 0 })
    }

    /// Chooses the engine for the unbounded plane. A bounded board has only its own.
    pub fn with_engine(mut self, engine: Engine) -> Self {
        if let Domain::Unbounded(plane) = &mut self.extent {
            plane.engine = engine;
        }
        self
    }

    /// Runs `steps` generations. After a failure the cells are those of
    /// [`generation`](Self::generation).
    pub fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        let mut remaining = steps;
        let result = match &mut self.extent {
            Domain::Bounded(board, advance) => advance(board, &mut remaining, context),
            Domain::Unbounded(plane) => plane.advance(&mut remaining, context),
        };
        self.generation += u128::from(steps - remaining);
        result
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generations run so far.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match self.live_cells() {
            LiveCells::Board(board) => board.cells.population().into(),
            LiveCells::Cells(cells) => cells.population().into(),
            LiveCells::Tree(tree) => tree.population(),
        }
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds> {
        outlined(|| match self.live_cells() {
            LiveCells::Board(board) => Bounds::around_words(board.words()),
            LiveCells::Cells(cells) => cells.bounds(),
            LiveCells::Tree(tree) => tree.bounds(),
        })
    }

    /// The board, if the universe is bounded.
    pub fn board(&self) -> Option<Bounds> {
        match self.live_cells() {
            LiveCells::Board(board) => Some(board.area),
            _ => None,
        }
    }

    /// The live cells. Fails at once if they would not fit in the memory limit.
    #[inline]
    pub fn cells(&self, context: &Context) -> Result<Cow<'_, Cells>, Error> {
        outlined(|| match self.live_cells() {
            LiveCells::Board(board) => board.to_cells(context).map(Cow::Owned),
            LiveCells::Cells(cells) => Ok(Cow::Borrowed(cells)),
            LiveCells::Tree(tree) => tree.to_cells(context).map(Cow::Owned),
        })
    }

    /// The live cells as a quadtree.
    #[inline]
    pub fn tree(&self, context: &Context) -> Result<Cow<'_, Tree>, Error> {
        outlined(|| match self.live_cells() {
            LiveCells::Tree(tree) => Ok(Cow::Borrowed(tree)),
            _ => Tree::from_cells(&*self.cells(context)?, context).map(Cow::Owned),
        })
    }

    pub(super) fn live_cells(&self) -> LiveCells<'_> {
        match &self.extent {
            Domain::Bounded(board, _) => LiveCells::Board(board),
            Domain::Unbounded(Plane { state: Running::Tiles(tiles), .. }) => {
                LiveCells::Cells(&tiles.cells)
            }
            Domain::Unbounded(Plane { state: Running::HashLife(life), .. }) => {
                LiveCells::Tree(&life.tree)
            }
        }
    }
}

crate::debug::summarise!([] Universe: rule, generation, population, bounds);
