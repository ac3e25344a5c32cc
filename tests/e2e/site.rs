//! A class's site that is open, and asking it as a browser would.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::harness::{Process, Scratch, wait_for};
use crate::students::{TINY_RULES, command, json_of, scratch, start};

pub(crate) const ROSTER: &str =
    "Alumno;Equipo\nAna Ruiz;Piratas\nBeto Paz;Piratas\nCaro Muñoz;Krakens\nDani Gil;Ausentes\n";
/// The ids of its teams, which come after the ladder's three bots.
pub(crate) const PIRATAS: usize = 3;
pub(crate) const KRAKENS: usize = 4;

pub(crate) struct RunningSite {
    pub(crate) process: Process,
    pub(crate) teachers_link: String,
    /// Its host and port.
    pub(crate) address: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    /// In lower case.
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

/// With a class in `folder`, as `class new` makes it but for its short games, and how few they are.
pub(crate) fn new_class(dir: &Scratch, folder: &str, flags: &str) {
    dir.write("alumnos.csv", ROSTER);
    dir.run(&format!("class new {folder} {flags}"));
    dir.write(&format!("{folder}/tiny.toml"), TINY_RULES);
    let file = format!("{folder}/class.toml");
    let settings = fs::read_to_string(dir.path(&file)).unwrap();
    dir.write(
        &file,
        settings
            .replace(
                "rules = \"classic\"",
                "rules = 'tiny.toml'\nfleets = 12\nladder_games = 4",
            )
            .replace("games = 10", "games = 2"),
    );
}

/// With `curso`, made from the roster.
pub(crate) fn with_a_class() -> Option<Scratch> {
    let dir = scratch()?;
    new_class(&dir, "curso", "--roster alumnos.csv");
    Some(dir)
}

/// Its versions play until they are no longer provisional.
pub(crate) fn with_a_longer_ladder() -> Option<Scratch> {
    let dir = with_a_class()?;
    let settings = fs::read_to_string(dir.path("curso/class.toml")).unwrap();
    dir.write(
        "curso/class.toml",
        settings.replace("ladder_games = 4", "ladder_games = 30"),
    );
    Some(dir)
}

impl RunningSite {
    pub(crate) fn open(dir: &Scratch, arguments: &str) -> Self {
        Self::of(start(dir, &format!("class open {arguments}")))
    }

    pub(crate) fn of(process: Process) -> Self {
        process.says("Ctrl-C");
        let teachers_link = process
            .output()
            .split_whitespace()
            .rfind(|word| word.contains("/enter/"))
            .unwrap()
            .to_owned();
        let address = teachers_link.split('/').nth(2).unwrap().into();
        Self {
            process,
            teachers_link,
            address,
        }
    }

    /// `headers` are whole lines.
    pub(crate) fn ask(&self, request_line: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = if headers.contains("Content-Length") {
            String::new()
        } else {
            format!("Content-Length: {}\r\n", body.len())
        };
        let head = format!(
            "{request_line} HTTP/1.0\r\nHost: {}\r\n{length}{headers}\r\n",
            self.address
        );
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reply = Vec::new();
        // A refusal may come before the request has been read, and the connection is then reset.
        let _ = stream.read_to_end(&mut reply);
        let end = reply
            .windows(4)
            .position(|bytes| bytes == b"\r\n\r\n")
            .unwrap();
        let head = String::from_utf8_lossy(&reply[..end]).to_lowercase();
        Reply {
            status: head[9..12].parse().unwrap(),
            head,
            body: reply[end + 4..].into(),
        }
    }

    /// The header with which a browser asks once it has opened this `link`.
    pub(crate) fn sign_in(&self, link: &str) -> String {
        let reply = self.ask(
            &format!("GET {}", &link[link.find("/enter/").unwrap()..]),
            "",
            b"",
        );
        reply.cookie()
    }

    #[track_caller]
    pub(crate) fn page(&self, cookie: &str, path: &str) -> String {
        let reply = self.ask(&format!("GET {path}"), cookie, b"");
        assert_eq!(reply.status, 200, "{path}: {}", reply.text());
        reply.text()
    }

    pub(crate) fn shows(&self, cookie: &str, path: &str, text: &str) -> String {
        wait_for(text, || {
            // Any oftener would be a flood.
            std::thread::sleep(std::time::Duration::from_millis(20));
            Some(self.page(cookie, path)).filter(|page| page.contains(text))
        })
    }

    pub(crate) fn post(&self, cookie: &str, path: &str, form: &str) -> Reply {
        self.ask(
            &format!("POST {path}"),
            &format!("{cookie}Content-Type: application/x-www-form-urlencoded\r\n"),
            form.as_bytes(),
        )
    }

    pub(crate) fn post_files(&self, cookie: &str, path: &str, files: &[(&str, &[u8])]) -> Reply {
        let part = |(name, content): &(&str, &[u8])| {
            [format!("--edge\r\nContent-Disposition: form-data; name=\"files\"; filename=\"{name}\"\r\n\r\n").as_bytes(), content, b"\r\n"].concat()
        };
        let body = [
            files.iter().flat_map(part).collect(),
            b"--edge--\r\n".to_vec(),
        ]
        .concat();
        self.ask(
            &format!("POST {path}"),
            &format!("{cookie}Content-Type: multipart/form-data; boundary=edge\r\n"),
            &body,
        )
    }
}

impl Reply {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub(crate) fn cookie(&self) -> String {
        format!(
            "Cookie: {}\r\n",
            self.head
                .split_once("set-cookie: ")
                .unwrap()
                .1
                .split(';')
                .next()
                .unwrap()
        )
    }
}

/// That of the student with this name, or of the first member of the team with it.
pub(crate) fn link_of(dir: &Scratch, folder: &str, name: &str) -> String {
    let links = dir.run(&format!("class links {folder}"));
    let mut rows = csv::Reader::from_reader(links.as_bytes())
        .into_records()
        .map(Result::unwrap);
    rows.find(|row| &row[0] == name || &row[3] == name).unwrap()[2].into()
}

/// Hands in `bot.py` with this source, and returns the verdict.
pub(crate) fn submit(dir: &Scratch, link: &str, source: &str) -> Value {
    dir.write("bot.py", source);
    json_of(&mut command(dir, &format!("submit {link} bot.py --json")))
}
