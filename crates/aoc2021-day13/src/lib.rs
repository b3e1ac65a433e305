//! Advent of Code 2021, day 13: a sheet of dots is folded until they spell a code.

mod film;
mod fold;

use grid_core::prelude::*;

use film::film;
use fold::{Fold, folded};

puzzle!(parse, part1, part2, film);

struct Sheet {
    dots: Vec<Point>,
    folds: Vec<Fold>,
}

fn parse(text: &str) -> Result<Sheet> {
    let [dots, folds] = text::split_sections(text)?;
    let fold = |line| Fold::parse(line).context("expected a fold such as `fold along y=7`");
    let dots = dots.read(text::points)?;
    Ok(Sheet { dots, folds: folds.read(|lines| text::lines(lines, fold))? })
}

fn part1(sheet: &Sheet) -> usize {
    folded(&sheet.dots, &sheet.folds[..1]).into_iter().sorted_unstable().dedup().count()
}

fn part2(sheet: &Sheet) -> Result<String> {
    Ok(text::letters(folded(&sheet.dots, &sheet.folds))?)
}
