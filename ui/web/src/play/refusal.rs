//! Why a player's request was not carried out, in every language.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use battleship_engine::{Aim, Coord};
use battleship_lang::{Text, text};
use battleship_protocol::NameFault;

use crate::api::Refused;

#[derive(Debug)]
pub(super) enum PlayRefusal {
    UnknownSecret,
    BadName(NameFault),
    BadFleet,
    NotACell,
    NotYourTurn,
    NoHint,
    NoEstimate,
    RepeatedShot(Aim),
    ShotOutside {
        cell: Aim,
        last: Coord,
    },
    TooManyPlayers,
    TooManyRequests,
    /// The cause is left out, as it names paths.
    Unavailable,
}

impl PlayRefusal {
    fn status(&self) -> StatusCode {
        match self {
            Self::UnknownSecret => StatusCode::NOT_FOUND,
            Self::NoHint => StatusCode::FORBIDDEN,
            Self::TooManyPlayers | Self::TooManyRequests => StatusCode::TOO_MANY_REQUESTS,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        }
    }

    fn explain(&self) -> Text {
        match self {
            Self::UnknownSecret => text!("refusal-unknown-game"),
            Self::BadName(fault) => text!("site-bad-name", fault),
            Self::BadFleet => text!("refusal-bad-fleet"),
            Self::NotACell => {
                text!("refusal-not-a-cell")
            }
            Self::NotYourTurn => text!("refusal-not-your-turn"),
            Self::NoHint => {
                text!("refusal-no-hint")
            }
            Self::NoEstimate => text!("refusal-no-estimate"),
            Self::RepeatedShot(cell) => text!("shot-repeated", cell),
            Self::ShotOutside { cell, last } => text!("shot-outside", cell, last),
            Self::TooManyPlayers => text!("refusal-too-many-players"),
            Self::TooManyRequests => text!("refusal-too-many-requests"),
            Self::Unavailable => text!("refusal-unavailable"),
        }
    }
}

impl IntoResponse for PlayRefusal {
    fn into_response(self) -> Response {
        (
            self.status(),
            Json(Refused {
                refusal: self.explain(),
            }),
        )
            .into_response()
    }
}
