//! The `inputs/` folder and the cases in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_shell::{entries, shown};

use crate::case::Case;

/// The file in a puzzle's folder that holds what the site said of each answer.
pub const GUESSES: &str = "private.guesses";

/// A snapshot without an input, or a folder without a puzzle. No run would ever check either.
pub struct Stray {
    pub folder: String,
    /// The case that an orphaned snapshot belonged to; `None` for a folder that is no puzzle.
    pub case: Option<String>,
    pub complaint: String,
}

/// What `inputs/` holds, in the order of the names.
#[derive(Default)]
pub struct Inputs {
    pub cases: Vec<Case>,
    pub strays: Vec<Stray>,
    /// Files in a puzzle's folder that are neither case nor snapshot.
    pub ignored: Vec<PathBuf>,
}

impl Inputs {
    /// The nearest `inputs/` in or above the current folder.
    pub fn folder() -> Result<PathBuf> {
        let start = std::env::current_dir()?;
        let found =
            start.ancestors().map(|folder| folder.join("inputs")).find(|path| path.is_dir());
        found.with_context(|| format!("there is no inputs/ folder in or above {}", start.display()))
    }

    /// Everything in `folder`, where only `puzzles` should have folders.
    pub fn scan(folder: &Path, puzzles: &[&str]) -> Result<Self> {
        let mut inputs = Self::default();
        for path in entries(folder)?.into_iter().filter(|path| path.is_dir()) {
            match puzzles.iter().find(|puzzle| path.ends_with(puzzle)) {
                Some(puzzle) => inputs.add_puzzle(&path, puzzle)?,
                None => inputs.strays.push(Stray {
                    folder: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    case: None,
                    complaint: format!(
                        "{} is no puzzle; the puzzles are {}",
                        shown(&path),
                        puzzles.join(", ")
                    ),
                }),
            }
        }
        Ok(inputs)
    }

    /// What `folder` holds for one puzzle, which may be nothing.
    pub fn of_puzzle(folder: &Path, puzzle: &str) -> Result<Self> {
        let (mut inputs, folder) = (Self::default(), folder.join(puzzle));
        if folder.exists() {
            inputs.add_puzzle(&folder, puzzle)?;
        }
        Ok(inputs)
    }

    fn add_puzzle(&mut self, folder: &Path, puzzle: &str) -> Result<()> {
        for path in entries(folder)? {
            let case = Case { puzzle: puzzle.into(), path: path.with_extension("txt") };
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("txt") => self.cases.push(case),
                Some("snap") if !case.path.exists() => self.strays.push(Stray {
                    folder: puzzle.into(),
                    case: Some(case.name()),
                    complaint: format!(
                        "{} is an orphaned snapshot; delete it or restore {}.txt",
                        shown(&path),
                        case.name()
                    ),
                }),
                Some("snap" | "new" | "md") => {}
                _ if path.ends_with(GUESSES) => {}
                _ => self.ignored.push(path),
            }
        }
        Ok(())
    }

    /// The puzzle's private input if there is one, else its first example.
    pub fn default_case(folder: &Path, puzzle: &str) -> Case {
        let cases = Self::of_puzzle(folder, puzzle).unwrap_or_default().cases;
        let rank = |case: &Case| match case.name() {
            name if name.starts_with("private") => Some((0, name)),
            name if case.is_private() => Some((1, name)),
            name if case.short_name() == "example" => Some((2, name)),
            name if name.starts_with("example") => Some((3, name)),
            _ => None,
        };
        let best = cases.into_iter().filter(|case| rank(case).is_some()).min_by_key(rank);
        best.unwrap_or(Case {
            puzzle: puzzle.into(),
            path: folder.join(puzzle).join("example.txt"),
        })
    }
}
