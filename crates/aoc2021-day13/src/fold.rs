//! A fold, and where it takes the dots.

use grid_core::Point;

/// A fold to the left along a column, or upwards along a row.
#[derive(Clone, Copy)]
pub enum Fold {
    Left(u32),
    Up(u32),
}

impl Fold {
    pub fn parse(line: &str) -> Option<Self> {
        let (words, at) = line.split_once('=')?;
        let at = at.trim().parse().ok()?;
        match words.split_whitespace().last()? {
            "x" | "X" => Some(Self::Left(at)),
            "y" | "Y" => Some(Self::Up(at)),
            _ => None,
        }
    }

    fn apply(self, dot: Point) -> Point {
        let mirror = |at: i64, line: u32| at.min((2 * i64::from(line)).saturating_sub(at));
        match self {
            Self::Left(line) => Point::new(mirror(dot.x, line), dot.y),
            Self::Up(line) => Point::new(dot.x, mirror(dot.y, line)),
        }
    }
}

pub fn folded(dots: &[Point], folds: &[Fold]) -> Vec<Point> {
    let mut dots = dots.to_vec();
    for fold in folds {
        dots.iter_mut().for_each(|dot| *dot = fold.apply(*dot));
    }
    dots
}
