//! Serving the pages of a server or a tournament, and following its store.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Response;
use axum::routing::post;
use battleship_files::{Readers, write_whole};
use battleship_lang::tr;
use battleship_protocol::relay;
use battleship_server::Handle;
use battleship_store::StoreReader;
use uuid::Uuid;

use crate::lab::{self, OpenLab};
use crate::listener::{Listener, Manner};
use crate::own_address::host_of;
use crate::play::{self, Playing};
use crate::watched_store::{Folders, WatchedStore};
use crate::{guards, parcels, routes};

/// A live page has opened another connection long before.
pub(crate) const CONNECTION_LIFETIME: Duration = Duration::from_secs(40);
const FOLLOW_EVERY: Duration = Duration::from_millis(150);

/// Where a server's pages are.
pub struct Served {
    pub address: SocketAddr,
    /// `None` unless people may play.
    pub lab: Option<LabLinks>,
}

pub struct LabLinks {
    /// What others give `connect`.
    pub to_connect: String,
    /// The lab's page, with the key to its rounds.
    pub for_the_teacher: String,
}

/// Serves the pages on a thread of its own until the process ends. Without `playing`, nothing can be changed through them.
pub fn serve(
    address: SocketAddr,
    folders: Folders,
    playing: Option<Playing>,
) -> io::Result<Served> {
    serve_for(address, folders, playing, CONNECTION_LIFETIME)
}

fn serve_for(
    address: SocketAddr,
    folders: Folders,
    playing: Option<Playing>,
    connection_lifetime: Duration,
) -> io::Result<Served> {
    let listener = Listener::bind(address, "pages")?;
    let address = listener.address;
    let is_local = address.ip().is_loopback();
    let open_lab = |_| {
        Ok::<_, io::Error>(OpenLab {
            address: format!("http://{}:{}", host_of(address), address.port()),
            teachers_key: teachers_key(&folders.state)?,
        })
    };
    let open_lab = playing.as_ref().map(open_lab).transpose()?;
    let lab = open_lab.as_ref().map(|lab| LabLinks {
        to_connect: lab.address.clone(),
        for_the_teacher: format!("{}/lab#{}", lab.address, lab.teachers_key),
    });
    let server = playing.as_ref().map(|playing| playing.server.clone());
    let watched = WatchedStore::new(folders, is_local, connection_lifetime);
    let router = pages_of_a_server(listener.runtime.handle(), watched, playing, open_lab, "")
        // A page asks a few times a second, and would hold its connections for good.
        .layer(map_response(async |response: Response| {
            ([(header::CONNECTION, "close")], response)
        }))
        .route(
            relay::PATH,
            post(move |request| take_a_parcel(request, server)),
        )
        .layer(from_fn_with_state(is_local, guards::guard));
    let manner = Manner {
        lifetime: connection_lifetime,
        tls: None,
    };
    listener.serve(router, manner)?;
    Ok(Served { address, lab })
}

/// `base` is the path that they are under, which may be empty.
pub(crate) fn pages_of_a_server(
    runtime: &tokio::runtime::Handle,
    watched: WatchedStore,
    playing: Option<Playing>,
    open_lab: Option<OpenLab>,
    base: &str,
) -> Router {
    let watched = Arc::new(watched);
    runtime.spawn(follow(Arc::downgrade(&watched)));
    let for_watching = routes::router(watched.clone(), playing.is_some(), base);
    match playing {
        Some(playing) => for_watching
            .merge(lab::router(
                watched.clone(),
                playing.server.clone(),
                open_lab,
            ))
            .merge(play::router(watched, playing)),
        None => for_watching,
    }
}

async fn take_a_parcel(request: Request, server: Option<Handle>) -> Response {
    match server {
        Some(server) => parcels::pass_on(request, &server, None, "").await,
        None => {
            let why = tr!(
                parcels::language_of(request.headers()),
                "connect-only-watching"
            );
            parcels::refusal(StatusCode::FORBIDDEN, why)
        }
    }
}

/// The same in every run, so that the projector's page outlives a restart.
fn teachers_key(state: &Path) -> io::Result<String> {
    let path = state.join("lab-key");
    if let Some(key) = std::fs::read_to_string(&path)
        .ok()
        .filter(|key| Uuid::parse_str(key).is_ok())
    {
        return Ok(key);
    }
    let key = Uuid::new_v4().simple().to_string();
    write_whole(&path, key.as_bytes(), Readers::Owner).map(|()| key)
}

/// Until its pages are gone.
async fn follow(watched: Weak<WatchedStore>) {
    loop {
        tokio::time::sleep(FOLLOW_EVERY).await;
        let Some(watched) = watched.upgrade() else {
            return;
        };
        if watched.sequence.receiver_count() == 0 {
            continue;
        }
        let reader = watched.clone();
        if let Ok(Ok(Some(latest))) =
            tokio::task::spawn_blocking(move || reader.read(StoreReader::sequence)).await
        {
            watched
                .sequence
                .send_if_modified(|sequence| std::mem::replace(sequence, latest) != latest);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn a_stalled_spectator_is_dropped() {
        let folders = Folders {
            dir: "nowhere".into(),
            state: "nowhere".into(),
        };
        let address = serve_for(
            ([127, 0, 0, 1], 0).into(),
            folders,
            None,
            Duration::from_millis(200),
        )
        .unwrap()
        .address;
        for request in [
            "",
            "GET / HT",
            "GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n",
        ] {
            let mut spectator = TcpStream::connect(address).unwrap();
            spectator
                .set_read_timeout(Some(Duration::from_secs(30)))
                .unwrap();
            spectator.write_all(request.as_bytes()).unwrap();
            assert!(
                spectator.read_to_end(&mut Vec::new()).is_ok(),
                "{request:?}"
            );
        }
    }
}
