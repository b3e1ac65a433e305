//! The in-place function against the engine, and against an allocation counter.

use grid_core::Context;
use lc289_life::{PUZZLE, game_of_life};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn boards() -> impl Strategy<Value = Vec<Vec<i32>>> {
    prop_oneof![1..10_usize, 62..67_usize, 1022..1027_usize, 2047..2051_usize]
        .prop_flat_map(|width| vec(vec(0..2, width), 1..6))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn matches_the_engine_and_allocates_nothing(mut board in boards(), steps in 1..4_u64) {
        let input = PUZZLE.parse(&format!("{board:?}")).unwrap();
        let expected = input.part1(&Context::new().with_steps(Some(steps))).unwrap();
        let heap = allocation_counter::measure(|| (0..steps).for_each(|_| game_of_life(&mut board)));
        prop_assert_eq!(heap.count_total, 0);
        prop_assert_eq!(expected, format!("{board:?}").replace(' ', "").into());
    }
}

#[test]
fn missing_cells_count_as_dead() {
    game_of_life(&mut []);
    let mut ragged = vec![vec![1], vec![1, 1, 0], vec![], vec![1, 1]];
    game_of_life(&mut ragged);
    assert_eq!(ragged, [vec![1], vec![1, 1, 0], vec![], vec![0, 0]]);
}
