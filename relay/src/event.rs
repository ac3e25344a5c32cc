//! What the relay has to tell.

use battleship_engine::Side;
use battleship_lang::Text;
use battleship_protocol::Rejection;
use battleship_server::Observation;

/// A `seat` is `None` outside the seats dialect. A `name` is the NAME of `NAME.out`.
pub enum Event {
    /// A request was taken, or had to wait long for that.
    Request {
        seat: Option<Side>,
        observation: Observation,
    },
    /// A reply is in `out/`.
    Reply {
        seat: Option<Side>,
        name: String,
        text: String,
        rejection: Option<Rejection>,
    },
    /// The last reply has lain there for a while, and nothing has been asked since.
    Unread {
        seat: Option<Side>,
        name: String,
    },
    /// Something about the folder.
    Notice(Text),
    /// With the cause. The relay goes on trying.
    LineDown(Text),
    LineUp,
    /// The server does not know what it had confirmed, so a held request will get no reply.
    Forgotten,
    /// The teacher has started rounds, or stopped them.
    Rounds {
        are_on: bool,
    },
}
