//! The unbounded plane, and the choice between its two engines.
//!
//! Nothing short of running a pattern tells whether it is regular enough for HashLife. So tiles
//! run for a while, HashLife gets a trial that costs a fraction of that, and whichever does a
//! generation in less work goes on. Each lost trial makes the next one rarer and longer.

use std::sync::Arc;

use super::Cells;
use super::hashlife::{HashLife, Tree};
use super::tiles::{TILE_BYTES, TILE_COST, Tiles};
use crate::bits::Kernel;
use crate::{Context, Error, Meter, Rule};

/// With fewer steps than this to go, a change to HashLife does not pay.
const TRIAL_STEPS: u64 = 2048;
/// The least work on tiles before the first trial, and the least generations before any.
const FIRST_PATIENCE: u64 = 1 << 21;
const PATIENT_GENERATIONS: u64 = 256;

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

#[derive(Clone)]
pub(super) enum State {
    Tiles(Tiles),
    Leaps(HashLife),
}

#[derive(Clone)]
pub(super) struct Plane {
    pub state: State,
    pub engine: Engine,
    kernel: Arc<dyn Kernel>,
    /// The work that tiles do before the next trial.
    patience: u64,
    /// The work done since the last change of engine.
    stint: u64,
    /// The work of a generation on tiles, and the number of tiles, when last known.
    tiled: (u64, u64),
}

impl Plane {
    pub fn from_cells(cells: Cells, rule: Rule) -> Self {
        Self::new(rule, |kernel| State::Tiles(Tiles::new(cells, kernel)))
    }

    pub fn from_tree(tree: Tree, rule: Rule) -> Self {
        let plane = Self::new(rule, |kernel| State::Leaps(HashLife::new(tree, kernel)));
        // People save as a tree what suits HashLife, so its first trial is long.
        Self { patience: 256 * FIRST_PATIENCE, ..plane }
    }

    fn new(rule: Rule, state: impl FnOnce(Arc<dyn Kernel>) -> State) -> Self {
        let kernel = rule.kernel();
        let (state, engine) = (state(kernel.clone()), Engine::Auto);
        Self { state, engine, kernel, patience: FIRST_PATIENCE, stint: 0, tiled: (TILE_COST, 1) }
    }

    pub fn advance(&mut self, remaining: &mut u64, context: &Context) -> Result<(), Error> {
        let step_cost = match &self.state {
            State::Tiles(tiles) => tiles.step_cost(),
            State::Leaps(_) => self.tiled.0,
        };
        self.run(self.engine, remaining, context, &mut context.run_meter(step_cost, *remaining))
    }

    fn run(
        &mut self,
        mut engine: Engine,
        remaining: &mut u64,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        while *remaining > 0 {
            // Staying in the pool saves waking a thread at each round.
            if let State::Tiles(tiles) = &self.state
                && let Some(pool) =
                    tiles.pool(context).filter(|pool| pool.current_thread_index().is_none())
            {
                return pool.install(|| self.run(engine, remaining, context, meter));
            }
            match self.run_a_little(engine, remaining, context, meter) {
                // Once one engine has run out of memory, the other is the last hope.
                Err(Error::Memory { .. }) if engine == Engine::Auto => {
                    let on_tiles = matches!(self.state, State::Tiles(_));
                    engine = if on_tiles { Engine::HashLife } else { Engine::Tiles };
                }
                result => result?,
            }
        }
        Ok(())
    }

    fn run_a_little(
        &mut self,
        engine: Engine,
        remaining: &mut u64,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (spent, wanted) = (meter.spent(), *remaining);
        let change = match (&mut self.state, engine) {
            (State::Tiles(_), Engine::HashLife) | (State::Leaps(_), Engine::Tiles) => true,
            (State::Tiles(tiles), _) => {
                tiles.run_round(remaining, context, meter)?;
                if engine == Engine::Tiles && meter.is_hopeless() {
                    let what = format!("a run of {wanted} more steps on tiles");
                    return Err(Error::limit(what, "about two weeks of work"));
                }
                self.stint += meter.spent() - spent;
                let patience = self.patience.max(PATIENT_GENERATIONS * tiles.step_cost());
                engine == Engine::Auto && self.stint >= patience && *remaining >= TRIAL_STEPS
            }
            (State::Leaps(hashlife), _) => {
                hashlife.leap(remaining, context, meter)?;
                let work = meter.spent() - spent;
                self.stint += work;
                // The short leaps that end a run say nothing about the pattern.
                let on_trial = engine == Engine::Auto && *remaining >= wanted - *remaining;
                let pace = work / (wanted - *remaining);
                on_trial && self.stint >= self.patience / 8 && self.tiles_would_win(pace, context)
            }
        };
        if change { self.change_engine(context) } else { Ok(()) }
    }

    /// Assumes that the same share of tiles is awake as when they last ran.
    fn tiles_would_win(&mut self, pace: u64, context: &Context) -> bool {
        let (cost, count) = self.tiled;
        let State::Leaps(hashlife) = &self.state else { return false };
        if pace <= cost {
            return false;
        }
        let now = u64::try_from(hashlife.tree.live_blocks()).unwrap_or(u64::MAX).max(1);
        let scaled = u128::from(cost) * u128::from(now) / u128::from(count);
        self.tiled = (u64::try_from(scaled).unwrap_or(u64::MAX).max(TILE_COST), now);
        pace > self.tiled.0 && now <= (context.memory() / (2 * TILE_BYTES)) as u64
    }

    fn change_engine(&mut self, context: &Context) -> Result<(), Error> {
        let kernel = self.kernel.clone();
        self.state = match &mut self.state {
            State::Tiles(tiles) => {
                let tree = Tree::from_cells(&tiles.cells, context)?;
                self.tiled = (tiles.step_cost(), tiles.cells.live_blocks().count().max(1) as u64);
                self.patience = self.patience.max(self.stint);
                State::Leaps(HashLife::new(tree, kernel))
            }
            State::Leaps(hashlife) => {
                hashlife.forget();
                let cells = hashlife.tree.to_cells(context)?;
                self.patience = self.patience.saturating_mul(2).max(self.stint.saturating_mul(2));
                State::Tiles(Tiles::new(cells, kernel))
            }
        };
        self.stint = 0;
        Ok(())
    }
}
