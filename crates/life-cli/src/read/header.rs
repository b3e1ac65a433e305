//! What a file says about its pattern.

use anyhow::{Context, Result, anyhow, ensure};
use grid_core::{Bounds, Point};
use itertools::Itertools;

use crate::notation::{Board, Notation, centred};

/// Leaves room in a `u128` for any run.
const GENERATION_LIMIT: u128 = 10_u128.pow(38);

pub struct Header {
    /// From the command line.
    forced: Option<Notation>,
    stated: Option<Notation>,
    pub generation: u128,
    pub size: Option<(u64, u64)>,
    /// The top left corner, if the file gives its cells a place.
    pub position: Option<Point>,
}

impl Header {
    pub fn new(forced: Option<Notation>) -> Self {
        Self { forced, stated: None, generation: 0, size: None, position: None }
    }

    pub fn notation(&self) -> Notation {
        self.forced.or(self.stated).unwrap_or(Notation::CONWAY)
    }

    /// Whether the cells carry LifeHistory's marks.
    pub fn is_marked(&self) -> bool {
        self.forced.iter().chain(&self.stated).any(|notation| notation.marked)
    }

    pub fn stated_area(&self) -> Option<Bounds> {
        let (width, height) = self.size?;
        Bounds::sized(self.position.unwrap_or_default(), width, height)
    }

    /// Where on `board` the top left corner goes, unless the file has placed the cells itself.
    pub fn corner_on(&self, board: Board) -> Option<Point> {
        let fits = |&(width, height): &(u64, u64)| {
            (1..=board.width).contains(&width) && (1..=board.height).contains(&height)
        };
        let (width, height) = self.size.filter(fits).unwrap_or((board.width, board.height));
        self.position.is_none().then(|| centred(width, height).min)
    }

    /// A rule out of scope does no harm if the command line replaces it.
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        match text.parse() {
            Ok(notation) => self.stated = Some(notation),
            Err(why) => ensure!(self.forced.is_some(), why),
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation =
            text.trim().replace(',', "").parse().ok().filter(|&n| n <= GENERATION_LIMIT);
        self.generation = generation.with_context(|| {
            format!("expected a generation from 0 to the limit of 10^38, found {text:?}")
        })?;
        Ok(())
    }

    /// Takes the rule from `#r`, and the position and generation from `#CXRLE`.
    pub fn note_rle_comment(&mut self, comment: &str) -> Result<()> {
        if let Some(rule) = tagged(comment, "#r") {
            return self.set_rule(rule);
        }
        let Some(fields) = comment.strip_prefix("#CXRLE") else { return Ok(()) };
        let fields = fields.split('=').map(str::trim).join("=").replace(", ", ",");
        for field in fields.split_whitespace() {
            match field.split_once('=') {
                Some(("Pos", position)) => self.position = Some(point(position)?),
                Some(("Gen", generation)) => {
                    self.set_generation(generation.trim_end_matches(','))?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// What follows `tag` and a space in a comment, unless that is nothing.
pub fn tagged<'a>(comment: &'a str, tag: &str) -> Option<&'a str> {
    comment.strip_prefix(tag).filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim)
}

/// Two whole numbers, with spaces or a comma between them.
pub fn point(text: &str) -> Result<Point> {
    let numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::parse);
    match numbers.collect_tuple() {
        Some((Ok(x), Ok(y))) => Ok(Point::new(x, y)),
        _ => Err(anyhow!("expected two coordinates within the limit of 9×10^18, found {text:?}")),
    }
}
