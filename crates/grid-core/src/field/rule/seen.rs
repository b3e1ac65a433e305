//! A word that knows how its planes are read.
//!
//! A [`Near`](super::near::Near) borrows the cells around it, and so costs nothing until a rule
//! reads them. Its only type parameter is the word, so the word's type has to name the view.

use std::marker::PhantomData;
use std::ops::Not;

use crate::bits::{TruthTable, View, Word, binary_operators};
use crate::sealed::Sealed;

/// The word `W`, in a rule that reads its planes through views of type `V`.
#[derive(Clone, Copy, Debug)]
pub struct Seen<W, V>(pub(in crate::field) W, PhantomData<V>);

impl<W, V> Seen<W, V> {
    #[inline(always)]
    pub(in crate::field) fn new(word: W) -> Self {
        Self(word, PhantomData)
    }
}

impl<W, V> Sealed for Seen<W, V> {}

impl<W: Word, V: View<Self>> Word for Seen<W, V> {
    type View = V;

    #[inline(always)]
    fn filled(self, bits: u64) -> Self {
        Self::new(self.0.filled(bits))
    }

    #[inline(always)]
    fn look_up(table: &TruthTable, [a, b, c, d, e, f, g, h, i]: [Self; 9]) -> Self {
        Self::new(W::look_up(table, [a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0, i.0]))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        Some(Self::new(W::gate::<TABLE>(a.0, b.0, c.0)?))
    }

    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        let (low, high) = W::add3(a.0, b.0, c.0);
        (Self::new(low), Self::new(high))
    }
}

impl<W: Word, V> Not for Seen<W, V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.0)
    }
}

binary_operators!([W: Word, V: Copy] Seen<W, V>, |a, b, gate| Self::new(gate(a.0, b.0)));
