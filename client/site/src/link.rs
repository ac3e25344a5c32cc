//! A team's link, as it was pasted: `URL/enter/SECRET`, and then `/FINGERPRINT` if the site has a certificate of its own.

use std::net::IpAddr;

use ureq::http::Uri;

#[derive(Debug, Clone)]
pub(crate) struct Link {
    /// The part of the link before `/enter/`.
    pub(crate) url: String,
    pub(crate) host: String,
    /// `None` in the address of a plain server.
    pub(crate) secret: Option<String>,
    pub(crate) fingerprint: Option<String>,
}

impl Link {
    pub(crate) fn parse(pasted: &str) -> Option<Self> {
        Self::parse_any(pasted).filter(|link| link.secret.is_some())
    }

    /// Also a server's address, with or without `http://` and the page that it was copied from.
    pub(crate) fn parse_any(pasted: &str) -> Option<Self> {
        let pasted = pasted.trim().trim_matches(['<', '>', '"', '\'']);
        let scheme = if pasted.contains("://") {
            ""
        } else {
            "http://"
        };
        let uri: Uri = format!("{scheme}{pasted}").parse().ok()?;
        let scheme = uri
            .scheme_str()
            .filter(|scheme| ["http", "https"].contains(scheme))?;
        let path = uri.path().trim_end_matches('/');
        let without_its_page = || {
            ["/live/play", "/live/lab", "/play", "/lab"]
                .iter()
                .find_map(|page| path.strip_suffix(page))
        };
        let (prefix, keys) = path
            .rsplit_once("/enter/")
            .unwrap_or((without_its_page().unwrap_or(path), ""));
        let mut parts = keys
            .split('/')
            .filter(|part| !part.is_empty())
            .map(String::from);
        Some(Self {
            url: format!("{scheme}://{}{prefix}", uri.authority()?),
            host: host_of(&uri).into(),
            secret: parts.next(),
            fingerprint: parts.next(),
        })
    }

    pub(crate) fn is_loopback(&self) -> bool {
        match self.host.parse::<IpAddr>() {
            Ok(address) => address.to_canonical().is_loopback(),
            Err(_) => self
                .host
                .rsplit('.')
                .next()
                .is_some_and(|last| last.eq_ignore_ascii_case("localhost")),
        }
    }
}

/// Without the brackets of an IPv6 address.
pub(crate) fn host_of(uri: &Uri) -> &str {
    uri.host().unwrap_or_default().trim_matches(['[', ']'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_as_a_mail_quotes_it() {
        let link = Link::parse(" <https://[::1]:8080/enter/abc/xyz/>\n").unwrap();
        assert_eq!(
            [&*link.url, &link.host, &link.secret.unwrap()],
            ["https://[::1]:8080", "::1", "abc"]
        );
        assert_eq!(link.fingerprint.as_deref(), Some("xyz"));
        let link = Link::parse("https://a.test/enter/Barcos/enter/abc").unwrap();
        assert_eq!(
            [link.url, link.secret.unwrap()],
            ["https://a.test/enter/Barcos", "abc"]
        );
        for other in [
            "bot.py",
            "https://a.test/",
            "https://a.test/enter/",
            "ftp://a.test/enter/abc",
        ] {
            assert!(Link::parse(other).is_none(), "{other}");
        }
    }

    #[test]
    fn a_servers_address_is_read_as_it_is_typed_or_copied() {
        for typed in [
            "aula-3:8080",
            "http://aula-3:8080/",
            "HTTP://aula-3:8080/play",
            "http://aula-3:8080/lab#key",
        ] {
            let link = Link::parse_any(typed).unwrap();
            assert_eq!(
                (&*link.url, link.secret),
                ("http://aula-3:8080", None),
                "{typed}"
            );
        }
    }

    #[test]
    fn loopback_is_known_by_address_and_by_name() {
        let is_loopback = |host| {
            Link::parse(&format!("http://{host}/enter/abc"))
                .unwrap()
                .is_loopback()
        };
        assert_eq!(
            ["127.0.0.2:80", "[::1]", "LocalHost", "class.localhost"].map(is_loopback),
            [true; 4]
        );
        assert_eq!(["192.0.2.1", "localhost.test"].map(is_loopback), [false; 2]);
    }
}
