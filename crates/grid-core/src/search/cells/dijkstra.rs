//! Dijkstra's search: with a bucket for each total while costs are small, and a heap otherwise.

use super::cost::{Cost, narrow};
use super::graph::Graph;
use super::visitors::{Arrival, Watcher};
use crate::search::radix_heap::RadixHeap;

/// A few buckets suit digits. More than the second number take too long to look through.
const BUCKET_COUNTS: [usize; 2] = [16, 256];

/// A search with too few buckets starts again, so `watcher` may hear of a cell more than once.
pub fn search(graph: impl Graph, starts: &[u32], watcher: &mut impl Watcher) -> Option<Arrival> {
    let mut tries = BUCKET_COUNTS.into_iter();
    let by_buckets = tries.find_map(|count| with_buckets(graph, starts, watcher, count).ok());
    by_buckets.unwrap_or_else(|| with_heap(graph, starts, watcher))
}

/// A cost reaches past the last bucket, or a total past 32 bits.
struct TooDear;

/// Dial's form: the cells that wait are never more than the dearest step apart, so a ring of
/// buckets keeps them sorted. `count` is a power of two.
#[inline(never)]
fn with_buckets(
    graph: impl Graph,
    starts: &[u32],
    watcher: &mut impl Watcher,
    count: usize,
) -> Result<Option<Arrival>, TooDear> {
    let mut totals = vec![u32::MAX; graph.cell_count()];
    let totals = &mut totals[..graph.cell_count()];
    starts.iter().for_each(|&start| totals[start as usize] = 0);
    let mut ring = vec![Vec::new(); count];
    ring[0].extend(starts);
    let (mut now, mut waiting, mut improved) = (0_u32, starts.len(), Vec::new());
    while waiting > 0 {
        let bucket = &mut ring[now as usize & (count - 1)];
        if bucket.is_empty() {
            now += 1;
            continue;
        }
        if now >= u32::MAX - count as u32 {
            return Err(TooDear);
        }
        waiting -= bucket.len();
        let (mut cost_bits, mut found) = (0, 0);
        for cell in bucket.iter().map(|&cell| cell as usize) {
            if totals[cell] != now {
                continue;
            }
            if watcher.arrives(cell, now.into()) {
                return Ok(Some((cell, now.into())));
            }
            graph.steps_from(
                cell,
                #[inline(always)]
                |to, cost| {
                    cost_bits |= cost.unwrap_or(0);
                    let total = cost.map_or(u32::MAX, |cost| now.saturating_add(clamped(cost)));
                    let is_better = total < totals[to];
                    totals[to] = totals[to].min(total);
                    // Which steps are better is hard to predict, so each is written after the
                    // last that was, and only then counted.
                    match improved.get_mut(found) {
                        Some(slot) => *slot = to as u32,
                        None => improved = grown(std::mem::take(&mut improved), to as u32),
                    }
                    found += usize::from(is_better);
                    if is_better {
                        watcher.improves(cell, to);
                    }
                },
            );
        }
        if cost_bits >= count as u64 {
            return Err(TooDear);
        }
        bucket.clear();
        for &cell in &improved[..found] {
            ring[totals[cell as usize] as usize & (count - 1)].push(cell);
            waiting += 1;
        }
    }
    Ok(None)
}

/// By value, since a borrowed list would have to live in memory rather than in registers.
#[cold]
fn grown(mut list: Vec<u32>, filler: u32) -> Vec<u32> {
    list.resize(2 * list.len() + 16, filler);
    list
}

#[inline(always)]
fn clamped(cost: u64) -> u32 {
    cost.try_into().unwrap_or(u32::MAX)
}

#[inline(never)]
fn with_heap<G: Graph>(graph: G, starts: &[u32], watcher: &mut impl Watcher) -> Option<Arrival> {
    // Each total is stored plus 1, so that 0 can stand for a cell that no way has reached.
    let mut totals = vec![<G::Cost as Cost>::Total::default(); graph.cell_count()];
    let known = |stored: <G::Cost as Cost>::Total| stored.into().wrapping_sub(1);
    starts.iter().for_each(|&start| totals[start as usize] = narrow::<G::Cost>(1));
    let mut heap = RadixHeap::new(starts);
    while let Some((now, cell)) = heap.pop() {
        if known(totals[cell]) != now {
            continue;
        }
        if watcher.arrives(cell, now) {
            return Some((cell, now));
        }
        graph.steps_from(cell, |to, cost| {
            if let Some(total) = cost.map(|cost| now + u128::from(cost))
                && total < known(totals[to])
            {
                totals[to] = narrow::<G::Cost>(total + 1);
                heap.push(total, to);
                watcher.improves(cell, to);
            }
        });
    }
    None
}
