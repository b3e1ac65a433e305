//! `new`: adds a puzzle crate and registers it.

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::aoc::day::Day;
use crate::arguments::Given;
use crate::edit::interrupts::HeldInterrupts;
use crate::edit::undo::Undo;
use crate::edit::{lists, name};
use crate::template::Template;
use crate::workspace::Workspace;

const PLACEHOLDER: &str = "puzzle-name";

pub fn new(template: &Template, given: &Given) -> Result<bool> {
    let (typed, downloads) = (given.text("name"), given.has("download"));
    let numbered = Day::of_numbers(&typed).map(Day::existing).transpose()?;
    let name = &numbered.map_or(typed, Day::name);
    let day = Day::of(name);
    let is_day = day.is_ok();
    let day_to_download = downloads.then_some(day).transpose()?;
    let advice = "`new` works only in a workspace, which `xtask init DIR` starts";
    let workspace = Workspace::here().context(advice)?;
    add(&workspace, template, name)?;

    let last_step = match is_day {
        true => format!("Send an answer:        cargo xtask submit {name} 1"),
        false => format!("Record the answers:    cargo xtask run-all {name} --accept"),
    };
    let printed = writeln!(
        io::stdout(),
        "Added crates/{name} and inputs/{name}. Next:

  1. Paste the example into inputs/{name}/example.txt.
     Your own input is inputs/{name}/private.txt, which git ignores.
  2. State its answer:      cargo xtask expect {name} example --part1 ANSWER
  3. Write the parser and the parts in crates/{name}/src/lib.rs,
     and see the answers:   cargo xtask watch {name}
  4. {last_step}"
    );
    if let Some(day) = day_to_download {
        let advice =
            format!("the crate is ready, but `cargo xtask download {name}` is still to do");
        day.save_input(&workspace.root.join("inputs").join(name)).context(advice)?;
    }
    Ok(printed.map(|()| true)?)
}

/// Adds the puzzle whole or not at all. Cargo can read the workspace at every moment in between.
fn add(workspace: &Workspace, template: &Template, name: &str) -> Result<()> {
    let (root, _lock) = (&workspace.root, workspace.lock(lists::JOB)?);
    name::check(name, root)?;
    let _interrupts = HeldInterrupts::new()?;
    let draft = tempfile::Builder::new().prefix(".new-").tempdir_in(root)?;
    let files = [
        ("crates", "Cargo.toml", template.manifest),
        ("crates/src", "lib.rs", template.library),
        ("inputs", "example.txt", template.example),
    ];
    for (folder, file, text) in files {
        let folder = draft.path().join(folder);
        fs::create_dir(&folder)?;
        fs::write(folder.join(file), text.replace(PLACEHOLDER, name))?;
    }
    let mut undo = Undo::default();
    for folder in ["crates", "inputs"] {
        undo.create_folders(&root.join(folder))?;
        undo.rename(&draft.path().join(folder), &root.join(folder).join(name))?;
    }
    lists::add(workspace, name, &mut undo)?;
    undo.keep();
    lists::update_lock_file(workspace);
    Ok(())
}
