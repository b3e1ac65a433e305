//! Advent of Code 2016, day 13: a maze of cubicles without end, whose walls come from a formula.

use grid_core::prelude::*;
use search::StateSpace;

puzzle!(parse, part1, part2);

const START: Point = Point::new(1, 1);

fn parse(text: &str) -> Result<u32> {
    let numbers = text::lines(text, str::parse)?;
    numbers.into_iter().exactly_one().ok().context("expected one number")
}

fn part1(&favourite: &u32, context: &Context) -> Result<Answer> {
    let goal = Point::new(context.setting("x", 31)?, context.setting("y", 39)?);
    let steps = walks(favourite).from(START).to(goal).cost(context)?;
    Ok(steps.map_or("blocked".into(), Answer::from))
}

fn part2(&favourite: &u32, context: &Context) -> Result<usize> {
    let near = walks(favourite).from(START).within(context.steps(50));
    Ok(near.distances(context)?.iter().count())
}

fn walks(favourite: u32) -> StateSpace<'static, Point> {
    search::states(move |at: &Point, moves| {
        for next in at.neighbours() {
            if is_open(next, favourite) {
                moves.to(next, 1);
            }
        }
    })
}

fn is_open(Point { x, y }: Point, favourite: u32) -> bool {
    let sum = x * x + 3 * x + 2 * x * y + y + y * y + i64::from(favourite);
    x >= 0 && y >= 0 && sum.count_ones() % 2 == 0
}
