//! The commands of the kata, as people type them.

use battleship_bots::Level;
use battleship_engine::{Coord, Orientation, printable};
use battleship_lang::{Lang, tr};

pub(super) const WORDS: [&str; 7] = [
    "addPlayer",
    "start",
    "fire",
    "endTurn",
    "print",
    "help",
    "quit",
];

/// `(x,y)` from 0, which may be off the board.
#[derive(Debug, Clone, Copy)]
pub(super) struct Point(i64, i64);

impl Point {
    pub(super) fn cell(self) -> Option<Coord> {
        Coord::new(self.0.try_into().ok()?, self.1.try_into().ok()?)
    }

    /// Reads `3 4`, `3,4`, `(3,4)`, and a cell like `D5`.
    fn read(text: &str) -> Option<Self> {
        let numbers = text
            .split(|c: char| c.is_whitespace() || "(),;".contains(c))
            .filter(|part| !part.is_empty());
        match numbers
            .map(str::parse)
            .collect::<Result<Vec<i64>, _>>()
            .as_deref()
        {
            Ok(&[x, y]) => Some(Self(x, y)),
            _ => text.parse::<Coord>().ok().map(Self::from),
        }
    }
}

impl From<Coord> for Point {
    fn from(cell: Coord) -> Self {
        Self(cell.column().into(), cell.row().into())
    }
}

battleship_lang::argument_as_displayed!(Point);

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "({},{})", self.0, self.1)
    }
}

/// A ship like `c(8,4)V`.
#[derive(Debug)]
pub(super) struct ShipOrder {
    pub(super) letter: char,
    pub(super) origin: Point,
    pub(super) orientation: Option<Orientation>,
}

impl std::fmt::Display for ShipOrder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let way = self.orientation.map_or("", |way| {
            if way == Orientation::Horizontal {
                "H"
            } else {
                "V"
            }
        });
        write!(
            f,
            "{}{}{way}",
            self.letter.to_ascii_lowercase(),
            self.origin
        )
    }
}

#[derive(Debug)]
pub(super) enum Command {
    AddPlayer {
        name: String,
        bot: Option<Level>,
    },
    /// With no `ships`, at random.
    Start {
        name: String,
        ships: Option<Vec<ShipOrder>>,
    },
    StartAgain,
    Fire(Point),
    EndTurn,
    Print,
    Help,
    Quit,
}

impl Command {
    /// `None` for a blank line or a comment.
    pub(super) fn read(lang: Lang, line: &str, players: &[String]) -> Result<Option<Self>, String> {
        let line = printable(&line.split_whitespace().collect::<Vec<_>>().join(" "));
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let (word, rest) = line.split_at(line.find([' ', '(']).unwrap_or(line.len()));
        let rest = rest.replace(['"', '“', '”'], "");
        let rest = rest.trim();
        let usage = |form: &str| usage(lang, form);
        let command = match (word.to_lowercase().as_str(), rest) {
            ("addplayer", _) => add_player(rest).ok_or_else(|| {
                let levels: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
                usage(&format!(
                    "addPlayer Ana, addPlayer Hal ai [{}]",
                    levels.join("|")
                ))
            })?,
            ("start", "") => Self::StartAgain,
            ("start", _) => start(rest, players).ok_or_else(|| start_usage(lang))?,
            ("fire", _) => Self::Fire(Point::read(rest).ok_or_else(|| usage("fire 3 4"))?),
            ("endturn", "") => Self::EndTurn,
            ("print", "") => Self::Print,
            ("help" | "ayuda" | "?", _) => Self::Help,
            ("quit" | "exit" | "salir", "") => Self::Quit,
            _ => {
                let words = WORDS.join(", ");
                return Err(tr!(
                    lang,
                    "kata-not-a-command",
                    line = format!("{line:.40}"),
                    words
                ));
            }
        };
        Ok(Some(command))
    }
}

fn usage(lang: Lang, form: &str) -> String {
    tr!(lang, "kata-write-like-this", form)
}

pub(super) fn start_usage(lang: Lang) -> String {
    usage(lang, "start Ana c(8,4)V d(2,3)H g(7,2), start Ana random")
}

fn add_player(rest: &str) -> Option<Command> {
    let is_ai = |word: &str| {
        ["ai", "ia"]
            .iter()
            .any(|spelling| word.eq_ignore_ascii_case(spelling))
    };
    let words: Vec<&str> = rest.split_whitespace().collect();
    let (name, bot) = match &words[..] {
        [] => return None,
        [name @ .., ai] if !name.is_empty() && is_ai(ai) => (name, Some(Level::default())),
        [name @ .., ai, level] if !name.is_empty() && is_ai(ai) => {
            (name, Some(level.parse().ok()?))
        }
        name => (name, None),
    };
    Some(Command::AddPlayer {
        name: name.join(" "),
        bot,
    })
}

/// The name is the longest beginning that is a player's, or else the first word.
fn start(rest: &str, players: &[String]) -> Option<Command> {
    let mut splits = rest
        .rmatch_indices(' ')
        .map(|(space, _)| (&rest[..space], &rest[space + 1..]));
    let is_player = |name: &str| {
        players
            .iter()
            .any(|player| player.to_lowercase() == name.to_lowercase())
    };
    let (name, ships) = splits
        .find(|(name, _)| is_player(name))
        .or(rest.split_once(' '))?;
    let is_random = ["random", "azar", "al azar"].contains(&ships.to_lowercase().as_str());
    Some(Command::Start {
        name: name.into(),
        ships: if is_random {
            None
        } else {
            Some(ship_orders(ships)?)
        },
    })
}

/// Between two pairs of brackets stand the last ship's orientation, if it has one, and the next ship's letter.
fn ship_orders(mut text: &str) -> Option<Vec<ShipOrder>> {
    let mut ships: Vec<ShipOrder> = Vec::new();
    loop {
        let (between, rest) = text
            .split_once('(')
            .map_or((text, None), |(between, rest)| (between, Some(rest)));
        let mut letters = between.replace([' ', ',', ';'], "");
        let letter = rest.and_then(|_| letters.pop());
        if !letters.is_empty() {
            ships.last_mut()?.orientation = Some(letters.parse().ok()?);
        }
        let Some(rest) = rest else {
            return Some(ships).filter(|ships| !ships.is_empty());
        };
        let (point, after) = rest.split_once(')')?;
        ships.push(ShipOrder {
            letter: letter?.to_ascii_uppercase(),
            origin: Point::read(point)?,
            orientation: None,
        });
        text = after;
    }
}
