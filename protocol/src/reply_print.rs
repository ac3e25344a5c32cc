//! Writing a reply. Old clients read by line position, so the order here is part of the protocol.

use std::borrow::Cow;

use battleship_engine::{Aim, Fate, Outcome, Revealed};
use battleship_lang::Lang;

use crate::{Action, Body, Dialect, Format, Reply, Sheet, Spelling, Terms};

type Lines = Vec<(&'static str, Option<String>)>;

impl Reply {
    /// The content of its file. Only `DETAIL` depends on `lang`.
    pub fn print(&self, format: Format, dialect: Dialect, lang: Lang) -> String {
        let header = match self.action {
            Some(Action::Place) => dialect.spec().place_header,
            Some(action) => action.word(),
            None => "ERROR",
        };
        let mut lines = vec![match format {
            Format::Text => (header, None),
            Format::Json => ("ACTION", Some(header.into())),
        }];
        add(
            &mut lines,
            "STATUS",
            if matches!(self.body, Body::Rejected(_)) {
                "REJECTED"
            } else {
                "ACCEPTED"
            },
        );
        if let Body::Welcome { token, grid, .. } = &self.body {
            add(&mut lines, "TOKEN", token.expose());
            add(
                &mut lines,
                "SCOPE",
                format!(
                    "{}-{}",
                    char::from(b'A' + grid.last().column()),
                    grid.rows()
                ),
            );
        }
        add(&mut lines, "MESSAGE", self.body.message(dialect));
        self.body.add_further_lines(&mut lines, lang);
        if let Some(game) = self.game {
            add(&mut lines, "GAME", game.to_string());
        }
        format.write(&lines)
    }
}

impl Body {
    pub fn message(&self, dialect: Dialect) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Rejected(rejection) => return rejection.code().word(dialect).to_owned().into(),
            Self::Welcome { .. } | Self::Placed { full: false, .. } => "CONTINUE",
            Self::Placed { full: true, .. } => "FULL",
            Self::Fired(outcome) => outcome_word(*outcome),
            Self::State(standing, _) => standing.word(),
            Self::Over { verdict, .. } if verdict.fate == Fate::Win => "WINNER",
            Self::Over { .. } => "GAMEOVER",
        })
    }

    fn add_further_lines(&self, lines: &mut Lines, lang: Lang) {
        match self {
            Self::Rejected(rejection) => add(lines, "DETAIL", rejection.detail(lang)),
            Self::Welcome {
                terms: Some(terms), ..
            } => add_terms(lines, terms),
            Self::Placed {
                ships: Some(ships), ..
            } => add(lines, "SHIPS", list(ships, ToString::to_string)),
            Self::Fired(Outcome::Sunk(sunk)) => add_sunk(lines, *sunk),
            Self::State(_, sheet) => add_sheet(lines, sheet),
            Self::Over {
                verdict,
                sunk,
                sheet,
            } => {
                add(lines, "RESULT", verdict.fate.word());
                if let Some(reason) = verdict.reason {
                    add(lines, "REASON", reason.word());
                }
                add_sunk(lines, *sunk);
                if let Some(sheet) = sheet {
                    add_sheet(lines, sheet);
                }
            }
            Self::Welcome { .. } | Self::Placed { .. } | Self::Fired(_) => {}
        }
    }
}

fn add(lines: &mut Lines, key: &'static str, value: impl Into<String>) {
    lines.push((key, Some(value.into())));
}

fn add_terms(lines: &mut Lines, terms: &Terms) {
    add(
        lines,
        "FLEET",
        list(&terms.fleet, |(letter, length, count)| {
            format!("{letter}:{length}x{count}")
        }),
    );
    add(lines, "TOUCH", terms.touch.word());
    add(lines, "TURNS", terms.turns.word());
    add(lines, "REVEAL", terms.reveal.word());
}

fn add_sunk(lines: &mut Lines, sunk: Revealed) {
    if let Some(text) = revealed(sunk) {
        add(lines, "SUNK", text);
    }
}

fn add_sheet(lines: &mut Lines, sheet: &Sheet) {
    add(lines, "OPPONENT", &sheet.opponent);
    add(lines, "SHIPS", list(&sheet.ships, ToString::to_string));
    add(lines, "SHOTS", list(&sheet.shots, shot));
    add(lines, "INCOMING", list(&sheet.incoming, shot));
    if let Some(seconds) = sheet.seconds_left {
        add(lines, "SECONDS_LEFT", seconds.to_string());
    }
}

fn list<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    items.iter().map(spell).collect::<Vec<_>>().join(",")
}

fn shot(&(aim, outcome): &(Aim, Outcome)) -> String {
    match outcome {
        Outcome::Sunk(sunk) if let Some(ship) = revealed(sunk) => format!("{aim}:DESTROYED:{ship}"),
        _ => format!("{aim}:{}", outcome_word(outcome)),
    }
}

fn outcome_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Miss => "FAILED",
        Outcome::Hit => "DAMAGED",
        Outcome::Sunk(_) => "DESTROYED",
    }
}

fn revealed(sunk: Revealed) -> Option<String> {
    match sunk {
        Revealed::Ship(ship) => Some(ship.to_string()),
        other => other.letter().map(String::from),
    }
}
