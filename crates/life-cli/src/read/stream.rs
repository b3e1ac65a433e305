//! From a file's bytes to its text: unpacked, decoded and within limits.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gzip::Unpacker;
use crate::limits::{Limits, MOST_EXPANSION};

/// The text, and whether it comes out of a gzip file. `packed` holds, and `progress` hears, how
/// many bytes of `file` have been read.
pub fn text<'a>(
    mut file: impl Read + 'a,
    limits: Limits,
    packed: &'a Cell<u64>,
    progress: impl Fn(u64) + 'a,
) -> io::Result<(impl BufRead + 'a, bool)> {
    let mut magic = Vec::new();
    file.by_ref().take(2).read_to_end(&mut magic)?;
    let is_gzip = magic == [0x1F, 0x8B];

    let past_text_limit =
        move || format!("the text is past the limit of {} GiB", limits.text >> 30);
    let file = Counted::new(Cursor::new(magic).chain(file), move |count| {
        packed.set(count);
        progress(count);
        // Padding yields no text, so it needs a limit of its own.
        if count > limits.text + Limits::DEFAULT.text { Err(past_text_limit()) } else { Ok(()) }
    });
    let unpacked: Box<dyn Read> = match is_gzip {
        true => Box::new(Unpacker::new(BufReader::with_capacity(1 << 15, file))),
        false => Box::new(file),
    };
    let limited = Counted::new(unpacked, move |count| match count {
        _ if count > limits.text => Err(past_text_limit()),
        _ if limits.file_size_for_text(count) > packed.get() => Err(format!(
            "the gzip data is past the limit of {MOST_EXPANSION} times its size; \
             if it is sound, unpack it first"
        )),
        _ => Ok(()),
    });
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(limited);
    Ok((BufReader::with_capacity(1 << 16, decoded), is_gzip))
}

/// Shows `check` the number of bytes so far after each read.
struct Counted<R, F> {
    inner: R,
    count: u64,
    check: F,
}

impl<R: Read, F: Fn(u64) -> Result<(), String>> Counted<R, F> {
    fn new(inner: R, check: F) -> Self {
        Self { inner, count: 0, check }
    }
}

impl<R: Read, F: Fn(u64) -> Result<(), String>> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.count += length as u64;
        (self.check)(self.count).map_err(io::Error::other)?;
        Ok(length)
    }
}
