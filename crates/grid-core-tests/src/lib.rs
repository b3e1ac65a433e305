//! Runs the unit tests in `grid-core`'s sources with overflow checks.
//!
//! The core that tests link is the one that `cargo xtask` builds, which has no such checks. Cargo
//! gives a library and its unit tests the same settings, so the tests need a package of their own.
