//! What a hand-in is, and so which recipes to try.

use battleship_findings::{BuildFault, Language};

use super::entry_point::{entry_point, only_one_at_the_top, prefer};
use super::file_names::{as_argument, ending_of, file_name};
use super::own_command::needs_no_build;
use super::portable::{copy_data_files, own_disk_path};
use super::project::Project;
use super::recipe::{BuildPurpose, Instructions, OUTPUT, Recipe, Recipes, words};
use super::sources::{Family, Source, Uses, is_named_as_a_test};
use super::{csharp, java, native, scripts};
use crate::hand_in::{Unusable, is_executable_file};

pub(super) struct Recognised {
    pub(super) recipes: Vec<Recipe>,
    /// A path in its source that leads to its author's own disk.
    pub(super) own_disk_path: Option<String>,
}

/// It may add to the project what its recipes and its program need.
pub(super) fn recognise(
    project: &mut Project,
    instructions: &Instructions,
    purpose: BuildPurpose,
) -> Result<Recognised, Unusable<BuildFault>> {
    let as_instructed = Recognised {
        recipes: vec![Recipe::new(
            Language::AsInstructed,
            Vec::from_iter(instructions.build.clone()),
            instructions.command.clone(),
        )],
        own_disk_path: None,
    };
    let Some(command) = instructions
        .command
        .as_ref()
        .filter(|_| instructions.build.is_none())
    else {
        return if instructions.build.is_some() {
            Ok(as_instructed)
        } else {
            by_its_files(project, purpose)
        };
    };
    if needs_no_build(project, command) {
        return Ok(as_instructed);
    }
    // Any other command runs what the usual build makes, if there is anything to build.
    let is_compiled = |recipe: &Recipe| {
        !matches!(
            recipe.language,
            Language::Python | Language::JavaScript | Language::Executable
        )
    };
    match by_its_files(project, purpose) {
        Ok(recognised) if recognised.recipes.iter().all(is_compiled) => Ok(recognised),
        Err(Unusable::Machine(cause)) => Err(Unusable::Machine(cause)),
        _ => Ok(as_instructed),
    }
}

fn by_its_files(
    project: &mut Project,
    purpose: BuildPurpose,
) -> Result<Recognised, Unusable<BuildFault>> {
    let sources = project.sources();
    let uses = Uses::among(&sources);
    let entry = match entry_point(project, &sources, &uses) {
        Ok(entry) => entry,
        Err(doubt) => {
            return Ok(Recognised {
                recipes: without_an_entry_point(project, &sources, doubt)?,
                own_disk_path: None,
            });
        }
    };
    let of_its_family: Vec<&Source> = sources
        .iter()
        .filter(|source| source.family == entry.family)
        .collect();
    let reached = uses.reached_from(entry);
    // A notebook may be the bot, and the source only something beside it.
    if !of_its_family
        .iter()
        .any(|source| source.mentions_the_handshake())
        && project.named.is_none()
        && let Some(notebook) =
            notebooks(project).find(|name| project.text_of(name).contains("HANDSHAKE"))
    {
        return Err(BuildFault::Notebook(notebook.clone()).into());
    }
    let in_use = if entry.family == Family::Native {
        &of_its_family
    } else {
        &reached
    };
    copy_data_files(project, entry, in_use)?;
    let recipes = match entry.family {
        Family::Native => Ok(native::recipes(project, entry, &of_its_family, purpose)),
        Family::Java => java::recipes(project, entry, &reached),
        Family::CSharp => csharp::recipes(project, entry, &of_its_family),
        Family::Rust => Ok(vec![rust(project, &entry.name)]),
        Family::Python => scripts::python(project, entry, &reached),
        Family::JavaScript => Ok(vec![scripts::javascript(entry)]),
    }?;
    Ok(Recognised {
        recipes,
        own_disk_path: own_disk_path(project, in_use),
    })
}

/// A project's own tool may know which file starts it.
fn without_an_entry_point(project: &Project, sources: &[Source], doubt: BuildFault) -> Recipes {
    let doubted = match &doubt {
        BuildFault::SeveralEntryPoints(names) => names.first(),
        _ => sources.first().map(|source| &source.name),
    };
    let Some(doubted) = doubted else {
        return Ok(vec![ready_to_run(project)?]);
    };
    let recipe = match Family::of(doubted) {
        Some(Family::Native) => native::with_its_project(project, doubted),
        Some(Family::Rust) => {
            Some(rust(project, doubted)).filter(|recipe| recipe.command.is_none())
        }
        _ => None,
    };
    Ok(vec![recipe.ok_or(doubt)?])
}

fn rust(project: &Project, entry: &str) -> Recipe {
    let (build, command) = match project
        .files_above(entry, |file| file == "Cargo.toml")
        .last()
    {
        Some(manifest) => (
            words([
                "cargo",
                "build",
                "--release",
                "--offline",
                "--manifest-path",
                &as_argument(manifest),
                "--target-dir",
                OUTPUT,
            ]),
            None,
        ),
        None => (
            words([
                "rustc",
                "-O",
                "--edition=2021",
                "--crate-name=bot",
                "--out-dir",
                OUTPUT,
                &as_argument(entry),
            ]),
            Some(vec![format!("./{OUTPUT}/bot")]),
        ),
    };
    Recipe::new(Language::Rust, vec![build], command)
}

fn notebooks(project: &Project) -> impl Iterator<Item = &String> {
    project
        .own_names()
        .filter(|name| ending_of(name) == "ipynb")
}

fn ready_to_run(project: &Project) -> Result<Recipe, BuildFault> {
    let is_executable = |name: &str| is_executable_file(&project.path_of(name));
    let is_runnable =
        |name: &&String| ["jar", "sh"].contains(&ending_of(name)) || is_executable(name);
    let mut candidates: Vec<&String> = project
        .own_names()
        .filter(is_runnable)
        .filter(|name| !["gradlew", "mvnw"].contains(&file_name(name)))
        .collect();
    if candidates.is_empty() {
        return Err(match notebooks(project).next() {
            Some(notebook) => BuildFault::Notebook(notebook.clone()),
            None => BuildFault::NotRecognised(project.names.iter().take(5).cloned().collect()),
        });
    }
    prefer(&mut candidates, |name| !is_named_as_a_test(name));
    prefer(&mut candidates, |name| {
        (ending_of(name) == "exe") == cfg!(windows)
    });
    let name = only_one_at_the_top(candidates, |name| name)?;
    let path = format!("./{name}");
    let command = match ending_of(name) {
        "jar" => words(["java", "-jar", &path]),
        _ if is_executable(name) => vec![path],
        _ => words(["sh", &path]),
    };
    Ok(Recipe::new(Language::Executable, Vec::new(), Some(command)))
}
