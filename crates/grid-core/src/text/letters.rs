//! Reads the letters that a puzzle draws in dots.

use std::borrow::Borrow;

use super::alphabets;
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, Point};
use crate::grid::Grid;

/// The most empty columns between two letters. In a wider gap a letter may be missing.
const WIDEST_GAP: usize = 3;
/// The most cells in a picture that is given as text.
const PICTURE_LIMIT: u64 = 1 << 24;

/// The letters that `dots` draw, in either of Advent of Code's alphabets, 6 or 10 rows high.
///
/// The dots may lie anywhere. If any shape is not exactly a known letter, the result is their `.#`
/// picture, to be read by eye. It fails if there are no dots, or the picture has over 2^24 cells.
///
/// `dots` are points, a [`Bitmap`], a `Grid<bool>` or a picture as text. A screen that a program
/// has printed:
///
/// ```
/// use grid_core::text;
///
/// let screen = "
///     █  █  ███
///     █  █   █
///     ████   █
///     █  █   █
///     █  █   █
///     █  █  ███";
/// assert_eq!(text::letters(screen)?, "HI");
/// # anyhow::Ok(())
/// ```
///
/// The trail of a pen, which is a letter only when it is long enough:
///
/// ```
/// use grid_core::{Point, text};
///
/// let down = (-5..0).map(|y| Point::new(100, y));
/// let trail: Vec<_> = down.chain((100..104).map(|x| Point::new(x, 0))).collect();
/// assert_eq!(text::letters(&trail)?, "L");
/// assert_eq!(text::letters(&trail[4..])?, "#...\n####");
/// # anyhow::Ok(())
/// ```
#[doc(alias = "ocr")]
pub fn letters<Form>(dots: impl Dots<Form>) -> Result<String, Error> {
    read(&dots.into_points())
}

/// What [`letters`] reads: any collection of points, a `&Bitmap`, a `&Grid<bool>` or a string.
///
/// In a string, every character is a dot except white space, `.`, `0`, `·` and `░`. The compiler
/// infers `Form`, which only keeps the implementations apart.
pub trait Dots<Form> {
    /// The dots, in any order. A dot may be repeated.
    fn into_points(self) -> Vec<Point>;
}

impl<I: IntoIterator<Item: Borrow<Point>>> Dots<Point> for I {
    fn into_points(self) -> Vec<Point> {
        self.into_iter().map(|dot| *dot.borrow()).collect()
    }
}

impl Dots<bool> for &Bitmap {
    fn into_points(self) -> Vec<Point> {
        self.cells().collect()
    }
}

impl Dots<bool> for &Grid<bool> {
    fn into_points(self) -> Vec<Point> {
        self.positions(true).collect()
    }
}

impl<S: AsRef<str>> Dots<char> for S {
    fn into_points(self) -> Vec<Point> {
        let is_dot = |symbol: char| !symbol.is_whitespace() && !".0·░".contains(symbol);
        let mut dots = Vec::new();
        for (row, y) in self.as_ref().lines().zip(0..) {
            let lit = row.chars().zip(0..).filter(|&(symbol, _)| is_dot(symbol));
            dots.extend(lit.map(|(_, x)| Point::new(x, y)));
        }
        dots
    }
}

#[inline]
fn read(dots: &[Point]) -> Result<String, Error> {
    let bounds = Bounds::around(dots.iter().copied());
    let bounds = bounds.ok_or_else(|| Error::Invalid("there are no dots to read".into()))?;
    let (width, height) = (bounds.width(), bounds.height());
    if width.saturating_mul(height) > PICTURE_LIMIT {
        return Err(Error::limit(format!("a picture of {width}×{height} cells"), "2^24"));
    }
    let places = dots.iter().map(|&dot| dot - bounds.min);
    if let Some(alphabet) = alphabets::of_height(height) {
        let mut columns = vec![0; width as usize];
        places.clone().for_each(|dot| columns[dot.x as usize] |= 1 << dot.y);
        if let Some(word) = spell(&columns, alphabet) {
            return Ok(word);
        }
    }
    let mut picture = Bitmap::new(width as usize, height as usize)?;
    places.for_each(|dot| picture.set(dot, true));
    Ok(picture.to_string().trim_end().to_owned())
}

/// The word, if all the `columns` belong to letters or to the gaps between them.
fn spell(mut columns: &[u16], alphabet: &alphabets::Alphabet) -> Option<String> {
    let mut word = String::new();
    while !columns.is_empty() {
        let &(letter, shape) = alphabet.iter().find(|(_, shape)| columns.starts_with(shape))?;
        let rest = &columns[shape.len()..];
        let gap = rest.iter().take_while(|&&column| column == 0).count();
        // Only the Y is so wide that it touches the next letter.
        if gap > WIDEST_GAP || gap == 0 && !rest.is_empty() && letter != 'Y' {
            return None;
        }
        word.push(letter);
        columns = &rest[gap..];
    }
    Some(word)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::text::picture;

    const SHORT: &str = "\
.###.#...####...###..##.
#....#...##..#...#..#..#
#.....#.#.#..#...#..#...
.##....#..###....#..#...
...#...#..#......#..#..#
###....#..#.....###..##.";

    const TALL: &str = "\
...###..#....#..#....#
....#...##...#..#....#
....#...##...#...#..#.
....#...#.#..#...#..#.
....#...#.#..#....##..
....#...#..#.#....##..
....#...#..#.#...#..#.
#...#...#...##...#..#.
#...#...#...##..#....#
.###....#....#..#....#";

    /// The dots of a word, with a letter every `pitch` columns.
    fn drawn(word: &alphabets::Alphabet, pitch: i64) -> Vec<Point> {
        let columns = (0..).zip(word).flat_map(|(place, (_, shape))| (place * pitch..).zip(*shape));
        let dots = columns.flat_map(|(x, bits)| (0..10).map(move |y| (x, y, bits >> y & 1)));
        dots.filter(|dot| dot.2 == 1).map(|(x, y, _)| Point::new(x, y)).collect()
    }

    #[test]
    fn every_form_reads_with_any_margin() {
        for (text, word) in [(SHORT, "SYPIC"), (TALL, "JNX")] {
            let bitmap = picture(text).unwrap();
            let grid = Grid::from_fn(40, 20, |at| bitmap.get(at - Point::new(7, 3))).unwrap();
            let far: HashSet<_> = bitmap.cells().map(|at| at + Point::new(-1 << 60, 9)).collect();
            let spaced = format!("\r\n{}\r\n", text.replace('.', " ").replace('\n', "\r\n"));
            let digits = text.replace('.', "0").replace('#', "1");
            let read = [letters(&bitmap), letters(&grid), letters(&far), letters(&spaced)];
            assert_eq!(read.map(Result::unwrap), [word; 4]);
            assert_eq!([letters(far), letters(digits)].map(Result::unwrap), [word; 2]);
        }
    }

    #[test]
    fn any_two_letters_read_side_by_side() {
        for (height, pitch) in [(6, 5), (10, 8)] {
            let alphabet = alphabets::of_height(height).unwrap();
            for (&left, &right) in itertools::iproduct!(alphabet, alphabet) {
                let word = String::from_iter([left.0, right.0]);
                assert_eq!(letters(drawn(&[left, right], pitch)), Ok(word));
            }
        }
    }

    #[test]
    fn one_wrong_dot_gives_the_picture() {
        let bitmap = picture(SHORT).unwrap();
        for (x, y) in itertools::iproduct!(0..24, 0..6) {
            let mut wrong = bitmap.clone();
            wrong.set(Point::new(x, y), !bitmap.get(Point::new(x, y)));
            assert_eq!(letters(&wrong).unwrap() + "\n", wrong.to_string());
        }
        let two = &alphabets::of_height(6).unwrap()[..2];
        for pitch in [4, 10] {
            assert!(letters(drawn(two, pitch)).unwrap().contains('\n'));
        }
    }

    #[test]
    fn no_dots_and_far_dots_are_refused() {
        assert!(matches!(letters("..\n.."), Err(Error::Invalid(_))));
        let far = [Point::new(i64::MIN, 0), Point::new(i64::MAX, 5)];
        assert!(matches!(letters(far), Err(Error::Limit { .. })));
    }
}
