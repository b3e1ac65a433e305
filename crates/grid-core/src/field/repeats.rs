//! Notices when a field is back in an earlier state, perhaps at another place.

use super::stencil::Stencil;
use super::{Beyond, Field};
use crate::bits::Bitmap;
use crate::geometry::{Bounds, Point};

/// Up to this step the earlier state is renewed often, since most puzzles end in a short cycle.
/// After it, renewing when the step doubles finds a long cycle sooner (Brent's method).
const EARLY_STEPS: u64 = 1 << 12;

pub(super) struct Repeat {
    pub steps: u64,
    pub drift: Point,
    /// What was counted in those steps.
    pub counted: u128,
}

pub(super) struct Repeats {
    /// The steps between two looks: a multiple of the rule's period.
    pub interval: u64,
    earlier: Option<Earlier>,
    renew_at: u64,
    /// The plane, row and word in which the states last differed, which is tried first.
    difference: (usize, usize, usize),
}

struct Earlier {
    step: u64,
    counted: u128,
    background: u64,
    corner: Point,
    /// Empty if there was nothing but background.
    planes: Vec<Bitmap>,
}

impl Repeats {
    /// Looks at most every `least_interval` steps. A rule without a period never repeats.
    pub fn new(field: &Field, rule: &Stencil, least_interval: u64) -> Option<Self> {
        // Finding an endless field's bounds costs a good part of a step.
        let least = least_interval.max(if field.beyond == Beyond::Endless { 8 } else { 2 });
        let interval = least.next_multiple_of(rule.period?);
        Some(Self { interval, earlier: None, renew_at: 16, difference: (0, 0, 0) })
    }

    /// Takes the field at each multiple of the interval, with the run's steps and count so far.
    pub fn look(&mut self, field: &Field, step: u64, counted: u128) -> Option<Repeat> {
        if self.earlier.is_none() && step < self.renew_at {
            return None;
        }
        let area = field.used_area();
        let corner = area.map_or(Point::default(), |area| field.corner + area.min);
        if self.matches(field, area)
            && let Some(earlier) = &self.earlier
        {
            let (steps, drift) = (step - earlier.step, corner - earlier.corner);
            return Some(Repeat { steps, drift, counted: counted - earlier.counted });
        }
        if step >= self.renew_at {
            self.earlier = None;
            let cut =
                |area| (0..field.sheet.planes).map(|plane| field.sheet.cut(plane, area)).collect();
            let (background, planes) = (field.sheet.background, area.map_or(Vec::new(), cut));
            self.earlier = Some(Earlier { step, counted, background, corner, planes });
            self.renew_at = step + if step < EARLY_STEPS { (step / 4).max(16) } else { step };
            self.difference = (0, 0, 0);
        }
        None
    }

    fn matches(&mut self, field: &Field, area: Option<Bounds>) -> bool {
        let Some(Earlier { background, planes, .. }) = &self.earlier else { return false };
        let size = planes.first().map(|plane| (plane.width() as u64, plane.height() as u64));
        if *background != field.sheet.background || size != area.map(|a| (a.width(), a.height())) {
            return false;
        }
        let Some(Bounds { min, .. }) = area else { return true };
        let differs = |(plane, row, word): (usize, usize, usize)| {
            let (x, y) = (min.x as usize + 64 * word, min.y as usize + row);
            field.sheet.cells_from(plane, x, y) != planes[plane].row(row)[word]
        };
        if differs(self.difference) {
            return false;
        }
        let (words, height) = (planes[0].width().div_ceil(64), planes[0].height());
        // The middle rows are the likeliest to be busy.
        for row in (height / 2..height).chain(0..height / 2) {
            for plane in 0..planes.len() {
                if let Some(word) = (0..words).find(|&word| differs((plane, row, word))) {
                    self.difference = (plane, row, word);
                    return false;
                }
            }
        }
        true
    }
}
