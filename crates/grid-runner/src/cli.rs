//! The command line. It uses clap's builder, which compiles much sooner than its macros.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use grid_cases::{Answers, Case, Inputs, Settings};
use grid_shell::{WrongCall, parse_count};
use itertools::Itertools;

use crate::child::Oversight;
use crate::commands::run_all::RunAll;
use crate::commands::{download, expect, list, run, submit, time};
use crate::registry::Registry;
use crate::template::Template;
use crate::{cargo, select};

const ABOUT: &str = "Runs, checks, times, shows and adds puzzles.

PUZZLE is a name, or any part of one that fits only one puzzle. CASE is a stored case's name.
Without CASE or FILE, a command takes the puzzle's private input if there is one, else its example.";

fn command_line() -> Command {
    let puzzle = Arg::new("puzzle").value_name("PUZZLE").required(true);
    let json = flag("json", "Print JSON");
    let part = Arg::new("part").value_name("1|2").value_parser(value_parser!(u8).range(1..=2));
    let input = [
        puzzle.clone(),
        (Arg::new("input").value_name("CASE|FILE").value_parser(value_parser!(PathBuf)))
            .help("A stored case, a file, or - for standard input"),
        option("steps", "N", "Steps to run instead of the puzzle's own: 1000, 1_000, 1e3 or 2^10")
            .value_parser(parse_count),
        option("set", "KEY=VALUE", "Give a setting, in place of that in the case's name")
            .action(ArgAction::Append),
    ];
    let budget = option("budget", "N", "Steps that a search may simulate [default: ten seconds']")
        .value_parser(parse_count);
    let answer = |name, help| {
        option(name, "ANSWER", help).allow_negative_numbers(true).value_parser(parse_answer)
    };

    let commands = [
        Command::new("run-all")
            .about("Run every stored case and compare it with its snapshot")
            .args([
                Arg::new("filter")
                    .value_name("FILTER")
                    .help("Only cases whose PUZZLE/CASE contains this"),
                flag("accept", "Record new and changed answers as snapshots"),
                option("timeout", "SECONDS", "Fail a part that takes longer")
                    .value_parser(parse_seconds),
                json.clone(),
            ]),
        Command::new("run").about("Solve one input").args(&input).args([
            &part.clone().long("part").help("Solve only this part"),
            &budget,
            &json,
        ]),
        Command::new("watch").about("Run a puzzle's cases whenever a file is saved").arg(&puzzle),
        Command::new("expect")
            .about("State a case's answers before solving it")
            .args([&puzzle, &Arg::new("case").value_name("CASE").required(true)])
            .args([
                answer("part1", "The answer to part 1"),
                answer("part2", "The answer to part 2"),
            ])
            .group(ArgGroup::new("answers").args(["part1", "part2"]).multiple(true).required(true)),
        Command::new("list").about("List the puzzles and their cases"),
        Command::new("new").about("Add a puzzle crate").args([
            Arg::new("name").value_name("NAME").required(true).help("Such as aoc2022-day01"),
            flag("download", "Also download your input"),
        ]),
        Command::new("download")
            .about("Save your input as private.txt, through aoc-cli")
            .arg(&puzzle),
        Command::new("submit")
            .about("Send the answer for private.txt through aoc-cli, and record it if it is right")
            .args([puzzle, part.required(true), flag("force", "Send it even if an example fails")]),
        Command::new("time")
            .about("Time parsing and each part, of one puzzle or of all")
            .args(&input)
            .args([&budget, &json])
            .mut_args(|it| if it.get_id() == "puzzle" { it.required(false) } else { it }),
        with_picture_options(
            Command::new("show").args(&input).arg(
                option("output", "F", "Write every step to a .gif, or the last to a .png")
                    .value_parser(value_parser!(PathBuf)),
            ),
        )
        .about("Animate a puzzle in the terminal, or write a picture of it"),
    ];
    Command::new("xtask")
        .bin_name("cargo xtask")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn with_picture_options(show: Command) -> Command {
    #[cfg(feature = "show")]
    let show = <grid_view::View as clap::Args>::augment_args(show);
    show
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

fn parse_answer(text: &str) -> Result<String, &'static str> {
    // Only a picture's leading spaces mean something.
    let answer = if text.trim().contains('\n') { text } else { text.trim() };
    if answer.is_empty() { Err("the answer is empty") } else { Ok(answer.into()) }
}

#[cfg_attr(not(feature = "new"), expect(unused_variables, reason = "the template is for `new`"))]
pub fn run(registry: &Registry, template: &Template) -> Result<bool> {
    // Only a build with `show` knows all of that command's options.
    let first_word = env::args_os().skip(1).find(|word| word != "help");
    if !cfg!(feature = "show") && first_word.is_some_and(|word| word == "show") {
        return cargo::hand_over(&["grid-runner/show"]);
    }
    let matches = command_line().get_matches();
    let (command, given) = matches.subcommand().expect("a command is required");
    let given = Given(given);
    let puzzle = || select::puzzle(registry, &given.text("puzzle"));
    let case = || select::input(puzzle()?, given.get::<PathBuf>("input").as_deref());
    let json = given.has("json");
    match command {
        "run-all" => {
            let oversight = Oversight { timeout: given.get("timeout"), ..Oversight::default() };
            RunAll { accept: given.has("accept"), json, oversight }
                .run(registry, &given.text("filter"))
        }
        "run" => run::run(registry, &case()?, &given.settings()?, json),
        "expect" => {
            let stated = Answers([given.get("part1"), given.get("part2")]);
            expect::expect(&select::stored_case(puzzle()?, &given.text("case"))?, &stated)
        }
        "list" => list::list(registry),
        "download" => download::download(puzzle()?),
        "submit" => {
            let part = given.get("part").expect("it is required");
            submit::submit(registry, puzzle()?, part, given.has("force"))
        }
        "time" => {
            let single = given.get::<String>("puzzle").is_some();
            let cases = if single { vec![case()?] } else { default_cases(registry)? };
            time::time(registry, &cases, &given.settings()?, single, json)
        }
        #[cfg(feature = "new")]
        "new" => crate::commands::new::new(template, &given.text("name"), given.has("download")),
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
        #[cfg(feature = "watch")]
        "watch" => crate::commands::watch::watch(registry, puzzle()?),
        left_out => cargo::hand_over(&[&format!("grid-runner/{left_out}")]),
    }
}

fn default_cases(registry: &Registry) -> Result<Vec<Case>> {
    let folder = Inputs::folder()?;
    Ok(registry.names().iter().map(|puzzle| Inputs::default_case(&folder, puzzle)).collect_vec())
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
            settings.set(assignment).map_err(|why| WrongCall(format!("--set: {why}")))?;
        }
        settings.steps = self.get("steps").or(settings.steps);
        settings.part = self.get("part").or(settings.part);
        Ok(settings)
    }
}
