//! Each thing that a rule can say, against its meaning written out for one cell.

use proptest::prelude::*;

use super::oracle::{Look, Oracle, PlainStage, beyond, local, size};
use super::rules::{by_table, life, outputs};
use crate::field::{Beyond, Count, Field, Stencil, Table};
use crate::geometry::{Heading, Neighbourhood, Point};
use crate::stencil;
use crate::testing::{random_grid, seeded, side};

const AROUND: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const SIDES: [(i64, i64); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const HEX: [(i64, i64); 6] = [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];

stencil! {
    fn far([a, b, walls], turn % 2) {
        let corners = Count::of([a.at(-2, -2), b.at(2, -2), a.at(2, 2), b.at(-2, 1), a.at(0, 2)]);
        let hex = b.count(Neighbourhood::Hex).between(2, 3);
        let cross = a.count(Neighbourhood::VonNeumann).odd();
        [(corners.at_least(2) ^ hex) & !walls.west(), cross ^ b.at(1, -2).when(turn == 1)]
    }

    fn along_the_row([row, stuck], table: Table<5>) {
        [table.look_up([row.at(-2, 0), row.west(), row.here, row.east(), row.at(2, 0)]) | stuck.here]
    }

    fn creep([a]) {
        [a.here & a.at(2, -2) | a.west() & !a.at(0, 2) | a.south() & (a.at(-2, 1) | !a.here)]
    }

    fn with_arrays([first, middle[2], _[1], last], step % _) {
        let crowded = middle.map(|plane| plane.neighbours().at_least(4));
        (last.north() ^ first.east().when(step % 3 == 1), crowded, !first & (last | first))
    }

    fn seen([targets, clear, rays[8]]) {
        let all = Count::of(rays.map(|ray| ray.here));
        let [a, b, c, d, _, _, g, h] = rays;
        [!clear.here & (all.odd() ^ targets.here ^ a.here & b.north() ^ d.east() & h.here ^ c.here & g.here)]
    }
}

fn count(at: Look, plane: usize, offsets: &[(i64, i64)]) -> usize {
    offsets.iter().filter(|&&(x, y)| at(plane, x, y)).count()
}

fn plain_far() -> PlainStage {
    local(|at, step| {
        let corners = count(at, 0, &[(-2, -2), (2, 2), (0, 2)]) + count(at, 1, &[(2, -2), (-2, 1)]);
        let hex = (2..=3).contains(&count(at, 1, &HEX));
        let cross = count(at, 0, &SIDES) % 2 == 1;
        vec![(corners >= 2) != hex && !at(2, -1, 0), cross != (at(1, 1, -2) && step % 2 == 1)]
    })
}

fn plain_table(seed: u64) -> PlainStage {
    let output = outputs(seed);
    local(move |at, _| {
        vec![output(
            (0..9).fold(0, |index, n| 2 * index + usize::from(at(0, n % 3 - 1, n / 3 - 1))),
        )]
    })
}

fn plain_sight() -> [PlainStage; 2] {
    let look = local(|at, _| {
        let sees = |(x, y): (i64, i64)| {
            let end =
                (1..).find(|far| at(0, x * far, y * far) || !at(1, x * far, y * far)).unwrap();
            at(0, x * end, y * end)
        };
        [at(0, 0, 0), at(1, 0, 0)].into_iter().chain(AROUND.map(sees)).collect()
    });
    let judge = local(|at, _| {
        let here = |plane| at(plane, 0, 0);
        let odd = (2..10).filter(|&plane| here(plane)).count() % 2 == 1;
        let pairs = here(2) & at(3, 0, -1) ^ at(5, 1, 0) & here(9) ^ here(4) & here(8);
        vec![!here(1) && odd ^ here(0) ^ pairs]
    });
    [look, judge]
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn neighbours(size in size(), seed: u64, beyond in beyond()) {
        let meaning = local(|at, _| vec![matches!((count(at, 0, &AROUND), at(0, 0, 0)), (3, _) | (2, true))]);
        Oracle::random(size, seed, 1, beyond).compare(&life(), &[meaning], &[1, 4]);
    }

    #[test]
    fn counts_and_offsets(size in size(), seed: u64, beyond in beyond()) {
        Oracle::random(size, seed, 3, beyond).compare(&far(), &[plain_far()], &[1, 3]);
    }

    #[test]
    fn small_fields_skip_only_whole_periods_of_the_rule(size in (1..9_usize, 1..9_usize), seed: u64) {
        Oracle::random(size, seed, 3, Beyond::Dead).compare(&far(), &[plain_far()], &[3, 101]);
    }

    #[test]
    fn tables_and_flipping_backgrounds(size in size(), seed: u64, beyond in beyond()) {
        let rule = by_table(&Table::from_fn(outputs(seed)));
        Oracle::random(size, seed, 1, beyond).compare(&rule, &[plain_table(seed)], &[1, 1, 6]);
    }

    #[test]
    fn a_blank_border_flips_with_the_background(size in (side(), 15..30_usize), seed: u64) {
        let noise = Oracle::random(size, seed, 1, Beyond::Endless);
        let inner = |at: Point| at.x.min(at.y) > 5 && at.x < size.0 as i64 - 6 && at.y < 9;
        let image = Oracle::from_fn(size, 1, Beyond::Endless, |at| if inner(at) { noise.cell(at) } else { 0 });
        image.compare(&by_table(&Table::from_fn(outputs(seed))), &[plain_table(seed)], &[2, 9]);
    }

    #[test]
    fn cells_that_spread_less_far_than_they_look(size in (side(), 1..9_usize), seed: u64) {
        let meaning = local(|at, _| {
            let a = |x, y| at(0, x, y);
            vec![a(0, 0) && a(2, -2) || a(-1, 0) && !a(0, 2) || a(0, 1) && (a(-2, 1) || !a(0, 0))]
        });
        Oracle::random(size, seed, 1, Beyond::Endless).compare(&creep(), &[meaning], &[12]);
    }

    #[test]
    fn arrays_tuples_and_step_numbers(size in size(), seed: u64, beyond in beyond()) {
        let meaning = local(|at, step| {
            let crowded = |plane| count(at, plane, &AROUND) >= 4;
            let first = at(4, 0, -1) != (at(0, 1, 0) && step % 3 == 1);
            vec![first, crowded(1), crowded(2), !at(0, 0, 0) && at(4, 0, 0)]
        });
        Oracle::random(size, seed, 5, beyond).compare(&with_arrays(), &[meaning], &[1, 2]);
    }

    #[test]
    fn single_rows(
        width in prop_oneof![4 => side(), 2 => 510..=514_usize, 1 => 16_383..=16_386_usize],
        seed: u64,
        beyond in beyond(),
    ) {
        let noise = Oracle::random((width, 1), seed, 2, beyond);
        let row = Oracle::from_fn((width, 1), 2, beyond, |at| noise.cell(at) & if at.x == 7 { 3 } else { 1 });
        let output = outputs(seed);
        let meaning = local(move |at, _| {
            vec![output((-2..=2).fold(0, |index, x| 2 * index + usize::from(at(0, x, 0)))) || at(1, 0, 0)]
        });
        let rule = along_the_row(Table::from_fn(outputs(seed)));
        row.compare(&rule, &[meaning], &[1, if width < 200 { 300 } else { 3 }]);
    }

    #[test]
    fn lines_of_sight(size in size(), seed: u64, clear in prop::sample::select(&[3, 12, 250][..])) {
        let kinds = random_grid(size.0, size.1, seed, clear);
        let room = Oracle::from_fn(size, 2, Beyond::Dead, |at| kinds[at].min(2).into());
        room.compare(&Stencil::sight().then(seen()), &plain_sight(), &[1, 1]);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn slides(
        size in prop_oneof![6 => size(), 1 => (250..330_usize, 1..4_usize)],
        seed: u64,
        (walls, movers) in (prop::sample::select(&[0, 1, 8, 60][..]), prop::sample::select(&[4, 90, 180][..])),
        ways in prop::collection::vec(prop::sample::select(&Heading::ALL[..]), 1..4),
    ) {
        let kinds = random_grid(size.0, size.1, seed, 250);
        let cell = |at| if kinds[at] < walls { 2 + kinds[at] % 5 } else { u8::from(kinds[at] < walls + movers) };
        let rule = ways.iter().map(|&way| Stencil::slide(way)).reduce(Stencil::then).unwrap();
        let meaning: Vec<_> = ways.into_iter().map(PlainStage::Slide).collect();
        Oracle::from_fn(size, 3, Beyond::Dead, |at| cell(at).into()).compare(&rule, &meaning, &[1, 1]);
    }
}

stencil! {
    fn split([a, walls, doors]) { [a.here, a.north() & !walls.here & !doors.here, a.south()] }
    fn join([_a, down, _up]) { [down.here] }
    fn keep_doors([a, walls, doors]) { [a.here, !walls, doors.here] }
    fn fall([a, _walls, gates]) { [a.north() & !gates.here] }
}

#[test]
fn a_plane_between_stages_never_takes_the_place_of_a_constant_one() {
    let start = Field::parse("o.\n.D\n.#", ".o#D", Beyond::Dead).unwrap();
    let mut field = start.clone();
    for rule in [
        split().then(join()),
        split().then(fall()),
        split().then(join()).then(keep_doors()).then(join()),
    ] {
        let refusal = field.step(&rule).unwrap_err().to_string();
        assert!(refusal.contains("stage 1 of the rule puts `"), "{refusal}");
        assert_eq!(field, start);
    }
    // Here the walls keep their name, and the doors their cells.
    field.step(&keep_doors().then(fall())).unwrap();
    assert_eq!((field.population('#'), field.population('D')), (Ok(5), Ok(1)));
}

stencil! {
    fn erode([sand, rock]) { [sand.here, rock.here & !sand.north()] }
    fn harden([sand, rock]) { [sand.here, rock.here | sand.west()] }
    fn touch([sand, rock]) { [sand.here, rock.here & sand.north()] }
    fn sink([sand, rock]) { [sand.north() & !rock.here] }
    fn sink_renamed([sand, wall]) { [sand.north() & !wall.here] }
    fn blow([sand, _wall]) { [sand.west()] }
}

#[test]
fn a_plane_may_change_its_name_where_the_rule_is_clear_without_it() {
    let start = Field::parse("o.\n##", ".o#", Beyond::Dead).unwrap();
    let after = |rule: Stencil| {
        let mut field = start.clone();
        field.step(&rule).map(|()| field.to_string()).ok()
    };
    assert_eq!(after(erode().then(sink())).as_deref(), Some("..\no#\n"));
    assert_eq!(after(erode().then(sink_renamed())).as_deref(), Some("..\no#\n"));
    assert_eq!(after(harden().then(blow())).as_deref(), Some(".o\n##\n"));
    // These could as well be passing on the cells that are full, or the rocks that are hit.
    for unclear in [harden, touch] {
        assert!(after(unclear().then(sink())).is_some());
        assert_eq!(after(unclear().then(sink_renamed())), None);
    }
}

#[test]
fn a_ring_closes_however_it_fills_its_lines() {
    let rule = along_the_row(Table::from_fn(|index| index.count_ones() % 2 == 1));
    // One line holds 512 cells of a folded row, and one strip 16,384.
    for width in [1, 2, 3, 63, 64, 510, 511, 512, 513, 1024, 16_383, 16_384, 16_385] {
        let meaning = local(|at, _| vec![(-2..=2).fold(false, |odd, x| odd ^ at(0, x, 0))]);
        let noise = Oracle::random((width, 1), width as u64, 1, Beyond::Torus);
        let ring = Oracle::from_fn((width, 1), 2, Beyond::Torus, |at| noise.cell(at));
        ring.compare(&rule, &[meaning], &[1, 6]);
    }
}
