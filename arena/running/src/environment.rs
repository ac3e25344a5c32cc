//! The environment variables that a program starts with. The user's own may hold secrets, so few are passed on.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::runtimes::{HOME_VARIABLES, Runtimes, python_user_base};
use crate::sandbox::SYSTEM_FOLDERS;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// Without some of these, hardly a program starts on Windows.
const WINDOWS_VARIABLES: [&str; 13] = [
    "PATHEXT",
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE",
];
/// What the JVM prints about the options that it finds in the environment.
pub(crate) const JAVA_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS:";

pub const SEED_VARIABLE: &str = "BATTLESHIP_SEED";

/// The names and values of environment variables.
pub type Environment = Vec<(String, OsString)>;

/// What is the same for every program of a run.
pub(crate) fn for_every_program(
    runtimes: &Runtimes,
    search_path: &[PathBuf],
    memory_mb: u64,
) -> Environment {
    let mut environment = Environment::new();
    let mut set = |name: &str, value: OsString| environment.push((name.into(), value));
    set(
        "PATH",
        env::join_paths(search_path).unwrap_or_else(|_| env::var_os("PATH").unwrap_or_default()),
    );
    set("LANG", "C.UTF-8".into());
    for name in HOME_VARIABLES
        .into_iter()
        .chain(["PYENV_VERSION"])
        .chain(WINDOWS_VARIABLES)
    {
        if let Some(value) = env::var_os(name) {
            set(name, value);
        }
    }

    // Otherwise what it printed before a hang is lost when it is killed.
    set("PYTHONUNBUFFERED", "1".into());
    // On Windows a pipe gets the old code page, in which printing an emoji is a crash.
    set("PYTHONIOENCODING", "utf-8".into());
    // This and Node's `--trace-sigint` have a late program say where it is. Only on Linux is it asked.
    if cfg!(target_os = "linux") {
        set("PYTHONFAULTHANDLER", "1".into());
    }
    if let Some(base) = python_user_base() {
        set("PYTHONUSERBASE", base.into());
    }

    // A collector that is not told the limit sizes its heap by the machine, and lets garbage pile up past it.
    let heap_mb = memory_mb * 3 / 4;
    set(
        "NODE_OPTIONS",
        format!("--max-old-space-size={heap_mb} --trace-sigint").into(),
    );
    set(
        "DOTNET_GCHeapHardLimit",
        format!("{:x}", heap_mb << 20).into(),
    );
    // .NET would otherwise map its code through a file of two terabytes, which only a sandbox allows.
    set("DOTNET_EnableWriteXorExecute", "0".into());
    set("DOTNET_EnableDiagnostics", "0".into());
    set("DOTNET_CLI_TELEMETRY_OPTOUT", "1".into());
    let dotnet = runtimes
        .find("dotnet")
        .and_then(|path| dunce::canonicalize(path).ok());
    if let Some(folder) = dotnet
        .as_deref()
        .and_then(Path::parent)
        .filter(|_| env::var_os("DOTNET_ROOT").is_none())
    {
        set("DOTNET_ROOT", folder.into());
    }
    environment
}

/// Takes the buffer from C's `stdout`, and so from C++'s `cout`, however a program was built. What it prints then keeps
/// its place among its moves, and outlives a crash. It is empty where the system has no `stdbuf` to say how.
pub(crate) fn for_unbuffered_output() -> Environment {
    static LIBRARY: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let answer = Command::new("stdbuf")
            .args(["-o0", "printenv", "LD_PRELOAD"])
            .env_remove("LD_PRELOAD")
            .output()
            .ok()?;
        let library = PathBuf::from(str::from_utf8(&answer.stdout).ok()?.trim());
        let is_in_reach = SYSTEM_FOLDERS
            .iter()
            .any(|folder| library.starts_with(folder));
        is_in_reach.then_some(library)
    });
    let Some(library) = cfg!(target_os = "linux").then(|| LIBRARY.clone()).flatten() else {
        return Environment::new();
    };
    vec![
        ("LD_PRELOAD".into(), library.into()),
        ("_STDBUF_O".into(), "0".into()),
        // The address sanitizer would refuse to be loaded second.
        ("ASAN_OPTIONS".into(), "verify_asan_link_order=0".into()),
    ]
}

/// What depends on a program's own folders.
pub(crate) fn for_one_run(
    working: &Path,
    temporary: &Path,
    memory: &Path,
    memory_mb: u64,
) -> Environment {
    // The JVM ignores TMPDIR, and keeps its performance counters in /tmp.
    let java = format!(
        "-XX:+IgnoreUnrecognizedVMOptions -XX:MaxRAM={memory_mb}m -XX:MaxRAMPercentage=65 -XX:-UsePerfData \
         \"-Djava.io.tmpdir={}\"",
        temporary.display()
    );
    let mut environment = vec![
        ("HOME".into(), working.into()),
        ("BATTLESHIP_MEMORY".into(), memory.into()),
        ("JAVA_TOOL_OPTIONS".into(), java.into()),
    ];
    environment.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), temporary.into())));
    environment
}

/// The user's `PATH`, less the folders from which the sandbox would let nothing start.
pub(crate) fn search_path(runtimes: &Runtimes, is_sandboxed: bool) -> Vec<PathBuf> {
    let is_reachable = |folder: &PathBuf| {
        let mut readable = SYSTEM_FOLDERS
            .iter()
            .map(Path::new)
            .chain(runtimes.readable.iter().map(PathBuf::as_path));
        let real = dunce::canonicalize(folder).unwrap_or_default();
        !is_sandboxed || readable.any(|granted| real.starts_with(granted))
    };
    let users = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<PathBuf> = env::split_paths(&users)
        .filter(|folder| folder.is_absolute())
        .collect();
    folders.retain(is_reachable);
    folders.extend(
        SYSTEM_PATH
            .iter()
            .map(PathBuf::from)
            .filter(|folder| cfg!(unix) && folder.is_dir()),
    );
    folders
}
