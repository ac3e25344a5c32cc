//! The interpreters and virtual machines that the user has, wherever they are installed.

use std::collections::HashMap;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use battleship_lang::decode_text;

/// Their names, less any version, as in `python3.12`.
const RUNTIMES: [&str; 17] = [
    "python", "pypy", "py", "java", "node", "deno", "bun", "dotnet", "mono", "ruby", "perl", "php",
    "lua", "julia", "Rscript", "bash", "sh",
];
/// The parts of an installation that running it needs. The rest of a folder like `~/.local` is private.
const INSTALLED_PARTS: [&str; 8] = [
    "bin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "conf",
    "pyvenv.cfg",
    "release",
];
/// These name an installation, and are passed on to programs.
pub(crate) const HOME_VARIABLES: [&str; 4] =
    ["VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME", "DOTNET_ROOT"];
/// Each system has its own name for it, so any of these finds whichever is there.
const PYTHON_NAMES: [&str; 3] = ["python3", "python", "py"];
const MAX_LINK_HOPS: usize = 10;

/// What the user's `PATH` offers.
pub(crate) struct Runtimes {
    /// The folders of every runtime on it, as a program may start any of them.
    pub(crate) readable: Vec<PathBuf>,
    found: Mutex<HashMap<String, Option<PathBuf>>>,
}

impl Runtimes {
    pub(crate) fn discover() -> Self {
        let on_path = RUNTIMES
            .iter()
            .chain(&["python3"])
            .filter_map(|name| which::which(name).ok());
        let mut readable: Vec<PathBuf> = on_path
            .flat_map(|executable| installation_of(&executable))
            .collect();
        for home in HOME_VARIABLES
            .iter()
            .filter_map(env::var_os)
            .map(PathBuf::from)
        {
            readable.extend(installed_parts(&home).chain([home.join("host"), home.join("shared")]));
        }
        readable.extend(python_user_base().map(|base| base.join("lib")));
        readable.retain(|path| path.exists());
        readable.sort();
        readable.dedup();
        Self {
            readable,
            found: Mutex::default(),
        }
    }

    /// The executable that a shell would start for `name`.
    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        let mut found = self.found.lock().expect("a panic ends the process");
        found
            .entry(name.into())
            .or_insert_with(|| search(name))
            .clone()
    }
}

fn search(name: &str) -> Option<PathBuf> {
    if !PYTHON_NAMES.contains(&name) {
        return which::which(name).ok();
    }
    let found = [name]
        .into_iter()
        .chain(PYTHON_NAMES)
        .flat_map(|name| which::which_all(name).into_iter().flatten());
    // A version manager's shim is a slow script, whose choice depends on the folder that it is started in. On Windows,
    // `python3` is often only an advertisement for the Store.
    found.into_iter().find_map(|path| {
        if cfg!(windows) || is_shim(&path) {
            real_python(&path)
        } else {
            Some(path)
        }
    })
}

fn real_python(launcher: &Path) -> Option<PathBuf> {
    let ask = [
        "-I",
        "-c",
        "import sys; sys.stdout.buffer.write(sys.executable.encode())",
    ];
    let answer = Command::new(launcher)
        .args(ask)
        .stdin(Stdio::piped())
        .output()
        .ok()?;
    Some(PathBuf::from(&*decode_text(&answer.stdout))).filter(|path| path.is_file())
}

fn is_shim(executable: &Path) -> bool {
    executable
        .parent()
        .is_some_and(|folder| folder.ends_with("shims"))
}

/// Where `pip install --user` has put its packages, if it has.
pub(crate) fn python_user_base() -> Option<PathBuf> {
    let base = env::var_os("PYTHONUSERBASE")
        .map(PathBuf::from)
        .or(Some(env::home_dir()?.join(".local")))?;
    let mut entries = fs::read_dir(base.join("lib")).ok()?.flatten();
    entries
        .any(|entry| entry.file_name().to_string_lossy().starts_with("python"))
        .then_some(base)
}

pub(crate) fn is_runtime(executable: &Path) -> bool {
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    RUNTIMES.contains(
        &name
            .trim_end_matches(".exe")
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
    )
}

/// The folders that a runtime needs to read. Any other executable has none, as its neighbours may be other people's.
pub(crate) fn installation_of(executable: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut next = Some(executable.to_owned()).filter(|path| is_runtime(path));
    // A virtual environment's interpreter is a link to the real one, and needs both installations.
    for _ in 0..MAX_LINK_HOPS {
        let Some(path) = next else { break };
        let Some(folder) = path
            .parent()
            .and_then(|folder| dunce::canonicalize(folder).ok())
        else {
            break;
        };
        let prefix = folder.parent().unwrap_or(&folder);
        if is_shim(&path) {
            folders.push(prefix.into());
        } else if folder.ends_with("bin") {
            folders.extend(installed_parts(prefix));
        } else if folder.join("shared").is_dir() {
            // .NET keeps all its files beside its executable.
            folders.push(folder.clone());
        }
        folders.extend(
            folder
                .ancestors()
                .filter(|up| up.join("conda-meta").is_dir())
                .flat_map(installed_parts),
        );
        folders.push(path.clone());
        next = fs::read_link(&path)
            .ok()
            .map(|target| folder.join(target))
            .or_else(|| base_python(prefix));
    }
    folders
}

/// The interpreter that a virtual environment was made from.
fn base_python(environment: &Path) -> Option<PathBuf> {
    let bytes = fs::read(environment.join("pyvenv.cfg")).ok()?;
    let settings = decode_text(&bytes);
    Some(
        Path::new(
            settings
                .lines()
                .find_map(|line| line.strip_prefix("home = "))?,
        )
        .join("python3"),
    )
}

fn installed_parts(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALLED_PARTS.iter().map(|part| prefix.join(part))
}
