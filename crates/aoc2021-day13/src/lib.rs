//! Advent of Code 2021, day 13: a sheet of dots is folded until they spell a code.

mod film;
mod fold;

use anyhow::{Context as _, Result};
use grid_core::{Answer, Context, Entry, Film, Point, Puzzle, text};

use fold::{Fold, folded};

pub static PUZZLE: Entry = Entry::of::<Origami>();

struct Origami {
    dots: Vec<Point>,
    folds: Vec<Fold>,
}

impl Puzzle for Origami {
    const NAME: &str = "aoc2021-day13";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        let [dots, folds] = text::split_sections(text)?;
        let fold = |line| Fold::parse(line).context("expected a fold such as `fold along y=7`");
        Ok(Self {
            dots: dots.read(text::points)?,
            folds: folds.read(|lines| text::lines(lines, fold))?,
        })
    }

    fn part1(sheet: &Self, _: &Context) -> Result<Answer> {
        let mut dots = folded(&sheet.dots, &sheet.folds[..1]);
        dots.sort_unstable();
        dots.dedup();
        Ok(dots.len().into())
    }

    fn part2(sheet: &Self, _: &Context) -> Result<Answer> {
        Ok(text::letters(folded(&sheet.dots, &sheet.folds))?.into())
    }

    fn film(sheet: &Self, context: &Context) -> Result<Film> {
        Ok(film::of_folding(&sheet.dots, &sheet.folds, context)?)
    }
}
