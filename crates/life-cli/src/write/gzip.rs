//! Packs text into a gzip file that the reader will accept.
//!
//! The reader refuses a file that is tiny for what it describes. Where packing would give such a
//! file, some of the text is stored as it is, in a gzip member of its own.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::limits::Limits;

/// The most text that is packed or stored on one decision.
const CHUNK: usize = 1 << 16;

pub struct Packer<'a> {
    file: &'a mut dyn Write,
    limits: Limits,
    /// The size that the file must have before the reader allows it all its cells.
    least_size: u64,
    text_size: u64,
    file_size: u64,
    /// The member in progress, with the output that is not in `file` yet.
    member: Option<GzEncoder<Vec<u8>>>,
}

impl<'a> Packer<'a> {
    pub fn new(file: &'a mut dyn Write, limits: Limits, least_size: u64) -> Self {
        Self { file, limits, least_size, text_size: 0, file_size: 0, member: None }
    }

    fn end_member(&mut self) -> io::Result<()> {
        self.member.take().map_or(Ok(()), |member| self.emit(&member.finish()?))
    }

    fn emit(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file_size += bytes.len() as u64;
        self.file.write_all(bytes)
    }
}

/// The file is complete after a flush.
impl Write for Packer<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let text = &text[..text.len().min(CHUNK)];
        self.text_size += text.len() as u64;
        if self.file_size < self.least_size.max(self.limits.file_size_for_text(self.text_size)) {
            self.end_member()?;
            let mut stored = GzEncoder::new(Vec::new(), Compression::none());
            stored.write_all(text)?;
            self.emit(&stored.finish()?)?;
        } else {
            let start = || GzEncoder::new(Vec::new(), Compression::default());
            let member = self.member.get_or_insert_with(start);
            member.write_all(text)?;
            let packed = std::mem::take(member.get_mut());
            self.emit(&packed)?;
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.end_member()?;
        self.file.flush()
    }
}
