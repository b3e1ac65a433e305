//! How far a rule looks, and at which planes.

use crate::geometry::Point;

/// A set of planes, with a bit for each.
pub(in crate::field) type PlaneSet = u64;

/// The most planes that a field or a stage may have.
pub(in crate::field) const MOST_PLANES: usize = PlaneSet::BITS as usize;
/// The farthest that a stage can see, along either axis.
pub(in crate::field) const MOST_REACH: usize = 2;

/// A distance along each axis, so neither is negative.
pub(in crate::field) type Reach = Point;

/// Which planes a stage reads around a cell. Along x and then along y, it has a set of planes for
/// each offset from -2 to 2.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::field) struct Reads([[PlaneSet; 2 * MOST_REACH + 1]; 2]);

impl Reads {
    pub const ALL: Self = Self([[!0; 2 * MOST_REACH + 1]; 2]);

    #[inline]
    pub fn insert(&mut self, plane: usize, dx: i64, dy: i64) {
        for (axis, offset) in self.0.iter_mut().zip([dx, dy]) {
            axis[(offset + MOST_REACH as i64) as usize] |= 1 << plane;
        }
    }

    /// How far any of `planes` is read to the west, east, north and south.
    #[inline]
    pub fn distances(&self, planes: PlaneSet) -> [usize; 4] {
        let far = |one, two| if two & planes != 0 { 2 } else { usize::from(one & planes != 0) };
        let [x, y] = self.0;
        [far(x[1], x[0]), far(x[3], x[4]), far(y[1], y[0]), far(y[3], y[4])]
    }

    pub fn reach(&self) -> Reach {
        let [west, east, north, south] = self.distances(!0);
        Reach::from((west.max(east), north.max(south)))
    }
}
