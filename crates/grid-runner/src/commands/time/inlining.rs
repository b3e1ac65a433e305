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

/// Warns of each puzzle in `programs` that has such a rule.
pub fn warn(registry: &Registry, programs: &BTreeMap<&str, Program>) {
    let built =
        programs.iter().filter_map(|(&puzzle, program)| Some((program.as_ref().ok()?, puzzle)));
    for (program, puzzles) in built.into_group_map() {
        if !calls_out(program) {
            continue;
        }
        let is_alone = puzzles.len() == 1 && registry.linked.is_empty();
        match Workspace::find() {
            _ if is_alone => warn_of(puzzles[0]),
            // A symbol does not say whose it is, but a program with only one puzzle does.
            Ok(workspace) => {
                let is_at_fault = |puzzle: &&str| {
                    workspace.build_puzzles(&[puzzle])[puzzle]
                        .as_ref()
                        .is_ok_and(|it| calls_out(it))
                };
                puzzles.into_iter().filter(is_at_fault).for_each(warn_of);
            }
            Err(_) => warn_of("a puzzle in this xtask"),
        }
    }
}

fn warn_of(puzzle: &str) {
    complain(format!(
        "warning: {puzzle} has a rule that is not inlined, which makes it many times slower; \
         move the functions that the rule calls into its `stencil!`"
    ));
}

/// Whether `program` has a symbol for one of the [`TELLTALES`].
fn calls_out(program: &Path) -> bool {
    let bytes = fs::read(program).unwrap_or_default();
    // A mangled name has its length before it, which sets it apart from `TELLTALES` itself. Rust's
    // newer mangling also adds a `_` where the name starts with one.
    let spellings = TELLTALES.iter().cartesian_product(["", "_"]);
    let mut symbols = spellings.map(|(name, gap)| format!("{}{gap}{name}", name.len()));
    symbols.any(|symbol| memmem::find(&bytes, symbol.as_bytes()).is_some())
}
