//! The requests of a team's terminal, over one connection that is kept.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use battleship_lang::{Lang, Text, text};
use battleship_protocol::relay::{self, Errand, LONGEST_SILENCE, Parcel, ReturnParcel};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, header};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{Connector, DefaultConnector};
use ureq::{Agent, Body, Proxy, RequestBuilder, SendBody};

use crate::link::Link;
use crate::messages::{MOST_FILES, MOST_UPLOAD_BYTES, RunStatus, VersionStatus};
use crate::tls::TlsConnector;

const TO_CONNECT: Duration = Duration::from_secs(15);
const FOR_AN_ANSWER: Duration = Duration::from_secs(30);
const FOR_AN_UPLOAD: Duration = Duration::from_secs(1800);
/// A parcel can be sent again, so a line that has died silently is given up soon.
const FOR_A_PARCEL: Duration = Duration::from_secs(10);
/// Less than a server keeps an idle connection.
const LONGEST_IDLE: Duration = Duration::from_secs(8);
const MOST_ANSWER_BYTES: u64 = 16 << 20;

pub struct SiteClient {
    agent: Agent,
    link: Link,
    lang: Lang,
}

/// Why a parcel got no answer.
pub enum Fault {
    /// Sending it again would not help.
    Refused(Text),
    Passing(Text),
}

/// What came back in place of an answer.
enum Failure {
    NoAnswer(ureq::Error),
    /// The site has refused, with this status and in these words.
    Complaint(u16, String),
    NotOurs(u16),
}

enum Unreachable {
    WrongCertificate,
    ByProxy { proxy: String, cause: io::Error },
    Directly(io::Error),
}

/// A hand-in as it is sent.
pub struct Packed {
    /// What to call the version.
    pub name: String,
    /// The file in the zip that starts the program, if that is known.
    pub entry: Option<String>,
    pub zip: Vec<u8>,
    /// It is meant for a milestone whose deadline has passed.
    pub is_late: bool,
    /// The name of that one, where several take late work.
    pub milestone: Option<String>,
}

impl SiteClient {
    pub fn new(link: &str, lang: Lang) -> Result<Self, Text> {
        let link = Link::parse(link).ok_or_else(|| text!("submit-not-a-link"))?;
        Ok(Self::of(link, lang))
    }

    /// For a link, or the address of a plain server.
    pub fn for_parcels(address: &str, lang: Lang) -> Result<Self, Text> {
        let link = Link::parse_any(address).ok_or_else(|| text!("connect-not-an-address"))?;
        Ok(Self::of(link, lang))
    }

    /// It goes through the proxy that the environment names, unless the server is on this machine.
    fn of(link: Link, lang: Lang) -> Self {
        let config = Agent::config_builder()
            .proxy(Proxy::try_from_env().filter(|_| !link.is_loopback()))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_age(LONGEST_IDLE)
            .timeout_resolve(Some(TO_CONNECT))
            .timeout_connect(Some(TO_CONNECT))
            .build();
        let connector = DefaultConnector::new().chain(TlsConnector(link.clone()));
        Self {
            agent: Agent::with_parts(config, connector, DefaultResolver::default()),
            link,
            lang,
        }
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
        let late = packed.is_late.then_some(("late", "true"));
        let milestone = packed.milestone.as_deref().map(|name| ("milestone", name));
        let Receipt { version } =
            self.send_files("versions", late.into_iter().chain(milestone), packed, sent)?;
        Ok(version)
    }

    /// Has the site play one game with these files, `against` a rival of that name or else the usual one.
    pub fn run(
        &self,
        packed: &Packed,
        against: Option<&str>,
        sent: &AtomicU64,
    ) -> Result<RunStatus, Text> {
        self.send_files("runs", against.map(|name| ("against", name)), packed, sent)
    }

    fn send_files<'a, T: DeserializeOwned>(
        &self,
        list: &str,
        query: impl IntoIterator<Item = (&'a str, &'a str)>,
        packed: &Packed,
        sent: &AtomicU64,
    ) -> Result<T, Text> {
        if packed.zip.len() as u64 > MOST_UPLOAD_BYTES {
            return Err(text!(
                "site-upload-too-large",
                most = MOST_UPLOAD_BYTES >> 20,
                files = MOST_FILES
            ));
        }
        let request = self
            .agent
            .put(format!("{}/api/{list}", self.url()))
            .query("file", "files.zip")
            .query("name", &packed.name)
            .query_pairs(packed.entry.iter().map(|entry| ("entry", entry)))
            .query_pairs(query)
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
        read(response).map_err(|failure| self.explain_to_a_team(failure))
    }

    pub fn status(&self, version: usize) -> Result<VersionStatus, Text> {
        self.get(&format!("versions/{version}"))
    }

    /// `None` if a newer run has taken its place, or the site has restarted.
    pub fn status_of_a_run(&self, ticket: u64) -> Result<Option<RunStatus>, Text> {
        self.get(&format!("runs/{ticket}"))
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Text> {
        let request = self.agent.get(format!("{}/api/{path}", self.url()));
        read(self.as_the_team(request, FOR_AN_ANSWER).call())
            .map_err(|failure| self.explain_to_a_team(failure))
    }

    pub fn exchange(&self, parcel: &Parcel) -> Result<ReturnParcel, Fault> {
        let url = self.url();
        let patience = match parcel.errand {
            Errand::Listen => LONGEST_SILENCE + FOR_A_PARCEL,
            Errand::Greet | Errand::Send(_) => FOR_A_PARCEL,
        };
        let request = self.agent.post(format!("{url}{}", relay::PATH));
        let request = request.header(header::CONTENT_TYPE, "application/json");
        let body = serde_json::to_vec(parcel).expect("all its keys are text");
        read(self.as_the_team(request, patience).send(&body)).map_err(|failure| match failure {
            Failure::Complaint(429 | 500.., words) => Fault::Passing(Text::untranslated(words)),
            Failure::Complaint(_, words) => Fault::Refused(Text::untranslated(words)),
            // A proxy's page, or that of a network that wants a sign-in.
            Failure::NotOurs(status) => {
                Fault::Passing(text!("connect-strange-answer", url, status))
            }
            Failure::NoAnswer(error) => match self.cause_of(error) {
                Unreachable::WrongCertificate => {
                    Fault::Refused(text!("submit-wrong-certificate", url))
                }
                Unreachable::ByProxy { proxy, cause } => {
                    Fault::Passing(text!("connect-unreachable-by-proxy", url, proxy, cause))
                }
                Unreachable::Directly(cause) if speaks_no_tls(&cause) => {
                    Fault::Passing(text!("connect-speaks-no-https", url))
                }
                Unreachable::Directly(cause) => {
                    Fault::Passing(text!("connect-unreachable", url, cause))
                }
            },
        })
    }

    fn as_the_team<B>(&self, request: RequestBuilder<B>, patience: Duration) -> RequestBuilder<B> {
        let with_the_secret = match &self.link.secret {
            Some(secret) => request.header(header::AUTHORIZATION, format!("Bearer {secret}")),
            None => request,
        };
        with_the_secret
            .header(header::ACCEPT_LANGUAGE, self.lang.code())
            .config()
            .timeout_global(Some(patience))
            .build()
    }

    fn explain_to_a_team(&self, failure: Failure) -> Text {
        let url = self.url();
        match failure {
            // Only a team's link may upload.
            Failure::Complaint(404, _) => text!("submit-not-a-teams-link"),
            Failure::Complaint(401, _) => text!("site-unknown-link"),
            Failure::Complaint(_, words) => Text::untranslated(words),
            Failure::NotOurs(status) => text!("submit-strange-answer", url, status),
            Failure::NoAnswer(error) => match self.cause_of(error) {
                Unreachable::WrongCertificate => text!("submit-wrong-certificate", url),
                Unreachable::ByProxy { proxy, cause } => {
                    text!("submit-unreachable-by-proxy", url, proxy, cause)
                }
                Unreachable::Directly(cause) => text!("submit-unreachable", url, cause),
            },
        }
    }

    fn cause_of(&self, error: ureq::Error) -> Unreachable {
        let cause = match error {
            ureq::Error::Timeout(_) => io::ErrorKind::TimedOut.into(),
            other => other.into_io(),
        };
        if let Some(rustls::Error::InvalidCertificate(_)) =
            cause.get_ref().and_then(|inner| inner.downcast_ref())
        {
            return Unreachable::WrongCertificate;
        }
        let is_used = |proxy: &&Proxy| self.url().parse().is_ok_and(|uri| !proxy.is_no_proxy(&uri));
        match self.agent.config().proxy().filter(is_used) {
            Some(proxy) => Unreachable::ByProxy {
                proxy: format!("{}:{}", proxy.host(), proxy.port()),
                cause,
            },
            None => Unreachable::Directly(cause),
        }
    }
}

fn speaks_no_tls(cause: &io::Error) -> bool {
    let error = cause.get_ref().and_then(|inner| inner.downcast_ref());
    matches!(
        error,
        Some(rustls::Error::InvalidMessage(
            rustls::InvalidMessage::InvalidContentType
        ))
    )
}

fn read<T: DeserializeOwned>(response: Result<Response<Body>, ureq::Error>) -> Result<T, Failure> {
    #[derive(Deserialize)]
    struct Complaint {
        error: String,
    }
    let response = response.map_err(Failure::NoAnswer)?;
    let status = response.status().as_u16();
    let body = response
        .into_body()
        .into_with_config()
        .limit(MOST_ANSWER_BYTES);
    let answer = body.read_to_vec().map_err(Failure::NoAnswer)?;
    serde_json::from_slice(&answer).map_err(|_| match serde_json::from_slice(&answer) {
        Ok(Complaint { error }) => Failure::Complaint(status, error),
        Err(_) => Failure::NotOurs(status),
    })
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
