//! Unpacks a gzip file. It has one or more packed streams, called members, and perhaps padding.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::GzDecoder;

use super::lines::CTRL_Z;

pub struct Unpacker<R> {
    /// `None` after the last member.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Unpacker<R> {
    pub fn new(file: R) -> Self {
        Self { member: Some(GzDecoder::new(file)) }
    }
}

/// Damage is an error of kind [`ErrorKind::InvalidData`].
impl<R: BufRead> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer).map_err(name_damage)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let goes_on = skip_padding(member.get_mut())?;
            let file = self.member.take().map(GzDecoder::into_inner);
            self.member = file.filter(|_| goes_on).map(GzDecoder::new);
        }
        Ok(0)
    }
}

fn name_damage(error: io::Error) -> io::Error {
    let message = match error.kind() {
        ErrorKind::UnexpectedEof => "the gzip data is truncated or damaged".into(),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => {
            format!("the gzip data is damaged: {error}")
        }
        _ => return error,
    };
    io::Error::new(ErrorKind::InvalidData, message)
}

/// Returns whether anything follows the padding.
fn skip_padding(file: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let rest = file.fill_buf()?;
        match rest.iter().take_while(|&&byte| matches!(byte, 0 | CTRL_Z)).count() {
            0 => return Ok(!rest.is_empty()),
            padding => file.consume(padding),
        }
    }
}
