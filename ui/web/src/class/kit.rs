//! All that a team needs to begin, in its own two languages: the one that it reads, and the one that it programs in.

use std::io::{self, Cursor, Read};
use std::sync::LazyLock;

use axum::extract::Query;
use axum::response::Response;
use battleship_building::{HandIn, Unusable, native_libraries, python_libraries, tool_versions};
use battleship_competition::{STARTERS, Starter};
use battleship_engine::{Rules, rules_file};
use battleship_findings::Language;
use battleship_games::{MachineFault, can_be_built_here};
use battleship_lang::{Explain, Lang, text, tr};
use battleship_ranking::MarkScheme;
use battleship_site::{Refusal, settings_edits, views};
use battleship_site_client::{MOST_UPLOAD_BYTES, open_files, write_zip};
use battleship_terminal::rules_in_words;
use battleship_tournament::{Milestone, Tournament};
use maud::{Markup, html};
use serde::Deserialize;

use super::documents;
use super::downloads::attachment;
use super::milestone_parts::{goal_in_a_sentence, late_rule_in_a_sentence, parts_in_a_sentence};
use super::visit::Visit;

const RULES_FILE: &str = "rules.toml";

static COMPILERS: LazyLock<Vec<String>> = LazyLock::new(tool_versions);
static PYTHON_LIBRARIES: LazyLock<Vec<String>> = LazyLock::new(python_libraries);
static NATIVE_LIBRARIES: LazyLock<Vec<String>> = LazyLock::new(native_libraries);

#[derive(Deserialize)]
pub(super) struct WhichKit {
    starter: Option<String>,
}

/// None of ours where the teacher has given their own.
pub(super) fn usable_starters(settings: &Tournament) -> impl Iterator<Item = &'static Starter> {
    let keys = &settings.class_keys;
    let is_allowed = |starter: &&Starter| {
        keys.starter.is_none()
            && Language::called(starter.language)
                .is_some_and(|language| language.is_among(&keys.languages))
    };
    STARTERS.iter().filter(is_allowed).filter(|starter| {
        can_be_built_here(starter.file(), &settings.conditions, &settings.readable)
    })
}

/// `None` if they have given none.
pub(super) fn teachers_starter(visit: &Visit) -> Result<Option<HandIn>, Refusal> {
    visit
        .keys()
        .starter
        .as_deref()
        .map(HandIn::open)
        .transpose()
        .map_err(|why| match why {
            Unusable::HandIn(cause) => Refusal::Machine(text!("settings-bad-starter", cause)),
            Unusable::Machine(cause) => Refusal::Machine(cause),
        })
}

pub(super) fn kit_links(visit: &Visit) -> Markup {
    let starters = Vec::from_iter(usable_starters(&visit.settings));
    html! {
        @if starters.is_empty() {
            p { a #kit href="/kit" { (tr!(visit.lang, "site-download-the-kit")) } }
        } @else {
            p { (tr!(visit.lang, "site-kit-holds")) }
            p.controls { @for starter in starters { a href={ "/kit?starter=" (starter.folder()) } { (starter.language) } } }
        }
        @if !visit.keys().languages.is_empty() { p { (tr!(visit.lang, "kit-languages", allowed = visit.keys().languages_in_words())) } }
    }
}

pub(super) async fn kit(visit: Visit, Query(WhichKit { starter }): Query<WhichKit>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let (lang, settings) = (visit.lang, &visit.settings);
            let ours = usable_starters(settings).find(|found| {
                starter
                    .as_ref()
                    .is_none_or(|folder| found.folder() == folder)
            });
            if ours.is_none() && starter.is_some() {
                return Err(Refusal::NoSuchThing);
            }
            let own = teachers_starter(visit)?;
            let own_files = Vec::from_iter(own.iter().flat_map(HandIn::paths));
            let program = match (ours, &own_files[..]) {
                (Some(ours), _) => ours.file(),
                (None, [(only, _)]) => only,
                _ => ".",
            };
            let mut files = texts(visit, &milestones_of(visit)?, program, ours.is_some());
            files.extend(ours.map(|ours| (ours.file().into(), lang.example(ours.source))));
            files.retain(|(name, _)| own_files.iter().all(|(own, _)| own != name));
            let texts = files.iter().map(|(name, text)| {
                io::Result::Ok((name.clone(), Box::new(text.as_bytes()) as Box<dyn Read>))
            });
            let own_files = open_files(own_files.into_iter())
                .map(|file| file.map(|(name, file)| (name, Box::new(file) as Box<dyn Read>)));
            let zip = write_zip(Cursor::new(Vec::new()), texts.chain(own_files))
                .map_err(MachineFault::in_temporary_folder)?;
            Ok(attachment(
                &ours.map_or("kit.zip".into(), |ours| {
                    format!("kit-{}.zip", ours.folder())
                }),
                zip.into_inner(),
            ))
        })
        .await
}

/// Each with the deadline of the visitor's own team.
fn milestones_of(visit: &Visit) -> Result<Vec<(Milestone, Option<u64>)>, Refusal> {
    let Ok(team) = visit.own_team() else {
        return Ok(visit
            .keys()
            .milestones
            .iter()
            .map(|milestone| (milestone.clone(), milestone.time()))
            .collect());
    };
    let team = visit.ask(move |class, _| views::team(class, team))?;
    Ok(team
        .milestones
        .into_iter()
        .map(|own| (own.milestone, own.deadline))
        .collect())
}

/// All its files but the program, each with its name.
fn texts(
    visit: &Visit,
    milestones: &[(Milestone, Option<u64>)],
    program: &str,
    is_ours: bool,
) -> Vec<(String, String)> {
    let (lang, settings) = (visit.lang, &visit.settings);
    let rules = &settings.conditions.rules;
    let is_a_preset = Rules::preset(rules.name()).as_ref() == Some(rules);
    let mut files = vec![
        (
            tr!(lang, "kit-statement-file"),
            statement(lang, settings, milestones, program, is_ours),
        ),
        (tr!(lang, "kit-libraries-file"), libraries(lang)),
        (
            "class.toml".into(),
            class_file(lang, settings, milestones, is_a_preset),
        ),
    ];
    files.extend(documents::for_the_kit(lang));
    files.extend((!is_a_preset).then(|| (RULES_FILE.into(), rules_file(lang, rules))));
    files.extend(visit.keys().statement.as_ref().map(|_| {
        (
            tr!(lang, "kit-own-statement-file"),
            settings_edits::statement(settings),
        )
    }));
    files
}

fn section(title: String, lines: Vec<String>) -> String {
    format!(
        "{title}\n{}\n",
        lines
            .iter()
            .map(|line| format!("  - {line}\n"))
            .collect::<String>()
    )
}

fn libraries(lang: Lang) -> String {
    let lists = [
        ("Python", &*PYTHON_LIBRARIES),
        ("C, C++", &*NATIVE_LIBRARIES),
    ];
    let sections = lists
        .into_iter()
        .filter(|(_, found)| !found.is_empty())
        .map(|(language, found)| section(language.into(), found.clone()));
    format!(
        "{}\n\n{}",
        tr!(lang, "kit-libraries"),
        String::from_iter(sections)
    )
}

fn statement(
    lang: Lang,
    settings: &Tournament,
    milestones: &[(Milestone, Option<u64>)],
    file: &str,
    is_ours: bool,
) -> String {
    let keys = &settings.class_keys;
    let terms = |(milestone, deadline): &(Milestone, Option<u64>)| {
        let sentences = [
            keys.names_its_milestones().then(|| {
                format!(
                    "{}. {}",
                    milestone.name,
                    goal_in_a_sentence(milestone).get(lang)
                )
            }),
            deadline.map(|deadline| tr!(lang, "site-deadline", deadline = keys.spelled(deadline))),
            milestone
                .marks
                .map(|scheme| parts_in_a_sentence(lang, &scheme)),
            late_rule_in_a_sentence(milestone).map(|rule| rule.explain(lang)),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    };
    let handing_in = [
        milestones
            .iter()
            .any(|(milestone, _)| milestone.marks.is_some_and(|marks| marks.needs_games()))
            .then(|| tr!(lang, "kit-marks")),
        (!keys.languages.is_empty())
            .then(|| tr!(lang, "kit-languages", allowed = keys.languages_in_words())),
        Some(tr!(
            lang,
            "kit-uploads",
            count = keys.submissions_per_day,
            most = MOST_UPLOAD_BYTES >> 20
        )),
        Some(tr!(lang, "kit-chosen")),
    ];
    let [(guide, _), (protocol, _)] = documents::for_the_kit(lang);
    let task = match keys.statement {
        Some(_) => tr!(
            lang,
            "kit-own-task",
            file = tr!(lang, "kit-own-statement-file")
        ),
        None => tr!(lang, "kit-task"),
    };
    let start = if is_ours {
        tr!(lang, "kit-starter-plays", file) + " "
    } else {
        String::new()
    };
    [
        format!(
            "{}\n\n{task}\n{start}{}\n\n",
            keys.title,
            tr!(lang, "kit-commands", file, protocol)
                + "\n"
                + &tr!(
                    lang,
                    "kit-guide",
                    guide,
                    libraries = tr!(lang, "kit-libraries-file")
                )
        ),
        section(
            tr!(lang, "kit-rules"),
            rules_in_words(lang, &settings.conditions.rules),
        ),
        section(
            tr!(lang, "kit-limits"),
            vec![
                settings.conditions.limits_in_words(lang),
                tr!(lang, "kit-sandbox"),
            ],
        ),
        section(
            tr!(lang, "kit-handing-in"),
            milestones
                .iter()
                .map(terms)
                .filter(|line| !line.is_empty())
                .chain(handing_in.into_iter().flatten())
                .collect(),
        ),
        section(tr!(lang, "kit-compilers"), COMPILERS.clone()),
    ]
    .concat()
}

/// It has nothing of the teacher's own file but what a program is judged by, as that may hold a seed.
fn class_file(
    lang: Lang,
    settings: &Tournament,
    milestones: &[(Milestone, Option<u64>)],
    is_a_preset: bool,
) -> String {
    let (conditions, keys) = (&settings.conditions, &settings.class_keys);
    let mut lines = vec![
        format!("# {}", tr!(lang, "kit-class-file")),
        format!(
            "rules = \"{}\"",
            if is_a_preset {
                conditions.rules.name()
            } else {
                RULES_FILE
            }
        ),
        format!(
            "move_timeout = \"{}ms\"",
            conditions.move_timeout.as_millis()
        ),
        format!(
            "start_timeout = \"{}ms\"",
            conditions.time_to_start().as_millis()
        ),
        format!("memory_mb = {}", conditions.memory_mb),
        format!("pause = {}", conditions.pause),
    ];
    let languages = Vec::from_iter(
        keys.languages
            .iter()
            .map(|language| language.explain(Lang::ENGLISH)),
    );
    lines.extend((!languages.is_empty()).then(|| format!("languages = {languages:?}")));
    let limits = settings.settings(0).measure_limits();
    lines.push(format!(
        "fleets = {}\nmeasure_time = \"{}ms\"",
        limits.fleets,
        limits.time.as_millis()
    ));
    for (milestone, deadline) in milestones {
        let mut marks_table = "marks";
        if keys.names_its_milestones() {
            let (name, deadline) = (
                serde_json::json!(milestone.name),
                keys.spelled(deadline.unwrap_or_default()),
            );
            lines.push(format!(
                "\n[[milestone]]\nname = {name}\ndeadline = \"{deadline}\"\ngoal = \"{}\"",
                milestone.goal
            ));
            marks_table = "milestone.marks";
        }
        lines.extend(milestone.marks.map(|MarkScheme { goal, plays, shooting, league, by_hand, .. }| {
            format!("\n[{marks_table}]\ngoal = {goal}\nplays = {plays}\nshooting = {shooting}\nleague = {league}\nby_hand = {by_hand}")
        }));
    }
    lines.join("\n") + "\n"
}
