//! Dijkstra's algorithm over cells, with a bucket queue for small costs and a heap for others.

use super::cost::{Cost, narrow};
use super::graph::CellGraph;
use super::visitors::{Arrival, Visitor};
use crate::search::radix_heap::RadixHeap;

/// The sizes of bucket queue to try. The first suits digits. With more buckets than the second,
/// passing the empty ones would take longer than a heap.
const BUCKET_COUNTS: [usize; 2] = [16, 256];

/// A search with too few buckets starts again, so `visitor` may hear of a cell more than once.
pub fn search(
    graph: impl CellGraph,
    starts: &[u32],
    visitor: &mut impl Visitor,
) -> Option<Arrival> {
    let mut tries = BUCKET_COUNTS.into_iter();
    let by_buckets = tries.find_map(|count| with_buckets(graph, starts, visitor, count).ok());
    let totals = || vec![Default::default(); graph.cell_count()];
    by_buckets.unwrap_or_else(|| with_heap(graph, starts, visitor, &mut totals()))
}

/// The bucket queue's reason to give up: a cost reaches past the last bucket, or a total past 32 bits.
struct TooCostly;

/// Dial's algorithm: the cells that wait are never more than the costliest step apart, so a ring of
/// buckets keeps them sorted. `count` is a power of two.
#[inline(never)]
fn with_buckets(
    graph: impl CellGraph,
    starts: &[u32],
    visitor: &mut impl Visitor,
    count: usize,
) -> Result<Option<Arrival>, TooCostly> {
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
            return Err(TooCostly);
        }
        waiting -= bucket.len();
        let (mut cost_bits, mut found) = (0, 0);
        for cell in bucket.iter().map(|&cell| cell as usize) {
            if totals[cell] != now {
                continue;
            }
            if visitor.settle(cell, now.into()) {
                return Ok(Some((cell, now.into())));
            }
            graph.steps_from(
                cell,
                #[inline(always)]
                |to, step| {
                    let cost = graph.cost(step);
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
                    visitor.relax(cell, to, is_better);
                },
            );
        }
        if cost_bits >= count as u64 {
            return Err(TooCostly);
        }
        bucket.clear();
        for &cell in &improved[..found] {
            ring[totals[cell as usize] as usize & (count - 1)].push(cell);
            waiting += 1;
        }
    }
    Ok(None)
}

/// A longer `list`. It is taken by value, because a borrowed list could not stay in registers.
#[cold]
fn grown(mut list: Vec<u32>, filler: u32) -> Vec<u32> {
    list.resize(2 * list.len() + 16, filler);
    list
}

#[inline(always)]
fn clamped(cost: u64) -> u32 {
    cost.try_into().unwrap_or(u32::MAX)
}

/// Each of `totals` starts as 0, which stands for a cell that no way has reached. A total is stored
/// plus 1.
#[inline(never)]
pub fn with_heap<G: CellGraph>(
    graph: G,
    starts: &[u32],
    visitor: &mut impl Visitor,
    totals: &mut [<G::Cost as Cost>::Total],
) -> Option<Arrival> {
    let known = |stored: <G::Cost as Cost>::Total| stored.into().wrapping_sub(1);
    starts.iter().for_each(|&start| totals[start as usize] = narrow::<G::Cost>(1));
    let mut heap = RadixHeap::new(starts);
    while let Some((now, cell)) = heap.pop() {
        if known(totals[cell]) != now {
            continue;
        }
        if visitor.settle(cell, now) {
            return Some((cell, now));
        }
        if visitor.ends_ways(cell) {
            continue;
        }
        graph.steps_from(cell, |to, step| {
            if let Some(total) = graph.cost(step).map(|cost| now + u128::from(cost))
                && total < known(totals[to])
            {
                totals[to] = narrow::<G::Cost>(total + 1);
                heap.push(total, to);
                visitor.relax(cell, to, true);
            }
        });
    }
    None
}
