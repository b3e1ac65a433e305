//! A [`View`] on the command line. This uses clap's builder, because its macros would take longer
//! to compile than all the rest of `show`.

use clap::{Arg, ArgMatches, Args, Command, Error, FromArgMatches};
use grid_core::{Bounds, Point};
use grid_shell::parse_count;
use itertools::Itertools;

use crate::View;

impl Args for View {
    fn augment_args(command: Command) -> Command {
        let option =
            |name, value| Arg::new(name).long(name).value_name(value).help_heading("Pictures");
        command.args([
            option("every", "K")
                .help("Show only every K-th step, and the last")
                .default_value("1")
                .value_parser(parse_every),
            option("window", "X,Y,W,H")
                .help("Show only these cells [default: all that the run covers]")
                .allow_hyphen_values(true)
                .value_parser(parse_window),
            option("size", "PIXELS")
                .help(
                    "The most pixels along a picture's longer side; auto is 800, but keeps a GIF \
                     under 5 MB",
                )
                .default_value("auto")
                .value_parser(parse_size),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for View {
    fn from_arg_matches(given: &ArgMatches) -> Result<Self, Error> {
        Ok(Self {
            every: *given.get_one("every").expect("it has a default"),
            window: given.get_one("window").copied(),
            size: *given.get_one("size").expect("it has a default"),
        })
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(given).map(|view| *self = view)
    }
}

fn parse_every(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?).filter(|&every| every > 0).ok_or_else(|| "expected at least 1".into())
}

fn parse_size(text: &str) -> Result<u16, &'static str> {
    let pixels = text.parse().ok().filter(|pixels| (16..=4096).contains(pixels));
    pixels.or((text == "auto").then_some(0)).ok_or("expected 16 to 4096, or auto")
}

fn parse_window(text: &str) -> Result<Bounds, &'static str> {
    let parse = || {
        let (x, y, width, height) = text.split(',').map(str::trim).collect_tuple()?;
        let corner = Point::new(x.parse().ok()?, y.parse().ok()?);
        Bounds::sized(corner, parse_count(width).ok()?, parse_count(height).ok()?)
    };
    parse().ok_or("expected the top left cell and a size, such as -50,-50,100,100")
}
