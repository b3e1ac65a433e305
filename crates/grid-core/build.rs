//! A debug build has several test programs that call `Rule::new`. There its kernels are compiled
//! once, in the core, instead of in each caller.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(shared_kernels)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=shared_kernels");
    }
}
