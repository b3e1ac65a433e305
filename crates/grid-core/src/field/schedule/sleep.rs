//! Skips the strips of a large field near which nothing has changed.

use std::sync::Arc;

use super::stencil::Stencil;
use crate::field::storage::layout::{Layout, Strip};
use crate::field::storage::sheet::Sheet;

/// With fewer strips, watching them costs more than it saves.
const FEWEST_STRIPS: usize = 12;
/// Less than half a strip's width, so that a step's changes reach only the strips around.
const MOST_TOTAL_REACH: i64 = 16;

/// Which strips a step has to sweep.
///
/// A strip *sleeps* once it and those around it have stayed the same for a whole period of the rule.
/// Both buffers then hold its state, so a step can leave it alone.
pub(super) struct Sleep {
    pub layout: Arc<Layout>,
    torus: bool,
    period: u64,
    /// For each strip, the steps until it has been still for a period.
    restless: Vec<u64>,
    awake: Vec<bool>,
    /// The awake strips with those around them, which earlier stages need, and then without.
    pub strips: [Vec<Strip>; 2],
}

impl Sleep {
    pub fn new(layout: &Arc<Layout>, rule: &Stencil, torus: bool) -> Option<Self> {
        let reach = rule.influence.reach;
        let local = !rule.far_reaching && reach.x.max(reach.y) <= MOST_TOTAL_REACH;
        let period =
            rule.short_period().filter(|_| local && layout.strips.len() >= FEWEST_STRIPS)?;
        let (restless, awake) =
            (vec![period; layout.strips.len()], vec![true; layout.strips.len()]);
        let strips = [layout.strips.clone(), layout.strips.clone()];
        Some(Self { layout: layout.clone(), torus, period, restless, awake, strips })
    }

    /// Takes the sheets before and after a step, and says whether any cell changed.
    pub fn note_step(&mut self, before: &Sheet, after: &Sheet) -> bool {
        let mut changed = false;
        for (index, restless) in self.restless.iter_mut().enumerate() {
            *restless = restless.saturating_sub(1);
            if self.awake[index] && after.differs(before, &self.layout.strips[index..=index]) {
                (*restless, changed) = (self.period, true);
            }
        }
        let restless: Vec<_> = self.restless.iter().map(|&steps| steps > 0).collect();
        self.awake = self.with_those_around(&restless);
        let needed = self.with_those_around(&self.awake);
        for (strips, chosen) in self.strips.iter_mut().zip([&needed, &self.awake]) {
            strips.clear();
            let all = self.layout.strips.iter().zip(chosen);
            strips.extend(all.filter(|(_, chosen)| **chosen).map(|(strip, _)| strip));
        }
        changed
    }

    fn with_those_around(&self, chosen: &[bool]) -> Vec<bool> {
        let Layout { columns, bands, .. } = *self.layout;
        let mut across = chosen.to_vec();
        for (from, to) in chosen.chunks(columns).zip(across.chunks_mut(columns)) {
            self.for_each_pair(columns, |a, b| to[a] |= from[b]);
        }
        let mut all = across.clone();
        self.for_each_pair(bands, |a, b| {
            let (to, from) = (&mut all[a * columns..][..columns], &across[b * columns..]);
            to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
        });
        all
    }

    /// Visits each two of `count` columns or bands that can affect each other, in both orders.
    fn for_each_pair(&self, count: usize, mut visit: impl FnMut(usize, usize)) {
        let mut both = |a, b| {
            visit(a, b);
            visit(b, a);
        };
        (1..count).for_each(|at| both(at - 1, at));
        // The last may be a single cell thick, so a change can pass right through it.
        if self.torus && count > 2 {
            both(0, count - 1);
            both(0, count - 2);
        }
    }
}
