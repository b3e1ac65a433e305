//! `new`: adds a puzzle crate and registers it.

mod name;
mod undo;

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use grid_cases::Inputs;
use grid_shell::complain;
use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::download::download;
use crate::aoc::Day;
use crate::cargo::{MANIFEST, REGISTRY, Workspace};
use crate::registry::LINE_START;
use crate::template::Template;
use undo::Undo;

const PLACEHOLDER: &str = "puzzle-name";

pub fn new(template: &Template, name: &str, downloads: bool) -> Result<bool> {
    let day = Day::of(name);
    let (is_day, workspace) = (day.is_ok(), Inputs::folder()?.parent().and_then(Workspace::at));
    if downloads {
        day?;
    }
    add(&workspace.context("`new` works only in the workspace")?, template, name)?;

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
    if downloads {
        let advice =
            format!("the crate is ready, but `cargo xtask download {name}` is still to do");
        download(name).context(advice)?;
    }
    Ok(printed.map(|()| true)?)
}

/// Adds the puzzle whole or not at all. Cargo can read the workspace at every moment in between.
fn add(workspace: &Workspace, template: &Template, name: &str) -> Result<()> {
    let (root, _lock) = (&workspace.root, workspace.lock("new")?);
    name::check(name, root)?;
    let read = |file| fs::read_to_string(root.join(file)).context(format!("cannot read {file}"));
    let (manifest, registry) = (read(MANIFEST)?, read(REGISTRY)?);
    let edits = [
        (MANIFEST, with_dependency(&manifest, name).context(MANIFEST)?, manifest),
        (REGISTRY, with_entry(&registry, name).context(REGISTRY)?, registry),
    ];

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
        undo.move_folder(&draft.path().join(folder), &root.join(folder).join(name))?;
    }
    for (file, new, old) in edits {
        undo.replace_file(&root.join(file), old, &new)?;
    }
    undo.keep();

    if let Err(why) = update_lock_file(workspace) {
        complain(format!("warning: Cargo.lock needs `cargo update --workspace`: {why:#}"));
    }
    Ok(())
}

/// Enters the workspace's own crates in `Cargo.lock`, and leaves every other version as it is.
fn update_lock_file(workspace: &Workspace) -> Result<()> {
    let output = workspace.cargo("update").args(["--workspace", "--offline"]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(())
}

/// Makes the puzzle an optional dependency that is on by default.
fn with_dependency(manifest: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let (path, version) = (format!("../crates/{name}"), env!("CARGO_PKG_VERSION"));
    let mut dependency = InlineTable::from_iter([("path", path.as_str()), ("version", version)]);
    dependency.insert("optional", true.into());
    let table = document.get_mut("dependencies").and_then(Item::as_table_mut);
    table.context("there is no [dependencies] table")?.insert(name, dependency.into());

    let defaults = document.get_mut("features").and_then(|features| features.get_mut("default"));
    let defaults =
        defaults.and_then(Item::as_array_mut).context("there are no default features")?;
    defaults.push_formatted(Value::from(name).decorated("\n    ", ""));
    Ok(document.to_string())
}

fn with_entry(registry: &str, name: &str) -> Result<String> {
    let entry = format!("    {LINE_START}{name}\")] &{}::PUZZLE,", name::identifier(name));
    let mut lines: Vec<&str> = registry.lines().collect();
    let comes_later = |line: &&str| *line == "];" || line.starts_with("    #") && **line > *entry;
    let place =
        lines.iter().position(comes_later).context("the list does not end in a line `];`")?;
    lines.insert(place, &entry);
    Ok(lines.join("\n") + "\n")
}
