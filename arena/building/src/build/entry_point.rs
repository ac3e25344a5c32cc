//! Which source file starts the program, chosen as a person would.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use battleship_findings::BuildFault;
use regex_lite::Regex;

use super::file_names::stem_of;
use super::ide_project::ide_project_of;
use super::project::Project;
use super::sources::{Family, Source, Uses};
use super::{csharp, java, scripts};
use crate::pattern::pattern;

/// Of more files than this that could start a program, only those nearest the top are weighed.
const MAX_CANDIDATES: usize = 100;
const USUAL_NAMES: [&str; 6] = ["main", "__main__", "bot", "index", "program", "app"];

static NATIVE_MAIN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)(^|\b(int|void|auto|int32_t|signed)\s+)(_t|w)?main\s*\("));
/// What is written around a bot, to try it or to study it.
static TOOL_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(^|[/_. -])(simul|bench|plot|graf|train|entren|eval|server|servidor|setup|conftest|config|example|ejemplo)[a-z]*[/_. -]",
    )
});

pub(super) fn can_start_a_program(source: &Source) -> bool {
    match source.family {
        Family::Native => !source.is_a_header() && NATIVE_MAIN.is_match(&source.code),
        Family::Java => java::MAIN.is_match(&source.code),
        Family::CSharp => {
            csharp::MAIN.is_match(&source.code) || csharp::has_top_level_statements(source)
        }
        Family::Rust => source.code.contains("fn main("),
        Family::Python | Family::JavaScript => stem_of(&source.name) != "__init__",
    }
}

/// The file that was named, or else the best of those that could start a program. Each test drops the candidates that
/// fail it, unless all do.
pub(super) fn entry_point<'a>(
    project: &Project,
    sources: &'a [Source],
    uses: &Uses<'a>,
) -> Result<&'a Source, BuildFault> {
    if let Some(named) = sources
        .iter()
        .find(|source| project.named.as_ref() == Some(&source.name))
    {
        return Ok(named);
    }
    let mut candidates: Vec<&Source> = sources
        .iter()
        .filter(|source| can_start_a_program(source))
        .collect();
    candidates.sort_by_key(|source| depth(&source.name));
    candidates.truncate(MAX_CANDIDATES);
    let speakers: Vec<&Source> = sources
        .iter()
        .filter(|source| source.mentions_the_handshake())
        .collect();
    let reach_of = |source: &&'a Source| {
        (
            &source.name,
            uses.reached_from(source)
                .into_iter()
                .map(|used| &used.name)
                .collect(),
        )
    };
    let reach: HashMap<&String, HashSet<&String>> = candidates.iter().map(reach_of).collect();
    let reaches = |source: &Source, other: &Source| reach[&source.name].contains(&other.name);
    let speaks = |source: &&Source| speakers.iter().any(|speaker| reaches(source, speaker));

    let declared = scripts::declared_entry(project);
    // `npm init` declares an `index.js` unasked.
    prefer(&mut candidates, |source| {
        Some(&source.name) == declared.as_ref() && (speakers.is_empty() || speaks(source))
    });
    prefer(&mut candidates, |source| !source.needs_a_test_library());
    // Its files may not show their uses: C needs no header for that.
    prefer(&mut candidates, |source| {
        speakers
            .iter()
            .any(|speaker| speaker.family == source.family)
    });
    prefer(&mut candidates, speaks);
    prefer(&mut candidates, |source| !source.is_a_test());
    prefer(&mut candidates, |source| !TOOL_NAME.is_match(&source.name));
    // To import a script with no guard is to run it.
    let acts_when_imported = |used: &&Source| {
        scripts::does_something(used)
            && !used.code.contains("__main__")
            && !used.code.contains("require.main")
    };
    prefer(&mut candidates, |source| {
        scripts::does_something(source) || uses.reached_from(source).iter().any(acts_when_imported)
    });
    prefer(&mut candidates, |source| {
        is_listed_by_its_ide(project, source)
    });
    let rivals = candidates.clone();
    prefer(&mut candidates, |source| {
        !rivals
            .iter()
            .any(|rival| reaches(rival, source) && !reaches(source, rival))
    });
    if !candidates.iter().any(speaks) {
        prefer(&mut candidates, |source| {
            USUAL_NAMES.contains(&stem_of(&source.name).to_lowercase().as_str())
        });
    }
    only_one_at_the_top(candidates, |source| &source.name)
}

pub(super) fn prefer<T>(candidates: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(&is_better) {
        candidates.retain(is_better);
    }
}

pub(super) fn only_one_at_the_top<T>(
    mut candidates: Vec<T>,
    name: impl Fn(&T) -> &String,
) -> Result<T, BuildFault> {
    let top = candidates
        .iter()
        .map(|candidate| depth(name(candidate)))
        .min();
    candidates.retain(|candidate| Some(depth(name(candidate))) == top);
    if candidates.len() > 1 {
        return Err(BuildFault::SeveralEntryPoints(
            candidates
                .iter()
                .map(|candidate| name(candidate).clone())
                .collect(),
        ));
    }
    candidates.pop().ok_or(BuildFault::NoEntryPoint)
}

fn depth(name: &str) -> usize {
    name.matches('/').count()
}

fn is_listed_by_its_ide(project: &Project, source: &Source) -> bool {
    source.family == Family::Native && ide_project_of(project, source).is_some()
}
