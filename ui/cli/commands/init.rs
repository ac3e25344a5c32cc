//! `battleship init`

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write, stdout};
use std::path::{Path, PathBuf};

use battleship_lang::{Lang, text, tr};
use battleship_terminal::Style;

use crate::exit::Result;

macro_rules! files {
    (steps: $($step:literal)*; $($path:literal),* $(,)?) => {
        &[
            $(files!(concat!("manual/", $step, "/FirstPlayer.in")), files!(concat!("manual/", $step, "/FirstPlayer.out")),)*
            $(files!($path),)*
        ]
    };
    ($path:expr) => {
        ($path, include_str!(concat!("../../../", $path)))
    };
}

const FILES: &[(&str, &str)] = files![
    steps: 1 2 3 4 5 6 7 8;
    "examples/python/bot.py",
    "examples/cpp/bot.cpp",
    "examples/java/Bot.java",
    "examples/javascript/bot.mjs",
    "examples/csharp/Bot.cs",
    "examples/tournament.toml",
    "examples/cluster/slurm.sh",
];

#[derive(clap::Args)]
#[command(after_help = "battleship init")]
pub(crate) struct Args {
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let lang = style.lang;
        let mut written = 0;
        let fault = |path: &Path, error: io::Error| {
            let path = path.display();
            text!("init-cannot-write", path, cause = error)
        };
        for path in ["in", "out"].map(|folder| self.dir.join(folder)) {
            fs::create_dir_all(&path).map_err(|error| fault(&path, error))?;
        }
        let guide = if lang == Lang::SPANISH {
            files!("manual/LEEME.md")
        } else {
            files!("manual/README.md")
        };
        for (name, text) in FILES.iter().chain([&guide]) {
            let path = self.dir.join(name);
            let text = if name.starts_with("examples") {
                lang.example(text)
            } else {
                text.to_string()
            };
            written +=
                usize::from(write_if_absent(&path, &text).map_err(|error| fault(&path, error))?);
        }
        let kept = FILES.len() + 1 - written;
        let text = tr!(lang, "init-done", written, kept);
        let flag = if cfg!(target_os = "linux") {
            ""
        } else {
            " --no-sandbox"
        };
        Ok(writeln!(stdout(), "{text}{flag}")?)
    }
}

fn write_if_absent(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        // A later run would keep half a file.
        created => {
            let written = created?.write_all(text.as_bytes());
            if written.is_err() {
                // The write's error is the one to report.
                let _ = fs::remove_file(path);
            }
            written.map(|()| true)
        }
    }
}
