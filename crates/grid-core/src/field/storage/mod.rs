//! How cells are stored, read and edited. Nothing here runs a rule.

pub(super) mod buffers;
pub(super) mod edges;
mod editing;
pub(super) mod ghosts;
pub(super) mod growth;
pub(super) mod layout;
pub(super) mod reach;
mod reading;
pub(super) mod sheet;
pub(super) mod state;
