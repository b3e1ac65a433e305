//! Decodes written pictures, and checks their cells against the simulation.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::BufReader;

use grid_core::{
    Bounds, Cells, Context, Film, Grid, Point, Rule, Square, TreeBuilder, Universe, rule, text,
};
use grid_view::View;
use itertools::iproduct;

const BLACK_AND_WHITE: [(char, u32); 2] = [('.', 0), ('#', 0xFFFFFF)];

/// Each frame as a grid of colours, as a viewer shows it.
fn decoded(film: Film, view: View, name: &str) -> Vec<Grid<u32>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    view.save(film, &path, &Context::new()).unwrap();
    let file = BufReader::new(File::open(path).unwrap());
    let colours = |width: usize, indices: &[u8], palette: &[u8]| {
        let colour = |&index: &u8| {
            palette[3 * usize::from(index)..][..3]
                .iter()
                .fold(0, |rgb, &channel| rgb << 8 | u32::from(channel))
        };
        Grid::from_vec(width, indices.iter().map(colour).collect()).unwrap()
    };
    if name.ends_with("png") {
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut indices = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut indices).unwrap().width as usize;
        return vec![colours(width, &indices, reader.info().palette.as_ref().unwrap())];
    }
    let decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let width = usize::from(decoder.width());
    let mut shown = vec![0; width * usize::from(decoder.height())];
    let paint = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let places = iproduct!(frame.top..frame.top + frame.height, 0..frame.width);
        for ((y, x), &index) in places.zip(frame.buffer.iter()) {
            if Some(index) != frame.transparent {
                shown[usize::from(y) * width + usize::from(frame.left + x)] = index;
            }
        }
        colours(width, &shown, &palette)
    };
    decoder.into_iter().map(Result::unwrap).map(paint).collect()
}

fn gif_bytes(film: Film, view: View) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    view.save(film, &path, &Context::new()).unwrap();
    path.metadata().unwrap().len()
}

/// A film of noise in 128 colours, `side` cells square. A cell keeps its colour unless it `changes`.
fn noise(side: usize, steps: u64, changes: fn(Point) -> bool) -> Film {
    let draw = move |&step: &u64| {
        let state = |cell| {
            let mut hasher = DefaultHasher::new();
            (cell, changes(cell).then_some(step)).hash(&mut hasher);
            hasher.finish() as u8 % 128
        };
        Ok((Grid::from_fn(side, side, state)?, 0))
    };
    let count = |step: &mut u64| {
        *step += 1;
        Ok(())
    };
    let palette: Vec<_> = (0..128).map(|grey| ('#', grey * 0x020202)).collect();
    Film::new(0, steps, count, draw).unwrap().with_palette(&palette)
}

fn view(size: u16) -> View {
    View { every: 1, window: None, size }
}

fn film(universe: &Universe, steps: u64) -> Film {
    Film::of_universe(universe.clone(), steps).with_palette(&BLACK_AND_WHITE)
}

fn plane(picture: &str, rule: Rule) -> Universe {
    Universe::plane(Cells::from(&text::picture(picture).unwrap()), rule).unwrap()
}

fn cells_after(universe: &Universe, steps: u64) -> Cells {
    let (mut universe, context) = (universe.clone(), Context::new());
    universe.advance(steps, &context).unwrap();
    universe.cells(&context).unwrap().into_owned()
}

/// The cells whose middle is white, where a cell is `side` pixels wide.
fn white_squares(frame: &Grid<u32>, side: i64) -> Cells {
    let cells = iproduct!(0..frame.width() as i64 / side, 0..frame.height() as i64 / side);
    let is_white = |&cell: &Point| frame[cell * side + Point::new(side / 2, side / 2)] == 0xFFFFFF;
    cells.map(|(x, y)| Point::new(x, y)).filter(is_white).collect()
}

#[test]
fn a_gif_has_the_start_and_every_step_in_a_fixed_view() {
    // In 28 steps the glider covers 10×10 cells.
    let glider = plane(".#.\n..#\n###", Rule::CONWAY);
    let frames = decoded(film(&glider, 28), view(100), "a.gif");
    assert_eq!(frames.len(), 29);
    for (step, frame) in (0..).zip(&frames) {
        assert_eq!((frame.width(), frame.height()), (100, 100));
        assert_eq!(white_squares(frame, 10), cells_after(&glider, step));
    }
    assert_eq!(decoded(film(&glider, 28), view(100), "a.png")[0], frames[28]);

    let sparse = decoded(film(&glider, 28), View { every: 12, ..view(100) }, "a.gif");
    assert_eq!(sparse, [0, 12, 24, 28].map(|step| frames[step].clone()));
}

#[test]
fn a_gif_stores_only_what_changes() {
    let changes: [fn(Point) -> bool; 3] =
        [|_| false, |cell| cell == Point::new(7, 9), |cell| cell.x == cell.y && cell.x % 39 == 0];
    for changes in changes {
        let [still, moving] = [0, 10].map(|steps| gif_bytes(noise(40, steps, changes), view(200)));
        assert!(moving < still * 3 / 2, "{moving} bytes, and {still} for one frame");
        for (step, frame) in (0..).zip(decoded(noise(40, 3, changes), view(200), "a.gif")) {
            assert_eq!(frame, decoded(noise(40, step, changes), view(200), "a.png")[0]);
        }
    }
}

#[test]
fn by_default_a_gif_stays_under_five_megabytes() {
    #[derive(clap::Parser)]
    struct Command {
        #[command(flatten)]
        view: View,
    }
    // Ten frames of 800×800 pixels, with seven random bits each, hold 5.6 MB.
    let view = <Command as clap::Parser>::parse_from(["show"]).view;
    assert!((2_500_000..5_000_000).contains(&gif_bytes(noise(800, 9, |_| true), view)));
}

#[test]
fn a_window_shows_only_its_cells() {
    let window = Bounds::sized(Point::new(1, -2), 4, 4);
    let frames =
        decoded(film(&plane("###", Rule::CONWAY), 0), View { window, ..view(40) }, "a.png");
    assert_eq!(
        white_squares(&frames[0], 10),
        Cells::from_iter([Point::new(0, 2), Point::new(1, 2)])
    );
}

#[test]
fn hex_cells_stand_on_a_hex_lattice() {
    let floor = plane("##.\n#.#\n.##", rule!(Hex, born: [2], survive: [1, 2]));
    let frame = &decoded(film(&floor, 0), view(90), "a.png")[0];
    let middle =
        |x: f64, y: f64| Point::new((30.0 + 30.0 * x - 15.0 * y) as i64, (17.3 + 26.0 * y) as i64);
    for (x, y) in iproduct!(0..3, 0..3).filter(|(x, y): &(i64, i64)| x.abs_diff(*y) < 2) {
        let alive = cells_after(&floor, 0).contains(Point::new(x, y));
        assert_eq!(frame[middle(x as f64, y as f64)] == 0xFFFFFF, alive, "{x}, {y}");
    }
    // A hexagon's tip is lit, and the place where a square would have its corner is not.
    let [tip, corner] =
        [Point::new(0, -14), Point::new(-12, -14)].map(|offset| frame[middle(0.0, 0.0) + offset]);
    assert_eq!((tip, corner), (0xFFFFFF, 0));
}

#[test]
fn states_get_their_paints() {
    let palette = [('a', 0x102030), ('b', 0xFF0000), ('c', 0x00FF00)];
    let draw = |_: &()| Ok((Grid::from_vec(4, vec![2, 0, 1, 9])?, 0));
    let film = Film::new((), 0, |_| Ok(()), draw).unwrap().with_palette(&palette);
    let frame = &decoded(film, view(40), "a.png")[0];
    assert_eq!(
        [5, 15, 25, 35].map(|x| frame[Point::new(x, 5)]),
        [0x00FF00, 0x102030, 0xFF0000, 0x00FF00]
    );
}

#[test]
fn a_huge_tree_is_drawn_by_density() {
    // Two squares 2^39 cells wide, side by side: one full, and one with a cell in every 8×8.
    let mut builder = TreeBuilder::new();
    [u64::MAX, 1].into_iter().for_each(|bits| builder.push(Square::Cells(bits)).unwrap());
    for (level, first) in iproduct!(4..40, [1, 2]) {
        let numbers = [2 * (usize::from(level) - 4) + first; 4];
        builder.push(Square::Quarters { level, numbers }).unwrap();
    }
    builder.push(Square::Quarters { level: 40, numbers: [73, 74, 0, 0] }).unwrap();
    let universe =
        Universe::from_tree(builder.finish(&Context::new()).unwrap(), Rule::CONWAY).unwrap();
    let frame = &decoded(film(&universe, 0), view(64), "a.png")[0];
    assert_eq!((frame.width(), frame.height()), (64, 32));
    for (pixel, &colour) in frame.iter() {
        assert!(if pixel.x < 32 {
            colour == 0xFFFFFF
        } else {
            (0x404040..0x808080).contains(&colour)
        });
    }
}

#[test]
fn a_png_of_a_drawn_grid_skips_the_frames_in_between() {
    let draw = |&step: &u64| {
        assert!(step == 0 || step == 1000, "step {step} was drawn");
        Ok((Grid::filled(1 + step as usize / 500, 1, 1)?, step))
    };
    let count = |step: &mut u64| {
        *step += 1;
        Ok(())
    };
    let film = Film::new(0, 1000, count, draw).unwrap().with_palette(&BLACK_AND_WHITE);
    assert_eq!(white_squares(&decoded(film, view(30), "a.png")[0], 10).population(), 3);
}
