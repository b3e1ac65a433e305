//! The template from which `new` writes a puzzle's files.

use std::fs;

use anyhow::{Context, Result};

use crate::workspace::Workspace;

/// Where a workspace may keep its own library for a LeetCode problem, and the one that we provide.
pub(crate) const LEETCODE: (&str, &str) =
    ("xtask/template/leetcode.rs", include_str!("../starter/leetcode.rs"));

/// The files of a new puzzle, in which `puzzle-name` stands for its name.
#[derive(Debug)]
pub struct Template {
    pub manifest: &'static str,
    pub library: &'static str,
    pub example: &'static str,
}

#[cfg_attr(not(feature = "new"), expect(dead_code, reason = "it is for `new` and `remove`"))]
impl Template {
    /// Reads the files in `xtask/template/`, for a program that does not have them built in.
    pub(crate) fn of(workspace: &Workspace) -> Result<Self> {
        let read = |name: &str| read(workspace, &format!("xtask/template/{name}"));
        Ok(Self {
            manifest: read("manifest.toml")?,
            library: read("lib.rs")?,
            example: read("example.txt")?,
        })
    }

    /// The files of the puzzle `name`: the top folder, the path within the puzzle's folder there,
    /// and the text.
    pub(crate) fn files(
        &self,
        workspace: &Workspace,
        name: &str,
    ) -> Result<[(&'static str, &'static str, String); 3]> {
        let library = match is_leetcode(name) {
            true if workspace.root.join(LEETCODE.0).exists() => read(workspace, LEETCODE.0)?,
            true => LEETCODE.1,
            false => self.library,
        };
        let files = [
            ("crates", "Cargo.toml", self.manifest),
            ("crates", "src/lib.rs", library),
            ("inputs", "example.txt", self.example),
        ];
        Ok(files.map(|(folder, file, text)| (folder, file, text.replace("puzzle-name", name))))
    }
}

pub(crate) fn is_leetcode(name: &str) -> bool {
    name.strip_prefix("lc").is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

fn read(workspace: &Workspace, file: &str) -> Result<&'static str> {
    let text = fs::read_to_string(workspace.root.join(file));
    text.map(|text| &*text.leak()).with_context(|| format!("cannot read {file}"))
}
