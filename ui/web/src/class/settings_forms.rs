//! The forms on the page of settings. Each field is named after its key in `class.toml`.

use std::path::Path;

use battleship_engine::PRESETS;
use battleship_findings::Language;
use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_ranking::Goal;
use battleship_site::Ask;
use battleship_site::settings_edits::{stamp_of_the_statement, statement};
use battleship_site::settings_forms::Fields;
use battleship_tournament::{Milestone, Tournament, WholeKey};
use maud::{Markup, html};

use super::settings_page::PATH;
use super::visit::Visit;

/// Digits, with a decimal point or a comma. A field of the type `number` would drop a comma in some browsers.
const DECIMAL: &str = r"\s*\d*[.,]?\d*\s*";

pub(super) struct Forms<'a> {
    pub(super) visit: &'a Visit,
    /// The stamp of the text that the forms show.
    pub(super) stamp: &'a str,
}

/// What a field takes. The browser checks that before it sends the form.
#[derive(Clone, Copy)]
enum Takes {
    Words,
    NeededWords,
    Decimal,
    Whole { least: u64, most: Option<u64> },
}

struct Field<'a> {
    key: &'a str,
    label: Text,
    takes: Takes,
    /// What holds while it is empty.
    usual: Option<String>,
}

impl<'a> Field<'a> {
    fn new(key: &'a str, label: Text, takes: Takes) -> Self {
        Self {
            key,
            label,
            takes,
            usual: None,
        }
    }

    fn usually(self, value: impl ToString) -> Self {
        Self {
            usual: Some(value.to_string()),
            ..self
        }
    }

    fn whole(WholeKey { name, least, most }: WholeKey, label: Text) -> Self {
        Self::new(
            name,
            label,
            Takes::Whole {
                least,
                most: Some(most),
            },
        )
    }
}

fn typed<'a>(fields: &'a Fields, key: &str) -> &'a str {
    fields.get(key).map_or("", String::as_str)
}

/// The name of the starter's file or zip, or the first names in its folder.
fn starter_in_words(lang: Lang, starter: &Path) -> String {
    const MOST_NAMED: usize = 5;
    let mut names = match starter.read_dir() {
        Ok(entries) => Vec::from_iter(entries.flatten().map(|entry| entry.file_name())),
        Err(_) => Vec::from_iter(starter.file_name().map(ToOwned::to_owned)),
    };
    names.sort();
    let (named, others) = names.split_at(names.len().min(MOST_NAMED));
    let files = Vec::from_iter(named.iter().map(|name| name.to_string_lossy())).join(", ");
    tr!(lang, "settings-starter-is", files, more = others.len())
}

impl Forms<'_> {
    fn action(&self, part: &str) -> String {
        self.visit.action(&format!("{PATH}/{part}"))
    }

    /// `form` tells its fields from those of the others.
    fn inputs(&self, form: &str, fields: &Fields, wanted: &[Field]) -> Markup {
        let lang = self.visit.lang;
        html! {
            @for Field { key, label, takes, usual } in wanted {
                @let (id, value) = (format!("{form}-{}", key.replace(['.', ' '], "-")), typed(fields, key));
                label {
                    (label.get(lang))
                    @match *takes {
                        Takes::Words => input id=(id) type="text" name=(key) value=(value) placeholder=[usual];
                        Takes::NeededWords => input id=(id) type="text" name=(key) value=(value) required;
                        Takes::Decimal => input id=(id) type="text" name=(key) value=(value) inputmode="decimal" pattern=(DECIMAL) title=(tr!(lang, "settings-a-number"));
                        Takes::Whole { least, most } => input id=(id) type="number" name=(key) value=(value) min=(least) max=[most] placeholder=[usual];
                    }
                }
            }
        }
    }

    pub(super) fn milestones(&self, milestones: &[Fields], sections: &[String]) -> Markup {
        let lang = self.visit.lang;
        let mut in_order = Vec::from_iter(milestones);
        in_order.sort_by_key(|fields| {
            self.visit
                .keys()
                .milestone_called(Some(typed(fields, "name")))
                .ok()
        });
        html! {
            h2 { (tr!(lang, "site-milestones")) }
            p.quiet { (tr!(lang, "settings-milestones-mean")) @if self.visit.keys().starter.is_none() { " " (tr!(lang, "settings-our-starter-plays")) } }
            @for (place, fields) in in_order.into_iter().enumerate() {
                @let (form, name) = (format!("milestone-{place}"), typed(fields, "name"));
                details.card id=(form) {
                    summary { (name) span.quiet { " · " (typed(fields, "deadline")) } }
                    (self.milestone(&form, Some(name), fields, sections, milestones.len() > 1))
                }
            }
            details #new.card open[!self.visit.keys().names_its_milestones()] {
                summary { (tr!(lang, "settings-add-milestone")) }
                (self.milestone("new", None, &Fields::new(), sections, false))
            }
        }
    }

    /// The form that changes the milestone of this `name`, or with `None` adds one.
    fn milestone(
        &self,
        form: &str,
        name: Option<&str>,
        fields: &Fields,
        sections: &[String],
        may_be_removed: bool,
    ) -> Markup {
        let lang = self.visit.lang;
        let keys = self.visit.keys();
        let example = keys.milestones[0]
            .time()
            .map_or("2027-04-09 23:59 America/Lima".into(), |time| {
                keys.spelled(time)
            });
        let goal = Goal::called(typed(fields, "goal")).unwrap_or(Goal::Game);
        let mut of_sections = Vec::from_iter(
            fields
                .keys()
                .filter(|key| key.starts_with("sections."))
                .cloned(),
        );
        of_sections.extend(
            sections
                .iter()
                .filter(|_| sections.len() > 1)
                .map(|section| format!("sections.{section}")),
        );
        of_sections.sort();
        of_sections.dedup();
        let of_sections = Vec::from_iter(of_sections.iter().map(|key| {
            let section = Text::untranslated(key.trim_start_matches("sections."));
            Field::new(key, section, Takes::Words)
        }));
        let name_and_deadline = [
            Field::new("name", text!("settings-name"), Takes::NeededWords),
            Field::new("deadline", text!("settings-deadline"), Takes::NeededWords),
        ];
        let points = [
            ("marks.goal", text!("settings-points-goal")),
            ("marks.plays", text!("settings-points-plays")),
            ("marks.shooting", text!("settings-points-shooting")),
            ("marks.league", text!("settings-points-league")),
            ("marks.by_hand", text!("settings-points-by-hand")),
        ]
        .map(|(key, label)| Field::new(key, label, Takes::Decimal));
        let late = [
            Field::new(
                "late.days",
                text!("settings-late-days"),
                Takes::Whole {
                    least: 0,
                    most: None,
                },
            ),
            Field::new(
                "late.percent_a_day",
                text!("settings-late-percent"),
                Takes::Decimal,
            ),
        ];
        html! {
            form autocomplete="off" method="post" action=(self.action("milestone")) {
                input type="hidden" name="stamp" value=(self.stamp);
                @if let Some(name) = name { input type="hidden" name="was" value=(name); }
                div.fields.wide {
                    (self.inputs(form, fields, &name_and_deadline))
                    label {
                        (tr!(lang, "page-mark-goal"))
                        select id={ (form) "-goal" } name="goal" {
                            @for other in Goal::all() {
                                option value=(other) selected[other == goal] { (Milestone { goal: other, ..Milestone::default() }.goal_in_words().get(lang)) }
                            }
                        }
                    }
                }
                p.quiet.hint { (tr!(lang, "settings-deadline-like", example)) }
                fieldset { legend { (tr!(lang, "settings-points")) } div.fields { (self.inputs(form, fields, &points)) } }
                fieldset { legend { (tr!(lang, "settings-late")) } div.fields { (self.inputs(form, fields, &late)) } }
                @if !of_sections.is_empty() { fieldset { legend { (tr!(lang, "settings-sections")) } div.fields.wide { (self.inputs(form, fields, &of_sections)) } } }
                p.controls {
                    button.main id={ (form) "-save" } { (tr!(lang, "site-save")) }
                    @if may_be_removed { button id={ (form) "-remove" } formaction=(self.action("remove")) formnovalidate { (tr!(lang, "settings-remove-milestone")) } }
                }
            }
        }
    }

    pub(super) fn class(&self, fields: &Fields) -> Markup {
        let lang = self.visit.lang;
        let allowed = Vec::from_iter(
            typed(fields, "languages")
                .split(',')
                .filter_map(Language::called),
        );
        let rules = typed(fields, "rules");
        let title = [Field::new("title", text!("settings-title"), Takes::Words)];
        let usual = Tournament::of_hand_ins(self.visit.class().dir());
        let limits = [
            Field::new("move_timeout", text!("settings-move-timeout"), Takes::Words)
                .usually(usual.conditions.move_timeout.as_secs()),
            Field::whole(WholeKey::MEMORY_MB, text!("settings-memory"))
                .usually(usual.conditions.memory_mb),
            Field::whole(WholeKey::SUBMISSIONS_PER_DAY, text!("settings-per-day"))
                .usually(usual.class_keys.submissions_per_day),
            Field::whole(WholeKey::GAMES, text!("settings-games")).usually(usual.games_per_pair),
            Field::whole(WholeKey::PLAYOFF, text!("settings-playoff")),
        ];
        html! {
            form.card autocomplete="off" method="post" action=(self.action("class")) {
                h2 { (tr!(lang, "settings-class")) }
                input type="hidden" name="stamp" value=(self.stamp);
                div.fields.wide {
                    (self.inputs("class", fields, &title))
                    label {
                        (tr!(lang, "settings-rules"))
                        select #class-rules name="rules" {
                            // A file of rules, or none, stays a choice.
                            @if !PRESETS.contains(&rules) { option value=(rules) selected { (rules) } }
                            @for preset in PRESETS { option selected[preset == rules] { (preset) } }
                        }
                    }
                }
                div.fields { (self.inputs("class", fields, &limits)) }
                fieldset {
                    legend { (tr!(lang, "settings-languages")) }
                    input type="hidden" name="languages" value="";
                    @for language in Language::NAMED {
                        @let name = language.explain(Lang::ENGLISH);
                        label.tick { input type="checkbox" name="languages" value=(name) checked[allowed.contains(&language)]; (name) }
                    }
                }
                p { button #class-save.main { (tr!(lang, "site-save")) } }
            }
        }
    }

    pub(super) fn kit(&self) -> Markup {
        let (visit, lang) = (self.visit, self.visit.lang);
        html! {
            section.card {
                h2 { (tr!(lang, "site-kit")) }
                form autocomplete="off" method="post" action=(self.action("statement")) {
                    input type="hidden" name="stamp" value=(stamp_of_the_statement(&visit.settings));
                    label.wide { (tr!(lang, "settings-statement")) textarea #statement name="text" rows="6" { "\n" (statement(&visit.settings)) } }
                    p { button #statement-save { (tr!(lang, "settings-save-statement")) } }
                }
                form.act method="post" action=(visit.action("/teacher/starter")) enctype="multipart/form-data" {
                    label { (tr!(lang, "settings-starter")) input #starter type="file" name="files" multiple required; }
                    button #starter-save { (tr!(lang, "settings-save-starter")) }
                }
                @if let Some(starter) = &visit.keys().starter {
                    p #own-starter { (starter_in_words(lang, starter)) }
                    form.controls method="post" action=(self.action("our-starters")) {
                        a #own-kit href="/kit" { (tr!(lang, "settings-see-the-kit")) }
                        button #our-starters { (tr!(lang, "settings-our-starters")) }
                    }
                }
            }
        }
    }

    pub(super) fn text(&self, text: &str, is_open: bool) -> Markup {
        let lang = self.visit.lang;
        html! {
            details #as-text.card open[is_open] {
                summary { (tr!(lang, "settings-as-text")) }
                form autocomplete="off" method="post" action=(self.action("text")) {
                    input type="hidden" name="stamp" value=(self.stamp);
                    // A browser drops a line end that comes first.
                    label.wide { (tr!(lang, "settings-text-means")) textarea #text.source name="text" rows="24" spellcheck="false" { "\n" (text) } }
                    p { button #text-save.main { (tr!(lang, "site-save")) } }
                }
            }
        }
    }
}
