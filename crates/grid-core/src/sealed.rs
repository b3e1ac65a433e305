//! Keeps a public trait free to grow, because only this crate can implement it.

pub trait Sealed {}
