//! `show`: animates a puzzle, or draws it.

use std::path::Path;

use anyhow::Result;
use grid_cases::{guarded, on_large_stack, with_input};
use grid_shell::Progress;
use grid_view::View;

use crate::registry::Registry;
use crate::select::Choice;
use crate::{hand_over, report};

/// The film is made as it plays, so the puzzle runs in the process that has the terminal.
pub fn show(
    registry: &Registry,
    Choice { case, overrides }: &Choice,
    output: Option<&Path>,
    view: &View,
) -> Result<bool> {
    let Ok(puzzle) = registry.entry(&case.puzzle) else {
        return hand_over::to_build_with(&["grid-runner/show", &case.puzzle]);
    };
    on_large_stack(|| {
        let settings = case.settings(overrides)?;
        let context = settings.context();
        with_input(puzzle, case, &case.read()?, &settings, |input, _| {
            guarded(|| {
                let film = Progress::new(&case.title()).during(|| input.film(&context))?;
                match output {
                    Some(path) => view.save(film, path, &context).map(drop),
                    None => view.play(film, &context),
                }
            })
        })?;
        report::warn_of_unread(case, &settings.unread(&context));
        Ok(true)
    })
}
