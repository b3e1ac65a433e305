//! Solves one case for the commands. It is linked after every edit, so it holds nothing else.

fn main() -> std::process::ExitCode {
    grid_runner::solve(xtask::PUZZLES)
}
