//! What `cargo life` starts. It builds `life` on the same core as `cargo xtask` does.

fn main() -> std::process::ExitCode {
    // The profile builds this package for its tests, with less optimisation.
    let optimised = "--config=profile.test.package.life-cli.opt-level=3";
    grid_launcher::launch("life", "life", &["--package", "life-cli", optimised])
}
