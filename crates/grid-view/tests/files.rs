//! Decodes written pictures, and checks their cells against the simulation.

use std::fs::File;
use std::io::BufReader;

use grid_core::{
    Bounds, Cells, Context, Film, Grid, Neighbourhood, Point, Rule, Square, TreeBuilder, Universe,
    text,
};
use grid_view::View;
use itertools::iproduct;

const BLACK_AND_WHITE: [(char, u32); 2] = [('.', 0), ('#', 0xFFFFFF)];

/// Each frame as a grid of colours.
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
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| colours(frame.width.into(), &frame.buffer, &palette))
        .collect()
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
    let floor = plane("##.\n#.#\n.##", Rule::new(Neighbourhood::Hex, &[2], &[1, 2]).unwrap());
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
