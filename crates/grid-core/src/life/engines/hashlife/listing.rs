//! A tree as a list of its distinct squares, for reading and writing files.

use foldhash::HashMap;

use super::interner::Id;
use super::store::{LEAF_LEVEL, NodeStore};
use super::subtree::Subtree;
use super::totals::Totals;
use super::tree::Tree;
use crate::bits::outlined;
use crate::error::Error;
use crate::geometry::Point;
use crate::life::engines::cells::{CENTRE, Cells};
use crate::life::kernels::block::Leaf;
use crate::run::Context;

const SMALLEST_LEVEL: u8 = 3;

/// An entry in the list of a [`Tree`]'s squares. Entries are numbered from 1, and the last is the
/// root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// 8×8 cells, which is level 3: bit `8 * y + x` is the cell in column `x` of row `y`.
    Cells(u64),
    /// A square 2^`level` cells wide.
    Quarters {
        /// One more than the level of the quarters.
        level: u8,
        /// The numbers of earlier entries, in reading order; 0 for an empty quarter.
        numbers: [usize; 4],
    },
}

/// Builds a [`Tree`] from the list of its squares.
///
/// ```
/// use grid_core::{Context, Square, TreeBuilder};
///
/// let mut builder = TreeBuilder::new();
/// builder.push(Square::Cells(1))?;
/// for level in 4..=40 {
///     builder.push(Square::Quarters { level, numbers: [usize::from(level) - 3; 4] })?;
/// }
/// assert_eq!(builder.finish(&Context::new())?.population(), 1 << 74);
/// # Ok::<(), grid_core::Error>(())
/// ```
#[doc(alias = "macrocell")]
pub struct TreeBuilder {
    store: NodeStore,
    /// Below the level of a leaf, an entry's id is where its cells start in `small_squares`.
    entries: Vec<Subtree>,
    /// One word for each 8×8 square, and four for each 16×16. The first four stay empty, for id 0.
    small_squares: Vec<u64>,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl TreeBuilder {
    /// A builder with an empty list.
    pub fn new() -> Self {
        Self { store: NodeStore::new(), entries: Vec::new(), small_squares: vec![0; 4] }
    }

    /// Adds the next entry. Fails if it names a later entry, or one of the wrong level.
    #[inline]
    pub fn push(&mut self, square: Square) -> Result<(), Error> {
        outlined(|| {
            let entry = match square {
                Square::Cells(bits) => {
                    Subtree { id: self.add_small(&[bits])?, level: SMALLEST_LEVEL }
                }
                Square::Quarters { level: level @ ..=SMALLEST_LEVEL, .. } => {
                    return Err(Error::Invalid(format!(
                        "a square of level {level} has no quarters"
                    )));
                }
                Square::Quarters { level: level @ ..LEAF_LEVEL, numbers } => {
                    let words =
                        self.quarters(level, numbers)?.map(|id| self.small_squares[id as usize]);
                    Subtree { id: self.add_small(&words)?, level }
                }
                Square::Quarters { level: level @ LEAF_LEVEL, numbers } => {
                    let mut leaf = Leaf::EMPTY;
                    for (place, id) in self.quarters(level, numbers)?.into_iter().enumerate() {
                        let quarter = Subtree { id, level: level - 1 };
                        self.draw_small(quarter, place % 2 * 16, place / 2 * 16, &mut leaf);
                    }
                    Subtree { id: self.store.add_leaf(&leaf), level }
                }
                Square::Quarters { level, numbers } => {
                    Subtree { id: self.store.join(level, self.quarters(level, numbers)?), level }
                }
            };
            self.entries.push(entry);
            Ok(())
        })
    }

    /// The memory that the list so far needs, for [`Context::check_memory`]. That includes what it
    /// takes to count the finished tree's cells.
    pub fn bytes(&self) -> usize {
        let building = size_of_val(&self.entries[..]) + size_of_val(&self.small_squares[..]);
        self.store.bytes() + building + self.store.node_count() * Totals::BYTES_PER_NODE
    }

    /// The tree whose root is the last entry. Fails if a cell is too far from the origin.
    #[inline]
    pub fn finish(mut self, context: &Context) -> Result<Tree, Error> {
        outlined(|| {
            let mut root = self.entries.pop().unwrap_or(Subtree { id: 0, level: LEAF_LEVEL });
            if root.level <= LEAF_LEVEL {
                let mut leaf = Leaf::EMPTY;
                match root.level {
                    LEAF_LEVEL => leaf = *self.store.leaf(root.id),
                    _ => self.draw_small(root, 0, 0, &mut leaf),
                }
                let corner = CENTRE - Point::new(1, 1) * (1 << (root.level - 1));
                let rows = (0..32).map(|y| (corner + Point::new(0, y as i64), leaf.row(y).into()));
                return Tree::from_cells(&Cells::from_words(rows), context);
            }
            if root.level < Subtree::LOWEST_LEVEL {
                root = root.doubled(&mut self.store);
            }
            Tree::new(self.store, root)
        })
    }

    #[inline]
    fn add_small(&mut self, words: &[u64]) -> Result<Id, Error> {
        let id = Id::try_from(self.small_squares.len());
        self.small_squares.extend_from_slice(words);
        id.map_err(|_| Error::limit("the list of squares", "2^32 of 8×8 cells"))
    }

    /// Copies a square that is smaller than a leaf to (`left`, `top`) of `leaf`.
    #[inline]
    fn draw_small(&self, square: Subtree, left: usize, top: usize, leaf: &mut Leaf) {
        let count = if square.level == SMALLEST_LEVEL { 1 } else { 4 };
        for (place, word) in self.small_squares[square.id as usize..][..count].iter().enumerate() {
            for (y, row) in word.to_le_bytes().into_iter().enumerate() {
                *leaf.row_mut(top + place / 2 * 8 + y) |= u32::from(row) << (left + place % 2 * 8);
            }
        }
    }

    #[inline]
    fn quarters(&self, level: u8, numbers: [usize; 4]) -> Result<[Id; 4], Error> {
        let mut quarters = [0; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number != 0)
        {
            let fault = match self.entries.get(number - 1) {
                Some(entry) if entry.level == level - 1 => {
                    *quarter = entry.id;
                    continue;
                }
                Some(entry) => format!("has level {}, not {}", entry.level, level - 1),
                None => "is not defined yet".into(),
            };
            return Err(Error::Invalid(format!("square {number} {fault}")));
        }
        Ok(quarters)
    }
}

impl Tree {
    /// Calls `emit` with each distinct live square, as [`TreeBuilder::push`] takes them.
    pub fn list<E>(&self, emit: impl FnMut(Square) -> Result<(), E>) -> Result<(), E> {
        let (by_id, by_content) = (HashMap::default(), HashMap::default());
        Lister { store: &self.store, by_id, by_content, count: 0, emit }.stored(self.root).map(drop)
    }
}

/// Walks a tree from the leaves up, and gives each distinct square the next number in the list.
struct Lister<'a, F> {
    store: &'a NodeStore,
    by_id: HashMap<(Id, u8), usize>,
    /// For the parts of leaves, which have no id.
    by_content: HashMap<Square, usize>,
    count: usize,
    emit: F,
}

impl<E, F: FnMut(Square) -> Result<(), E>> Lister<'_, F> {
    fn stored(&mut self, Subtree { id, level }: Subtree) -> Result<usize, E> {
        if id == 0 {
            return Ok(0);
        }
        if let Some(&number) = self.by_id.get(&(id, level)) {
            return Ok(number);
        }
        let mut numbers = [0; 4];
        for (place, number) in numbers.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL => self.part(id, level - 1, place % 2 * 16, place / 2 * 16)?,
                _ => {
                    self.stored(Subtree { id: self.store.quarters(id)[place], level: level - 1 })?
                }
            };
        }
        let number = self.append(Square::Quarters { level, numbers })?;
        self.by_id.insert((id, level), number);
        Ok(number)
    }

    fn part(&mut self, leaf: Id, level: u8, x: usize, y: usize) -> Result<usize, E> {
        let square = if level == SMALLEST_LEVEL {
            let rows = std::array::from_fn(|row| (self.store.leaf(leaf).row(y + row) >> x) as u8);
            Square::Cells(u64::from_le_bytes(rows))
        } else {
            let mut numbers = [0; 4];
            for (place, number) in numbers.iter_mut().enumerate() {
                *number = self.part(leaf, level - 1, x + place % 2 * 8, y + place / 2 * 8)?;
            }
            Square::Quarters { level, numbers }
        };
        if matches!(square, Square::Cells(0) | Square::Quarters { numbers: [0, 0, 0, 0], .. }) {
            return Ok(0);
        }
        if let Some(&number) = self.by_content.get(&square) {
            return Ok(number);
        }
        let number = self.append(square)?;
        self.by_content.insert(square, number);
        Ok(number)
    }

    fn append(&mut self, square: Square) -> Result<usize, E> {
        (self.emit)(square)?;
        self.count += 1;
        Ok(self.count)
    }
}

crate::debug::summarise!([] TreeBuilder);
