//! Starts the command that the command line asks for.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use grid_cases::{Answers, Case, Inputs, Settings};
use grid_launcher::Kept;
use grid_shell::WrongCall;
use itertools::Itertools;

use crate::arguments::{Given, command_line};
use crate::child::{self, Oversight};
use crate::commands::run_all::RunAll;
use crate::commands::submit::Submit;
use crate::commands::time::Format;
use crate::commands::{debug, download, expect, list, run, time, watch};
use crate::registry::Registry;
use crate::template::Template;
use crate::{hand_over, select};

/// Does what the command line says.
pub fn main(registry: &Registry, template: &Template) -> ExitCode {
    grid_shell::exit_code(match env::args_os().nth(1) {
        Some(first) if first == child::FLAG => return child::solve(registry.linked),
        // `init` has nothing to do with the workspace around it, which may not even know the command.
        Some(first) if first == "init" => run(registry, template),
        _ => hand_over::to_workspace_if_foreign().unwrap_or_else(|| run(registry, template)),
    })
}

#[cfg_attr(not(feature = "new"), expect(unused_variables, reason = "the template is for `new`"))]
fn run(registry: &Registry, template: &Template) -> Result<bool> {
    // Later builds must not delete this program, which may yet be started as a child.
    let _running = Kept::this_program();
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
            run::run_in_process(registry, &case()?, &settings(&given)?)
        }
        "debug" => debug::debug(registry, &case()?, &settings(&given)?),
        "run" => run::run(registry, &case()?, &settings(&given)?, json),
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
            time::time(registry, &cases, &settings(&given)?, single, format)
        }
        #[cfg(feature = "new")]
        "new" => crate::setup::new(template, &given),
        #[cfg(feature = "new")]
        "remove" => crate::commands::remove::remove(puzzle()?, given.has("force")),
        #[cfg(feature = "new")]
        "init" => crate::setup::init(&given),
        #[cfg(feature = "show")]
        "show" => {
            let view = clap::FromArgMatches::from_arg_matches(given.0)?;
            let output = given.get::<PathBuf>("output");
            crate::commands::show::show(
                registry,
                &case()?,
                &settings(&given)?,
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

fn settings(given: &Given) -> Result<Settings> {
    let mut settings = Settings { budget: given.get("budget"), ..Settings::default() };
    for assignment in given.0.get_many::<String>("set").into_iter().flatten() {
        settings.set_all(assignment).map_err(|why| WrongCall(format!("--set: {why}")))?;
    }
    settings.steps = given.get("steps").or(settings.steps);
    settings.part = given.get("part").or(settings.part);
    Ok(settings)
}
