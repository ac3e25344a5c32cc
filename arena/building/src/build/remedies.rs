//! What makes this machine's compiler accept C or C++ that its author's does. Each remedy is used only when an error
//! asks for it.

use std::sync::LazyLock;

use battleship_findings::Repair;
use regex_lite::Regex;

use super::errors::{first_error, missing_return};
use crate::pattern::pattern;

/// One compiler's standard headers include each other where another's do not.
const CPP_HEADERS: &str = "algorithm array atomic cctype chrono climits cmath condition_variable cstdint cstdio cstdlib \
    cstring ctime deque filesystem fstream functional future iomanip iostream iterator limits list map memory mutex numeric \
    optional queue random set sstream stack stdexcept string thread tuple unordered_map unordered_set utility vector";
const C_HEADERS: &str =
    "ctype.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h time.h unistd.h";
/// The precompiled ones are here too, for a project that was handed in without them.
const WINDOWS_HEADERS: [(&str, &str); 9] = [
    ("windows.h", include_str!("headers/windows.h")),
    ("synchapi.h", "#include <windows.h>\n"),
    ("conio.h", include_str!("headers/conio.h")),
    (
        "tchar.h",
        "#define _tmain main\n#define _TCHAR char\n#define _T(text) text\n",
    ),
    ("io.h", "#include <unistd.h>\n#define _access access\n"),
    ("sdkddkver.h", ""),
    ("targetver.h", ""),
    ("pch.h", ""),
    ("stdafx.h", "#include <stdio.h>\n#include <tchar.h>\n"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Remedy {
    WindowsHeaders,
    OlderStandard,
    CommonHeaders,
    ExperimentalFilesystem,
    /// Older compilers for C merged the variables that a header defines.
    MergedGlobals,
    Permissive,
    /// A newer compiler has more warnings, which a project may have made errors.
    NoWarnings,
    /// The optimiser takes it that the end of a function with no `return` is never reached.
    NoOptimisation,
    /// This is no repair, but what a build for debugging starts with.
    Sanitizers,
}

/// In the order in which they are tried.
const SIGNS: [(Remedy, &str); 7] = [
    (
        Remedy::WindowsHeaders,
        r"fatal error: '?(windows|synchapi|conio|tchar|io|sdkddkver|targetver|pch|stdafx)\.h",
    ),
    (Remedy::NoWarnings, r"\[-Werror"),
    (
        Remedy::OlderStandard,
        "is ambiguous|ISO C..17 does not allow|of type 'bool' in 'operator..' is forbidden|before '(requires|concept)'|char8_t",
    ),
    (
        Remedy::CommonHeaders,
        "not declared|not been declared|not a member|does not name|incomplete type|undeclared|no member|unknown type|\
         no template|no matching function|implicit declaration|implicit instantiation",
    ),
    (Remedy::Permissive, r"\[-fpermissive\]"),
    (
        Remedy::ExperimentalFilesystem,
        "undefined reference to `std::experimental::filesystem",
    ),
    (
        Remedy::MergedGlobals,
        r"\(\.bss[^)]*\): multiple definition",
    ),
];

static COMPILED_SIGNS: LazyLock<[(Remedy, Regex); SIGNS.len()]> =
    LazyLock::new(|| SIGNS.map(|(remedy, sign)| (remedy, pattern(sign))));

/// Whether a compiler has it, under this name in lower case.
pub(super) fn is_a_known_header(name: &str) -> bool {
    let mut standard = CPP_HEADERS.split(' ').chain(C_HEADERS.split(' '));
    standard.any(|header| header == name)
        || WINDOWS_HEADERS.iter().any(|&(header, _)| header == name)
}

impl Remedy {
    /// One that has not been `tried`, for a build that failed with this `log`.
    pub(super) fn for_failure(log: &str, tried: &[Self]) -> Option<Self> {
        let mut untried = COMPILED_SIGNS
            .iter()
            .filter(|(remedy, _)| !tried.contains(remedy));
        untried
            .find(|(_, sign)| sign.is_match(log))
            .map(|&(remedy, _)| remedy)
    }

    pub(super) fn for_success(log: &str, tried: &[Self]) -> Option<Self> {
        let is_optimised =
            !tried.contains(&Self::NoOptimisation) && !tried.contains(&Self::Sanitizers);
        (is_optimised && missing_return(log).is_some()).then_some(Self::NoOptimisation)
    }

    pub(super) fn flags(self) -> &'static [&'static str] {
        match self {
            Self::WindowsHeaders => &["-idirafter{copy}/.build"],
            Self::OlderStandard => &["-std=gnu++14"],
            Self::CommonHeaders => &["-include{copy}/.build/common.h"],
            Self::ExperimentalFilesystem => &["-lstdc++fs"],
            Self::MergedGlobals => &["-fcommon"],
            Self::Permissive => &["-fpermissive"],
            Self::NoWarnings => &["-w"],
            Self::NoOptimisation => &["-O0"],
            // Without -no-pie, an older sanitizer fails now and then on a newer kernel.
            Self::Sanitizers => &[
                "-O0",
                "-g",
                "-no-pie",
                "-fsanitize=address,bounds",
                "-fsanitize-undefined-trap-on-error",
                "-D_GLIBCXX_ASSERTIONS",
                "-fdebug-prefix-map={copy}=/hand-in",
                "-include{copy}/.build/debugging.h",
            ],
        }
    }

    /// What its flags need in the output folder: names and contents.
    pub(super) fn helper_files(self) -> Vec<(&'static str, String)> {
        let includes = |headers: &str| {
            headers
                .split(' ')
                .map(|header| format!("#include <{header}>\n"))
                .collect::<String>()
        };
        match self {
            Self::WindowsHeaders => WINDOWS_HEADERS
                .map(|(name, text)| (name, text.into()))
                .into(),
            Self::CommonHeaders => {
                vec![(
                    "common.h",
                    format!(
                        "#ifdef __cplusplus\n{}#else\n{}#endif\n",
                        includes(CPP_HEADERS),
                        includes(C_HEADERS)
                    ),
                )]
            }
            Self::Sanitizers => vec![("debugging.h", include_str!("headers/debugging.h").into())],
            _ => Vec::new(),
        }
    }

    /// What the author is told, given the `log` that asked for it. The common headers have a finding of their own.
    pub(super) fn repair(self, log: &str) -> Option<Repair> {
        let sign = COMPILED_SIGNS
            .iter()
            .find(|&&(remedy, _)| remedy == self)
            .map(|(_, sign)| sign);
        match self {
            Self::CommonHeaders | Self::Sanitizers => None,
            Self::NoOptimisation => missing_return(log).map(Repair::MissingReturn),
            Self::WindowsHeaders => Some(Repair::WindowsHeader(format!(
                "{}.h",
                &sign?.captures(log)?[1]
            ))),
            _ => {
                let line = sign.and_then(|sign| log.lines().find(|line| sign.is_match(line)));
                Some(Repair::Flags {
                    flags: self.flags().join(" "),
                    error: first_error(line.unwrap_or(log)),
                })
            }
        }
    }
}
