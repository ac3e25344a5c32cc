//! Reading a reply, which may come from another server or from a person's editor.

use battleship_engine::{Aim, Coord, Fate, Grid, Outcome, Placement, Revealed, Rules, printable};
use battleship_lang::{Explain, Lang, tr};

use crate::fields::Field;
use crate::quote::quote;
use crate::{
    Action, Body, Code, Dialect, Format, PlayerResult, Rejection, Reply, Sheet, Spelling, Standing,
    Terms, Token, decode,
};

/// Why a file is not a reply.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum ReplyError {
    Missing(&'static str),
    Doubled(&'static str),
    Unreadable(&'static str, String),
    Json,
}

impl Explain for ReplyError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Missing(key) => tr!(lang, "reply-key-missing", key),
            Self::Doubled(key) => tr!(lang, "reply-key-doubled", key),
            Self::Unreadable(key, value) => tr!(lang, "reply-value-unreadable", key, value),
            Self::Json => tr!(lang, "reply-bad-json"),
        }
    }
}

impl Reply {
    /// Reads a reply in any format and dialect. `rules` give the lengths of sunk ships.
    pub fn parse(bytes: &[u8], rules: &Rules) -> Result<Self, ReplyError> {
        let text = decode(bytes);
        let fields = Format::of(&text)
            .read(&text)
            .map_err(|_| ReplyError::Json)?;
        let action = fields.iter().find_map(|field| {
            let header = if field.key == "ACTION" {
                &field.value
            } else {
                &field.key
            };
            let misspelled = header.eq_ignore_ascii_case(Dialect::Seats.spec().place_header);
            Action::from_word(header).or(misspelled.then_some(Action::Place))
        });
        let lines = Lines { fields, rules };
        // Another server may use this key for something else.
        let game = lines
            .optional("GAME", |number| number.parse().ok())
            .unwrap_or_default();
        Ok(Self {
            action,
            body: lines.body(action)?,
            game,
        })
    }
}

struct Lines<'a> {
    fields: Vec<Field>,
    rules: &'a Rules,
}

impl Lines<'_> {
    fn optional<T>(
        &self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ReplyError> {
        let mut values = self
            .fields
            .iter()
            .filter(|field| field.key == key)
            .map(|field| &field.value);
        match (values.next(), values.next()) {
            (None, _) => Ok(None),
            (Some(value), None) => read(value)
                .map(Some)
                .ok_or_else(|| ReplyError::Unreadable(key, quote(value))),
            (Some(_), Some(_)) => Err(ReplyError::Doubled(key)),
        }
    }

    fn required<T>(
        &self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReplyError> {
        self.optional(key, read)?.ok_or(ReplyError::Missing(key))
    }

    fn text(&self, key: &'static str) -> Result<String, ReplyError> {
        Ok(self
            .optional(key, |text| Some(printable(text)))?
            .unwrap_or_default())
    }

    fn body(&self, action: Option<Action>) -> Result<Body, ReplyError> {
        let status = |word: &str| {
            ["REJECTED", "ACCEPTED"]
                .iter()
                .position(|known| known.eq_ignore_ascii_case(word))
        };
        if self.required("STATUS", status)? == 0 {
            let code = self.required("MESSAGE", |word| {
                Some(Code::from_word(&word.to_uppercase()))
            })?;
            return Ok(Body::Rejected(Rejection::Received {
                code,
                detail: self.text("DETAIL")?,
            }));
        }
        if action == Some(Action::Handshake) {
            let token =
                self.required("TOKEN", |text| (!text.is_empty()).then(|| Token::new(text)))?;
            return Ok(Body::Welcome {
                token,
                grid: self.required("SCOPE", scope)?,
                terms: self.terms()?,
            });
        }
        let message = self.required("MESSAGE", |word| Some(word.to_uppercase()))?;
        let sunk = self
            .optional("SUNK", |text| Some(self.revealed(text)))?
            .unwrap_or(Revealed::Nothing);
        Ok(match message.as_str() {
            "CONTINUE" | "FULL" => Body::Placed {
                full: message == "FULL",
                ships: self.optional("SHIPS", ships)?,
            },
            "WINNER" | "GAMEOVER" => {
                let implied = if message == "WINNER" {
                    Fate::Win
                } else {
                    Fate::Loss
                };
                let fate = self.optional("RESULT", Fate::from_word)?.unwrap_or(implied);
                let reason = self
                    .optional("REASON", |word| Some(Spelling::from_word(word)))?
                    .flatten();
                let sheet = matches!(action, Some(Action::State | Action::Wait))
                    .then(|| self.sheet())
                    .transpose()?;
                Body::Over {
                    verdict: PlayerResult { fate, reason },
                    sunk,
                    sheet,
                }
            }
            word if let Some(outcome) = outcome(word, sunk) => Body::Fired(outcome),
            word if let Some(standing) = Standing::from_word(word) => {
                Body::State(standing, self.sheet()?)
            }
            word => return Err(ReplyError::Unreadable("MESSAGE", quote(word))),
        })
    }

    fn terms(&self) -> Result<Option<Terms>, ReplyError> {
        let fleet = self.optional("FLEET", |text| list(text, kind))?;
        let touch = self.optional("TOUCH", Spelling::from_word)?;
        let turns = self.optional("TURNS", Spelling::from_word)?;
        let reveal = self.optional("REVEAL", Spelling::from_word)?;
        Ok(
            (fleet.is_some() || touch.is_some() || turns.is_some() || reveal.is_some()).then(
                || {
                    let course = Terms::default();
                    Terms {
                        fleet: fleet.unwrap_or(course.fleet),
                        touch: touch.unwrap_or(course.touch),
                        turns: turns.unwrap_or(course.turns),
                        reveal: reveal.unwrap_or(course.reveal),
                    }
                },
            ),
        )
    }

    fn sheet(&self) -> Result<Sheet, ReplyError> {
        let shots = |key| {
            self.optional(key, |text| list(text, |shot| self.shot(shot)))
                .map(Option::unwrap_or_default)
        };
        Ok(Sheet {
            opponent: self.text("OPPONENT")?,
            ships: self.optional("SHIPS", ships)?.unwrap_or_default(),
            shots: shots("SHOTS")?,
            incoming: shots("INCOMING")?,
            seconds_left: self.optional("SECONDS_LEFT", |seconds| seconds.parse().ok())?,
        })
    }

    fn shot(&self, text: &str) -> Option<(Aim, Outcome)> {
        let mut parts = text.split(':').map(str::trim);
        let aim = parts.next()?.parse().ok()?;
        let word = parts.next()?.to_uppercase();
        Some((
            aim,
            outcome(
                &word,
                parts
                    .next()
                    .map_or(Revealed::Nothing, |sunk| self.revealed(sunk)),
            )?,
        ))
    }

    /// A ship that these rules do not have tells nothing, but the sinking still stands.
    fn revealed(&self, text: &str) -> Revealed {
        let ship = text
            .parse()
            .ok()
            .and_then(|placement| self.rules.ship(placement).ok());
        let kind = text
            .to_uppercase()
            .parse()
            .ok()
            .filter(|&letter| self.rules.kind(letter).is_some());
        ship.map(Revealed::Ship)
            .or(kind.map(Revealed::Kind))
            .unwrap_or(Revealed::Nothing)
    }
}

fn list<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    text.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(read)
        .collect()
}

fn ships(text: &str) -> Option<Vec<Placement>> {
    list(text, |ship| ship.parse().ok())
}

fn scope(text: &str) -> Option<Grid> {
    let last: Coord = text.parse().ok()?;
    Grid::new(last.column() + 1, last.row() + 1)
}

/// Reads `A:4x1`.
fn kind(text: &str) -> Option<(char, u8, u8)> {
    let text = text.to_uppercase();
    let (letter, size) = text.split_once(':')?;
    let (length, count) = size.split_once('X')?;
    Some((
        letter.trim().parse().ok()?,
        length.trim().parse().ok()?,
        count.trim().parse().ok()?,
    ))
}

fn outcome(word: &str, sunk: Revealed) -> Option<Outcome> {
    match word {
        "FAILED" => Some(Outcome::Miss),
        "DAMAGED" => Some(Outcome::Hit),
        "DESTROYED" => Some(Outcome::Sunk(sunk)),
        _ => None,
    }
}
