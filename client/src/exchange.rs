//! One request and its reply, for a player that keeps nothing open between its moves.

use std::path::Path;
use std::time::{Duration, Instant};

use battleship_engine::Rules;
use battleship_lang::Lang;
use battleship_protocol::{Action, Body, Request};

use crate::Error;
use crate::address::Address;
use crate::connection::Connection;

const PATIENCE: Duration = Duration::from_secs(5);

/// Sends `request` under the file name `name`, and gives the reply. That is `None` for a shot that the server holds.
pub fn exchange(dir: &Path, name: &str, rules: &Rules, request: &Request) -> Result<Option<Body>, Error> {
    // A system allows few watches, and a whole class may be playing.
    let mut connection =
        Connection::open(Address { dir: dir.into(), owner: name.into(), seat: None, lang: Lang::En }, true)?;
    connection.rules = rules.clone();
    connection.send(request)?;
    let (path, deadline) = (connection.request_path(), Instant::now() + PATIENCE);
    let is_held = || request.action() == Action::Attack && !path.exists();
    match connection.receive(&|| is_held() || Instant::now() >= deadline, &mut |_| ())? {
        None if !is_held() => {
            connection.take_back();
            Err(Error::TimedOut { request: path, waited: PATIENCE })
        }
        body => Ok(body),
    }
}
