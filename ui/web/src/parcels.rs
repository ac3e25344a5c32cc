//! The address to which `connect` posts its parcels.

use axum::Json;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use battleship_lang::{Lang, tr};
use battleship_protocol::relay::{
    Errand, LONGEST_SILENCE, MOST_PARCEL_BYTES, Parcel, ReturnParcel,
};
use battleship_server::{Caller, Exchange, Handle, LaptopId, LaptopRefusal};
use battleship_store::TeamId;
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::timeout;

/// So many hexadecimal digits hold 128 random bits.
const SHORTEST_SECRET: usize = 32;

/// On a class's site, whose link a parcel came with.
#[derive(Clone)]
pub(crate) struct LinkHolder {
    /// It stays the same when their link is replaced.
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) team: Option<TeamId>,
}

/// `connect` names exactly one language.
pub(crate) fn language_of(headers: &HeaderMap) -> Lang {
    let code = headers
        .get(header::ACCEPT_LANGUAGE)
        .and_then(|code| code.to_str().ok());
    code.and_then(Lang::of_code).unwrap_or(Lang::ENGLISH)
}

/// `connect` prints it. It tries again after a 429 or a 503, and gives up after the others.
pub(crate) fn refusal(status: StatusCode, why: String) -> Response {
    (status, Json(json!({ "error": why }))).into_response()
}

/// `pages` is the path of the server's own pages.
pub(crate) async fn pass_on(
    request: Request,
    server: &Handle,
    holder: Option<LinkHolder>,
    pages: &str,
) -> Response {
    let lang = language_of(request.headers());
    let unavailable = || {
        refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            tr!(lang, "connect-server-stopping"),
        )
    };
    let Ok(body) = to_bytes(request.into_body(), MOST_PARCEL_BYTES).await else {
        return unavailable();
    };
    let parcel = serde_json::from_slice::<Parcel>(&body).ok();
    let Some(parcel) = parcel.filter(|parcel| {
        parcel.secret.len() >= SHORTEST_SECRET && parcel.wishes.are_within_limits()
    }) else {
        return refusal(
            StatusCode::BAD_REQUEST,
            tr!(lang, "connect-parcel-unreadable"),
        );
    };
    let caller = Caller {
        laptop: laptop_id(&parcel.secret, holder.as_ref()),
        team: holder.as_ref().and_then(|holder| holder.team),
        name: holder.as_ref().map(|holder| holder.name.clone()),
        link: holder.map(|holder| holder.id),
    };
    let is_listening = matches!(parcel.errand, Errand::Listen);
    let (answer, answered) = oneshot::channel();
    server.exchange(Exchange {
        caller,
        parcel,
        answer: Box::new(|result| drop(answer.send(result))),
    });
    match timeout(LONGEST_SILENCE, answered).await {
        Ok(Ok(Ok(mut parcel))) => {
            if let Some(greeting) = &mut parcel.greeting {
                greeting.pages = pages.into();
            }
            Json(parcel).into_response()
        }
        Ok(Ok(Err(LaptopRefusal::TooManyLaptops(most)))) => refusal(
            StatusCode::TOO_MANY_REQUESTS,
            tr!(lang, "connect-too-many", most),
        ),
        Ok(Ok(Err(LaptopRefusal::UnknownOpponent(why)))) => {
            refusal(StatusCode::BAD_REQUEST, why.get(lang).into())
        }
        Err(_) if is_listening => Json(ReturnParcel::default()).into_response(),
        Ok(Err(_)) | Err(_) => unavailable(),
    }
}

/// So the store holds no secret, and a secret is of no use with another's link.
fn laptop_id(secret: &str, holder: Option<&LinkHolder>) -> LaptopId {
    let hash = blake3::derive_key(holder.map_or("", |holder| &holder.id), secret.as_bytes());
    LaptopId(i64::from_le_bytes(
        *hash.first_chunk().expect("a hash has 32 bytes"),
    ))
}
