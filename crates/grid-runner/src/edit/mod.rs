//! Tools with which `new`, `remove` and `init` change a workspace whole or not at all.

pub mod interrupts;
pub mod lists;
pub mod name;
pub mod undo;
