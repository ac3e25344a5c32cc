//! From a request file to a request, or to the reason why it is none.

use std::str::FromStr;

use battleship_engine::{SyntaxError, printable};

use crate::fields::Field;
use crate::rejection::quote;
use crate::{Action, Code, Format, Order, Rejection, Request, Spelling, Token, decode, redact};

/// A larger request is refused unread.
pub const MAX_REQUEST_BYTES: usize = 16 * 1024;
/// The longest team name or match name.
const MAX_NAME_CHARS: usize = 64;

/// All that can be told from a request file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// How to spell the reply.
    pub format: Format,
    /// What it asks for, if even a bad request tells.
    pub action: Option<Action>,
    /// Whose it claims to be, if even a bad request tells.
    pub token: Option<Token>,
    /// The request.
    pub request: Result<Request, Rejection>,
    /// It is empty or holds only a token, so its writer has more to say.
    pub unstarted: bool,
    /// No value can have been cut short.
    pub terminated: bool,
}

impl Reading {
    /// Reads any bytes. Pass at least one byte over [`MAX_REQUEST_BYTES`] of a file that has them.
    pub fn of(bytes: &[u8]) -> Self {
        let text = decode(bytes);
        let format = Format::of(&text);
        let refused = |code, detail: String, terminated| Self {
            format,
            action: None,
            token: None,
            request: Err(Rejection::new(code, detail)),
            unstarted: false,
            terminated,
        };
        if bytes.len() > MAX_REQUEST_BYTES {
            return refused(
                Code::TooLarge,
                "the file is over 16 KiB; write one request in it, and nothing else".into(),
                true,
            );
        }
        let fields = match format.read(&text) {
            Ok(fields) => fields,
            Err(error) => {
                let cause = printable(&redact(&error.to_string()));
                let detail = format!(
                    "the JSON cannot be read ({cause}); send one flat object, like {{\"handshake\": \"Ana\"}}"
                );
                return refused(Code::Malformed, detail, false);
            }
        };
        let token = fields.iter().find(|field| field.key == "TOKEN" && !field.value.is_empty());
        let token = token.map(|field| Token::new(&field.value.to_lowercase()));
        let mut actions = fields.iter().filter_map(|field| Action::from_word(&field.key));
        let action = actions.next().filter(|&first| actions.all(|other| other == first));
        Self {
            format,
            action,
            request: request(&fields, token.clone()),
            token,
            unstarted: format == Format::Text && fields.len() <= 1 && fields.iter().all(is_only_a_token),
            terminated: format == Format::Json || text.ends_with('\n'),
        }
    }
}

/// `TOKEN=1 ATTACK=B3` on one line is a mistake to answer, not a start to wait on.
fn is_only_a_token(field: &Field) -> bool {
    field.key == "TOKEN" && !field.value.contains(|c: char| c.is_whitespace() || c == '=' || c == '\\')
}

fn malformed<T>(detail: impl Into<String>) -> Result<T, Rejection> {
    Err(Rejection::new(Code::Malformed, detail))
}

fn request(fields: &[Field], token: Option<Token>) -> Result<Request, Rejection> {
    let (mut room, mut asked) = (None, None);
    for (index, Field { key, value }) in fields.iter().enumerate() {
        if fields[..index].iter().any(|earlier| earlier.key == *key) {
            return malformed(format!("{key} is given twice; keep one, and send one request at a time"));
        }
        match (key.as_str(), Action::from_word(key), asked) {
            ("TOKEN", ..) => {}
            ("MATCH", ..) => room = Some(value).filter(|room| !room.is_empty()),
            (_, Some(action), None) => asked = Some((action, value)),
            (_, Some(_), Some((first, _))) => {
                return malformed(format!("{} and {key} are two actions; send one at a time", first.word()));
            }
            (_, None, _) => return malformed(unknown_key(key)),
        }
    }
    let Some((action, value)) = asked else {
        return malformed(
            "there is no action; add a line of its own with HANDSHAKE, PLACEFLEET, ATTACK, STATE, WAIT or SURRENDER",
        );
    };
    let order = match action {
        Action::Handshake => return handshake(value, room),
        Action::Place if value.eq_ignore_ascii_case("RANDOM") => Order::PlaceRandom,
        Action::Place => Order::Place(parse(action, value)?),
        Action::Attack => Order::Attack(parse(action, value)?),
        _ if !["", "true", "yes"].contains(&value.to_lowercase().as_str()) => {
            return malformed(format!("{} takes no value; remove {}", action.word(), quote(value)));
        }
        Action::State => Order::State,
        Action::Wait => Order::Wait,
        Action::Surrender => Order::Surrender,
    };
    match (token, room) {
        (None, _) => malformed("there is no TOKEN; add the TOKEN line of your handshake's reply"),
        (_, Some(_)) => malformed("MATCH goes only with HANDSHAKE; remove it"),
        (Some(token), None) => Ok(Request::Play { token, order }),
    }
}

fn parse<T: FromStr<Err = SyntaxError>>(action: Action, value: &str) -> Result<T, Rejection> {
    value
        .parse()
        .or_else(|mend| malformed(format!("{}={} cannot be read; {mend}", action.word(), quote(value))))
}

fn handshake(team: &str, room: Option<&String>) -> Result<Request, Rejection> {
    if let Some(Err(fault)) = room.map(|room| check_name(room)) {
        return malformed(format!("the MATCH name {fault}"));
    }
    check_name(team).map_err(|fault| Rejection::new(Code::BadName, format!("the team name {fault}")))?;
    Ok(Request::Handshake { team: team.into(), room: room.cloned() })
}

/// Says what is wrong with a team's or a match's name, as the end of a sentence.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.trim().is_empty() {
        Err("is empty; give one of 1 to 64 characters".into())
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("{} is over {MAX_NAME_CHARS} characters; shorten it", quote(name)))
    } else if printable(name) != name {
        Err(format!("{} holds a control character; remove it", quote(name)))
    } else {
        Ok(())
    }
}

fn unknown_key(key: &str) -> String {
    if key.contains('\0') {
        return "the file is not plain text; save it as UTF-8".into();
    }
    let known = Action::WORDS.iter().map(|&(_, word)| word).chain(["TOKEN", "MATCH"]);
    let first_word: String = key.chars().take_while(|c| c.is_alphabetic() || *c == '_').take(20).collect();
    let nearest = known.map(|word| (strsim::damerau_levenshtein(word, &first_word), word)).min();
    let mend = match nearest {
        Some((0, word)) => format!("write {word} alone, or {word}=value"),
        Some((distance, word)) if distance <= word.len() / 2 => format!("did you mean {word}?"),
        _ => "the keys are HANDSHAKE, MATCH, TOKEN, PLACEFLEET, ATTACK, STATE, WAIT and SURRENDER".into(),
    };
    format!("{} is not a key; {mend}", quote(key))
}
