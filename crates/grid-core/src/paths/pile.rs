//! A list that a search can add to without a branch.

/// Whether a step leads anywhere new is hard to predict. So each is written after the last item,
/// and only counted if it does.
pub struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = item,
            None => self.slots = grown(std::mem::take(&mut self.slots), item),
        }
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    /// Empties the pile, and gives what it held.
    #[inline(always)]
    pub fn drain(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.len)]
    }
}

/// By value, since a borrowed pile would have to live in memory rather than in registers.
#[cold]
fn grown<T: Copy>(mut slots: Vec<T>, item: T) -> Vec<T> {
    slots.resize(2 * slots.len() + 256, item);
    slots
}
