//! One input file: what its name says, and its text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use grid_shell::shown;

use crate::settings::Settings;

const FILE_LIMIT: u64 = 256 << 20;

/// One input of one puzzle.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub puzzle: String,
    /// `-` is standard input.
    pub path: PathBuf,
}

impl Case {
    /// The file's name without `.txt`, as in `example@size=7`.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name without its settings.
    pub fn short_name(&self) -> String {
        split_name(&self.name()).0.to_owned()
    }

    /// `puzzle/case`.
    pub fn title(&self) -> String {
        format!("{}/{}", self.puzzle, self.name())
    }

    /// The input as messages name it.
    pub fn source(&self) -> String {
        if self.is_stdin() { "<stdin>".into() } else { shown(&self.path) }
    }

    /// The snapshot that has the case's own name.
    pub fn snapshot_path(&self) -> PathBuf {
        self.path.with_extension("snap")
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether git ignores the case. This must agree with the workspace's `.gitignore`.
    pub fn is_private(&self) -> bool {
        self.name().to_ascii_lowercase().starts_with("private")
    }

    /// The settings in the name, except where `overrides` has its own.
    pub fn settings(&self, overrides: &Settings) -> Result<Settings> {
        let name = self.name();
        let own = split_name(&name).1.map_or(Ok(Settings::default()), Settings::of_list);
        let own = own.map_err(|why| anyhow!("{}: after the @ in the name: {why}", self.source()));
        Ok(own?.overridden_by(overrides))
    }

    /// The only part that the name allows, if it says so.
    pub fn only_part(&self) -> Option<u8> {
        self.settings(&Settings::default()).ok()?.part
    }

    /// Whether the name has settings that can change an answer, which a choice of part cannot.
    pub(crate) fn has_settings(&self) -> bool {
        let own = self.settings(&Settings::default());
        own.is_ok_and(|own| own.steps.is_some() || !own.values.is_empty())
    }

    /// Whether the name allows `part` to run.
    pub fn has_part(&self, part: u8) -> bool {
        self.only_part().is_none_or(|only| only == part)
    }

    /// The file's name with one more `setting`.
    pub(crate) fn file_name_with(&self, setting: &str) -> String {
        let name = if self.is_stdin() { "example".into() } else { self.name() };
        let separator = if split_name(&name).1.is_some() { ',' } else { '@' };
        format!("{name}{separator}{setting}.txt")
    }

    /// The text, with LF line ends.
    pub fn read(&self) -> Result<String> {
        let text = match self.is_stdin() {
            true => decode(&mut io::stdin()),
            false => File::open(&self.path).map_err(Into::into).and_then(|mut it| decode(&mut it)),
        };
        text.map(with_line_feeds).with_context(|| format!("cannot read {}", self.source()))
    }
}

/// The name before its list of settings, and that list. A name like `me@home` has none.
fn split_name(name: &str) -> (&str, Option<&str>) {
    let is_list = |list: &str| list.contains('=') || list.starts_with(|c: char| c.is_ascii_digit());
    match name.rsplit_once('@') {
        Some((short, list)) if is_list(list) => (short, Some(list)),
        _ => (name, None),
    }
}

/// The text of a file that is stored beside a case. Reading a pipe there would never end.
pub(crate) fn read_file(path: &Path) -> Result<String> {
    ensure!(path.is_file(), "it is not a regular file");
    decode(&mut File::open(path)?)
}

fn decode(source: &mut dyn Read) -> Result<String> {
    let mut bytes = Vec::new();
    let length = source.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= FILE_LIMIT, "it is past the limit of 256 MiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Ends every line with LF alone.
pub(crate) fn with_line_feeds(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text.as_str());
    while let Some((line, after)) = rest.split_once('\r') {
        plain.push_str(line);
        // A file converted to CRLF twice has two CRs before each LF.
        if !matches!(after.as_bytes(), [b'\n', ..] | [b'\r', b'\n', ..]) {
            plain.push('\n');
        }
        rest = after;
    }
    plain + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_becomes_one_line_feed() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            assert_eq!(with_line_feeds("a\n\nb\n".replace('\n', end)), "a\n\nb\n", "{end:?}");
        }
    }

    #[test]
    fn an_at_sign_starts_settings_only_before_a_count_or_a_key() {
        assert_eq!(split_name("me@home"), ("me@home", None));
        assert_eq!(split_name("me@home@40"), ("me@home", Some("40")));
        assert_eq!(split_name("a@size=7,12"), ("a", Some("size=7,12")));
    }
}
