//! Answers in LeetCode's form: how a list is written, and what an example's `Output:` states.

use std::borrow::Cow;
use std::iter;

use itertools::Itertools;

use super::error::ParseError;
use super::example::Example;
use super::values::Reader;

/// The site takes a fraction for right if it is this near, absolutely or relatively.
const TOLERANCE: f64 = 1e-5;

/// A value that can stand in a list.
pub trait ListItem {
    fn written(&self) -> String;
}

macro_rules! write_items {
    (|$item:ident| $text:expr, $($kind:ty)*) => {$(
        impl ListItem for $kind {
            #[inline]
            fn written(&self) -> String {
                let $item = self.to_string();
                $text
            }
        }
    )*};
}

write_items!(|item| item, i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);
write_items!(|item| format!("{item:?}"), char String &str);

impl<T: ListItem> ListItem for Vec<T> {
    fn written(&self) -> String {
        format!("[{}]", self.iter().map(T::written).format(","))
    }
}

impl<T: ListItem> ListItem for Option<T> {
    fn written(&self) -> String {
        self.as_ref().map_or("null".into(), T::written)
    }
}

/// The answer that an example states.
#[derive(Clone, Debug)]
pub struct StatedOutput<'a>(Reader<'a>);

#[derive(PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Cell(Cow<'a, str>),
    Unreadable,
}

impl<'a> StatedOutput<'a> {
    /// The `Output:` of `text`, if that is an example and has one. A second example is an error.
    pub fn of(text: &'a str) -> Result<Option<Self>, ParseError> {
        let mut example = Example::new(text);
        while example.next_name().is_some() {
            example.skip_value();
        }
        let (checked, output) = (example.finish(), example.output());
        output.map(|value| checked.map(|()| Self(Reader::new(text, value)))).transpose()
    }

    /// The answer as it stands in the example.
    pub fn as_str(&self) -> &'a str {
        self.0.rest
    }

    /// Whether `answer` is the same value. Layout does not count, and nor do the quotes of a string.
    pub fn is(&self, answer: &str) -> bool {
        let stated = || tokens(self.0.clone());
        if self.as_str().starts_with('"') {
            return answer == self.as_str() || stated().eq([Token::Cell(answer.into())]);
        }
        let is_same = |pair| match pair {
            Some((Token::Cell(one), Token::Cell(other))) => {
                one == other || !self.as_str().contains('"') && is_near(&one, &other)
            }
            Some((one, other)) => one == other && one != Token::Unreadable,
            None => false,
        };
        let pairs = stated().zip_longest(tokens(Reader::new(answer, answer.trim())));
        answer.trim() == self.as_str() || pairs.map(|pair| pair.both()).all(is_same)
    }
}

fn is_near(stated: &str, answer: &str) -> bool {
    let numbers = stated.parse::<f64>().ok().zip(answer.parse::<f64>().ok());
    stated.contains('.')
        && numbers.is_some_and(|(one, other)| (one - other).abs() <= TOLERANCE * one.abs().max(1.0))
}

fn tokens(mut reader: Reader) -> impl Iterator<Item = Token> {
    iter::from_fn(move || {
        reader.eat(',');
        let [open, close] = reader.brackets;
        match () {
            () if reader.eat(open) => Some(Token::Open),
            () if reader.eat(close) => Some(Token::Close),
            () if reader.rest.is_empty() => None,
            () => Some(reader.cell().map_or(Token::Unreadable, Token::Cell)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stated(text: &str) -> Option<&str> {
        StatedOutput::of(text).unwrap().map(|output| output.as_str())
    }

    #[test]
    fn the_output_is_found_however_it_was_pasted() {
        let forms = [
            "Input: k = 1\nOutput: -4\nExplanation: 5",
            "Input: k = 1 Output: -4 Explanation: none",
            "- **Input:** `[1]`\r\n- **Output:** `-4`  \r\n",
            "<pre><strong>Input:</strong> k = 1\n<strong>Output:</strong> -4</pre>",
            "输入：k = 1\n输出：-4\n解释：无",
            "Input\nk =\n1\nOutput\n7\nExpected\n-4",
            "k = 1\nOutput: 7\nExpected Output: -4",
            "k = 1\nExplanation: none\nOutput -4 (as it must be)",
            "```text\nInput: k = 1\nOutput: -4, k = [1]\n```",
        ];
        forms.iter().for_each(|form| assert_eq!(stated(form), Some("-4"), "{form}"));
        let others = [
            "",
            "Output: 4",
            "k = 1\noutput = 4",
            "k = 1\nOutput:\nExplanation: 4",
            "#.\n.#\nOutput: 4",
        ];
        others.iter().for_each(|form| assert_eq!(stated(form), None, "{form}"));
        assert!(StatedOutput::of("Input: k = 1\nOutput: 4\nInput: k = 2\nOutput: 5").is_err());
    }

    #[test]
    fn a_long_line_of_words_is_read_in_one_pass() {
        for word in ["abc ", "true ", "a-b ", "n;", "a:"] {
            assert_eq!(stated(&word.repeat(200_000)), None);
        }
    }

    #[test]
    fn answers_are_compared_as_values() {
        let is = |output: &str, answer: &str| {
            StatedOutput::of(&format!("> k = 1\nOutput: {output}")).unwrap().unwrap().is(answer)
        };
        let same = [
            ("[\n> [1, 2],\n> []\n> ]", "[[1,2],[]]"),
            ("\\[1,2\\]", "[1, 2]"),
            ("\"a b\"", "a b"),
            ("\"\"", ""),
            ("[\"a\\\"\", 'b']", &vec!["a\"", "b"].written()),
            ("[0.33333,2.00000]", &vec![1.0 / 3.0, 2.0].written()),
            ("[1,null]", &vec![Some(1), None].written()),
        ];
        same.iter().for_each(|(output, answer)| assert!(is(output, answer), "{output}"));
        let different = [
            ("4", "-1"),
            ("4", "4 4"),
            (".5", "5"),
            ("[\"1.10\"]", "[\"1.1\"]"),
            ("1000000", "1000001"),
            ("0.50000", "0.5001"),
            ("[12]", "[1 2]"),
            ("[[1],[2]]", "[[1,2]]"),
            ("[1,2]", "[1,2"),
            ("\"a b\"", "ab"),
            ("\"a\"", " a"),
            ("[\"a b\"]", "[\"ab\"]"),
        ];
        different.iter().for_each(|(output, answer)| assert!(!is(output, answer), "{output}"));
    }
}
