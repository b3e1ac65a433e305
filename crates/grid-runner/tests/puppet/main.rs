//! The runner, with two puzzles that do what their input says: `ORDER|ORDER`, one for each part.

use std::hint::black_box;
use std::process::{self, ExitCode};
use std::sync::mpsc;
use std::{env, fs, io, thread};

use anyhow::{Result, bail};
use grid_core::{Answer, Context, Entry, Puzzle};
use grid_runner::{Registry, Template};

struct Puppet<const DAY: usize>;

impl<const DAY: usize> Puzzle for Puppet<DAY> {
    const NAME: &str = ["aoc2015-day01", "aoc2015-day02"][DAY - 1];
    type Input = Vec<String>;

    fn parse(text: &str) -> Result<Self::Input> {
        if let Some(order) = text.strip_prefix("while parsing: ") {
            obey(order, &Context::new())?;
        }
        Ok(text.split('|').map(String::from).collect())
    }

    fn part1(orders: &Self::Input, context: &Context) -> Result<Answer> {
        obey(&orders[0], context)
    }

    fn part2(orders: &Self::Input, context: &Context) -> Result<Answer> {
        obey(&orders[1], context)
    }
}

/// Day 1 for the tests of a third part.
static THREE_PARTS: Entry = {
    fn part1(text: &str, context: &Context) -> Result<Answer> {
        obey(text.split('|').next().unwrap(), context)
    }
    fn part2(text: &str, context: &Context) -> Result<Answer> {
        obey(text.split('|').nth(1).unwrap(), context)
    }
    fn part3(text: &str, context: &Context) -> Result<Answer> {
        obey(text.split('|').nth(2).unwrap(), context)
    }
    grid_core::entry!("aoc2015-day01", part1, part2, part3)
};

/// Day 1 for the tests of LeetCode's examples. It doubles each number.
static LEETCODE: Entry = {
    fn part1(example: &str) -> Result<Vec<i32>> {
        let [numbers] = grid_core::text::arguments(example, ["nums"])?;
        Ok(numbers.read::<Vec<i32>>()?.iter().map(|number| 2 * number).collect())
    }
    grid_core::entry!("aoc2015-day01", part1)
};

fn obey(order: &str, context: &Context) -> Result<Answer> {
    Ok(match order {
        "unsolved" => Answer::UNSOLVED,
        "none" => Answer::NONE,
        "absent" => Answer::NO_SUCH_PART,
        "panic" => panic!("on purpose"),
        "fail" => bail!("on purpose"),
        "exit" => process::exit(0),
        "overflow" => recurse().into(),
        "hang" => go_on_for_ever(thread::park),
        "flood" => go_on_for_ever(|| println!("more")),
        "endless line" => go_on_for_ever(|| print!("more")),
        "size, then hang" => obey("size", context).and_then(|_| obey("hang", context))?,
        "keep the lock" => {
            let (sender, locked) = mpsc::channel();
            thread::spawn(move || {
                let _output = io::stdout().lock();
                sender.send(()).unwrap();
                go_on_for_ever(thread::park)
            });
            locked.recv().map(|()| "locked")?.into()
        }
        "print" => {
            print!("a line\nand half");
            "printed".into()
        }
        "ask" => io::read_to_string(io::stdin())?.into(),
        "digits\n12\n3x" => grid_core::text::digits(&order[7..])?.into(),
        "size" => context.setting("size", 71)?.into(),
        "bytes" => context.setting("bytes", 1024)?.into(),
        "steps" => context.steps(100).into(),
        "source" => env::var("PUPPET_SOURCE")?.into(),
        _ if order.starts_with("paragraphs") => order.split("\n\n").count().into(),
        answer => answer.into(),
    })
}

fn go_on_for_ever(step: fn()) -> ! {
    fs::write("hanging", process::id().to_string()).unwrap();
    loop {
        step();
    }
}

fn recurse() -> u8 {
    let frame = black_box([0; 1 << 16]);
    if frame[0] == 0 { recurse() + black_box(&frame)[1] } else { 0 }
}

static PUZZLES: [&Entry; 2] = [&Entry::of::<Puppet<1>>(), &Entry::of::<Puppet<2>>()];
static WITH_THREE_PARTS: [&Entry; 2] = [&THREE_PARTS, &Entry::of::<Puppet<2>>()];
static WITH_LEETCODE: [&Entry; 1] = [&LEETCODE];

fn main() -> ExitCode {
    let linked: &[_] = match env::var("PUPPET_DAY").as_deref() {
        // Without its puzzles, it is what the `cargo xtask` alias builds.
        _ if env::var_os("PUPPET_WITHOUT_PUZZLES").is_some() => &[],
        Ok("three parts") => &WITH_THREE_PARTS,
        Ok("leetcode") => &WITH_LEETCODE,
        _ => &PUZZLES,
    };
    let template = Template {
        manifest: "[package]\nname = \"puzzle-name\"\nversion = \"0.1.0\"\nedition = \"2024\"\n",
        library: "//! Solves `puzzle-name`.\n",
        example: "",
    };
    grid_runner::main(&Registry { linked, source: include_str!("registry.txt") }, &template)
}
