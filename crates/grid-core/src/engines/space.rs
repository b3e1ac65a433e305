//! The engine for more than two dimensions.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{Bitmap, Bounds, Context, CounterGrid, Counters, Error, Neighbourhood, Point, Rule};

const MOST_DIMENSIONS: usize = 6;
/// The most work in one run, about two minutes.
const WORK_LIMIT: u128 = 1 << 35;

/// A slice's distances from the first along the further axes, largest first.
type Depth = [u32; MOST_DIMENSIONS - 2];

/// Unbounded space of 2 to 6 dimensions that starts with one flat slice of live cells. Every cell
/// at distance 1 is a neighbour, and the rule's counts apply to them all.
///
/// Such a start looks the same when a further axis is reversed or two are exchanged, and so does
/// all that follows. Only one slice of each kind is stored and stepped.
///
/// ```
/// use grid_core::{Context, Rule, Space, text};
///
/// let mut space = Space::new(text::picture("###")?, 3, Rule::CONWAY)?;
/// space.advance(1, &Context::new())?;
/// assert_eq!(space.population(), 9);
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
pub struct Space {
    /// Only slices with a live cell. All have the same size.
    slices: BTreeMap<Depth, Bitmap>,
    /// The steps along the further axes to the slices around a slice, and to itself.
    moves: Vec<Vec<i64>>,
    /// How far the slices have grown on each side.
    margin: usize,
    rule: Rule,
}

impl Space {
    /// A space that holds `slice`. The rule must be on the Moore neighbourhood, and not B0.
    pub fn new(slice: Bitmap, dimensions: usize, rule: Rule) -> Result<Self, Error> {
        rule.check_unbounded()?;
        if rule.neighbourhood() != Neighbourhood::Moore
            || !(2..=MOST_DIMENSIONS).contains(&dimensions)
        {
            let reason =
                format!("a space needs a Moore rule and 2 to {MOST_DIMENSIONS} dimensions");
            return Err(Error::Invalid(reason));
        }
        let moves = (2..dimensions).map(|_| -1..=1).multi_cartesian_product().collect();
        Ok(Self { slices: BTreeMap::from([(Depth::default(), slice)]), moves, margin: 0, rule })
    }

    /// Runs `steps` generations. Refuses at once if growth at full speed would pass the memory
    /// limit, or take more than about two minutes.
    pub fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        let Some(slice) = self.slices.values().next() else { return Ok(()) };
        let grown = |side: usize| side.saturating_add(steps.saturating_mul(2) as usize);
        let bytes = Bitmap::bytes_for(grown(slice.width()), grown(slice.height())) as u128;
        let (axes, depth) = (self.moves[0].len() as u128, self.margin as u128 + u128::from(steps));
        let kinds =
            (1..=axes).fold(1_u128, |kinds, axis| kinds.saturating_mul(depth + axis) / axis);
        let bytes = (bytes + 256).saturating_mul(kinds);
        let step_cost = bytes.saturating_mul(self.moves.len() as u128 + 4) / 16;
        if step_cost.saturating_mul(steps.into()) / (axes + 3) > WORK_LIMIT {
            let what = format!("a run of {steps} steps in {} dimensions", axes + 2);
            return Err(Error::limit(what, "about two minutes of work"));
        }
        // Two generations, and four planes of counts.
        context.check_memory(usize::try_from(6 * bytes).unwrap_or(usize::MAX))?;

        let mut meter = context.run_meter(step_cost as u64, steps);
        meter.extend(steps);
        self.slices.values_mut().for_each(|slice| *slice = slice.padded(steps as usize));
        self.margin += steps as usize;
        for remaining in (0..steps).rev() {
            self.step();
            meter.set_remaining(remaining);
            meter.step()?;
        }
        Ok(())
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        let axes = self.moves[0].len();
        let orders = |count: usize| (1..=count as u128).product::<u128>();
        let copies = |depth: &[u32]| {
            let repeats: u128 = depth.chunk_by(u32::eq).map(|same| orders(same.len())).product();
            (orders(axes) / repeats) << depth.iter().filter(|&&distance| distance > 0).count()
        };
        let slices = self.slices.iter();
        slices.map(|(depth, slice)| copies(&depth[..axes]) * u128::from(slice.population())).sum()
    }

    /// The smallest rectangle that holds the live cells of every slice, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let corner = Point::new(1, 1) * -(self.margin as i64);
        self.slices.values().filter_map(|slice| slice.bounds_from(corner)).reduce(Bounds::union)
    }

    /// Whether the cell at `point` is alive, in the slice at `further` along the further axes.
    /// The first slice has its top left cell at (0, 0), and missing coordinates are 0.
    pub fn get(&self, point: Point, further: &[i64]) -> bool {
        let corner = Point::new(1, 1) * self.margin as i64;
        further.len() <= self.moves[0].len()
            && self
                .slices
                .get(&depth(further.iter().copied()))
                .is_some_and(|slice| slice.get(point + corner))
    }

    fn step(&mut self) {
        let block_sums: BTreeMap<Depth, CounterGrid> = (self.slices.iter())
            .map(|(&depth, slice)| {
                let mut sums = slice.neighbour_counts();
                sums.increment(slice);
                (depth, sums)
            })
            .collect();
        let reached =
            self.slices.keys().flat_map(|&depth| self.around(depth)).sorted_unstable().dedup();
        self.slices = reached
            .filter_map(|depth| {
                let mut parts = self.around(depth).filter_map(|near| block_sums.get(&near));
                let mut totals = parts.next()?.clone();
                parts.for_each(|part| totals += part);
                let next = self.apply_rule(&totals, self.slices.get(&depth))?;
                (next.population() > 0).then_some((depth, next))
            })
            .collect();
    }

    /// `totals` count a live cell along with its neighbours.
    fn apply_rule(&self, totals: &CounterGrid, alive: Option<&Bitmap>) -> Option<Bitmap> {
        let lives_on = |state: bool| {
            let counts = (0..=8).filter(|&count| self.rule.next(state, count));
            counts.map(|count| totals.equal_to(count + u8::from(state))).reduce(|a, b| a | b)
        };
        let Some(alive) = alive else { return lives_on(false) };
        let born = lives_on(false).map(|born| born & !alive.clone());
        born.into_iter().chain(lives_on(true).map(|stays| stays & alive)).reduce(|a, b| a | b)
    }

    fn around(&self, from: Depth) -> impl Iterator<Item = Depth> {
        let moved = move |steps: &Vec<i64>| {
            depth(steps.iter().zip(from).map(|(step, at)| i64::from(at) + step))
        };
        self.moves.iter().map(moved)
    }
}

fn depth(coordinates: impl Iterator<Item = i64>) -> Depth {
    let mut depth = Depth::default();
    for (distance, coordinate) in depth.iter_mut().zip(coordinates) {
        *distance = u32::try_from(coordinate.unsigned_abs()).unwrap_or(u32::MAX);
    }
    depth.sort_unstable_by(|a, b| b.cmp(a));
    depth
}
