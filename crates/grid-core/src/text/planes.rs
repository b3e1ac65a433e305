//! Rows of symbols, read straight into bit planes.

use fearless_simd::prelude::*;

use super::error::ParseError;
use super::grid::{grid, one_of};
use super::indented::drawing;
use crate::bits::{Bitmap, dispatch, load_bytes, low_bits};
use crate::grid::check_size;

/// Reads a [`grid`] in which `#` is set and `.` is not.
pub fn picture(text: &str) -> Result<Bitmap, ParseError> {
    Ok(planes(text, &['.', '#'])?.swap_remove(0))
}

/// Reads a [`grid`] of the symbols of `legend`, as a bitmap for each but the first.
pub(crate) fn planes(text: &str, legend: &[char]) -> Result<Vec<Bitmap>, ParseError> {
    clean_planes(text.trim().as_bytes(), legend).map_or_else(|| any_planes(text, legend), Ok)
}

fn any_planes(text: &str, legend: &[char]) -> Result<Vec<Bitmap>, ParseError> {
    let state = |symbol| legend.iter().position(|&known| known == symbol).map(|state| state as u8);
    let expected = one_of(legend);
    let states = if legend.contains(&' ') {
        if let Some(stray) =
            text.find(|symbol: char| !symbol.is_whitespace() && state(symbol).is_none())
        {
            return Err(ParseError::expected(text, &text[stray..], &expected));
        }
        drawing(text)?.map(|&symbol| state(symbol).unwrap_or_default())
    } else {
        grid(text, &expected, state)?
    };
    let plane = |plane| Bitmap::from_grid(&states, |&state| usize::from(state) == plane);
    Ok((1..legend.len()).map(plane).collect())
}

/// Compares 64 bytes at a time. Gives up unless the text is rows of one length, with nothing in
/// them but ASCII symbols, and all with the same ending.
fn clean_planes(text: &[u8], legend: &[char]) -> Option<Vec<Bitmap>> {
    if !legend.iter().all(char::is_ascii_graphic) {
        return None;
    }
    let width = text.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len());
    let ending: &[u8] = if text[width..].starts_with(b"\r\n") { b"\r\n" } else { b"\n" };
    let stride = width + ending.len();
    let height = text.len().div_ceil(stride);
    check_size(width, height).ok().filter(|()| height * stride == text.len() + ending.len())?;

    let ends_well = |row: &[u8]| row[width] == ending[0] && row[stride - 1] == b'\n';
    if !text.chunks_exact(stride).all(ends_well) {
        return None;
    }

    // The symbols differ, so if they are as many as the cells, there is nothing else among those.
    let mut planes: Vec<_> = legend[1..].iter().map(|_| Bitmap::blank(width, height)).collect();
    let (blank, mut known) = (legend[0] as u8, 0);
    dispatch!(simd => for (index, plane) in planes.iter_mut().enumerate() {
        let (symbol, words) = (legend[index + 1] as u8, plane.stride());
        // The first symbol has no plane, and is counted along with the second.
        let also_counted = if index == 0 { blank } else { symbol };
        let last_cells = low_bits(width % 64);
        for (y, row) in plane.rows_mut().chunks_exact_mut(words).enumerate() {
            for (column, word) in row[..width.div_ceil(64)].iter_mut().enumerate() {
                let bytes = load_bytes(simd, &text[y * stride + 64 * column..]);
                let (found, cells) = (bytes.simd_eq(symbol), if column + 1 == words { last_cells } else { !0 });
                *word = found.to_bitmask() & cells;
                known += ((found | bytes.simd_eq(also_counted)).to_bitmask() & cells).count_ones() as usize;
            }
        }
    });
    (known == width * height).then_some(planes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{at_every_level, random_grid, seeded, side};

    const LEGEND: [char; 3] = ['.', '#', '|'];

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn many_bytes_at_a_time_read_as_one_at_a_time(
            (width, height, seed) in (side(), 1..6_usize, any::<u64>()),
            ending in prop::sample::select(&["\n", "\r\n"]),
            damage in prop::option::of((any::<prop::sample::Index>(), "[ x\r\né#,]?", 0..2_usize)),
        ) {
            let states = random_grid(width, height, seed, 3);
            let row = |row: &[u8]| row.iter().map(|&state| LEGEND[state as usize]).collect::<String>();
            let mut text = states.rows().map(row).collect::<Vec<_>>().join(ending);
            match damage {
                Some((at, stray, lost)) => {
                    let at = at.index(text.len());
                    text.replace_range(at..at + lost, &stray);
                }
                None => assert!(clean_planes(text.as_bytes(), &LEGEND).is_some()),
            }
            at_every_level(|| assert_eq!(planes(&text, &LEGEND), any_planes(&text, &LEGEND)));
        }
    }

    #[test]
    fn spaces_are_cells_where_the_legend_has_them() {
        assert_eq!(planes(" # \r\n#\n", &[' ', '#']).unwrap()[0].to_string(), ".#\n#.\n");
        assert_eq!(planes("#\n x", &[' ', '#']).unwrap_err().column(), 2);
    }

    #[test]
    fn an_unknown_symbol_names_the_known_ones() {
        let error = planes(".#\n|x", &LEGEND).unwrap_err().to_string();
        assert_eq!(error, "line 2, column 2: expected '.', '#' or '|', found 'x'");
    }
}
