//! Lays a field out anew: an endless one as it spreads, and a folded row for a rule that looks up.
//!
//! An endless field keeps a *margin* of background inside the edges of its sheet. Each step uses up
//! as much of it as cells can spread. Only when it is gone are the cells measured, and moved to a
//! larger sheet if they have really come near an edge.

use std::sync::Arc;

use super::layout::{Layout, VectorLine};
use super::reach::Reach;
use super::sheet::Sheet;
use super::state::{Field, LEAST_SPARE};
use crate::error::Error;
use crate::geometry::{Bounds, Point, check_coordinates};
use crate::run::Context;

/// The most cells along a side, which keeps sizes and their products far from overflowing.
const SIDE_LIMIT: u64 = 1 << 31;
/// The bytes to which an edit may grow any field. An edit has no context to give it a limit.
const EDIT_LIMIT: usize = 64 << 20;

/// How far one step of a rule acts.
#[derive(Clone, Copy)]
pub(in crate::field) struct Influence {
    /// How far the stages look, added up.
    pub reach: Reach,
    /// How far cells can spread into an empty background, which may be less.
    pub spread: Reach,
}

/// Refuses a sheet of some size if a run on it would take too much memory.
pub(in crate::field) type SizeCheck<'a> = &'a dyn Fn(SheetSize) -> Result<(), Error>;

/// The cells of a sheet along each side, and the bytes of one of its planes.
#[derive(Clone, Copy)]
pub(in crate::field) struct SheetSize {
    pub width: usize,
    pub height: usize,
    pub plane_bytes: usize,
}

impl SheetSize {
    pub fn of(width: usize, height: usize, folded: bool) -> Self {
        let plane_bytes =
            Layout::lines_for(width, height, folded).saturating_mul(size_of::<VectorLine>());
        Self { width, height, plane_bytes }
    }
}

impl Field {
    /// How many of `wanted` steps can be taken before the field has to be measured again.
    #[inline]
    pub(in crate::field) fn steps_in_margin(&self, rule: Influence, wanted: u64) -> u64 {
        if !self.edges.endless {
            return wanted;
        }
        let within = |margin: i64, spread: i64| {
            let (margin, spread) = (margin as u64, spread as u64);
            if spread * wanted <= margin { wanted } else { margin / spread }
        };
        let spread = self.spread(rule);
        within(self.margin.x, spread.x).min(within(self.margin.y, spread.y))
    }

    #[inline]
    pub(in crate::field) fn use_margin(&mut self, rule: Influence, steps: u64) {
        if self.edges.endless {
            self.margin -= self.spread(rule) * steps as i64;
        }
    }

    #[inline]
    fn spread(&self, rule: Influence) -> Reach {
        if self.sheet.background == 0 { rule.spread } else { rule.reach }
    }

    pub(in crate::field) fn size(&self) -> SheetSize {
        let Layout { width, height, folded, .. } = *self.sheet.layout;
        SheetSize::of(width, height, folded)
    }

    /// Makes sure that one step of `rule` can neither pass the sheet's edges nor misread a fold.
    pub(in crate::field) fn make_room(
        &mut self,
        rule: Influence,
        check: SizeCheck,
    ) -> Result<(), Error> {
        let unfold = self.sheet.layout.folded && rule.reach.y > 0;
        if unfold && !self.edges.endless {
            check(SheetSize::of(self.sheet.layout.width, 1, false))?;
            self.lay_out(Some(self.sheet.area()), self.sheet.area(), false);
            return Ok(());
        }
        if !unfold && self.steps_in_margin(rule, 1) > 0 {
            return Ok(());
        }
        let (used, spread) = (self.used_area(), self.spread(rule));
        let area = used.unwrap_or(Bounds { min: Point::ORIGIN, max: Point::ORIGIN });
        self.margin = margin(area, self.sheet.area());
        // With less to spare, the field would be measured at every step.
        if !unfold && self.margin.x >= 2 * spread.x && self.margin.y >= 2 * spread.y {
            return Ok(());
        }
        // Growing in proportion keeps the cost of copying below that of the steps in between.
        let spare = |side: u64, spread: i64| {
            (LEAST_SPARE as u64 + 2 * (spread as u64).saturating_sub(1)).max(side / 32)
        };
        let rows =
            if self.sheet.layout.folded && !unfold { 0 } else { spare(area.height(), spread.y) };
        let spare = (spare(area.width(), spread.x), rows);
        self.grow_around(used, area, spare, check)
    }

    /// Grows to hold `point`, and gives its place in the sheet.
    pub(super) fn grow_to(&mut self, point: Point) -> Result<(usize, usize), Error> {
        let (used, cell) = (self.used_area(), Bounds { min: point, max: point });
        check_coordinates(cell)?;
        let all = used.map_or(cell, |used| self.placed(used).union(cell));
        check_sides(all.width(), all.height())?;
        if used.is_none() {
            self.corner = point;
        }
        let area = Bounds { min: all.min - self.corner, max: all.max - self.corner };
        let spare = (area.width() / 8, area.height() / 8);
        let (planes, present) = (self.sheet.planes, self.size().plane_bytes);
        self.grow_around(used, area, spare, &|size| {
            let bytes = size.plane_bytes.saturating_mul(planes);
            if bytes > EDIT_LIMIT && size.plane_bytes > 3 * present {
                let what = format!("a field that an edit has grown to reach {point:?}");
                return Err(Error::limit(what, "64 MiB, or three times its size"));
            }
            Context::new().check_memory(bytes.saturating_add(present * planes))
        })?;
        Ok(self.locate(point).expect("the field has grown around the point"))
    }

    /// Lays out a sheet with `area` in the middle and at least `spare` cells on each side.
    fn grow_around(
        &mut self,
        used: Option<Bounds>,
        area: Bounds,
        spare: (u64, u64),
        check: SizeCheck,
    ) -> Result<(), Error> {
        let (width, height) = (area.width() + 2 * spare.0, area.height() + 2 * spare.1);
        check_sides(width, height)?;
        let folded = height == 1 && self.sheet.layout.folded;
        let (width, height) = Layout::rounded_up(width as usize, height as usize, folded);
        check(SheetSize::of(width, height, folded))?;
        let slack =
            Point::new(width as i64 - area.width() as i64, height as i64 - area.height() as i64);
        let min = area.min - Point::new(slack.x / 2, slack.y / 2);
        let grown = Bounds { min, max: min + Point::new(width as i64 - 1, height as i64 - 1) };
        check_coordinates(self.placed(grown))?;
        self.lay_out(used, grown, folded);
        self.margin = margin(area, grown);
        Ok(())
    }

    /// Moves the cells of `used` to a new sheet that covers `area` of the present one.
    pub(super) fn lay_out(&mut self, used: Option<Bounds>, area: Bounds, folded: bool) {
        self.buffers = Default::default();
        let layout = Layout::new(area.width() as usize, area.height() as usize, folded);
        let mut sheet = Sheet::new(Arc::new(layout), self.sheet.planes, self.sheet.background);
        if let Some(used) = used {
            for plane in 0..sheet.planes {
                let cells = self.sheet.cut(&self.sheet.select(plane..plane + 1), used);
                sheet.paste(plane, &cells, used.min - area.min);
            }
        }
        (self.sheet, self.corner) = (sheet, self.corner + area.min);
    }
}

fn check_sides(width: u64, height: u64) -> Result<(), Error> {
    if width.max(height) > SIDE_LIMIT {
        return Err(Error::limit(format!("a {width}×{height} field"), "2^31 cells on a side"));
    }
    Ok(())
}

fn margin(inner: Bounds, outer: Bounds) -> Reach {
    let (before, after) = (inner.min - outer.min, outer.max - inner.max);
    Reach::new(before.x.min(after.x), before.y.min(after.y))
}
