//! The everyday grid beside the same work on the standard library. It stands here, and not in the
//! core, so that it is built as a puzzle is, with overflow checks.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use grid_core::prelude::*;

fn drawing(criterion: &mut Criterion) {
    for side in [20, 140, 1000] {
        let map = Bitmap::from_fn(side, side, |at| (at.x * at.y) % 7 < 3).unwrap().to_string();
        let mut group = criterion.benchmark_group(format!("drawing {side}"));
        group.bench_function("ours", |bencher| bencher.iter(|| text::drawing(black_box(&map))));
        let split = || black_box(&map).lines().map(|line| line.as_bytes().to_vec()).collect_vec();
        group.bench_function("plain", |bencher| bencher.iter(split));
    }
}

/// Updates 300 rectangles, with sides of up to `side`, in a grid of a million cells.
fn rectangles<T: Copy + Default>(
    criterion: &mut Criterion,
    name: &str,
    side: usize,
    change: impl Fn(T) -> T + Copy,
) {
    let corners = (0..300).map(|index| {
        let (x, y) = (index * 7919 % (1000 - side), index * 104_729 % (1000 - side));
        [x, y, x + index * 613 % side, y + index * 389 % side]
    });
    let (corners, mut group) = (corners.collect_vec(), criterion.benchmark_group(name));
    let mut grid = Grid::filled(1000, 1000, T::default()).unwrap();
    group.bench_function("ours", |bencher| {
        bencher.iter(|| {
            for &[x1, y1, x2, y2] in &corners {
                grid.update(Bounds::between((x1, y1), (x2, y2)), change).unwrap();
            }
        })
    });
    let mut rows = vec![vec![T::default(); 1000]; 1000];
    group.bench_function("plain", |bencher| {
        bencher.iter(|| {
            for &[x1, y1, x2, y2] in &corners {
                for row in &mut rows[y1..=y2] {
                    row[x1..=x2].iter_mut().for_each(|cell| *cell = change(*cell));
                }
            }
        })
    });
}

fn updates(criterion: &mut Criterion) {
    rectangles(criterion, "large rectangles of u8", 700, |cell: u8| cell ^ 1);
    rectangles(criterion, "small rectangles of u8", 30, |cell: u8| cell ^ 1);
    rectangles(criterion, "large rectangles of u32", 700, |cell: u32| cell.saturating_add(1));
    rectangles(criterion, "large rectangles, checked", 700, |cell: u32| cell + 1);
    rectangles(criterion, "small rectangles, checked", 30, |cell: u32| cell + 1);
}

/// Takes a million steps of an ant with three colours. `visit` recolours a cell, and gives it.
fn ant(mut visit: impl FnMut(Point) -> u8) -> Point {
    let (mut at, mut heading) = (Point::ORIGIN, Heading::North);
    for _ in 0..1_000_000 {
        heading = if visit(at) == 1 { heading.turn_right() } else { heading.turn_left() };
        at += heading;
    }
    at
}

fn walk(criterion: &mut Criterion) {
    let recolour =
        |colour: &mut u8| std::mem::replace(colour, if *colour == 2 { 0 } else { *colour + 1 });
    let ours = || {
        let mut cells = Endless::filled(0);
        ant(|at| recolour(&mut cells[at]))
    };
    let plain = || {
        let mut cells = HashMap::new();
        ant(|at| recolour(cells.entry(at).or_default()))
    };
    assert_eq!(ours(), plain());
    let mut group = criterion.benchmark_group("walk");
    group.bench_function("ours", |bencher| bencher.iter(ours));
    group.bench_function("plain", |bencher| bencher.iter(plain));
}

criterion_group!(benches, drawing, updates, walk);
criterion_main!(benches);
