//! `init`: starts a workspace of the user's own, which takes our crates from git.
//!
//! The files that only such a workspace has are in `starter/`. Those that it shares with ours, and
//! the profiles, are copied from the commit that it depends on, so that the two cannot drift apart.

mod origin;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use grid_shell::{Progress, complain, printable, quoted};
use toml_edit::DocumentMut;

use crate::arguments::Given;
use crate::edit::interrupts::HeldInterrupts;
use crate::edit::undo::Undo;
use crate::template::LEETCODE;
use crate::workspace::{MANIFEST, REGISTRY, Workspace, output_of, packages};

const ROOT_MANIFEST: &str = include_str!("../../../starter/workspace.toml");
const FRONT_PAGE: &str = include_str!("../../../starter/front-page.md");
const STARTER: [(&str, &str); 14] = [
    (".cargo/config.toml", include_str!("../../../starter/config.toml")),
    (".github/workflows/ci.yml", include_str!("../../../starter/ci.yml")),
    LEETCODE,
    ("crates/README.md", include_str!("../../../starter/crates.md")),
    ("inputs/snapshots.rs", include_str!("../../../starter/snapshots.rs")),
    (MANIFEST, include_str!("../../../starter/xtask.toml")),
    (REGISTRY, include_str!("../../../starter/registry.rs")),
    ("xtask/src/lib.rs", include_str!("../../../starter/lib.rs")),
    ("xtask/src/main.rs", include_str!("../../../starter/main.rs")),
    ("xtask/src/child.rs", include_str!("../../../starter/child.rs")),
    ("xtask/src/solver.rs", include_str!("../../../starter/solver.rs")),
    ("xtask/launcher/Cargo.toml", include_str!("../../../starter/launcher/manifest.toml")),
    ("xtask/launcher/main.rs", include_str!("../../../starter/launcher/main.rs")),
    ("xtask/launcher/setup.rs", include_str!("../../../starter/launcher/setup.rs")),
];
const SHARED: [&str; 6] = [
    ".gitattributes",
    ".gitignore",
    ".rustfmt.toml",
    "xtask/template/example.txt",
    "xtask/template/lib.rs",
    "xtask/template/manifest.toml",
];

pub fn init(given: &Given) -> Result<bool> {
    let folder: &PathBuf = &given.get("folder").expect("it is required");
    let found = match given.get::<String>("git") {
        Some(place) => origin::as_url(&place, &env::current_dir()?),
        None => origin::of_this_program()?,
    };
    let url = origin::without_credentials(&found);
    if url != found {
        complain(
            "note: the URL's credentials stay out of Cargo.toml; cargo takes them from git's \
             credential helper",
        );
    }
    if url.starts_with("ssh:") {
        complain("note: your CI has no key to fetch over SSH; for that, give --git an https URL");
    }
    if url.contains("/~/") {
        complain(
            "note: /~/ in the URL is the user's home; for a hosting service, give --git the URL without it",
        );
    }
    let created = create(&path::absolute(folder)?, &url);
    created.with_context(|| format!("cannot start a repository in {}", folder.display()))?;
    if url.starts_with("file:") {
        complain(
            "note: other machines, such as your CI, need a URL in Cargo.toml that they can reach",
        );
    }
    let next = format!(
        "Started a repository in {}, on the crates at {url}. Next:

  cd {}
  cargo xtask new 2024-1

The first run of a day there compiles the core.",
        folder.display(),
        quoted(folder)
    );
    writeln!(io::stdout(), "{}", printable(&next))?;
    Ok(true)
}

/// Fills `root` whole, or leaves it as it was.
fn create(root: &Path, url: &str) -> Result<()> {
    if root.exists() {
        // A fresh clone of an empty repository counts as empty.
        ensure!(root.is_dir(), "it is not a folder");
        for entry in fs::read_dir(root)? {
            let name = entry?.file_name();
            ensure!(name == ".git", "the folder is not empty: it has {}", name.display());
        }
    }
    let interrupts = HeldInterrupts::new()?;
    let mut folders = Undo::default();
    folders.create_folders(root)?;
    // The folder itself is never replaced, because a shell may stand in it.
    let draft = tempfile::Builder::new().prefix(".init-").tempdir_in(root)?;
    fill(&Workspace { root: draft.path().into() }, url, &interrupts)?;
    // As with `cargo new`, there is no new repository within another, and git is optional.
    let git = |line: &str| output_of(Command::new("git").current_dir(&draft).args(line.split(' ')));
    let _ = git("rev-parse --git-dir").or_else(|_| git("init"));
    interrupts.check()?;

    let mut moves = Undo::default();
    for entry in fs::read_dir(&draft)?.collect::<io::Result<Vec<_>>>()? {
        moves.rename(&entry.path(), &root.join(entry.file_name()))?;
    }
    moves.keep();
    folders.keep();
    Ok(())
}

fn fill(draft: &Workspace, url: &str, interrupts: &HeldInterrupts) -> Result<()> {
    let write = |file: &str, text: &str| {
        let path = draft.root.join(file);
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text));
        written.with_context(|| format!("cannot write {file}"))
    };
    let manifest = ROOT_MANIFEST.replace("\"URL\"", &toml_edit::Value::from(url).to_string());
    write("Cargo.toml", &manifest)?;
    STARTER.iter().try_for_each(|(file, text)| write(file, text))?;

    let fetch_all = || {
        let fetched = Progress::new("fetching").during(|| fetch(draft, interrupts));
        fetched.with_context(|| format!("cannot fetch the crates at {url}"))
    };
    let ours = fetch_all()?;
    ensure!(
        ours.join("crates/grid-runner/starter").exists(),
        "the crates at {url} are older than `init`"
    );
    let read = |file: &str| {
        fs::read_to_string(ours.join(file)).with_context(|| format!("cannot read {file} at {url}"))
    };
    SHARED.iter().try_for_each(|file| write(file, &read(file)?))?;
    write("README.md", &FRONT_PAGE.replace("GUIDE-URL", &origin::guide(url)))?;
    let mut profiles: DocumentMut = read("Cargo.toml")?.parse()?;
    profiles.retain(|key, _| key == "profile");
    write("Cargo.toml", &format!("{manifest}{profiles}"))?;
    // The user starts with the versions of libraries that we tested. Cargo drops the spare entries.
    write("Cargo.lock", &read("Cargo.lock")?)?;
    fetch_all().map(drop)
}

/// Has cargo fetch what `draft` depends on and write its `Cargo.lock`. Returns cargo's checkout of
/// our repository.
fn fetch(draft: &Workspace, interrupts: &HeldInterrupts) -> Result<PathBuf> {
    // Files never fill up as pipes do, so this thread is free to look out for Ctrl-C.
    let (out, log) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut cargo = draft.cargo("metadata");
    cargo.args(["--format-version=1", "--filter-platform=host-tuple"]);
    cargo.stdout(out.try_clone()?).stderr(log.try_clone()?);
    let mut cargo = cargo.spawn().context("cannot start cargo")?;
    while cargo.try_wait()?.is_none() {
        if interrupts.check().is_err() {
            cargo.kill()?;
        }
        thread::sleep(Duration::from_millis(20));
    }
    let text = |mut file: File| file.rewind().and_then(|()| io::read_to_string(file));
    ensure!(cargo.wait()?.success(), "{}", text(log)?.trim_end());
    let metadata = jzon::parse(&text(out)?)?;
    let core = packages(&metadata).find(|package| package["name"] == "grid-core");
    let manifest = core.and_then(|core| core["manifest_path"].as_str()).map(Path::new);
    let checkout = manifest.and_then(|manifest| manifest.ancestors().nth(3));
    checkout.map(Path::to_owned).context("cargo did not say where it keeps grid-core")
}
