//! The fast path for short lines of numbers, such as `12,345` or `p=3,4 v=-1,2`.
//!
//! Reading digit by digit mispredicts a branch at the end of most numbers. Here vectors find where
//! all the numbers in a block of 64 bytes end, and work out the value of the four digits before
//! every byte. Reading a number is then just a look-up at its end.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::bits::{dispatch, low_bits};

const BLOCK: usize = 64;
/// A block is loaded with this many bytes before it, which is the number of digits in a look-up.
const BEFORE: usize = 4;

/// What may stand around the numbers of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filler {
    /// What people write around a point. The fast path takes just commas and spaces.
    Punctuation,
    /// Any text. The fast path takes just ASCII.
    Anything,
}

/// Reads leading lines for as long as they are plain, and returns them with the rest of the text.
///
/// A plain line ends in LF or CRLF within 64 bytes. It has `N` numbers of up to eight digits, which
/// fit in `T`. What is not plain, a fault included, is left to the general reader.
#[inline]
pub(super) fn plain_rows<T: TryFrom<i128> + Copy + Default, R, const N: usize>(
    text: &str,
    filler: Filler,
    build: impl Fn([T; N]) -> R,
) -> (Vec<R>, &str) {
    let mut rows = Vec::with_capacity((text.len() / (2 * N + 1)).min(1 << 12));
    let bytes = text.as_bytes();
    let read = dispatch!(simd => {
        let (mut at, mut padded) = (0_usize, [0; BEFORE + BLOCK]);
        let mut buffer = [[T::default(); N]; BLOCK / 2];
        loop {
            let window = bytes.get(at.wrapping_sub(BEFORE)..).and_then(<[u8]>::first_chunk);
            let window = window.unwrap_or_else(|| pad(&bytes[at..], &mut padded));
            let Some(block) = NumberBlock::of(simd, window, filler) else { break at };
            let Some(found) = block.rows(&mut buffer) else { break at };
            rows.extend(found.iter().map(|&row| build(row)));
            at += block.length;
        }
    });
    (rows, &text[read..])
}

/// The window for a block at the very start or end of the text.
#[cold]
fn pad<'a>(rest: &[u8], window: &'a mut [u8; BEFORE + BLOCK]) -> &'a [u8; BEFORE + BLOCK] {
    let length = rest.len().min(BLOCK);
    window.fill(0);
    window[BEFORE..][..length].copy_from_slice(&rest[..length]);
    window
}

/// The numbers in 64 bytes of text, up to the last line ending among them.
///
/// Each `u64` is a mask with a bit for each byte. It marks a number at its end, which is the byte
/// after its last digit:
///
/// ```text
/// text      12,-3⏎4,56⏎
/// ends      ..1..1.1..1
/// first     ..1....1...
/// negative  .....1.....
/// ```
struct NumberBlock {
    lines: usize,
    /// The number of bytes in those lines.
    length: usize,
    ends: u64,
    /// The numbers that are first on their line.
    first: u64,
    negative: u64,
    /// The numbers with more than four digits.
    long: u64,
    /// For each end, the value of the number's last four digits.
    values: [u16; BLOCK],
}

impl NumberBlock {
    /// Gives `None` if the block has no whole line, or has one that cannot be plain.
    #[inline(always)]
    fn of(simd: impl Simd, window: &[u8; BEFORE + BLOCK], filler: Filler) -> Option<Self> {
        let bytes = earlier(simd, window, 0);
        let is_feed = bytes.simd_eq(b'\n');
        let feeds = is_feed.to_bitmask();
        let length = feeds.checked_ilog2()? as usize + 1;
        let inside = low_bits(length);
        let (previous, is_digit) = (earlier(simd, window, 1), (bytes - b'0').simd_le(9));
        let after_minus = previous.simd_eq(b'-');
        let after_sign = after_minus & is_digit & !(earlier(simd, window, 2) - b'0').simd_le(9);
        let is_known = match filler {
            Filler::Anything => bytes.simd_le(0x7F),
            Filler::Punctuation => {
                let is_gap = bytes.simd_eq(b',') | bytes.simd_eq(b' ') | bytes.simd_eq(b'\r');
                after_sign | !after_minus & (is_digit | is_feed | is_gap | bytes.simd_eq(b'-'))
            }
        };
        let strays = (!is_known | previous.simd_eq(b'\r') & !is_feed).to_bitmask() & inside;
        let digits = is_digit.to_bitmask() & inside;

        // Adding a bit at the start of a run of ones carries it to the byte after that run.
        let after = |run: u64, starts: u64| run.wrapping_add(starts) & !run;
        let first_digits = after(!(digits | feeds), (feeds << 1 | 1) & inside);
        let four_digits = digits & digits << 1 & digits << 2 & digits << 3;
        let five_digits = four_digits & digits << 4;
        if strays | first_digits & feeds | five_digits & four_digits << 5 != 0 {
            return None;
        }
        let ends = !digits & digits << 1;
        Some(Self {
            lines: feeds.count_ones() as usize,
            length,
            ends,
            first: after(digits, first_digits),
            negative: after(digits, after_sign.to_bitmask() & inside),
            long: ends & five_digits << 1,
            values: values(simd, window),
        })
    }

    /// The row of each line, written to `buffer`, if each has `N` numbers that fit.
    #[inline(always)]
    fn rows<'a, T: TryFrom<i128>, const N: usize>(
        &self,
        buffer: &'a mut [[T; N]],
    ) -> Option<&'a [[T; N]]> {
        let (rows, mut ends, mut first) = (buffer.get_mut(..self.lines)?, self.ends, 0);
        for row in &mut *rows {
            first |= ends & ends.wrapping_neg();
            for slot in row {
                *slot = T::try_from(self.value(ends.trailing_zeros() as usize).into()).ok()?;
                ends &= ends.wrapping_sub(1);
            }
        }
        (first == self.first && self.ends.count_ones() as usize == N * self.lines).then_some(rows)
    }

    #[inline(always)]
    fn value(&self, end: usize) -> i64 {
        let four_digits = |end: usize| i64::from(self.values[end % BLOCK]);
        let value = four_digits(end);
        if self.long | self.negative == 0 {
            return value;
        }
        let bit = |mask: u64| (mask >> (end % BLOCK) & 1) as i64;
        let value = value + bit(self.long) * 10_000 * four_digits(end.wrapping_sub(BEFORE));
        value * (1 - 2 * bit(self.negative))
    }
}

/// For each byte of a block, the one that stands `distance` before it.
#[inline(always)]
fn earlier<S: Simd>(simd: S, window: &[u8; BEFORE + BLOCK], distance: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window[BEFORE - distance..][..BLOCK])
}

/// The `values` of a [`NumberBlock`]. Where no digit comes before a byte, they mean nothing.
#[inline(always)]
fn values(simd: impl Simd, window: &[u8; BEFORE + BLOCK]) -> [u16; BLOCK] {
    let thousands = earlier(simd, window, 4) - b'0';
    let hundreds = earlier(simd, window, 3) - b'0';
    let tens = earlier(simd, window, 2) - b'0';
    let units = earlier(simd, window, 1) - b'0';
    // A digit counts only if all that follow it are digits too.
    let has_tens = tens.simd_le(9);
    let has_hundreds = has_tens & hundreds.simd_le(9);
    let has_thousands = has_hundreds & thousands.simd_le(9);
    let zero = u8x64::splat(simd, 0);
    let low = units + has_tens.select(tens, zero) * 10;
    let high = has_hundreds.select(hundreds, zero) + has_thousands.select(thousands, zero) * 10;
    let (low, high) = (low.widen(), high.widen());
    let mut values = [0; BLOCK];
    (high.0 * 100 + low.0).store_slice(&mut values[..BLOCK / 2]);
    (high.1 * 100 + low.1).store_slice(&mut values[BLOCK / 2..]);
    values
}
