//! Files as people have them.

use std::io::Write;

use flate2::write::GzEncoder;
use grid_core::{Engine, Point, text};

use super::*;
use crate::world::World;
use crate::write::Output;

fn bytes(file: &[u8], context: &Context) -> Result<Pattern> {
    pattern(file, None, Limits::DEFAULT, context, drop)
}

fn world(file: impl AsRef<[u8]>) -> Result<World> {
    let context = Context::new().with_memory(64);
    World::new(bytes(file.as_ref(), &context)?, None, Engine::Auto, &context)
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    let accepted = || panic!("accepted: {}", file.as_ref().escape_ascii());
    format!("{:#}", world(&file).err().unwrap_or_else(accepted))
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
    (".##\n##\n.#\n", (0, 0)),
    ("...\n\n.##\n##\n.#\n", (0, 2)),
    (". # #\n# #\n. #\n", (0, 0)),
    ("## Example 1\n**Input:** grid = [[0,1,1],[1,1,0],[0,1,0]], k = 2\n**Output:** 5", (0, 0)),
    ("\".\",\"#\",\"#\"\n\"#\",\"#\",\".\"\n\".\",\"#\",\".\"\n", (0, 0)),
    (". * *\n* * .\n. * .\n", (0, 0)),
    ("!spaced\n.\tO\tO\nO\tO\n.\tO\n", (0, 0)),
    (".OO\n    OO.\n    .O.\n", (0, 0)),
    ("#\n# R\n#C .OO\n#\n.OO\nOO\n.O\n", (0, 0)),
    ("########\n#N R\n########\nb2o$2o$bo!", (0, 0)),
    ("#..#\nx = 3, y = 3, rule = B3/S23 Conway's, 1970\n#####\nb2o$2o$bo!", (0, 0)),
    ("1\nb2o$2o$bo!", (0, 0)),
    ("#Life 1.05\n#####\n#Random find\n#P-1 -1\n.**\n**\n#\n#P0 1\n*\n", (-1, -1)),
    ("#P4 2\n#P\n.**\n**\n.*", (4, 2)),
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
            file.replace('\n', "\r\r\n").into(),
            format!("Try this one:\n\n```rle\n{file}\n```\n").into(),
            format!("\r\n\t{}", file.replace('\n', " \r\n        ")).into(),
            format!("\u{a0}{}", file.replace('\n', "\u{a0}\n\u{2003}")).into(),
            format!("{file}\x1A").into(),
            format!("{file}\r\n\x1A\x1A\r\n").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip(marked.as_bytes()),
            [gzip(&file.as_bytes()[..3]), gzip(&file.as_bytes()[3..]), vec![0; 512]].concat(),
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
        ("Here it is:\n```\nx = 1, y = 1\nB!\n```", "line 4: B is state 2"),
        ("> x = 1, y = 1\n> B!", "line 2: B is state 2"),
        ("```\no!\n```\n```\n2o!\n```", "line 4, column 1: this stands after the code block"),
        ("**Input:** [[1],\n[1,1]]", "line 2, column 1: expected 1 cells"),
        ("x = three\n", "line 1: expected a header"),
        ("#C\nx = 1, y = 1, rule = WireWorld\nB!", "line 2: the rule \"WireWorld\""),
        ("x = 1, y = 1\r\no$\r\nB!", "line 3: B is state 2"),
        ("x = 1, y = 1, rule = LifeHistory\nF!", "line 2: LifeHistory's state 6"),
        ("x = 1, y = 1\no12", "line 2: expected a cell after the count 12"),
        ("x = 1, y = 1\n99999999999999o!", "line 2: a run of 99999999999999 live cells is too"),
        ("x = 1, y = 1\n99999999999999999999b!", "line 2: the count is past the limit"),
        ("x = 1, y = 1\n9000000000000000000$9000000000000000000$o!", "line 2: a cell's distance"),
        ("x = 1, y = 1\n9000000o!", "line 2: a run of 9000000 live cells is too long: the job"),
        ("x = 5, y = 1, rule = B3/S23:P4,4\n5o!", "a live cell is outside"),
        ("x = 1, y = 1, rule = B3/S23:T4000000000\no!", "the job does not fit"),
        ("x = 1, y = 1, rule = B0/S\no!", "a B0 rule"),
        ("#CXRLE Gen=-1\no!", "line 1: expected a generation"),
        ("!\nO O\n", "line 2: a space between cells"),
        ("#Life 1.06\n1 2 3\n", "line 2: expected two coordinates"),
        ("[M2]\n.*$\n4 0 0 0 2\n", "line 3: square 2 is not defined yet"),
        ("[M2]\n.*$\n5 0 0 0 1\n", "line 3: square 1 has level 3, not 4"),
        ("[M2]\n........*$\n", "line 2: a cell lies outside"),
        ("[M2]\n#R LifeHistory\n1 0 0 1 3\n", "line 3: this is a multi-state"),
    ];
    assert_refusals(&faults);
}

#[track_caller]
fn assert_refusals(faults: &[(&str, &str)]) {
    for (file, message) in faults {
        let error = refusal(file);
        assert!(error.starts_with(message), "{file:?}: {error}");
    }
}

#[test]
fn a_possible_row_is_never_dropped_as_a_comment() {
    let doubtful = "this could be a row of cells or a comment";
    assert_refusals(&[
        ("# a ship\n##..\n##..\n....\n", "line 1, column 3: expected"),
        ("#C a block\n##\n##\n", "line 1, column 2: expected"),
        ("##..\n##..\n....\n# a block\n", "line 4, column 3: expected"),
        ("##.x\n##..\n....\n", "line 1, column 4: expected"),
        ("##..\n##..\n..O.\n", "line 3, column 3: expected"),
        ("###\n.o.\n", "line 2, column 2: expected"),
        ("###\n.$.\n", "line 2, column 2: expected"),
        ("#x\n..\n", "line 1, column 2: expected"),
        ("### blinker\n...\n", "line 1, column 5: expected"),
        ("#..# top\n.OO.\n", "line 1, column 6: expected"),
        ("#P 0 0\n##\n##\n", "line 1, column 2: expected"),
        ("!block\n##\n##\n", "line 2: expected . or O or *, found '#'; a picture"),
        (".o.\n###\n", &format!("line 2: {doubtful}")),
        ("x = 3, y = 1\n###\n", &format!("line 2: {doubtful}")),
        ("x = 3, y = 2\n.#.$###!\n", &format!("line 2: {doubtful}")),
        ("x = 3, y = 2\n...$\n#.#$\n!\n", &format!("line 3: {doubtful}")),
        ("#Life 1.05\n#P 0 0\n**\n##\n", &format!("line 4: {doubtful}")),
        ("#Life 1.05\n#.#\n**\n", &format!("line 2: {doubtful}")),
    ]);
    assert!(refusal("# a ship\n##..\n").contains("line 2 could be a row of a picture"));
    assert_eq!(cells("##..\u{a0}\n##..\n....\n").population(), 4);
}

#[test]
fn spaces_that_could_be_dead_cells_are_refused() {
    assert_refusals(&[
        (" O\n  O\nOOO\n", "line 2: the rows are indented unevenly"),
        ("!diagonal\nO\n O\n\tO\n", "line 3: the rows are indented unevenly"),
        (" O\n..O\nOOO\n", "line 2: the rows are indented unevenly"),
        ("#Life 1.05\n#P 0 0\n *\n  *\n***\n", "line 4: the rows are indented unevenly"),
        (" #\n  #\n###\n", "line 2: the rows are indented unevenly"),
        ("#  \n # \n  #\n", "line 2: the rows are indented unevenly"),
        ("# #\n# #\n", "line 1: a space between cells"),
        (".#\n# #\n", "line 2: a space between cells"),
        ("#.  #\n", "line 1: a space between cells"),
        ("* *\n* *\n", "line 1: a space between cells"),
        (".O.\nO O\n", "line 2: a space between cells"),
        (". O   O\n", "line 1: a space between cells"),
    ]);
}

#[test]
fn a_picture_means_the_same_with_either_live_cell() {
    for picture in ["###\n\n###\n", "\n#\n \n\n.#..\n#\n", "  .#\n  ..#\n  ###", "#.\r\r\r.#"] {
        assert_eq!(cells(picture), cells(picture.replace('#', "O")), "{picture:?}");
    }
    assert_eq!(cells("#\r\r\r#"), Cells::from_iter([Point::new(0, 0), Point::new(0, 3)]));
    assert_eq!(cells("#\n\n#"), Cells::from_iter([Point::new(0, 0), Point::new(0, 2)]));
}

#[test]
fn other_formats_are_refused_by_name() {
    assert_refusals(&[
        ("#MCell 4.20\n#GAME Life\n#L 3A\n", "line 1: this is an MCell file"),
        ("3 3\n0 1 0\n0 1 0\n0 1 0\n", "line 1: this looks like a size line"),
        ("#C\n3x1\nOOO\n", "line 2: this looks like a size line"),
        ("3\n.#.\n.#.\n.#.\n", "line 1: this looks like a size line"),
        ("10 1\n0101010101\n", "line 1: this looks like a size line"),
        ("3, 3\nbo$2bo$3o!\n", "line 1: this looks like a size line"),
        ("0 -1\n1 -1\n", "line 1: this looks like a size line"),
        ("0 1 0\n0 2 0\n", "line 2, column 3: expected"),
        ("x = 3, y = 1\npAo!", "line 2: a pair of letters such as pA is a state"),
        ("x = 3, y = 1, rule = LifeHistory\n2yO!", "line 2: a pair of letters"),
        ("x = 3, y = 1\nop\nA!", "line 3: a pair of letters"),
        ("pAo!", "line 1: a pair of letters"),
        ("x = 3, y = 1\n1 2o!", "line 2: expected a cell after the count 1, found a space"),
        ("x = 3, y = 2\n.o.\nooo\n", "line 3: these lines could be rows"),
        ("x = 3, y = 1, rule = B3/S23 3o!", "line 1: the cells must start on a line"),
    ]);
}

#[test]
fn tags_need_no_space() {
    let files = [
        "[M2]\n#RB36/S23\n#G5\n*$\n",
        "#CXRLE Gen=5\n#rB36/S23\no!",
        "#CXRLE Gen=5\n#Life 1.05\n#R23/36\n*",
        "#CXRLE Gen=5\n#Life 1.06\n#Rb36s23 HighLife\n0 0",
        "#CXRLE Gen=5\n#RB36/S23\n*",
    ];
    for file in files {
        let world = world(file).unwrap();
        assert_eq!((world.notation.to_string().as_str(), world.generation()), ("B36/S23", 5));
    }
}

#[test]
fn words_after_a_rule_are_a_remark() {
    let header = |text| {
        let file = format!("x = 1, y = 1, rule = {text}\no!");
        bytes(file.as_bytes(), &Context::new()).map(|pattern| pattern.header)
    };
    let rules = [
        ("B36/S23 HighLife", "B36/S23", false),
        ("B36/S23, a.k.a. HighLife (1994)", "B36/S23", false),
        ("B2/S Seeds", "B2/S", false),
        ("B3 / S 23 :T 30, 20 # small", "B3/S23:T30,20", false),
        ("B3 S23 // Conway", "B3/S23", false),
        ("HighLife (B36/S23)", "B36/S23", false),
        ("Life without Death, a.k.a. Flakes", "B3/S012345678", false),
        ("Day & Night :T 30, 20", "B3678/S34678:T30,20", false),
        ("Conway's Game of Life:P9", "B3/S23:P9,9", false),
        ("34 Life", "B34/S34", false),
        ("Maze with mice", "B3/S12345", true),
        ("B2/S 2002", "B2/S", true),
        ("B3/S23 4 blocks", "B3/S23", true),
        ("B3/S23:T30,20 5 gliders", "B3/S23:T30,20", true),
        ("B2/S12 H", "B2/S12", true),
    ];
    for (text, rule, warns) in rules {
        let header = header(text).unwrap();
        let read = (header.notation().to_string(), header.warning().is_some());
        assert_eq!(read, (rule.into(), warns), "{text}");
    }
    for text in ["Brian's Brain", "B3/S23 :K40,20", "B3/S23 /C4", "Life:T10, +5", "Seeds /C4"] {
        assert!(format!("{:#}", header(text).err().unwrap()).contains(text));
    }
}

#[test]
fn a_rule_that_is_passed_over_draws_a_warning() {
    let warning = |file: &str| bytes(file.as_bytes(), &Context::new()).unwrap().header.warning();
    assert!(warning("#R B36/S23\nx = 1, y = 1\no!").unwrap().contains("B36/S23"));
    assert!(warning("#Life 1.05\n#R 23/36\n#N mine\n*").unwrap().contains("B36/S23"));
    assert_eq!(warning("#R 3 3\nx = 1, y = 1\no!"), None);
}

#[test]
fn a_gzip_file_is_checked_to_its_end() {
    let long = |start: &str, line: &str| gzip((start.to_owned() + &line.repeat(40_000)).as_bytes());
    for whole in [long("o!\n", "talk\n"), long("[[1]]", " \n "), long("x = ?\n", "2o$\n")] {
        let mut wrong_sum = whole.clone();
        wrong_sum[whole.len() - 8] ^= 1;
        let cut = |bytes| whole[..whole.len() - bytes].to_vec();
        for file in [wrong_sum, cut(1), cut(8), cut(20), [&whole[..], b"\0\0junk"].concat()] {
            assert!(refusal(&file).contains("the gzip data is"), "{}", refusal(&file));
        }
    }
}

#[test]
fn broken_and_swollen_gzip_files_are_refused() {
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
            let output = Output::new(Path::new("a.rle"))?;
            output.write(&world, &context, Limits::DEFAULT, &mut io::sink(), &drop)
        };
        assert!(std::panic::catch_unwind(run).is_ok(), "{}", file.escape_ascii());
    }
}
