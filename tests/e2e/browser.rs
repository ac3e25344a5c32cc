//! Headless Chromium, through chromedriver.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Process, wait_for};
use crate::outside::has;

/// The head and the body of the response to one request.
pub(crate) fn http(address: &str, request_line: &str, host: &str, body: &str) -> (String, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "{request_line} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head
        .to_lowercase()
        .lines()
        .find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    (head, body)
}

pub(crate) struct Browser {
    address: String,
    session: String,
    _driver: Process,
}

impl Browser {
    pub(crate) fn start() -> Option<Self> {
        if !has("chromium chromedriver") {
            return None;
        }
        let driver = Process::start(Command::new("chromedriver").arg("--port=0"));
        let port = wait_for("its port", || {
            Some(driver.output().split_once("successfully on port ")?.1.split_once('.')?.0.to_owned())
        });
        let mut flags = vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--lang=en"];
        flags.extend(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut browser =
            Self { address: format!("127.0.0.1:{port}"), session: "/session".into(), _driver: driver };
        let wishes =
            json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        let session = browser.post("", &json!({ "capabilities": { "alwaysMatch": wishes } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    #[track_caller]
    fn post(&self, path: &str, body: &Value) -> Value {
        let (head, body) =
            http(&self.address, &format!("POST {}{path}", self.session), &self.address, &body.to_string());
        assert!(head.contains(" 200 "), "{body}");
        serde_json::from_str::<Value>(&body).unwrap()["value"].take()
    }

    pub(crate) fn open(&self, url: &str) {
        self.post("/url", &json!({ "url": url }));
    }

    #[track_caller]
    pub(crate) fn eval(&self, script: &str) -> Value {
        self.post("/execute/sync", &json!({ "script": script, "args": [] }))
    }

    pub(crate) fn count(&self, selector: &str) -> u64 {
        self.eval(&format!("return document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    pub(crate) fn text(&self) -> String {
        self.eval("return document.body.innerText").as_str().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn shows(&self, text: &str) -> String {
        wait_for(text, || Some(self.text()).filter(|page| page.contains(text)))
    }

    /// In one step, as a live page may replace the element at any time.
    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.eval(&format!("document.querySelector({selector:?}).click()"));
    }

    pub(crate) fn press(&self, keys: &str) {
        let presses = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        self.post("/actions", &json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": presses.collect::<Value>() }] }));
    }

    /// All that the console has shown since the last call.
    pub(crate) fn console(&self) -> Vec<Value> {
        self.post("/se/log", &json!({ "type": "browser" })).as_array().unwrap().clone()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("--- the page ---\n{}\n{:?}", self.text(), self.console());
        }
        http(&self.address, &format!("DELETE {}", self.session), &self.address, "");
    }
}
