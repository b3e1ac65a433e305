//! What is written reads back the same.

use grid_core::{Cells, Context, Engine, Point};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::world::World;
use crate::{read, write};

fn load(file: &[u8]) -> World {
    let context = Context::new();
    World::new(read::bytes(file, &context).unwrap(), None, Engine::Auto, &context).unwrap()
}

fn cells(world: &World) -> Cells {
    world.universe.cells(&Context::new()).unwrap().into_owned()
}

/// Runs of (length, kind), where kind 0 ends rows, odd kinds are alive and the rest are dead.
fn runs() -> impl Strategy<Value = Vec<(i64, u8)>> {
    vec((prop_oneof![4 => 1..4_i64, 1 => 60..135_i64], 0..7_u8), 0..60)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn saving_and_resuming_is_one_long_run(
        runs in runs(),
        (rule, x, y) in prop_oneof![
            ("B3/S23|B36/S23|B2/S12H|B1/S1V", -100..100_i64, -100..100_i64),
            ("Life", -1_i64 << 62..1 << 62, -1_i64 << 62..1 << 62),
            ("B3/S23:[TP]3001,2000", Just(-1500), Just(-1000)),
        ],
        generation: u64,
    ) {
        let mut file = format!("#CXRLE Pos={x},{y} Gen={generation}\nx = 0, y = 0, rule = {rule}\n");
        let (mut expected, mut at) = (Cells::new(), Point::new(x, y));
        for (length, kind) in runs {
            file += &format!("{length}{}", ['$', 'o', 'b', 'o', 'b', 'o', 'b'][usize::from(kind)]);
            (0..length * i64::from(kind % 2)).for_each(|x| expected.insert(at + Point::new(x, 0)));
            at = if kind == 0 { Point::new(x, at.y + length) } else { at + Point::new(length, 0) };
        }
        let (mut first, context) = (load(file.as_bytes()), Context::new());
        prop_assert_eq!(cells(&first), expected);
        let mut long = load(file.as_bytes());
        long.advance(9, &context).unwrap();
        first.advance(4, &context).unwrap();

        for (ending, format) in write::FORMATS {
            let mut saved = Vec::new();
            format(&first, &context, &mut saved).unwrap();
            let mut resumed = load(&saved);
            if ending == ".cells" {
                let corner = first.universe.bounds().map_or(Point::default(), |bounds| bounds.min);
                prop_assert_eq!(cells(&resumed), cells(&first).iter().map(|cell| cell - corner).collect());
                continue;
            }
            let mut lines = saved.split(|&byte| byte == b'\n');
            prop_assert!(ending != ".rle" || lines.all(|line| line.len() <= 70));
            resumed.advance(5, &context).unwrap();
            prop_assert_eq!(resumed.generation(), u128::from(generation) + 9);
            prop_assert_eq!(resumed.notation, long.notation);
            prop_assert_eq!(cells(&resumed), cells(&long));
        }
    }
}
