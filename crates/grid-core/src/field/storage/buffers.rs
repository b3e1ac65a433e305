//! The sheets that a step writes to, which a field keeps from one step to the next.

use super::edges::PlaneEdges;
use super::ghosts::Ghosts;
use super::reach::{MOST_PLANES, Reads};
use super::sheet::Sheet;

/// What each stage of a rule needs to run. A step ends by swapping the last sheet with the
/// field's, so that it then holds the state before the step.
#[derive(Default)]
pub(in crate::field) struct Buffers {
    /// For each stage, the ghosts of the sheet that it reads, and the sheet that it writes.
    pub stages: Vec<(Ghosts, Sheet)>,
    /// The planes from this one on are the same in all the sheets as in the field's.
    pub constant_from: usize,
}

/// Buffers are made when a step needs them, so a copy of a field has none.
impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Buffers {
    /// Gets ready for steps from `sheet`. Each of `stages` is what a stage reads, and the number of
    /// planes in its output sheet. No stage writes the planes from `constant_from` on.
    pub fn prepare<'a>(
        &mut self,
        sheet: &Sheet,
        edges: PlaneEdges,
        stages: impl Iterator<Item = (&'a Reads, usize)> + Clone,
        constant_from: usize,
    ) {
        let sizes = stages.clone().map(|(_, planes)| planes);
        if !self.stages.iter().map(|(_, made)| made.planes).eq(sizes.clone()) {
            self.stages.clear();
            let blank = |planes| (Ghosts::default(), Sheet::new(sheet.layout.clone(), planes, 0));
            self.stages.extend(sizes.map(blank));
            self.constant_from = MOST_PLANES;
        }
        let stale = constant_from..self.constant_from.min(sheet.planes);
        let mut planes_read = sheet.planes;
        for ((ghosts, output), (reads, planes)) in self.stages.iter_mut().zip(stages) {
            ghosts.plan(&sheet.layout, planes_read, edges, reads);
            output.copy_planes(sheet, stale.clone(), &sheet.layout.strips);
            planes_read = planes;
        }
        self.constant_from = constant_from;
    }

    /// Notes that the field's `plane` was changed other than by a sweep.
    pub fn note_edit(&mut self, plane: usize) {
        self.constant_from = self.constant_from.max(plane + 1);
    }

    /// The state before the step that has just been taken.
    pub fn previous(&self) -> &Sheet {
        &self.stages.last().expect("a step has been taken").1
    }
}
