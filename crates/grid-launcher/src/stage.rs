//! Chooses the smallest program that can answer a call.

use std::ffi::OsString;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Stage {
    /// Has `init`, `new` and the help. It needs neither the core nor the list of puzzles.
    Setup,
    /// Has every command and the puzzles' names, and builds their code when a call needs it.
    Commands,
}

impl Stage {
    pub fn for_call(arguments: &[OsString]) -> Self {
        let word = |index: usize| arguments.get(index).map(|word| word.to_string_lossy());
        match (word(0).as_deref(), word(1).as_deref()) {
            // The options of `show` come from a library that needs the core.
            (Some("show"), _) | (Some("help"), Some("show")) => Self::Commands,
            (None | Some("init" | "new" | "help" | "--help" | "-h" | "--version" | "-V"), _)
            | (_, Some("--help" | "-h")) => Self::Setup,
            _ => Self::Commands,
        }
    }

    pub fn program(self) -> &'static str {
        match self {
            Self::Setup => "xtask-setup",
            Self::Commands => "xtask",
        }
    }

    /// The arguments with which `cargo build` finds the [program](Self::program).
    pub fn selection(self) -> &'static [&'static str] {
        match self {
            Self::Setup => &["--package", "xtask-launcher"],
            Self::Commands => &["--package", "xtask", "--no-default-features"],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_needs_no_puzzle_goes_to_the_setup() {
        let stage = |line: &str| {
            Stage::for_call(&Vec::from_iter(line.split_whitespace().map(OsString::from)))
        };
        for line in ["", "init a", "new show", "help", "help run", "-V", "run --help"] {
            assert_eq!(stage(line), Stage::Setup, "{line}");
        }
        for line in ["run-all", "run new", "help show", "show -h", "expect 1 a --part1 -h"] {
            assert_eq!(stage(line), Stage::Commands, "{line}");
        }
    }
}
