//! The arguments of a LeetCode example, in the site's own types.

use std::any::type_name;
use std::str::FromStr;

use itertools::Itertools;

use super::error::ParseError;
use super::example::Example;
use super::values::Reader;

/// Finds the arguments with these `names` in an example that was pasted from LeetCode.
///
/// Values without a name, as in the site's box for test cases, go to the `names` in order. The
/// labels may be English or Chinese, and the text may be Markdown. Other named arguments are skipped,
/// and so is all from `Output` on. A second example is an error.
///
/// ```
/// use grid_core::text;
///
/// let example = r#"Input: board = [["A","B"],["C","D"]], word = "ABD"
///                  Output: true"#;
/// let [board, word] = text::arguments(example, ["board", "word"])?;
/// assert_eq!(board.read::<Vec<Vec<char>>>()?, [['A', 'B'], ['C', 'D']]);
/// assert_eq!(word.read::<String>()?, "ABD");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn arguments<'a, const N: usize>(
    text: &'a str,
    names: [&str; N],
) -> Result<[Argument<'a>; N], ParseError> {
    let (mut example, mut values) = (Example::new(text), [None; N]);
    let (mut others, mut unnamed) = (Vec::new(), Vec::new());
    while let Some(name) = example.next_name() {
        let value = example.skip_value();
        match names.iter().position(|&wanted| wanted == name) {
            _ if name.is_empty() => unnamed.push(value),
            Some(index) if values[index].replace(value).is_none() => {}
            Some(_) => {
                let message = format!("{name} comes twice; give each example a file of its own");
                return Err(ParseError::at(text, value, message));
            }
            None => others.push(name),
        }
    }
    example.finish()?;
    let mut unnamed = unnamed.into_iter();
    let values = values.map(|value| value.or_else(|| unnamed.next()));
    if let Some(spare) = unnamed.next() {
        let message = format!("expected only {}, and this is one more", names.join(", "));
        return Err(ParseError::at(text, spare, message));
    }
    match values.iter().position(Option::is_none) {
        None => Ok(values.map(|value| Argument(Reader::new(text, value.unwrap_or(text))))),
        Some(_) if text.trim().is_empty() => Err(ParseError::empty()),
        Some(index) => {
            let others = others.iter().take(8).map(|name| format!("; there is `{name}`")).join("");
            Err(ParseError::at(text, text, format!("no argument is `{}`{others}", names[index])))
        }
    }
}

/// One of an example's [`arguments`].
#[derive(Clone, Debug)]
pub struct Argument<'a>(Reader<'a>);

impl Argument<'_> {
    /// The value, as the type that the solution takes.
    pub fn read<T: Value>(&self) -> Result<T, ParseError> {
        let mut reader = self.0.clone();
        let value = T::read(&mut reader)?;
        reader.rest = reader.rest.trim_start();
        if reader.rest.is_empty() { Ok(value) } else { Err(reader.expected("the value to end")) }
    }
}

/// A type that an [`Argument`] can have: a number, `bool`, `char`, `String`, or a `Vec` of one, to any
/// depth. An `Option` is `None` for `null`.
pub trait Value: Sized {
    #[doc(hidden)]
    fn read(reader: &mut Reader) -> Result<Self, ParseError>;
}

macro_rules! read_from_str {
    ($($kind:ty)*) => {$(
        impl Value for $kind {
            #[inline]
            fn read(reader: &mut Reader) -> Result<Self, ParseError> {
                read_cell(reader)
            }
        }
    )*};
}

read_from_str!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char String);

fn read_cell<T: FromStr>(reader: &mut Reader) -> Result<T, ParseError> {
    let place = reader.rest;
    let cell = reader.cell()?;
    cell.parse().map_err(|_| {
        let kind = type_name::<T>().rsplit(':').next().unwrap_or_default();
        ParseError::at(reader.text, place, format!("{cell:.40} is not of type {kind}"))
    })
}

impl<T: Value> Value for Vec<T> {
    fn read(reader: &mut Reader) -> Result<Self, ParseError> {
        let mut items = Vec::new();
        reader.array(|reader| T::read(reader).map(|item| items.push(item)))?;
        Ok(items)
    }
}

impl<T: Value> Value for Option<T> {
    fn read(reader: &mut Reader) -> Result<Self, ParseError> {
        let Some(rest) = reader.rest.strip_prefix("null") else { return T::read(reader).map(Some) };
        reader.rest = rest;
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Arguments = (Vec<Vec<char>>, i32, String, Vec<Option<u8>>);

    fn read(text: &str) -> Result<Arguments, ParseError> {
        let [grid, k, word, path] = arguments(text, ["grid", "k", "word", "path"])?;
        Ok((grid.read()?, k.read()?, word.read()?, path.read()?))
    }

    #[test]
    fn pasted_forms_read_like_the_clean_one() {
        let forms = [
            r#"Input: grid = [["a"],[]], k = -2, word = "x, y]", path = [1,null]"#,
            "Example 1:\r\n\r\nInput: n = 7, path = [ 1, null ], word = 'x, y]',\r\n k = -2, grid = [\r\n [\"a\"],\r\n []\r\n]\r\nOutput: 1",
            "[[\"a\"],[]]\n-2\n\"x, y]\"\n[1,null]\n",
            "Case 1\ngrid =\n[[\"a\"],[]]\nk =\n-2\nword =\n\"x, y]\"\npath =\n[1,null]",
            "输入：grid = {{'a'},{}}，k = -2，word = \"x, y]\"，path = {1,null}\n输出：1",
            "Input: [[\"a\"],[]], k = -2 and word = \"x, y]\" path = [1,null] Output: 1",
            "> **Input:** grid = \\[\\[\"a\"\\],\n> \\[\\]\\], k = `-2`, word = \"x, y]\", path = \\[1,null\\]  \n> **Output:** 1",
            "<pre><strong>Input:</strong> grid = [[\"a\"],[]], word = \"x, y]\", path = [1,null], k = -2</pre>",
        ];
        for form in forms {
            let clean = (vec![vec!['a'], vec![]], -2, "x, y]".into(), vec![Some(1), None]);
            assert_eq!(read(form), Ok(clean), "{form}");
        }
    }

    #[test]
    fn faults_name_their_place_and_cause() {
        let faults = [
            ("", "line 1, column 1: the input is empty"),
            ("Input: n = 1", "line 1, column 1: no argument is `k`; there is `n`"),
            ("k = [1]\nk = [2]", "line 2, column 5: k comes twice"),
            ("[1]\n[2]", "line 2, column 1: expected only k, and this is one more"),
            ("k = [1,256]", "line 1, column 8: 256 is not of type u8"),
            ("k = [[1]]", "line 1, column 6: expected a cell, found '['"),
            ("200. Islands\nInput: k = [1]", "line 1, column 1: expected `Input:` or an argument"),
            ("k = [1]\nOutput: 1\nk = [2]\nOutput: 2", "line 4, column 1: this starts a second"),
            ("k = 1", "line 1, column 5: expected '[', found '1'"),
            ("k = [1] + [2]", "line 1, column 9: expected the value to end, found '+'"),
            ("k = [1,2", "line 1, column 9: expected ',' or ']'"),
            ("k = [\"1]", "line 1, column 9: expected a closing quote"),
            (
                "k = [1]\nOutput: 1\nInput: k = [2]",
                "line 3, column 1: this starts a second example",
            ),
            (
                "Input: k = [1]\nExample 2:\nInput: k = [2]",
                "line 3, column 1: this starts a second",
            ),
        ];
        for (text, message) in faults {
            let fault = arguments(text, ["k"]).and_then(|[k]| k.read::<Vec<u8>>()).unwrap_err();
            assert!(fault.to_string().starts_with(message), "{fault}");
        }
    }

    #[test]
    fn a_grid_reader_names_the_reader_for_an_example() {
        use crate::text::{bytes, chars, digits, picture, tiles};

        for text in ["Input: grid = [[1,0],[0,1]]", "Example 1:\n**Input:**\n[\n [1],\n [0]\n]"] {
            let faults =
                [bytes(text).err(), chars(text).err(), digits(text).err(), tiles(text, "01").err()];
            for fault in faults.into_iter().chain([picture(text).err()]) {
                assert!(fault.unwrap().message().contains("text::matrix"));
            }
        }
    }
}
