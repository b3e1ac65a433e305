//! How much a file may ask of the reader. The writers keep to the same limits, so that whatever is
//! saved reads back.
//!
//! A few bytes can describe gigabytes. So each limit has a part that any file gets, and a part that
//! grows with the file's size.

/// The bytes of text that each byte of a gzip file may unpack to.
pub const MOST_EXPANSION: u64 = 100;
/// The bytes of memory that each byte of a file may fill.
pub const MOST_GROWTH: u64 = 2000;

/// The fixed part of each limit, in bytes. Tests make them small.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest text.
    pub text: u64,
    /// The text that any gzip file may unpack to.
    pub free_text: u64,
    /// The memory that any file's cells may fill.
    pub free_memory: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { text: 4 << 30, free_text: 32 << 20, free_memory: 128 << 20 };

    /// The least size of a gzip file that unpacks to `text` bytes.
    pub fn file_size_for_text(self, text: u64) -> u64 {
        text.saturating_sub(self.free_text).div_ceil(MOST_EXPANSION)
    }

    /// The least size of a file whose cells fill `memory` bytes.
    pub fn file_size_for_cells(self, memory: usize) -> u64 {
        (memory as u64).saturating_sub(self.free_memory).div_ceil(MOST_GROWTH)
    }
}
