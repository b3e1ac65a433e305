//! Sets `shared_kernels` in a debug build.
//!
//! The engines and their kernels are normally compiled in each crate that uses them; see
//! `bits/outline.rs`. A debug build has many test programs that use them, so there they are compiled
//! once, in the core.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(shared_kernels)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=shared_kernels");
    }
}
