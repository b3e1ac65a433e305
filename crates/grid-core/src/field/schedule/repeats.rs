//! Notices when a field is back in an earlier state, perhaps at another place.

use super::stencil::Stencil;
use crate::field::storage::sheet::Sheet;
use crate::field::{Beyond, Field};
use crate::geometry::{Bounds, Point};

/// Up to this step the earlier state is renewed often, since most puzzles end in a short cycle.
/// After it, renewing when the step doubles finds a long cycle sooner (Brent's method).
const EARLY_STEPS: u64 = 1 << 12;

pub(in crate::field) struct Repeat {
    pub steps: u64,
    pub drift: Point,
    /// What was counted in those steps.
    pub counted: u128,
}

pub(in crate::field) struct Repeats {
    /// The steps between two looks: a multiple of the rule's period.
    pub interval: u64,
    earlier: Option<Earlier>,
    renew_at: u64,
    next_look: u64,
    sparing: bool,
    /// The plane, row and word in which the states last differed, which is tried first.
    difference: (usize, usize, usize),
}

struct Earlier {
    step: u64,
    counted: u128,
    corner: Point,
    sheet: Sheet,
    /// The part of the sheet that is used, unless there was nothing but background.
    area: Option<Bounds>,
}

impl Repeats {
    /// A rule without a period never repeats.
    pub fn new(field: &Field, rule: &Stencil) -> Option<Self> {
        // Finding an endless field's bounds costs a good part of a step.
        let least = if field.beyond == Beyond::Endless { 8_u64 } else { 4 };
        let interval = least.next_multiple_of(rule.period?);
        let (renew_at, difference) = (16_u64.next_multiple_of(interval), (0, 0, 0));
        Some(Self {
            interval,
            earlier: None,
            renew_at,
            next_look: renew_at,
            sparing: false,
            difference,
        })
    }

    /// For a search that seldom ends in a cycle: looks for only a quarter of the time, and so finds
    /// one up to four times later.
    pub fn sparing(self) -> Self {
        Self { sparing: true, ..self }
    }

    /// Takes the field at each multiple of the interval, if not more often, with the run's steps and
    /// count so far.
    #[inline]
    pub fn look(&mut self, field: &Field, step: u64, counted: u128) -> Option<Repeat> {
        if step < self.next_look { None } else { self.compare_and_renew(field, step, counted) }
    }

    fn compare_and_renew(&mut self, field: &Field, step: u64, counted: u128) -> Option<Repeat> {
        let area = field.used_area();
        let corner = area.map_or(Point::default(), |area| field.corner + area.min);
        if self.matches(field, area)
            && let Some(earlier) = &self.earlier
        {
            let (steps, drift) = (step - earlier.step, corner - earlier.corner);
            return Some(Repeat { steps, drift, counted: counted - earlier.counted });
        }
        if step >= self.renew_at {
            // Dropped first, so that there are never two copies in memory.
            self.earlier = None;
            self.earlier =
                Some(Earlier { step, counted, corner, sheet: field.sheet.clone(), area });
            self.renew_at =
                step + if step < EARLY_STEPS && !self.sparing { (step / 4).max(16) } else { step };
            self.difference = (0, 0, 0);
        }
        // The last renewal was at half of `renew_at`, so five eighths is a quarter of the way there.
        let resting = self.sparing && step > self.renew_at / 8 * 5;
        self.next_look = if resting { self.renew_at } else { step + self.interval };
        None
    }

    fn matches(&mut self, field: &Field, area: Option<Bounds>) -> bool {
        let Some(Earlier { sheet, area: earlier, .. }) = &self.earlier else { return false };
        let size = |area: Option<Bounds>| area.map(|area| area.max - area.min);
        if sheet.background != field.sheet.background || size(*earlier) != size(area) {
            return false;
        }
        let Some((area, earlier)) = area.zip(*earlier) else { return true };
        let differs = |(plane, row, word): (usize, usize, usize)| {
            let cells = |sheet: &Sheet, Point { x, y }| {
                sheet.cells_from(plane, x as usize + 64 * word, y as usize + row)
            };
            cells(&field.sheet, area.min) != cells(sheet, earlier.min)
        };
        if differs(self.difference) {
            return false;
        }
        let (words, height) = (area.width().div_ceil(64) as usize, area.height() as usize);
        // The middle rows are the likeliest to be busy.
        for row in (height / 2..height).chain(0..height / 2) {
            for plane in 0..sheet.planes {
                if let Some(word) = (0..words).find(|&word| differs((plane, row, word))) {
                    self.difference = (plane, row, word);
                    return false;
                }
            }
        }
        true
    }
}
