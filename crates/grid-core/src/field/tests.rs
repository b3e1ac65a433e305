//! Fields against the same rules run cell by cell on `bool`.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{Beyond, Count, Field, Formula, Near, Output, Stencil, Table};
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Neighbourhood, Point};
use crate::grid::Grid;
use crate::run::Context;
use crate::run::cycle::Cycle;
use crate::stencil;
use crate::testing::{at_every_level, random_grid, seeded, side};

stencil! {
    fn life([alive]) {
        let near = alive.neighbours();
        [near.exactly(3) | near.exactly(2) & alive.here]
    }

    /// Reaches two cells in every direction, and leaves its last plane alone.
    fn far([a, b, walls], turn % 2) {
        let corners = Count::of([a.at(-2, -2), b.at(2, -2), a.at(2, 2), b.at(-2, 1), a.at(0, 2)]);
        let hex = b.count(Neighbourhood::Hex).between(2, 3);
        let cross = a.count(Neighbourhood::VonNeumann).odd();
        [(corners.at_least(2) ^ hex) & !walls.west(), cross ^ b.at(1, -2).when(turn == 1)]
    }

    fn by_table([lit], table: &Table<9>) {
        [table.look_up(lit.square())]
    }

    fn along_the_row([row, stuck], table: &Table<5>) {
        [table.look_up([row.at(-2, 0), row.west(), row.here, row.east(), row.at(2, 0)]) | stuck.here]
    }

    fn creep([a]) {
        [a.here & a.at(2, -2) | a.west() & !a.at(0, 2) | a.south() & (a.at(-2, 1) | !a.here)]
    }

    fn widen([a, b]) {
        [a.north() ^ b.here, !b.east(), a.at(-2, 0) & b.south()]
    }

    fn narrow([a, b, c], step % _) {
        [a.west() ^ c.at(0, -2), b.south().choose(c.here, a.here) ^ a.north().when(step % 3 == 1)]
    }

    fn seen([targets, clear, a, b, c, d, e, f, g, h]) {
        let all = Count::of([a.here, b.here, c.here, d.here, e.here, f.here, g.here, h.here]);
        [!clear.here & (all.odd() ^ targets.here ^ a.here & b.north() ^ d.east() & h.here ^ c.here & g.here)]
    }
}

/// A cell's planes as bits.
type Cell = u16;

/// The slow field. Its `background` is all that lies outside an endless one.
#[derive(Clone)]
struct Slow {
    cells: Grid<Cell>,
    background: Cell,
    corner: Point,
    beyond: Beyond,
    planes: usize,
}

impl Slow {
    fn random((width, height): (usize, usize), seed: u64, planes: usize, beyond: Beyond) -> Self {
        let cells = random_grid(width, height, seed, 1 << planes).map(|&cell| Cell::from(cell));
        Self { cells, background: 0, corner: Point::ORIGIN, beyond, planes }
    }

    fn field(&self) -> Field {
        let plane = |plane| Bitmap::from_grid(&self.cells, |cell| cell >> plane & 1 == 1);
        let planes: Vec<_> = (0..self.planes).map(plane).collect();
        Field::new(&planes, &".abc"[..=self.planes], self.beyond).unwrap()
    }

    fn at(&self, point: Point) -> Cell {
        let Point { x, y } = point - self.corner;
        let (width, height) = (self.cells.width() as i64, self.cells.height() as i64);
        match self.beyond {
            Beyond::Torus => self.cells[Point::new(x.rem_euclid(width), y.rem_euclid(height))],
            _ => self.cells.get(Point::new(x, y)).copied().unwrap_or(self.background),
        }
    }

    fn step(&mut self, rule: &Stencil, step: u64) {
        let mut from = self.clone();
        for (index, stage) in rule.stages.iter().enumerate() {
            let spread = match self.beyond {
                Beyond::Endless => {
                    Point::new(stage.reads.reach().x as i64, stage.reads.reach().y as i64)
                }
                _ => Point::ORIGIN,
            };
            let corner = from.corner - spread;
            let wanted = rule.stages.get(index + 1).map_or(self.planes, |next| next.planes_in);
            let left_off = (1 << wanted) - (1 << stage.planes_out);
            let cell = |near: &dyn Fn(Point) -> Cell| {
                stage.pass.one_cell(step, near) | near(Point::ORIGIN) & left_off
            };
            let next = |point| cell(&|offset| from.at(corner + point + offset));
            let width = from.cells.width() + 2 * spread.x as usize;
            let cells = Grid::from_fn(width, from.cells.height() + 2 * spread.y as usize, next);
            let background = match self.beyond {
                Beyond::Endless => cell(&|_| from.background),
                _ => 0,
            };
            from = Self { cells: cells.unwrap(), background, corner, ..from };
        }
        *self = from;
    }

    #[track_caller]
    fn assert_same(&self, field: &Field) {
        for (plane, symbol) in ('a'..).take(self.planes).enumerate() {
            let background = self.background >> plane & 1 == 1;
            assert_eq!(field.background(symbol), background);
            let unlike =
                self.cells.iter().filter(|(_, cell)| (**cell >> plane & 1 == 1) != background);
            let unlike: Vec<_> = unlike.map(|(point, _)| self.corner + point).collect();
            assert!(unlike.iter().all(|&point| field.get(symbol, point) != background));
            assert_eq!(field.sheet.population(plane), unlike.len() as u64);
            let bounds = unlike.iter().map(|&at| crate::Bounds { min: at, max: at });
            assert_eq!(field.bounds(symbol), bounds.reduce(crate::Bounds::union));
            match field.cells(symbol) {
                Ok(cells) => assert!(!background && cells.eq(unlike)),
                Err(_) => assert!(background),
            }
        }
    }

    /// Runs both fields for each of `runs` in turn.
    #[track_caller]
    fn compare(mut self, rule: &Stencil, runs: &[u64]) {
        let (start, mut steps, mut expected) = (self.field(), 0.., Vec::new());
        for &run in runs {
            steps.by_ref().take(run as usize).for_each(|step| self.step(rule, step));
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

/// A formula on `bool`, for the cell whose surroundings `near` gives.
pub(super) fn one_cell<F: Formula<N>, const N: usize>(
    formula: &F,
    step: u64,
    near: &dyn Fn(Point) -> Cell,
) -> Cell {
    struct Packed<'a>(&'a mut Cell);

    impl Output<bool> for Packed<'_> {
        fn put<const PLANES: usize>(self, planes: [bool; PLANES]) {
            *self.0 = planes.iter().rfold(0, |cell, &set| cell << 1 | Cell::from(set));
        }
    }

    let offsets = [-2, -1, 0, 1, 2];
    let cells = offsets.map(|y| offsets.map(|x| near(Point::new(x, y))));
    let plane = |plane| Near::new(cells.map(|row| row.map(|cell| cell >> plane & 1 == 1)));
    let mut cell = 0;
    F::apply(formula, &F::each_plane(plane), step, Packed(&mut cell));
    cell
}

/// What [`Stencil::sight`] gives, by walking each line of sight.
pub(super) fn one_cells_sight(near: &dyn Fn(Point) -> Cell) -> Cell {
    let ways = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    let sees = |(x, y)| (1..).map(|far| near(Point::new(x, y) * far)).find(|&cell| cell != 2);
    ways.into_iter().rfold(0, |all, way| all << 1 | sees(way).unwrap() & 1) << 2
        | near(Point::ORIGIN)
}

fn beyond() -> impl Strategy<Value = Beyond> {
    prop::sample::select(&[Beyond::Dead, Beyond::Torus, Beyond::Endless][..])
}

/// Near the edges of words and lanes, and now and then of a band.
fn size() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![
        4 => (side(), 1..27_usize),
        2 => (1..4_usize, 1..4_usize),
        2 => (1..15_usize, 1..12_usize),
        1 => (prop_oneof![1..5_usize, 64..=65_usize], prop_oneof![254..=258_usize, 512..=513_usize]),
    ]
}

fn table<const INPUTS: usize>(seed: u64) -> Table<INPUTS> {
    let outputs = random_grid(512, 1, seed, 2);
    Table::from_fn(|index| outputs[Point::new(index as i64, 0)] == 1)
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn counts_and_offsets(size in size(), seed: u64, beyond in beyond()) {
        Slow::random(size, seed, 3, beyond).compare(&far(), &[1, 3]);
    }

    #[test]
    fn tables_and_flipping_backgrounds(size in size(), seed: u64, beyond in beyond()) {
        Slow::random(size, seed, 1, beyond).compare(&by_table(&table(seed)), &[1, 1, 6]);
    }

    #[test]
    fn a_blank_border_flips_with_the_background(size in (side(), 15..30_usize), seed: u64) {
        let mut image = Slow::random(size, seed, 1, Beyond::Endless);
        let inner = |at: Point| at.x.min(at.y) > 5 && at.x < size.0 as i64 - 6 && at.y < 9;
        image.cells = Grid::from_fn(size.0, size.1, |at| if inner(at) { image.cells[at] } else { 0 }).unwrap();
        image.compare(&by_table(&table(seed)), &[2, 9]);
    }

    #[test]
    fn cells_that_spread_less_far_than_they_look(size in (side(), 1..9_usize), seed: u64) {
        Slow::random(size, seed, 1, Beyond::Endless).compare(&creep(), &[12]);
    }

    #[test]
    fn stages_and_step_numbers(size in size(), seed: u64, beyond in beyond()) {
        Slow::random(size, seed, 2, beyond).compare(&widen().then(far()).then(narrow()), &[1, 2]);
    }

    #[test]
    fn planes_that_are_left_off_pass_through_each_stage(size in size(), seed: u64, beyond in beyond()) {
        Slow::random(size, seed, 3, beyond).compare(&far().then(far()), &[2]);
    }

    #[test]
    fn single_rows(
        width in prop_oneof![4 => side(), 2 => 510..=514_usize, 1 => 16_383..=16_386_usize],
        seed: u64,
        beyond in beyond(),
    ) {
        let mut row = Slow::random((width, 1), seed, 2, beyond);
        row.cells = Grid::from_fn(width, 1, |at| row.cells[at] & if at.x == 7 { 3 } else { 1 }).unwrap();
        row.compare(&along_the_row(&table(seed)), &[1, if width < 200 { 300 } else { 3 }]);
    }

    #[test]
    fn lines_of_sight(size in size(), seed: u64, clear in prop::sample::select(&[3, 12, 250][..])) {
        let mut room = Slow::random(size, seed, 2, Beyond::Dead);
        room.cells = random_grid(size.0, size.1, seed, clear).map(|&kind| kind.min(2).into());
        room.compare(&Stencil::sight().then(seen()), &[1, 1]);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn skipping_cycles_changes_no_result(
        size in (1..12_usize, 1..12_usize),
        seed: u64,
        beyond in beyond(),
        steps in 257..700_u64,
    ) {
        let (start, rule) = (Slow::random(size, seed, 1, beyond).field(), life());
        let (mut stepped, mut total) = (start.clone(), 0);
        for _ in 0..steps {
            stepped.step(&rule).unwrap();
            total += u128::from(stepped.population('a').unwrap());
        }
        let mut skipped = start.clone();
        prop_assert_eq!(skipped.total(&rule, steps, 'a', &Context::new()), Ok(total));
        prop_assert_eq!((skipped.steps(), skipped), (steps, stepped));
    }

    #[test]
    fn small_fields_skip_only_whole_periods_of_the_rule(size in (1..9_usize, 1..9_usize), seed: u64) {
        Slow::random(size, seed, 3, Beyond::Dead).compare(&far(), &[3, 101]);
    }

    #[test]
    fn settling_and_cycles_agree_with_a_history(size in (1..9_usize, 1..9_usize), seed: u64) {
        let (start, rule) = (Slow::random(size, seed, 1, Beyond::Torus).field(), life());
        let (mut field, mut history) = (start.clone(), Vec::new());
        while !history.contains(&field) {
            history.push(field.clone());
            field.step(&rule).unwrap();
        }
        let first = history.iter().position(|earlier| *earlier == field).unwrap() as u64;
        let cycle = Cycle { start: first, length: history.len() as u64 - first };
        prop_assert_eq!(start.clone().find_cycle(&rule, &Context::new()), Ok(cycle));
        let still = (cycle.length == 1).then_some(first + 1);
        prop_assert_eq!(start.clone().settle(&rule, &Context::new()), Ok(still));
        prop_assert_eq!(history.iter().collect::<HashSet<_>>().len(), history.len());
    }
}

/// Single steps never sleep, and the tests above hold them to the slow field.
#[test]
fn sleeping_strips_wake_when_something_comes_near() {
    let glider = crate::text::picture(".#.\n..#\n###").unwrap();
    for beyond in [Beyond::Dead, Beyond::Torus, Beyond::Endless] {
        let mut cells = Bitmap::new(321, 770).unwrap();
        for corner in [Point::new(300, 750), Point::new(50, 180), Point::new(120, 500)] {
            glider.cells().for_each(|cell| cells.set(corner + cell, true));
        }
        let start = Field::new(&[cells], ".#", beyond).unwrap();
        for rule in [life(), life().then(life()).then(life())] {
            let mut stepped = start.clone();
            (0..150).for_each(|_| stepped.step(&rule).unwrap());
            at_every_level(|| {
                let mut slept = start.clone();
                slept.advance(&rule, 150, &Context::new()).unwrap();
                assert!(slept == stepped, "{beyond:?}");
            });
        }
    }
}

#[test]
fn a_cell_that_is_set_between_runs_counts() {
    let (mut field, table) = (Field::parse("...", ".#x", Beyond::Endless).unwrap(), table(0));
    let rule = along_the_row(&Table::from_fn(|_| false));
    field.advance(&rule, 2, &Context::new()).unwrap();
    field.set('x', Point::new(-900, 3), true).unwrap();
    field.advance(&rule, 2, &Context::new()).unwrap();
    assert!(field.cells('#').unwrap().eq([Point::new(-900, 3)]));
    assert_eq!(field.set('#', Point::new(1 << 40, 1 << 40), false), Ok(()));
    assert!(field.set('#', Point::new(i64::MIN, 0), true).is_err());
    assert!(field.step(&by_table(&table)).unwrap_err().to_string().contains("reads 1 planes"));
}

#[test]
fn a_run_stops_at_its_limits() {
    let grows = by_table(&Table::from_fn(|index| index.count_ones() % 2 == 1));
    let seed = Field::parse("#", ".#", Beyond::Endless).unwrap();
    let few_steps = Context::new().with_budget(Some(40));
    assert_eq!(seed.clone().settle(&grows, &few_steps), Err(Error::Budget { steps: 40 }));
    let little_memory = Context::new().with_memory(1);
    let refusal = seed.clone().advance(&grows, 1 << 40, &little_memory);
    assert_eq!(refusal, Err(Error::Memory { mebibytes: 1 }));

    let mut row = Field::parse(&"#".repeat(1 << 18), ".#", Beyond::Dead).unwrap();
    assert_eq!(row.advance(&life(), 1, &little_memory), Err(Error::Memory { mebibytes: 1 }));
    assert!(row.sheet.layout.folded, "the refusal comes before the row is laid out anew");

    let mut ship = Field::parse(".#..#\n#....\n#...#\n####.", ".#", Beyond::Endless).unwrap();
    assert_eq!(ship.clone().settle(&life(), &Context::new()), Ok(None));
    let far_west = |ship: &Field| ship.area().min.x <= -500;
    assert_eq!(ship.clone().advance_until(&life(), &Context::new(), far_west), Ok(Some(999)));
    let too_far = ship.advance(&life(), u64::MAX, &Context::new()).unwrap_err();
    assert!(too_far.to_string().contains("distance"), "{too_far}");
}
