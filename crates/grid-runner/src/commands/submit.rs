//! `submit`: sends an answer to the site, and records it if it is right.

use std::io::{self, Write};

use anyhow::{Context, Error, Result, bail, ensure};
use grid_cases::{
    Answers, Case, Guesses, Inputs, Judgement, Outcome, Settings, drawn_word, is_picture,
    mismatches,
};
use grid_launcher::Kept;
use grid_shell::{complain, printable};
use itertools::Itertools;

use super::expect::record;
use crate::aoc::day::Day;
use crate::aoc::reply::{self, Reply};
use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::workspace::lock_answers;

const NOT_SENT: &str = "so nothing was sent; --force sends anyway";

pub struct Submit<'a> {
    pub puzzle: &'a str,
    pub part: u8,
    /// What the user worked out by hand, in place of what the puzzle's code gives.
    pub answer: Option<String>,
    pub force: bool,
}

impl Submit<'_> {
    pub fn run(&self, registry: &Registry) -> Result<bool> {
        let &Self { puzzle, part, .. } = self;
        let (day, folder) = (Day::of(puzzle)?, Inputs::folder()?);
        let inputs = Inputs::of_puzzle(&folder, puzzle)?;
        let own = inputs.own_input(part).with_context(|| {
            format!(
                "there is no inputs/{puzzle}/private.txt, nor just one private input with \
                 @part={part}; `cargo xtask download {puzzle}` gets it"
            )
        })?;
        // A reply must not be lost to a file that cannot be read or written.
        own.recorded()?;
        let input = own.read()?;
        let guesses = Guesses::read(own, &input)?;
        guesses.check_writable()?;
        self.check_not_accepted(&guesses)?;

        let answer =
            self.answer.clone().map_or_else(|| self.work_out(registry, &inputs, own), Ok)?;
        check_sendable(&answer)?;
        // Another call may have heard from the site in the meantime.
        let _lock = lock_answers(&folder, puzzle)?;
        let guesses = Guesses::read(own, &input)?;
        self.check_worth_sending(&guesses, answer.trim())?;
        self.send(day, own, &guesses, answer)
    }

    fn work_out(&self, registry: &Registry, inputs: &Inputs, own: &Case) -> Result<String> {
        let &Self { puzzle, part, .. } = self;
        let program = registry.program(puzzle)?;
        if !self.force {
            check_examples(&program, inputs, part)?;
        }
        let outcome = solve(&program, own, part)?;
        outcome.check_exists(puzzle, Some(part)).map_err(Error::msg)?;
        let lack = if outcome.is_unsolved(part) { "is unsolved" } else { "has no answer" };
        let answer = outcome.answers.part(part).with_context(|| format!("part {part} {lack}"));
        Ok(answer?.trim_end().into())
    }

    fn check_not_accepted(&self, guesses: &Guesses) -> Result<()> {
        if let Some(right) = guesses.accepted(self.part).filter(|_| !self.force) {
            bail!("the site has already accepted {right} for part {}, {NOT_SENT}", self.part);
        }
        Ok(())
    }

    fn check_worth_sending(&self, guesses: &Guesses, answer: &str) -> Result<()> {
        self.check_not_accepted(guesses)?;
        match (guesses.objection(self.part, answer), guesses.wait_left()) {
            _ if self.force => Ok(()),
            (Some(why), _) => bail!("{answer} is known to be wrong: {why}, {NOT_SENT}"),
            _ if guesses.was_sent(self.part, answer) => bail!(
                "{answer} was sent before, and its verdict is not on record, {NOT_SENT}. The \
                 puzzle's page shows whether it was right"
            ),
            (None, Some(left)) => {
                bail!("the site wants you to wait, with {} left, {NOT_SENT}", span(left))
            }
            (None, None) => Ok(()),
        }
    }

    fn send(&self, day: Day, own: &Case, guesses: &Guesses, answer: String) -> Result<bool> {
        let (&Self { puzzle, part, .. }, sent) = (self, answer.trim());
        // This stays on record if the call is interrupted, or its reply cannot be written.
        guesses.record(part, sent, Some(Judgement::Sent), None)?;
        complain(format!("sending {sent} for part {part} of {puzzle}, from {}", own.source()));
        let text = day.submit(part, sent).or_else(|failure| {
            if !failure.may_have_reached_site {
                guesses.record(part, sent, None, None)?;
            }
            Err(failure.error)
        })?;
        let printed = writeln!(io::stdout(), "{}", printable(&text));
        let (reply, wait) = reply::read(&text);
        let judgement = if let Reply::Judged(judgement) = reply { Some(judgement) } else { None };
        guesses.record(part, sent, judgement, wait)?;
        let fault = match reply {
            Reply::Judged(Judgement::Right) => {
                record_accepted(own, part, answer)?;
                return Ok(printed.map(|()| true)?);
            }
            Reply::Judged(verdict) => {
                &format!("the answer is {}, and will not be sent again", verdict.words())
            }
            Reply::TooSoon => "the site wants you to wait, and has not judged the answer",
            Reply::WrongLevel => "the part is already solved or not yet open; nothing was recorded",
            Reply::Unknown => "the site's reply is not one that xtask knows; nothing was recorded",
        };
        let wait = wait.map(|left| format!("; the next answer can go in {}", span(left)));
        bail!("{fault}{}", wait.unwrap_or_default())
    }
}

/// Refuses an answer that would not reach the site as it is.
fn check_sendable(answer: &str) -> Result<()> {
    if let Some(word) = drawn_word(answer) {
        bail!(
            "the answer is a picture of {word}; send that with `--answer {word}`, or have the part \
             return `text::letters(picture)?`\n{answer}"
        );
    }
    ensure!(
        !is_picture(answer),
        "the answer is a picture, and not of known letters; type what you read in it after \
         --answer\n{answer}"
    );
    ensure!(!answer.trim().is_empty(), "the answer is empty");
    // aoc-cli puts the answer into a web form as it is, where these would change their meaning.
    ensure!(
        !answer.trim().contains(['\r', '&', '+', '%']),
        "aoc-cli cannot send &, + or %, so type this answer in on the site:\n{answer}"
    );
    Ok(())
}

/// Writes an accepted answer to the snapshot. A picture there stays, unless it draws another word,
/// because the part goes on giving the picture that the user has read.
fn record_accepted(own: &Case, part: u8, answer: String) -> Result<()> {
    let recorded = own.recorded()?;
    let picture = recorded.part(part).filter(|it| is_picture(it));
    if picture.is_some_and(|it| drawn_word(it).is_none_or(|word| word == answer)) {
        return Ok(());
    }
    record(own, &Answers([(part, answer)].into()))
}

/// A wait of `seconds`, spelled as the site does.
fn span(seconds: u64) -> String {
    match (seconds / 60, seconds % 60) {
        (0, seconds) => format!("{seconds}s"),
        (minutes, seconds) => format!("{minutes}m {seconds}s"),
    }
}

/// Every case that is not private is an example, and only its answer to `part` counts.
fn check_examples(program: &Kept, inputs: &Inputs, part: u8) -> Result<()> {
    // Such a snapshot may state the answers of an example that was renamed.
    let is_private = |name: &String| Case { puzzle: String::new(), path: name.into() }.is_private();
    if let Some(orphan) = inputs.strays.iter().find(|it| !it.case.as_ref().is_some_and(is_private))
    {
        bail!("an example's stated answers are not checked, {NOT_SENT}\n{}", orphan.complaint);
    }
    let (mut confirmed, mut failed) = (false, false);
    for case in inputs.cases.iter().filter(|case| !case.is_private()) {
        match check_example(program, case, part) {
            Ok(has_answer) => confirmed |= has_answer,
            Err(error) => {
                complain(format!("error: {error:#}"));
                failed = true;
            }
        }
    }
    ensure!(!failed, "an example of part {part} fails, {NOT_SENT}");
    if !confirmed {
        complain(format!("note: no example has a stated answer to part {part}"));
    }
    Ok(())
}

/// Fails if the example does, and returns whether it has an answer on record.
fn check_example(program: &Kept, case: &Case, part: u8) -> Result<bool> {
    if case.settings(&Settings::default())?.part.is_some_and(|only| only != part) {
        return Ok(false);
    }
    let outcome = solve(program, case, part)?;
    let recorded = case.recorded()?.only(&[part]);
    if recorded.is_empty() {
        return Ok(false);
    }
    ensure!(!outcome.is_unsolved(part), "{}: part {part} is unsolved", case.source());
    let changes = mismatches(&recorded, &outcome.answers);
    if changes.is_empty() {
        return Ok(true);
    }
    let notes = [changes].into_iter().chain(outcome.note_on_defaults(case)).join("\n");
    bail!("{}: the answer differs from the snapshot\n{notes}", case.source())
}

fn solve(program: &Kept, case: &Case, part: u8) -> Result<Outcome> {
    let overrides = &Settings { part: Some(part), ..Settings::default() };
    let job = Job { program, case, overrides, oversight: Oversight::default() };
    let outcome = job.solve(&mut |_| ());
    job.ensure_success(&outcome).map(|()| outcome)
}
