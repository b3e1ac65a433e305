//! Parse, part 1 and part 2 of every registered puzzle, on its private input or else its example,
//! and on its stored case of real size.

use criterion::{Criterion, criterion_group, criterion_main};
use xtask::{Case, Inputs, PUZZLES};

fn bench_case(criterion: &mut Criterion, case: &Case) -> anyhow::Result<()> {
    let (text, settings) = (case.read()?, case.settings()?);
    let (input, context) = (case.puzzle.parse(&text)?, settings.context());
    let mut group = criterion.benchmark_group(case.title());
    group.bench_function("parse", |bencher| bencher.iter(|| case.puzzle.parse(&text)));
    for part in settings.parts() {
        let solve = || if part == 1 { input.part1(&context) } else { input.part2(&context) };
        // A part that fails would be timed as if it were fast.
        solve()?;
        group.bench_function(format!("part{part}"), |bencher| bencher.iter(solve));
    }
    Ok(())
}

fn puzzles(criterion: &mut Criterion) {
    let folder = Inputs::folder().unwrap();
    for &puzzle in PUZZLES {
        let generated = Case { puzzle, path: folder.join(puzzle.name()).join("generated.txt") };
        let generated = Some(generated).filter(|case| case.path.exists());
        for case in [Inputs::default_case(&folder, puzzle)].into_iter().chain(generated) {
            bench_case(criterion, &case)
                .unwrap_or_else(|error| panic!("{}: {error:#}", case.title()));
        }
    }
}

criterion_group!(benches, puzzles);
criterion_main!(benches);
