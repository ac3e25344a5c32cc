//! What the log says of players. It shows no token and no ship.

use battleship_engine::{BySide, Reason, printable};
use battleship_lang::{Explain, Lang, tr};
use battleship_protocol::{Spelling, redact};

/// It is put into words only if there is a log to write.
#[derive(Debug)]
pub(crate) enum LogLine {
    /// All in the protocol's words.
    Answered(String),
    Held {
        file: String,
        request: String,
        awaited: Awaited,
    },
    Cancelled {
        file: String,
    },
    PlacedAtRandom {
        team: String,
    },
    Left {
        team: String,
        reason: Reason,
    },
    Restarted {
        team: String,
    },
    Begins {
        id: u64,
        names: BySide<String>,
    },
    Over {
        id: u64,
        winner: Option<String>,
        reason: Reason,
    },
    Crowded {
        team: String,
        count: usize,
    },
    SameFile {
        file: String,
        other: String,
    },
    ResumedGame {
        id: u64,
        names: BySide<String>,
        moves: usize,
    },
    ResumedPlayer {
        team: String,
        is_ready: bool,
    },
}

#[derive(Debug)]
pub(crate) enum Awaited {
    /// With the match's name, which may be empty.
    Opponent(String),
    ShotOf(String),
}

/// Some players name their files after their token.
pub(crate) fn safe(players_text: &str) -> String {
    printable(&redact(players_text))
}

impl Explain for LogLine {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Answered(line) => safe(line),
            Self::Held {
                file,
                request,
                awaited,
            } => tr!(
                lang,
                "log-held",
                file = safe(file),
                request = safe(request),
                awaited
            ),
            Self::Cancelled { file } => tr!(lang, "log-cancelled", file = safe(file)),
            Self::PlacedAtRandom { team } => tr!(lang, "log-placed-at-random", team = safe(team)),
            Self::Left { team, reason } => {
                tr!(lang, "log-left", team = safe(team), reason = reason.word())
            }
            Self::Restarted { team } => tr!(lang, "log-restarted", team = safe(team)),
            Self::Begins { id, names } => tr!(
                lang,
                "log-begins",
                id,
                first = safe(&names.first),
                second = safe(&names.second)
            ),
            Self::Over {
                id,
                winner: Some(team),
                reason,
            } => tr!(
                lang,
                "log-won",
                id,
                team = safe(team),
                reason = reason.word()
            ),
            Self::Over { id, reason, .. } => tr!(lang, "log-drawn", id, reason = reason.word()),
            Self::Crowded { team, count } => tr!(lang, "log-crowded", team = safe(team), count),
            Self::SameFile { file, other } => tr!(
                lang,
                "log-same-file",
                file = safe(file),
                other = safe(other)
            ),
            Self::ResumedGame { id, names, moves } => {
                tr!(
                    lang,
                    "log-resuming-game",
                    id,
                    first = safe(&names.first),
                    second = safe(&names.second),
                    moves
                )
            }
            Self::ResumedPlayer {
                team,
                is_ready: true,
            } => tr!(lang, "log-resuming-waiting", team = safe(team)),
            Self::ResumedPlayer { team, .. } => {
                tr!(lang, "log-resuming-placing", team = safe(team))
            }
        }
    }
}

impl Explain for Awaited {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Opponent(name) if name.is_empty() => tr!(lang, "log-an-opponent"),
            Self::Opponent(name) => tr!(lang, "log-an-opponent-of-a-match", name = safe(name)),
            Self::ShotOf(team) => tr!(lang, "log-a-shot", team = safe(team)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_hidden_and_a_games_number_is_not() {
        let line = LogLine::Begins {
            id: 1_234_567,
            names: BySide::new("7654321".into(), "B".into()),
        };
        assert_eq!(
            line.explain(Lang::ENGLISH),
            "game 1234567 begins: *** against B"
        );
    }
}
