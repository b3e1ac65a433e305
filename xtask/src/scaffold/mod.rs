//! `new`: adds a puzzle crate and registers it.

mod name;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_shell::{complain, write_atomically};
use toml_edit::{DocumentMut, InlineTable};

const MANIFEST: &str = "xtask/Cargo.toml";
const REGISTRY: &str = "xtask/src/registry.rs";
const PLACEHOLDER: &str = "puzzle-name";

/// Adds the puzzle `name` to the workspace at `root`, whole or not at all.
pub fn new(root: &Path, name: &str, out: &mut dyn Write) -> Result<()> {
    let read = |file: &str| {
        fs::read_to_string(root.join(file))
            .with_context(|| format!("`new` works in the workspace, and cannot read {file}"))
    };
    let (manifest, registry) = (read(MANIFEST)?, read(REGISTRY)?);
    name::check(name, root)?;
    let edits = [
        (MANIFEST, with_dependency(&manifest, name).context(MANIFEST)?, manifest),
        (REGISTRY, with_entry(&registry, name).context(REGISTRY)?, registry),
    ];

    let mut undo = Undo::default();
    let (package, inputs) = (root.join("crates").join(name), root.join("inputs").join(name));
    undo.create_folder(&package)?;
    undo.create_folder(&inputs)?;
    fs::create_dir(package.join("src"))?;
    let files = [
        (package.join("Cargo.toml"), include_str!("../../template/manifest.toml")),
        (package.join("src/lib.rs"), include_str!("../../template/lib.rs")),
        (inputs.join("example.txt"), include_str!("../../template/example.txt")),
    ];
    for (path, template) in files {
        write(&path, &template.replace(PLACEHOLDER, name))?;
    }
    for (file, new, old) in edits {
        write(&root.join(file), &new)?;
        undo.files.push((root.join(file), old));
    }
    undo.keep();

    Ok(writeln!(
        out,
        "Added crates/{name} and inputs/{name}. Next:

  1. Paste the example into inputs/{name}/example.txt
     and your own input into inputs/{name}/private.txt, which git ignores.
  2. Write the parser and the parts in crates/{name}/src/lib.rs.
  3. See the answers:  cargo xtask run-all {name}
  4. Record them:      cargo xtask run-all {name} --accept"
    )?)
}

fn with_dependency(manifest: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let table = document.get_mut("dependencies").and_then(|table| table.as_table_mut());
    let (path, version) = (format!("../crates/{name}"), env!("CARGO_PKG_VERSION"));
    let mut dependency = InlineTable::from_iter([("path", path.as_str()), ("version", version)]);
    dependency.insert("optional", true.into());
    table.context("there is no [dependencies] table")?.insert(name, dependency.into());
    let defaults = document["features"]["default"].as_array_mut();
    let line = toml_edit::Value::from(name).decorated("\n    ", "");
    defaults.context("there is no list of default features")?.push_formatted(line);
    Ok(document.to_string())
}

fn with_entry(registry: &str, name: &str) -> Result<String> {
    let entry = format!("    #[cfg(feature = \"{name}\")] &{}::PUZZLE,", name::identifier(name));
    let mut lines: Vec<&str> = registry.lines().collect();
    let comes_later = |line: &&str| *line == "];" || line.starts_with("    #") && **line > *entry;
    let place =
        lines.iter().position(comes_later).context("the list does not end in a line `];`")?;
    lines.insert(place, &entry);
    Ok(lines.join("\n") + "\n")
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Takes back what it was told of when it is dropped.
#[derive(Default)]
struct Undo {
    folders: Vec<PathBuf>,
    files: Vec<(PathBuf, String)>,
}

impl Undo {
    /// Fails if the folder exists, so only what this command made is ever removed.
    fn create_folder(&mut self, path: &Path) -> Result<()> {
        fs::create_dir(path).with_context(|| format!("cannot create {}", path.display()))?;
        self.folders.push(path.to_owned());
        Ok(())
    }

    fn keep(mut self) {
        self.folders.clear();
        self.files.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        let files = self.files.iter().map(|(path, old)| write(path, old));
        let folders = self.folders.iter().map(|path| Ok(fs::remove_dir_all(path)?));
        for error in files.chain(folders).filter_map(Result::err) {
            complain(format!("error: while undoing: {error:#}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_halfway_is_undone() {
        let root = tempfile::tempdir().unwrap();
        let (file, folder) = (root.path().join("file"), root.path().join("folder"));
        let mut undo = Undo::default();
        undo.create_folder(&folder).unwrap();
        write(&folder.join("inside"), "new").unwrap();
        write(&file, "new").unwrap();
        undo.files.push((file.clone(), "old".into()));
        assert!(undo.create_folder(root.path()).is_err());
        drop(undo);
        assert_eq!(fs::read_to_string(file).unwrap(), "old");
        assert!(!folder.exists());
    }
}
