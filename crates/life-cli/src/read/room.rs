//! The memory that a file may ask for.

use std::cell::Cell;

use anyhow::{Result, ensure};
use grid_core::Context;

/// A few bytes can describe gigabytes. Any file may fill this much, and beyond it `MOST_GROWTH`
/// times its own size, which the sparsest honest file stays well under.
const FREE_BYTES: u64 = 128 << 20;
const MOST_GROWTH: u64 = 2000;

pub struct Room<'a> {
    pub context: &'a Context<'a>,
    /// How much of the file has been read, before unpacking.
    pub file_bytes: &'a Cell<u64>,
}

impl Room<'_> {
    pub fn check(&self, bytes: usize) -> Result<()> {
        self.context.check_memory(bytes)?;
        ensure!(
            bytes as u64 <= FREE_BYTES + MOST_GROWTH * self.file_bytes.get(),
            "the cells are past the limit of 128 MiB and {MOST_GROWTH} times the file's size"
        );
        Ok(())
    }
}
