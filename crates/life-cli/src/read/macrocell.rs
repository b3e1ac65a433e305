//! Reads macrocell files, which hold a quadtree. Each line is a square: a leaf of 8×8 cells, or a
//! node that names four earlier lines as its quarters.

use anyhow::{Context as _, Result, bail, ensure};
use grid_core::{Point, Square, Tree, TreeBuilder};
use itertools::Itertools;

use super::comments::tagged;
use super::fault::unexpected;
use super::header::Header;
use super::lines::Lines;
use super::memory::MemoryLimit;

/// Reads from the line that should be `[M2]`.
pub fn read(lines: &mut Lines, header: &mut Header, memory: &MemoryLimit) -> Result<Tree> {
    ensure!(lines.comment().starts_with("[M2]"), "expected [M2], which starts a macrocell file");
    header.position = Some(Point::default());
    let mut builder = TreeBuilder::new();
    while let Some(start) = lines.next()? {
        match start {
            [] => {}
            [b'#', ..] => {
                let comment = lines.comment();
                tagged(&comment, "#R").map_or(Ok(()), |rule| header.set_rule(rule))?;
                tagged(&comment, "#G").map_or(Ok(()), |count| header.set_generation(count))?;
            }
            [b'0'..=b'9', ..] => builder.push(node(&lines.whole()?)?)?,
            _ => builder.push(leaf(&lines.whole()?)?)?,
        }
        memory.check(builder.bytes())?;
    }
    Ok(builder.finish(memory.context)?)
}

fn leaf(line: &str) -> Result<Square> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in line.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' => {
                ensure!(x < 8 && y < 8, "a cell lies outside the 8×8 leaf");
                bits |= 1 << (8 * y + x);
                x += 1;
            }
            _ => return Err(unexpected(byte, "a leaf's . or * or $")),
        }
    }
    Ok(Square::Cells(bits))
}

fn node(line: &str) -> Result<Square> {
    let numbers = line.split_whitespace().map(str::parse::<usize>).collect_array();
    let Some([Ok(level), Ok(nw), Ok(ne), Ok(sw), Ok(se)]) = numbers else {
        bail!("expected a node's level and its four quarters");
    };
    ensure!(level != 1, "this is a multi-state macrocell file, which is not supported");
    let level = level.try_into().ok().context("the level is past the limit of 255")?;
    Ok(Square::Quarters { level, numbers: [nw, ne, sw, se] })
}
