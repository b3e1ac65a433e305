//! The cases of `grid-cases`, each with the code of its puzzle at hand.

use std::path::{Path, PathBuf};

use anyhow::Result;
use grid_cases::{Answers, Settings, Stray};
use grid_core::Entry;

/// One input of one puzzle.
pub struct Case {
    pub puzzle: &'static Entry,
    /// `-` is standard input.
    pub path: PathBuf,
}

impl Case {
    fn stored(&self) -> grid_cases::Case {
        grid_cases::Case { puzzle: self.puzzle.name().into(), path: self.path.clone() }
    }

    pub fn name(&self) -> String {
        self.stored().name()
    }

    /// `puzzle/case`.
    pub fn title(&self) -> String {
        self.stored().title()
    }

    /// The input as errors name it.
    pub fn source(&self) -> String {
        self.stored().source()
    }

    pub fn snapshot_path(&self) -> PathBuf {
        self.stored().snapshot_path()
    }

    /// What the name says after its `@`.
    pub fn settings(&self) -> Result<Settings> {
        self.stored().settings(&Settings::default())
    }

    /// The steps in a name like `glider@40`.
    pub fn steps(&self) -> Result<Option<u64>> {
        Ok(self.settings()?.steps)
    }

    pub fn steps_unless(&self, requested: Option<u64>) -> Result<Option<u64>> {
        if requested.is_some() { Ok(requested) } else { self.steps() }
    }

    pub fn read(&self) -> Result<String> {
        self.stored().read()
    }
}

/// What `inputs/` holds.
pub struct Inputs {
    pub cases: Vec<Case>,
    pub strays: Vec<Stray>,
    /// Files in a puzzle's folder that are neither case nor snapshot.
    pub ignored: Vec<PathBuf>,
}

impl Inputs {
    /// The nearest `inputs/` in or above the current folder.
    pub fn folder() -> Result<PathBuf> {
        grid_cases::Inputs::folder()
    }

    pub fn scan(folder: &Path, puzzles: &[&'static Entry]) -> Result<Self> {
        let names: Vec<_> = puzzles.iter().map(|puzzle| puzzle.name()).collect();
        let grid_cases::Inputs { cases, strays, ignored, .. } =
            grid_cases::Inputs::scan(folder, &names)?;
        let cases = cases.into_iter().filter_map(|case| {
            let puzzle = puzzles.iter().find(|puzzle| puzzle.name() == case.puzzle)?;
            Some(Case { puzzle, path: case.path })
        });
        Ok(Self { cases: cases.collect(), strays, ignored })
    }

    /// The puzzle's private input if there is one, else its example.
    pub fn default_case(folder: &Path, puzzle: &'static Entry) -> Case {
        Case { puzzle, path: grid_cases::Inputs::default_case(folder, puzzle.name()).path }
    }
}

/// What came of a case. A part that is unsolved, failed or was not asked for has no answer.
#[derive(Default)]
#[non_exhaustive]
pub struct Outcome {
    pub answers: Answers,
    /// Why the parser, or a part, failed.
    pub errors: Vec<String>,
}

impl Outcome {
    /// Solves a stored case in this process.
    pub fn of(case: &Case) -> Self {
        let grid_cases::Outcome { answers, errors, .. } =
            grid_cases::Outcome::of(case.puzzle, &case.stored());
        Self { answers, errors }
    }
}
