//! Two-state rules: birth and survival sets on a neighbourhood.

use std::fmt;
use std::sync::Arc;

use crate::error::Error;
use crate::geometry::Neighbourhood;
use crate::life::counts::Counts;
use crate::life::kernels::compile;
use crate::life::kernels::kernel::Kernel;

/// The neighbour counts at which a dead cell is born and a live one survives.
///
/// Build one at run time with [`Rule::new`], or at compile time with [`rule!`](crate::rule!).
/// Run it in a [`Universe`](crate::Universe), or in a [`Space`](crate::Space) of more dimensions.
/// `Stencil::from(rule)` runs it on a [`Field`](crate::Field).
///
/// ```
/// use grid_core::{Neighbourhood, Rule};
///
/// let rule = Rule::new(Neighbourhood::Moore, &[3], &[2, 3])?;
/// assert_eq!(rule, Rule::CONWAY);
/// assert!(rule.next(true, 2) && !rule.next(false, 2));
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "Life-like", alias = "outer totalistic", alias = "rulestring")]
pub struct Rule {
    pub(super) counts: Counts,
    compile: fn(Counts) -> Arc<dyn Kernel>,
}

/// A [`Rule`] known at compile time, which becomes a few logic gates in the calling crate.
///
/// ```
/// use grid_core::{Rule, rule};
///
/// const HIGH_LIFE: Rule = rule!(Moore, born: [3, 6], survive: [2, 3]);
/// assert!(HIGH_LIFE.next(false, 6));
/// ```
#[macro_export]
macro_rules! rule {
    ($neighbourhood:ident, born: $born:expr, survive: $survive:expr $(,)?) => {
        $crate::Rule::compiled::<
            {
                $crate::Rule::encode($crate::Neighbourhood::$neighbourhood, &$born, &$survive)
                    .expect("a count is larger than the neighbourhood")
            },
        >()
    };
}

impl Rule {
    /// Conway's Game of Life: born with 3 of 8 neighbours, survives with 2 or 3.
    #[doc(alias = "Game of Life", alias = "B3/S23")]
    pub const CONWAY: Self = Self { counts: Counts::CONWAY, compile: compile::compile_conway };

    /// A rule from its counts. Fails if one is larger than the neighbourhood.
    #[inline]
    pub fn new(neighbourhood: Neighbourhood, born: &[u8], survive: &[u8]) -> Result<Self, Error> {
        let size = neighbourhood.offsets().len();
        let counts = Counts::new(neighbourhood, born, survive)
            .ok_or_else(|| Error::Invalid(format!("a cell has only {size} neighbours")))?;
        Ok(Self { counts, compile: compile::compile_any })
    }

    /// The cells that count as neighbours.
    #[inline(always)]
    pub const fn neighbourhood(self) -> Neighbourhood {
        self.counts.neighbourhood()
    }

    /// Whether a cell with this state and this many live neighbours is alive one step later.
    #[inline(always)]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        self.counts.next(alive, neighbours)
    }

    #[doc(hidden)]
    pub const fn encode(neighbourhood: Neighbourhood, born: &[u8], survive: &[u8]) -> Option<u64> {
        match Counts::new(neighbourhood, born, survive) {
            Some(Counts(code)) => Some(code),
            None => None,
        }
    }

    #[doc(hidden)]
    pub const fn compiled<const CODE: u64>() -> Self {
        Self { counts: Counts(CODE), compile: compile::compile_fixed::<CODE> }
    }

    pub(crate) fn kernel(self) -> Arc<dyn Kernel> {
        (self.compile)(self.counts)
    }

    /// Refuses a rule under which empty space would not stay empty.
    pub(crate) fn check_unbounded(self) -> Result<(), Error> {
        if self.next(false, 0) {
            let reason = "a B0 rule fills unbounded space in one step; it needs a bounded grid";
            return Err(Error::Invalid(reason.into()));
        }
        Ok(())
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts
    }
}

impl Eq for Rule {}

/// The usual notation: `B3/S23`, with `H` for hex and `V` for von Neumann.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = |alive| -> String {
            (0..=8).filter(|&n| self.next(alive, n)).map(|n| char::from(b'0' + n)).collect()
        };
        let suffix = match self.neighbourhood() {
            Neighbourhood::Moore => "",
            Neighbourhood::VonNeumann => "V",
            Neighbourhood::Hex => "H",
        };
        write!(f, "B{}/S{}{suffix}", counts(false), counts(true))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
