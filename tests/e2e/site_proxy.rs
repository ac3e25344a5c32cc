//! How `submit` and `connect` reach a site: through a proxy or not, and over one connection.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::class::player;
use crate::connect::player_in;
use crate::harness::{Process, Scratch, assert_has};
use crate::site::{RunningSite, link_of, with_a_class};
use crate::students::command;

/// Joins every `CONNECT` to one port of this machine, or refuses it if that is closed.
struct Proxy {
    url: String,
    request_lines: Receiver<String>,
}

impl Proxy {
    fn to(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, request_lines) = mpsc::channel();
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                let lines = BufReader::new(&client).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                sender.send(head[0].clone()).unwrap();
                let Ok(site) = TcpStream::connect(("127.0.0.1", port)) else {
                    client
                        .write_all(b"HTTP/1.1 502 Bad Gateway\r\n\r\n")
                        .unwrap();
                    continue;
                };
                client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                relay(client.try_clone().unwrap(), site.try_clone().unwrap());
                relay(site, client);
            }
        });
        Self { url, request_lines }
    }

    /// Since this was last asked.
    fn requests(&self) -> Vec<String> {
        self.request_lines.try_iter().collect()
    }

    fn submit(&self, dir: &Scratch, link: &str, no_proxy: &str) -> Process {
        self.start(dir, &format!("submit {link} bot.py --measure"), no_proxy)
    }

    fn start(&self, dir: &Scratch, arguments: &str, no_proxy: &str) -> Process {
        Process::start(
            command(dir, arguments)
                .env_remove("ALL_PROXY")
                .env_remove("all_proxy")
                .env("HTTPS_PROXY", &self.url)
                .env("NO_PROXY", no_proxy),
        )
    }
}

fn relay(mut from: TcpStream, mut to: TcpStream) {
    thread::spawn(move || {
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Write);
    });
}

#[test]
fn a_team_goes_through_a_proxy_unless_the_site_is_exempt() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0.0.0.0:0");
    let port: u16 = site.address.rsplit(':').next().unwrap().parse().unwrap();
    let link = link_of(&dir, "curso", "Piratas");
    let at = |host: &str| link.replace(&site.address, &format!("{host}:{port}"));
    // This is no loopback address, and yet it never leads off this machine.
    let distant = at("0.0.0.0");
    let proxy = Proxy::to(port);
    dir.write("bot.py", player("ana"));

    assert_has(&proxy.submit(&dir, &distant, "").succeeds(), &["v1: plays"]);
    assert_eq!(
        proxy.requests(),
        [format!("CONNECT 0.0.0.0:{port} HTTP/1.1")]
    );

    proxy
        .submit(&dir, &distant, "other.test, 0.0.0.0")
        .succeeds();
    proxy.submit(&dir, &at("127.0.0.1"), "").succeeds();
    assert!(proxy.requests().is_empty());

    let relay = proxy.start(&dir, &format!("connect {distant} --dir laptop"), "");
    relay.says("/lab");
    assert_has(
        &player_in(&dir, "laptop", "bot").handshake("").ask("STATE"),
        &["PLACING"],
    );
    assert!(!proxy.requests().is_empty());
    drop(relay);

    let of_another_site = format!("{}/{}", distant.rsplit_once('/').unwrap().0, "A".repeat(43));
    assert_has(
        &proxy.submit(&dir, &of_another_site, "").fails(),
        &["another certificate"],
    );

    drop(site);
    assert_has(
        &proxy.submit(&dir, &distant, "").fails(),
        &["through the proxy 127.0.0.1:", "NO_PROXY"],
    );
}

#[test]
fn a_large_upload_arrives_under_its_name_or_is_told_why_not() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    let mut noise = 1_u32;
    let incompressible = (0..8 << 20).map(|_| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        noise.to_be_bytes()[0]
    });
    dir.write("c++&ñ=%41/table.dat", incompressible.collect::<Vec<u8>>());
    dir.write("c++&ñ=%41/bot.py", player("ana"));
    let submit =
        |link: &str| Process::start(&mut command(&dir, &format!("submit {link} c++&ñ=%41")));

    assert_has(&submit(&format!("{link}0")).fails(), &["has been replaced"]);
    assert_has(&submit(&site.teachers_link).fails(), &["not a team's"]);
    submit(&link).succeeds();
    assert_has(&site.page(&site.sign_in(&link), "/"), &["c++&amp;ñ=%41"]);
}
