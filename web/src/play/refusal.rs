//! Why a player's request was not carried out, in both languages.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use battleship_lang::{Text, text};
use battleship_protocol::{NameFault, Rejection};
use serde_json::json;

#[derive(Debug)]
pub(super) enum Refusal {
    UnknownSecret,
    BadName(NameFault),
    BadFleet,
    NotACell,
    NotYourTurn,
    NoHint,
    Rejected(Rejection),
    TooManyPlayers,
    TooManyRequests,
    /// The cause is left out, as it names paths.
    Unavailable,
}

impl Refusal {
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
            Self::UnknownSecret => text!(
                "The server no longer knows this game. Start a new one.",
                "El servidor ya no conoce esta partida. Empieza otra."
            ),
            Self::BadName(fault) => Text::from_fn(|lang| fault.explain(lang)),
            Self::BadFleet => text!(
                "This fleet does not fit the server's rules. Reload the page, and place it again.",
                "Esta flota no cumple las reglas del servidor. Recarga la página y vuelve a colocarla."
            ),
            Self::NotACell => {
                text!(
                    "Write a cell as a letter and a number, like B3.",
                    "Escribe la casilla con una letra y un número, como B3."
                )
            }
            Self::NotYourTurn => text!("Wait for your turn.", "Espera tu turno."),
            Self::NoHint => {
                text!(
                    "Hints are for games against a built-in bot.",
                    "Las pistas son para partidas contra un bot incorporado."
                )
            }
            Self::Rejected(rejection) => Text::from_fn(|lang| rejection.detail(lang)),
            Self::TooManyPlayers => text!(
                "Too many people are playing. Try again in half an hour.",
                "Hay demasiada gente jugando. Vuelve a intentarlo en media hora."
            ),
            Self::TooManyRequests => text!(
                "Too many requests come from your address. Wait a second.",
                "Llegan demasiadas peticiones desde tu dirección. Espera un segundo."
            ),
            Self::Unavailable => text!(
                "The server cannot play just now. Try again, and look at its log if this goes on.",
                "El servidor no puede jugar ahora. Reinténtalo y, si sigue así, mira su registro."
            ),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status(), Json(json!({ "refusal": self.explain() }))).into_response()
    }
}
