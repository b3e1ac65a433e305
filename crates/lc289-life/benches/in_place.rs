//! The in-place function beside the literal loop, on a half-full 1000×1000 board.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

const SIDE: usize = 1000;

/// Wrapping arithmetic, so that the workspace's overflow checks do not slow the peer down.
fn literal(board: &mut [Vec<i32>]) {
    const AROUND: [(isize, isize); 8] =
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let (height, width) = (board.len(), board[0].len());
    for y in 0..height {
        for x in 0..width {
            let mut live = 0_i32;
            for (dy, dx) in AROUND {
                let (y, x) = (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx));
                if y < height && x < width {
                    live = live.wrapping_add(board[y][x] & 1);
                }
            }
            board[y][x] |= i32::from((live == 3) | (live == 2) & (board[y][x] == 1)) << 1;
        }
    }
    board.iter_mut().flatten().for_each(|cell| *cell >>= 1);
}

fn in_place(criterion: &mut Criterion) {
    let random = BuildHasherDefault::<DefaultHasher>::default();
    let row = |y| (0..SIDE).map(|x| (random.hash_one((x, y)) & 1) as i32).collect();
    let board: Vec<Vec<i32>> = (0..SIDE).map(row).collect();

    let [mut ours, mut theirs] = [board.clone(), board.clone()];
    lc289_life::game_of_life(&mut ours);
    literal(&mut theirs);
    assert!(ours == theirs);

    let mut group = criterion.benchmark_group("in place");
    for (name, step) in [("ours", lc289_life::game_of_life as fn(&mut _)), ("literal", literal)] {
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || board.clone(),
                |board| step(board),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group!(benches, in_place);
criterion_main!(benches);
