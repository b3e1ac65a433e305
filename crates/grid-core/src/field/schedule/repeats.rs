//! Notices when a field is back in an earlier state, perhaps at another place.

use crate::field::storage::sheet::Sheet;
use crate::field::storage::state::Field;
use crate::geometry::{Bounds, Point};

/// A field's cells at an earlier step.
pub(super) struct Snapshot {
    sheet: Sheet,
    /// Where the sheet's first cell was.
    corner: Point,
    /// The part of the sheet that is used, unless there was nothing but background.
    area: Option<Bounds>,
}

impl Snapshot {
    pub fn of(field: &Field) -> Self {
        Self { sheet: field.sheet.clone(), corner: field.corner, area: field.used_area() }
    }

    /// How far the cells have moved, if `field` has the same ones.
    pub fn drift_to(&self, field: &Field) -> Option<Point> {
        if !field.edges.endless {
            let differs = field.sheet.differs(&self.sheet, &self.sheet.layout.strips);
            return (!differs).then_some(Point::ORIGIN);
        }
        let (area, size) = (field.used_area(), |area: Bounds| area.max - area.min);
        if self.sheet.background != field.sheet.background || self.area.map(size) != area.map(size)
        {
            return None;
        }
        let Some((area, earlier)) = area.zip(self.area) else { return Some(Point::ORIGIN) };
        let differs = |(row, plane, word): (usize, usize, usize)| {
            let cells = |sheet: &Sheet, Point { x, y }| {
                sheet.cells_from(plane, x as usize + 64 * word, y as usize + row)
            };
            cells(&field.sheet, area.min) != cells(&self.sheet, earlier.min)
        };
        let (words, height) = (area.width().div_ceil(64) as usize, area.height() as usize);
        // The middle rows are the likeliest to be busy.
        let rows = (height / 2..height).chain(0..height / 2);
        let is_same = !itertools::iproduct!(rows, 0..self.sheet.planes, 0..words).any(differs);
        is_same.then(|| field.corner + area.min - (self.corner + earlier.min))
    }
}
