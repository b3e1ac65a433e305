//! Finds a rule that was not inlined into its sweep, which is right but many times slower.
//!
//! The vector operations that such a rule calls stay functions of their own, so their names show
//! in the program's table of symbols. A program without that table cannot be checked.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use grid_shell::complain;
use itertools::Itertools;
use memchr::memmem;

use crate::cargo::Program;
use crate::registry::Registry;
use crate::workspace::Workspace;

/// Functions of `fearless_simd` and of `stencil!` that vanish where a rule is inlined.
const TELLTALES: [&str; 2] = ["__fearless_simd_kernel", "with_vectors"];

/// Warns of each puzzle in `programs` that has such a rule. That takes the workspace's sources.
pub fn warn(registry: &Registry, programs: &BTreeMap<&str, Program>) {
    let Some(workspace) = Workspace::here() else { return };
    let built = programs
        .iter()
        .filter_map(|(&puzzle, program)| Some((program.as_ref().ok()?.path(), puzzle)));
    for (program, puzzles) in built.into_group_map() {
        if calls_out(program) {
            at_fault(registry, &workspace, puzzles).into_iter().for_each(warn_of);
        }
    }
}

/// Those of `puzzles` that have such a rule. A symbol does not say which puzzle it belongs to, so
/// each is linked into a program of its own.
fn at_fault<'a>(registry: &Registry, workspace: &Workspace, puzzles: Vec<&'a str>) -> Vec<&'a str> {
    // Debug information also names the functions that were inlined.
    let stripped = [r#"package.xtask.strip="debuginfo""#.to_owned()];
    let has_fault = |features: &[&str]| {
        workspace.build_quietly(features, &stripped).is_ok_and(|program| calls_out(program.path()))
    };
    let (mut optional, in_every_build): (Vec<_>, Vec<_>) =
        puzzles.into_iter().partition(|puzzle| registry.is_optional(puzzle));
    if !has_fault(&optional) {
        return Vec::new();
    }
    if has_fault(&[]) {
        return in_every_build;
    }
    optional.retain(|puzzle| has_fault(&[puzzle]));
    optional
}

fn warn_of(puzzle: &str) {
    complain(format!(
        "warning: {puzzle} has a rule that is not inlined, which makes it many times slower; \
         move the functions that the rule calls into its `stencil!`"
    ));
}

fn calls_out(program: &Path) -> bool {
    has_telltale(&fs::read(program).unwrap_or_default())
}

/// Whether `bytes` hold a symbol with one of the [`TELLTALES`]. A rule's closure does not count,
/// because it inherits the rule's vector instructions and so costs only a call.
fn has_telltale(bytes: &[u8]) -> bool {
    let is_closure = |place: usize| {
        let start = memchr::memrchr(0, &bytes[..place]).map_or(0, |end| end + 1);
        let symbol = bytes[start..].split(|&byte| byte == 0).next().unwrap_or_default();
        let symbol = String::from_utf8_lossy(symbol);
        // These are the marks of a closure in Rust's older and newer mangling.
        symbol.contains("$u7b$closure") || symbol.trim_start_matches('_').starts_with("RNC")
    };
    // A mangled name has its length before it, which sets it apart from `TELLTALES` itself. Rust's
    // newer mangling also adds a `_` where the name starts with one.
    let spellings = TELLTALES.iter().cartesian_product(["", "_"]);
    let mut names = spellings.map(|(name, gap)| format!("{}{gap}{name}", name.len()));
    names.any(|name| memmem::find_iter(bytes, &name).any(|place| !is_closure(place)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_a_telltale_and_a_closure_is_not() {
        let function = "_ZN4rule12with_vectors17h01E";
        let closures = "_ZN4rule12with_vectors28_$u7b$$u7b$closure$u7d$$u7d$17h01E\0\
            _RNCNvC4rule12with_vectors0\0";
        assert!(!has_telltale(format!("with_vectors\0{closures}").as_bytes()));
        assert!(has_telltale(format!("{closures}{function}\0{closures}").as_bytes()));
    }
}
