//! How a case is to be run, as its name and the command line say.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use grid_core::Context;
use grid_shell::parse_count;

use crate::answers::PARTS;

/// The setting with which a case asks for its text untouched.
const KEEP: (&str, &str) = ("markdown", "keep");

/// How a case is to be run. The default changes nothing.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Settings {
    pub steps: Option<u64>,
    /// The only part to run.
    pub part: Option<u8>,
    pub budget: Option<u64>,
    /// What a part gets from [`Context::setting`].
    pub values: BTreeMap<String, String>,
}

impl Settings {
    /// Reads a list such as `40,part=2,size=7`.
    pub(crate) fn of_list(list: &str) -> Result<Self, String> {
        let mut settings = Self::default();
        for item in list.split(',').map(str::trim) {
            let is_count = item.starts_with(|c: char| c.is_ascii_digit()) && !item.contains('=');
            let repeated = match is_count {
                true => settings.set(&format!("steps={item}"))?,
                false => settings.set(item)?,
            };
            if repeated {
                return Err(format!("{item:?} sets what the name has already set"));
            }
        }
        Ok(settings)
    }

    /// Takes in `KEY=VALUE`, or several with commas between them. A comma that no `KEY=` follows
    /// belongs to the value, as in `start=3,4`.
    pub fn set_all(&mut self, assignments: &str) -> Result<(), String> {
        let starts_assignment = |text: &str| {
            let is_key = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | ' ');
            text.trim_start_matches(is_key).starts_with('=')
        };
        let mut start = 0;
        for (comma, _) in assignments.match_indices(',') {
            if starts_assignment(&assignments[comma + 1..]) {
                self.set(&assignments[start..comma])?;
                start = comma + 1;
            }
        }
        self.set(&assignments[start..]).map(drop)
    }

    /// Takes in `KEY=VALUE`, and returns whether the key had a value before.
    fn set(&mut self, assignment: &str) -> Result<bool, String> {
        let pair = assignment.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
        let (key, value) = (pair.filter(|(key, _)| !key.is_empty()))
            .ok_or_else(|| format!("expected KEY=VALUE, such as size=7, found {assignment:?}"))?;
        let refused = |why: String| format!("the setting {key} cannot be {value:?}: {why}");
        Ok(match (key, value) {
            ("steps", _) => self.steps.replace(parse_count(value).map_err(refused)?).is_some(),
            ("part", _) => {
                let part = PARTS.into_iter().find(|part| part.to_string() == value);
                self.part
                    .replace(part.ok_or_else(|| refused("expected 1, 2 or 3".into()))?)
                    .is_some()
            }
            _ => self.values.insert(key.into(), value.into()).is_some(),
        })
    }

    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        self.values.extend(other.values.clone());
        Self {
            steps: other.steps.or(self.steps),
            part: other.part.or(self.part),
            budget: other.budget.or(self.budget),
            values: self.values,
        }
    }

    /// The parts to run, of a puzzle that has `count`.
    pub fn parts(&self, count: u8) -> RangeInclusive<u8> {
        self.part.map_or(1..=count, |only| only..=only)
    }

    pub(crate) fn keeps_markdown(&self) -> bool {
        self.values.get(KEEP.0).is_some_and(|value| value == KEEP.1)
    }

    /// The settings that neither the puzzle, through `context`, nor the runner has asked for.
    pub fn unread(&self, context: &Context) -> Vec<String> {
        let is_ours = |key: &str| key == KEEP.0 && self.keeps_markdown();
        context.unread_settings().filter(|key| !is_ours(key)).map(str::to_owned).collect()
    }

    pub fn context<'a>(&self) -> Context<'a> {
        let mut context = Context::new().with_steps(self.steps).with_budget(self.budget);
        if let Some(steps) = self.steps {
            context = context.with_setting("steps", steps);
        }
        self.values.iter().fold(context, |context, (key, value)| context.with_setting(key, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_mixes_a_count_a_part_and_values() {
        let values = BTreeMap::from([("size".into(), "7".into()), ("3d".into(), "-1.5".into())]);
        let expected = Settings { steps: Some(1000), part: Some(2), budget: None, values };
        assert_eq!(Settings::of_list("size=7, 1e3,part=2,3d=-1.5"), Ok(expected));
    }

    #[test]
    fn a_comma_starts_another_setting_only_before_a_key() {
        let mut settings = Settings::default();
        settings.set_all("start=3,4, size=7,steps=1e3,list=a,,b").unwrap();
        let values = [("list", "a,,b"), ("size", "7"), ("start", "3,4")];
        assert_eq!(settings.values, values.map(|(key, value)| (key.into(), value.into())).into());
        assert_eq!(settings.steps, Some(1000));
    }

    #[test]
    fn a_faulty_list_is_refused_with_its_reason() {
        let faults = [
            ("1,000", "already set"),
            ("a=1,a=2", "already set"),
            ("part=4", "part cannot be \"4\""),
            ("4x", "steps cannot be"),
            ("a=1,big", "KEY=VALUE"),
            ("=1", "KEY=VALUE"),
        ];
        for (list, why) in faults {
            assert!(Settings::of_list(list).unwrap_err().contains(why), "{list}");
        }
    }
}
