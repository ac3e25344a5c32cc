//! Headless Chromium and Firefox, through their WebDriver servers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Process, wait_for, wait_until};
use crate::outside::has;

pub(crate) const TAB: &str = "\u{e004}";
pub(crate) const ENTER: &str = "\u{e007}";
pub(crate) const END: &str = "\u{e010}";
pub(crate) const HOME: &str = "\u{e011}";
pub(crate) const LEFT: &str = "\u{e012}";
pub(crate) const RIGHT: &str = "\u{e014}";
pub(crate) const DOWN: &str = "\u{e015}";

/// The host and port that a process has printed.
pub(crate) fn address(process: &Process) -> String {
    wait_for("an address", || Some(process.output().split_once("http://")?.1.split_once('/')?.0.into()))
}

pub(crate) fn get(address: &str, path: &str) -> String {
    http(address, &format!("GET {path}"), address, "").1
}

/// The head and the body of the response to one request.
pub(crate) fn http(address: &str, request_line: &str, host: &str, body: &str) -> (String, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("{request_line} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json");
    stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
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
        let wishes =
            json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        Some(Self::connect(driver, &port, &wishes))
    }

    pub(crate) fn firefox() -> Option<Self> {
        if !has("firefox-esr geckodriver") {
            return None;
        }
        let driver = Process::start(Command::new("geckodriver").args(["--port=0", "--websocket-port=0"]));
        let port = wait_for("its port", || {
            Some(driver.output().split_once("127.0.0.1:")?.1.split_once('\n')?.0.to_owned())
        });
        let binary = std::env::split_paths(&std::env::var_os("PATH")?)
            .find_map(|it| it.join("firefox-esr").canonicalize().ok());
        let prefs = json!({ "intl.accept_languages": "en", "app.shield.optoutstudies.enabled": false });
        let options = json!({ "binary": binary, "args": ["-headless"], "prefs": prefs });
        Some(Self::connect(driver, &port, &json!({ "moz:firefoxOptions": options })))
    }

    /// Each that is installed, one after the other.
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        [Self::start, Self::firefox].into_iter().filter_map(|start| start())
    }

    fn connect(driver: Process, port: &str, wishes: &Value) -> Self {
        let mut browser =
            Self { address: format!("127.0.0.1:{port}"), session: "/session".into(), _driver: driver };
        let session = browser.post("", &json!({ "capabilities": { "alwaysMatch": wishes } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize(1280, 900);
        browser
    }

    pub(crate) fn resize(&self, width: u32, height: u32) {
        self.post("/window/rect", &json!({ "width": width, "height": height }));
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

    /// Later commands go to it.
    pub(crate) fn new_window(&self) {
        let handle = self.post("/window/new", &json!({ "type": "window" }))["handle"].take();
        self.post("/window", &json!({ "handle": handle }));
    }

    pub(crate) fn back(&self) {
        self.post("/back", &json!({}));
    }

    #[track_caller]
    pub(crate) fn eval(&self, script: &str) -> Value {
        self.post("/execute/sync", &json!({ "script": script, "args": [] }))
    }

    pub(crate) fn count(&self, selector: &str) -> u64 {
        self.eval(&format!("return document.querySelectorAll({selector:?}).length")).as_u64().unwrap_or(0)
    }

    /// Empty between two pages.
    pub(crate) fn text(&self) -> String {
        self.eval("return document.body?.innerText").as_str().unwrap_or_default().into()
    }

    #[track_caller]
    pub(crate) fn shows(&self, text: &str) -> String {
        wait_for(text, || Some(self.text()).filter(|page| page.contains(text)))
    }

    /// As a person does: the button is released 100 ms after it was pressed.
    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.stroke("mouse", &[selector]);
    }

    /// Presses a `mouse` or a `touch` on the first element, and releases it on the last.
    #[track_caller]
    pub(crate) fn stroke(&self, pointer: &str, selectors: &[&str]) {
        wait_until(selectors[0], || self.count(selectors[0]) > 0);
        self.eval(&format!(
            "document.querySelector({:?}).scrollIntoView({{ block: 'center' }})",
            selectors[0]
        ));
        let mut actions = Vec::new();
        for selector in selectors {
            let [left, top, width, height] = self.place_of(selector);
            actions.push(json!({ "type": "pointerMove", "x": left + width / 2, "y": top + height / 2 }));
            if actions.len() == 1 {
                actions.push(json!({ "type": "pointerDown", "button": 0 }));
            }
        }
        actions.extend([
            json!({ "type": "pause", "duration": 100 }),
            json!({ "type": "pointerUp", "button": 0 }),
        ]);
        let source = json!({ "type": "pointer", "id": pointer, "parameters": { "pointerType": pointer }, "actions": actions });
        self.post("/actions", &json!({ "actions": [source] }));
    }

    /// Its left, top, width and height in the window.
    #[track_caller]
    pub(crate) fn place_of(&self, selector: &str) -> [i64; 4] {
        let script = format!(
            "const it = document.querySelector({selector:?}).getClientRects()[0]; return [it.x, it.y, it.width, it.height].map(Math.round)"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    #[track_caller]
    pub(crate) fn holds(&self, condition: &str) {
        wait_until(condition, || self.eval(&format!("return Boolean({condition})")) == true);
    }

    pub(crate) fn press(&self, keys: &str) {
        let presses = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        self.post("/actions", &json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": presses.collect::<Value>() }] }));
    }

    /// In Chromium, all that the console has shown since the last call.
    pub(crate) fn console(&self) -> Vec<Value> {
        self.post("/se/log", &json!({ "type": "browser" })).as_array().unwrap().clone()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let script = json!({ "script": "return document.body.innerText", "args": [] }).to_string();
            let (_, page) =
                http(&self.address, &format!("POST {}/execute/sync", self.session), &self.address, &script);
            eprintln!("--- the page ---\n{page}");
        }
        http(&self.address, &format!("DELETE {}", self.session), &self.address, "");
    }
}
