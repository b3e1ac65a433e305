//! Runs that skip steps or strips, against single steps, which the other tests hold to the oracle.

use std::collections::HashSet;
use std::rc::Rc;

use proptest::prelude::*;

use super::oracle::{Oracle, beyond};
use super::rules::{life, limp};
use crate::bits::Bitmap;
use crate::field::{Beyond, Field, Stencil};
use crate::geometry::{Heading, Point};
use crate::run::Context;
use crate::run::cycle::{self, Cycle, Search};
use crate::stencil;
use crate::testing::{at_every_level, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn skipping_cycles_changes_no_result(
        size in (1..12_usize, 1..12_usize),
        seed: u64,
        beyond in beyond(),
        steps in 257..700_u64,
        (limps, blanks) in any::<(bool, bool)>(),
    ) {
        let start = Oracle::random(size, seed, 1, beyond).field();
        let rule = if limps { life().then(limp()) } else { life() };
        let symbol = if blanks && beyond != Beyond::Endless { '.' } else { 'a' };
        let (mut stepped, mut total) = (start.clone(), 0);
        for _ in 0..steps {
            stepped.step(&rule).unwrap();
            total += u128::from(stepped.population(symbol).unwrap());
        }
        let mut skipped = start.clone();
        prop_assert_eq!(skipped.total(&rule, steps, symbol, &Context::new()), Ok(total));
        prop_assert_eq!((skipped.steps(), &skipped), (steps, &stepped));

        let mut repeated = start.clone();
        repeated.repeat(steps, &Context::new(), |field| field.step(&rule)).unwrap();
        prop_assert_eq!((repeated.steps(), &repeated), (steps, &stepped));

        // The field is only a part of this state.
        let mut state = (7, vec![start]);
        cycle::try_skip(&mut state, steps, &mut Context::new().meter(1), |(_, all)| all[0].step(&rule)).unwrap();
        prop_assert_eq!((state.1[0].steps(), &state.1[0]), (steps, &stepped));
    }

    #[test]
    fn the_first_symbol_is_counted_among_several_planes(size in (1..14_usize, 1..14_usize), seed: u64) {
        let start = Oracle::random(size, seed, 2, Beyond::Dead).field();
        let (mut stepped, mut total) = (start.clone(), 0);
        for _ in 0..40 {
            stepped.step(&mingle()).unwrap();
            total += stepped.to_string().matches('.').count() as u128;
        }
        prop_assert_eq!(start.clone().total(&mingle(), 40, '.', &Context::new()), Ok(total));
    }

    #[test]
    fn skipping_spins_changes_no_result(size in (1..14_usize, 1..14_usize), seed: u64, steps in 257..400_u64) {
        let spin = Heading::ALL.map(Stencil::slide).into_iter().reduce(Stencil::then).unwrap();
        let noise = Oracle::random(size, seed, 3, Beyond::Dead);
        let cell = |at| [2, 1, 1, 1, 0, 0, 0, 0][usize::from(noise.cell(at))];
        let mut skipped = Oracle::from_fn(size, 2, Beyond::Dead, cell).field();
        let mut stepped = skipped.clone();
        (0..steps).for_each(|_| stepped.step(&spin).unwrap());
        skipped.advance(&spin, steps, &Context::new()).unwrap();
        prop_assert_eq!(skipped, stepped);
    }

    #[test]
    fn settling_and_cycles_agree_with_a_history(size in (1..9_usize, 1..9_usize), seed: u64, wraps: bool) {
        let beyond = if wraps { Beyond::Torus } else { Beyond::Dead };
        let (start, rule) = (Oracle::random(size, seed, 1, beyond).field(), life());
        let (mut field, mut history) = (start.clone(), Vec::new());
        while !history.contains(&field) {
            history.push(field.clone());
            field.step(&rule).unwrap();
        }
        let first = history.iter().position(|earlier| *earlier == field).unwrap() as u64;
        let cycle = Cycle { start: first, length: history.len() as u64 - first };
        prop_assert_eq!(start.clone().find_cycle(&rule, &Context::new()), Ok(cycle));
        let still = (cycle.length == 1).then_some(first + 1);
        prop_assert_eq!(start.clone().settle(&rule, &Context::new()), Ok(still));
        prop_assert_eq!(history.iter().collect::<HashSet<_>>().len(), history.len());
    }
}

#[test]
fn a_cycle_closes_only_in_the_same_phase() {
    let (start, context) = (Field::parse("#......", ".#", Beyond::Torus).unwrap(), Context::new());
    for (steps, cells) in [(10, ".....#.\n"), (14_000_000_000_003, ".#.....\n")] {
        let mut ring = start.clone();
        cycle::skip(&mut ring, steps, &mut context.meter(1), |ring| ring.step(&limp()).unwrap())
            .unwrap();
        assert_eq!((ring.to_string().as_str(), ring.steps()), (cells, steps));
    }
    let lap = Cycle { start: 0, length: 14 };
    let searched = cycle::try_search(&mut start.clone(), &mut context.meter(1), |ring| {
        ring.step(&limp()).map(|()| false)
    });
    assert_eq!(searched, Ok(Search::Never(lap)));
    assert_eq!(start.clone().find_cycle(&limp(), &context), Ok(lap));
}

/// A field that is compared by its cells alone.
#[derive(Clone)]
struct ByBitmap(Field);

impl PartialEq for ByBitmap {
    fn eq(&self, other: &Self) -> bool {
        self.0.bitmap('#') == other.0.bitmap('#')
    }
}

#[test]
fn a_wrapped_field_is_skipped_with_its_phase_and_its_count() {
    let (start, context) = (Field::parse("#......", ".#", Beyond::Torus).unwrap(), Context::new());
    for steps in (0..70).chain([1001, 1_000_000_000_001]) {
        let mut expected = start.clone();
        expected.advance(&limp(), steps, &context).unwrap();

        let mut state = (Rc::new(start.clone()), ByBitmap(start.clone()), start.clone());
        cycle::try_skip(&mut state, steps, &mut context.meter(1), |(shared, wrapped, plain)| {
            [Rc::make_mut(shared), &mut wrapped.0, plain]
                .into_iter()
                .try_for_each(|ring| ring.step(&limp()))
        })
        .unwrap();
        let (mut shared, mut wrapped) = (Rc::new(start.clone()), ByBitmap(start.clone()));
        cycle::try_skip(&mut shared, steps, &mut context.meter(1), |ring| {
            Rc::make_mut(ring).step(&limp())
        })
        .unwrap();
        cycle::try_skip(&mut wrapped, steps, &mut context.meter(1), |ring| ring.0.step(&limp()))
            .unwrap();
        for ring in [&*shared, &wrapped.0, &state.0, &state.1.0, &state.2] {
            assert_eq!((ring.steps(), ring.clone().steps(), ring), (steps, steps, &expected));
        }
    }
}

#[test]
fn repeating_runs_and_edits_agrees_with_a_loop() {
    let (start, context) = (Field::parse("#.#....", ".#", Beyond::Torus).unwrap(), Context::new());
    let flip = |ring: &mut Field| {
        ring.advance(&limp(), 3, &context)?;
        ring.set('#', Point::ORIGIN, !ring.get('#', Point::ORIGIN))
    };
    let renew = |ring: &mut Field| {
        *ring = ring.cropped(ring.area(), Beyond::Torus)?;
        ring.advance(&limp(), 14, &context)
    };
    for round in [&flip as &dyn Fn(&mut Field) -> _, &renew] {
        let mut looped = start.clone();
        for rounds in 0..130 {
            let mut repeated = start.clone();
            repeated.repeat(rounds, &context, round).unwrap();
            assert_eq!((repeated.steps(), &repeated), (looped.steps(), &looped));
            round(&mut looped).unwrap();
        }
    }
}

stencil! {
    /// Moves east once in 2,000 steps.
    fn crawl([a], turn % 2000) { [if turn == 1999 { a.west() } else { a.here }] }
    fn mingle([a, b]) { [a.west() ^ b.north(), a.south() | b.east()] }
}

#[test]
fn questions_about_the_first_symbol_copy_nothing() {
    let start = Field::parse(&".#".repeat(50), ".#", Beyond::Dead).unwrap();
    let allocations = |symbol| {
        let measured = allocation_counter::measure(|| {
            start.clone().total(&limp(), 90, symbol, &Context::new()).unwrap();
            assert_eq!((start.population(symbol), start.bitmap(symbol).population()), (Ok(50), 50));
            assert!(start.bounds(symbol).is_some() && start.cells(symbol).unwrap().count() == 50);
        });
        measured.count_total
    };
    assert_eq!(allocations('.'), allocations('#'));
}

#[test]
fn short_runs_of_a_small_field_count_as_work() {
    let (mut ring, context) = (Field::parse("#..", ".#", Beyond::Dead).unwrap(), Context::new());
    let mut meter = context.meter(1);
    let run = |_: &mut u8| ring.advance(&limp(), 63, &context);
    crate::cycle::try_skip(&mut 0, 1, &mut meter, run).unwrap();
    assert!(meter.spent() >= 63);
}

#[test]
fn a_long_period_has_its_cycles_too() {
    let (start, context) = (Field::parse("#..", ".#", Beyond::Torus).unwrap(), Context::new());
    assert_eq!(start.clone().find_cycle(&crawl(), &context), Ok(Cycle { start: 0, length: 6000 }));
    let mut ring = start;
    ring.advance(&crawl(), 6_000_000_000_004_001, &context).unwrap();
    assert_eq!(ring.to_string(), "..#\n");
}

#[test]
fn more_skipped_steps_than_can_be_counted_keep_their_phase() {
    let (mut ring, context) =
        (Field::parse("#......", ".#", Beyond::Torus).unwrap(), Context::new());
    cycle::try_skip(&mut ring, u64::MAX, &mut context.meter(1), |ring| {
        ring.advance(&limp(), 3, &context)
    })
    .unwrap();
    let east = (3 * u128::from(u64::MAX) / 2 % 7) as i64;
    assert!(ring.get('#', Point::new(east, 0)) && ring.steps() == u64::MAX);
}

#[test]
fn equal_fields_have_the_same_legend_and_edges_but_any_age() {
    let ring = |text, legend| Field::parse(text, legend, Beyond::Torus).unwrap();
    assert_ne!(ring("#.", ".#"), ring("o.", ".o"));
    assert_ne!(ring("#.", ".#"), ring("#.", ".#").with_edges('#', Beyond::Dead).unwrap());
    let mut older = ring("#.", ".#");
    older.step(&limp()).unwrap();
    assert_eq!(older, ring("#.", ".#"));
}

#[test]
fn sleeping_strips_wake_when_something_comes_near() {
    let glider = crate::text::picture(".#.\n..#\n###").unwrap();
    for beyond in [Beyond::Dead, Beyond::Torus, Beyond::Endless] {
        let mut cells = Bitmap::new(321, 770).unwrap();
        for corner in [Point::new(300, 750), Point::new(50, 180), Point::new(120, 500)] {
            glider.cells().for_each(|cell| cells.set(corner + cell, true));
        }
        let start = Field::new(&[cells], ".#", beyond).unwrap();
        for rule in [life(), life().then(life()).then(life())] {
            let mut stepped = start.clone();
            (0..150).for_each(|_| stepped.step(&rule).unwrap());
            at_every_level(|| {
                let mut slept = start.clone();
                slept.advance(&rule, 150, &Context::new()).unwrap();
                assert!(slept == stepped, "{beyond:?}");
            });
        }
    }
}

#[test]
fn a_large_field_settles_while_its_strips_sleep() {
    let diagonal = Bitmap::from_fn(321, 770, |at| at.x == at.y && at.x < 40).unwrap();
    let mut field = Field::new(&[diagonal], ".#", Beyond::Dead).unwrap();
    assert_eq!(field.settle(&life(), &Context::new()), Ok(Some(21)));
}
