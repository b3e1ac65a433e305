//! Turns a birth and survival rule into a stencil, so that a field can run it.

use super::counts::{CountPair, Counts};
use super::rule::Rule;
use crate::bits::{Word, outlined};
use crate::field::{Count, Stencil};
use crate::geometry::Neighbourhood;
use crate::stencil;

/// The rule as a step on a [`Field`](crate::Field) of one plane.
///
/// A field offers what a [`Universe`](crate::Universe) lacks: further stages, edits between steps,
/// and endless space under rules such as B0, in which empty space comes alive. For more planes,
/// such as walls, write the rule in [`stencil!`](crate::stencil!).
///
/// ```
/// use grid_core::{Beyond, Context, Field, Rule, Stencil, stencil};
///
/// stencil! {
///     fn blow_east([cells]) {
///         [cells.west()]
///     }
/// }
///
/// let life_in_wind = Stencil::from(Rule::CONWAY).then(blow_east());
/// let mut blinker = Field::parse("....\n###.\n....", ".#", Beyond::Dead)?;
/// blinker.advance(&life_in_wind, 1, &Context::new())?;
/// assert_eq!(blinker.to_string(), "..#.\n..#.\n..#.\n");
/// # anyhow::Ok(())
/// ```
impl From<Rule> for Stencil {
    #[inline]
    fn from(rule: Rule) -> Self {
        outlined(|| match rule.counts {
            Counts::CONWAY => conway(),
            counts => any_rule(&CountPair::all(counts), rule.neighbourhood()),
        })
    }
}

stencil! {
    #[inline]
    fn conway([cells]) {
        let near = cells.neighbours();
        [near.exactly(3) | near.exactly(2) & cells.here]
    }

    #[inline]
    fn any_rule([cells], pairs: &[CountPair; 5], neighbourhood: Neighbourhood) {
        [next_state(pairs, &cells.count(neighbourhood), cells.here)]
    }
}

#[inline(always)]
fn next_state<W: Word>(pairs: &[CountPair], near: &Count<W>, alive: W) -> W {
    // The pairs are written out, so that each is compared with a constant count.
    macro_rules! any_of {
        ($($half:literal)*) => {{
            let mut next = alive.when(false);
            $(if let Some(pair) = pairs.get($half) && pair.used {
                let counted = near.exactly(2 * $half) | near.exactly(2 * $half + 1);
                next |= counted & pair.next(near.odd(), alive);
            })*
            next
        }};
    }
    any_of!(0 1 2 3 4)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bits::Bitmap;
    use crate::field::{Beyond, Field};
    use crate::geometry::Point;
    use crate::grid::Grid;
    use crate::life::engines::Edges;
    use crate::life::testing::{any_rule, naive_board, soup};
    use crate::run::Context;
    use crate::testing::{at_every_level, seeded, side};

    /// The field has `start` at its origin, and must then look like `end` from `-margin` on.
    fn check(start: &Grid<bool>, beyond: Beyond, rule: Rule, steps: u64, end: &Grid<bool>) {
        let margin = Point::new(1, 1) * ((end.width() - start.width()) / 2) as i64;
        at_every_level(|| {
            let cells = [Bitmap::from_grid(start, |&alive| alive)];
            let mut field = Field::new(&cells, ".#", beyond).unwrap();
            field.advance(&rule.into(), steps, &Context::new()).unwrap();
            for (point, &alive) in end.iter() {
                assert_eq!(field.get('#', point - margin), alive, "{rule} at {point:?}");
            }
        });
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_rule_as_a_stencil_matches_the_naive_rule(
            rule in any_rule(true), width in side(), height in 1..20_usize, seed: u64, steps in 1..6_u64,
        ) {
            let start = soup(width, height, seed);
            let run = |start: &Grid<bool>, edges| {
                (0..steps).fold(start.clone(), |grid, _| naive_board(&grid, edges, rule))
            };
            check(&start, Beyond::Dead, rule, steps, &run(&start, Edges::Dead));
            check(&start, Beyond::Torus, rule, steps, &run(&start, Edges::Torus));

            // A torus with room for all growth is as good as endless space, even under B0.
            let inner = |point| start.get(point - Point::new(6, 6)) == Some(&true);
            let roomy = Grid::from_fn(width + 12, height + 12, inner).unwrap();
            check(&start, Beyond::Endless, rule, steps, &run(&roomy, Edges::Torus));
        }
    }
}
