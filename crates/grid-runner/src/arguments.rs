//! The grammar of the command line. It uses clap's builder, which compiles much sooner than its
//! macros.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use grid_shell::parse_count;

const ABOUT: &str = "Runs, checks, times, shows and adds puzzles.

PUZZLE is a name, a year and a day such as 2024-4, or any part of a name that fits only one puzzle.
A number in it must match whole. Without it, run, watch, expect and show take the puzzle that was
saved last. CASE is a stored case's name. Without CASE or FILE, each part takes its private input if
there is one, else its example.";

pub fn command_line() -> Command {
    let optional_puzzle = Arg::new("puzzle").value_name("PUZZLE");
    let puzzle = optional_puzzle.clone().required(true);
    let json = flag("json", "Print JSON");
    let part = |name, last| {
        Arg::new("part").value_name(name).value_parser(value_parser!(u8).range(1..=last))
    };
    let input = [
        (Arg::new("input").value_name("CASE|FILE").value_parser(value_parser!(PathBuf)))
            .help("A stored case, a file, or - for standard input"),
        option("steps", "N", "Steps to run instead of the puzzle's own: 1000, 1_000, 1e3 or 2^10")
            .value_parser(parse_count),
        option("set", "KEY=VALUE", "Give settings, in place of those in the case's name")
            .action(ArgAction::Append),
    ];
    let budget = option("budget", "N", "Steps that a search may simulate [default: ten seconds']")
        .value_parser(parse_count);
    let answer = |name, help| {
        option(name, "ANSWER", help).allow_hyphen_values(true).value_parser(parse_answer)
    };

    let only_part = part("1|2|3", 3).long("part").help("Solve only this part");

    let commands = [
        Command::new("run-all")
            .about("Run every stored case and compare it with its snapshot")
            .args([
                Arg::new("filter")
                    .value_name("FILTER")
                    .help("Only cases whose PUZZLE/CASE contains this, or just PUZZLE/CASE.txt"),
                flag("accept", "Record new and changed answers as snapshots"),
                flag("force", "Record them even against the site's verdicts or an Output: line")
                    .requires("accept"),
                option("timeout", "SECONDS", "Fail a part that takes longer")
                    .value_parser(parse_seconds),
                json.clone(),
            ]),
        Command::new("run").about("Solve one input").arg(&optional_puzzle).args(&input).args([
            &only_part,
            &budget,
            &json,
            &flag("in-process", "Start no child process, for a debugger or a profiler")
                .conflicts_with("json"),
        ]),
        Command::new("debug")
            .about("Build for a debugger, and print the command that solves one input")
            .arg(&puzzle)
            .args(&input)
            .args([&only_part, &budget]),
        Command::new("watch")
            .about("Run a puzzle's cases whenever a file is saved")
            .arg(&optional_puzzle),
        Command::new("expect")
            .about("State a case's answers before solving it")
            .allow_missing_positional(true)
            .args([&optional_puzzle, &Arg::new("case").value_name("CASE").required(true)])
            .args([
                answer("part1", "The answer to part 1"),
                answer("part2", "The answer to part 2"),
                answer("part3", "The answer to part 3"),
            ])
            .group(
                ArgGroup::new("answers")
                    .args(["part1", "part2", "part3"])
                    .multiple(true)
                    .required(true),
            ),
        Command::new("list").about("List the puzzles and their cases"),
        Command::new("new").about("Add a puzzle crate").args([
            Arg::new("name")
                .value_name("NAME")
                .required(true)
                .help("Such as 2022-1, aoc2022-day01, lc200-islands or sudoku"),
            flag("download", "Also download your input"),
        ]),
        Command::new("remove").about("Delete a puzzle's crate and its inputs").args([
            &puzzle,
            &flag("force", "Even if that loses a private input, or what git does not have"),
        ]),
        Command::new("init").about("Start a repository of your own").args([
            (Arg::new("folder").value_name("DIR").required(true).help("A new or empty folder"))
                .value_parser(value_parser!(PathBuf)),
            option("git", "URL", "Where our crates are [default: where this xtask came from]"),
        ]),
        Command::new("download")
            .about("Save your input as private.txt, through aoc-cli")
            .arg(&puzzle),
        Command::new("submit")
            .about("Send the answer for your input through aoc-cli, and record it if it is right")
            .args([
                puzzle,
                part("1|2", 2).required(true),
                answer("answer", "Send this instead of what the code gives").value_name("TEXT"),
                flag("force", "Send it even if an example fails or it is known to be in vain"),
            ]),
        Command::new("time")
            .about("Time parsing and each part, of one puzzle or of all")
            .arg(optional_puzzle.clone().help("A puzzle, or a filter as for run-all"))
            .args(&input)
            .args([&only_part, &budget, &json])
            .args([
                flag("markdown", "Print a Markdown table with a total"),
                flag("readme", "Update that table between the markers in README.md"),
            ])
            .group(ArgGroup::new("format").args(["json", "markdown", "readme"])),
        with_picture_options(
            Command::new("show")
                .arg(&optional_puzzle)
                .args(&input)
                .arg(only_part.help("Take this part's input"))
                .arg(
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

/// A command's arguments. One that the command does not have counts as not given.
pub struct Given<'a>(pub &'a ArgMatches);

impl Given<'_> {
    pub fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        let is_known = self.0.ids().any(|id| id == name);
        is_known.then(|| self.0.get_one(name).cloned()).flatten()
    }

    pub fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.get(flag) == Some(true)
    }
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
    match answer.strip_prefix("--") {
        _ if answer.is_empty() => Err("the answer is empty"),
        // An answer may start with a minus, so clap cannot tell that it was left out.
        Some(rest) if rest.starts_with(char::is_alphabetic) => {
            Err("that is an option, not an answer")
        }
        _ => Ok(answer.into()),
    }
}
