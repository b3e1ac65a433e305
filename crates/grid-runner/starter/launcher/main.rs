//! Builds the program that a call of `cargo xtask` needs, and repeats the call there.

fn main() -> std::process::ExitCode {
    grid_launcher::main()
}
