//! Fields and the engines on half-full soups, and the text readers at two sizes.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use grid_core::text::{self, Lexicon};
use grid_core::{
    Beyond, Bitmap, Bounds, Cells, Context, Edges, Field, Neighbourhood, Point, Rule, Universe,
    stencil,
};
use itertools::{Itertools, iproduct};

fn random(seed: u64) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(mix(mix(seed.wrapping_add(1))))
}

fn soup(side: i64) -> Cells {
    let mut cells = Cells::new();
    for (seed, (y, x)) in (0..).zip(iproduct!(0..side, (0..side).step_by(64))) {
        cells.insert_word(Point::new(x, y), random(seed));
    }
    cells
}

stencil! {
    fn life([alive]) {
        let near = alive.neighbours();
        [near.exactly(3) | near.exactly(2) & alive.here]
    }
}

/// Throughput is in cell updates. The run is too short for any part of the soup to stand still.
fn field(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("field");
    for side in [5, 200, 2000, 4096] {
        const STEPS: u64 = 100;
        group.sample_size(10).throughput(Throughput::Elements((side * side) as u64 * STEPS));
        group.bench_function(side.to_string(), |bencher| {
            let alive = |Point { x, y }| random((y << 32 | x) as u64) >> 63 == 1;
            let soup = Bitmap::from_fn(side, side, alive).unwrap();
            let start = Field::new(&[soup], ".#", Beyond::Dead).unwrap();
            bencher.iter(|| start.clone().advance(&life(), STEPS, &Context::new()).unwrap());
        });
    }
}

/// Throughput is in cell updates.
fn board(criterion: &mut Criterion) {
    let moore = |born, survive| Rule::new(Neighbourhood::Moore, born, survive).unwrap();
    let cases = [
        ("4096", 4096, Rule::CONWAY, Edges::Dead, 1),
        ("16384", 16384, Rule::CONWAY, Edges::Dead, 1),
        ("4096 on two threads", 4096, Rule::CONWAY, Edges::Dead, 2),
        ("4096 torus", 4096, Rule::CONWAY, Edges::Torus, 1),
        ("4096 B36S23", 4096, moore(&[3, 6], &[2, 3]), Edges::Dead, 1),
        ("4096 B1357S02468", 4096, moore(&[1, 3, 5, 7], &[0, 2, 4, 6, 8]), Edges::Dead, 1),
    ];
    let mut group = criterion.benchmark_group("board");
    for (name, side, rule, edges, threads) in cases {
        const STEPS: u64 = 256;
        group.sample_size(10).throughput(Throughput::Elements(side * side * STEPS));
        group.bench_function(name, |bencher| {
            let context = Context::new().with_threads(threads);
            let area = Bounds::sized(Point::default(), side, side).unwrap();
            let mut board =
                Universe::bounded(&soup(side as i64), area, edges, rule, &context).unwrap();
            // The bounded engine's work does not depend on the cells, so the run just goes on.
            bencher.iter(|| board.advance(STEPS, &context).unwrap());
        });
    }
}

fn plane(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("plane");
    for (side, steps) in [(4096, 1024), (512, 1 << 20)] {
        group.sample_size(10).bench_function(format!("{side} for {steps}"), |bencher| {
            let start = Universe::plane(soup(side), Rule::CONWAY).unwrap();
            let run = |plane: &mut Universe| plane.advance(steps, &Context::new()).unwrap();
            bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
        });
    }
}

struct Signs;

impl Lexicon for Signs {
    type Value = i64;
    const WORDS: &[(&str, i64)] = &[("a", 1), ("xb", -1)];
}

fn parsing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("text");
    for lines in [1000, 10_000] {
        let text = |words: [&str; 2]| {
            let line = |y| (0..40).map(|x| words[(random(y) >> x & 1) as usize]).join("");
            (0..lines).map(line).join("\n")
        };
        let (digits, words) = (text(["3", "7"]), text(["a", "xb"]));
        group.throughput(Throughput::Elements(lines));
        group.bench_function(format!("digits {lines}"), |bencher| {
            bencher.iter(|| text::digits(&digits).unwrap())
        });
        group.bench_function(format!("sums {lines}"), |bencher| {
            bencher.iter(|| text::line_sums::<Signs>(&words).unwrap());
        });
    }
}

criterion_group!(benches, field, board, plane, parsing);
criterion_main!(benches);
