//! Headless Chromium and Firefox, through their WebDriver servers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
    TouchActions,
};
use fantoccini::error::CmdError;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::harness::{Process, wait_for, wait_until};
use crate::outside::has;

pub(crate) const TAB: &str = "\u{e004}";
pub(crate) const ENTER: &str = "\u{e007}";
pub(crate) const END: &str = "\u{e010}";
pub(crate) const HOME: &str = "\u{e011}";
pub(crate) const LEFT: &str = "\u{e012}";
pub(crate) const RIGHT: &str = "\u{e014}";
pub(crate) const DOWN: &str = "\u{e015}";

/// Scrolls to `selector`. If the next press is not on it, the page gets none of that press, and is marked `data-missed`.
const AIM: &str = "
    const page = document.documentElement;
    document.querySelector(selector).scrollIntoView({ block: 'center' });
    addEventListener('pointerdown', ({ x, y }) => {
        const box = document.querySelector(selector)?.getClientRects()[0];
        page.toggleAttribute('data-missed', !box || x < box.left || x > box.right || y < box.top || y > box.bottom);
    }, { capture: true, once: true });
    for (const kind of ['pointerdown', 'mousedown', 'click'])
        addEventListener(kind, function ignore(event) {
            if (!page.hasAttribute('data-missed')) return removeEventListener(kind, ignore, true);
            event.preventDefault();
            event.stopPropagation();
        }, true);";

/// The host and port that a process has printed.
pub(crate) fn address(process: &Process) -> String {
    wait_for("an address", || {
        Some(
            process
                .output()
                .split_once("http://")?
                .1
                .split_once('/')?
                .0
                .into(),
        )
    })
}

pub(crate) fn get(address: &str, path: &str) -> String {
    http(address, &format!("GET {path}"), address, "").1
}

/// The head and the body of the response to one request.
pub(crate) fn http(address: &str, request_line: &str, host: &str, body: &str) -> (String, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("{request_line} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json");
    stream
        .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .unwrap();
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    let mut body = String::new();
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head
        .to_lowercase()
        .lines()
        .find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut body)
        .unwrap();
    (head, body)
}

pub(crate) struct Browser {
    client: Client,
    runtime: Runtime,
    /// Where the driver listens.
    address: String,
    _driver: Process,
}

impl Browser {
    pub(crate) fn start() -> Option<Self> {
        if !has("chromium chromedriver") {
            return None;
        }
        let driver = Process::start(Command::new("chromedriver").arg("--port=0"));
        let port = wait_for("its port", || {
            Some(
                driver
                    .output()
                    .split_once("successfully on port ")?
                    .1
                    .split_once('.')?
                    .0
                    .to_owned(),
            )
        });
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--lang=en",
        ];
        flags.extend([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        flags.extend(
            rustix::process::geteuid()
                .is_root()
                .then_some("--no-sandbox"),
        );
        let wishes = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        Some(Self::connect(driver, &port, &wishes))
    }

    pub(crate) fn firefox() -> Option<Self> {
        if !has("firefox-esr geckodriver") {
            return None;
        }
        let driver =
            Process::start(Command::new("geckodriver").args(["--port=0", "--websocket-port=0"]));
        let port = wait_for("its port", || {
            Some(
                driver
                    .output()
                    .split_once("127.0.0.1:")?
                    .1
                    .split_once('\n')?
                    .0
                    .to_owned(),
            )
        });
        let binary = std::env::split_paths(&std::env::var_os("PATH")?)
            .find_map(|folder| folder.join("firefox-esr").canonicalize().ok());
        let prefs =
            json!({ "intl.accept_languages": "en", "app.shield.optoutstudies.enabled": false });
        let options = json!({ "binary": binary, "args": ["-headless"], "prefs": prefs });
        Some(Self::connect(
            driver,
            &port,
            &json!({ "moz:firefoxOptions": options }),
        ))
    }

    /// Each that is installed, one after the other.
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        [Self::start, Self::firefox]
            .into_iter()
            .filter_map(|start| start())
    }

    fn connect(driver: Process, port: &str, wishes: &Value) -> Self {
        let address = format!("127.0.0.1:{port}");
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(wishes.as_object().unwrap().clone());
        let client = runtime
            .block_on(builder.connect(&format!("http://{address}")))
            .unwrap();
        let browser = Self {
            client,
            runtime,
            address,
            _driver: driver,
        };
        browser.resize(1280, 900);
        browser
    }

    #[track_caller]
    fn run<T>(&self, command: impl Future<Output = Result<T, CmdError>>) -> T {
        self.runtime.block_on(command).unwrap()
    }

    pub(crate) fn resize(&self, width: u32, height: u32) {
        self.run(self.client.set_window_size(width, height));
    }

    pub(crate) fn open(&self, url: &str) {
        self.run(self.client.goto(url));
        // A link's own page leads on at once.
        if url.contains("/enter/") {
            self.holds(
                "!document.querySelector('#entering') && document.readyState === 'complete'",
            );
        }
    }

    pub(crate) fn reload(&self) {
        self.run(self.client.refresh());
    }

    /// Closes the window that commands go to. They then go to the first.
    pub(crate) fn close_window(&self) {
        self.run(self.client.close_window());
        self.to_the_first_window();
    }

    pub(crate) fn to_the_first_window(&self) {
        let first = self.run(self.client.windows()).remove(0);
        self.run(self.client.switch_to_window(first));
    }

    /// In Chromium: a phone's screen of exactly this size, which takes touches.
    pub(crate) fn be_a_phone(&self, width: u32, height: u32) {
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true }),
        );
        self.devtools(
            "Emulation.setTouchEmulationEnabled",
            json!({ "enabled": true }),
        );
    }

    /// In Chromium: a finger that moves in small steps, which the browser may take for scrolling.
    pub(crate) fn drag_a_finger(&self, from: &str, to: &str) {
        const STEPS: i64 = 12;
        self.has_settled();
        let [from, to] = [from, to].map(|selector| {
            let [left, top, width, height] = self.place_of(selector);
            (left + width / 2, top + height / 2)
        });
        let touch = |kind: &str, points: Value| {
            self.devtools(
                "Input.dispatchTouchEvent",
                json!({ "type": kind, "touchPoints": points }),
            )
        };
        for step in 0..=STEPS {
            let point = json!({ "x": from.0 + (to.0 - from.0) * step / STEPS, "y": from.1 + (to.1 - from.1) * step / STEPS });
            touch(
                if step == 0 { "touchStart" } else { "touchMove" },
                json!([point]),
            );
        }
        touch("touchEnd", json!([]));
    }

    fn devtools(&self, command: &str, parameters: Value) {
        self.beyond_the_standard(
            "goog/cdp/execute",
            &json!({ "cmd": command, "params": parameters }),
        );
    }

    #[track_caller]
    fn beyond_the_standard(&self, path: &str, request: &Value) -> Value {
        let session = self.run(self.client.session_id()).unwrap();
        let (head, body) = http(
            &self.address,
            &format!("POST /session/{session}/{path}"),
            &self.address,
            &request.to_string(),
        );
        assert!(head.contains(" 200 "), "{body}");
        serde_json::from_str::<Value>(&body).unwrap()["value"].take()
    }

    /// Whether all of this element is in the window, and above any pinned controls.
    pub(crate) fn is_in_view(&self, selector: &str) -> bool {
        let [_, top, _, height] = self.place_of(selector);
        let bottom = self.eval("return Math.round(document.querySelector('.pinned')?.getBoundingClientRect().top ?? innerHeight)");
        top >= 0 && top + height <= bottom.as_i64().unwrap() + 1
    }

    /// Later commands go to it.
    pub(crate) fn new_window(&self) {
        let window = self.run(self.client.new_window(false));
        self.run(self.client.switch_to_window(window.handle));
    }

    /// A file, or a folder, for an `<input type=file>`.
    pub(crate) fn choose_files(&self, selector: &str, path: &std::path::Path) {
        let input = self.run(self.client.find(fantoccini::Locator::Css(selector)));
        self.run(input.send_keys(path.to_str().unwrap()));
    }

    pub(crate) fn back(&self) {
        self.run(self.client.back());
    }

    #[track_caller]
    pub(crate) fn eval(&self, script: &str) -> Value {
        self.run(self.client.execute(script, Vec::new()))
    }

    pub(crate) fn count(&self, selector: &str) -> u64 {
        self.eval(&format!(
            "return document.querySelectorAll({selector:?}).length"
        ))
        .as_u64()
        .unwrap_or(0)
    }

    /// Empty between two pages.
    pub(crate) fn text(&self) -> String {
        self.eval("return document.body?.innerText")
            .as_str()
            .unwrap_or_default()
            .into()
    }

    #[track_caller]
    pub(crate) fn shows(&self, text: &str) -> String {
        wait_for(text, || {
            Some(self.text()).filter(|page| page.contains(text))
        })
    }

    /// As a person does: the button is released 100 ms after it was pressed.
    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        self.stroke("mouse", &[selector]);
        // A class's script sends its forms, which the driver does not wait for.
        self.holds("!document.querySelector('[data-sending]')");
    }

    /// Presses a `mouse` or a `touch` on the first element, and releases it on the last.
    #[track_caller]
    pub(crate) fn stroke(&self, pointer: &str, selectors: &[&str]) {
        wait_until(selectors[0], || {
            self.count(selectors[0]) > 0 && self.lands_a_stroke(pointer, selectors)
        });
    }

    /// A live page may move between the aim and the press. A person would see that, so such a press does nothing.
    #[track_caller]
    fn lands_a_stroke(&self, pointer: &str, selectors: &[&str]) -> bool {
        self.has_settled();
        self.eval(&format!("const selector = {:?}; {AIM}", selectors[0]));
        let move_to = |selector: &&str| {
            let [left, top, width, height] = self.place_of(selector);
            PointerAction::MoveTo {
                duration: None,
                x: (left + width / 2) as f64,
                y: (top + height / 2) as f64,
            }
        };
        let mut steps: Vec<PointerAction> = selectors.iter().map(move_to).collect();
        steps.insert(
            1,
            PointerAction::Down {
                button: MOUSE_BUTTON_LEFT,
            },
        );
        steps.push(PointerAction::Pause {
            duration: Duration::from_millis(100),
        });
        steps.push(PointerAction::Up {
            button: MOUSE_BUTTON_LEFT,
        });
        if pointer == "touch" {
            self.run(
                self.client.perform_actions(
                    steps
                        .into_iter()
                        .fold(TouchActions::new(pointer.into()), InputSource::then),
                ),
            );
        } else {
            self.run(
                self.client.perform_actions(
                    steps
                        .into_iter()
                        .fold(MouseActions::new(pointer.into()), InputSource::then),
                ),
            );
        }
        self.count("[data-missed]") == 0
    }

    /// Its left, top, width and height in the window.
    #[track_caller]
    pub(crate) fn place_of(&self, selector: &str) -> [i64; 4] {
        let script = format!(
            "const box = document.querySelector({selector:?}).getClientRects()[0]; return [box.x, box.y, box.width, box.height].map(Math.round)"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    #[track_caller]
    pub(crate) fn holds(&self, condition: &str) {
        wait_until(condition, || {
            self.eval(&format!("return Boolean({condition})")) == true
        });
    }

    /// A new screen ignores presses for a moment.
    fn has_settled(&self) {
        self.holds("!document.querySelector('[data-settling]')");
    }

    pub(crate) fn press(&self, keys: &str) {
        self.has_settled();
        let presses = keys
            .chars()
            .flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        self.run(
            self.client.perform_actions(
                presses.fold(KeyActions::new("keyboard".into()), InputSource::then),
            ),
        );
    }

    /// In Chromium, all that the console has shown since the last call. Standard WebDriver has no such command.
    pub(crate) fn console(&self) -> Vec<Value> {
        let entries = self.beyond_the_standard("se/log", &json!({ "type": "browser" }));
        serde_json::from_value(entries).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let page = self.runtime.block_on(
                self.client
                    .execute("return document.body.innerText", Vec::new()),
            );
            eprintln!("--- the page ---\n{page:?}");
        }
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
