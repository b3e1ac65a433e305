//! Limits the memory that a file's cells may fill while it is read.

use std::cell::Cell;

use anyhow::{Result, ensure};
use grid_core::Context;

use crate::limits::{Limits, MOST_GROWTH};

/// Checks both `--memory` and the limit that grows with the file's size.
pub struct MemoryLimit<'a> {
    pub context: &'a Context<'a>,
    pub limits: Limits,
    /// How much of the file has been read, before unpacking.
    pub file_bytes: &'a Cell<u64>,
}

impl MemoryLimit<'_> {
    pub fn check(&self, bytes: usize) -> Result<()> {
        self.context.check_memory(bytes)?;
        ensure!(
            self.limits.file_size_for_cells(bytes) <= self.file_bytes.get(),
            "the cells are past the limit of {} MiB and {MOST_GROWTH} times the file's size; \
             if the file is sound, allow it more with --memory",
            self.limits.free_memory >> 20
        );
        Ok(())
    }
}
