//! The `inputs/` folder and the cases in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_shell::{entries, shown};
use itertools::Itertools;

use crate::answers::PARTS;
use crate::case::Case;

/// The file in a puzzle's folder that holds what the site said of each answer.
pub(crate) const GUESSES: &str = "private.guesses";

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
    /// Examples that are still empty and have no stated answer, and so are no cases yet.
    pub placeholders: Vec<Case>,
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
        let (mut cases, mut snapshots) = (Vec::new(), Vec::new());
        for path in entries(folder)? {
            let case = Case { puzzle: puzzle.into(), path: path.with_extension("txt") };
            // Reading a pipe or a device may never end. Other faults are reported by reading.
            let is_stream = path.exists() && !path.is_file() && !path.is_dir();
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("txt") if is_stream => self.ignored.push(path),
                Some("txt") if is_placeholder(&case) => self.placeholders.push(case),
                Some("txt") => cases.push(case),
                Some("snap") => snapshots.push(case),
                Some("new" | "md") => {}
                _ if path.ends_with(GUESSES) => {}
                _ => self.ignored.push(path),
            }
        }
        for owner in snapshots.into_iter().filter(|owner| !owner.path.is_file()) {
            let (path, name) = (owner.snapshot_path(), owner.name());
            let is_heir = |case: &Case| {
                case.short_name() == owner.short_name() && case.snapshot_in_force() == path
            };
            if !cases.iter().any(is_heir) {
                let complaint = format!(
                    "{} is an orphaned snapshot; give it the name of its input, or restore \
                     {name}.txt. If that case is gone for good, delete it",
                    shown(&path)
                );
                self.strays.push(Stray { folder: puzzle.into(), case: Some(name), complaint });
            }
        }
        self.cases.append(&mut cases);
        Ok(())
    }

    /// Of one puzzle's cases, the private input that belongs to `part`, else its first example.
    pub fn input_for(&self, part: u8) -> Option<&Case> {
        let is_default = |case: &&Case| case.is_private() || case.name().starts_with("example");
        // A copy with other settings, such as `private@5`, comes after the case without any.
        let is_copy = |case: &Case| {
            let is_original =
                |it: &Case| it.short_name() == case.short_name() && !it.has_settings();
            case.has_settings() && self.cases.iter().any(is_original)
        };
        let rank = |case: &&Case| {
            let is_upper_case = !case.name().starts_with(char::is_lowercase);
            let is_for_all = case.only_part().is_none();
            (
                !case.is_private(),
                !has_plain_name(case),
                is_copy(case),
                is_for_all,
                is_upper_case,
                case.name(),
            )
        };
        self.cases.iter().filter(is_default).filter(|case| case.has_part(part)).min_by_key(rank)
    }

    /// The user's own input to `part`. That is `private.txt`, in any letter case and with any
    /// settings, or else the only private case that is for just this part.
    pub fn own_input(&self, part: u8) -> Option<&Case> {
        let plain = self.input_for(part).filter(|case| case.is_private() && has_plain_name(case));
        let is_for_part = |case: &&Case| case.is_private() && case.only_part() == Some(part);
        plain.or_else(|| self.cases.iter().filter(is_for_part).exactly_one().ok())
    }

    /// The puzzle's private input if there is one, else its first example.
    pub fn default_case(folder: &Path, puzzle: &str) -> Case {
        let inputs = Self::of_puzzle(folder, puzzle).unwrap_or_default();
        let best = PARTS.into_iter().filter_map(|part| inputs.input_for(part));
        let best = best.min_by_key(|case| !case.is_private()).or(inputs.placeholders.first());
        best.cloned().unwrap_or(Case {
            puzzle: puzzle.into(),
            path: folder.join(puzzle).join("example.txt"),
        })
    }
}

fn has_plain_name(case: &Case) -> bool {
    ["private", "example"].iter().any(|name| case.short_name().eq_ignore_ascii_case(name))
}

fn is_placeholder(case: &Case) -> bool {
    // An editor may save a byte-order mark and a few blank lines, but a long file is not blank.
    case.name().starts_with("example")
        && case.path.metadata().is_ok_and(|file| file.len() < 256)
        && case.read().is_ok_and(|text| text.trim().is_empty())
        && !case.snapshot_in_force().exists()
}
