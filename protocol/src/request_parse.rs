//! From a request file to a request, or to the reason why it is none.

use battleship_engine::printable;

use crate::fields::Field;
use crate::quote::quote;
use crate::{
    Action, Format, Order, Rejection, Request, Spelling, Token, WantedOpponent, check_name, decode,
    redact,
};

/// A larger request is refused unread.
pub const MAX_REQUEST_BYTES: usize = 16 * 1024;
/// Longer than any real token or bot's name. The rest of one is dropped, so that a queue of requests stays small.
const MAX_WORD_CHARS: usize = 64;

/// All that can be told from a request file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParsedRequest {
    /// How to spell the reply.
    pub format: Format,
    /// What it asks for, if even a bad request tells.
    pub action: Option<Action>,
    /// Whose it claims to be, if even a bad request tells.
    pub token: Option<Token>,
    pub request: Result<Request, Rejection>,
    /// It is empty or holds only a token, so its writer has more to say.
    pub unstarted: bool,
    /// No value can have been cut short.
    pub terminated: bool,
}

impl ParsedRequest {
    /// Reads any bytes. Pass at least one byte over [`MAX_REQUEST_BYTES`] of a file that has them.
    pub fn of(bytes: &[u8]) -> Self {
        let text = decode(bytes);
        let format = Format::of(&text);
        let refused = |rejection, terminated| Self {
            format,
            action: None,
            token: None,
            request: Err(rejection),
            unstarted: false,
            terminated,
        };
        if bytes.len() > MAX_REQUEST_BYTES {
            return refused(Rejection::TooLarge, true);
        }
        let fields = match format.read(&text) {
            Ok(fields) => fields,
            Err(error) => {
                let cause = printable(&redact(&error.to_string()));
                return refused(
                    Rejection::BadJson {
                        cause,
                        line: error.line(),
                        column: error.column(),
                    },
                    false,
                );
            }
        };
        let token = fields
            .iter()
            .find(|field| field.key == "TOKEN" && !field.value.is_empty());
        let token = token
            .map(|field| Token::new(&format!("{:.MAX_WORD_CHARS$}", field.value.to_lowercase())));
        let mut actions = fields
            .iter()
            .filter_map(|field| Action::from_word(&field.key));
        let action = actions
            .next()
            .filter(|&first| actions.all(|other| other == first));
        Self {
            format,
            action,
            request: request(&fields, token.clone()),
            token,
            unstarted: format == Format::Text
                && fields.len() <= 1
                && fields.iter().all(is_only_a_token),
            terminated: format == Format::Json || text.ends_with('\n'),
        }
    }
}

/// `TOKEN=1 ATTACK=B3` on one line is a mistake to answer, not a start to wait on.
fn is_only_a_token(field: &Field) -> bool {
    field.key == "TOKEN"
        && !field
            .value
            .contains(|c: char| c.is_whitespace() || c == '=' || c == '\\')
}

fn request(fields: &[Field], token: Option<Token>) -> Result<Request, Rejection> {
    let mut room = None;
    let mut opponent = None;
    let mut asked = None;
    for (index, Field { key, value }) in fields.iter().enumerate() {
        if fields[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(Rejection::DoubledKey { key: key.clone() });
        }
        match (key.as_str(), Action::from_word(key), asked) {
            ("TOKEN", ..) => {}
            ("MATCH", ..) => room = Some(value).filter(|room| !room.is_empty()),
            ("OPPONENT", ..) => opponent = Some(value).filter(|level| !level.is_empty()),
            (_, Some(action), None) => asked = Some((action, value)),
            (_, Some(second), Some((first, _))) => {
                return Err(Rejection::TwoActions(first, second));
            }
            (_, None, _) => return Err(unknown_key(key)),
        }
    }
    let (action, value) = asked.ok_or(Rejection::NoAction)?;
    let order = match action {
        Action::Handshake => return handshake(value, room, opponent),
        Action::Place if value.eq_ignore_ascii_case("RANDOM") => Order::PlaceRandom,
        Action::Place => {
            Order::Place(value.parse().map_err(|_| Rejection::UnreadablePlacement {
                value: quote(value),
            })?)
        }
        Action::Attack => Order::Attack(value.parse().map_err(|_| Rejection::UnreadableCell {
            value: quote(value),
        })?),
        Action::State if value.eq_ignore_ascii_case("CLOCK") => Order::Clock,
        Action::Surrender if value.eq_ignore_ascii_case("IF-WAITING") => Order::Withdraw,
        _ if !["", "true", "yes"].contains(&value.to_lowercase().as_str()) => {
            return Err(Rejection::NeedlessValue {
                action,
                value: quote(value),
            });
        }
        Action::State => Order::State,
        Action::Wait => Order::Wait,
        Action::Surrender => Order::Surrender,
    };
    match (token, room) {
        (None, _) => Err(Rejection::NoToken),
        (_, Some(_)) => Err(Rejection::MatchWithoutHandshake),
        _ if opponent.is_some() => Err(Rejection::OpponentWithoutHandshake),
        (Some(token), None) => Ok(Request::Play { token, order }),
    }
}

fn handshake(
    team: &str,
    room: Option<&String>,
    opponent: Option<&String>,
) -> Result<Request, Rejection> {
    let pairing = match (room, opponent) {
        (None, None) => WantedOpponent::Anybody,
        (Some(room), None) => check_name(room)
            .map(|()| WantedOpponent::Match(room.clone()))
            .map_err(Rejection::BadMatchName)?,
        (None, Some(level)) => WantedOpponent::Bot(format!("{level:.MAX_WORD_CHARS$}")),
        (Some(_), Some(_)) => return Err(Rejection::MatchAndOpponent),
    };
    check_name(team).map_err(Rejection::BadTeamName)?;
    Ok(Request::Handshake {
        team: team.into(),
        pairing,
    })
}

fn unknown_key(key: &str) -> Rejection {
    if key.contains('\0') {
        return Rejection::NotText;
    }
    let known = Action::WORDS
        .iter()
        .map(|&(_, word)| word)
        .chain(["TOKEN", "MATCH", "OPPONENT"]);
    let first_word: String = key
        .chars()
        .take_while(|c| c.is_alphabetic() || *c == '_')
        .take(20)
        .collect();
    let nearest = known
        .map(|word| (strsim::damerau_levenshtein(word, &first_word), word))
        .min();
    match nearest.filter(|&(distance, word)| distance <= word.len() / 2) {
        Some((0, word)) => Rejection::KeyWithoutEquals {
            line: quote(key),
            key: word.into(),
        },
        nearest => Rejection::UnknownKey {
            key: quote(key),
            nearest: nearest.map(|(_, word)| word.into()),
        },
    }
}
