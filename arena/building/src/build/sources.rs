//! A source file without its comments, and which others it uses.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::file_names::{ending_of, file_name, folder_of, stem_of};
use crate::pattern::pattern;

/// What is in these folders was made or fetched by a tool.
const BORROWED: [&str; 5] = ["obj", "node_modules", "site-packages", "gradle", ".mvn"];
/// A name in a program, which may have accents.
pub(super) const NAME: &str = r"[\w$\x{80}-\x{10FFFF}]+";
/// Text in quotes is matched too, so that nothing in it is taken for a comment. Nothing here has to be closed, as
/// looking for each missing end would take quadratic time.
const QUOTED: &str = r#"("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"#;

static C_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"{QUOTED}|//.*|/\*(?s:.*?)(?:\*/|\z)")));
static PYTHON_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?m)^[ \t]*(?:"{{3}}(?s:.*?)(?:"{{3}}|\z)|'{{3}}(?s:.*?)(?:'{{3}}|\z))|{QUOTED}|#.*"#
    ))
});
static LITERAL: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"{QUOTED}|`[^`\n]*`?")));
static IMPORTING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(import|from|require|include|mod|use|import_module|__import__)\b")
});
static TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"\b(?:class|interface|enum|record|struct)\s+({NAME})"
    ))
});
static TEST_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i:(^|[/_. -])((unit|doc|g)?tests?|testing|specs?|pruebas?)\d*[/_. -])|[a-z]Tests?\d*[/.]|(^|/)(Test|Prueba)s?[A-Z]",
    )
});
static TEST_LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^\s*(import|from|using|#\s*include)\b.*\b(junit|testng|unittest|pytest|Xunit|NUnit|TestTools|gtest|catch2|doctest\.h|node:test)\b",
    )
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    /// C and C++.
    Native,
    Java,
    CSharp,
    Rust,
    Python,
    JavaScript,
}

impl Family {
    pub(super) fn of(name: &str) -> Option<Self> {
        Some(match ending_of(name) {
            "c" | "cc" | "cpp" | "cxx" | "c++" | "h" | "hh" | "hpp" | "hxx" | "inl" | "tpp" => {
                Self::Native
            }
            "java" => Self::Java,
            "cs" => Self::CSharp,
            "rs" => Self::Rust,
            "py" | "pyw" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }
}

pub(super) fn is_borrowed(name: &str) -> bool {
    name.split('/').any(|folder| BORROWED.contains(&folder))
}

/// Goes by the file's name, or its folder's.
pub(super) fn is_named_as_a_test(name: &str) -> bool {
    TEST_NAME.is_match(&format!("{name}."))
}

pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c))
        .filter(|word| !word.is_empty())
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub(super) name: String,
    pub(super) family: Family,
    /// Its text without the comments.
    pub(super) code: String,
}

impl Source {
    pub(super) fn new(name: &str, family: Family, text: &str) -> Self {
        let comment = if family == Family::Python {
            &PYTHON_COMMENT
        } else {
            &C_COMMENT
        };
        // An old Mac ends its lines with this alone.
        let text = text.replace('\r', "\n");
        let code = comment.replace_all(&text, |found: &Captures| {
            found
                .get(1)
                .map_or(" ", |quoted| quoted.as_str())
                .to_owned()
        });
        Self {
            name: name.into(),
            family,
            code: code.into(),
        }
    }

    pub(super) fn is_a_header(&self) -> bool {
        self.family == Family::Native && !ending_of(&self.name).starts_with('c')
    }

    pub(super) fn is_a_test(&self) -> bool {
        is_named_as_a_test(&self.name) || self.needs_a_test_library()
    }

    pub(super) fn needs_a_test_library(&self) -> bool {
        TEST_LIBRARY.is_match(&self.code)
    }

    pub(super) fn mentions_the_handshake(&self) -> bool {
        self.code.to_uppercase().contains("HANDSHAKE")
    }

    /// The texts in quotes, with each doubled backslash made single.
    pub(super) fn literals(&self) -> impl Iterator<Item = String> {
        LITERAL.find_iter(&self.code).map(|found| {
            found
                .as_str()
                .trim_matches(['"', '\'', '`'])
                .replace(r"\\", r"\")
        })
    }

    /// Its code with empty quotes, in which every brace counts.
    pub(super) fn bare_code(&self) -> String {
        LITERAL.replace_all(&self.code, "\"\"").into()
    }

    /// The innermost type, in Java or C#, that holds the first match of `member`, after those that hold it.
    pub(super) fn types_around(&self, member: &Regex) -> Vec<String> {
        let code = self.bare_code();
        let before = &code[..member.find(&code).map_or(0, |found| found.start())];
        let mut open = Vec::new();
        for piece in before.split_inclusive(['{', '}', ';']) {
            if piece.ends_with('{') {
                open.push(TYPE.captures(piece).map(|found| found[1].to_owned()));
            } else if piece.ends_with('}') {
                open.pop();
            }
        }
        open.into_iter().flatten().collect()
    }

    /// What other files call it, or what it declares.
    fn known_as(&self) -> Vec<String> {
        match self.family {
            Family::Java | Family::CSharp => TYPE
                .captures_iter(&self.code)
                .map(|found| found[1].into())
                .collect(),
            _ if ["__init__", "index", "mod"].contains(&stem_of(&self.name)) => {
                vec![file_name(folder_of(&self.name).trim_end_matches('/')).to_lowercase()]
            }
            _ => vec![
                stem_of(&self.name)
                    .to_lowercase()
                    .replace(['-', '.', ' '], "_"),
            ],
        }
    }

    fn mentions(&self) -> HashSet<String> {
        if matches!(self.family, Family::Java | Family::CSharp) {
            return words_in(&self.code).map(String::from).collect();
        }
        let lines = self
            .code
            .lines()
            .filter(|line| IMPORTING_LINE.is_match(line));
        let lines = lines.map(|line| line.to_lowercase().replace('-', "_"));
        lines
            .flat_map(|line| words_in(&line).map(String::from).collect::<Vec<_>>())
            .collect()
    }
}

/// Which sources use which, as far as their names show.
pub(super) struct Uses<'a> {
    direct: HashMap<&'a str, Vec<&'a Source>>,
}

impl<'a> Uses<'a> {
    /// Where several files have a name, a use of it counts for each.
    pub(super) fn among(sources: &'a [Source]) -> Self {
        let mut by_name: HashMap<(Family, String), Vec<&Source>> = HashMap::new();
        for source in sources {
            for name in source.known_as() {
                by_name
                    .entry((source.family, name))
                    .or_default()
                    .push(source);
            }
        }
        let used_by = |source: &'a Source| {
            let own_names = if source.family == Family::Native {
                Vec::new()
            } else {
                source.known_as()
            };
            let mentions = source
                .mentions()
                .into_iter()
                .filter(|word| !own_names.contains(word));
            let namesakes = mentions.filter_map(|word| by_name.get(&(source.family, word)));
            (source.name.as_str(), namesakes.flatten().copied().collect())
        };
        Self {
            direct: sources.iter().map(used_by).collect(),
        }
    }

    /// `start`, and all that it uses, itself or through others.
    pub(super) fn reached_from(&self, start: &'a Source) -> Vec<&'a Source> {
        let mut seen = HashSet::from([start.name.as_str()]);
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(source) = reached.get(next) {
            let used = self.direct.get(source.name.as_str()).into_iter().flatten();
            reached.extend(
                used.filter(|used| seen.insert(&used.name))
                    .collect::<Vec<_>>(),
            );
            next += 1;
        }
        reached
    }
}
