//! What the site says of an answer.

use grid_cases::Judgement;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Reply {
    Judged(Judgement),
    TooSoon,
    /// The part is already solved, or not yet open.
    WrongLevel,
    Unknown,
}

/// The meaning of the site's `text`, and the seconds that it asks us to wait. The four phrases are
/// those by which aoc-cli's own library tells the replies apart.
pub fn read(text: &str) -> (Reply, Option<u64>) {
    // aoc-cli wraps the text to the terminal's width, if need be within a word.
    let squeezed = |text: &str| text.replace(char::is_whitespace, "").to_lowercase();
    let text = squeezed(text);
    let says = |words: &str| text.contains(&squeezed(words));
    let reply = if says("That's not the right answer") {
        Reply::Judged(match () {
            _ if says("your answer is too high") => Judgement::TooHigh,
            _ if says("your answer is too low") => Judgement::TooLow,
            _ => Judgement::Wrong,
        })
    } else if says("That's the right answer") {
        Reply::Judged(Judgement::Right)
    } else if says("You gave an answer too recently") {
        Reply::TooSoon
    } else if says("You don't seem to be solving the right level") {
        Reply::WrongLevel
    } else {
        return (Reply::Unknown, None);
    };
    let between = |before: &str, after: &str| {
        Some(text.split_once(&squeezed(after))?.0.rsplit_once(&squeezed(before))?.1)
    };
    let wait =
        between("You have", "left to wait").or_else(|| between("wait", "before trying again"));
    (reply, wait.and_then(seconds))
}

/// Reads `3m30s`, `5minutes` or `oneminute`.
fn seconds(span: &str) -> Option<u64> {
    let span = span.replace("one", "1");
    let counts = span.split(char::is_alphabetic).filter(|count| !count.is_empty());
    let units = span.split(char::is_numeric).filter_map(|unit| unit.chars().next());
    let terms = counts.zip(units).map(|(count, unit)| {
        let size = [('s', 1), ('m', 60), ('h', 3600)].into_iter().find(|it| it.0 == unit)?.1;
        Some(u64::from(count.parse::<u32>().ok()?) * size)
    });
    terms.sum::<Option<u64>>().filter(|&seconds| seconds > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_read_however_it_is_wrapped() {
        let (no, soon) = ("That's not the right answer", "You gave an answer too recently");
        let replies = [
            ("That's the right answer!".into(), Reply::Judged(Judgement::Right), None),
            (
                format!(
                    "{no}; your answer is too high. Please wait one minute before trying again."
                ),
                Reply::Judged(Judgement::TooHigh),
                Some(60),
            ),
            (format!("{no}; your answer is too low."), Reply::Judged(Judgement::TooLow), None),
            (
                format!(
                    "{no}. As you have erred 4 times, please wait 5 minutes before trying again."
                ),
                Reply::Judged(Judgement::Wrong),
                Some(300),
            ),
            (
                format!(
                    "{soon}; you have to wait a while before trying again. You have 3m 30s left to wait."
                ),
                Reply::TooSoon,
                Some(210),
            ),
            (
                format!("{soon}; you have to wait a while before trying again."),
                Reply::TooSoon,
                None,
            ),
            ("Closed. You have 9s left to wait.".into(), Reply::Unknown, None),
        ];
        for (text, reply, wait) in replies {
            assert_eq!(read(&text), (reply, wait), "{text}");
            assert_eq!(read(&text.replace("i", "\ni")), (reply, wait), "{text}");
        }
    }
}
