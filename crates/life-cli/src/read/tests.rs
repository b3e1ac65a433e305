//! Files as people have them.

use std::io::Write;

use flate2::write::GzEncoder;
use grid_core::{Engine, Point, text};

use super::*;
use crate::world::World;

fn world(file: impl AsRef<[u8]>) -> Result<World> {
    let context = Context::new().with_memory(64);
    World::new(bytes(file.as_ref(), &context)?, None, Engine::Auto, &context)
}

fn cells(file: impl AsRef<[u8]>) -> Cells {
    world(file).unwrap().universe.cells(&Context::new()).unwrap().into_owned()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Each file, with the top left corner that it gives the R-pentomino.
const PENTOMINOES: &[(&str, (i64, i64))] = &[
    ("x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\nfound in 1969\n", (0, 0)),
    ("b2o$2o$bo", (0, 0)),
    ("#P 5 5\n#R 7 7\n#####\nX=0,Y=0\nb 2\no$ # half\n#C way\n\n2x$.A!", (0, 0)),
    ("#CXRLE Pos = -5, 7 Gen=1,000\nx = 3, y = 3\n2$70b2o$69b2o$70bo!", (64, 9)),
    ("x = 3, y = 3, rule = LifeHistory\nB2A$AEB$.CD!", (0, 0)),
    ("x = 3, y = 3, rule = B3/S23:T8,6\nb2o$2o$bo!", (-1, -1)),
    ("x = 9, y = 3, rule = B3/S23:P8,6\nb2o$2o$bo!", (-4, -3)),
    ("!Name: R\n\n.OO\n**\n!half\n.O\n", (0, 1)),
    ("...\n.OO\nOO\n.O", (0, 1)),
    ("#Life 1.05\n#D R\n#N\n#P -1 -1\n.**\n\n**.\n#P\n.*\n", (-1, -1)),
    ("#P 4 2\n.**\n**\n#P 5 4\n*", (4, 2)),
    ("#Life 1.06\n0 -1\n1\t-1\n-1 0\n0 0\n0 0\n+0 1\n", (-1, -1)),
    ("[M2] (any)\n#R B3/S23\n.**$**$.*$\n4 0 0 0 1\n", (0, 1)),
    ("[M2]\n.**$**$.*$\n", (-4, -3)),
    ("Input: board = [[0,1,1],\n[1,1,0],[0,1,0]]", (0, 0)),
    ("0 1 1\n1 1 0\n0 1 0", (0, 0)),
    (".##\n##.\n.#.\n", (0, 0)),
];

#[test]
fn every_format_reads_however_it_was_saved() {
    let pentomino = Cells::from(&text::picture(".##\n##.\n.#.").unwrap());
    for &(file, (x, y)) in PENTOMINOES {
        let expected: Cells = pentomino.iter().map(|cell| cell + Point::new(x, y)).collect();
        let marked = format!("\u{feff}{file}");
        let forms = [
            file.into(),
            file.replace('\n', "\r").into(),
            format!("\r\n  {}", file.replace('\n', " \r\n\t")).into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip(marked.as_bytes()),
        ];
        forms.iter().for_each(|form| assert_eq!(cells(form), expected, "{}", form.escape_ascii()));
    }
}

#[test]
fn long_lines_and_foreign_comments_are_no_obstacle() {
    let row = "ob".repeat(50_000);
    let file =
        [b"#C \xE9", "x".repeat(100_000).as_bytes(), b"\nx = 1, y = 1\n", row.as_bytes()].concat();
    assert_eq!(cells(file), (0..50_000).map(|x| Point::new(2 * x, 0)).collect());
}

#[test]
fn faults_name_their_line_and_cause() {
    let faults = [
        (" \n", "line 1, column 1: the input is empty"),
        ("#C only\n#C talk\n", "line 2: the file has only comments"),
        ("\nbob is your uncle\n", "line 2: expected a pattern in a known format, found 'i'"),
        (".o.\n..o\nooo\n", "line 3: these lines could be rows"),
        (".#.\n.x#\n", "line 2, column 2: expected"),
        ("x = three\n", "line 1: expected a header"),
        ("#C\nx = 1, y = 1, rule = WireWorld\nB!", "line 2: the rule \"WireWorld\""),
        ("x = 1, y = 1\r\no$\r\nB!", "line 3: expected a two-state"),
        ("x = 1, y = 1, rule = LifeHistory\nF!", "line 2: LifeHistory's state 6"),
        ("x = 1, y = 1\no12", "line 2: expected a cell after the count 12"),
        ("x = 1, y = 1\n99999999999999o!", "line 2: a run of 99999999999999 live cells is past"),
        ("x = 1, y = 1\n99999999999999999999b!", "line 2: the count is past the limit"),
        ("x = 1, y = 1\n9000000000000000000$9000000000000000000$o!", "line 2: a cell's distance"),
        ("x = 1, y = 1\n9000000o!", "line 2: the pattern does not fit in the memory limit"),
        ("x = 5, y = 1, rule = B3/S23:P4,4\n5o!", "a live cell is outside"),
        ("x = 1, y = 1, rule = B3/S23:T4000000000\no!", "the pattern does not fit"),
        ("x = 1, y = 1, rule = B0/S\no!", "a B0 rule"),
        ("#CXRLE Gen=-1\no!", "line 1: expected a generation"),
        ("!\nO O\n", "line 2: expected . or O or *, found ' '"),
        ("#Life 1.06\n1 2 3\n", "line 2: expected two coordinates"),
        ("[M2]\n.*$\n4 0 0 0 2\n", "line 3: square 2 is not defined yet"),
        ("[M2]\n.*$\n5 0 0 0 1\n", "line 3: square 1 has level 3, not 4"),
        ("[M2]\n........*$\n", "line 2: a cell lies outside"),
        ("[M2]\n#R LifeHistory\n1 0 0 1 3\n", "line 3: this is a multi-state"),
    ];
    for (file, message) in faults {
        let error = format!("{:#}", world(file).err().expect(file));
        assert!(error.starts_with(message), "{file:?}: {error}");
    }
}

#[test]
fn broken_and_swollen_gzip_files_are_refused() {
    let refusal = |file: &[u8]| format!("{:#}", world(file).err().unwrap());
    let whole = gzip(b"x = 3, y = 3\nb2o$2o$bo!");
    assert!(world(&whole[..whole.len() - 12]).is_err());
    let bomb = [gzip(b"#C"), gzip(&vec![b'x'; 1 << 20]).repeat(4096)].concat();
    assert!(refusal(&bomb).contains("limit of 100 times"));
    let scattered = gzip("o64$".repeat(1 << 20).as_bytes());
    let error = bytes(&scattered, &Context::new()).err().unwrap();
    assert!(format!("{error:#}").contains("times the file's size"));
}

/// A small fuzzer: splices, repeats and damages the good files. Set `FUZZ_ROUNDS` for a long run.
#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let mut state = 289_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let extremes = [
        "9223372036854775807",
        "-9223372036854775808",
        "18446744073709551615",
        "8999999999999999999",
    ];
    let words = [
        "0",
        "64",
        "255",
        "\n",
        "\r",
        "é",
        "$",
        ":T",
        ":P1",
        "\n64 0 1 1 0",
        "#CXRLE Pos=",
        "#P ",
        ",",
    ];
    for _ in 0..rounds {
        let mut file = PENTOMINOES[below(PENTOMINOES.len())].0.as_bytes().to_vec();
        for _ in 0..=below(4) {
            let start = below(file.len() + 1);
            let end = file.len().min(start + below(3));
            let other = PENTOMINOES[below(PENTOMINOES.len())].0.as_bytes();
            let patch = match below(5) {
                0 => vec![below(256) as u8],
                1 => other[below(other.len())..].to_vec(),
                2 => extremes[below(extremes.len())].into(),
                3 => words[below(words.len())].into(),
                _ => Vec::new(),
            };
            file.splice(start..end, patch);
        }
        let edges = [None, Some(crate::world::EdgeChoice::Torus)][below(2)];
        let engine = [Engine::Tiles, Engine::HashLife][below(2)];
        let run = || {
            let context = Context::new().with_memory(1);
            let mut world = World::new(bytes(&file, &context)?, edges, engine, &context)?;
            world.advance(3, &context)?;
            crate::write::FORMATS[0].1(&world, &context, &mut io::sink())
        };
        assert!(std::panic::catch_unwind(run).is_ok(), "{}", file.escape_ascii());
    }
}
