//! Lines that start with `#`: tags, comments, and rows of a picture that look like comments.

use super::fault::at_line;

/// The letters that Life's formats put after `#`.
const TAG_LETTERS: &str = "CcDGNOPRr";

/// What follows `tag` in a comment, unless that is nothing. No space is needed between them, but a
/// sentence such as `#Random soup` has no tag.
pub fn tagged<'a>(comment: &'a str, tag: &str) -> Option<&'a str> {
    let rest = comment.strip_prefix(tag)?;
    let is_sentence = rest.starts_with(char::is_lowercase)
        && rest.contains(' ')
        && !rest.contains(|symbol: char| symbol.is_ascii_digit());
    (!is_sentence && !rest.is_empty()).then(|| rest.trim())
}

/// How much a line that starts with `#` is like a row of cells, from least to most.
#[derive(Clone, Copy)]
pub enum Likeness {
    /// It has no tag: `# a ship`, or a lone `#`.
    Untagged,
    /// Nothing but `#`, which people also use to rule off comments.
    Banner,
    /// Mostly cells: `#..#`, or with a slip, `##.x`.
    Row,
}

impl Likeness {
    /// `None` for a line that is surely a comment.
    fn of(line: &str) -> Option<Self> {
        let after_tag = line[1..].strip_prefix(|letter| TAG_LETTERS.contains(letter));
        if after_tag.is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            return None;
        }
        let symbols = || line.chars().filter(|&symbol| !symbol.is_whitespace());
        let count = |among: &str| symbols().filter(|&symbol| among.contains(symbol)).count();
        let (all, cells) = (symbols().count(), count("#.O*,;$!"));
        if all == count("#") {
            Some(if all == 1 { Self::Untagged } else { Self::Banner })
        } else if 4 * cells >= 3 * all || line.trim_start_matches('#').starts_with('.') {
            Some(Self::Row)
        } else {
            after_tag.is_none().then_some(Self::Untagged)
        }
    }
}

/// Remembers the lines that were passed over as comments but might be rows. Only the rest of the
/// file shows whether that was safe.
#[derive(Default)]
pub struct PossibleRows {
    /// The first line of each [`Likeness`].
    first: [Option<u64>; 3],
}

impl PossibleRows {
    /// Takes a line that starts with `#`.
    pub fn note(&mut self, number: u64, line: &str) {
        if let Some(likeness) = Likeness::of(line) {
            self.first[likeness as usize].get_or_insert(number);
        }
    }

    /// The number of the line that is most like a row, if it is at `least` this much so.
    pub fn find(&self, least: Likeness) -> Option<u64> {
        self.first[least as usize..].iter().rev().find_map(|&line| line)
    }

    /// Fails if [`find`](Self::find) finds a line. `live` is the format's live cell.
    pub fn check(&self, least: Likeness, live: char) -> anyhow::Result<()> {
        let Some(line) = self.find(least) else { return Ok(()) };
        let advice = format!("write a live cell as {live}, and start a comment with #C");
        Err(at_line(line, &format!("this could be a row of cells or a comment; {advice}")))
    }
}
