//! Named values in which an example differs from the real input, such as the size of its grid.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use super::context::{Context, DefaultReport, Setting};
use crate::error::Error;

impl<'a> Context<'a> {
    /// Gives the [`setting`](Self::setting) `key` a value, in place of any that it had.
    pub fn with_setting(mut self, key: &str, value: impl Display) -> Self {
        let (key, value) = (key.to_owned(), value.to_string());
        self.settings.retain(|setting| setting.key != key);
        self.settings.push(Setting { key, value, was_read: AtomicBool::new(false) });
        self
    }

    /// The value that the user gave for `key`, or `default`, which is the real input's.
    ///
    /// A case gives it in its name, as in `example@size=7.txt`, and a command with `--set size=7`.
    ///
    /// ```
    /// use grid_core::Context;
    ///
    /// let context = Context::new().with_setting("size", 7).with_setting("bytes", "many");
    /// assert_eq!(context.setting("size", 71)?, 7);
    /// assert_eq!(context.setting("start", 'S')?, 'S');
    /// assert!(context.setting("bytes", 1024).unwrap_err().to_string().contains("bytes"));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn setting<T: FromStr<Err: Display>>(&self, key: &str, default: T) -> Result<T, Error> {
        let Some(value) = self.read_setting(key) else {
            return Ok(self.take_default(key, default));
        };
        value
            .parse()
            .map_err(|why| Error::Invalid(format!("the setting {key} cannot be {value:?}: {why}")))
    }

    /// The keys that were given a value, and that nothing has asked for yet.
    pub fn unread_settings(&self) -> impl Iterator<Item = &str> {
        let unread = |setting: &&Setting| !setting.was_read.load(Ordering::Relaxed);
        self.settings.iter().filter(unread).map(|setting| setting.key.as_str())
    }

    /// Has `report` called whenever a setting falls back on its default. A runner names those
    /// settings when an example fails, because the example often has values of its own.
    #[doc(hidden)]
    pub fn with_default_report(mut self, report: DefaultReport<'a>) -> Self {
        self.on_default = Some(report);
        self
    }

    pub(super) fn take_default<T>(&self, key: &str, default: T) -> T {
        if let Some(report) = self.on_default {
            report(key, displayable(&default));
        }
        default
    }

    pub(super) fn read_setting(&self, key: &str) -> Option<&str> {
        let setting = self.settings.iter().find(|setting| setting.key == key)?;
        setting.was_read.store(true, Ordering::Relaxed);
        Some(&setting.value)
    }
}

/// `value` if it is a number or text. A setting's type need not implement `Display`, so the usual
/// types are tried one by one, which the compiler resolves.
fn displayable<T>(value: &T) -> Option<&dyn Display> {
    macro_rules! try_types {
        ($($kind:ty)*) => {
            $(if let Ok(value) = castaway::cast!(value, &$kind) { return Some(value); })*
        };
    }
    try_types!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char String);
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_value_counts_and_reading_is_noted() {
        let context = Context::new().with_setting("size", 7).with_setting("szie", 8);
        let context = context.with_setting("size", 9);
        assert_eq!(context.setting("size", 71), Ok(9));
        assert_eq!(Vec::from_iter(context.unread_settings()), ["szie"]);
    }

    #[test]
    fn defaults_are_reported_whatever_their_type() {
        let heard = std::sync::Mutex::new(Vec::new());
        let report = |key: &str, value: Option<&dyn Display>| {
            heard.lock().unwrap().push(value.map_or(key.into(), |value| format!("{key}={value}")));
        };
        let context = Context::new().with_setting("size", 7).with_default_report(&report);
        assert_eq!(context.setting("size", 71), Ok(7));
        assert_eq!(context.setting("bytes", 1024_usize), Ok(1024));
        assert_eq!(context.setting("word", String::from("abc")).unwrap(), "abc");
        assert!(context.setting("file", std::path::PathBuf::new()).is_ok());
        assert_eq!(context.steps(100), 100);
        assert_eq!(*heard.lock().unwrap(), ["bytes=1024", "word=abc", "file", "steps=100"]);
    }
}
