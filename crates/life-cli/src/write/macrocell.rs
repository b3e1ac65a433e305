//! Macrocell: each distinct square of the quadtree once.

use std::io::Write;

use anyhow::Result;
use grid_core::{Context, Square};

use crate::world::World;

pub fn write(world: &World, context: &Context, out: &mut dyn Write) -> Result<Option<String>> {
    writeln!(out, "[M2] (life)\n#R {}\n#G {}", world.notation, world.generation())?;
    let mut line = Vec::new();
    world.universe.tree(context)?.list(|square| match square {
        Square::Quarters { level, numbers: [nw, ne, sw, se] } => {
            writeln!(out, "{level} {nw} {ne} {sw} {se}")
        }
        Square::Cells(bits) => {
            line.clear();
            for row in &bits.to_le_bytes()[..=bits.ilog2() as usize / 8] {
                let cells = 0..8 - row.leading_zeros();
                line.extend(cells.map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
                line.push(b'$');
            }
            line.push(b'\n');
            out.write_all(&line)
        }
    })?;
    Ok(None)
}
