//! Shares a pass between threads.
//!
//! The margin between two threads' rows is worked out twice, so each thread gets a single slab of
//! whole rows. To finish together on cores of unequal speed, slabs are sized by recent pace.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::buffer::Scratch;
use super::pass::BoardPass;

/// One thread's buffer and recent speed.
#[derive(Clone)]
pub(super) struct Worker {
    scratch: Scratch,
    /// The speed, relative to the mean of all workers.
    pace: f64,
}

impl Default for Worker {
    #[inline]
    fn default() -> Self {
        Self { scratch: Scratch::default(), pace: 1.0 }
    }
}

/// Fills `rows`. With several workers, this must run in a pool of as many threads.
#[inline]
pub(super) fn share(pass: &BoardPass, mut rows: &mut [u64], workers: &mut [Worker]) {
    if let [only] = workers {
        return pass.run(0, rows, &mut only.scratch);
    }
    let (height, stride) = (pass.from.height(), pass.from.stride());
    let total: f64 = workers.iter().map(|worker| worker.pace).sum();
    let (count, mut top, mut so_far) = (workers.len(), 0, 0.0);
    let slabs = workers.iter_mut().enumerate().map(|(index, worker)| {
        so_far += worker.pace / total;
        let bottom =
            if index + 1 == count { height } else { height.min((so_far * height as f64) as usize) };
        let slab = rows.split_off_mut(..(bottom - top) * stride).unwrap_or_default();
        Mutex::new((std::mem::replace(&mut top, bottom), slab, &mut worker.scratch))
    });
    let slabs: Vec<_> = slabs.collect();

    let (start, working) = (Instant::now(), AtomicUsize::new(count));
    let paces = rayon_core::broadcast(|thread| {
        let (top, slab, scratch) = &mut *slabs[thread.index()].lock().expect("one thread has it");
        if !slab.is_empty() {
            pass.run(*top, slab, scratch);
        }
        let time = start.elapsed();
        working.fetch_sub(1, Ordering::Relaxed);
        // Waking a core that has gone to sleep takes longer than a short wait.
        while working.load(Ordering::Relaxed) > 0 && start.elapsed() < 2 * time {
            std::thread::yield_now();
        }
        (slab.len() + 1) as f64 / (time.as_nanos() + 1) as f64
    });
    let mean = paces.iter().sum::<f64>() / count as f64;
    for (worker, pace) in workers.iter_mut().zip(paces) {
        worker.pace = (worker.pace + (pace / mean).clamp(0.5, 2.0)) / 2.0;
    }
}
