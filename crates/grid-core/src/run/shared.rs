//! Work that both parts of a puzzle need.

use std::sync::OnceLock;

/// A value that is computed once, by whichever part asks for it first. Keep it in the parsed input.
/// With [`puzzle!`](crate::puzzle!), a function `prepare` does the same in fewer words.
///
/// Unlike work in `parse`, it runs under that part's [`Context`](crate::Context), with its settings,
/// budget and memory limit. Either part still works alone. A timed run starts from the text, so
/// the work counts once in every run, towards the part that did it.
///
/// ```
/// use grid_core::{Context, Error, Shared, cycle};
///
/// struct Generator {
///     seed: u32,
///     last: Shared<u32>,
/// }
///
/// fn last<'a>(generator: &'a Generator, context: &Context) -> Result<&'a u32, Error> {
///     generator.last.get(|| {
///         let mut number = generator.seed;
///         cycle::skip(&mut number, 1 << 40, &mut context.meter(1), |n| *n = *n * 2 % 100)?;
///         Ok(number)
///     })
/// }
///
/// let generator = Generator { seed: 1, last: Shared::new() };
/// assert_eq!(last(&generator, &Context::new())? / 10, 3);
/// // The second call does no work, so it needs no budget.
/// assert_eq!(last(&generator, &Context::new().with_budget(Some(0)))? % 10, 6);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "cache", alias = "memo", alias = "once")]
pub struct Shared<T>(OnceLock<T>);

impl<T> Shared<T> {
    /// A value that is not computed yet.
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// The value, from `compute` if no earlier call has made it. A failure is not kept.
    pub fn get<E>(&self, compute: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(value) = self.0.get() {
            return Ok(value);
        }
        let value = compute()?;
        Ok(self.0.get_or_init(|| value))
    }
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_success_is_kept() {
        let shared = Shared::new();
        assert_eq!(shared.get(|| Err("no budget")), Err("no budget"));
        assert_eq!(shared.get(|| Ok::<_, ()>(1)), Ok(&1));
        assert_eq!(shared.get(|| Ok::<_, ()>(2)), Ok(&1));
    }
}
