//! How cells are stored.

pub(super) mod ghosts;
pub(super) mod growth;
pub(super) mod layout;
pub(super) mod reading;
pub(super) mod sheet;
