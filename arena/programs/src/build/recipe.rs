//! A way to build a program.

use battleship_findings::Language;

/// Where builds put what they make, inside the copy.
pub(super) const OUTPUT: &str = ".build";

pub(super) type Words = Vec<String>;

pub(super) fn words<const N: usize>(words: [&str; N]) -> Words {
    words.map(String::from).into()
}

/// What a hand-in's author says about it.
#[derive(Debug, Clone, Default)]
pub struct Instructions {
    pub build: Option<Vec<String>>,
    pub command: Option<Vec<String>>,
}

#[derive(Debug, Clone)]
pub(super) struct Recipe {
    pub(super) language: Language,
    /// Written into the output folder first: names and contents.
    pub(super) helper_files: Vec<(&'static str, String)>,
    /// A source file that is first copied under another name.
    pub(super) renamed: Option<(String, String)>,
    pub(super) steps: Vec<Words>,
    /// `None` for whichever executable the steps make.
    pub(super) command: Option<Words>,
    /// It includes the common standard headers in every source file.
    pub(super) adds_headers: bool,
}

impl Recipe {
    pub(super) fn new(language: Language, steps: Vec<Words>, command: Option<Words>) -> Self {
        Self {
            language,
            helper_files: Vec::new(),
            renamed: None,
            steps,
            command,
            adds_headers: false,
        }
    }
}
