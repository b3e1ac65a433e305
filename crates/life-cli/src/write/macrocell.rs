//! Writes macrocell files, which list each distinct square of the quadtree once.

use std::io::{self, Write};

use anyhow::{Context as _, Result};
use grid_core::{Context, Square, TreeBuilder};

use super::destination::{Destination, Warning};
use crate::world::World;

pub fn write(world: &World, context: &Context, destination: Destination) -> Result<Warning> {
    // Reading takes more memory than the tree does, and only doing it shows how much.
    let (tree, mut reader) = (world.universe.tree(context)?, TreeBuilder::new());
    tree.list(|square| reader.push(square).and_then(|()| context.check_memory(reader.bytes())))
        .context("it would not read back")?;
    let least_size = destination.limits.file_size_for_cells(reader.bytes());
    drop(reader);

    let mut out = destination.open(least_size);
    writeln!(out, "[M2] (life)\n#R {}\n#G {}", world.notation, world.generation())?;
    tree.list(|square| write_square(square, &mut out))?;
    out.flush()?;
    Ok(None)
}

fn write_square(square: Square, out: &mut impl Write) -> io::Result<()> {
    match square {
        Square::Quarters { level, numbers: [nw, ne, sw, se] } => {
            writeln!(out, "{level} {nw} {ne} {sw} {se}")
        }
        Square::Cells(bits) => {
            for row in &bits.to_le_bytes()[..=bits.ilog2() as usize / 8] {
                let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
                out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
                out.write_all(b"$")?;
            }
            out.write_all(b"\n")
        }
    }
}
