//! Serving the pages of a server or a tournament, and following its store.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use battleship_store::StoreReader;

use crate::listener::{Listener, Manner};
use crate::play::{self, Playing};
use crate::watched_store::{Folders, WatchedStore};
use crate::{guards, routes};

/// A live page has opened another connection long before.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(40);
const FOLLOW_EVERY: Duration = Duration::from_millis(150);

/// Serves the pages on a thread of its own until the process ends. Gives the address that it listens on.
/// Without `playing`, nothing can be changed through them.
pub fn serve(
    address: SocketAddr,
    folders: Folders,
    playing: Option<Playing>,
) -> io::Result<SocketAddr> {
    serve_for(address, folders, playing, CONNECTION_LIFETIME)
}

fn serve_for(
    address: SocketAddr,
    folders: Folders,
    playing: Option<Playing>,
    connection_lifetime: Duration,
) -> io::Result<SocketAddr> {
    let listener = Listener::bind(address, "pages")?;
    let address = listener.address;
    let watched = Arc::new(WatchedStore::new(
        folders,
        address.ip().is_loopback(),
        connection_lifetime,
    ));
    listener.runtime.spawn(follow(watched.clone()));
    let router = routes::router(watched.clone(), playing.is_some())
        .merge(playing.map_or_else(Router::new, |playing| play::router(&watched, playing)))
        .layer(from_fn_with_state(
            address.ip().is_loopback(),
            guards::guard,
        ));
    listener.serve(
        router,
        Manner {
            lifetime: connection_lifetime,
            keeps_alive: false,
            tls: None,
        },
    )?;
    Ok(address)
}

async fn follow(watched: Arc<WatchedStore>) {
    loop {
        tokio::time::sleep(FOLLOW_EVERY).await;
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
        .unwrap();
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
