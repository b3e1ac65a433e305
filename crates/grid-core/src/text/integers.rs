//! Reads the integers in a text, whatever stands between them.

use std::any::type_name;

use super::error::ParseError;
use super::lines::{is_separator, trimmed_lines};
use super::plain_numbers::{Filler, plain_rows};
use crate::bits::outlined;
use crate::geometry::Point;

/// All the integers of a line or a text, as any integer type. One that does not fit is an error.
///
/// A `-` before a number is its sign, with two exceptions: after a digit it is a dash, as in
/// `2-4`, and for an unsigned type it is a hyphen after a letter, as in `room-12`. A `.` or a `,`
/// only separates.
///
/// ```
/// use grid_core::text;
///
/// assert_eq!(text::integers::<i64>("p=0,4 v=3,-3")?, [0, 4, 3, -3]);
/// assert_eq!(text::lines("2-4\nroom-12", text::integers::<u32>)?, [vec![2, 4], vec![12]]);
///
/// let error = text::integers::<u8>("255\nand 256").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 5: 256 does not fit in u8");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn integers<T: TryFrom<u128> + TryFrom<i128>>(text: &str) -> Result<Vec<T>, ParseError> {
    let mut numbers = Vec::new();
    each_integer(text, |number| numbers.push(number))?;
    Ok(numbers)
}

/// The [`integers`] of a line, which must be exactly `N`.
///
/// ```
/// use grid_core::text;
///
/// let [x, y, size]: [i64; 3] = text::integer_array("at 3,-4 of size 12")?;
/// assert_eq!((x, y, size), (3, -4, 12));
/// assert!(text::integer_array::<u8, 2>("1 2 3").is_err());
/// # Ok::<(), text::ParseError>(())
/// ```
#[inline(always)]
pub fn integer_array<T, const N: usize>(line: &str) -> Result<[T; N], ParseError>
where
    T: TryFrom<u128> + TryFrom<i128> + Copy + Default,
{
    let (mut row, mut found) = ([T::default(); N], 0);
    each_integer(line, |number| {
        if let Some(slot) = row.get_mut(found) {
            *slot = number;
        }
        found += 1;
    })?;
    if found != N {
        let plural = if N == 1 { "" } else { "s" };
        let message = format!("expected {N} integer{plural} on this line, found {found}");
        return Err(ParseError::at(line, line, message));
    }
    Ok(row)
}

/// The [`integers`] of each line that is not blank, which must be exactly `N`.
///
/// ```
/// use grid_core::text;
///
/// let lines: Vec<[i32; 4]> = text::integer_rows("0,9 -> 5,9\n8,0 -> 0,-8\n")?;
/// assert_eq!(lines, [[0, 9, 5, 9], [8, 0, 0, -8]]);
///
/// let boxes = text::integer_rows("2x3x5\n1x1x7\n")?;
/// assert_eq!(boxes.iter().map(|&[l, w, h]: &[u32; 3]| l * w * h).sum::<u32>(), 37);
///
/// let error = text::integer_rows::<u8, 2>("1,2\n3,x").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 1: expected 2 integers on this line, found 1");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn integer_rows<T, const N: usize>(text: &str) -> Result<Vec<[T; N]>, ParseError>
where
    T: TryFrom<u128> + TryFrom<i128> + Copy + Default,
{
    rows(text, Filler::Anything, |row| row)
}

/// Reads a point from each line that is not blank: `3,4`, `3 4` or `(3, -4)`.
///
/// Unlike [`integer_rows`], it refuses any other text, so a slip such as `3,4O` is an error.
///
/// ```
/// use grid_core::{Point, text};
///
/// let stars = text::points("1, 6\n8, -3\n")?;
/// assert_eq!(stars[0].manhattan(stars[1]), 16);
/// assert_eq!(text::points("1,6\n8.3").unwrap_err().line(), 2);
/// # Ok::<(), text::ParseError>(())
/// ```
#[inline]
pub fn points(text: &str) -> Result<Vec<Point>, ParseError> {
    outlined(|| rows(text, Filler::Punctuation, |[x, y]| Point::new(x, y)))
}

/// Fails if `line`, which is a slice of `text`, has more than numbers and a point's punctuation.
fn check_point(text: &str, line: &str) -> Result<(), ParseError> {
    for word in line.split(|symbol| is_separator(symbol) || "()\"".contains(symbol)) {
        let digits = word.strip_prefix(['-', '+', '\u{2212}']).filter(|rest| !rest.is_empty());
        let stray = digits.unwrap_or(word).trim_start_matches(|c: char| c.is_ascii_digit());
        if !stray.is_empty() {
            return Err(ParseError::expected(text, stray, "a point such as 3,4"));
        }
    }
    Ok(())
}

/// The [`integer_rows`], each passed through `build`.
#[inline]
fn rows<T: TryFrom<u128> + TryFrom<i128> + Copy + Default, R, const N: usize>(
    text: &str,
    filler: Filler,
    build: impl Fn([T; N]) -> R,
) -> Result<Vec<R>, ParseError> {
    let (mut rows, rest) = plain_rows(text, filler, &build);
    // A spreadsheet saves an empty row as its separators.
    for line in trimmed_lines(rest).filter(|line| !line.chars().all(is_separator)) {
        if filler == Filler::Punctuation {
            check_point(text, line)?;
        }
        rows.push(build(integer_array(line).map_err(|fault| fault.placed_in(text))?));
    }
    if rows.is_empty() { Err(ParseError::empty()) } else { Ok(rows) }
}

/// The value and the length of the number with which `bytes` start, if it has 1 to 19 digits.
#[inline(always)]
fn short_number(bytes: &[u8]) -> Option<(u64, usize)> {
    let digit = |at: usize| Some(bytes.get(at)?.wrapping_sub(b'0')).filter(|&digit| digit < 10);
    let mut value = u64::from(digit(0)?);
    for length in 1..20 {
        let Some(digit) = digit(length) else { return Some((value, length)) };
        value = value.wrapping_mul(10).wrapping_add(digit.into());
    }
    None
}

/// Calls `found` with each integer of `text`.
#[inline(always)]
fn each_integer<T: TryFrom<u128> + TryFrom<i128>>(
    text: &str,
    mut found: impl FnMut(T),
) -> Result<(), ParseError> {
    let (bytes, is_signed) = (text.as_bytes(), T::try_from(-1_i128).is_ok());
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(u8::is_ascii_digit) {
        let start = at + skipped;
        let (size, length) = match short_number(&bytes[start..]) {
            Some((size, length)) => (Some(size.into()), length),
            None => long_number(&text[start..]),
        };
        at = start + length;
        let sign = sign_length(&bytes[..start], is_signed);
        let number = size.and_then(|size: u128| match sign {
            0 => T::try_from(size).ok(),
            _ => T::try_from(0_i128.checked_sub_unsigned(size)?).ok(),
        });
        found(number.ok_or_else(|| too_large(text, &text[start - sign..at], type_name::<T>()))?);
    }
    Ok(())
}

/// The length in bytes of the minus sign with which `before` ends, or 0 if there is none.
#[inline(always)]
fn sign_length(before: &[u8], is_signed: bool) -> usize {
    match before {
        [.., b'0'..=b'9', b'-'] => 0,
        [.., b'a'..=b'z' | b'A'..=b'Z', b'-'] if !is_signed => 0,
        [.., b'-'] => 1,
        // U+2212, the minus of typeset text.
        [.., 0xE2, 0x88, 0x92] => 3,
        _ => 0,
    }
}

#[cold]
fn long_number(text: &str) -> (Option<u128>, usize) {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (text[..length].parse().ok(), length)
}

#[cold]
fn too_large(text: &str, number: &str, kind: &str) -> ParseError {
    let shown = if number.len() > 45 { "this number" } else { number };
    ParseError::at(text, number, format!("{shown} does not fit in {kind}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{at_every_level, seeded};

    #[test]
    fn every_type_reads_up_to_its_ends() {
        assert_eq!(
            integers::<i8>("-128 +127 -0 0000000000000000000000007").unwrap(),
            [-128, 127, 0, 7]
        );
        assert_eq!(integers::<u64>(&u64::MAX.to_string()).unwrap(), [u64::MAX]);
        assert_eq!(integers::<i128>(&i128::MIN.to_string()).unwrap(), [i128::MIN]);
        assert_eq!(integers::<u128>(&u128::MAX.to_string()).unwrap(), [u128::MAX]);
        assert_eq!(
            integers::<i32>("1-2 3--4 x-5 - 6 é\u{2212}7").unwrap(),
            [1, 2, 3, -4, -5, 6, -7]
        );
        assert!(integers::<u8>("none").unwrap().is_empty());
    }

    #[test]
    fn a_number_that_does_not_fit_is_named_with_its_place() {
        let faults = [
            (integers::<i8>("é -129").err(), "line 1, column 3: -129 does not fit in i8"),
            (integers::<u32>("1\r\nx=-1").err(), "line 2, column 3: -1 does not fit in u32"),
            (integers::<u64>("18446744073709551616").err(), "1: 18446744073709551616 does not"),
            (integers::<u128>(&"9".repeat(99)).err(), "1: this number does not fit in u128"),
            (integer_rows::<u8, 2>("1,2\n3,256\n").err(), "line 2, column 3: 256 does not"),
            (crate::text::lines("1\n  2 256", integers::<u8>).err(), "line 2, column 5: 256 does"),
        ];
        for (error, message) in faults {
            let error = error.unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn points_are_numbers_and_nothing_else() {
        for form in ["3,-4", " 3 , -4 \r\n", "(+3;\u{2212}4)", "\"3\",\"-4\",\n,,"] {
            assert_eq!(points(form), Ok(vec![Point::new(3, -4)]), "{form:?}");
        }
        let faults = [("3,4O", 4), ("3.4", 2), ("3-4", 2), ("3,- 4", 3), ("x,y", 1), ("3,4,5", 1)];
        for (line, column) in faults {
            let error = points(&format!("1,2\n{line}\n{}", "1,2\n".repeat(9))).unwrap_err();
            assert_eq!((error.line(), error.column()), (2, column), "{line:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        /// After a blank line, all is left to the general reader.
        #[test]
        fn the_fast_path_agrees_with_the_general_one(
            short in "(-?[0-9]{1,4}, ?[0-9]{1,2}\n){0,20}",
            long in "([ ,]?-?[0-9]{1,8}[, ]{1,2}-?[0-9]{1,8},?\r?\n){0,9}",
            odd in "([p=-]{0,2}[0-9]{1,9}[x,-]{1,2}[0-9]{1,3}\\)?\n){0,3}[0-9,\u{2212}\r\n-]{0,9}\n",
        ) {
            fn placed<T>(read: Result<T, ParseError>, skipped: usize) -> Result<T, (usize, usize)> {
                read.map_err(|fault| (fault.line().saturating_sub(skipped).max(1), fault.column()))
            }
            let text = short + &long;
            assert_eq!(plain_rows(&text, Filler::Punctuation, |_: [i32; 2]| ()).1, "");
            let (text, later) = (format!("{text}{odd}"), format!("\n{text}{odd}"));
            at_every_level(|| {
                assert_eq!(placed(points(&text), 0), placed(points(&later), 1));
                let [fast, general] = [(&text, 0), (&later, 1)].map(|(text, skipped)| {
                    let signed = placed(integer_rows::<i32, 2>(text), skipped);
                    (signed, placed(integer_rows::<u16, 2>(text), skipped))
                });
                assert_eq!(fast, general);
            });
        }

        #[test]
        fn rows_agree_with_splitting(
            plain in "([0-9]{1,3}[, ][0-9]{1,3}\n){0,30}([0-9]{1,9}[, ][0-9]{1,7}\r?\n){0,9}",
            odd in "( ?[0-9]{0,3}[,x]?[0-9]{0,2},?1?[\n\r]?){0,2}(1,2\n){0,9}",
        ) {
            let text = plain + &odd;
            let lines = text.split(['\n', '\r']).filter(|line| line.contains(|c| !" ,".contains(c)));
            let naive: Option<Vec<[u32; 2]>> = lines.map(|line| {
                let words = line.split([' ', ',', 'x']).filter(|word| !word.is_empty());
                words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
            }).collect();
            let naive = naive.filter(|rows| !rows.is_empty());
            at_every_level(|| assert_eq!(integer_rows(&text).ok(), naive));
        }
    }
}
