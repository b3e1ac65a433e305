//! `new`: adds a puzzle crate and registers it.

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::aoc::day::Day;
use crate::arguments::Given;
use crate::edit::interrupts::HeldInterrupts;
use crate::edit::undo::Undo;
use crate::edit::{lists, name};
use crate::leftovers;
use crate::template::{Template, is_leetcode};
use crate::workspace::{EDITING, Workspace};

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
        false => format!("Record the answers:    cargo xtask run-all {name}/private.txt --accept"),
    };
    let steps = match is_leetcode(name) {
        true => format!(
            "  1. Paste an example into inputs/{name}/example.txt, with its Output: line.
     Each other example is a file of its own, such as example2.txt.
  2. Put the site's `impl Solution` in crates/{name}/src/lib.rs, call it in `part1`,
     and see the answers:   cargo xtask watch {name}
  3. Copy that block to the site, which has only the standard library."
        ),
        false => format!(
            "  1. Paste the example into inputs/{name}/example.txt.
     Your own input is inputs/{name}/private.txt, which git ignores.
  2. State its answer:      cargo xtask expect {name} example --part1 ANSWER
  3. Write the parser and the parts in crates/{name}/src/lib.rs,
     and see the answers:   cargo xtask watch {name}
  4. {last_step}"
        ),
    };
    let printed = writeln!(io::stdout(), "Added crates/{name} and inputs/{name}. Next:\n\n{steps}");
    if let Some(day) = day_to_download {
        let advice =
            format!("the crate is ready, but `cargo xtask download {name}` is still to do");
        day.save_input(&workspace.root.join("inputs").join(name)).context(advice)?;
    }
    Ok(printed.map(|()| true)?)
}

/// Adds the puzzle whole or not at all. Cargo can read the workspace at every moment in between.
fn add(workspace: &Workspace, template: &Template, name: &str) -> Result<()> {
    let (root, _lock) = (&workspace.root, workspace.lock(EDITING)?);
    name::check(name, root)?;
    let _interrupts = HeldInterrupts::new()?;
    let draft = leftovers::scratch_folder(workspace, leftovers::DRAFT)?;
    for (folder, file, text) in template.files(workspace, name)? {
        let path = draft.path().join(folder).join(file);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    let mut undo = Undo::default();
    // The inputs come first, because by them `remove` knows a day that was left half made.
    for folder in ["inputs", "crates"] {
        undo.create_folders(&root.join(folder))?;
        undo.rename(&draft.path().join(folder), &root.join(folder).join(name))?;
    }
    lists::add(workspace, name, &mut undo)?;
    undo.keep();
    lists::update_lock_file(workspace);
    Ok(())
}
