//! The `inputs/` folder and the cases in it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use grid_core::Entry;
use itertools::Itertools;

const INPUT_LIMIT: u64 = 256 << 20;

/// One input of one puzzle.
pub struct Case {
    pub puzzle: &'static Entry,
    /// `-` is standard input.
    pub path: PathBuf,
}

impl Case {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `puzzle/case`.
    pub fn title(&self) -> String {
        format!("{}/{}", self.puzzle.name(), self.name())
    }

    /// The input as errors name it.
    pub fn source(&self) -> String {
        if self.is_stdin() { "<stdin>".into() } else { shown(&self.path) }
    }

    pub fn snapshot_path(&self) -> PathBuf {
        self.path.with_extension("snap")
    }

    /// The steps in a name like `glider@40`.
    pub fn steps(&self) -> Result<Option<u64>> {
        let name = self.name();
        let count = name.rsplit_once('@').map(|(_, count)| count);
        let count = count.filter(|count| count.starts_with(|first: char| first.is_ascii_digit()));
        let steps = count.map(grid_shell::parse_count).transpose();
        steps.map_err(|why| anyhow!("{}: after the @ in the name: {why}", self.source()))
    }

    pub fn steps_unless(&self, requested: Option<u64>) -> Result<Option<u64>> {
        if requested.is_some() { Ok(requested) } else { self.steps() }
    }

    pub fn read(&self) -> Result<String> {
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(INPUT_LIMIT + 1).read_to_end(&mut bytes);
        let length = match self.is_stdin() {
            true => read(&mut io::stdin()),
            false => File::open(&self.path).and_then(|mut file| read(&mut file)),
        };
        let length = length.with_context(|| format!("cannot read {}", self.source()))?;
        ensure!(length as u64 <= INPUT_LIMIT, "{} is past the limit of 256 MiB", self.source());
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }
}

/// Something in `inputs/` that nothing would ever check.
pub struct Stray {
    pub folder: String,
    /// The case that an orphaned snapshot belonged to; `None` for a folder that is no puzzle.
    pub case: Option<String>,
    pub complaint: String,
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
        let start = std::env::current_dir()?;
        let found =
            start.ancestors().map(|folder| folder.join("inputs")).find(|path| path.is_dir());
        found.with_context(|| format!("there is no inputs/ folder in or above {}", start.display()))
    }

    pub fn scan(folder: &Path, puzzles: &[&'static Entry]) -> Result<Self> {
        let mut inputs = Self { cases: Vec::new(), strays: Vec::new(), ignored: Vec::new() };
        for path in entries(folder)?.into_iter().filter(|path| path.is_dir()) {
            match puzzles.iter().find(|puzzle| path.ends_with(puzzle.name())) {
                Some(puzzle) => inputs.scan_puzzle(&path, puzzle)?,
                None => inputs.strays.push(Stray {
                    folder: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    case: None,
                    complaint: format!("{} is no puzzle; {}", shown(&path), known(puzzles)),
                }),
            }
        }
        Ok(inputs)
    }

    fn scan_puzzle(&mut self, folder: &Path, puzzle: &'static Entry) -> Result<()> {
        for path in entries(folder)? {
            let case = Case { puzzle, path: path.with_extension("txt") };
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("txt") => self.cases.push(case),
                Some("snap") if !case.path.exists() => self.strays.push(Stray {
                    folder: puzzle.name().into(),
                    case: Some(case.name()),
                    complaint: format!(
                        "{} is an orphaned snapshot; delete it or restore {}.txt",
                        shown(&path),
                        case.name()
                    ),
                }),
                Some("snap" | "new" | "md") => {}
                _ => self.ignored.push(path),
            }
        }
        Ok(())
    }

    /// The puzzle's private input if there is one, else its example.
    pub fn default_case(folder: &Path, puzzle: &'static Entry) -> Case {
        let folder = folder.join(puzzle.name());
        let private = (entries(&folder).into_iter().flatten())
            .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
            .map(|path| Case { puzzle, path })
            .filter(|case| case.name().starts_with("private"))
            .min_by_key(Case::name);
        private.unwrap_or(Case { puzzle, path: folder.join("example.txt") })
    }
}

/// A clause that lists the puzzles' names.
pub fn known(puzzles: &[&Entry]) -> String {
    format!("the puzzles are {}", puzzles.iter().map(|puzzle| puzzle.name()).join(", "))
}

/// `path`, shortened if it lies below the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Sorted, and without hidden files.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let listing = listing.with_context(|| format!("cannot list {}", shown(folder)))?.into_iter();
    let visible = listing.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    Ok(visible.map(|entry| entry.path()).sorted().collect())
}
