//! What a file says besides its cells: the rule, size, position and generation.

use anyhow::{Context, Result, anyhow, ensure};
use grid_core::{Bounds, Point};
use itertools::Itertools;

use super::comments::tagged;
use super::remark;
use crate::notation::{Board, Notation, centred};

/// Collects those facts from header lines and comments, wherever in the file they stand.
pub struct Header {
    /// The rule from the command line, which wins over the file's.
    forced: Option<Notation>,
    stated: Option<Notation>,
    /// A rule on an RLE's `#R` line. That tag gives no rule there, so it only draws a warning.
    unused_rule: Option<Notation>,
    /// Why `stated` may not be what the file meant.
    doubt: Option<String>,
    pub generation: u128,
    pub size: Option<(u64, u64)>,
    /// The top left corner, if the file gives its cells a place.
    pub position: Option<Point>,
}

impl Header {
    pub fn new(forced: Option<Notation>) -> Self {
        Self {
            forced,
            stated: None,
            generation: 0,
            size: None,
            position: None,
            unused_rule: None,
            doubt: None,
        }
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
        let (rule, remark) = remark::split(text);
        ensure!(!remark::is_like_cells(remark), "the cells must start on a line of their own");
        // The second try quotes all of the text in its error.
        match rule.parse().or_else(|_| text.parse()) {
            Ok(notation) => self.stated = Some(notation),
            Err(why) => ensure!(self.forced.is_some(), why),
        }
        if remark::is_like_rule(&rule, remark) {
            self.doubt = Some(format!("{remark:?} after the rule {rule} is taken as a remark"));
        }
        Ok(())
    }

    /// Takes the text of an `#R` line that came before the format was known. In an RLE that tag
    /// gives an offset.
    pub fn note_early_rule(&mut self, text: &str, is_rle: bool) -> Result<()> {
        if !is_rle && point(text).is_err() {
            return self.set_rule(text);
        }
        self.unused_rule = remark::split(text).0.parse().ok();
        Ok(())
    }

    /// Takes the rule from the `#R` or `#N` of Life 1.05 and 1.06.
    pub fn note_life_comment(&mut self, comment: &str) -> Result<()> {
        if comment == "#N" || tagged(comment, "#N").is_some() {
            if let Some(stated) = self.stated.filter(|&stated| stated != Notation::CONWAY) {
                self.doubt = Some(format!("#N means Conway's rule, and replaces {stated}"));
            }
            return self.set_rule("Life");
        }
        tagged(comment, "#R").map_or(Ok(()), |rule| self.set_rule(rule))
    }

    /// Where the file may have meant another rule than the one that was read.
    pub fn warning(&self) -> Option<String> {
        let unused = self.unused_rule.filter(|_| self.stated.is_none());
        let unused = unused.filter(|&rule| rule != Notation::CONWAY).map(|rule| {
            format!("#R gives no rule in an RLE; for {rule}, write #r or put it in the header")
        });
        self.doubt.clone().or(unused).filter(|_| self.forced.is_none())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation = text.trim().replace(',', "").parse().ok();
        self.generation = generation.with_context(|| {
            format!("expected a generation from 0 to the limit of 2^128 - 1, found {text:?}")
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

/// Two whole numbers, with spaces or a comma between them.
pub fn point(text: &str) -> Result<Point> {
    let numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::parse);
    match numbers.collect_tuple() {
        Some((Ok(x), Ok(y))) => Ok(Point::new(x, y)),
        _ => Err(anyhow!("expected two coordinates within the limit of 9×10^18, found {text:?}")),
    }
}
