//! A slow field on plain arrays. It knows only what the documentation says, and shares no code with
//! the real one.

use std::rc::Rc;

use proptest::prelude::*;

use crate::bits::Bitmap;
use crate::field::{Beyond, Field, Stencil};
use crate::geometry::{Bounds, Heading, Point};
use crate::run::Context;
use crate::testing::{at_every_level, random_grid, side};

pub const LEGEND: &str = ".abcdefghij";

/// Says whether a plane has the cell at an offset.
pub type Look<'a> = &'a dyn Fn(usize, i64, i64) -> bool;

/// The planes that a stage gives a cell, from its surroundings and the step's number.
type LocalRule = dyn Fn(Look, u64) -> Vec<bool>;

/// A stage's meaning.
#[derive(Clone)]
pub enum PlainStage {
    Local(Rc<LocalRule>),
    Slide(Heading),
}

pub fn local(rule: impl Fn(Look, u64) -> Vec<bool> + 'static) -> PlainStage {
    PlainStage::Local(Rc::new(rule))
}

/// A cell's planes as bits.
type CellBits = u16;

#[derive(Clone)]
pub struct Oracle {
    /// The stored cells in reading order. An endless field has `background` everywhere else.
    cells: Vec<CellBits>,
    area: Bounds,
    background: CellBits,
    pub planes: usize,
    /// The edges of each plane, those between stages included.
    pub edges: [Beyond; 16],
    pub steps: u64,
}

impl Oracle {
    pub fn from_fn(
        (width, height): (usize, usize),
        planes: usize,
        beyond: Beyond,
        cell: impl Fn(Point) -> CellBits,
    ) -> Self {
        let area = Bounds::sized(Point::ORIGIN, width as u64, height as u64).unwrap();
        let cells = points(area).map(cell).collect();
        Self { cells, area, background: 0, planes, edges: [beyond; 16], steps: 0 }
    }

    pub fn random(size: (usize, usize), seed: u64, planes: usize, beyond: Beyond) -> Self {
        let cells = random_grid(size.0, size.1, seed, 1 << planes);
        Self::from_fn(size, planes, beyond, |point| cells[point].into())
    }

    /// The real field with the same cells, before any step or edit.
    pub fn field(&self) -> Field {
        let (width, height) = (self.area.width() as usize, self.area.height() as usize);
        let plane = |plane| Bitmap::from_fn(width, height, |point| self.has(plane, point)).unwrap();
        let planes: Vec<_> = (0..self.planes).map(plane).collect();
        let field = Field::new(&planes, &LEGEND[..=self.planes], self.edges[15]).unwrap();
        let edges = LEGEND[1..=self.planes].chars().zip(self.edges);
        edges.fold(field, |field, (symbol, beyond)| field.with_edges(symbol, beyond).unwrap())
    }

    pub fn is_endless(&self) -> bool {
        self.edges[0] == Beyond::Endless
    }

    fn index(&self, point: Point) -> Option<usize> {
        let (Point { x, y }, width) = (point - self.area.min, self.area.width() as i64);
        self.area.encloses(Bounds { min: point, max: point }).then(|| (y * width + x) as usize)
    }

    pub fn cell(&self, point: Point) -> CellBits {
        self.index(point).map_or(self.background, |index| self.cells[index])
    }

    fn has(&self, plane: usize, mut point: Point) -> bool {
        if self.edges[plane] == Beyond::Torus {
            let (width, height) = (self.area.width() as i64, self.area.height() as i64);
            point = Point::new(point.x.rem_euclid(width), point.y.rem_euclid(height));
        }
        self.cell(point) >> plane & 1 == 1
    }

    fn store(&mut self, area: Bounds) {
        (self.cells, self.area) = (points(area).map(|point| self.cell(point)).collect(), area);
    }

    /// Changes one cell, unless it is outside a field that has edges.
    pub fn edit_cell(&mut self, point: Point, edit: impl Fn(CellBits) -> CellBits) -> bool {
        if self.is_endless() {
            self.store(self.area.union(Bounds { min: point, max: point }));
        }
        self.index(point).map(|index| self.cells[index] = edit(self.cells[index])).is_some()
    }

    pub fn edit_all(&mut self, edit: impl Fn(CellBits) -> CellBits) {
        self.cells.iter_mut().for_each(|cell| *cell = edit(*cell));
        if self.is_endless() {
            self.background = edit(self.background);
        }
    }

    pub fn step(&mut self, stages: &[PlainStage]) {
        for stage in stages {
            match stage {
                PlainStage::Local(rule) => self.apply(&**rule),
                PlainStage::Slide(way) => self.slide(Point::ORIGIN + *way),
            }
        }
        let own_planes = (1 << self.planes) - 1;
        self.edit_all(|cell| cell & own_planes);
        self.store(self.used_area().unwrap_or(self.area));
        self.steps += 1;
    }

    fn apply(&mut self, rule: &LocalRule) {
        let next = |old: CellBits, look: Look| {
            let given = rule(look, self.steps).into_iter().enumerate();
            given
                .fold(old, |cell, (plane, set)| cell & !(1 << plane) | CellBits::from(set) << plane)
        };
        let spread = if self.is_endless() { Point::new(2, 2) } else { Point::ORIGIN };
        let area = Bounds { min: self.area.min - spread, max: self.area.max + spread };
        let cell = |at| next(self.cell(at), &|plane, x, y| self.has(plane, at + Point::new(x, y)));
        let cells = points(area).map(cell).collect();
        if self.is_endless() {
            self.background =
                next(self.background, &|plane, _, _| self.background >> plane & 1 == 1);
        }
        (self.cells, self.area) = (cells, area);
    }

    /// Moves each cell as far as it can go, those in front first.
    fn slide(&mut self, way: Point) {
        let own_planes = (1 << self.planes) - 1;
        let mut all: Vec<_> =
            points(self.area).filter(|&at| self.cell(at) & own_planes == 1).collect();
        all.sort_by_key(|at| -(at.x * way.x + at.y * way.y));
        for start in all {
            let is_free =
                |at: &Point| self.index(*at).is_some() && self.cell(*at) & own_planes == 0;
            let end =
                (1..).map(|far| start + way * far).take_while(is_free).last().unwrap_or(start);
            self.edit_cell(start, |cell| cell & !1);
            self.edit_cell(end, |cell| cell | 1);
        }
    }

    fn used_area(&self) -> Option<Bounds> {
        around(
            points(self.area).filter(|&at| !self.is_endless() || self.cell(at) != self.background),
        )
    }

    /// Asks the field about every symbol in every way.
    #[track_caller]
    pub fn assert_same(&self, field: &Field) {
        let area = self.used_area().unwrap_or(Bounds { min: Point::ORIGIN, max: Point::ORIGIN });
        assert_eq!((field.area(), field.steps()), (area, self.steps));
        for (place, symbol) in LEGEND[..=self.planes].chars().enumerate() {
            let has =
                |cell: CellBits| if place == 0 { cell == 0 } else { cell >> (place - 1) & 1 == 1 };
            let background = self.is_endless() && has(self.background);
            assert_eq!(field.background(symbol), background, "{symbol}");
            assert_eq!(field.get(symbol, area.min - Point::new(900, 1)), background, "{symbol}");

            let bitmap = field.bitmap(symbol);
            for point in points(area) {
                let expected = has(self.cell(point));
                assert_eq!(field.get(symbol, point), expected, "{symbol} at {point:?}");
                assert_eq!(bitmap.get(point - area.min), expected, "{symbol} at {point:?}");
            }
            let unlike: Vec<_> =
                points(area).filter(|&at| has(self.cell(at)) != background).collect();
            assert_eq!(field.bounds(symbol), around(unlike.iter().copied()), "{symbol}");
            let finite = (!background).then_some(unlike);
            assert_eq!(field.population(symbol).ok(), finite.as_ref().map(|all| all.len() as u64));
            assert_eq!(field.cells(symbol).ok().map(Vec::from_iter), finite);
        }
    }

    /// Runs `rule` and its meaning for each of `runs` in turn.
    #[track_caller]
    pub fn compare(mut self, rule: &Stencil, meaning: &[PlainStage], runs: &[u64]) {
        let (start, mut expected) = (self.field(), Vec::new());
        for &run in runs {
            (0..run).for_each(|_| self.step(meaning));
            expected.push(self.clone());
        }
        at_every_level(|| {
            let mut field = start.clone();
            for (&run, expected) in runs.iter().zip(&expected) {
                field.advance(rule, run, &Context::new()).unwrap();
                expected.assert_same(&field);
            }
        });
    }
}

pub fn points(Bounds { min, max }: Bounds) -> impl Iterator<Item = Point> {
    itertools::iproduct!(min.y..=max.y, min.x..=max.x).map(|(y, x)| Point::new(x, y))
}

fn around(points: impl Iterator<Item = Point>) -> Option<Bounds> {
    points.map(|at| Bounds { min: at, max: at }).reduce(Bounds::union)
}

pub fn beyond() -> impl Strategy<Value = Beyond> {
    prop::sample::select(&[Beyond::Dead, Beyond::Torus, Beyond::Endless][..])
}

/// Near the edges of words and lanes, and now and then of a band.
pub fn size() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![
        4 => (side(), 1..27_usize),
        1 => (side(), Just(1)),
        2 => (1..4_usize, 1..4_usize),
        2 => (1..15_usize, 1..12_usize),
        1 => (prop_oneof![1..5_usize, 64..=65_usize], prop_oneof![254..=258_usize, 512..=513_usize]),
    ]
}
