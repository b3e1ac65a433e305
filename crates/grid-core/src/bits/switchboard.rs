//! Any Moore rule, given at run time, in seven three-input gates after the block's sum.
//!
//! Whether a cell is alive, and whether its 3×3 block's sum is odd, make four cases. In each, the
//! rule is a function of the sum's three other bits: one gate. A gate's table is part of the
//! instruction, so the right one is reached by a jump, which is always predicted.

use super::{Row, Sum, Word};
use crate::Rule;

/// For each case, at index `2 * alive + odd`, the halves of the sum at which the cell lives on.
#[derive(Clone, Copy)]
pub(super) struct Switchboard([u8; 4]);

/// The table of `if b { a } else { c }`.
const SELECT: i32 = 0xE2;

impl Switchboard {
    pub const fn new(rule: Rule) -> Self {
        let (mut cases, mut neighbours) = ([0; 4], 0);
        while neighbours <= 8 {
            let (dead, alive) = (neighbours as usize, neighbours as usize + 1);
            cases[dead % 2] |= (rule.next(false, neighbours) as u8) << (dead / 2);
            cases[2 + alive % 2] |= (rule.next(true, neighbours) as u8) << (alive / 2);
            neighbours += 1;
        }
        Self(cases)
    }

    /// `None` where the processor has no three-input gates.
    #[inline(always)]
    pub fn next_two<W: Word>(self, [a, b]: &[[Row<W>; 3]; 2]) -> Option<[W; 2]> {
        let sums = [Sum::of_block(a), Sum::of_block(b)];
        let odd = [sums[0].ones, sums[1].ones];
        let born = select(odd, has_half(self.0[1], &sums)?, has_half(self.0[0], &sums)?)?;
        let stays = select(odd, has_half(self.0[3], &sums)?, has_half(self.0[2], &sums)?)?;
        select([a[1].centre, b[1].centre], stays, born)
    }
}

#[inline(always)]
fn select<W: Word>(condition: [W; 2], yes: [W; 2], no: [W; 2]) -> Option<[W; 2]> {
    Some([
        W::gate::<SELECT>(yes[0], condition[0], no[0])?,
        W::gate::<SELECT>(yes[1], condition[1], no[1])?,
    ])
}

/// Where half the sum, rounded down, is in the set `halves`.
#[inline(always)]
fn has_half<W: Word>(halves: u8, [a, b]: &[Sum<W>; 2]) -> Option<[W; 2]> {
    macro_rules! jump {
        ($($set:literal)*) => {
            match halves % 32 {
                $($set => [
                    W::gate::<{ table($set) }>(a.twos[0], a.twos[1], a.fours)?,
                    W::gate::<{ table($set) }>(b.twos[0], b.twos[1], b.fours)?,
                ],)*
                _ => unreachable!(),
            }
        };
    }
    Some(
        jump!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31),
    )
}

const fn table(halves: i32) -> i32 {
    let (mut table, mut inputs) = (0, 0);
    while inputs < 8 {
        let half = (inputs >> 2) + (inputs >> 1 & 1) + 2 * (inputs & 1);
        table |= (halves >> half & 1) << inputs;
        inputs += 1;
    }
    table
}
