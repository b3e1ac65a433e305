//! The template from which `new` writes a puzzle's files.

use std::fs;

use anyhow::{Context, Result};

use crate::workspace::Workspace;

/// The files of a new puzzle, in which `puzzle-name` stands for its name.
pub struct Template {
    pub manifest: &'static str,
    pub library: &'static str,
    pub example: &'static str,
}

#[cfg_attr(not(feature = "new"), expect(dead_code, reason = "it is for `new` and `remove`"))]
impl Template {
    /// Reads the files in `xtask/template/`, for a program that does not have them built in.
    pub(crate) fn of(workspace: &Workspace) -> Result<Self> {
        let read = |name: &str| {
            let file = format!("xtask/template/{name}");
            let text = fs::read_to_string(workspace.root.join(&file));
            text.map(|text| &*text.leak()).with_context(|| format!("cannot read {file}"))
        };
        Ok(Self {
            manifest: read("manifest.toml")?,
            library: read("lib.rs")?,
            example: read("example.txt")?,
        })
    }

    /// The files of the puzzle `name`: the top folder, the path within the puzzle's folder there,
    /// and the text.
    pub(crate) fn files(&self, name: &str) -> [(&'static str, &'static str, String); 3] {
        let files = [
            ("crates", "Cargo.toml", self.manifest),
            ("crates", "src/lib.rs", self.library),
            ("inputs", "example.txt", self.example),
        ];
        files.map(|(folder, file, text)| (folder, file, text.replace("puzzle-name", name)))
    }
}
