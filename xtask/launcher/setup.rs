//! `init`, `new` and the help, which are ready long before the core is built.

fn main() -> std::process::ExitCode {
    grid_runner::setup()
}
