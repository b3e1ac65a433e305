//! `watch`: checks a puzzle's cases again whenever one of its files is saved.

mod files;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, thread};

use anyhow::{Result, ensure};
use grid_cases::Inputs;
use grid_launcher::Kept;
use grid_shell::{WrongCall, complain};
use itertools::Itertools;

use super::run_all::RunAll;
use crate::cargo::Role;
use crate::child::Oversight;
use crate::registry::{Registry, optional_in};
use crate::workspace::{REGISTRY, Workspace};
use crate::{report, select, sources};
use files::{Files, INTERVAL};

/// Watches the puzzle that is `named`, or else whichever was saved last at the time.
pub fn watch(registry: &Registry, named: Option<&str>) -> Result<bool> {
    let inputs = Inputs::folder()?;
    let root = inputs.parent().unwrap_or(&inputs);
    let workspace = Workspace::at(root);
    let fault = WrongCall("outside a workspace, name the PUZZLE".into());
    ensure!(named.is_some() || workspace.is_some(), fault);
    let others = registry.names().into_iter().filter(|&name| named.is_some_and(|it| it != name));
    let files = Files::new(root, others.collect());
    let watch = Watch { registry, workspace, inputs: &inputs, files };
    let mut followed = None;
    loop {
        // The folder that this was started in may have gone with a branch, and cargo needs one.
        if env::current_dir().is_err() {
            env::set_current_dir(root)?;
        }
        let puzzle = named.map(String::from).or_else(|| watch.saved_last());
        match &puzzle {
            Some(name) if named.is_none() && puzzle != followed => {
                complain(format!("puzzle: {name}, which was saved last"));
            }
            Some(_) => {}
            None => complain(format!("note: {}", select::listed(&[]))),
        }
        puzzle.iter().try_for_each(|puzzle| watch.check(puzzle))?;
        if !watch.files.have_changed() {
            complain(format!(
                "watching {}; Ctrl-C ends it",
                puzzle.as_deref().unwrap_or("crates/")
            ));
        }
        while !watch.files.have_changed() {
            report::check_reader()?;
            thread::sleep(INTERVAL);
        }
        watch.files.settle();
        complain("\na file was saved; running again");
        followed = puzzle;
    }
}

struct Watch<'a> {
    registry: &'a Registry,
    workspace: Option<Workspace>,
    inputs: &'a Path,
    files: Files<'a>,
}

impl Watch<'_> {
    /// The puzzle that was saved last. The registry is read anew, for `new` and `remove` change it.
    fn saved_last(&self) -> Option<String> {
        let workspace = self.workspace.as_ref()?;
        let source = fs::read_to_string(workspace.root.join(REGISTRY)).unwrap_or_default();
        let built_in = self.registry.names().into_iter().filter(|name| self.is_built_in(name));
        let mut names = optional_in(&source).collect_vec();
        names.extend(built_in);
        sources::saved_last(workspace, &names).map(String::from)
    }

    /// Whether the puzzle is in every build, and so has no feature.
    fn is_built_in(&self, puzzle: &str) -> bool {
        self.registry.entry(puzzle).is_ok() && !self.registry.is_optional(puzzle)
    }

    fn check(&self, puzzle: &str) -> Result<()> {
        self.files.add([self.inputs.join(puzzle)]);
        let built = self.build(puzzle);
        match built.and_then(|program| Ok((program, Inputs::of_puzzle(self.inputs, puzzle)?))) {
            // A build is left to finish, because killing cargo would leave its compilers running.
            _ if self.files.have_changed() => {}
            Ok((program, mut inputs)) => {
                let cases = &mut inputs.cases;
                cases.sort_by_key(|case| (case.is_private(), !case.name().starts_with("example")));
                let stop = || self.files.have_changed();
                let oversight = Oversight { stop: Some(&stop), ..Oversight::default() };
                let run_all = RunAll { oversight, is_work_in_progress: true, ..RunAll::default() };
                run_all.check(&inputs, &BTreeMap::from([(puzzle, Ok(program))])).1?;
            }
            Err(why) => complain(format!("error: {why:#}")),
        }
        Ok(())
    }

    fn build(&self, puzzle: &str) -> Result<Kept> {
        // Where there are sources, they count: the puzzle in this program is as old as the program.
        let Some(workspace) = &self.workspace else { return self.registry.program(puzzle) };
        let feature = Vec::from_iter((!self.is_built_in(puzzle)).then_some(puzzle));
        let build = workspace.build(Role::Solver, &feature, &[]);
        // A puzzle may use another puzzle, or a crate outside `crates/`.
        self.files.add(build.sources);
        build.program
    }
}
