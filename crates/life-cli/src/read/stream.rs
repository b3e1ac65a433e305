//! From a file's bytes to its text: unpacked, decoded and within limits.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

const TEXT_LIMIT: u64 = 4 << 30;
/// A gzip file may unpack to this much, and beyond it to `MOST_EXPANSION` times its size.
const FREE_EXPANSION: u64 = 32 << 20;
const MOST_EXPANSION: u64 = 100;

/// `packed` holds, and `progress` hears, how many bytes of `file` have been read.
pub fn text<'a>(
    mut file: impl Read + 'a,
    packed: &'a Cell<u64>,
    progress: impl Fn(u64) + 'a,
) -> io::Result<impl BufRead + 'a> {
    let mut magic = Vec::new();
    file.by_ref().take(2).read_to_end(&mut magic)?;
    let is_gzip = magic == [0x1F, 0x8B];

    let file = Counted::new(Cursor::new(magic).chain(file), move |count| {
        packed.set(count);
        progress(count);
        Ok(())
    });
    let unpacked: Box<dyn Read> =
        if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let limited = Counted::new(unpacked, move |count| match count {
        _ if count > TEXT_LIMIT => Err("the text is past the limit of 4 GiB"),
        _ if count > FREE_EXPANSION + MOST_EXPANSION * packed.get() => Err(
            "the gzip data is past the limit of 100 times its size; if it is sound, unpack it first",
        ),
        _ => Ok(()),
    });
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(limited);
    Ok(BufReader::with_capacity(1 << 16, decoded))
}

/// Shows `check` the number of bytes so far after each read.
struct Counted<R, F> {
    inner: R,
    count: u64,
    check: F,
}

impl<R: Read, F: Fn(u64) -> Result<(), &'static str>> Counted<R, F> {
    fn new(inner: R, check: F) -> Self {
        Self { inner, count: 0, check }
    }
}

impl<R: Read, F: Fn(u64) -> Result<(), &'static str>> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.count += length as u64;
        (self.check)(self.count).map_err(io::Error::other)?;
        Ok(length)
    }
}
