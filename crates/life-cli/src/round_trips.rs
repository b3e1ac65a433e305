//! Tests that what is written reads back the same.

use std::path::Path;

use anyhow::Result;
use grid_core::{Cells, Context, Engine, Point};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::limits::Limits;
use crate::read;
use crate::world::World;
use crate::write::Output;

const NAMES: [&str; 6] = ["a.rle", "a.cells", "a.mc", "a.rle.gz", "a.cells.gz", "a.mc.gz"];
const FARTHEST: i64 = 9_000_000_000_000_000_000;

fn load_within(file: &[u8], limits: Limits, context: &Context) -> Result<World> {
    World::new(read::pattern(file, None, limits, context, drop)?, None, Engine::Auto, context)
}

fn load(file: &[u8]) -> World {
    load_within(file, Limits::DEFAULT, &Context::new()).unwrap()
}

fn save(world: &World, name: &str, limits: Limits, context: &Context) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    Output::new(Path::new(name))?.write(world, context, limits, &mut file, &drop)?;
    Ok(file)
}

/// Plaintext keeps only the cells, with their corner at the origin.
#[track_caller]
fn assert_same(saved: &World, name: &str, read: &World) {
    if name.contains(".cells") {
        let corner = saved.universe.bounds().map_or(Point::default(), |bounds| bounds.min);
        assert!(cells(read).iter().eq(cells(saved).iter().map(|cell| cell - corner)), "{name}");
    } else {
        assert!(cells(read) == cells(saved), "{name}");
        assert_eq!((read.generation(), read.notation), (saved.generation(), saved.notation));
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(289);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn cells(world: &World) -> Cells {
    world.universe.cells(&Context::new()).unwrap().into_owned()
}

/// Runs of (length, kind), where kind 0 ends rows, odd kinds are alive and the rest are dead.
fn runs() -> impl Strategy<Value = Vec<(i64, u8)>> {
    vec((prop_oneof![4 => 1..4_i64, 1 => 60..135_i64], 0..7_u8), 0..60)
}

proptest! {
    #![proptest_config(seeded(200))]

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

        for name in &NAMES[..3] {
            let saved = save(&first, name, Limits::DEFAULT, &context).unwrap();
            let mut resumed = load(&saved);
            assert_same(&first, name, &resumed);
            if *name == "a.cells" {
                continue;
            }
            let mut lines = saved.split(|&byte| byte == b'\n');
            prop_assert!(*name != "a.rle" || lines.all(|line| line.len() <= 70));
            resumed.advance(5, &context).unwrap();
            prop_assert_eq!(resumed.generation(), u128::from(generation) + 9);
            prop_assert_eq!(resumed.notation, long.notation);
            prop_assert_eq!(cells(&resumed), cells(&long));
        }
    }
}

/// RLE data that is tiny for its cells, or whose plaintext packs very well.
fn swelling_data() -> impl Strategy<Value = String> {
    prop_oneof![
        (1..40_000_u32).prop_map(|length| format!("{length}o")),
        (1..700_u32, 1..100_usize).prop_map(|(width, rows)| format!("{width}o$").repeat(rows)),
        (1..300_usize).prop_map(|count| "o64$".repeat(count)),
        (1..300_usize).prop_map(|count| "2o62b".repeat(count)),
        (1..900_u32).prop_map(|side| format!("o{side}${side}bo")),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The limits are scaled down, so that small patterns lie on both sides of them.
    #[test]
    fn limits_that_grow_with_the_file_never_stop_a_saved_one(
        data in swelling_data(), x in -70..70_i64, y in -70..70_i64,
        free_text in 0..100_000_u64, free_memory in 5_000..100_000_u64,
    ) {
        let world = load(format!("#CXRLE Pos={x},{y}\n{data}!").as_bytes());
        let (limits, context) = (Limits { free_text, free_memory, ..Limits::DEFAULT }, Context::new());
        for name in NAMES {
            let saved = save(&world, name, limits, &context).unwrap();
            assert_same(&world, name, &load_within(&saved, limits, &context).unwrap());
        }
    }

    #[test]
    fn text_is_saved_up_to_its_limit_and_no_further(runs in runs(), format in 0..3_usize) {
        let data = runs.iter().map(|&(length, kind)| format!("{length}{}", &"$ob"[usize::from(kind % 3)..][..1])).join("");
        let (world, context) = (load(format!("x = 0, y = 0\n{data}!").as_bytes()), Context::new());
        let size = save(&world, NAMES[format], Limits::DEFAULT, &context).unwrap().len() as u64;
        let [exact, short] = [size, size - 1].map(|text| Limits { text, ..Limits::DEFAULT });
        for name in [NAMES[format], NAMES[format + 3]] {
            let saved = save(&world, name, exact, &context).unwrap();
            assert_same(&world, name, &load_within(&saved, exact, &context).unwrap());
            prop_assert!(load_within(&saved, short, &context).is_err());
            prop_assert!(save(&world, name, short, &context).is_err());
        }
    }

    #[test]
    fn the_farthest_cells_and_the_last_generation_read_back(
        corners in vec((any::<[bool; 2]>(), 0..70_i64, 0..70_i64), 1..5), generations_left in 0..3_u64,
    ) {
        let side = |is_negative, inset| if is_negative { inset - FARTHEST } else { FARTHEST - inset };
        let mut list = corners.iter().map(|&([left, up], x, y)| format!("{} {}", side(left, x), side(up, y)));
        let generation = u128::MAX - u128::from(generations_left);
        let world = load(format!("#CXRLE Gen={generation}\n#Life 1.06\n{}", list.join("\n")).as_bytes());
        prop_assert!(world.check_steps(generations_left).is_ok());
        prop_assert!(world.check_steps(generations_left + 1).is_err());
        let is_small = world.universe.bounds().is_some_and(|area| area.width().max(area.height()) < 99);
        for name in NAMES {
            match save(&world, name, Limits::DEFAULT, &Context::new()) {
                Ok(saved) => assert_same(&world, name, &load(&saved)),
                Err(_) => prop_assert!(name.contains(".cells") && !is_small),
            }
        }
    }
}

#[test]
fn what_is_saved_under_a_memory_limit_reads_back_under_it() {
    let tight = Context::new().with_memory(1);
    let mut refused = Vec::new();
    // 1 MiB holds 873 blocks. Moved to the origin, these two rows take twice as many as before.
    for (blocks, name) in [430, 440, 870].into_iter().cartesian_product(NAMES) {
        let file = format!("#CXRLE Pos=0,5\n{0}${0}!", "o63b".repeat(blocks));
        let world = load_within(file.as_bytes(), Limits::DEFAULT, &tight).unwrap();
        match save(&world, name, Limits::DEFAULT, &tight) {
            Ok(saved) => {
                assert_same(&world, name, &load_within(&saved, Limits::DEFAULT, &tight).unwrap())
            }
            Err(_) => refused.push((blocks, name)),
        }
    }
    assert!(
        refused.into_iter().eq([440, 870].into_iter().cartesian_product(["a.cells", "a.cells.gz"]))
    );
}
