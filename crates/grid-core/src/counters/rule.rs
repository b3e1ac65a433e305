//! The operations that a rule on counters may use, and the macro that defines such a rule.
//!
//! A rule is generic over [`Counters`], so the same text runs on each layout.

use crate::sealed::Sealed;

/// A set of cells that [`Counters`] picked out.
pub trait Mask: Sealed {
    /// The number of cells in the set.
    fn population(&self) -> u64;
}

/// A rectangle of counters from 0 to 15, each operation on which acts on every cell at once.
///
/// Adding stops at 15. A cell's neighbours are the eight around it that lie in the rectangle.
pub trait Counters: Sealed {
    /// A set of this rectangle's cells; for a [`CounterGrid`](crate::CounterGrid), a [`Bitmap`](crate::Bitmap).
    type Mask: Mask;

    /// Adds `amount` to every counter.
    fn add(&mut self, amount: u8);

    /// Adds to each counter the number of its neighbours that are in `cells`.
    #[doc(alias = "add_neighbors")]
    fn add_neighbours(&mut self, cells: &Self::Mask);

    /// Sets the counters of `cells` to `value`.
    fn set(&mut self, cells: &Self::Mask, value: u8);

    /// The cells whose counter is `value`.
    fn equal_to(&self, value: u8) -> Self::Mask;

    /// The cells whose counter is `value` or more.
    fn at_least(&self, value: u8) -> Self::Mask;

    /// The cells that reach `threshold` if each one that does adds 1 to its neighbours, once.
    /// Takes time in proportion to the area however long the chain, and changes no counter.
    ///
    /// Panics if `threshold` is more than 15.
    ///
    /// A fire that takes each tree whose dryness and burning neighbours come to 3:
    ///
    /// ```
    /// use grid_core::{CounterGrid, Counters, text};
    ///
    /// let dryness = CounterGrid::new(&text::digits("3202\n2102")?);
    /// assert_eq!(dryness.chain_reaction(3).to_string(), "##..\n##..\n");
    /// # anyhow::Ok(())
    /// ```
    ///
    /// A heap from which crates with fewer than 4 neighbours are taken until none is left. A crate
    /// starts at 16 less its neighbours, and a gap starts too low ever to get there:
    ///
    /// ```
    /// use grid_core::{CounterGrid, Counters, Grid, text};
    ///
    /// let heap = text::picture("######\n####..\n####..\n####..")?;
    /// let near = heap.neighbour_counts();
    /// let loose = Grid::from_fn(6, 4, |at| if heap.get(at) { 16 - near.get(at) } else { 0 })?;
    /// let left = heap & !CounterGrid::new(&loose).chain_reaction(13);
    /// assert_eq!(left.to_string(), ".##...\n####..\n####..\n.##...\n");
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "cascade", alias = "avalanche", alias = "bootstrap percolation")]
    fn chain_reaction(&self, threshold: u8) -> Self::Mask;
}

/// One step of an automaton on [`Counters`], which [`CounterGrid`](crate::CounterGrid) runs in the layout that suits
/// the grid's size: at about a hundred cells or fewer, the whole grid stays in four registers.
///
/// Implement it with [`counter_rule!`](crate::counter_rule!).
pub trait CounterRule {
    /// Advances by one step and returns what the step counted.
    ///
    /// Written by hand, it needs `#[inline(always)]` to be compiled for each kind of vector.
    fn step(counters: &mut impl Counters) -> u64;
}

/// Implements [`CounterRule`] for a type, from a step on [`Counters`] that returns what it counted.
///
/// ```
/// use grid_core::{Context, CounterGrid, counter_rule, text};
///
/// /// A cell at 3 passes 1 to its neighbours and rests.
/// struct Pulse;
///
/// counter_rule!(Pulse, |charge| {
///     let firing = charge.at_least(3);
///     charge.add_neighbours(&firing);
///     charge.set(&firing, 0);
///     firing.population()
/// });
///
/// let charge = CounterGrid::new(&text::digits("3220")?);
/// assert_eq!(charge.total::<Pulse>(1_000_000_000_000, &Context::new())?, 3);
/// # anyhow::Ok(())
/// ```
#[macro_export]
macro_rules! counter_rule {
    ($name:ty, |$counters:ident| $step:expr $(,)?) => {
        impl $crate::CounterRule for $name {
            #[inline(always)]
            fn step($counters: &mut impl $crate::Counters) -> u64 {
                #[allow(unused_imports, reason = "not every rule counts a mask")]
                use $crate::Mask as _;
                $step
            }
        }
    };
}
