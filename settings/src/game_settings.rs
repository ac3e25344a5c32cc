//! The rules that a name stands for, and how a class measures a player under them.

use std::path::{Path, PathBuf};

use battleship_bots::MeasureLimits;
use battleship_engine::{PRESETS, Rules, TomlText, Turns, any_spelling};
use battleship_lang::{Explain, Text, text};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use crate::{Mistake, optional, read_text, time_limit, within};

pub const CLASS_FILE: &str = "class.toml";
const MAX_FLEETS: u64 = 10_000;

/// A preset, or a file named from `folder`.
pub fn load_rules(name: &str, folder: &Path) -> Result<Rules, Text> {
    if let Some(preset) = Rules::preset(name) {
        return Ok(preset);
    }
    let file = folder.join(name);
    if !file.exists() {
        return Err(text!(
            "rules-not-found",
            name = format!("{name:?}"),
            presets = PRESETS.join(", ")
        ));
    }
    Rules::from_toml(&read_text(&file)?).map_err(|cause| text!("in-file", file, cause))
}

/// The `path` is that of a class's or a tournament's file, or of a class's folder.
pub fn settings_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(CLASS_FILE)
    } else {
        path.into()
    }
}

/// With fewer than a few fleets, the mean has no interval. None is a choice too.
pub fn fleet_count(count: &u64) -> Result<u64, Text> {
    if *count == 0 {
        Ok(0)
    } else {
        within("fleets", 5, MAX_FLEETS)(count)
    }
}

/// Reads the keys `fleets` and `measure_time`.
pub fn measure_limits(
    fleets: &Option<Spanned<u64>>,
    measure_time: &Option<Spanned<Value>>,
) -> Result<MeasureLimits, Mistake> {
    let usual = MeasureLimits::default();
    Ok(MeasureLimits {
        fleets: optional(fleets, fleet_count)?.unwrap_or(usual.fleets),
        time: optional(measure_time, time_limit("measure_time"))?.unwrap_or(usual.time),
    })
}

/// All that matters to a player with no runner around it.
#[derive(Debug, Clone)]
pub struct GameSettings {
    pub rules: Rules,
    pub limits: MeasureLimits,
}

/// The other keys of a class's file are the runner's.
#[derive(Deserialize)]
struct GameKeys {
    rules: Option<Spanned<String>>,
    turns: Option<TypedTurns>,
    fleets: Option<Spanned<u64>>,
    measure_time: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
struct TypedTurns(#[serde(deserialize_with = "any_spelling")] Turns);

impl GameSettings {
    /// The `name` is that of a preset, a rules file, a class's file or a class's folder.
    pub fn called(name: &str) -> Result<Self, Text> {
        let file = settings_file(name.as_ref());
        if Rules::preset(name).is_none() && file.exists() {
            let text = TomlText::new(&read_text(&file)?);
            if file.ends_with(CLASS_FILE)
                || text
                    .parse::<Table>()
                    .is_ok_and(|keys| keys.contains_key("rules"))
            {
                return Self::of_a_class(&file, &text);
            }
        }
        Ok(Self {
            rules: load_rules(name, Path::new(""))?,
            limits: MeasureLimits::default(),
        })
    }

    fn of_a_class(file: &Path, text: &TomlText) -> Result<Self, Text> {
        let in_the_file = |cause: Text| text!("in-file", file, cause);
        let at_its_line =
            |(span, message): Mistake| in_the_file(text.mistake(span.start, message).to_text());
        let keys: GameKeys = text
            .parse()
            .map_err(|mistake| in_the_file(mistake.to_text()))?;
        let named = optional(&keys.rules, |name| {
            load_rules(name, file.parent().unwrap_or(file))
        });
        let rules = named.map_err(at_its_line)?.unwrap_or_default();
        Ok(Self {
            rules: rules.with_turns(keys.turns.map_or(rules.turns(), |turns| turns.0)),
            limits: measure_limits(&keys.fleets, &keys.measure_time).map_err(at_its_line)?,
        })
    }
}
