//! Advent of Code 2021, day 5: where lines of vents overlap.

use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

fn parse(text: &str) -> Result<Vec<Line>> {
    ensure!(!text.trim().is_empty(), text::ParseError::empty());
    Ok(text::lines(text, |line| {
        let [x1, y1, x2, y2]: [i64; 4] = text::integer_array(line)?;
        Ok(Line::between((x1, y1), (x2, y2))?)
    })?)
}

fn part1(vents: &[Line]) -> Result<usize> {
    overlaps(vents.iter().filter(|line| !line.is_diagonal()))
}

fn part2(vents: &[Line]) -> Result<usize> {
    overlaps(vents.iter())
}

fn overlaps<'a>(vents: impl Iterator<Item = &'a Line>) -> Result<usize> {
    let mut floor = Endless::filled(0);
    for &line in vents {
        floor.update_line(line, one_more)?;
    }
    Ok(floor.count(|lines| lines > 1))
}

fn one_more(lines: u8) -> u8 {
    lines.saturating_add(1)
}

fn film(vents: &[Line], context: &Context) -> Result<Film> {
    let steps = context.steps(u64::MAX).min(vents.len() as u64);
    let mut vents = Vec::from(vents).into_iter();
    let draw = move |floor: &mut Endless<u8>| {
        vents.next().map_or(Ok(()), |line| floor.update_line(line, one_more))
    };
    let film = Film::of_endless(Endless::filled(0), steps, draw, |lines| lines.min(2))?;
    Ok(film.with_palette(&[('.', 0x0B1530), ('1', 0x137C9B), ('#', 0xFFD166)]).counting("vents"))
}
