//! The recipe for Java. It calls the compiler itself, as Maven and Gradle need the network.

use std::collections::HashSet;
use std::sync::LazyLock;

use battleship_findings::Language;
use regex_lite::Regex;

use super::file_names::{as_argument, ending_of, folder_of, shared_folders, stem_of};
use super::project::Project;
use super::recipe::{Recipe, Recipes, words};
use super::sources::{Family, Source};
use crate::pattern::pattern;

pub(super) static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bvoid\s+main\s*\("));
/// A jar in one of these is the program itself, as its author last built it.
const BUILD_FOLDERS: [&str; 4] = ["target", "build", "out", "dist"];

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*package\s+([^\s;]+)\s*;"));
static TYPE_DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:class|interface|enum|record)\s+([^\s{<(]+)"));
static RESOURCE_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:.*/)?(?:resources|res|recursos)/"));
static ECLIPSE_SOURCE_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"kind="src"[^>]*\spath="([^"]+)""#));

/// Only what the `entry` has `reached` is compiled, as an IDE runs a program whose other files have errors.
pub(super) fn recipes(project: &mut Project, entry: &Source, reached: &[&Source]) -> Recipes {
    // Of two versions of a class, the nearer counts.
    let mut sources = reached.to_vec();
    sources.sort_by_key(|source| {
        (
            source.name != entry.name,
            source.is_a_test(),
            std::cmp::Reverse(shared_folders(&source.name, &entry.name)),
            source.name.len(),
        )
    });
    let mut classes = HashSet::new();
    sources.retain(|source| classes.insert((package_of(source), first_type_of(source))));
    copy_resources(project, &sources)?;

    let is_a_library = |name: &&String| {
        ending_of(name) == "jar"
            && !folder_of(name)
                .split('/')
                .any(|folder| BUILD_FOLDERS.contains(&folder))
    };
    let jars = project.own_names().filter(is_a_library).map(String::as_str);
    let class_path = ["."]
        .into_iter()
        .chain(jars)
        .collect::<Vec<_>>()
        .join(if cfg!(windows) { ";" } else { ":" });
    let class = Some(entry.types_around(&MAIN).join("$"))
        .filter(|class| !class.is_empty())
        .unwrap_or(stem_of(&entry.name).into());
    let full_name = package_of(entry).map_or(class.clone(), |package| format!("{package}.{class}"));

    let mut build = words(["javac", "-encoding", "UTF-8", "-cp", &class_path, "-d", "."]);
    build.extend(sources.iter().map(|source| as_argument(&source.name)));
    Ok(vec![Recipe::new(
        Language::Java,
        vec![build],
        Some(words(["java", "-cp", &class_path, &full_name])),
    )])
}

fn package_of(source: &Source) -> Option<String> {
    PACKAGE.captures(&source.code).map(|found| found[1].into())
}

fn first_type_of(source: &Source) -> Option<String> {
    TYPE_DECLARATION
        .captures(&source.bare_code())
        .map(|found| found[1].into())
}

/// As every build tool does, this puts beside the classes what lies among the sources or in a folder of resources.
fn copy_resources(project: &mut Project, sources: &[&Source]) -> std::io::Result<()> {
    if !sources
        .iter()
        .any(|source| source.code.contains("Resource"))
    {
        return Ok(());
    }
    // Each is a folder, and the folder among the classes that it becomes.
    let mut roots: Vec<(String, String)> = Vec::new();
    let is_for_tests = |name: &str| name.contains("test/");
    roots.extend(
        project
            .own_names()
            .filter_map(|name| RESOURCE_FOLDER.find(name))
            .map(|root| (root.as_str().into(), String::new())),
    );
    for name in project
        .own_names()
        .filter(|name| name.ends_with(".classpath"))
    {
        roots.extend(
            ECLIPSE_SOURCE_FOLDER
                .captures_iter(&project.text_of(name))
                .map(|found| (format!("{}{}/", folder_of(name), &found[1]), String::new())),
        );
    }
    for source in sources {
        let package = package_of(source)
            .map(|package| package.replace('.', "/") + "/")
            .unwrap_or_default();
        let folder = folder_of(&source.name);
        roots.push(
            folder
                .strip_suffix(&package)
                .map_or((folder.into(), package.clone()), |root| {
                    (root.into(), String::new())
                }),
        );
    }
    let mut seen = HashSet::new();
    roots.retain(|root| !is_for_tests(&root.0) && seen.insert(root.clone()));
    let files: Vec<String> = project
        .own_names()
        .filter(|name| Family::of(name) != Some(Family::Java) && ending_of(name) != "class")
        .cloned()
        .collect();
    for (root, place) in &roots {
        for file in &files {
            if let Some(below) = file.strip_prefix(root) {
                project.copy(file, &format!("{place}{below}"))?;
            }
        }
    }
    Ok(())
}
