//! Advent of Code 2020, day 11: people take and leave the seats of a waiting room.
//!
//! Seats are bitmaps and what each seat sees is a grid of counters, so a round is a few
//! operations on the whole room.

mod film;

use anyhow::Result;
use grid_core::cycle::{self, Search};
use grid_core::{Answer, Bitmap, Context, CounterGrid, Counters, Entry, Film, Puzzle, text};

pub static PUZZLE: Entry = Entry::of::<Room>();

#[derive(Clone)]
struct Room {
    seats: Bitmap,
    taken: Bitmap,
}

/// Which taken seats a seat sees, and how many of them are too many.
struct Manners {
    look: fn(seats: &Bitmap, taken: &Bitmap) -> CounterGrid,
    crowd: u8,
}

const ADJACENT: Manners = Manners { look: |_, taken| taken.neighbour_counts(), crowd: 4 };
const IN_SIGHT: Manners = Manners { look: |seats, taken| taken.sight_counts(seats), crowd: 5 };

impl Manners {
    /// An empty seat that sees nobody fills, and a taken seat that sees a crowd empties.
    fn round(&self, seats: &Bitmap, taken: &Bitmap) -> Bitmap {
        let seen = (self.look)(seats, taken);
        seen.equal_to(0) & seats | !seen.at_least(self.crowd) & taken
    }

    /// Finds the first round that changes nothing, and the seats taken by then.
    fn settle(&self, room: &Room, context: &Context) -> Result<(Search, Bitmap)> {
        let mut taken = room.taken.clone();
        let round_nanoseconds = 30 * taken.width().div_ceil(64) * taken.height();
        let search =
            cycle::search(&mut taken, &mut context.meter(round_nanoseconds as u64), |taken| {
                let next = self.round(&room.seats, taken);
                std::mem::replace(taken, next) == *taken
            })?;
        Ok((search, taken))
    }

    fn answer(&self, room: &Room, context: &Context) -> Result<Answer> {
        Ok(match self.settle(room, context)? {
            (Search::Found(_), taken) => taken.population().into(),
            (Search::Never(_), _) => "never".into(),
        })
    }
}

impl Puzzle for Room {
    const NAME: &str = "aoc2020-day11";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        let plan = text::grid(text, "'L', '#' or '.'", |symbol| {
            matches!(symbol, 'L' | '#' | '.').then_some(symbol as u8)
        })?;
        Ok(Self {
            seats: Bitmap::from_grid(&plan, |&place| place != b'.'),
            taken: Bitmap::from_grid(&plan, |&place| place == b'#'),
        })
    }

    fn part1(room: &Self, context: &Context) -> Result<Answer> {
        ADJACENT.answer(room, context)
    }

    fn part2(room: &Self, context: &Context) -> Result<Answer> {
        IN_SIGHT.answer(room, context)
    }

    fn film(room: &Self, context: &Context) -> Result<Film> {
        film::new(room, context)
    }
}

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}
