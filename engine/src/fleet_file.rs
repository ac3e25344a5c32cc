//! A fleet as a text file.

use battleship_lang::{Explain, Lang, tr};

use crate::{Fleet, PlaceError, Placement, Rules, SyntaxError};

/// Why the text of a fleet file is not a whole fleet.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
#[non_exhaustive]
pub enum FleetFileError {
    Syntax {
        line: usize,
        text: String,
        cause: SyntaxError,
    },
    Illegal {
        line: usize,
        placement: Placement,
        cause: PlaceError,
    },
    Incomplete(String),
}

impl Explain for FleetFileError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Syntax { line, text, cause } => {
                tr!(
                    lang,
                    "fleet-file-not-a-ship",
                    line,
                    text = format!("{text:?}"),
                    cause
                )
            }
            Self::Illegal {
                line,
                placement,
                cause,
            } => {
                tr!(lang, "at-line-illegal-ship", line, placement, cause)
            }
            Self::Incomplete(letters) => tr!(lang, "fleet-file-incomplete", letters),
        }
    }
}

/// Reads a whole fleet: ships like `A-B1-H`, one a line or between commas. `#` starts a comment.
pub fn read_fleet(rules: &Rules, text: &str) -> Result<Fleet, FleetFileError> {
    let mut fleet = Fleet::empty(rules);
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split('#').next().unwrap_or_default();
        let content = match content.split_once('=') {
            Some((key, ships))
                if ["SHIPS", "PLACEFLEET"].contains(&&*key.trim().to_uppercase()) =>
            {
                ships
            }
            _ => content,
        };
        let ships = content
            .split([',', ';'])
            .map(|text| text.trim().trim_matches(['"', '\'', '“', '”']));
        for text in ships.filter(|text| !text.is_empty()) {
            let placement = text.parse().map_err(|cause| FleetFileError::Syntax {
                line,
                text: text.into(),
                cause,
            })?;
            fleet
                .place(placement)
                .map_err(|cause| FleetFileError::Illegal {
                    line,
                    placement,
                    cause,
                })?;
        }
    }
    let missing: Vec<String> = fleet.missing().map(|kind| kind.letter.into()).collect();
    if missing.is_empty() {
        Ok(fleet)
    } else {
        Err(FleetFileError::Incomplete(missing.join(", ")))
    }
}
