//! All that a team needs to begin, in its own two languages: the one that it reads, and the one that it programs in.

use std::io::Cursor;
use std::sync::LazyLock;

use axum::extract::Query;
use axum::response::Response;
use battleship_building::tool_versions;
use battleship_competition::{STARTERS, Starter};
use battleship_engine::{Rules, rules_file};
use battleship_games::{Conditions, can_be_built_here};
use battleship_lang::{Lang, tr};
use battleship_site::Refusal;
use battleship_site_client::{MOST_UPLOAD_BYTES, write_zip};
use battleship_terminal::rules_in_words;
use battleship_tournament::Tournament;
use serde::Deserialize;

use super::downloads::attachment;
use super::visit::Visit;
use crate::team_mark::briefly;

const RULES_FILE: &str = "rules.toml";

static COMPILERS: LazyLock<Vec<String>> = LazyLock::new(tool_versions);

#[derive(Deserialize)]
pub(super) struct Wish {
    starter: Option<String>,
}

pub(super) fn usable_starters(settings: &Tournament) -> impl Iterator<Item = &'static Starter> {
    STARTERS.iter().filter(|starter| {
        can_be_built_here(starter.file(), &settings.conditions, &settings.readable)
    })
}

pub(super) async fn kit(visit: Visit, Query(Wish { starter }): Query<Wish>) -> Response {
    visit
        .answer_slowly(move |visit| {
            let lang = visit.lang;
            let is_wanted = |found: &&Starter| {
                starter
                    .as_ref()
                    .is_none_or(|folder| found.folder() == folder)
            };
            let starter = usable_starters(visit.class().settings())
                .find(is_wanted)
                .ok_or(Refusal::NoSuchThing)?;
            let conditions = &visit.class().settings().conditions;
            let is_a_preset =
                Rules::preset(conditions.rules.name()).as_ref() == Some(&conditions.rules);
            let protocol = if lang == Lang::SPANISH {
                include_str!("../../../../docs/es/protocolo.md")
            } else {
                include_str!("../../../../docs/protocol.md")
            };
            let mut files = vec![
                (
                    tr!(lang, "kit-statement-file"),
                    statement(lang, visit.class().settings(), starter),
                ),
                (tr!(lang, "kit-protocol-file"), protocol.into()),
                (starter.file().into(), lang.example(starter.source)),
                (
                    "class.toml".into(),
                    class_file(lang, conditions, is_a_preset),
                ),
            ];
            files.extend(
                (!is_a_preset).then(|| (RULES_FILE.into(), rules_file(lang, &conditions.rules))),
            );
            let files = files
                .iter()
                .map(|(name, text)| Ok((name.clone(), text.as_bytes())));
            let zip = write_zip(Cursor::new(Vec::new()), files).expect("it is written to memory");
            Ok(attachment(
                &format!("kit-{}.zip", starter.folder()),
                zip.into_inner(),
            ))
        })
        .await
}

fn statement(lang: Lang, settings: &Tournament, starter: &Starter) -> String {
    let keys = &settings.class_keys;
    let section = |title: String, lines: Vec<String>| {
        format!(
            "{title}\n{}\n",
            lines
                .iter()
                .map(|line| format!("  - {line}\n"))
                .collect::<String>()
        )
    };
    let deadline = keys.deadline.as_ref().map(|deadline| {
        tr!(
            lang,
            "site-deadline",
            deadline = keys.spelled(deadline.time())
        )
    });
    let handing_in = [
        tr!(
            lang,
            "kit-uploads",
            count = keys.submissions_per_day,
            most = MOST_UPLOAD_BYTES >> 20
        ),
        tr!(lang, "kit-chosen"),
    ];
    let marks = settings.marks.map(|marks| {
        let [out_of, plays, shooting, league] =
            [marks.out_of, marks.plays, marks.shooting, marks.league].map(briefly);
        tr!(lang, "kit-marks", out_of, plays, shooting, league)
    });
    [
        format!(
            "{}\n\n{}\n\n",
            keys.title,
            tr!(
                lang,
                "kit-task",
                file = starter.file(),
                protocol = tr!(lang, "kit-protocol-file")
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
            deadline
                .into_iter()
                .chain(handing_in)
                .chain(marks)
                .collect(),
        ),
        section(tr!(lang, "kit-compilers"), COMPILERS.clone()),
    ]
    .concat()
}

/// It has nothing of the teacher's own file but the rules and the limits, as that may hold a seed.
fn class_file(lang: Lang, conditions: &Conditions, is_a_preset: bool) -> String {
    format!(
        "# {}\nrules = \"{}\"\nmove_timeout = \"{}ms\"\nstart_timeout = \"{}ms\"\nmemory_mb = {}\npause = {}\n",
        tr!(lang, "kit-class-file"),
        if is_a_preset {
            conditions.rules.name()
        } else {
            RULES_FILE
        },
        conditions.move_timeout.as_millis(),
        conditions.time_to_start().as_millis(),
        conditions.memory_mb,
        conditions.pause,
    )
}
