//! A team's end of the site, for `battleship submit`.

use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::http::{Method, Request, Uri, header};
use battleship_building::{HandIn, Unusable};
use battleship_lang::{Explain, Lang, Text, text};
use futures_util::stream;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use super::downloads::{opened, percent_encoded, write_zip};
use super::uploads::{MOST_FILES, MOST_UPLOAD_BYTES};
use super::{VersionStatus, tls};

const TO_CONNECT: Duration = Duration::from_secs(15);
const FOR_AN_ANSWER: Duration = Duration::from_secs(30);
const FOR_AN_UPLOAD: Duration = Duration::from_secs(1800);
const MOST_ANSWER_BYTES: usize = 4 << 20;
const CHUNK_BYTES: usize = 16 << 10;

pub struct SiteClient {
    runtime: Runtime,
    lang: Lang,
    /// The link, up to its path.
    pub url: String,
    authority: String,
    host: String,
    port: u16,
    secret: String,
    tls: Option<TlsConnector>,
}

/// A hand-in as it is sent.
pub struct Packed {
    name: String,
    entry: Option<String>,
    pub zip: Bytes,
}

/// What `check` would take of this file, folder or zip.
pub fn packed(path: &Path) -> Result<Packed, Unusable> {
    let mut hand_in = HandIn::open(path)?;
    let files = hand_in.with_neighbours()?;
    let zip = write_zip(Cursor::new(Vec::new()), opened(files.into_iter()))?.into_inner();
    let name = dunce::canonicalize(path)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    Ok(Packed {
        name,
        entry: hand_in
            .entry
            .as_ref()
            .map(|entry| entry.to_string_lossy().into()),
        zip: zip.into(),
    })
}

impl SiteClient {
    pub fn new(link: &str, lang: Lang) -> Result<Self, Text> {
        let not_a_link = || text!("submit-not-a-link");
        let uri: Uri = link
            .trim()
            .trim_matches(['<', '>', '"', '\''])
            .parse()
            .map_err(|_| not_a_link())?;
        let (scheme, authority) = uri
            .scheme_str()
            .zip(uri.authority())
            .ok_or_else(not_a_link)?;
        let mut parts = uri
            .path()
            .strip_prefix("/enter/")
            .ok_or_else(not_a_link)?
            .split('/')
            .filter(|part| !part.is_empty());
        let secret = parts.next().ok_or_else(not_a_link)?.into();
        let tls = (scheme == "https").then(|| tls::connector(parts.next()));
        Ok(Self {
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .map_err(|error| error.to_text())?,
            lang,
            url: format!("{scheme}://{authority}"),
            authority: authority.to_string(),
            host: authority.host().trim_matches(['[', ']']).into(),
            port: authority
                .port_u16()
                .unwrap_or(if tls.is_some() { 443 } else { 80 }),
            secret,
            tls,
        })
    }

    /// Returns the version's number, once the site has it on its disk. `sent` counts the bytes meanwhile.
    pub fn upload(&self, packed: &Packed, sent: Arc<AtomicU64>) -> Result<usize, Text> {
        #[derive(Deserialize)]
        struct Receipt {
            version: usize,
        }
        if packed.zip.len() as u64 > MOST_UPLOAD_BYTES {
            return Err(text!(
                "site-upload-too-large",
                most = MOST_UPLOAD_BYTES >> 20,
                files = MOST_FILES
            ));
        }
        let entry = packed
            .entry
            .as_ref()
            .map(|entry| format!("&entry={}", percent_encoded(entry)))
            .unwrap_or_default();
        let path = format!(
            "/api/versions?file=files.zip&name={}{entry}",
            percent_encoded(&packed.name)
        );
        let zip = packed.zip.clone();
        let chunks = (0..zip.len()).step_by(CHUNK_BYTES).map(move |start| {
            let chunk = zip.slice(start..zip.len().min(start + CHUNK_BYTES));
            sent.fetch_add(chunk.len() as u64, SeqCst);
            io::Result::Ok(chunk)
        });
        self.ask(
            Method::PUT,
            &path,
            Body::from_stream(stream::iter(chunks)),
            FOR_AN_UPLOAD,
        )
        .map(|Receipt { version }| version)
    }

    pub fn status(&self, version: usize) -> Result<VersionStatus, Text> {
        self.ask(
            Method::GET,
            &format!("/api/versions/{version}"),
            Body::empty(),
            FOR_AN_ANSWER,
        )
    }

    fn ask<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Body,
        patience: Duration,
    ) -> Result<T, Text> {
        #[derive(Deserialize)]
        struct Complaint {
            error: String,
        }
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(header::HOST, &self.authority)
            .header(header::AUTHORIZATION, format!("Bearer {}", self.secret))
            .header(header::ACCEPT_LANGUAGE, self.lang.code())
            .body(body)
            .map_err(|_| text!("submit-not-a-link"))?;
        let (status, answer) = self
            .runtime
            .block_on(async { timeout(patience, self.send(request)).await? })
            .map_err(
                |error| match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                    Some(rustls::Error::InvalidCertificate(_)) => {
                        text!("submit-wrong-certificate", url = self.url)
                    }
                    _ => text!("submit-unreachable", url = self.url, cause = error),
                },
            )?;
        match (status, serde_json::from_slice::<Complaint>(&answer)) {
            // Only a team's link may upload.
            (404, Ok(_)) => Err(text!("submit-not-a-teams-link")),
            (401, Ok(_)) => Err(text!("site-unknown-link")),
            (_, Ok(Complaint { error })) => Err(Text::untranslated(error)),
            _ => serde_json::from_slice(&answer)
                .map_err(|_| text!("submit-strange-answer", url = self.url, status)),
        }
    }

    async fn send(&self, request: Request<Body>) -> io::Result<(u16, Bytes)> {
        let stream = timeout(
            TO_CONNECT,
            TcpStream::connect((self.host.as_str(), self.port)),
        )
        .await??;
        stream.set_nodelay(true)?;
        let Some(tls) = &self.tls else {
            return exchange(stream, request).await;
        };
        let name = self.host.clone().try_into().map_err(io::Error::other)?;
        exchange(
            timeout(TO_CONNECT, tls.connect(name, stream)).await??,
            request,
        )
        .await
    }
}

async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    request: Request<Body>,
) -> io::Result<(u16, Bytes)> {
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream))
        .await
        .map_err(io::Error::other)?;
    let connection = tokio::spawn(connection);
    let response = sender
        .send_request(request)
        .await
        .map_err(io::Error::other)?;
    let status = response.status().as_u16();
    let answer = to_bytes(Body::new(response.into_body()), MOST_ANSWER_BYTES)
        .await
        .map_err(io::Error::other)?;
    connection.abort();
    Ok((status, answer))
}
