//! What `connect` and a distant server send each other. `docs/architecture.md` tells why no request is lost or played twice.
//!
//! A *laptop* is any folder that `connect` relays. It numbers its requests, and the server numbers its deliveries. Each end
//! sends what it has until the other says that it has got that far, so any parcel may be lost, late or repeated.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use battleship_engine::{Rules, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MAX_REQUEST_BYTES, Rejection, Tokens};

/// Where a laptop posts its parcels.
pub const PATH: &str = "/api/relay";
pub const MOST_REQUESTS_IN_A_PARCEL: usize = 32;
/// Twice its requests, as base 64 and their names take more room than their bytes.
pub const MOST_PARCEL_BYTES: usize = 2 * MOST_REQUESTS_IN_A_PARCEL * MAX_REQUEST_BYTES;
/// The server keeps a listening laptop waiting no longer, as a proxy may end a silent connection.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(15);

const MOST_WISH_BYTES: usize = 1024;

/// From a laptop to the server.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parcel {
    /// The laptop made it up, and only it opens that laptop's mailbox.
    pub secret: String,
    pub wishes: Wishes,
    /// The last request that the laptop knows the server to have taken.
    pub taken: u64,
    /// The last delivery that is safe with the laptop.
    pub received: u64,
    pub errand: Errand,
}

/// What `connect` was told on its command line.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wishes {
    /// The `OPPONENT` of a handshake that names nobody.
    pub against: Option<String>,
    pub tokens: Option<Tokens>,
    /// The code of the language of `DETAIL` lines.
    pub lang: Option<String>,
}

impl Wishes {
    /// The server stores what a parcel says, so each part has a limit.
    pub fn are_within_limits(&self) -> bool {
        [&self.against, &self.lang]
            .into_iter()
            .flatten()
            .all(|text| text.len() <= MOST_WISH_BYTES)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Errand {
    /// The first of each run. Its answer has a [`Greeting`].
    Greet,
    /// It is answered once these are played and stored.
    Send(Vec<RelayedRequest>),
    /// It is answered once there is a delivery, or after the [`LONGEST_SILENCE`].
    Listen,
}

/// One request file.
#[derive(Clone, Serialize, Deserialize)]
pub struct RelayedRequest {
    /// From 1, without gaps.
    pub number: u64,
    /// In the seats dialect, whose folder it was in.
    pub seat: Option<Side>,
    /// The NAME of `NAME.in`.
    pub name: String,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
}

/// From the server to a laptop. All of it is on the server's disk.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ReturnParcel {
    /// The last request that has taken effect.
    pub taken: u64,
    /// All that the laptop has not confirmed, in order.
    pub deliveries: Vec<Delivery>,
    /// The server knew less than the laptop: its store is another, or an older one.
    pub had_forgotten: bool,
    /// A player that asks for nobody waits for the next round. `None` if the server has not said.
    pub has_rounds: Option<bool>,
    pub greeting: Option<Greeting>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Greeting {
    pub rules: Rules,
    /// On a class's site, the name that its players get.
    pub team: Option<String>,
    /// Whom a player meets that asks for nobody. `None` for whoever comes.
    pub opponent: Option<String>,
    /// The path under which the server has its pages of these games. It is empty, or begins with `/`.
    pub pages: String,
}

/// One change to a laptop's `out/`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    /// From 1, without gaps.
    pub number: u64,
    /// The last request that had been taken by then.
    pub after: u64,
    pub seat: Option<Side>,
    pub change: OutChange,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutChange {
    Reply {
        /// The NAME of `NAME.out`.
        name: String,
        text: String,
        /// What its `DETAIL` says, as data.
        rejection: Option<Rejection>,
    },
    /// The request is held, so an old reply under its NAME must go.
    Remove {
        name: String,
    },
    RemoveAll,
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD
        .decode(String::deserialize(deserializer)?)
        .map_err(serde::de::Error::custom)
}
