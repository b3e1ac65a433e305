//! Whether a rule fits a field: its planes, its edges and the memory limit.

use super::stage::Stage;
use super::stencil::Stencil;
use crate::error::Error;
use crate::field::storage::growth::SheetSize;
use crate::field::storage::state::Field;

impl Stencil {
    /// Fails unless the rule can take `steps` more steps on `field`.
    pub(super) fn check_fit(&self, field: &Field, steps: u64) -> Result<(), Error> {
        let planes = field.sheet.planes;
        self.check_plane_counts(planes)?;
        if let [.., _, last] = &self.stages[..] {
            (last.found.planes..planes).try_for_each(|plane| self.check_left_off(plane))?;
        }
        if self.far_reaching && !field.edges.are_dead() {
            let reason = "lines of sight and slides need a field with dead edges";
            return Err(Error::Invalid(reason.into()));
        }
        field.clock.now().checked_add(steps).map(drop).ok_or_else(too_old)
    }

    /// Fails if a stage looks too far in one of the `steps` steps from `first` on.
    #[inline]
    pub(super) fn check_offsets(&self, first: u64, steps: u64) -> Result<(), Error> {
        let mut doubtful = self.stages.iter().filter(|stage| !stage.stays_near);
        let too_far = doubtful.find_map(|stage| stage.code.too_far(first..first + steps));
        let Some((dx, dy)) = too_far else { return Ok(()) };
        let limit = "2 cells each way in one stage; to see further, join stages with `then`";
        Err(Error::limit(format!("`at({dx}, {dy})` in a rule"), limit))
    }

    fn check_plane_counts(&self, planes: usize) -> Result<(), Error> {
        if let Some(first) = self.stages[0].planes_in.filter(|&first| first != planes) {
            let reason = format!("the rule reads {first} planes, but the field has {planes}");
            return Err(Error::Invalid(reason));
        }
        for (index, stage) in self.stages.iter().enumerate() {
            let (wanted, given) = (self.planes_after(index, planes), stage.found.planes);
            if !(given..=given.max(stage.planes_in.unwrap_or(planes))).contains(&wanted) {
                let number = index + 1;
                let reason = format!(
                    "stage {number} of the rule gives {given} planes, where {wanted} are needed"
                );
                return Err(Error::Invalid(reason));
            }
        }
        Ok(())
    }

    /// The last stage leaves `plane` off. If an earlier one rewrites it, that is either its next value
    /// or something meant only for later stages; see [`Stencil::then`] for how they are told apart.
    fn check_left_off(&self, plane: usize) -> Result<(), Error> {
        let replaces =
            |stage: &Stage| stage.found.rewritten >> plane & 1 == 1 && !stage.wears_away(plane);
        let Some(writer) = self.stages.iter().position(replaces) else { return Ok(()) };
        let Some(first) = self.stages.iter().find(|stage| !stage.names.is_empty()) else {
            return Ok(());
        };
        let own = first.name_of(plane);
        let users =
            self.stages[writer + 1..].iter().filter(|stage| stage.found.used >> plane & 1 == 1);
        let mut later = users.map(|stage| stage.name_of(plane));
        let Some(other) = later.find(|&name| !name.is_empty() && name != own) else {
            return Ok(());
        };
        let (own, writer) = (if own.is_empty() { "_" } else { own }, writer + 1);
        Err(Error::Invalid(format!(
            "stage {writer} of the rule puts `{other}` in the place of `{own}`, which the last stage \
             leaves off: to keep `{own}`, pass it on in its place; to change it, call it `{own}` throughout \
             or give it in the last stage"
        )))
    }

    /// The bytes of a field of `planes` with its buffers, and of one more copy to find cycles with.
    pub(super) fn bytes_held(&self, planes: usize, size: SheetSize) -> usize {
        let written: usize =
            (0..self.stages.len()).map(|stage| self.planes_after(stage, planes)).sum();
        // A slide works on six words for each row, or on one for each column.
        let scratch = if self.far_reaching { (48 * size.height).max(8 * size.width) } else { 0 };
        size.plane_bytes.saturating_mul(2 * planes + written).saturating_add(scratch)
    }
}

pub(super) fn too_old() -> Error {
    Error::limit("a field's age", "2^64 steps")
}
