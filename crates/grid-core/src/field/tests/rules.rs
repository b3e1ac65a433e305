//! Rules that several tests use.

use crate::field::Table;
use crate::geometry::Point;
use crate::stencil;
use crate::testing::random_grid;

stencil! {
    pub fn life([alive]) {
        let near = alive.neighbours();
        [near.exactly(3) | near.exactly(2) & alive.here]
    }

    pub fn by_table([lit], table: &Table<9>) {
        [table.look_up(lit.square())]
    }

    /// Moves east on every other step.
    pub fn limp([a], turn % 2) {
        [if turn == 0 { a.here } else { a.west() }]
    }

    pub fn copy_from([a], offset: Point) {
        a.at(offset.x, offset.y)
    }
}

/// A table's outputs, each drawn at random.
pub fn outputs(seed: u64) -> impl Fn(usize) -> bool {
    let outputs = random_grid(512, 1, seed, 2);
    move |index| outputs[Point::new(index as i64, 0)] == 1
}
