//! What the property tests share: seeds, sizes and vector levels.

use std::cell::Cell;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::Grid;

thread_local! {
    pub static FORCED_LEVEL: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Runs `test` once for each vector level that this processor has.
pub fn at_every_level(mut test: impl FnMut()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        FORCED_LEVEL.set(Some(level));
        test();
    }
    FORCED_LEVEL.set(None);
}

/// Like [`at_every_level`], and at SSE4.2 as well, which only `dispatch_shuffles!` uses.
pub fn at_every_level_of_shuffles(mut test: impl FnMut()) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse4_2) = Level::new().as_sse4_2() {
        FORCED_LEVEL.set(Some(Level::Sse4_2(sse4_2)));
        test();
    }
    at_every_level(&mut test);
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(289);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A width or height that is tiny or near the edge of a word.
pub fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..20_usize, 62..=66_usize, 127..=129_usize]
}

/// Values below `kinds`, evenly spread.
pub fn random_grid(width: usize, height: usize, seed: u64, kinds: u8) -> Grid<u8> {
    let mut state = seed;
    let draw = |_| {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (((state >> 32) * u64::from(kinds)) >> 32) as u8
    };
    Grid::from_fn(width, height, draw).unwrap()
}
