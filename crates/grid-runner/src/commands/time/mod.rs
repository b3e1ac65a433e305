//! `time`: warm medians of parsing and of each part.

mod inlining;
mod readme;
mod table;

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use grid_cases::{Case, Settings};
use grid_shell::{complain, output_is_closed};
use itertools::Itertools;

use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::report;
use table::Row;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Markdown,
    /// Markdown, written into `README.md`.
    Readme,
}

/// Times the cases and returns whether all ran. As JSON, `single` prints an object and no array.
pub fn time(
    registry: &Registry,
    cases: &[Case],
    overrides: &Settings,
    single: bool,
    format: Format,
) -> Result<bool> {
    if format == Format::Readme {
        readme::check()?;
    }
    let programs = registry.programs(&cases.iter().map(|case| &*case.puzzle).collect_vec())?;
    let prints_to_stderr = format != Format::Text;
    let oversight = Oversight { prints_to_stderr, stop: Some(&output_is_closed), timeout: None };
    let mut rows = Vec::new();
    for case in cases {
        let program = programs[&*case.puzzle].clone().map_err(|why| anyhow!(why));
        let timed = program.and_then(|it| Job { program: &it, case, overrides, oversight }.time());
        report::check_reader()?;
        match timed {
            Ok((outcome, timing)) => {
                report::warn_of_unread(case, outcome.unread());
                rows.push(Row { case, outcome, timing });
            }
            Err(error) if single => return Err(error),
            Err(error) => complain(format!("error: {error:#}")),
        }
    }
    let has_all_run = rows.len() == cases.len();
    let print = |text: String| writeln!(io::stdout(), "{text}");
    let printed = match format {
        Format::Text => print(table::text(&rows)),
        Format::Json if single => print(rows[0].json()),
        Format::Json => print(format!("[{}]", rows.iter().map(Row::json).join(","))),
        Format::Markdown => print(table::markdown(&rows)),
        Format::Readme => {
            ensure!(has_all_run, "README.md is unchanged, since its table would lack a puzzle");
            readme::write(&table::markdown(&rows))?;
            Ok(())
        }
    };
    inlining::warn(registry, &programs);
    Ok(has_all_run && printed.map(|()| true)?)
}
