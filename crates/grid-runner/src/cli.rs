//! Starts the command that the command line asks for.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgMatches;
use grid_cases::{Answers, Case, Inputs, Settings};
use grid_shell::WrongCall;
use itertools::Itertools;

use crate::arguments::command_line;
use crate::child::Oversight;
use crate::commands::run_all::RunAll;
use crate::commands::submit::Submit;
use crate::commands::time::Format;
use crate::commands::{debug, download, expect, list, run, time, watch};
use crate::registry::Registry;
use crate::template::Template;
use crate::{hand_over, select};

#[cfg_attr(not(feature = "new"), expect(unused_variables, reason = "the template is for `new`"))]
pub fn run(registry: &Registry, template: &Template) -> Result<bool> {
    // Only a build with `show` knows all of that command's options.
    let first_word = env::args_os().skip(1).find(|word| word != "help");
    if !cfg!(feature = "show") && first_word.is_some_and(|word| word == "show") {
        return hand_over::to_build_with(&["grid-runner/show"]);
    }
    let matches = command_line().get_matches();
    let (command, given) = matches.subcommand().expect("a command is required");
    let given = Given(given);
    let puzzle = || match given.get::<String>("puzzle") {
        Some(typed) => select::puzzle(registry, &typed),
        None => select::saved_last(registry),
    };
    let case = || select::input(puzzle()?, given.get::<PathBuf>("input").as_deref());
    let json = given.has("json");
    match command {
        "run-all" => {
            let oversight = Oversight { timeout: given.get("timeout"), ..Oversight::default() };
            RunAll { accept: given.has("accept"), json, oversight }
                .run(registry, &given.text("filter"))
        }
        "run" if given.has("in-process") => {
            run::run_in_process(registry, &case()?, &given.settings()?)
        }
        "debug" => debug::debug(registry, &case()?, &given.settings()?),
        "run" => run::run(registry, &case()?, &given.settings()?, json),
        "expect" => {
            let stated = Answers([given.get("part1"), given.get("part2")]);
            expect::expect(&select::stored_case(puzzle()?, &given.text("case"))?, &stated)
        }
        "list" => list::list(registry),
        "download" => download::download(puzzle()?),
        "submit" => {
            let part = given.get("part").expect("it is required");
            Submit {
                puzzle: puzzle()?,
                part,
                answer: given.get("answer"),
                force: given.has("force"),
            }
            .run(registry)
        }
        "time" => {
            let formats = [
                ("json", Format::Json),
                ("markdown", Format::Markdown),
                ("readme", Format::Readme),
            ];
            let format = formats.iter().find(|it| given.has(it.0)).map_or(Format::Text, |it| it.1);
            let takes_filter = matches!(format, Format::Markdown | Format::Readme);
            let single = given.0.contains_id(if takes_filter { "input" } else { "puzzle" });
            let cases = if single {
                vec![case()?]
            } else {
                default_cases(registry, &given.text("puzzle"))?
            };
            time::time(registry, &cases, &given.settings()?, single, format)
        }
        #[cfg(feature = "new")]
        "new" => crate::commands::new::new(template, &given.text("name"), given.has("download")),
        #[cfg(feature = "new")]
        "remove" => crate::commands::remove::remove(puzzle()?, given.has("force")),
        #[cfg(feature = "new")]
        "init" => {
            let folder: PathBuf = given.get("folder").expect("it is required");
            crate::commands::init::init(&folder, given.get::<String>("git").as_deref())
        }
        #[cfg(feature = "show")]
        "show" => {
            let view = clap::FromArgMatches::from_arg_matches(given.0)?;
            let output = given.get::<PathBuf>("output");
            crate::commands::show::show(
                registry,
                &case()?,
                &given.settings()?,
                output.as_deref(),
                &view,
            )
        }
        "watch" => watch::watch(registry, puzzle()?),
        #[cfg(not(feature = "new"))]
        "new" | "remove" | "init" => hand_over::to_build_with(&["grid-runner/new"]),
        _ => unreachable!("clap knows no other command"),
    }
}

/// The default case of each puzzle that passes `filter`.
fn default_cases(registry: &Registry, filter: &str) -> Result<Vec<Case>> {
    let (folder, names) = (Inputs::folder()?, registry.names());
    let passing = names.iter().filter(|puzzle| select::passes_filter(filter, puzzle));
    let cases = passing.map(|puzzle| Inputs::default_case(&folder, puzzle)).collect_vec();
    let fault = format!("no puzzle matches {filter:?}; {}", select::listed(&names));
    ensure!(filter.is_empty() || !cases.is_empty(), WrongCall(fault));
    Ok(cases)
}

/// A command's arguments. One that the command does not have counts as not given.
struct Given<'a>(&'a ArgMatches);

impl Given<'_> {
    fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        let is_known = self.0.ids().any(|id| id == name);
        is_known.then(|| self.0.get_one(name).cloned()).flatten()
    }

    fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    fn has(&self, flag: &str) -> bool {
        self.get(flag) == Some(true)
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings { budget: self.get("budget"), ..Settings::default() };
        for assignment in self.0.get_many::<String>("set").into_iter().flatten() {
            settings.set_all(assignment).map_err(|why| WrongCall(format!("--set: {why}")))?;
        }
        settings.steps = self.get("steps").or(settings.steps);
        settings.part = self.get("part").or(settings.part);
        Ok(settings)
    }
}
