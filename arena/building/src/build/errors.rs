//! What the output of a compiler or a build tool means.

use std::sync::LazyLock;

use battleship_findings::BuildFault;
use regex_lite::Regex;

use super::file_names::file_name;
use super::project::Project;
use super::windows_only::windows_only;
use crate::pattern::pattern;

static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i:\berror\b( \w+|\[\w+\])?:)|^\w*Error: |undefined reference|multiple definition|cannot find -l|^CMake Error|\*\*\*",
    )
});
/// How compilers and build tools say that a library is not there.
static MISSING_LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "fatal error: .*(No such file|not found)|cannot find -l|Could not find a package|Could NOT find|\
    Could not resolve host|no matching package|offline mode|error NU110|\
    [(]find_(package|library|path)[)]|required packages? (was|were) not found|set to NOTFOUND",
    )
});
/// The first group is a source that a project names, or the second a header.
static NO_SUCH_SOURCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^[^\s:]+: (?:fatal )?error: (.+\.c\w*): No such file|fatal error: '?(.+?)(?:: No such file|' file not found)",
    )
});
/// Some write these in quotes, as they do their own headers.
static HEADER_OF_A_LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^((boost|gtest|gmock|catch2|doctest|SDL\d?|SFML|Eigen|eigen3|nlohmann|fmt|spdlog|GL|GLFW|glm|gsl|opencv2|curl|openssl)/|(SDL|raylib|n?curses|sqlite3|zlib|gmp|omp)\.h$)",
    )
});
/// The warnings that can explain a crash or a hang.
static TELLING_WARNING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"warning: .*\[-W(return-type|return-local-addr|uninitialized|array-bounds|aggressive-loop|div-by-zero|stringop-overflow|format-overflow|infinite-recursion)",
    )
});
const WARNINGS_KEPT: usize = 3;

static PLACE_IN_A_SCRIPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^File "(.+)", line (\d+)|^(?:file://)?(.+\.[cm]?js):(\d+)$"#));
static MSBUILD_PROJECT: LazyLock<Regex> = LazyLock::new(|| pattern(r" \[[^\]]*\.csproj\]$"));
static UNKNOWN_PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"package \S+ does not exist|CS0246|CS0234"));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(import|(global )?using)\s+[^(=]*;"));
static NO_NETWORK: LazyLock<Regex> =
    LazyLock::new(|| pattern("Could not resolve host|offline mode"));
static PLACE_OF_AN_ERROR: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\./)?(.+?)[:(](\d+)"));
static MISSING_RETURN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^(.+\.(?:c[^:]+|h[^:]*):\d+):\d+: warning: (no return statement|control reaches end|non-void function does not return)",
    )
});

const LINES_OF_A_CMAKE_ERROR: usize = 5;

/// With its place. If nothing looks like an error, this is the last line.
pub(super) fn first_error(log: &str) -> String {
    let lines: Vec<&str> = log
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let Some(at) = lines.iter().position(|line| ERROR.is_match(line)) else {
        return format!("{:.300}", lines.last().unwrap_or(&""));
    };
    let line = lines[at];
    let whole = if line.starts_with("CMake Error") {
        // Its message is wrapped over the next lines.
        let sentence_end = lines[at..]
            .iter()
            .take(LINES_OF_A_CMAKE_ERROR)
            .position(|line| line.ends_with('.'));
        lines[at..=at + sentence_end.unwrap_or(usize::from(at + 1 < lines.len()))].join(" ")
    } else {
        // Python and Node.js name the place some lines before.
        match lines[..at]
            .iter()
            .rev()
            .find_map(|earlier| PLACE_IN_A_SCRIPT.captures(earlier))
        {
            Some(place) => format!(
                "{}: {line}",
                place
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|part| part.as_str())
                    .collect::<Vec<_>>()
                    .join(":")
            ),
            // MSBuild adds its project's name.
            None => MSBUILD_PROJECT.replace(line, "").into(),
        }
    };
    format!("{whole:.300}")
}

/// Why a step that printed this `log` has failed. Only its first error counts, as the rest may follow from it.
pub(super) fn fault_in(log: &str, project: &Project) -> BuildFault {
    let error = first_error(log);
    let source_line = source_line_of(&error, project);
    // A compiler says the same of a misspelt name as of a library that it lacks.
    let is_a_failed_import = UNKNOWN_PACKAGE.is_match(&error) && IMPORT.is_match(&source_line);
    // Without REQUIRED, `find_package` only warns.
    let links_a_missing_package = error.contains("(target_link_libraries)")
        && (log.contains("(find_package)") || log.contains("Could NOT find"));
    if log.contains("No CMAKE_CXX_COMPILER") {
        BuildFault::MissingTool("g++".into())
    } else if let Some(found) = windows_only(&error, &source_line) {
        BuildFault::WindowsOnly(found)
    } else if let Some(file) = own_file_not_found(&error, &source_line) {
        // If it is there, its project looks for it in the wrong folder.
        if project
            .names
            .iter()
            .any(|name| file_name(name) == file_name(file))
        {
            BuildFault::Failed(error)
        } else {
            BuildFault::ForgottenFile(file.into())
        }
    } else if is_a_failed_import || links_a_missing_package || MISSING_LIBRARY.is_match(&error) {
        BuildFault::MissingDependency(error)
    } else if let Some(line) = log.lines().find(|line| NO_NETWORK.is_match(line)) {
        BuildFault::MissingDependency(line.trim().into())
    } else {
        BuildFault::Failed(error)
    }
}

/// A source, or a header in quotes. One in brackets may well be a library's.
fn own_file_not_found<'a>(error: &'a str, source_line: &str) -> Option<&'a str> {
    let found = NO_SUCH_SOURCE.captures(error)?;
    let is_own = |header: &&str| {
        source_line.contains(&format!("\"{header}\"")) && !HEADER_OF_A_LIBRARY.is_match(header)
    };
    let [source, header] = [1, 2].map(|group| found.get(group).map(|file| file.as_str()));
    source.or(header.filter(is_own))
}

/// The line that an error like `a.java:3: …` or `a.cs(3,1): …` is about, or nothing.
fn source_line_of(error: &str, project: &Project) -> String {
    let line = || {
        let place = PLACE_OF_AN_ERROR.captures(error)?;
        // A build tool may have run the compiler in another folder.
        let name = project
            .names
            .get(&place[1])
            .or(project.names.iter().find(|name| name.ends_with(&place[1])))?;
        let number: usize = place[2].parse().ok()?;
        project
            .text_of(name)
            .lines()
            .nth(number.checked_sub(1)?)
            .map(String::from)
    };
    line().unwrap_or_default()
}

/// The place of a function in C++ that can end without the value that it promises. In C that is harmless.
pub(super) fn missing_return(log: &str) -> Option<String> {
    Some(format!("{:.200}", &MISSING_RETURN.captures(log)?[1]))
}

pub(super) fn telling_warnings(log: &str) -> Vec<String> {
    log.lines()
        .filter(|line| TELLING_WARNING.is_match(line))
        .take(WARNINGS_KEPT)
        .map(|line| format!("{line:.300}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_of_cmake_is_told_to_the_end_of_its_sentence() {
        let log = "CMake Error at CMakeLists.txt:4 (find_package):\n  By not providing \"FindSFML.cmake\" in CMAKE_MODULE_PATH this project has\n  \
                   asked CMake to find a package configuration file provided by \"SFML\", but\n  CMake did not find one.\n\n  Could not find a package.";
        assert!(first_error(log).ends_with("\"SFML\", but CMake did not find one."));
        assert_eq!(first_error("CMake Error: no"), "CMake Error: no");
    }
}
