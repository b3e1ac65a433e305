//! The unbounded plane, and the choice between its two engines.
//!
//! Nothing short of running a pattern tells whether it is regular enough for HashLife. So tiles
//! run for a while, HashLife gets a trial that costs a fraction of that, and whichever does a
//! generation in less work goes on. Each lost trial makes the next one rarer and longer.
//!
//! A pattern that defeats HashLife and keeps spreading is chaos that fills the plane. It will only
//! get slower, so a run that could not finish at its present pace is refused early.

use std::sync::Arc;

use super::cells::Cells;
use super::hashlife::{HashLife, Tree};
use super::tiles::{TILE_BYTES, TILE_COST, Tiles};
use crate::error::Error;
use crate::life::kernels::kernel::Kernel;
use crate::life::rule::Rule;
use crate::run::{Context, Meter};

/// With fewer steps than this to go, a change to HashLife does not pay.
const TRIAL_STEPS: u64 = 2048;
/// The least work on tiles before the first trial.
const WORK_BEFORE_FIRST_TRIAL: u64 = 1 << 21;
/// The least generations on tiles before any trial.
const GENERATIONS_BETWEEN_TRIALS: u64 = 256;
/// The work after which a pattern can be taken for endless chaos. HashLife has had several trials
/// by then.
const WORK_BEFORE_GIVING_UP: u64 = 1 << 26;
/// How many times its first area such a pattern must keep busy. A soup that settles never does.
const ENDLESS_GROWTH: usize = 16;
/// The least live cells of such a pattern in a mean tile. Streams of gliders have far fewer.
const CHAOS_IN_A_TILE: u64 = 256;

/// How the unbounded plane is stepped. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Changes between the other two, during a run, to whichever is faster.
    #[default]
    Auto,
    /// A generation at a time, where something happens. Best for chaos and for short runs.
    Tiles,
    /// Ever longer leaps over a quadtree that remembers its futures. Best for regular patterns.
    HashLife,
}

/// The engine that holds the cells at present.
#[derive(Clone)]
pub(super) enum Running {
    Tiles(Tiles),
    HashLife(HashLife),
}

/// The unbounded plane, with what its engines have cost so far. Work is in a [`Meter`]'s units.
#[derive(Clone)]
pub(super) struct Plane {
    pub state: Running,
    pub engine: Engine,
    kernel: Arc<dyn Kernel>,
    /// The work on tiles before HashLife's next trial, which lasts at least an eighth of that.
    work_before_trial: u64,
    work_since_change: u64,
    last_on_tiles: TileCost,
    /// The number of tiles when they were first stepped.
    first_tiles: Option<usize>,
}

/// The work of one generation on tiles and the number of tiles then, to compare HashLife with.
#[derive(Clone, Copy)]
struct TileCost {
    work: u64,
    tiles: u64,
}

impl Plane {
    pub fn from_cells(cells: Cells, rule: Rule) -> Result<Self, Error> {
        rule.check_unbounded()?;
        (0..cells.blocks.len()).try_for_each(|index| cells.check_block(index))?;
        Ok(Self::new(Running::Tiles(Tiles::new(cells)), rule))
    }

    pub fn from_tree(tree: Tree, rule: Rule) -> Result<Self, Error> {
        rule.check_unbounded()?;
        let plane = Self::new(Running::HashLife(HashLife::new(tree)), rule);
        // People save as a tree what suits HashLife, so its first trial is long.
        Ok(Self { work_before_trial: 256 * WORK_BEFORE_FIRST_TRIAL, ..plane })
    }

    fn new(state: Running, rule: Rule) -> Self {
        Self {
            state,
            engine: Engine::Auto,
            kernel: rule.kernel(),
            work_before_trial: WORK_BEFORE_FIRST_TRIAL,
            work_since_change: 0,
            last_on_tiles: TileCost { work: TILE_COST, tiles: 1 },
            first_tiles: None,
        }
    }

    pub fn advance(&mut self, remaining: &mut u64, context: &Context) -> Result<(), Error> {
        let step_cost = match &self.state {
            Running::Tiles(tiles) => tiles.step_cost(),
            Running::HashLife(_) => self.last_on_tiles.work,
        };
        let mut meter = context.run_meter(step_cost, *remaining);
        let result = self.run(self.engine, &mut meter);
        *remaining = meter.remaining();
        result
    }

    fn run(&mut self, mut engine: Engine, meter: &mut Meter) -> Result<(), Error> {
        while meter.remaining() > 0 {
            // Run the whole loop inside the thread pool, rather than enter it anew for each round.
            if let Running::Tiles(tiles) = &self.state
                && let Some(pool) =
                    tiles.pool(meter.context).filter(|pool| pool.current_thread_index().is_none())
            {
                return pool.install(|| self.run(engine, meter));
            }
            match self.run_a_little(engine, meter) {
                // Once one engine has run out of memory, the other is the last hope.
                Err(Error::Memory { .. }) if engine == Engine::Auto => {
                    let on_tiles = matches!(self.state, Running::Tiles(_));
                    engine = if on_tiles { Engine::HashLife } else { Engine::Tiles };
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// Runs a round on tiles or takes a leap, and then changes engine if it is time to.
    fn run_a_little(&mut self, engine: Engine, meter: &mut Meter) -> Result<(), Error> {
        let (context, spent, wanted) = (meter.context, meter.spent(), meter.remaining());
        let change = match (&mut self.state, engine) {
            (Running::Tiles(_), Engine::HashLife) | (Running::HashLife(_), Engine::Tiles) => true,
            (Running::Tiles(tiles), _) => {
                let first_tiles = *self.first_tiles.get_or_insert(tiles.len());
                tiles.run_round(&*self.kernel, meter)?;
                let remaining = meter.remaining();
                if engine == Engine::Auto
                    && meter.spent() > WORK_BEFORE_GIVING_UP
                    && !meter.can_afford(remaining.saturating_mul(tiles.step_cost()))
                    && fills_the_plane(tiles, first_tiles)
                {
                    let what =
                        format!("running a pattern that keeps growing for {remaining} more steps");
                    return Err(Error::limit(what, "the work budget"));
                }
                if engine == Engine::Tiles && meter.is_hopeless() {
                    let what = format!("a run of {wanted} more steps on tiles");
                    return Err(Error::limit(what, "about two weeks of work"));
                }
                self.work_since_change += meter.spent() - spent;
                let work_before_trial =
                    self.work_before_trial.max(GENERATIONS_BETWEEN_TRIALS * tiles.step_cost());
                engine == Engine::Auto
                    && self.work_since_change >= work_before_trial
                    && remaining >= TRIAL_STEPS
            }
            (Running::HashLife(hashlife), _) => {
                hashlife.leap(&*self.kernel, meter)?;
                let (work, leapt) = (meter.spent() - spent, wanted - meter.remaining());
                self.work_since_change += work;
                // The short leaps that end a run say nothing about the pattern.
                let on_trial = engine == Engine::Auto && meter.remaining() >= leapt;
                on_trial
                    && self.work_since_change >= self.work_before_trial / 8
                    && self.tiles_would_win(work / leapt, context)
            }
        };
        if change { self.change_engine(context) } else { Ok(()) }
    }

    /// Whether tiles would do a generation in less work than `pace`, and fit in memory. Assumes
    /// that the same share of tiles is awake as when they last ran.
    fn tiles_would_win(&mut self, pace: u64, context: &Context) -> bool {
        let TileCost { work: cost, tiles: count } = self.last_on_tiles;
        let Running::HashLife(hashlife) = &self.state else { return false };
        if pace <= cost {
            return false;
        }
        let now = u64::try_from(hashlife.tree.live_blocks()).unwrap_or(u64::MAX).max(1);
        let scaled = u128::from(cost) * u128::from(now) / u128::from(count);
        let work = u64::try_from(scaled).unwrap_or(u64::MAX).max(TILE_COST);
        self.last_on_tiles = TileCost { work, tiles: now };
        pace > work && now <= (context.memory() / (2 * TILE_BYTES)) as u64
    }

    fn change_engine(&mut self, context: &Context) -> Result<(), Error> {
        self.state = match &mut self.state {
            Running::Tiles(tiles) => {
                let tree = Tree::from_cells(&tiles.cells, context)?;
                let count = tiles.cells.live_blocks().count().max(1) as u64;
                self.last_on_tiles = TileCost { work: tiles.step_cost(), tiles: count };
                self.work_before_trial = self.work_before_trial.max(self.work_since_change);
                Running::HashLife(HashLife::new(tree))
            }
            Running::HashLife(hashlife) => {
                hashlife.drop_futures();
                let cells = hashlife.tree.to_cells(context)?;
                self.work_before_trial =
                    self.work_before_trial.max(self.work_since_change).saturating_mul(2);
                Running::Tiles(Tiles::new(cells))
            }
        };
        self.work_since_change = 0;
        Ok(())
    }
}

/// Whether a pattern that began on `first_tiles` has spread far, and is dense and busy throughout.
fn fills_the_plane(tiles: &Tiles, first_tiles: usize) -> bool {
    tiles.awake.len() >= (ENDLESS_GROWTH * first_tiles).max(tiles.len() / 2)
        && tiles.cells.population() >= CHAOS_IN_A_TILE * tiles.len() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Neighbourhood, Point};
    use crate::testing::random_grid;

    #[test]
    fn endless_chaos_is_refused_early_unless_the_budget_covers_the_run() {
        let rule = Rule::new(Neighbourhood::Hex, &[2], &[1, 2]).unwrap();
        let soup = random_grid(30, 30, 24, 2);
        let run = |steps, budget| {
            let context = Context::new().with_budget(budget).with_memory(1);
            let mut plane = Plane::from_cells(soup.positions(1).collect(), rule).unwrap();
            let mut meter = context.run_meter(1, steps);
            // Skips the wait.
            meter.spend(WORK_BEFORE_GIVING_UP).unwrap();
            plane.run(Engine::Auto, &mut meter)
        };
        assert_eq!(run(700, None), Ok(()));
        assert!(matches!(run(1 << 40, None), Err(Error::Limit { .. })));
        assert_eq!(run(1 << 40, Some(u64::MAX)), Err(Error::Memory { mebibytes: 1 }));
    }

    #[test]
    fn chaos_pays_nothing_for_trials_in_a_short_run_and_little_in_a_long_one() {
        let rule = Rule::new(Neighbourhood::Hex, &[2], &[1, 2]).unwrap();
        let soup = random_grid(30, 30, 24, 2);
        let live = soup.iter().filter(|(_, value)| **value == 1).map(|(point, _)| point);
        let live: Vec<Point> = live.collect();
        let work = |engine, steps| {
            let (context, cells) = (Context::new(), live.iter().copied().collect());
            let (mut plane, mut meter) =
                (Plane::from_cells(cells, rule).unwrap(), context.run_meter(1, steps));
            plane.run(engine, &mut meter).unwrap();
            assert!(matches!(plane.state, Running::Tiles(_)));
            meter.spent()
        };
        assert_eq!(work(Engine::Auto, 1000), work(Engine::Tiles, 1000));
        let (auto, tiles) = (work(Engine::Auto, 3200), work(Engine::Tiles, 3200));
        assert!(auto > tiles && auto < tiles + tiles / 10, "{auto} against {tiles}");
    }
}
