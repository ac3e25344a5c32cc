//! The requests of a team's terminal, over one connection that is kept.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use battleship_lang::{Lang, Text, text};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, header};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{Connector, DefaultConnector};
use ureq::{Agent, Body, Proxy, RequestBuilder, SendBody};

use crate::link::Link;
use crate::messages::{MOST_FILES, MOST_UPLOAD_BYTES, VersionStatus};
use crate::tls::TlsConnector;

const TO_CONNECT: Duration = Duration::from_secs(15);
const FOR_AN_ANSWER: Duration = Duration::from_secs(30);
const FOR_AN_UPLOAD: Duration = Duration::from_secs(1800);
const MOST_ANSWER_BYTES: u64 = 4 << 20;

pub struct SiteClient {
    agent: Agent,
    link: Link,
    lang: Lang,
}

/// A hand-in as it is sent.
pub struct Packed {
    /// What to call the version.
    pub name: String,
    /// The file in the zip that starts the program, if that is known.
    pub entry: Option<String>,
    pub zip: Vec<u8>,
}

impl SiteClient {
    /// It goes through the proxy that the environment names, unless the site is on this machine.
    pub fn new(link: &str, lang: Lang) -> Result<Self, Text> {
        let link = Link::parse(link).ok_or_else(|| text!("submit-not-a-link"))?;
        let config = Agent::config_builder()
            .proxy(Proxy::try_from_env().filter(|_| !link.is_loopback()))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(TO_CONNECT))
            .timeout_connect(Some(TO_CONNECT))
            .build();
        let connector = DefaultConnector::new().chain(TlsConnector(link.clone()));
        Ok(Self {
            agent: Agent::with_parts(config, connector, DefaultResolver::default()),
            link,
            lang,
        })
    }

    /// The link, up to `/enter/`.
    pub fn url(&self) -> &str {
        &self.link.url
    }

    /// Returns the version's number, once the site has it on its disk. `sent` counts the bytes meanwhile.
    pub fn upload(&self, packed: &Packed, sent: &AtomicU64) -> Result<usize, Text> {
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
        let request = self
            .agent
            .put(format!("{}/api/versions", self.url()))
            .query("file", "files.zip")
            .query("name", &packed.name)
            .query_pairs(packed.entry.iter().map(|entry| ("entry", entry)))
            .header(header::CONTENT_LENGTH, packed.zip.len())
            // Otherwise a site that refuses the link hangs up in mid-upload, and its reason is lost.
            .header(header::EXPECT, "100-continue");
        let mut body = CountedBytes {
            rest: &packed.zip,
            sent,
        };
        let response = self
            .as_the_team(request, FOR_AN_UPLOAD)
            .send(SendBody::from_reader(&mut body));
        self.read(response).map(|Receipt { version }| version)
    }

    pub fn status(&self, version: usize) -> Result<VersionStatus, Text> {
        let request = self
            .agent
            .get(format!("{}/api/versions/{version}", self.url()));
        self.read(self.as_the_team(request, FOR_AN_ANSWER).call())
    }

    fn as_the_team<B>(&self, request: RequestBuilder<B>, patience: Duration) -> RequestBuilder<B> {
        request
            .header(
                header::AUTHORIZATION,
                format!("Bearer {}", self.link.secret),
            )
            .header(header::ACCEPT_LANGUAGE, self.lang.code())
            .config()
            .timeout_global(Some(patience))
            .build()
    }

    fn read<T: DeserializeOwned>(
        &self,
        response: Result<Response<Body>, ureq::Error>,
    ) -> Result<T, Text> {
        #[derive(Deserialize)]
        struct Complaint {
            error: String,
        }
        let response = response.map_err(|error| self.explain(error))?;
        let status = response.status().as_u16();
        let answer = response
            .into_body()
            .into_with_config()
            .limit(MOST_ANSWER_BYTES)
            .read_to_vec()
            .map_err(|error| self.explain(error))?;
        match (status, serde_json::from_slice::<Complaint>(&answer)) {
            // Only a team's link may upload.
            (404, Ok(_)) => Err(text!("submit-not-a-teams-link")),
            (401, Ok(_)) => Err(text!("site-unknown-link")),
            (_, Ok(Complaint { error })) => Err(Text::untranslated(error)),
            _ => serde_json::from_slice(&answer)
                .map_err(|_| text!("submit-strange-answer", url = self.url(), status)),
        }
    }

    fn explain(&self, error: ureq::Error) -> Text {
        let url = self.url();
        let cause = match error {
            ureq::Error::Timeout(_) => io::ErrorKind::TimedOut.into(),
            other => other.into_io(),
        };
        if let Some(rustls::Error::InvalidCertificate(_)) =
            cause.get_ref().and_then(|inner| inner.downcast_ref())
        {
            return text!("submit-wrong-certificate", url);
        }
        let is_used = |proxy: &&Proxy| url.parse().is_ok_and(|uri| !proxy.is_no_proxy(&uri));
        match self.agent.config().proxy().filter(is_used) {
            Some(proxy) => text!(
                "submit-unreachable-by-proxy",
                url,
                proxy = format!("{}:{}", proxy.host(), proxy.port()),
                cause
            ),
            None => text!("submit-unreachable", url, cause),
        }
    }
}

struct CountedBytes<'a> {
    rest: &'a [u8],
    sent: &'a AtomicU64,
}

impl Read for CountedBytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest.read(buffer)?;
        self.sent.fetch_add(count as u64, SeqCst);
        Ok(count)
    }
}
