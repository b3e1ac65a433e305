//! Random programs against the oracle: rules of random stages, with constant planes and phases, on
//! random edges, and with edits between the runs.

use proptest::prelude::*;

use super::oracle::{LEGEND, Oracle, PlainStage, beyond, local, points, size};
use crate::bits::Bitmap;
use crate::field::{Beyond, Field, Near, Stencil, Word};
use crate::geometry::{Heading, Point};
use crate::run::Context;
use crate::stencil;
use crate::testing::{at_every_level, random_grid, seeded};

const PLANES: usize = 3;

/// A plane, and an offset in it.
type Tap = (usize, i64, i64);

/// One output: `a ^ b & !c`, which is inverted in the phase `flip` of every five.
#[derive(Clone, Copy, Debug)]
struct Term {
    taps: [Tap; 3],
    flip: usize,
}

stencil! {
    fn value<W: Word>(planes: &[Near<W>], term: &Term, phase: usize) -> W {
        let ([a, b, c], count) = (term.taps, planes.len());
        let cell = planes[a.0 % count].at(a.1, a.2)
            ^ planes[b.0 % count].at(b.1, b.2) & !planes[c.0 % count].at(c.1, c.2);
        cell ^ (cell | !cell).when(phase == term.flip)
    }

    fn three_to_one([p[3]], terms: &[Term]) { value(p, &terms[0], 0) }
    fn three_to_two([p[3]], turn % 5, terms: &[Term]) { [0, 1].map(|n| value(p, &terms[n], turn)) }
    fn three_to_five([p[3]], terms: &[Term]) { [0, 1, 2, 3, 4].map(|n| value(p, &terms[n], 0)) }
    fn five_to_two([p[5]], step % _, terms: &[Term]) {
        [0, 1].map(|n| value(p, &terms[n], step as usize % 5))
    }
}

/// One or two stages that lead from three planes to three.
#[derive(Clone, Debug)]
enum Piece {
    One(Vec<Term>),
    Two(Vec<Term>),
    ThroughFive(Vec<Term>, Vec<Term>),
    Slide(Heading),
}

impl Piece {
    fn rule(&self) -> Stencil {
        match self {
            Self::One(terms) => three_to_one(terms),
            Self::Two(terms) => three_to_two(terms),
            Self::ThroughFive(out, back) => three_to_five(out).then(five_to_two(back)),
            Self::Slide(way) => Stencil::slide(*way),
        }
    }

    fn meaning(&self) -> Vec<PlainStage> {
        let stage = |planes: usize, terms: &[Term], period: u64| {
            let terms = terms.to_vec();
            local(move |at, step| {
                let value = |term: &Term| {
                    let [a, b, c] = term.taps.map(|(plane, x, y)| at(plane % planes, x, y));
                    a ^ (b && !c) ^ (step % period == term.flip as u64)
                };
                terms.iter().map(value).collect()
            })
        };
        match self {
            Self::One(terms) => vec![stage(3, &terms[..1], 1)],
            Self::Two(terms) => vec![stage(3, &terms[..2], 5)],
            Self::ThroughFive(out, back) => vec![stage(3, out, 1), stage(5, &back[..2], 5)],
            Self::Slide(way) => vec![PlainStage::Slide(*way)],
        }
    }
}

/// Something that a user does to a field. Its first number, if any, is a place in the legend.
#[derive(Clone, Debug)]
enum Action {
    Run(Vec<Piece>, u64),
    Set(usize, Point, bool),
    Put(usize, Point),
    Clear(usize),
    Fill(usize),
    Replace(usize, u64),
    Edges(usize, Beyond),
}

impl Action {
    /// Does this to both fields. The real one must fail exactly where the documentation says so.
    fn apply(&self, oracle: &mut Oracle, fields: &mut [Field]) {
        let symbol = |place: usize| char::from(LEGEND.as_bytes()[place]);
        let with = |place: usize, value: bool| {
            move |cell: u16| match (place, value) {
                (0, true) => 0,
                (0, false) => cell,
                (_, true) => cell | 1 << (place - 1),
                (_, false) => cell & !(1 << (place - 1)),
            }
        };
        let area = fields[0].area();
        let mut on_fields =
            |allowed: bool, act: &dyn Fn(&mut Field) -> Result<(), crate::error::Error>| {
                let mut each = fields.iter_mut();
                at_every_level(|| {
                    assert_eq!(act(each.next().unwrap()).is_ok(), allowed, "{self:?}")
                });
            };
        match *self {
            Self::Run(ref pieces, steps) => {
                let slides = pieces.iter().any(|piece| matches!(piece, Piece::Slide(_)));
                let allowed = !slides || oracle.edges == [Beyond::Dead; 16];
                let meaning: Vec<_> = pieces.iter().flat_map(Piece::meaning).collect();
                (0..if allowed { steps } else { 0 }).for_each(|_| oracle.step(&meaning));
                let rule = pieces.iter().map(Piece::rule).reduce(Stencil::then).unwrap();
                on_fields(allowed, &|field| match steps {
                    1 => field.step(&rule),
                    _ => field.advance(&rule, steps, &Context::new()),
                });
            }
            Self::Set(place, point, value) => {
                let vague = place == 0 && !value && oracle.cell(point) == 0;
                let allowed = !vague && oracle.edit_cell(point, with(place, value));
                on_fields(allowed, &|field| field.set(symbol(place), point, value));
            }
            Self::Put(place, point) => {
                let allowed = oracle.edit_cell(point, |_| with(place, true)(0));
                on_fields(allowed, &|field| field.put(symbol(place), point));
            }
            Self::Clear(place) => {
                oracle.edit_all(with(place, false));
                on_fields(true, &|field| field.clear(symbol(place)));
            }
            Self::Fill(place) => {
                oracle.edit_all(with(place, true));
                on_fields(true, &|field| field.fill(symbol(place)));
            }
            Self::Replace(place, seed) => {
                let (width, height) = (area.width() as usize, area.height() as usize);
                let noise = random_grid(width, height, seed, 2);
                let chosen = |at| noise[at] == 1 || place == 0 && oracle.cell(area.min + at) == 0;
                let cells = Bitmap::from_fn(width, height, chosen).unwrap();
                for point in points(area) {
                    oracle.edit_cell(point, with(place, cells.get(point - area.min)));
                }
                on_fields(true, &|field| field.replace(symbol(place), &cells));
            }
            Self::Edges(place, beyond) => {
                let allowed = oracle.is_endless() == (beyond == Beyond::Endless);
                if allowed {
                    oracle.edges[place - 1] = beyond;
                }
                on_fields(allowed, &|field| {
                    field.clone().with_edges(symbol(place), beyond).map(|changed| *field = changed)
                });
            }
        }
    }
}

fn piece() -> impl Strategy<Value = Piece> {
    // Without vertical offsets a single row stays folded.
    let terms = || {
        prop_oneof![Just(0_i64), Just(2)].prop_flat_map(|tall| {
            let taps = prop::array::uniform3((0..15_usize, -2..=2_i64, -tall..=tall));
            prop::collection::vec(
                (taps, 0..12_usize).prop_map(|(taps, flip)| Term { taps, flip }),
                5,
            )
        })
    };
    prop_oneof![
        3 => terms().prop_map(Piece::One),
        3 => terms().prop_map(Piece::Two),
        2 => (terms(), terms()).prop_map(|(out, back)| Piece::ThroughFive(out, back)),
        1 => prop::sample::select(&Heading::ALL[..]).prop_map(Piece::Slide),
    ]
}

fn action() -> impl Strategy<Value = Action> {
    let point = || {
        let near = (0..4_i64, 0..2_i64);
        prop_oneof![near, (-40..90_i64, -9..30_i64)].prop_map(|(x, y)| Point::new(x, y))
    };
    prop_oneof![
        8 => (prop::collection::vec(piece(), 1..3), 1..3_u64).prop_map(|(all, n)| Action::Run(all, n)),
        2 => (0..=PLANES, point(), any::<bool>()).prop_map(|(place, at, value)| Action::Set(place, at, value)),
        1 => (0..=PLANES, point()).prop_map(|(place, at)| Action::Put(place, at)),
        1 => (1..=PLANES).prop_map(Action::Clear),
        1 => (0..=PLANES).prop_map(Action::Fill),
        2 => (0..=PLANES, any::<u64>()).prop_map(|(place, seed)| Action::Replace(place, seed)),
        2 => (1..=PLANES, beyond()).prop_map(|(place, beyond)| Action::Edges(place, beyond)),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_program_does_what_the_documentation_says(
        size in size().prop_filter("the oracle is slow", |(width, height)| width * height < 4000),
        seed: u64,
        beyond in beyond(),
        actions in prop::collection::vec(action(), 2..8),
    ) {
        let (mut oracle, mut fields) = (Oracle::random(size, seed, PLANES, beyond), Vec::new());
        at_every_level(|| fields.push(oracle.field()));
        for action in &actions {
            action.apply(&mut oracle, &mut fields);
            oracle.assert_same(&fields[0]);
            prop_assert!(fields.iter().all(|field| *field == fields[0]));
        }
    }
}

#[test]
fn with_one_plane_a_cell_can_lose_the_first_symbol() {
    let mut row = Field::parse("#..", ".#", Beyond::Dead).unwrap();
    row.set('.', Point::new(2, 0), false).unwrap();
    assert_eq!(row.to_string(), "#.#\n");
    row.replace('.', &row.bitmap('#')).unwrap();
    assert_eq!(row.to_string(), ".#.\n");
    row.clear('.').unwrap();
    assert_eq!(row.to_string(), "###\n");

    let mut mixed = Field::parse("ab.", ".ab", Beyond::Dead).unwrap();
    assert!(mixed.clear('.').is_err() && mixed.replace('.', &mixed.bitmap('a')).is_err());
    assert!(mixed.replace('a', &Bitmap::new(2, 1).unwrap()).is_err() && mixed.fill('x').is_err());
    assert_eq!(mixed.to_string(), "ab.\n");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_cropped_field_has_the_cells_of_its_area(size in size(), seed: u64, beyond in beyond(), cuts: [u8; 4]) {
        let oracle = Oracle::random(size, seed, 2, beyond);
        let (field, [left, top, wide, high]) = (oracle.field(), cuts.map(u64::from));
        let whole = field.area();
        let (left, top) = (left % whole.width(), top % whole.height());
        let (width, height) = (1 + wide % (whole.width() - left), 1 + high % (whole.height() - top));
        let corner = whole.min + Point::new(left as i64, top as i64);
        let mut area = crate::geometry::Bounds::sized(corner, width, height).unwrap();
        let expected = Oracle::from_fn((width as usize, height as usize), 2, Beyond::Torus, |at| oracle.cell(corner + at));
        expected.assert_same(&field.cropped(area, Beyond::Torus).unwrap());
        area.max.x = whole.max.x + 1;
        prop_assert!(field.cropped(area, Beyond::Dead).is_err());
    }
}
