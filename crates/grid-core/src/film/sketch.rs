//! Ready-made films of a path and of regions.

use crate::error::Error;
use crate::film::{Film, Paint};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::regions::Regions;
use crate::run::Context;

/// However much there is to draw, it is complete after this many steps.
const MOST_STEPS: usize = 100;

const PATH: Paint = ('O', 0xFFD166);

/// The background, and then the colours of regions.
const MAP_COLOURS: [Paint; 11] = [
    ('.', 0x141B2B),
    ('a', 0x6EE7B7),
    ('b', 0x3B82F6),
    ('c', 0xF59E0B),
    ('d', 0xEC4899),
    ('e', 0x15803D),
    ('f', 0xC4B5FD),
    ('g', 0xDC2626),
    ('h', 0xFEF08A),
    ('i', 0x0E7490),
    ('j', 0x7C3AED),
];

impl Film {
    /// Draws `path` bit by bit, in gold, on a `ground` of indices into `palette`, which has 1 to
    /// 127 paints. With no path there is only the ground. Points outside are not drawn.
    ///
    /// ```
    /// use grid_core::{Context, Film, Point, text};
    ///
    /// let maze = text::chars(".#.\n...")?;
    /// let path = maze.ways(|step| step.to == '.').path(Point::ORIGIN, Point::new(2, 0));
    /// let walls = maze.map(|&tile| tile == '#');
    /// let film = Film::of_path(&walls, &[('.', 0), ('#', 0x808080)], path, &Context::new())?;
    /// assert_eq!(film.steps(), 4);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_path(
        ground: &Grid<impl Copy + Into<u8>>,
        palette: &[Paint],
        path: Option<Vec<Point>>,
        context: &Context,
    ) -> Result<Self, Error> {
        if !(1..128).contains(&palette.len()) {
            return Err(Error::Invalid("the ground of a path has 1 to 127 paints".into()));
        }
        let path = path.unwrap_or_default();
        let (gold, steps) = (palette.len() as u8, path.len().saturating_sub(1));
        let ground = ground.map(|&paint| paint.into().min(gold - 1));
        let film = Self::revealing(steps, context, move |walked| {
            let mut picture = ground.clone();
            for &point in path.iter().take(walked + 1) {
                if let Some(paint) = picture.get_mut(point) {
                    *paint = gold;
                }
            }
            (picture, walked as u64)
        })?;
        Ok(film.with_palette(&[palette, &[PATH]].concat()).counting("steps"))
    }

    /// Colours the `regions` bit by bit, as on a map.
    ///
    /// ```
    /// use grid_core::{Context, Film, text};
    ///
    /// let islands = text::digits("101\n100")?.islands(|cell| cell == 1);
    /// assert_eq!(Film::of_regions(&islands, &Context::new())?.steps(), 2);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_regions(regions: &Regions, context: &Context) -> Result<Self, Error> {
        let (labels, colours) = (regions.labels().clone(), map_colours(regions));
        let film = Self::revealing(regions.count(), context, move |shown| {
            let colour = |&label: &u32| colours[..shown].get(label as usize).copied().unwrap_or(0);
            (labels.map(colour), shown as u64)
        })?;
        Ok(film.with_palette(&MAP_COLOURS).counting("regions"))
    }

    /// A film that shows more of `count` things at each step. `draw` is told how many, and gives the
    /// picture with its count.
    pub(super) fn revealing(
        count: usize,
        context: &Context,
        draw: impl Fn(usize) -> (Grid<u8>, u64) + 'static,
    ) -> Result<Self, Error> {
        let pace = count.div_ceil(MOST_STEPS).max(1);
        let step = move |shown: &mut usize| {
            *shown = count.min(*shown + pace);
            Ok(())
        };
        let steps = context.steps(u64::MAX).min(count.div_ceil(pace) as u64);
        Self::new(0, steps, step, move |&shown| Ok(draw(shown)))
    }
}

/// For each region, a colour that no earlier neighbour has, if there is one left.
fn map_colours(regions: &Regions) -> Vec<u8> {
    let (mut colours, kinds) = (vec![0; regions.count()], MAP_COLOURS.len() - 1);
    for region in regions.iter() {
        let near = region.cells().flat_map(Point::neighbours).filter_map(|point| regions.at(point));
        let taken = near.fold(0_u32, |taken, near| taken | 1 << colours[near.index()]);
        let mut choices = (0..kinds).map(|turn| 1 + ((region.index() + turn) % kinds) as u8);
        colours[region.index()] = choices.find(|colour| taken & 1 << colour == 0).unwrap_or(1);
    }
    colours
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::film::Picture;

    fn last_frame(mut film: Film) -> (Grid<u8>, u128) {
        film.advance(u64::MAX, &Context::new()).unwrap();
        let Ok((Picture::States(states), count)) = film.frame() else { panic!("no picture") };
        (states, count)
    }

    #[test]
    fn a_long_path_is_drawn_whole() {
        let ground = Grid::filled(250, 1, 9_u8).unwrap();
        let path: Vec<_> = ground.points().skip(1).collect();
        let film = Film::of_path(&ground, &[('.', 0)], Some(path), &Context::new()).unwrap();
        assert!(film.steps() <= MOST_STEPS as u64);
        let (picture, steps) = last_frame(film);
        assert_eq!((picture.to_string(), steps), (format!("0{}\n", "1".repeat(249)), 248));
    }

    #[test]
    fn neighbouring_regions_differ_in_colour() {
        // In rows of ten, taking the colours in turn would repeat each one below itself.
        let regions = Grid::filled(10, 11, ()).unwrap().regions(|(), ()| false);
        let (picture, count) = last_frame(Film::of_regions(&regions, &Context::new()).unwrap());
        assert_eq!(count, 110);
        for (point, colour) in picture.iter() {
            assert!(
                *colour > 0 && point.neighbours().iter().all(|&at| picture.get(at) != Some(colour))
            );
        }
    }
}
