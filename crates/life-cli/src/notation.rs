//! Parses and prints rules as pattern files spell them, such as `B3/S23:T80,60`.

use std::fmt;
use std::str::FromStr;

use grid_core::{Bounds, Edges, Neighbourhood, Point, Rule};

use crate::names;

const SCOPE: &str = "life runs two-state rules such as B3/S23, B2/S12H, B1/S1V and HighLife";

/// All that a rule's text says: the rule itself, and perhaps a bounded grid after a colon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notation {
    pub rule: Rule,
    /// Whether the rule is LifeHistory: Conway's, with more states that only mark cells.
    pub marked: bool,
    pub board: Option<Board>,
}

/// A bounded grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub edges: Edges,
    pub width: u64,
    pub height: u64,
}

impl Notation {
    pub const CONWAY: Self = Self { rule: Rule::CONWAY, marked: false, board: None };
}

impl Board {
    pub fn area(self) -> Bounds {
        centred(self.width, self.height)
    }
}

/// The rectangle of this size, which is not zero, around the origin.
pub fn centred(width: u64, height: u64) -> Bounds {
    let half = |size: u64| (size / 2) as i64;
    Bounds {
        min: Point::new(-half(width), -half(height)),
        max: Point::new(half(width - 1), half(height - 1)),
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let text = written.to_lowercase().replace(char::is_whitespace, "");
        let (name, grid) =
            text.split_once(':').map_or((&*text, None), |(name, grid)| (name, Some(grid)));
        let parse = || -> Result<Self, String> {
            Ok(Self {
                rule: parse_rule(names::counts(name).unwrap_or(name))?,
                marked: names::is_history(name),
                board: grid.map(parse_board).transpose()?,
            })
        };
        parse().map_err(|why| format!("the rule \"{}\" is not supported: {why}", written.trim()))
    }
}

fn parse_rule(name: &str) -> Result<Rule, String> {
    let (name, neighbourhood) = match (name.strip_suffix('h'), name.strip_suffix('v')) {
        (Some(name), _) => (name, Neighbourhood::Hex),
        (_, Some(name)) => (name, Neighbourhood::VonNeumann),
        _ => (name, Neighbourhood::Moore),
    };
    let (first, second) = match (name.split_once(['/', '_']), name.rfind(['b', 's'])) {
        (Some(halves), _) => halves,
        (None, Some(letter)) if letter > 0 && name.starts_with(['b', 's']) => name.split_at(letter),
        (None, Some(0)) => (name, ""),
        _ => return Err(SCOPE.into()),
    };
    // Without letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (born, survive) = if birth_first { (first, second) } else { (second, first) };
    let counts = |part: &str, letter| -> Option<Vec<u8>> {
        let digits = part.strip_prefix(letter).unwrap_or(part).chars();
        digits.map(|digit| digit.to_digit(10).map(|count| count as u8)).collect()
    };
    let (born, survive) = counts(born, 'b').zip(counts(survive, 's')).ok_or(SCOPE)?;
    life_cli::new_rule(neighbourhood, &born, &survive).map_err(|why| why.to_string())
}

fn parse_board(grid: &str) -> Result<Board, &'static str> {
    const GRIDS: &str = "the bounded grids are :Pw,h and :Tw,h, with no size 0 and no shift";
    let (edges, size) = match grid.split_at_checked(1) {
        Some(("p", size)) => (Edges::Dead, size),
        Some(("t", size)) => (Edges::Torus, size),
        _ => return Err(GRIDS),
    };
    // `parse` would take a plus sign, which here starts a shift.
    let side = |digits: &str| {
        digits.parse().ok().filter(|&side| side > 0 && !digits.starts_with('+')).ok_or(GRIDS)
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    Ok(Board { edges, width: side(width)?, height: side(height)? })
}

/// LifeHistory is printed as Conway's rule, since its marks are not kept.
impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        let Some(Board { edges, width, height }) = self.board else { return Ok(()) };
        write!(f, ":{}{width},{height}", if edges == Edges::Torus { 'T' } else { 'P' })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_means_its_rule() {
        let spellings = [
            (
                "B3/S23",
                &["b3s23", "S23/B3", "s23b3", "23/3", "Life", "LifeHistory", "B3_S23", " B3/32"][..],
            ),
            ("B234/S", &["B234", "/234", "Persian rug"]),
            ("B36/S23:T8,8", &["HighLife:T8", "high-life:t8"]),
            ("B3678/S34678", &["DayAndNight", "Day & Night", "day_and_night"]),
            ("B36/S125", &["2x2", "2×2"]),
            ("B/S1V", &["S1v", "1/V"]),
            ("B2/S12H:T5,5", &["12/2h:t5"]),
            ("B3/S23:P30,20", &["life:p30, 20"]),
        ];
        for (usual, others) in spellings {
            for other in others.iter().chain([&usual]) {
                assert_eq!(other.parse::<Notation>().unwrap().to_string(), usual);
            }
        }
    }

    #[test]
    fn what_is_out_of_scope_is_quoted() {
        let rules = "WireWorld B9/S23 B7/S2H B5/S1V B2-a/S12 B3/S23/C4 345/2/4 W22 MAPAAA 23 B3/B3 B3S2B1 \
            Life:T0,68 Life:T30+7,20 Life:T10,+5 Life:P+10,5 Life:T+10 Life:K40*,20 Life:C4 Life:S30 Life: Life:é";
        for rule in rules.split(' ') {
            assert!(rule.parse::<Notation>().unwrap_err().contains(rule), "{rule}");
        }
    }
}
