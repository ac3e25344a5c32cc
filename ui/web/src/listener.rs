//! The web server's thread: it accepts connections, and follows the store.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use axum::middleware::from_fn_with_state;
use battleship_store::StoreReader;
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use crate::play::{self, Playing};
use crate::site::{Folders, Site};
use crate::{guards, routes};

/// Every connection is dropped at this age, stalled or not. A live page has opened another long before.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(40);
const MAX_CONNECTIONS: usize = 512;
/// A player's request takes a thread for as long as it waits for the mailbox.
const MAX_THREADS: usize = 32;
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
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_THREADS)
        .build()?;
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let site = Arc::new(Site::new(folders, connection_lifetime));
    runtime.spawn(follow(site.clone()));
    let router = routes::router(site.clone(), playing.is_some())
        .merge(playing.map_or_else(Router::new, |playing| play::router(&site, playing)))
        .layer(from_fn_with_state(
            address.ip().is_loopback(),
            guards::guard,
        ));
    std::thread::spawn(move || runtime.block_on(accept(listener, router, connection_lifetime)));
    Ok(address)
}

async fn accept(listener: tokio::net::TcpListener, router: Router, lifetime: Duration) {
    let room = Arc::new(Semaphore::new(room_for_connections()));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(FOLLOW_EVERY).await;
            continue;
        };
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(peer.ip());
            router.call(request)
        });
        let connection = hyper::server::conn::http1::Builder::new()
            .keep_alive(false)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = tokio::time::timeout(lifetime, connection).await;
            drop(place);
        });
    }
}

/// Spectators get a quarter of the file descriptors at most, so that the referee never lacks one.
#[cfg(unix)]
fn room_for_connections() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let wanted = 4 * MAX_CONNECTIONS as u64;
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < wanted) {
        // macOS starts a process with 256, but lets it ask for more. If this fails, fewer can watch.
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: Some(limit.maximum.unwrap_or(wanted).min(wanted)),
                ..limit
            },
        );
    }
    (getrlimit(Resource::Nofile)
        .current
        .unwrap_or(wanted)
        .min(wanted)
        / 4) as usize
}

#[cfg(not(unix))]
fn room_for_connections() -> usize {
    MAX_CONNECTIONS
}

async fn follow(site: Arc<Site>) {
    loop {
        tokio::time::sleep(FOLLOW_EVERY).await;
        if site.sequence.receiver_count() == 0 {
            continue;
        }
        let reader = site.clone();
        if let Ok(Ok(Some(latest))) =
            tokio::task::spawn_blocking(move || reader.read(StoreReader::sequence)).await
        {
            site.sequence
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
