//! From a command as its author wrote it to an executable and its arguments.

use std::path::{Component, Path, PathBuf};

use battleship_findings::StartFault;

use crate::runtimes::{Runtimes, installation_of, is_runtime};
use crate::start_fault::{check_executable, may_run};

/// An interpreter's first argument with one of these endings is a file that must be there.
const SCRIPT_ENDINGS: [&str; 10] = [
    "py", "js", "mjs", "java", "jar", "dll", "sh", "rb", "pl", "php",
];

/// How to start somebody's program. Its paths are absolute.
#[derive(Debug, Clone)]
pub struct Program {
    /// The executable and its arguments, in which `{dir}` and `{memory}` are replaced.
    pub command: Vec<String>,
    /// What relative paths in the command refer to.
    pub home: Home,
    /// What it may read beyond its own files, the system's and its runtime's.
    pub readable: Vec<PathBuf>,
    /// Whether the user wrote the command. Only then does naming a file let the program read it.
    pub is_trusted: bool,
}

/// Where a program's files are.
#[derive(Debug, Clone)]
pub enum Home {
    /// It has this folder to itself, and runs in a copy of it.
    Own(PathBuf),
    /// A lone file has these entries of its folder, and runs in a copy of just them.
    Part {
        folder: PathBuf,
        entries: Vec<PathBuf>,
    },
    /// Others use this folder too, so it gets only the files there that its command names.
    Shared(PathBuf),
}

impl Home {
    pub fn path(&self) -> &Path {
        match self {
            Self::Own(path) | Self::Part { folder: path, .. } | Self::Shared(path) => path,
        }
    }

    /// Whether the file or folder at this path from its folder is the program's.
    pub(crate) fn owns(&self, relative: &Path) -> bool {
        match self {
            Self::Own(_) => true,
            Self::Part { entries, .. } => entries.iter().any(|entry| relative.starts_with(entry)),
            Self::Shared(_) => false,
        }
    }

    /// The files and folders that are the program's.
    fn own_paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Own(folder) => vec![folder.clone()],
            Self::Part { folder, entries } => {
                entries.iter().map(|entry| folder.join(entry)).collect()
            }
            Self::Shared(_) => Vec::new(),
        }
    }
}

/// A command that can be started.
pub(crate) struct CommandLine {
    pub(crate) executable: PathBuf,
    /// The same file in the program's real folder, for when its copy is on a mount that runs nothing.
    pub(crate) original_executable: PathBuf,
    pub(crate) arguments: Vec<String>,
    /// Where its interpreter is installed.
    pub(crate) runtime: Vec<PathBuf>,
    /// Its own files, and all that it was given to read.
    pub(crate) readable: Vec<PathBuf>,
}

impl Program {
    /// The command for a run in `working`, with each of `placeholders` replaced by its value.
    pub(crate) fn command_line(
        &self,
        working: &Path,
        placeholders: &[(&str, &str)],
        runtimes: &Runtimes,
    ) -> Result<CommandLine, StartFault> {
        let fill = |word: &String| {
            placeholders
                .iter()
                .fold(word.clone(), |word, (name, value)| {
                    word.replace(name, value)
                })
        };
        let words: Vec<String> = self
            .command
            .iter()
            .map(fill)
            .map(with_portable_separators)
            .collect();
        let (first, rest) = words
            .split_first()
            .ok_or(StartFault::NoSuchCommand(String::new()))?;
        let original_executable = self.find_executable(first, runtimes)?;
        let interpreter = check_executable(&original_executable, first)?;
        if is_runtime(&original_executable) {
            self.check_script(rest)?;
        }

        let mut readable = self.readable.clone();
        readable.extend(self.home.own_paths());
        let mut runtime = Vec::new();
        let is_from_the_path = runtimes
            .find(first)
            .is_some_and(|found| found == original_executable)
            && !first.contains(['/', '\\']);
        let executables = interpreter.iter().filter(|_| self.is_trusted);
        for executable in
            executables.chain((self.is_trusted || is_from_the_path).then_some(&original_executable))
        {
            runtime.push(executable.clone());
            runtime.extend(installation_of(executable));
        }
        let mut arguments = Vec::new();
        for word in rest {
            let path = self.real_path(word);
            if self.is_trusted && path.is_file() && !self.is_in_own_folder(&path) {
                arguments.push(path.to_string_lossy().into_owned());
                readable.push(path);
            } else {
                arguments
                    .push(word.replace("{dir}", &self.dir_for(word, working).to_string_lossy()));
            }
        }
        let executable = match original_executable.strip_prefix(self.home.path()) {
            Ok(relative) if self.is_in_own_folder(&original_executable) => {
                self.dir_for(first, working).join(relative)
            }
            _ => original_executable.clone(),
        };
        Ok(CommandLine {
            executable,
            original_executable,
            arguments,
            runtime,
            readable,
        })
    }

    /// The folder that it runs in a copy of, unless it shares its folder with others.
    pub fn own_folder(&self) -> Option<&Path> {
        matches!(self.home, Home::Own(_) | Home::Part { .. }).then(|| self.home.path())
    }

    fn is_in_own_folder(&self, path: &Path) -> bool {
        let relative = self
            .own_folder()
            .and_then(|folder| path.strip_prefix(folder).ok());
        relative.is_some_and(|relative| !climbs(relative) && self.home.owns(relative))
    }

    /// `{dir}` is the copy, unless the program may need what lies beside its real folder.
    fn dir_for<'a>(&'a self, word: &str, working: &'a Path) -> &'a Path {
        let real = self.home.path();
        let is_beside = |path: &PathBuf| {
            !path.starts_with(real) && real.parent().is_some_and(|up| path.starts_with(up))
        };
        if word.contains("..") || self.readable.iter().any(is_beside) {
            real
        } else {
            working
        }
    }

    /// What `word` would name if the program were started by hand in its folder.
    fn real_path(&self, word: &str) -> PathBuf {
        let real = self.home.path();
        // Collecting the components drops each `.`.
        real.join(word.replace("{dir}", &real.to_string_lossy()))
            .components()
            .collect()
    }

    fn find_executable(&self, word: &str, runtimes: &Runtimes) -> Result<PathBuf, StartFault> {
        let mut path = self.real_path(word);
        let with_suffix = path.with_added_extension(std::env::consts::EXE_EXTENSION);
        if !path.is_file() && with_suffix.is_file() {
            path = with_suffix;
        }
        let is_bare_name = Path::new(word).components().count() == 1 && !word.contains("{dir}");
        if !is_bare_name
            || path
                .metadata()
                .is_ok_and(|found| found.is_file() && may_run(&found))
        {
            return Ok(path);
        }
        match runtimes.find(word) {
            Some(found) => Ok(found),
            None if path.is_file() => Ok(path),
            None => Err(StartFault::NoSuchCommand(word.into())),
        }
    }

    /// An interpreter starts well enough without its script, and then fails in words of its own.
    fn check_script(&self, arguments: &[String]) -> Result<(), StartFault> {
        let mut words = arguments
            .iter()
            .skip_while(|word| ["-u", "-jar"].contains(&word.as_str()));
        let is_script = |word: &&String| {
            let ending = Path::new(word).extension().unwrap_or_default();
            !word.starts_with('-') && SCRIPT_ENDINGS.iter().any(|known| ending == *known)
        };
        match words.next().filter(is_script) {
            Some(script) if !self.real_path(script).exists() => {
                Err(StartFault::Missing(script.clone()))
            }
            _ => Ok(()),
        }
    }
}

/// Commands that were written on Windows come with its separators.
fn with_portable_separators(word: String) -> String {
    if word.starts_with("{dir}\\") || word.starts_with(".\\") {
        word.replace('\\', "/")
    } else {
        word
    }
}

pub(crate) fn climbs(path: &Path) -> bool {
    path.components()
        .any(|component| component == Component::ParentDir)
}
