use std::collections::HashMap;

use proptest::prelude::*;

use super::Endless;
use crate::error::Error;
use crate::geometry::{Bounds, Line, Point};
use crate::testing::{at_every_level, random_grid, seeded, side};

/// A value that shows how often it was changed.
fn change(value: u8) -> u8 {
    value.wrapping_mul(3).wrapping_add(1)
}

/// The cells of a line, one step at a time.
fn walked(from: Point, way: usize, steps: i64) -> Vec<Point> {
    (0..=steps).map(|step| from + Point::DIRECTIONS_8[way] * step).collect()
}

/// Near the origin, where the cache repeats, far away, or at the ends of the range.
fn coordinate() -> impl Strategy<Value = i64> {
    let centre = prop::sample::select(vec![0, 0, 1024, -1 << 40, i64::MIN + 110, i64::MAX - 110]);
    (centre, -40..=40_i64).prop_map(|(centre, offset)| centre + offset)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_grid_agrees_with_a_loop_over_points(
        (width, height, seed) in (side(), side(), any::<u64>()),
        corners in [-1..130_i64, -1..130, -1..130, -1..130],
        (way, steps) in (0..8_usize, prop_oneof![0..4_i64, 0..130_i64]),
    ) {
        let start = random_grid(width, height, seed, 4);
        let [x1, y1, x2, y2] = corners;
        let (across, down) = (width as i64 + 1, height as i64 + 1);
        let (one, other) = (Point::new(x1 % across, y1 % down), Point::new(x2 % across, y2 % down));
        let (area, line) = (Bounds::between(one, other), walked(one, way, steps));
        let looped = |points: &[Point]| {
            let mut grid = start.clone();
            points.iter().try_for_each(|&at| grid.get_mut(at).map(|cell| *cell = change(*cell)))?;
            Some(grid)
        };
        at_every_level(|| {
            let (mut boxed, mut lined) = (start.clone(), start.clone());
            let done = boxed.update(area, change);
            assert_eq!(done.ok().map(|()| boxed), looped(&Vec::from_iter(area.points())));
            let done = lined.update_line(Line::between(one, line[steps as usize]).unwrap(), change);
            assert_eq!(done.ok().map(|()| lined), looped(&line));
            assert_eq!(start.count(|cell| cell > 0), start.values().filter(|&&cell| cell > 0).count());
        });
        let inside: Option<Vec<_>> = area.points().map(|at| start.get(at).copied()).collect();
        prop_assert_eq!(start.cropped(area).ok().map(|part| part.cells().to_vec()), inside);
    }

    #[test]
    fn an_endless_grid_agrees_with_a_hash_map(
        edits in prop::collection::vec((coordinate(), coordinate(), 0..3, 0..8_usize, 0..=70_i64), 0..8),
    ) {
        at_every_level(|| {
            let (mut grid, mut map) = (Endless::filled(7), HashMap::new());
            for &(x, y, kind, way, steps) in &edits {
                let (at, line) = (Point::new(x, y), walked(Point::new(x, y), way, steps));
                let end = line[steps as usize];
                let (done, points) = match kind {
                    0 => (grid.get_mut(at).map(|cell| *cell = change(*cell)), vec![at]),
                    1 => (grid.update_line(Line::between(at, end).unwrap(), change), line),
                    _ => {
                        let area = Bounds::between(at, end);
                        (grid.update(area, change), area.points().collect())
                    }
                };
                done.unwrap();
                for at in points {
                    map.insert(at, change(*map.get(&at).unwrap_or(&7)));
                }
            }
            for &at in map.keys().step_by(5) {
                for near in [at, Point::new(at.x ^ 1024, at.y), Point::new(at.x, at.y ^ 33)] {
                    assert_eq!(grid[near], *map.get(&near).unwrap_or(&7));
                }
            }
            map.retain(|_, value| *value != 7);
            assert_eq!(HashMap::from_iter(grid.cells().map(|(at, &value)| (at, value))), map);
            assert_eq!(grid.bounds(), Bounds::around(map.keys().copied()));
            assert_eq!(grid.count(|value| value != 22), map.values().filter(|&&it| it != 22).count());
        });
    }
}

#[test]
fn marks_far_apart_cost_little_and_print_as_a_list() {
    let mut grid = Endless::filled(0);
    let heap = allocation_counter::measure(|| {
        grid.extend([(Point::new(1_000_000_000, 5), 2), (Point::new(-3, -4), 1)]);
    });
    assert!(heap.bytes_max < 20_000);
    assert_eq!(grid.to_string(), "-3,-4: 1\n1000000000,5: 2\n");
    assert_eq!(Endless::filled(0).to_string(), "");
}

#[test]
fn past_the_limit_an_endless_grid_fails() {
    let is_refused = |done| matches!(done, Err(Error::Limit { .. }));
    let (near, far) = (Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX));
    let mut grid = Endless::filled(0);
    assert!(is_refused(grid.update(Bounds::between(near, far), change)));
    assert!(is_refused(grid.update_line(Line::between(near, far).unwrap(), change)));
    // Not even one tile of these fits, and a test's own stack is too small for them.
    let huge = move || is_refused(Endless::filled([0_u8; 1 << 20]).get_mut(far).map(drop));
    assert!(std::thread::Builder::new().stack_size(1 << 26).spawn(huge).unwrap().join().unwrap());
}
