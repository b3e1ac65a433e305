//! Writes plaintext, which has a `.` or an `O` for each cell.

use std::io::{self, Read, Write};

use anyhow::{Result, ensure};
use grid_core::{Context, Point};
use itertools::Itertools;

use super::destination::{Destination, Warning, listed};
use crate::notation::Notation;
use crate::world::{World, moved};

const AREA_LIMIT: u64 = 1 << 30;
/// Golly breaks longer lines into several rows.
const GOLLY_WIDTH: u64 = 20_000;

pub fn write(world: &World, context: &Context, destination: Destination) -> Result<Warning> {
    let bounds = world.universe.bounds();
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    ensure!(
        width.saturating_mul(height) <= AREA_LIMIT,
        "{width}×{height} is past plaintext's limit of 2^30 cells; .rle and .mc can hold more"
    );
    let corner = bounds.map_or(Point::default(), |bounds| bounds.min);
    // The reader puts the corner at the origin, where the cells may take more memory.
    let cells = moved(listed(world, context)?, corner, Point::default(), context)?;
    let least_size = destination.limits.file_size_for_cells(cells.bytes());
    let out = &mut destination.open(least_size);
    writeln!(out, "!Generation {} under {}", world.generation(), world.notation)?;
    let mut next = Point::default();
    for cell in cells.iter() {
        if cell.y != next.y {
            // An empty row gets a dot, because some readers skip empty lines.
            out.write_all(b"\n")?;
            (next.y + 1..cell.y).try_for_each(|_| out.write_all(b".\n"))?;
            next.x = 0;
        }
        match cell.x.abs_diff(next.x) {
            gap @ ..=64 => out.write_all(&[b'.'; 64][..gap as usize])?,
            gap => _ = io::copy(&mut io::repeat(b'.').take(gap), out)?,
        }
        out.write_all(b"O")?;
        next = cell + Point::new(1, 0);
    }
    out.write_all(if bounds.is_some() { b"\n" } else { b".\n" })?;
    out.flush()?;

    let losses = [
        (world.notation.to_string() != Notation::CONWAY.to_string(), "the rule"),
        (corner != Point::default(), "the position"),
        (world.generation() != 0, "the generation"),
        (width >= GOLLY_WIDTH, "rows this long, in Golly"),
    ];
    let lost = losses.iter().filter(|(lost, _)| *lost).map(|(_, what)| what).join(", ");
    Ok((!lost.is_empty()).then(|| format!("plaintext loses {lost}; .rle and .mc do not")))
}
