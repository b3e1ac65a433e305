//! Starts the command that the command line asks for.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use grid_cases::{Answers, PARTS, Settings};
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
use crate::workspace::Workspace;
use crate::{hand_over, leftovers, select};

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
    let input = given.get::<PathBuf>("input");
    let inputs = || select::inputs(puzzle()?, input.as_deref(), &settings(&given)?);
    let json = given.has("json");
    if !hand_over::has_happened() {
        Workspace::here().iter().for_each(leftovers::warn);
    }
    match command {
        "run-all" => {
            let oversight = Oversight { timeout: given.get("timeout"), ..Oversight::default() };
            let (accept, force) = (given.has("accept"), given.has("force"));
            RunAll { accept, force, json, oversight, ..RunAll::default() }
                .run(registry, &given.text("filter"))
        }
        "run" if given.has("in-process") => run::run_in_process(registry, &inputs()?),
        "debug" => debug::debug(registry, &inputs()?[0]),
        "run" => run::run(registry, &inputs()?, json),
        "expect" => {
            let answer = |part| Some((part, given.get(&format!("part{part}"))?));
            let stated = Answers(PARTS.into_iter().filter_map(answer).collect());
            let part = stated.parts().into_iter().exactly_one().ok();
            expect::expect(&select::stored_case(puzzle()?, &given.text("case"), part)?, &stated)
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
            let (typed, overrides) = (given.text("puzzle"), settings(&given)?);
            match input {
                Some(_) => time::time(registry, &[inputs()?], true, format),
                None => time::time_default_inputs(registry, &typed, &overrides, format),
            }
        }
        #[cfg(feature = "new")]
        "new" => crate::setup::new(template, &given),
        #[cfg(feature = "new")]
        "remove" => crate::commands::remove::remove(
            registry,
            template,
            &given.text("puzzle"),
            given.has("force"),
        ),
        #[cfg(feature = "new")]
        "init" => crate::setup::init(&given),
        #[cfg(feature = "show")]
        "show" => {
            let view = clap::FromArgMatches::from_arg_matches(given.0)?;
            let output = given.get::<PathBuf>("output");
            crate::commands::show::show(registry, &inputs()?[0], output.as_deref(), &view)
        }
        "watch" => watch::watch(registry, given.0.contains_id("puzzle").then(puzzle).transpose()?),
        #[cfg(not(feature = "new"))]
        "new" | "remove" | "init" => hand_over::to_build_with(&["grid-runner/new"]),
        _ => unreachable!("clap knows no other command"),
    }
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
