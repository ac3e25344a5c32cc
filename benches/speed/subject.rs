//! A process under measurement.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rustix::process::{Pid, Signal, kill_process};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_battleship");

pub(crate) struct Subject {
    pub(crate) mailbox: PathBuf,
    pub(crate) started_in: Duration,
    /// What it had printed when it was ready.
    pub(crate) greeting: String,
    child: Child,
}

impl Subject {
    pub(crate) fn echo(mailbox: &Path, flags: &[&str]) -> anyhow::Result<Self> {
        Self::start(
            Command::new(std::env::current_exe()?)
                .arg("be-the-echo")
                .args(flags),
            mailbox,
        )
    }

    pub(crate) fn server(mailbox: &Path, flags: &[&str]) -> anyhow::Result<Self> {
        Self::start(Command::new(BINARY).arg("serve").args(flags), mailbox)
    }

    /// The `server` must have been started with `--play`.
    pub(crate) fn relay(mailbox: &Path, server: &Self) -> anyhow::Result<Self> {
        let (_, rest) = server
            .greeting
            .split_once("battleship connect ")
            .context("it takes no laptops")?;
        Self::start(
            Command::new(BINARY)
                .args(["connect", "--lang", "en"])
                .args(rest.lines().next()),
            mailbox,
        )
    }

    pub(crate) fn class(dir: &Path) -> anyhow::Result<Self> {
        Self::start(
            Command::new(BINARY).args(["class", "open", ".", "--web", "0", "--lang", "en"]),
            dir,
        )
    }

    fn start(command: &mut Command, mailbox: &Path) -> anyhow::Result<Self> {
        fs::create_dir_all(mailbox)?;
        let log = mailbox.join("log");
        let launched = Instant::now();
        let mut child = command
            .current_dir(mailbox)
            .stdout(File::create(&log)?)
            .spawn()?;
        let is_ready = |printed: String| {
            ["Ready", "is open until", "Connected to"]
                .iter()
                .any(|sign| printed.contains(sign))
        };
        while !is_ready(fs::read_to_string(&log)?) {
            ensure!(child.try_wait()?.is_none(), "it did not start");
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(Self {
            mailbox: mailbox.into(),
            started_in: launched.elapsed(),
            greeting: fs::read_to_string(&log)?,
            child,
        })
    }

    pub(crate) fn processor_time(&self) -> anyhow::Result<Duration> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id()))?.map(|thread| {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            Ok(Duration::from_nanos(
                figures.split(' ').next().unwrap_or_default().parse()?,
            ))
        });
        threads.sum()
    }

    pub(crate) fn peak_megabytes(&self) -> anyhow::Result<f64> {
        peak_megabytes(&self.child).context("it has ended")
    }
}

pub(crate) fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kilobytes: f64 = status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes / 1024.0)
}

impl Drop for Subject {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
        let _ = self.child.wait();
    }
}
