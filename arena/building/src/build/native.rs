//! Recipes for C and C++.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use battleship_findings::Language;
use regex_lite::Regex;

use super::entry_point::can_start_a_program;
use super::file_names::{as_argument, ending_of, folder_of};
use super::ide_project::{ide_project_of, lists};
use super::portable::{Include, includes_in};
use super::project::Project;
use super::recipe::{BuildPurpose, FLAGS, OUTPUT, Recipe, Words, words};
use super::sources::Source;
use crate::pattern::pattern;

/// The mistakes that work by luck with one compiler, and crash with another.
const WARNINGS: [&str; 3] = ["-Wreturn-type", "-Wuninitialized", "-Warray-bounds"];

static STANDARD_CPP_HEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r"#\s*include\s*<\w+>"));
static NAME_OF_A_COPY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)( ?\(\d+\)|[ _-]+(copy|copia|old|backup|viejo)( ?\(?\d+\)?)?)(\.\w+)$")
});

/// If its project fails, as one that asks for a newer CMake does, its sources are tried without it.
pub(super) fn recipes(
    project: &Project,
    entry: &Source,
    sources: &[&Source],
    purpose: BuildPurpose,
) -> Vec<Recipe> {
    let mut recipes = Vec::from_iter(with_its_project(project, &entry.name));
    recipes.push(from_loose_sources(project, entry, sources));
    // A project may ignore the flags that it is given.
    if purpose == BuildPurpose::Debugging {
        recipes.reverse();
    }
    recipes
}

/// The recipe of the outermost CMake project or Makefile that holds this `source`.
pub(super) fn with_its_project(project: &Project, source: &str) -> Option<Recipe> {
    let is_a_makefile = |file: &str| ["Makefile", "makefile", "GNUmakefile"].contains(&file);
    if let Some(lists) = project
        .files_above(source, |file| file == "CMakeLists.txt")
        .last()
    {
        return Some(cmake(folder_of(lists)));
    }
    let makefiles = project.files_above(source, is_a_makefile);
    let folder = folder_of(makefiles.last()?);
    let has_cpp = project
        .own_names()
        .any(|name| ["cpp", "cc", "cxx"].contains(&ending_of(name)));
    // Without -B, a stale program from another machine would pass for built.
    let mut make = words([
        "make",
        "-B",
        &format!("CXX=g++ {FLAGS}"),
        &format!("CC={} {FLAGS}", if has_cpp { "g++" } else { "gcc" }),
    ]);
    if !folder.is_empty() {
        make.extend(words(["-C", &as_argument(folder)]));
    }
    Some(Recipe::new(Language::Make, vec![make], None))
}

fn cmake(folder: &str) -> Recipe {
    let generator = if cfg!(windows) {
        "MinGW Makefiles"
    } else {
        "Unix Makefiles"
    };
    let mut configure = words([
        "cmake",
        "-S",
        &as_argument(folder),
        "-B",
        OUTPUT,
        "-G",
        generator,
        "-DCMAKE_BUILD_TYPE=Release",
    ]);
    // The program runs in another folder, to which its libraries are copied, but no links.
    configure.extend(words([
        "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
        "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON",
    ]));
    configure.extend(
        ["C", "CXX"]
            .map(|language| format!("-DCMAKE_{language}_FLAGS_RELEASE=-O2 -DNDEBUG {FLAGS}")),
    );
    Recipe::new(
        Language::CMake,
        vec![configure, words(["cmake", "--build", OUTPUT])],
        None,
    )
}

fn from_loose_sources(project: &Project, entry: &Source, sources: &[&Source]) -> Recipe {
    let files = project.by_lower_case_name();
    let includes: Vec<(&Source, Include)> = sources
        .iter()
        .flat_map(|&source| {
            includes_in(source, &files)
                .into_iter()
                .map(move |include| (source, include))
        })
        .collect();
    let compiled = compiled_with(project, entry, sources, &includes);
    let include_folders: BTreeSet<String> = includes
        .iter()
        .filter_map(|(source, include)| include_folder(source, include))
        .collect();

    // Without `extern "C"`, C++ can call what is in a `.c` file only if that is compiled as C++ too.
    let is_c = |source: &&Source| {
        ending_of(&source.name) == "c" && !STANDARD_CPP_HEADER.is_match(&source.code)
    };
    let is_all_c = compiled.iter().all(is_c);
    let links_c = sources
        .iter()
        .any(|source| source.code.contains("extern \"C\""));
    let (apart, together): (Vec<&Source>, Vec<&Source>) = compiled
        .iter()
        .partition(|source| !is_all_c && links_c && is_c(source));

    let compile = |is_c: bool, output: &str, inputs: Words| {
        let mut step = if is_c {
            words(["gcc", "-std=gnu17"])
        } else {
            words(["g++", "-std=gnu++20"])
        };
        step.extend(words(["-O2", "-pthread", "-o", output]));
        step.extend(
            WARNINGS
                .map(String::from)
                .into_iter()
                .chain(include_folders.iter().cloned())
                .chain(inputs),
        );
        step.push(FLAGS.into());
        step
    };
    let objects: Words = (0..apart.len())
        .map(|number| format!("{OUTPUT}/{number}.o"))
        .collect();
    let mut steps: Vec<Words> = apart
        .iter()
        .zip(&objects)
        .map(|(source, object)| compile(true, object, words(["-c", &as_argument(&source.name)])))
        .collect();
    let inputs = together
        .iter()
        .map(|source| as_argument(&source.name))
        .chain(objects)
        .chain(is_all_c.then(|| "-lm".into()));
    let program = format!("./{OUTPUT}/bot");
    steps.push(compile(is_all_c, &program, inputs.collect()));
    Recipe::new(
        if is_all_c { Language::C } else { Language::Cpp },
        steps,
        Some(vec![program]),
    )
}

/// Unlike `-I`, neither of these flags lets a project's own `time.h` hide the system's.
fn include_folder(source: &Source, include: &Include) -> Option<String> {
    let folder = include.file.strip_suffix(&include.written)?;
    if include.is_quoted {
        (folder != folder_of(&source.name)).then(|| format!("-iquote./{folder}"))
    } else {
        Some(format!("-idirafter./{folder}"))
    }
}

/// The `entry`, and the other sources of its program. Those of tests, of other programs and of older versions stay out,
/// and so does one that another includes, which would be defined twice.
fn compiled_with<'a>(
    project: &Project,
    entry: &'a Source,
    sources: &[&'a Source],
    includes: &[(&Source, Include)],
) -> Vec<&'a Source> {
    let other_mains: Vec<&Source> = sources
        .iter()
        .copied()
        .filter(|source| source.name != entry.name && can_start_a_program(source))
        .collect();
    let is_elsewhere = |source: &Source| {
        let mut folders = other_mains.iter().map(|other| folder_of(&other.name));
        folders.any(|folder| source.name.starts_with(folder) && !entry.name.starts_with(folder))
    };
    let is_of_another_program = |source: &&&Source| {
        is_elsewhere(source) || other_mains.iter().any(|other| other.name == source.name)
    };
    let of_other_programs: HashSet<&String> = sources
        .iter()
        .filter(is_of_another_program)
        .map(|source| &source.name)
        .collect();
    let included: HashSet<&String> = includes
        .iter()
        .filter(|(source, _)| !of_other_programs.contains(&source.name))
        .map(|(_, include)| &include.file)
        .collect();
    let is_a_copy = |source: &Source| {
        let original = NAME_OF_A_COPY.replace(&source.name, "$4");
        original != source.name && project.names.contains(&*original)
    };
    let ide_project = ide_project_of(project, entry);
    let belongs = |source: &&Source| {
        let is_chosen = ide_project.as_ref().map_or_else(
            || {
                !is_elsewhere(source)
                    && !source.needs_a_test_library()
                    && !is_a_copy(source)
                    && !source
                        .name
                        .split('/')
                        .any(|folder| ["test", "tests"].contains(&folder))
            },
            |text| lists(text, source),
        );
        is_chosen
            && !source.is_a_header()
            && !can_start_a_program(source)
            && !included.contains(&source.name)
    };
    let others = sources
        .iter()
        .copied()
        .filter(|source| source.name != entry.name)
        .filter(belongs);
    [entry].into_iter().chain(others).collect()
}
