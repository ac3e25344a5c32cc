//! Recipes for Python and JavaScript, which only have their syntax checked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use battleship_findings::{Language, Repair};
use regex_lite::Regex;

use super::file_names::{as_argument, ending_of, file_name, folder_of, joined, stem_of};
use super::project::Project;
use super::recipe::{OUTPUT, Recipe, Recipes, words};
use super::sources::{Family, Source};
use crate::hand_in::{IDEA_FOLDER, source_folders_in};
use crate::pattern::pattern;

const LAUNCHER: &str = "run_module.py";
/// What a package is called if its folder was not handed in, and its imports do not say.
const UNNAMED_PACKAGE: &str = "hand_in";

/// No more of one file's imports are followed.
const MAX_IMPORTS: usize = 100;
const MAX_SOURCE_FOLDERS: usize = 50;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^[ \t]*(?:from\s+(\S+)\s+import\s+\(?\s*([^\s,]+)|import\s+([^\n;]+))")
});
static STATEMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^((if|while|for|try|with)\b|[\w.]+\()"));

/// A file of Python that only defines things is a module for others.
pub(super) fn does_something(source: &Source) -> bool {
    source.family != Family::Python || STATEMENT.is_match(&source.code)
}

/// The script that the outermost `package.json` starts, or names as its `main`.
pub(super) fn declared_entry(project: &Project) -> Option<String> {
    let manifest = project
        .own_names()
        .filter(|name| file_name(name) == "package.json")
        .min_by_key(|name| name.len())?;
    let settings: serde_json::Value = serde_json::from_str(&project.text_of(manifest)).ok()?;
    let started = settings["scripts"]["start"]
        .as_str()
        .unwrap_or_default()
        .split_whitespace()
        .skip(1);
    let paths = started
        .chain(settings["main"].as_str())
        .filter_map(|path| joined(folder_of(manifest), path));
    paths
        .flat_map(|path| ["", ".js", "/index.js"].map(|ending| format!("{path}{ending}")))
        .find(|name| project.names.contains(name))
}

pub(super) fn javascript(entry: &Source) -> Recipe {
    let script = as_argument(&entry.name);
    Recipe::new(
        Language::JavaScript,
        vec![words(["node", "--check", &script])],
        Some(words(["node", &script])),
    )
}

/// The entry is run as a script, unless its imports show that its author runs it as a module, or from another folder.
pub(super) fn python(project: &mut Project, entry: &Source, reached: &[&Source]) -> Recipes {
    let check = words([
        "python3",
        "-I",
        "-m",
        "py_compile",
        &as_argument(&entry.name),
    ]);
    let recipe = |command| Recipe::new(Language::Python, vec![check.clone()], Some(command));
    let imports: BTreeSet<String> = reached
        .iter()
        .flat_map(|source| imports_of(source))
        .collect();
    let is_in_a_package = imports_of(entry)
        .iter()
        .any(|import| import.starts_with('.'));

    let mut script = entry.name.clone();
    let lost_package = name_of_a_lost_package(project, &imports)
        .or((is_in_a_package && !script.contains('/')).then_some(UNNAMED_PACKAGE));
    if let Some(package) = lost_package.filter(|_| project.named.is_none()) {
        for name in project.own_names().cloned().collect::<Vec<_>>() {
            project.copy(&name, &format!("{package}/{name}"))?;
        }
        script = format!("{package}/{script}");
    }
    let own_folder = folder_of(&script);
    let folders_above = || {
        own_folder
            .match_indices('/')
            .map(|(slash, _)| folder_of(&own_folder[..slash]))
            .rev()
    };
    // An IDE also looks for modules at the top of the project.
    let is_needed = |folder: &&str| {
        imports.iter().any(|import| {
            has_module(project, folder, first_part(import))
                && !has_module(project, own_folder, first_part(import))
        })
    };
    let is_no_package = |folder: &&str| !project.names.contains(&format!("{folder}__init__.py"));
    let root = folders_above().find(is_needed).or(folders_above()
        .find(is_no_package)
        .or(folders_above().next_back())
        .filter(|_| is_in_a_package));
    let mut marked = marked_source_folders(project);
    marked.retain(|folder| is_needed(&folder.as_str()) && root != Some(folder));
    let needs_the_launcher =
        note_imports_in_another_case(project, reached, &imports) || !marked.is_empty();
    if root.is_none() && !needs_the_launcher {
        return Ok(vec![recipe(words(["python3", &as_argument(&script)]))]);
    }

    let root = root.unwrap_or(own_folder);
    let module = format!("{}{}", &own_folder[root.len()..], stem_of(&script)).replace('/', ".");
    let imports_beside_it = imports
        .iter()
        .any(|import| has_module(project, own_folder, first_part(import)));
    if root.is_empty() && !needs_the_launcher && !imports_beside_it {
        return Ok(vec![recipe(words(["python3", "-m", &module]))]);
    }
    let folders: Vec<String> = [root]
        .into_iter()
        .chain(marked.iter().map(String::as_str))
        .map(as_argument)
        .collect();
    Ok(vec![Recipe {
        helper_files: vec![(LAUNCHER, include_str!("run_module.py").into())],
        ..recipe(words([
            "python3",
            &format!("{OUTPUT}/{LAUNCHER}"),
            &folders.join(if cfg!(windows) { ";" } else { ":" }),
            &module,
        ]))
    }])
}

/// Where PyCharm looks for modules: at the top of a project, and in the folders that are marked as sources.
fn marked_source_folders(project: &Project) -> Vec<String> {
    let mut folders = Vec::new();
    for module in project.own_names().filter(|name| ending_of(name) == "iml") {
        let beside = folder_of(module);
        let top = beside
            .strip_suffix(&format!("{IDEA_FOLDER}/"))
            .unwrap_or(beside);
        let marked = source_folders_in(&project.path_of(module));
        folders.extend((!marked.is_empty()).then(|| top.to_owned()));
        folders.extend(
            marked
                .iter()
                .filter_map(|folder| Some(joined(top, folder)? + "/")),
        );
    }
    folders.truncate(MAX_SOURCE_FOLDERS);
    folders
}

/// `from a import b` counts as `a.b`.
fn imports_of(source: &Source) -> Vec<String> {
    let modules = |found: regex_lite::Captures| match found.get(3) {
        Some(list) => list
            .as_str()
            .split(',')
            .filter_map(|module| module.split_whitespace().next())
            .map(String::from)
            .collect(),
        None => vec![format!("{}.{}", &found[1], &found[2])],
    };
    IMPORT
        .captures_iter(&source.code)
        .flat_map(modules)
        .take(MAX_IMPORTS)
        .collect()
}

fn first_part(import: &str) -> &str {
    import.split('.').next().unwrap_or_default()
}

fn has_module(project: &Project, folder: &str, name: &str) -> bool {
    let package = format!("{folder}{name}/");
    let mut inside = project
        .names
        .range(package.clone()..)
        .take_while(|file| file.starts_with(&package));
    !name.is_empty()
        && (project.names.contains(&format!("{folder}{name}.py"))
            || inside.any(|file| file.ends_with(".py")))
}

/// `from naval import board`, where `board.py` is at the top, shows that the top is the inside of `naval`.
fn name_of_a_lost_package<'a>(project: &Project, imports: &'a BTreeSet<String>) -> Option<&'a str> {
    let own_modules = modules_and_packages(project);
    // `from os import path` beside a `path.py` would look the same, but that file would be imported by its own name too.
    let plainly_imported: BTreeSet<&str> =
        imports.iter().map(|import| first_part(import)).collect();
    imports.iter().find_map(|import| {
        let mut parts = import.split('.');
        let package = parts.next().filter(|package| !package.is_empty())?;
        let module = parts.next()?;
        (has_module(project, "", module)
            && !plainly_imported.contains(module)
            && !own_modules.contains(package))
        .then_some(package)
    })
}

fn modules_and_packages(project: &Project) -> BTreeSet<String> {
    let scripts = project
        .own_names()
        .filter_map(|name| name.strip_suffix(".py"));
    scripts
        .flat_map(|name| name.split('/'))
        .map(String::from)
        .collect()
}

/// Returns whether there is one. The launcher then finds its file.
fn note_imports_in_another_case(
    project: &mut Project,
    sources: &[&Source],
    imports: &BTreeSet<String>,
) -> bool {
    let parts: BTreeSet<&str> = imports
        .iter()
        .flat_map(|import| import.split('.'))
        .collect();
    let modules = modules_and_packages(project);
    let never_spelt_rightly = modules
        .iter()
        .filter(|module| !parts.contains(module.as_str()));
    let by_lower_case: BTreeMap<String, &String> = never_spelt_rightly
        .map(|module| (module.to_lowercase(), module))
        .collect();
    let mut is_any = false;
    for source in sources {
        for import in imports_of(source) {
            // In `from board import Board`, the last part is no module, and `board` is spelt rightly.
            for written in import.split('.').filter(|part| !modules.contains(*part)) {
                if let Some(&found) = by_lower_case
                    .get(&written.to_lowercase())
                    .filter(|module| **module != stem_of(&source.name))
                {
                    project.note(Repair::Reference {
                        file: source.name.clone(),
                        written: written.into(),
                        found: found.clone(),
                    });
                    is_any = true;
                }
            }
        }
    }
    is_any
}
