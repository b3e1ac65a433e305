//! The `life` command. Its manual is this crate's README.

mod limits;
mod names;
mod notation;
mod read;
#[cfg(test)]
mod round_trips;
mod world;
mod write;

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow};
use clap::{Parser, ValueEnum};
use grid_core::{Context, Engine, Error, Film, Picture};
use grid_shell::{Progress, complain, parse_count};
use grid_view::View;
use serde_json::json;

use limits::Limits;
use notation::Notation;
use world::{EdgeChoice, World};
use write::Output;

const MOST_STEPS: u64 = 1 << 63;
/// How far the terminal animation goes without `--steps`.
const SHOWN_STEPS: u64 = 500;
const DEFAULT_MEBIBYTES: usize = 2048;

/// Runs a Life pattern, and prints its generation, population and bounding box.
#[derive(Parser)]
#[command(name = "life", version, mut_arg("size", |size| size.default_value("800")))]
struct Command {
    /// RLE, plaintext, Life 1.05 or 1.06, macrocell or a board, gzipped or not; - for standard input
    file: PathBuf,
    /// Generations to run, up to 2^63: 1000000, 1_000_000, 1e6, 2^20 or 2**20 [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_steps)]
    steps: Option<u64>,
    /// Replace the file's rule: B36/S23, HighLife, B2/S12H, B3/S23:T80,60
    #[arg(long, value_name = "R")]
    rule: Option<Notation>,
    /// What lies beyond the pattern's size [default: as the rule says]
    #[arg(long)]
    edges: Option<EdgeChoice>,
    /// How to step the infinite plane
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    /// Threads for large boards and planes [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// The memory limit, for reading and for the run [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZero<usize>>,
    /// Save the result as .rle, .cells or .mc, with .gz to compress it; or draw a .gif or .png
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Animate the run in the terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: View,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EngineChoice {
    Auto,
    Tiles,
    Hashlife,
}

fn parse_steps(text: &str) -> Result<u64, String> {
    let steps = Some(parse_count(text)?).filter(|&steps| steps <= MOST_STEPS);
    steps.ok_or_else(|| "the number is past the limit of 2^63 steps".into())
}

fn warn(warning: String) {
    complain(format!("warning: {warning}"));
}

fn main() -> ExitCode {
    grid_shell::exit_code(Command::parse().run().map(|()| true).map_err(with_advice_on_memory))
}

/// The core's own words on its memory limit advise on searches, which this command does not make.
fn with_advice_on_memory(error: anyhow::Error) -> anyhow::Error {
    let Some(Error::Memory { mebibytes }) = error.downcast_ref() else { return error };
    let places: String = error.chain().rev().skip(1).rev().map(|at| format!("{at}: ")).collect();
    anyhow!(
        "{places}the job does not fit in the memory limit of {mebibytes} MiB; --memory raises it"
    )
}

impl Command {
    fn run(&self) -> Result<()> {
        let output = self.output.as_deref();
        let picture = output.filter(|path| View::can_save(path));
        let output = output.filter(|_| picture.is_none()).map(Output::new).transpose()?;
        if let Some(path) = &self.output {
            grid_view::tidy_up_on_signals()?;
            grid_shell::check_writable(path)?;
        }
        let mut world =
            self.with_progress("reading", |context, progress| self.load(context, progress))?;
        let steps = self.steps.unwrap_or(0);
        world.check_steps(steps)?;
        if self.show {
            let steps =
                self.steps.unwrap_or(if io::stdout().is_terminal() { SHOWN_STEPS } else { 0 });
            self.view.play(Film::of_universe(world.universe.clone(), steps), &self.context())?;
            if self.output.is_none() {
                return Ok(());
            }
        }
        if let Some(path) = picture {
            let film =
                self.view.save(Film::of_universe(world.universe, steps), path, &self.context())?;
            let (Picture::Live(last), _) = film.frame()? else {
                unreachable!("it films a universe")
            };
            world.universe = last.clone();
        } else {
            self.with_progress("running", |context, _| world.advance(steps, context))?;
        }
        if let Some(output) = output {
            output.save(&world, &self.context())?.into_iter().for_each(warn);
        }
        self.report(&world)
    }

    fn context<'a>(&self) -> Context<'a> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        Context::new()
            .with_budget(Some(u64::MAX))
            .with_memory(self.memory.map_or(DEFAULT_MEBIBYTES, NonZero::get))
            .with_threads(threads.map_or(1, NonZero::get))
    }

    fn with_progress<T>(&self, label: &str, work: impl FnOnce(&Context, &Progress) -> T) -> T {
        let progress = Progress::new(label);
        let report = |done, total| progress.report(done, total);
        work(&self.context().with_progress(&report), &progress)
    }

    fn load(&self, context: &Context, progress: &Progress) -> Result<World> {
        let name = read::name(&self.file);
        let mut limits = Limits::DEFAULT;
        if self.memory.is_some() {
            // Whoever states a limit means it, however small the file.
            limits.free_memory = u64::MAX;
        }
        let pattern = read::file(&self.file, self.rule, limits, context, progress);
        let pattern = pattern.context(name.clone())?;
        pattern.header.warning().into_iter().for_each(|doubt| warn(format!("{name}: {doubt}")));
        let engine = match self.engine {
            EngineChoice::Auto => Engine::Auto,
            EngineChoice::Tiles => Engine::Tiles,
            EngineChoice::Hashlife => Engine::HashLife,
        };
        let world = World::new(pattern, self.edges, engine, context).context(name)?;
        if engine != Engine::Auto && world.notation.board.is_some() {
            complain("note: a bounded grid has an engine of its own, so --engine does nothing");
        }
        if world.notation.rule.next(false, 0) {
            warn(format!(
                "the B0 rule {} is taken literally; Golly inverts cells to emulate it, \
                 so the same file means something else there",
                world.notation.rule
            ));
        }
        Ok(world)
    }

    fn report(&self, world: &World) -> Result<()> {
        let (generation, population) =
            (world.generation().to_string(), world.universe.population().to_string());
        let bounds = world.universe.bounds();
        let text = if self.json {
            let bounds = bounds.map(|bounds| {
                json!({
                    "x": bounds.min.x.to_string(),
                    "y": bounds.min.y.to_string(),
                    "width": bounds.width().to_string(),
                    "height": bounds.height().to_string(),
                })
            });
            json!({ "generation": generation, "population": population, "bounds": bounds })
                .to_string()
        } else {
            let bounds = bounds.map_or("empty".into(), |bounds| {
                format!(
                    "{}×{} at ({}, {})",
                    bounds.width(),
                    bounds.height(),
                    bounds.min.x,
                    bounds.min.y
                )
            });
            format!("generation: {generation}\npopulation: {population}\nbounding box: {bounds}")
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
