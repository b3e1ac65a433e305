//! Fields against an oracle on plain arrays, and against the examples of their limits.

mod cycles;
mod limits;
mod oracle;
mod programs;
mod rules;
mod written;
