//! Why a program cannot be started, found without starting it where that is possible.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use battleship_findings::StartFault;
use battleship_lang::decode_text;

/// Checks the file that `word` names. Returns the interpreter of its `#!` line, if it has one.
pub(crate) fn check_executable(path: &Path, word: &str) -> Result<Option<PathBuf>, StartFault> {
    let found = path
        .metadata()
        .map_err(|_| StartFault::Missing(word.into()))?;
    if !found.is_file() || !may_run(&found) {
        return Err(StartFault::NotExecutable(word.into()));
    }
    let mut start = Vec::new();
    // A program may be runnable and not readable. Whatever else is wrong shows when it is started.
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let Some(script) = start.strip_prefix(b"#!").filter(|_| cfg!(unix)) else {
        return Ok(None);
    };
    let line = decode_text(
        script
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default(),
    );
    if line.ends_with('\r') {
        return Err(StartFault::WindowsLineEnds(word.into()));
    }
    match line.split_whitespace().next() {
        Some(interpreter)
            if Path::new(interpreter).is_absolute() && !Path::new(interpreter).exists() =>
        {
            Err(StartFault::NoInterpreter {
                script: word.into(),
                interpreter: interpreter.into(),
            })
        }
        interpreter => Ok(interpreter.map(PathBuf::from)),
    }
}

/// Whether a file's permissions let anybody run it.
#[cfg(unix)]
pub fn may_run(file: &std::fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 != 0
}

#[cfg(not(unix))]
pub fn may_run(_: &std::fs::Metadata) -> bool {
    true
}
