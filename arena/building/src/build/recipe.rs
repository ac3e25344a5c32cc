//! A way to build a program.

use battleship_findings::{BuildFault, Language};

use crate::hand_in::Unusable;

/// Where builds put what they make, inside the copy.
pub(super) const OUTPUT: &str = ".build";
/// In a step, this stands for the copy's path, as a project's compiler may run in any folder.
pub(super) const COPY: &str = "{copy}";
/// In a step, this stands for the compiler's extra flags. A word that has it is left out if there are none.
pub(super) const FLAGS: &str = "{flags}";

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

/// What a build is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuildPurpose {
    Playing,
    /// With sanitizers, which show [where](crate::failure_site) a program in C or C++ fails.
    Debugging,
}

/// Each must be tried only if those before it fail.
pub(super) type Recipes = Result<Vec<Recipe>, Unusable<BuildFault>>;

#[derive(Debug, Clone)]
pub(super) struct Recipe {
    pub(super) language: Language,
    /// Written into the output folder first: names and contents.
    pub(super) helper_files: Vec<(&'static str, String)>,
    pub(super) steps: Vec<Words>,
    /// `None` for whichever executable the steps make.
    pub(super) command: Option<Words>,
}

impl Recipe {
    pub(super) fn new(language: Language, steps: Vec<Words>, command: Option<Words>) -> Self {
        Self {
            language,
            helper_files: Vec::new(),
            steps,
            command,
        }
    }

    pub(super) fn takes_flags(&self) -> bool {
        self.steps.iter().flatten().any(|word| word.contains(FLAGS))
    }

    pub(super) fn steps_with(&self, flags: &[&str]) -> Vec<Words> {
        let quoted: Vec<String> = flags
            .iter()
            .map(|flag| {
                if flag.contains(COPY) {
                    format!("\"{flag}\"")
                } else {
                    (*flag).into()
                }
            })
            .collect();
        let filled = |word: &String| match word.as_str() {
            FLAGS => flags.iter().map(|&flag| flag.into()).collect(),
            _ if word.contains(FLAGS) && flags.is_empty() => Vec::new(),
            _ => vec![word.replace(FLAGS, &quoted.join(" "))],
        };
        self.steps
            .iter()
            .map(|step| step.iter().flat_map(filled).collect())
            .collect()
    }
}
