//! A web server's thread, which accepts connections and ends those that stall.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use battleship_lang::{Lang, tr};
use futures_util::future::{Either, select};
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use crate::connections::{Connection, Connections, room_for_connections};

/// A player's request takes a thread for as long as it waits for the mailbox.
const MAX_THREADS: usize = 32;
/// For the start of a request, and for TLS's handshake.
const PATIENCE: Duration = Duration::from_secs(15);
/// A connection takes no new request after this, or after half its lifetime, so that none begins just before the end of its life.
const KEPT_ALIVE: Duration = Duration::from_secs(60);
const FIRST_BYTE_OF_TLS: u8 = 0x16;

pub(crate) struct Listener {
    pub(crate) runtime: Runtime,
    pub(crate) address: SocketAddr,
    socket: tokio::net::TcpListener,
    thread_name: &'static str,
}

#[derive(Clone)]
pub(crate) struct Manner {
    /// Every connection is dropped at this age, stalled or not.
    pub(crate) lifetime: Duration,
    pub(crate) tls: Option<TlsAcceptor>,
}

impl Listener {
    pub(crate) fn bind(address: SocketAddr, thread_name: &'static str) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MAX_THREADS)
            .thread_name(thread_name)
            .build()?;
        let socket = TcpListener::bind(address)?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
        Ok(Self {
            runtime,
            address,
            socket,
            thread_name,
        })
    }

    /// On a thread of its own, until the process ends.
    pub(crate) fn serve(self, router: Router, manner: Manner) -> io::Result<()> {
        let thread = std::thread::Builder::new().name(self.thread_name.into());
        thread
            .spawn(move || self.runtime.block_on(accept(self.socket, router, manner)))
            .map(drop)
    }
}

async fn accept(socket: tokio::net::TcpListener, router: Router, manner: Manner) {
    let mut connections = Connections::new(room_for_connections());
    loop {
        let Ok((stream, peer)) = socket.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        // Without this, replies are only a little slower.
        let _ = stream.set_nodelay(true);
        match connections.admit(peer.ip().to_canonical()) {
            Some(connection) => {
                let work = timeout(
                    manner.lifetime,
                    open(stream, connection.clone(), router.clone(), manner.clone()),
                );
                tokio::spawn(async move {
                    drop(select(pin!(work), pin!(connection.must_close.notified())).await)
                });
            }
            None => {
                _ = stream.try_write(
                    plain_reply("503 Service Unavailable", |lang| tr!(lang, "site-too-busy"))
                        .as_bytes(),
                )
            }
        }
        // Whichever has had to make way closes now.
        tokio::task::yield_now().await;
    }
}

/// In every language, as nothing is known of its reader.
fn plain_reply(status: &str, words: impl Fn(Lang) -> String) -> String {
    let body: String = Lang::all().map(|lang| words(lang) + "\n").collect();
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
}

async fn open(
    mut stream: TcpStream,
    connection: Arc<Connection>,
    router: Router,
    manner: Manner,
) -> io::Result<()> {
    let kept_alive = KEPT_ALIVE.min(manner.lifetime / 2);
    let Some(tls) = &manner.tls else {
        return answer(stream, connection, router, kept_alive).await;
    };
    let mut start = [0; 4096];
    timeout(PATIENCE, stream.peek(&mut start[..1])).await??;
    if start[0] == FIRST_BYTE_OF_TLS {
        answer(
            timeout(PATIENCE, tls.accept(stream)).await??,
            connection,
            router,
            kept_alive,
        )
        .await
    } else {
        // Closing with the request unread would lose the reply.
        let _ = stream.read(&mut start).await?;
        stream
            .write_all(
                plain_reply("400 Bad Request", |lang| tr!(lang, "site-only-https")).as_bytes(),
            )
            .await
    }
}

async fn answer(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    connection: Arc<Connection>,
    router: Router,
    kept_alive: Duration,
) -> io::Result<()> {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        connection.note_request();
        request.extensions_mut().insert(connection.address);
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(64 << 10);
    let mut requests = pin!(builder.serve_connection(TokioIo::new(stream), service));
    if let Either::Left((ended, _)) = select(requests.as_mut(), pin!(sleep(kept_alive))).await {
        return ended.map_err(io::Error::other);
    }
    requests.as_mut().graceful_shutdown();
    requests.await.map_err(io::Error::other)
}
