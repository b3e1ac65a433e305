//! Turns a birth and survival rule into logic gates.
//!
//! The more that is known at compile time, the fewer gates it takes. [`Conway`] has circuits of
//! its own, [`Fixed`] serves `rule!`, and [`AnyRule`] serves a rule that is given at run time.

use super::jump_table::JumpTable;
use crate::bits::{Row, Sum, Word};
use crate::geometry::Neighbourhood;
use crate::life::counts::{CountPair, Counts};

/// A rule as gates, which give the next state of a word of cells from the rows around it.
pub(crate) trait Logic: Copy + Send + Sync + 'static {
    /// The next state of the middle one of three rows.
    fn next<W: Word>(&self, rows: &[Row<W>; 3]) -> W;

    /// [`next`](Self::next) for two words at once, which can then share a [`JumpTable`]'s jump.
    #[inline(always)]
    fn next_two<W: Word>(&self, rows: &[[Row<W>; 3]; 2]) -> [W; 2] {
        [self.next(&rows[0]), self.next(&rows[1])]
    }

    /// The next states of the middle two of four rows, if that is faster than one after the other.
    #[inline(always)]
    fn next_stacked<W: Word>(&self, _rows: &[Row<W>; 4]) -> Option<[W; 2]> {
        None
    }
}

/// Conway's rule, in the shortest circuits that a search found.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<W: Word>(&self, &[a, b, c]: &[Row<W>; 3]) -> W {
        Self::by_best_gates(a, [b, c], b.centre)
    }

    #[inline(always)]
    fn next_stacked<W: Word>(&self, &[a, b, c, d]: &[Row<W>; 4]) -> Option<[W; 2]> {
        Some([Self::by_best_gates(a, [b, c], b.centre), Self::by_best_gates(d, [b, c], c.centre)])
    }
}

impl Conway {
    /// Only the sum of the three rows counts, so `outer` may lie above the other two or below.
    #[inline(always)]
    fn by_best_gates<W: Word>(outer: Row<W>, [b, c]: [Row<W>; 2], alive: W) -> W {
        match Self::by_three_input_gates(Sum::of_block(&[outer, b, c]), alive) {
            Some(next) => next,
            None => Self::by_shared_gates(outer, [b, c], alive),
        }
    }

    /// A circuit that a search found. Its first four gates see only the two rows `b` and `c`, so the
    /// optimiser shares them between the cells of both.
    #[inline(always)]
    fn by_shared_gates<W: Word>(outer: Row<W>, [b, c]: [Row<W>; 2], alive: W) -> W {
        let (ones, twos) = (b.low ^ c.low, b.high ^ c.high);
        let (four, other) = (b.high & c.high, c.low ^ twos);
        let mixed = ones | c.low ^ outer.low;
        (four ^ (mixed | other)) & (alive | ones ^ outer.low) & !(outer.high ^ twos ^ mixed)
    }

    /// "The 3×3 block holds 3, or 4 with a live centre", in three gates that an exhaustive search
    /// found. They rely on a full block having a live centre and an empty one a dead centre.
    #[inline(always)]
    fn by_three_input_gates<W: Word>(block: Sum<W>, alive: W) -> Option<W> {
        let single = W::gate::<0x16>(block.twos[0], block.twos[1], block.fours)?;
        let near = W::gate::<0x26>(block.ones, block.fours, single)?;
        W::gate::<0xA4>(block.ones, alive, near)
    }
}

/// A rule whose [`Counts`] are `CODE`. The optimiser drops each gate that the rule does not need.
#[derive(Clone, Copy)]
pub(super) struct Fixed<const CODE: u64>;

impl<const CODE: u64> Logic for Fixed<CODE> {
    #[inline(always)]
    fn next<W: Word>(&self, rows: &[Row<W>; 3]) -> W {
        let (pairs, neighbourhood) =
            const { (CountPair::all(Counts(CODE)), Counts(CODE).neighbourhood()) };
        if const { matches!(Counts(CODE).neighbourhood(), Neighbourhood::Hex) } {
            Self::on_hexagons(rows)
        } else {
            look_up(&pairs, neighbourhood, rows)
        }
    }
}

impl<const CODE: u64> Fixed<CODE> {
    /// Six neighbours are two sums of three. Deciding from those, without adding them, saves a
    /// quarter of the gates.
    #[inline(always)]
    fn on_hexagons<W: Word>([above, middle, below]: &[Row<W>; 3]) -> W {
        let upper = W::add3(above.west, above.centre, middle.west);
        let lower = W::add3(middle.east, below.centre, below.east);
        let (ones, twos, alive) = ([upper.0, lower.0], [upper.1, lower.1], middle.centre);
        count_is_in(0b001, twos) & Self::next_above::<W, 0>(ones, alive)
            | count_is_in(0b010, twos) & Self::next_above::<W, 2>(ones, alive)
            | count_is_in(0b100, twos) & Self::next_above::<W, 4>(ones, alive)
    }

    /// The next state of cells with `BASE` neighbours, and one more for each of `ones` that is set.
    #[inline(always)]
    fn next_above<W: Word, const BASE: u8>(ones: [W; 2], alive: W) -> W {
        let born = const { Counts(CODE).next_states(false) >> BASE & 0b111 };
        let survive = const { Counts(CODE).next_states(true) >> BASE & 0b111 };
        count_is_in(born, ones) ^ alive & count_is_in(born ^ survive, ones)
    }
}

/// The cells for which `a + b` is in `set`, which has a bit for each of 0, 1 and 2.
#[inline(always)]
fn count_is_in<W: Word>(set: u16, [a, b]: [W; 2]) -> W {
    match set {
        0b000 => a.filled(0),
        0b001 => !(a | b),
        0b010 => a ^ b,
        0b011 => !(a & b),
        0b100 => a & b,
        0b101 => !(a ^ b),
        0b110 => a | b,
        _ => a.filled(!0),
    }
}

/// A rule that is known only at run time, on the neighbourhood of `SIZE` cells.
#[derive(Clone, Copy)]
pub(super) struct AnyRule<const SIZE: usize> {
    pairs: [CountPair; 5],
    jump_table: JumpTable,
}

impl<const SIZE: usize> AnyRule<SIZE> {
    pub const fn new(rule: Counts) -> Self {
        Self { pairs: CountPair::all(rule), jump_table: JumpTable::new(rule) }
    }
}

impl<const SIZE: usize> Logic for AnyRule<SIZE> {
    #[inline(always)]
    fn next<W: Word>(&self, rows: &[Row<W>; 3]) -> W {
        let neighbourhood = match SIZE {
            4 => Neighbourhood::VonNeumann,
            6 => Neighbourhood::Hex,
            _ => Neighbourhood::Moore,
        };
        look_up(&self.pairs, neighbourhood, rows)
    }

    #[inline(always)]
    fn next_two<W: Word>(&self, rows: &[[Row<W>; 3]; 2]) -> [W; 2] {
        if const { SIZE == 8 && size_of::<W>() >= 32 } {
            self.jump_table.next_two(rows)
        } else {
            [self.next(&rows[0]), self.next(&rows[1])]
        }
    }
}

/// The next state of the middle row: for each pair of counts, the cells that have one and live.
#[inline(always)]
fn look_up<W: Word>(pairs: &[CountPair; 5], neighbourhood: Neighbourhood, rows: &[Row<W>; 3]) -> W {
    let Sum { ones: odd, twos: [a, b], fours } = Sum::neighbours(neighbourhood, rows);
    let alive = rows[1].centre;
    let mut next = alive.filled(0);
    for (half, pair) in pairs[..=neighbourhood.offsets().len() / 2].iter().enumerate() {
        if pair.used {
            let counted = match half {
                0 => !(a | b | fours),
                1 => (a ^ b) & !fours,
                2 => !(a ^ b) & (a ^ fours),
                3 => (a ^ b) & fours,
                _ => a & b & fours,
            };
            next |= counted & pair.next(odd, alive);
        }
    }
    next
}
