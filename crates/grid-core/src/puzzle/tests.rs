use std::cell::Cell;

use crate::prelude::*;
use crate::{Entry, entry};

fn answers(puzzle: &Entry, text: &str) -> [Result<Answer, String>; 3] {
    // The copy goes before any part runs.
    let input = puzzle.parse(&String::from(text)).unwrap();
    [1, 2, 3].map(|part| input.part(part, &Context::new()).map_err(|why| why.to_string()))
}

#[test]
fn without_a_parser_the_parts_get_the_text_as_it_is() {
    fn part1(text: &str) -> &str {
        text
    }
    fn part2(text: &str) -> Option<usize> {
        text.find('x')
    }
    let puzzle = entry!("day", part1, part2);
    let expected = [" a \n\n".into(), Answer::NONE, Answer::NO_SUCH_PART];
    assert_eq!((answers(&puzzle, " a \n\n"), puzzle.parts()), (expected.map(Ok), 2));
    assert!(puzzle.parse("").unwrap().film(&Context::new()).is_err());
}

#[test]
fn an_input_may_borrow_and_a_part_may_fail_in_any_way() {
    fn parse(text: &str) -> Result<Vec<&str>, String> {
        if text.is_empty() { Err("empty".into()) } else { Ok(text.split(' ').collect()) }
    }
    fn part1(words: &[&str], context: &Context) -> Result<Option<u8>> {
        Ok(words.get(context.setting("word", 1)?).map(|word| word.parse()).transpose()?)
    }
    fn part2<'a>(words: &[&'a str]) -> Vec<Vec<&'a str>> {
        vec![words.to_vec(), vec![]]
    }
    fn part3(words: &[&str]) -> Result<u8, Box<dyn std::error::Error>> {
        Ok(words[0].parse()?)
    }
    let puzzle = entry!("day", parse, part1, part2, part3);
    let list = Ok(r#"[["a","7"],[]]"#.into());
    assert_eq!(
        answers(&puzzle, "a 7"),
        [Ok(7.into()), list, Err("invalid digit found in string".into())]
    );
    assert_eq!((&answers(&puzzle, "3")[0], puzzle.parts()), (&Ok(Answer::NONE), 3));
    assert_eq!(puzzle.parse("").err().unwrap().to_string(), "empty");
}

#[test]
fn shared_work_runs_once_under_the_context_of_the_first_part_that_succeeds() {
    fn parse(_: &str) -> Cell<u8> {
        Cell::new(0)
    }
    fn prepare(calls: &Cell<u8>, context: &Context) -> Result<Cell<u8>> {
        calls.set(calls.get() + 1);
        Ok(Cell::new(context.setting("size", 71)?))
    }
    fn part1(size: &Cell<u8>) -> u8 {
        size.get()
    }
    fn part2(calls: &Cell<u8>, size: &Cell<u8>, _: &Context) -> String {
        format!("{} {}", calls.get(), size.get())
    }
    let input = entry!("day", parse, prepare, part1, part2).parse("").unwrap();
    assert!(input.part1(&Context::new().with_setting("size", "x")).is_err());
    assert_eq!(input.part1(&Context::new().with_setting("size", 7)).unwrap(), 7.into());
    assert_eq!(input.part2(&Context::new()).unwrap(), "2 7".into());
}

#[test]
fn lines_take_a_function_or_a_closure_without_annotation() {
    fn doubled(line: &str) -> Result<u8> {
        Ok(2 * line.parse::<u8>()?)
    }
    let read = || -> Result<[Vec<u8>; 3]> {
        let closure = text::lines("1\n2", |line| Ok(line.parse()?))?;
        Ok([closure, text::lines("3", str::parse)?, text::lines("4", doubled)?])
    };
    assert_eq!(read().unwrap(), [vec![1, 2], vec![3], vec![8]]);
}
