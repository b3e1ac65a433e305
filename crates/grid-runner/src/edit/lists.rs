//! The lines by which xtask knows a puzzle: two in its manifest, and one in its registry.

use std::fs;

use anyhow::{Context, Result};
use grid_shell::complain;
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

use super::name::identifier;
use super::undo::Undo;
use crate::workspace::{LINE_START, MANIFEST, REGISTRY, Workspace, output_of};

/// Makes the new text of a file from its old text and a puzzle's name.
type Rewrite = fn(&str, &str) -> Result<String>;

/// Adds the lines for a puzzle whose crate exists. Cargo can build xtask at every moment in between.
pub fn add(workspace: &Workspace, name: &str, undo: &mut Undo) -> Result<()> {
    rewrite(workspace, name, &[(MANIFEST, with_dependency), (REGISTRY, with_entry)], undo)
}

/// Does the opposite of [`add`].
pub fn remove(workspace: &Workspace, name: &str, undo: &mut Undo) -> Result<()> {
    rewrite(workspace, name, &[(REGISTRY, without_entry), (MANIFEST, without_dependency)], undo)
}

/// Takes out what a command that was killed has left of a puzzle that is not in the registry.
pub fn remove_from_manifest(workspace: &Workspace, name: &str, undo: &mut Undo) -> Result<()> {
    rewrite(workspace, name, &[(MANIFEST, without_dependency)], undo)
}

/// Whether xtask's manifest names the puzzle among its default features.
pub fn manifest_has(workspace: &Workspace, name: &str) -> Result<bool> {
    let mut document: DocumentMut = fs::read_to_string(workspace.root.join(MANIFEST))?.parse()?;
    let is_default = default_features(&mut document)?.iter().any(|it| it.as_str() == Some(name));
    Ok(is_default && workspace.crate_folder(name).exists())
}

fn rewrite(
    workspace: &Workspace,
    name: &str,
    files: &[(&str, Rewrite)],
    undo: &mut Undo,
) -> Result<()> {
    for &(file, rewrite) in files {
        let path = workspace.root.join(file);
        let old = fs::read_to_string(&path).with_context(|| format!("cannot read {file}"))?;
        let new = rewrite(&old, name).with_context(|| file.to_owned())?;
        undo.replace_file(&path, old, &new)?;
    }
    Ok(())
}

/// Brings the workspace's own crates in `Cargo.lock` up to date, and leaves every other version.
pub fn update_lock_file(workspace: &Workspace) {
    let mut cargo = workspace.cargo("update");
    // Ctrl-C goes to a whole group of processes, and must not stop cargo within the file.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut cargo, 0);
    if let Err(why) = output_of(cargo.args(["--workspace", "--offline"])) {
        complain(format!("warning: Cargo.lock needs `cargo update --workspace`: {why:#}"));
    }
}

/// Makes the puzzle an optional dependency that is on by default.
fn with_dependency(manifest: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let mut dependency = InlineTable::from_iter([("path", format!("../crates/{name}"))]);
    // Only a package needs the version, and a user's workspace is not bound to ours.
    let publish = document.get("package").and_then(|package| package.get("publish"));
    if publish.and_then(Item::as_bool) != Some(false) {
        dependency.insert("version", env!("CARGO_PKG_VERSION").into());
    }
    dependency.insert("optional", true.into());
    table(&mut document, "dependencies")?.insert(name, dependency.into());
    let features = default_features(&mut document)?;
    features.push_formatted(Value::from(name).decorated("\n    ", ""));
    // An empty list has no comma for the new line to inherit.
    features.set_trailing_comma(true);
    Ok(document.to_string())
}

fn without_dependency(manifest: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    table(&mut document, "dependencies")?.remove(name);
    table(&mut document, "features")?.remove(name);
    default_features(&mut document)?.retain(|feature| feature.as_str() != Some(name));
    Ok(document.to_string())
}

fn table<'a>(document: &'a mut DocumentMut, name: &str) -> Result<&'a mut dyn TableLike> {
    let table = document.get_mut(name).and_then(Item::as_table_like_mut);
    table.with_context(|| format!("there is no [{name}] table"))
}

fn default_features(document: &mut DocumentMut) -> Result<&mut Array> {
    let list = table(document, "features")?.get_mut("default").and_then(Item::as_array_mut);
    list.context("there are no default features")
}

fn with_entry(registry: &str, name: &str) -> Result<String> {
    let entry = format!("    {LINE_START}{name}\")] &{}::PUZZLE,", identifier(name));
    let mut lines: Vec<&str> = registry.lines().collect();
    let comes_later = |line: &&str| *line == "];" || line.starts_with("    #") && **line > *entry;
    let place =
        lines.iter().position(comes_later).context("the list does not end in a line `];`")?;
    lines.insert(place, &entry);
    Ok(lines.join("\n") + "\n")
}

fn without_entry(registry: &str, name: &str) -> Result<String> {
    let (condition, entry) =
        (format!("{LINE_START}{name}\")]"), format!("&{}::PUZZLE,", identifier(name)));
    let is_entry = |line: &&str| {
        let code = line.split("//").next().unwrap_or_default();
        code.trim().trim_start_matches(&condition).trim_start() == entry
    };
    let mut lines: Vec<&str> = registry.split_inclusive('\n').collect();
    lines.remove(lines.iter().position(is_entry).with_context(|| format!("no line is `{entry}`"))?);
    Ok(lines.concat())
}
