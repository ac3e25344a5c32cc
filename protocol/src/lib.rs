//! Requests and replies as types, their text and JSON spellings, and dialects. No I/O.
//!
//! Internal to `battleship`. The wire format itself is in `docs/protocol.md`.
//!
//! ```
//! use battleship_engine::Outcome;
//! use battleship_lang::Lang;
//! use battleship_protocol::{Action, Body, Dialect, Order, ParsedRequest, Reply, Request};
//!
//! let parsed = ParsedRequest::of(b"token = 12930400\r\nattack = b-3");
//! assert!(matches!(parsed.request, Ok(Request::Play { order: Order::Attack(_), .. })));
//!
//! let reply = Reply::to(Action::Attack, Body::Fired(Outcome::Miss));
//! let text = reply.print(parsed.format, Dialect::Standard, Lang::ENGLISH);
//! assert_eq!(text, "ATTACK\nSTATUS=ACCEPTED\nMESSAGE=FAILED\n");
//! ```

mod code;
mod conventions;
mod decode;
mod dialect;
mod fields;
mod name;
mod quote;
mod rejection;
pub mod relay;
mod reply;
mod reply_parse;
mod reply_print;
mod request;
mod request_parse;
mod spelling;
mod terms;
mod token;

pub use code::Code;
pub use conventions::{Conventions, Tokens};
pub use decode::decode;
pub use dialect::{Dialect, DialectSpec};
pub use fields::Format;
pub use name::{NameFault, check_name, name_key, search_key};
pub use quote::quote;
pub use rejection::Rejection;
pub use reply::{Body, PlayerResult, Reply, Sheet, Standing};
pub use reply_parse::ReplyError;
pub use request::{Action, Order, Request, WantedOpponent};
pub use request_parse::{MAX_REQUEST_BYTES, ParsedRequest};
pub use spelling::Spelling;
pub use terms::Terms;
pub use token::{Token, redact, redact_uuids};
