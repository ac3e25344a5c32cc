//! Drives the real binary from outside, through files only.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_battleship");
pub(crate) const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Legal under `course` and `no-touch`. Rows 8 to 10 are water.
pub(crate) const FLEET: &str =
    "A-A1-H B-F1-H B-A3-H S-E3-H S-H3-H S-A5-V T-C5-H T-E5-H T-G5-H T-J7-H";
pub(crate) const TARGETS: &str = "A1 B1 C1 D1 F1 G1 H1 A3 B3 C3 E3 F3 H3 I3 A5 A6 C5 E5 G5 J7";

/// Polls until `found` gives something. The deadline only turns a hang into a failure.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_micros(500));
    }
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Waits for a file, reads it and deletes it.
#[track_caller]
pub(crate) fn take(path: &Path) -> String {
    let text = wait_for(&path.display().to_string(), || {
        fs::read_to_string(path).ok()
    });
    fs::remove_file(path).unwrap();
    text
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The value of a `KEY=value` line.
#[track_caller]
pub(crate) fn value<'a>(text: &'a str, key: &str) -> &'a str {
    let found = text
        .lines()
        .find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    found.unwrap_or_else(|| panic!("no {key} in:\n{text}"))
}

/// A scratch folder that is both the working folder and the mailbox.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Whether the server has finished with every request and reply of this mailbox.
    pub(crate) fn has_nothing_staged(&self, mailbox: &str) -> bool {
        let mut staged = fs::read_dir(self.path(mailbox).join(".staging")).unwrap();
        !staged.any(|file| file.unwrap().file_name().as_encoded_bytes()[0].is_ascii_digit())
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .env("LC_ALL", "C.UTF-8")
            .env_remove("LANGUAGE")
            .env("XDG_CACHE_HOME", self.path(".cache"))
            .env("XDG_DATA_HOME", self.path(".data"))
            .stdin(Stdio::null());
        command
    }

    /// Starts `battleship` with arguments that hold no spaces.
    pub(crate) fn start(&self, arguments: &str) -> Process {
        Process::start(self.command(BINARY).args(arguments.split_whitespace()))
    }

    /// Starts `battleship` with `input` on a pipe.
    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Process {
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut writer, input.as_ref()).unwrap();
        Process::start(
            self.command(BINARY)
                .args(arguments.split_whitespace())
                .stdin(reader),
        )
    }

    /// Runs `battleship` to a good end, and gives what it printed.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> String {
        self.start(arguments).succeeds()
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }

    #[track_caller]
    pub(crate) fn serve(&self, flags: &str) -> Process {
        let server = self.start(&format!("serve {flags}"));
        server.says("Ready");
        server
    }

    pub(crate) fn player(&self, name: &str) -> Player {
        Player {
            mailbox: self.path(""),
            name: name.into(),
            token: String::new(),
        }
    }

    /// Ana and Beto, both with [`FLEET`]. Ana fires first.
    pub(crate) fn battle(&self) -> (Player, Player) {
        (self.player("Ana").ready(), self.player("Beto").ready())
    }
}

/// A child whose output is kept, and which is killed when dropped.
pub(crate) struct Process {
    child: Child,
    output: tempfile::NamedTempFile,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        let sink = || File::options().append(true).open(output.path()).unwrap();
        Self {
            child: command.stdout(sink()).stderr(sink()).spawn().unwrap(),
            output,
        }
    }

    pub(crate) fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path()).unwrap()).into_owned()
    }

    #[track_caller]
    pub(crate) fn says(&self, text: &str) {
        wait_until(text, || self.output().contains(text));
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    #[track_caller]
    pub(crate) fn succeeds(mut self) -> String {
        assert!(
            wait_for("an exit", || self.status()).success(),
            "{}",
            self.output()
        );
        self.output()
    }

    /// Waits for an exit that is neither a success nor a panic.
    #[track_caller]
    pub(crate) fn fails(mut self) -> String {
        let code = wait_for("an exit", || self.status()).code();
        assert!(
            !matches!(code, None | Some(0 | 101)),
            "{code:?}: {}",
            self.output()
        );
        self.output()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            let output = self.output();
            eprintln!(
                "--- a child printed ---\n{}",
                &output[output.floor_char_boundary(output.len().saturating_sub(3000))..]
            );
        }
    }
}

/// A client that writes in place and reuses one file name.
#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) mailbox: PathBuf,
    pub(crate) name: String,
    pub(crate) token: String,
}

impl Player {
    pub(crate) fn request_path(&self) -> PathBuf {
        self.mailbox.join(format!("in/{}.in", self.name))
    }

    pub(crate) fn reply_path(&self) -> PathBuf {
        self.mailbox.join(format!("out/{}.out", self.name))
    }

    #[track_caller]
    pub(crate) fn read(&self) -> String {
        take(&self.reply_path())
    }

    #[track_caller]
    pub(crate) fn raw(&self, body: impl AsRef<[u8]>) -> String {
        fs::write(self.request_path(), body).unwrap();
        self.read()
    }

    pub(crate) fn send(&self, action: &str) {
        fs::write(
            self.request_path(),
            format!("TOKEN={}\n{action}\n", self.token),
        )
        .unwrap();
    }

    /// Sends a request, and returns a handle that can write over it wherever it goes.
    pub(crate) fn send_and_keep_open(&self, action: &str) -> File {
        let draft = self.mailbox.join("draft");
        fs::write(&draft, format!("TOKEN={}\n{action}\n", self.token)).unwrap();
        let handle = File::options().write(true).open(&draft).unwrap();
        fs::rename(draft, self.request_path()).unwrap();
        handle
    }

    #[track_caller]
    pub(crate) fn ask(&self, action: &str) -> String {
        self.send(action);
        self.read()
    }

    #[track_caller]
    pub(crate) fn fire(&self, cell: &str) -> String {
        self.ask(&format!("ATTACK={cell}"))
    }

    /// Sends a request and makes sure that the server has taken it and not answered it.
    #[track_caller]
    pub(crate) fn hold(&self, action: &str) {
        self.send(action);
        wait_until("the request to be taken", || !self.request_path().exists());
        self.alias("Probe").ask("STATE");
        assert!(
            !self.reply_path().exists(),
            "{action} was answered: {}",
            self.read()
        );
    }

    #[track_caller]
    pub(crate) fn handshake(mut self, more: &str) -> Self {
        self.token = value(
            &self.raw(format!("HANDSHAKE={}\n{more}", self.name)),
            "TOKEN",
        )
        .into();
        self
    }

    #[track_caller]
    pub(crate) fn place(self) -> Self {
        for ship in FLEET.split(' ') {
            assert_has(&self.ask(&format!("PLACEFLEET={ship}")), &["ACCEPTED"]);
        }
        self
    }

    #[track_caller]
    pub(crate) fn ready(self) -> Self {
        self.handshake("").place()
    }

    /// The same player under another file name.
    pub(crate) fn alias(&self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self.clone()
        }
    }
}
