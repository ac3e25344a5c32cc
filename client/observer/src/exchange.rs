//! One request and its reply, for a player that keeps nothing open between its moves.

use std::path::Path;
use std::time::{Duration, Instant};

use battleship_engine::Rules;
use battleship_lang::Lang;
use battleship_protocol::{Action, Reply, Request};

use crate::Error;
use crate::address::Address;
use crate::connection::Connection;

const PATIENCE: Duration = Duration::from_secs(5);

/// Sends `request` under the file name `name`, and gives the reply. That is `None` for a request that the server still
/// holds after `held_for`.
pub fn exchange(
    dir: &Path,
    name: &str,
    rules: &Rules,
    request: &Request,
    held_for: Duration,
) -> Result<Option<Reply>, Error> {
    // A system allows few watches, and a whole class may be playing.
    let mut connection = Connection::open(
        Address {
            dir: dir.into(),
            owner: name.into(),
            seat: None,
            lang: Lang::ENGLISH,
        },
        true,
    )?;
    connection.rules = rules.clone();
    connection.send(request)?;
    let path = connection.request_path();
    let sent_at = Instant::now();
    let can_be_held = matches!(request.action(), Action::Attack | Action::Wait);
    let is_held = || can_be_held && sent_at.elapsed() >= held_for && !path.exists();
    match connection.receive_reply(&|| is_held() || sent_at.elapsed() >= PATIENCE, &mut |_| ())? {
        None if !is_held() => {
            connection.take_back();
            Err(Error::TimedOut {
                request: path,
                waited: PATIENCE,
            })
        }
        reply => Ok(reply),
    }
}
