//! Parsing and each part of every registered puzzle, on its private input or else its example,
//! and on its stored case of real size.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use grid_cases::without_markdown;
use grid_core::Parsed;
use grid_core::text::Excerpt;
use xtask::{Case, Inputs, PUZZLES};

/// A puzzle may keep work in its parsed input for the other part to use. So each part is timed
/// once on a fresh parse, after the part before it, as in a real run.
fn bench_case(criterion: &mut Criterion, case: &Case) -> anyhow::Result<()> {
    let (file, settings) = (case.read()?, case.settings()?);
    let excerpt = without_markdown(&file, &settings)?;
    let text = excerpt.as_ref().map_or(&*file, Excerpt::text);
    let (context, parts) =
        (settings.context(), Vec::from_iter(settings.parts(case.puzzle.parts())));
    let solve = |input: &dyn Parsed, part| input.part(part, &context);
    let input_after = |earlier: &[u8]| {
        let input = case.puzzle.parse_borrowing(text)?;
        earlier.iter().try_for_each(|&part| solve(&*input, part).map(drop))?;
        anyhow::Ok(input)
    };
    let mut group = criterion.benchmark_group(case.title());
    group.bench_function("parse", |bencher| bencher.iter(|| case.puzzle.parse_borrowing(text)));
    for (index, &part) in parts.iter().enumerate() {
        // A part that fails or has no answer would be timed as if it were fast.
        if solve(&*input_after(&parts[..index])?, part)?.text().is_none() {
            continue;
        }
        group.bench_function(format!("part{part}"), |bencher| {
            let fresh = || input_after(&parts[..index]).expect("it has worked before");
            bencher.iter_batched_ref(fresh, |input| solve(&**input, part), BatchSize::PerIteration);
        });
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
