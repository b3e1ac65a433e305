//! Keeps large code out of the builds of programs that do not call it.
//!
//! The compiler generates code for an ordinary function while it builds the core, whether or not
//! anything calls it. An `#[inline]` function is generated only in a crate that uses it. So a large
//! part that few puzzles need, such as an engine, marks each of its functions `#[inline]`.
//!
//! By itself, that would copy the part into the caller's codegen unit, to be compiled again after
//! every edit. So the part is entered through [`outlined`], from an `#[inline]` function.

/// Calls `work`, which is compiled in the crate that uses it, but in a codegen unit of its own
/// that incremental builds reuse.
#[inline(never)]
pub(crate) fn outlined<T>(work: impl FnOnce() -> T) -> T {
    work()
}
