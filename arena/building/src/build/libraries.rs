//! The libraries that a hand-in can use on this machine, beyond its language's own.

use std::process::Command;

use battleship_lang::decode_text;

/// A student could want these. Each is found by one of its headers.
const NATIVE_LIBRARIES: [(&str, &str); 7] = [
    ("Boost", "boost/version.hpp"),
    ("Eigen", "eigen3/Eigen/Core"),
    ("fmt", "fmt/core.h"),
    ("GMP", "gmp.h"),
    ("GSL", "gsl/gsl_version.h"),
    ("nlohmann-json", "nlohmann/json.hpp"),
    ("SQLite", "sqlite3.h"),
];

/// Each with its version. It ignores the user's `PYTHONPATH` and folder, which a hand-in does not get.
pub fn python_libraries() -> Vec<String> {
    let script = "import sys; del sys.path[0]; from importlib.metadata import distributions as found\n\
                  for library in found(): print(library.metadata['Name'], library.version)";
    let mut libraries = output_of(Command::new("python3").args(["-E", "-c", script]));
    libraries.sort_by_key(|library| library.to_lowercase());
    libraries.dedup();
    libraries
}

/// The libraries that C and C++ can link with.
pub fn native_libraries() -> Vec<String> {
    let is_there = |(_, header): &(&str, &str)| {
        !output_of(Command::new("g++").args(["-M", "-x", "c++", "-include", header, "/dev/null"]))
            .is_empty()
    };
    NATIVE_LIBRARIES
        .into_iter()
        .filter(is_there)
        .map(|(name, header)| format!("{name} <{header}>"))
        .collect()
}

/// The lines that it prints, or none if it fails.
fn output_of(command: &mut Command) -> Vec<String> {
    let answer = command
        .output()
        .ok()
        .filter(|answer| answer.status.success());
    decode_text(&answer.map(|answer| answer.stdout).unwrap_or_default())
        .lines()
        .map(String::from)
        .collect()
}
