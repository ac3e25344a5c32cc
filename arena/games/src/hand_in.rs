//! A hand-in's `bot.toml`, and building it as that says.

use std::path::Path;

use battleship_building::{BuildPurpose, Builder, Built, HandIn, Instructions};
use battleship_engine::{LineError, TomlText};
use battleship_findings::BuildFault;
use battleship_protocol::{Dialect, Tokens, decode};
use battleship_store::Corrections;
use serde::Deserialize;

use crate::{CommandWords, Keyword, MachineFault};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BotSettings {
    name: Option<String>,
    build: Option<CommandWords>,
    command: Option<CommandWords>,
    dialect: Option<Keyword<Dialect>>,
    tokens: Option<Keyword<Tokens>>,
}

impl BotSettings {
    /// They are all unset if it has no `bot.toml`.
    pub fn of(hand_in: &HandIn) -> Result<Self, LineError> {
        let text = hand_in.read(Path::new("bot.toml"));
        text.map_or(Ok(Self::default()), |text| {
            TomlText::new(&decode(&text)).parse()
        })
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().map(str::trim)
    }

    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect.map(|dialect| dialect.0)
    }

    pub fn tokens(&self) -> Option<Tokens> {
        self.tokens.map(|tokens| tokens.0)
    }
}

/// Builds the hand-in of `team`, or finds it built.
pub fn build_hand_in(
    builder: &Builder,
    team: &str,
    hand_in: &HandIn,
    fingerprint: &str,
    corrections: &Corrections,
    purpose: BuildPurpose,
) -> Result<(Built, BotSettings), MachineFault> {
    let is_corrected = corrections.entry.is_some() || corrections.command.is_some();
    let settings = match BotSettings::of(hand_in) {
        Ok(settings) => settings,
        Err(_) if is_corrected => BotSettings::default(),
        Err(mistake) => {
            return Ok((
                Built::refused(BuildFault::Settings(mistake)),
                BotSettings::default(),
            ));
        }
    };
    let words = |command: &Option<CommandWords>| {
        command
            .clone()
            .map(|words| words.0)
            .filter(|words| !words.is_empty())
    };
    let instructions = Instructions {
        build: words(&settings.build).filter(|_| corrections.entry.is_none()),
        command: (corrections.command.clone())
            .or(words(&settings.command).filter(|_| !is_corrected)),
    };
    match builder.build(hand_in, fingerprint, &instructions, purpose) {
        Ok(built) => Ok((built, settings)),
        Err(cause) => Err(MachineFault::Build {
            team: team.into(),
            cause,
        }),
    }
}
