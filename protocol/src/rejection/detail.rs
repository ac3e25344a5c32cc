//! Rejections in words.

use battleship_engine::Placement;
use battleship_lang::{Lang, tr};

use super::Rejection;
use crate::Spelling;

const JSON_EXAMPLE: &str = r#"{"handshake": "Ana"}"#;

impl Rejection {
    /// The `DETAIL`: one line that names the cause and the remedy.
    pub fn detail(&self, lang: Lang) -> String {
        match self {
            Self::TooLarge => tr!(lang, "rejection-too-large"),
            Self::NotText => tr!(lang, "rejection-not-text"),
            Self::BadJson {
                cause,
                line,
                column,
            } => tr!(
                lang,
                "rejection-bad-json",
                cause = cause.split(" at line ").next().unwrap_or(cause),
                line,
                column,
                json_example = JSON_EXAMPLE
            ),
            Self::DoubledKey { key } => tr!(lang, "rejection-doubled-key", key),
            Self::UnknownKey {
                key,
                nearest: Some(nearest),
            } => {
                tr!(lang, "rejection-misspelt-key", key, nearest)
            }
            Self::UnknownKey { key, nearest: None } => tr!(lang, "rejection-unknown-key", key),
            Self::KeyWithoutEquals { line, key } => {
                tr!(lang, "rejection-key-without-equals", line, key)
            }
            Self::NoAction => tr!(lang, "rejection-no-action"),
            Self::TwoActions(first, second) => {
                let first = first.word();
                let second = second.word();
                tr!(lang, "rejection-two-actions", first, second)
            }
            Self::NeedlessValue { action, value } => {
                let action = action.word();
                tr!(lang, "rejection-needless-value", action, value)
            }
            Self::UnreadableCell { value } => tr!(lang, "rejection-unreadable-cell", value),
            Self::UnreadablePlacement { value } => {
                tr!(lang, "rejection-unreadable-placement", value)
            }
            Self::NoOrientation(ship) => tr!(lang, "rejection-no-orientation", ship),
            Self::NoToken => tr!(lang, "rejection-no-token"),
            Self::MatchWithoutHandshake => tr!(lang, "rejection-match-without-handshake"),
            Self::BadMatchName(fault) => {
                tr!(lang, "rejection-bad-match-name", fault)
            }
            Self::BadTeamName(fault) => {
                tr!(lang, "rejection-bad-team-name", fault)
            }
            Self::SameFile { other } => tr!(lang, "rejection-same-file", other),
            Self::BadToken | Self::NoHandshake => tr!(lang, "rejection-bad-token"),
            Self::OpponentWithoutHandshake => tr!(lang, "rejection-opponent-without-handshake"),
            Self::MatchAndOpponent => tr!(lang, "rejection-match-and-opponent"),
            Self::UnknownOpponent { value, known } => {
                tr!(lang, "rejection-unknown-opponent", value, known)
            }
            Self::TooManyLearningGames { limit } => {
                tr!(lang, "rejection-too-many-learning-games", limit)
            }
            Self::TooManyPlayers { limit } => tr!(lang, "rejection-too-many-players", limit),
            Self::TooManyHeld { limit } => tr!(lang, "rejection-too-many-held", limit),
            Self::FleetComplete => tr!(lang, "rejection-fleet-complete"),
            Self::UnknownShip { letter, letters } => {
                let letters = with_commas(letters);
                tr!(lang, "rejection-unknown-ship", letter, letters)
            }
            Self::KindComplete { letter, missing } => {
                let missing = with_commas(missing);
                tr!(lang, "rejection-kind-complete", letter, missing)
            }
            Self::ShipOutside { ship, last } => tr!(lang, "rejection-ship-outside", ship, last),
            Self::Overlaps { ship, other } => {
                let ship = ship_at(lang, *ship);
                let other = ship_at(lang, *other);
                tr!(lang, "rejection-overlaps", ship, other)
            }
            Self::Touches { ship, other } => {
                let ship = ship_at(lang, *ship);
                let other = ship_at(lang, *other);
                tr!(lang, "rejection-touches", ship, other)
            }
            Self::FleetIncomplete { missing } => {
                let missing = with_commas(missing);
                tr!(lang, "rejection-fleet-incomplete", missing)
            }
            Self::ShotOutside { aim, last } => tr!(lang, "rejection-shot-outside", aim, last),
            Self::RepeatedShot(aim) => tr!(lang, "rejection-repeated-shot", aim),
            Self::ShotHeldAlready(aim) => tr!(lang, "rejection-shot-held-already", aim),
            Self::NoOpponent => tr!(lang, "rejection-no-opponent"),
            Self::Received { detail, .. } => detail.clone(),
        }
    }
}

fn with_commas(letters: &str) -> String {
    letters
        .chars()
        .map(String::from)
        .collect::<Vec<_>>()
        .join(", ")
}

fn ship_at(lang: Lang, ship: Placement) -> String {
    let letter = ship.letter();
    let origin = ship.origin();
    tr!(lang, "rejection-ship-at", letter, origin)
}
