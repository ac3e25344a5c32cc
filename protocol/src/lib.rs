//! Requests and replies as types, their text and JSON spellings, and dialects. No I/O.
//!
//! Internal to `battleship`. The wire format itself is in `docs/protocol.md`.
//!
//! ```
//! use battleship_engine::Outcome;
//! use battleship_protocol::{Action, Body, Dialect, Order, Reading, Reply, Request};
//!
//! let reading = Reading::of(b"token = 12930400\r\nattack = b-3");
//! assert!(matches!(reading.request, Ok(Request::Play { order: Order::Attack(_), .. })));
//!
//! let reply = Reply::to(Action::Attack, Body::Fired(Outcome::Miss));
//! assert_eq!(reply.print(reading.format, Dialect::Standard), "ATTACK\nSTATUS=ACCEPTED\nMESSAGE=FAILED\n");
//! ```

mod decode;
mod dialect;
mod fields;
mod reading;
mod rejection;
mod reply;
mod reply_parse;
mod reply_print;
mod request;
mod spelling;
mod terms;
mod token;

pub use decode::decode;
pub use dialect::{Dialect, Habits};
pub use fields::Format;
pub use reading::{MAX_REQUEST_BYTES, Reading, check_name};
pub use rejection::{Code, Rejection};
pub use reply::{Body, Reply, Sheet, Standing, Verdict};
pub use reply_parse::ReplyError;
pub use request::{Action, Order, Request};
pub use spelling::Spelling;
pub use terms::Terms;
pub use token::{Token, redact};
