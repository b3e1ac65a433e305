//! What a field refuses, and that it is whole afterwards.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::rules::{by_table, copy_from, life};
use crate::bits::Bitmap;
use crate::error::Error;
use crate::field::{Beyond, Field, Stencil, Table};
use crate::geometry::{Heading, Point};
use crate::run::{Context, cycle};
use crate::stencil;

stencil! {
    fn ever_further([a], step % _) { a.at(step as i64, 0) }
    fn second_to_first([_, b]) { b }
}

fn blank(width: usize, height: usize) -> Field {
    Field::new(&[Bitmap::new(width, height).unwrap()], ".#", Beyond::Dead).unwrap()
}

#[test]
fn a_run_stops_at_its_limits() {
    let grows = by_table(&Table::from_fn(|index| index.count_ones() % 2 == 1));
    let seed = Field::parse("#", ".#", Beyond::Endless).unwrap();
    let few_steps = Context::new().with_budget(Some(40));
    assert_eq!(seed.clone().settle(&grows, &few_steps), Err(Error::Budget { steps: 40 }));
    let little_memory = Context::new().with_memory(1);
    let refusal = seed.clone().advance(&grows, 1 << 40, &little_memory);
    assert_eq!(refusal, Err(Error::Memory { mebibytes: 1 }));

    let mut row = Field::parse(&"#".repeat(1 << 18), ".#", Beyond::Dead).unwrap();
    assert_eq!(row.advance(&life(), 1, &little_memory), Err(Error::Memory { mebibytes: 1 }));
    assert!(row.sheet.layout.folded, "the refusal comes before the row is laid out anew");

    let mut ship = Field::parse(".#..#\n#....\n#...#\n####.", ".#", Beyond::Endless).unwrap();
    assert_eq!(ship.clone().settle(&life(), &Context::new()), Ok(None));
    let far_west = |ship: &Field| ship.area().min.x <= -500;
    assert_eq!(ship.clone().advance_until(&life(), &Context::new(), far_west), Ok(Some(999)));
    let too_far = ship.advance(&life(), u64::MAX, &Context::new()).unwrap_err();
    assert!(too_far.to_string().contains("distance"), "{too_far}");
}

#[test]
fn every_run_checks_its_own_memory_limit() {
    // A plane of this size takes 0.58 MiB.
    let (mut field, within) =
        (blank(2048, 2048), |mebibytes| Context::new().with_memory(mebibytes));
    assert_eq!(field.advance(&life(), 1, &within(2)), Ok(()));
    assert_eq!(field.advance(&life(), 1, &within(1)), Err(Error::Memory { mebibytes: 1 }));
    assert_eq!(field.settle(&life(), &within(1)), Err(Error::Memory { mebibytes: 1 }));
    assert_eq!(field.find_cycle(&life(), &within(3)), Err(Error::Memory { mebibytes: 3 }));
    assert!(field.find_cycle(&life(), &within(4)).is_ok());
    assert_eq!((field.steps(), field.area().width()), (1, 2048));
}

#[test]
fn an_edit_grows_a_field_only_so_far() {
    let mut field = Field::parse("#..", ".#x", Beyond::Endless).unwrap();
    field.set('x', Point::new(-900, 3), true).unwrap();
    let refusal = field.put('#', Point::new(60_000, 60_000)).unwrap_err();
    assert!(refusal.to_string().contains("64 MiB"), "{refusal}");
    assert_eq!(field.set('#', Point::new(1 << 40, 1 << 40), false), Ok(()));
    assert!(field.set('#', Point::new(i64::MIN, 0), true).is_err());
    field.step(&second_to_first()).unwrap();
    assert!(field.cells('#').unwrap().eq([Point::new(-900, 3)]));
    assert!(field.step(&life()).unwrap_err().to_string().contains("reads 1 planes"));
}

#[test]
fn an_offset_that_is_too_far_is_an_error() {
    for start in
        ["#...#", &"#...".repeat(50)].map(|row| Field::parse(row, ".#", Beyond::Dead).unwrap())
    {
        let mut field = start.clone();
        let refusal = field.step(&copy_from(Point::new(0, i64::MIN))).unwrap_err();
        assert!(refusal.to_string().contains("2 cells each way"), "{refusal}");
        let refusal = field.advance(&ever_further(), 9, &Context::new()).unwrap_err();
        assert!(refusal.to_string().starts_with("`at("), "{refusal}");

        let mut expected = start.clone();
        expected.advance(&ever_further(), field.steps(), &Context::new()).unwrap();
        assert_eq!(field, expected);
    }
}

#[test]
fn a_faulty_legend_is_an_error() {
    for legend in [&('0'..='z').collect::<String>(), "0", "010"] {
        let refusal = Field::parse("0", legend, Beyond::Dead).unwrap_err();
        assert!(refusal.message().contains("from 2 to 65 different symbols"), "{refusal}");
    }
}

#[test]
fn an_unknown_symbol_is_an_error_where_there_can_be_one() {
    let refusal = blank(2, 2).population('x').unwrap_err().to_string();
    assert_eq!(refusal, r#"'x' is not in the legend ".#""#);
    assert!(blank(2, 2).total(&life(), 1, 'x', &Context::new()).is_err());
}

#[test]
fn a_slide_needs_dead_edges() {
    let mut ring = blank(2, 2).with_edges('#', Beyond::Torus).unwrap();
    assert!(
        ring.step(&Stencil::slide(Heading::East)).unwrap_err().to_string().contains("dead edges")
    );
}

#[test]
fn the_runs_inside_a_skip_share_its_budget() {
    let context = Context::new().with_budget(Some(500));
    let (mut state, east) = ((0, blank(100, 2)), copy_from(Point::LEFT));
    let ended = cycle::try_skip(&mut state, 400, &mut context.meter(1), |(rounds, row)| {
        *rounds += 1;
        row.put('#', Point::ORIGIN)?;
        row.settle(&east, &context).map(drop)
    });
    assert_eq!((ended, state.0), (Err(Error::Budget { steps: 500 }), 5));
}

#[test]
fn single_steps_inside_a_skip_count_as_work() {
    let reported = AtomicBool::new(false);
    let report = |_, _| reported.store(true, Relaxed);
    let (mut state, rule) = ((0, blank(2048, 2048)), life());
    // By the stated cost alone, these steps are far too little work for a report of progress.
    cycle::try_skip(
        &mut state,
        400,
        &mut Context::new().with_progress(&report).meter(1),
        |state| {
            state.0 += 1;
            state.1.step(&rule)
        },
    )
    .unwrap();
    assert!(reported.load(Relaxed));
}

#[test]
fn the_runs_and_steps_of_a_round_count_as_work() {
    let reported = AtomicBool::new(false);
    let report = |_, _| reported.store(true, Relaxed);
    let (context, east) = (Context::new().with_progress(&report), copy_from(Point::LEFT));
    let by_steps = |row: &mut Field| (0..100).try_for_each(|_| row.step(&east));
    let by_runs = |row: &mut Field| row.advance(&east, 100, &context);
    // Neither one run nor the rounds' own cost is enough work for a report of progress.
    for round in [&by_steps as &dyn Fn(&mut Field) -> _, &by_runs] {
        let mut row = Field::parse("#", ".#", Beyond::Endless).unwrap();
        row.repeat(2000, &context, round).unwrap();
        assert!(reported.swap(false, Relaxed));
    }
}

#[test]
fn runs_under_another_context_leave_the_budget_alone() {
    let (context, east) = (Context::new().with_budget(Some(500)), copy_from(Point::LEFT));
    let ended = cycle::try_skip(&mut 0, 400, &mut context.meter(1), |rounds| {
        *rounds += 1;
        let mut row = blank(100, 2);
        row.put('#', Point::ORIGIN)?;
        row.settle(&east, &Context::new()).map(drop)
    });
    assert_eq!(ended, Ok(()));
}
