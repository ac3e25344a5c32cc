//! Recipes for C and C++.

use std::collections::BTreeSet;

use battleship_findings::{BuildFault, Language};

use super::recipe::{OUTPUT, Recipe, Words, words};
use super::sources::{Source, entry_point, sources};
use crate::HandIn;
use crate::pattern::pattern;

/// One compiler's standard headers include each other where another's do not.
const CPP_HEADERS: &str = "algorithm array atomic cctype chrono climits cmath condition_variable cstdint cstdio cstdlib \
    cstring ctime deque filesystem fstream functional future iomanip iostream iterator limits list map memory mutex numeric \
    optional queue random set sstream stack stdexcept string thread tuple unordered_map unordered_set utility vector";
const C_HEADERS: &str =
    "ctype.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h time.h unistd.h";
const HEADERS_FILE: &str = "common.h";
/// The builder replaces this with the copy's path, as a project's compiler may run in any folder.
pub(super) const COPY: &str = "{copy}";

/// If its project fails, as one that asks for a newer CMake does, its sources are tried without it.
pub(super) fn with_a_project(hand_in: &HandIn, files: &[Source], is_cmake: bool) -> Vec<Recipe> {
    let include = format!("-include \"{COPY}/{OUTPUT}/{HEADERS_FILE}\"");
    let recipes = if is_cmake {
        let generator = if cfg!(windows) {
            "MinGW Makefiles"
        } else {
            "Unix Makefiles"
        };
        let configure = words([
            "cmake",
            "-S",
            ".",
            "-B",
            OUTPUT,
            "-G",
            generator,
            "-DCMAKE_BUILD_TYPE=Release",
        ]);
        let with_headers = [
            configure.clone(),
            ["C", "CXX"]
                .map(|language| format!("-DCMAKE_{language}_FLAGS={include}"))
                .into(),
        ]
        .concat();
        [configure, with_headers].map(|configure| {
            Recipe::new(
                Language::CMake,
                vec![configure, words(["cmake", "--build", OUTPUT])],
                None,
            )
        })
    } else {
        // Without -B, a stale program from another machine would pass for built.
        let with_headers = words([
            "make",
            "-B",
            &format!("CXX=g++ {include}"),
            &format!("CC={} {include}", compiler(files)),
        ]);
        [words(["make", "-B"]), with_headers]
            .map(|make| Recipe::new(Language::Make, vec![make], None))
    };
    let [plain, with_headers] = recipes;
    [
        vec![plain, adding_headers(with_headers)],
        from_loose_sources(hand_in, files).unwrap_or_default(),
    ]
    .concat()
}

pub(super) fn from_loose_sources(
    hand_in: &HandIn,
    files: &[Source],
) -> Result<Vec<Recipe>, BuildFault> {
    let main = pattern(r"(?m)^[^/\n]*\b(int|void|auto)\s+main\s*\(");
    entry_point(
        hand_in,
        files,
        files.iter().filter(|file| file.matches(&main)).collect(),
    )?;
    let headers = sources(hand_in, &["h", "hpp"]);
    // A source file that another includes would be defined twice.
    let is_included = |file: &&Source| {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        let include = pattern(&format!(
            r#"(?m)^\s*#\s*include\s*"([^"]*/)?{}""#,
            regex_lite::escape(name)
        ));
        files
            .iter()
            .chain(&headers)
            .any(|other| other.matches(&include))
    };
    let folders: BTreeSet<&str> = headers
        .iter()
        .map(|header| {
            header
                .name
                .rsplit_once('/')
                .map_or(".", |(folder, _)| folder)
        })
        .collect();
    let (language, standard) = if compiler(files) == "g++" {
        (Language::Cpp, "-std=gnu++20")
    } else {
        (Language::C, "-std=gnu17")
    };

    let mut build: Words = words([compiler(files), standard, "-O2", "-pthread", "-o", "bot"]);
    build.extend(folders.iter().map(|folder| format!("-I{folder}")));
    build.extend(
        files
            .iter()
            .filter(|file| !is_included(file))
            .map(Source::argument),
    );
    build.extend((language == Language::C).then(|| "-lm".into()));
    let with_headers = [
        build.clone(),
        words(["-include", &format!("{OUTPUT}/{HEADERS_FILE}")]),
    ]
    .concat();
    let [plain, with_headers] = [build, with_headers]
        .map(|build| Recipe::new(language, vec![build], Some(words(["./bot"]))));
    Ok(vec![plain, adding_headers(with_headers)])
}

fn compiler(files: &[Source]) -> &'static str {
    if files.iter().all(|file| file.name.ends_with(".c")) {
        "gcc"
    } else {
        "g++"
    }
}

fn adding_headers(recipe: Recipe) -> Recipe {
    let includes = |headers: &str| {
        headers
            .split(' ')
            .map(|header| format!("#include <{header}>\n"))
            .collect::<String>()
    };
    let text = format!(
        "#ifdef __cplusplus\n{}#else\n{}#endif\n",
        includes(CPP_HEADERS),
        includes(C_HEADERS)
    );
    Recipe {
        helper_files: vec![(HEADERS_FILE, text)],
        adds_headers: true,
        ..recipe
    }
}

/// Whether these errors are of the kind that a missing standard header causes.
pub(super) fn may_lack_a_header(log: &str) -> bool {
    let signs = "not declared|not been declared|not a member|does not name|incomplete type|undeclared|no member|\
                 unknown type|no template|no matching function|implicit declaration|implicit instantiation";
    pattern(signs).is_match(log)
}
