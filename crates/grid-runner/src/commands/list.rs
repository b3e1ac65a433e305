//! `list`: the puzzles and their cases.

use std::io::{self, Write};

use anyhow::Result;
use grid_cases::{Case, Inputs};
use itertools::Itertools;

use crate::registry::Registry;
use crate::report;

pub fn list(registry: &Registry) -> Result<bool> {
    let puzzles = registry.names();
    let cases = Inputs::scan(&Inputs::folder()?, &puzzles)?.cases;
    let rows = puzzles.iter().map(|&puzzle| {
        let own = cases.iter().filter(|case| case.puzzle == puzzle);
        vec![puzzle.to_owned(), own.map(Case::name).join(" ")]
    });
    writeln!(io::stdout(), "{}", report::table(vec!["puzzle".into(), "cases".into()], 0..0, rows))?;
    Ok(true)
}
