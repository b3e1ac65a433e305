//! Which names a new puzzle may have.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use grid_shell::{WrongCall, entries};
use toml_edit::DocumentMut;

use crate::workspace::REGISTRY;

/// The compiler writes files that have a crate's name twice in theirs, which holds 255 bytes.
const LONGEST: usize = 90;

/// Rust's keywords and built-in crates, cargo's folders, Windows' devices, and our own commands
/// and features.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc_macro std test clippy rustfmt build deps examples \
    incremental aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 \
    lpt5 lpt6 lpt7 lpt8 lpt9 life xtask xtask-child xtask-setup xtask-show xtask-solver \
    default";

/// The name as Rust code spells it. Two names with the same spelling collide.
pub fn identifier(name: &str) -> String {
    name.replace('-', "_")
}

/// Whether `name` has a folder of inputs and no line in the registry, as when `new` or `remove`
/// was killed halfway.
pub fn is_left_over(name: &str, root: &Path) -> bool {
    let registry = fs::read_to_string(root.join(REGISTRY)).unwrap_or_default();
    let folders = entries(&root.join("inputs")).unwrap_or_default();
    folders.iter().any(|folder| folder.is_dir() && folder.file_name().is_some_and(|it| it == name))
        && !registry.contains(&format!("&{}::PUZZLE", identifier(name)))
}

/// Refuses a name that is not valid or not free in the workspace at `root`.
pub fn check(name: &str, root: &Path) -> Result<()> {
    let refuse = |why: &str| Err(WrongCall(format!("cannot add {name:?}: {why}")).into());
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    let starts_well = name.starts_with(|first: char| first.is_ascii_lowercase());
    if !starts_well || !name.split(['-', '_']).all(is_word) || name.len() > LONGEST {
        return refuse(&format!(
            "a valid name starts with a letter and has up to {LONGEST} lower-case letters, digits \
             and single - or _ between them, as in aoc2022-day01"
        ));
    }
    let collides = |other: &str| identifier(&other.to_lowercase()) == identifier(name);
    if RESERVED.split_whitespace().any(collides) {
        return refuse("the name is reserved");
    }
    for folder in ["crates", "inputs"] {
        // Git keeps no empty folder.
        let listing = root.join(folder);
        for path in if listing.exists() { entries(&listing)? } else { Vec::new() } {
            let other = path.file_name().unwrap_or_default().to_string_lossy();
            if collides(&other) {
                let advice = match is_left_over(&other, root) {
                    true => format!(", but is no puzzle; `cargo xtask remove {other}` deletes it"),
                    false => String::new(),
                };
                return refuse(&format!("{folder}/{other} already exists{advice}"));
            }
        }
    }
    // Cargo rewrites this file in place, and locks it meanwhile.
    let file = File::open(root.join("Cargo.lock")).context("cannot read Cargo.lock")?;
    file.lock_shared()?;
    let lock: DocumentMut = io::read_to_string(file)?.parse()?;
    let packages = lock.get("package").and_then(|list| list.as_array_of_tables());
    let mut names =
        packages.into_iter().flatten().filter_map(|package| package.get("name")?.as_str());
    match names.find(|other| collides(other)) {
        Some(other) => refuse(&format!("it collides with the dependency {other}")),
        None => Ok(()),
    }
}
