//! The whole `life` process on half-full soups in RLE files, on one thread.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::Command;

use criterion::{Criterion, criterion_group, criterion_main};
use itertools::Itertools;

fn soup(width: usize, height: usize) -> String {
    let random = BuildHasherDefault::<DefaultHasher>::default();
    let row = |y| {
        let cells = (0..width).map(|x| if random.hash_one((x, y)) & 1 == 1 { 'o' } else { 'b' });
        let run =
            |(count, cell)| if count == 1 { format!("{cell}") } else { format!("{count}{cell}") };
        cells.dedup_with_count().map(run).join("")
    };
    format!("x = {width}, y = {height}\n{}!\n", (0..height).map(row).join("$\n"))
}

fn process(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soup.rle");
    let mut group = criterion.benchmark_group("life");
    for (width, height, steps) in
        [(4096, 4096, 1024), (512, 512, 1 << 20), (4096, 1000, 0), (4096, 10_000, 0)]
    {
        group.sample_size(10).bench_function(format!("{width}x{height} for {steps}"), |bencher| {
            std::fs::write(&file, soup(width, height)).unwrap();
            let mut life = Command::new(env!("CARGO_BIN_EXE_life"));
            life.arg(&file).args(["--threads", "1", "--steps", &steps.to_string()]);
            bencher.iter(|| assert!(life.output().unwrap().status.success()));
        });
    }
}

criterion_group!(benches, process);
criterion_main!(benches);
