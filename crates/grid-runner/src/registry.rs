//! Which puzzles there are, and which program can solve each.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use grid_core::Entry;
use grid_launcher::Kept;
use itertools::Itertools;

use crate::cargo::Program;
use crate::workspace::{LINE_START, Workspace};

/// The puzzles of `xtask/src/registry.rs`.
#[derive(Debug)]
pub struct Registry {
    /// The puzzles that are built into this program.
    pub linked: &'static [&'static Entry],
    /// The file's text, which also names the puzzles that this build left out.
    pub source: &'static str,
}

impl Registry {
    /// Every puzzle, sorted.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        let linked = self.linked.iter().map(|puzzle| puzzle.name());
        linked.chain(optional_in(self.source)).sorted().dedup().collect()
    }

    pub(crate) fn is_optional(&self, puzzle: &str) -> bool {
        optional_in(self.source).any(|name| name == puzzle)
    }

    pub(crate) fn entry(&self, puzzle: &str) -> Result<&'static Entry> {
        entry_among(self.linked, puzzle)
    }

    /// A program for each of `puzzles`: this one if it holds the puzzle, else one that cargo builds.
    pub(crate) fn programs<'a>(&self, puzzles: &[&'a str]) -> Result<BTreeMap<&'a str, Program>> {
        let (linked, absent): (Vec<_>, Vec<_>) =
            puzzles.iter().partition(|puzzle| self.entry(puzzle).is_ok());
        let mut programs = match absent.is_empty() {
            true => BTreeMap::new(),
            false => Workspace::find()?.build_puzzles(&absent),
        };
        for puzzle in linked {
            programs.insert(puzzle, Ok(Kept::this_program()?));
        }
        Ok(programs)
    }

    pub(crate) fn program(&self, puzzle: &str) -> Result<Kept> {
        self.programs(&[puzzle])?[puzzle].clone().map_err(|why| anyhow!(why))
    }
}

/// The puzzles in a registry's text that a build has only if it asks for the feature of that name.
pub(crate) fn optional_in(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().filter_map(|line| line.trim().strip_prefix(LINE_START));
    lines.filter_map(|rest| Some(rest.split_once('"')?.0))
}

pub(crate) fn entry_among(linked: &[&'static Entry], puzzle: &str) -> Result<&'static Entry> {
    let found = linked.iter().find(|entry| entry.name() == puzzle);
    found.copied().with_context(|| format!("the NAME in crates/{puzzle} must be {puzzle:?}"))
}
