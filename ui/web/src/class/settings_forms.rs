//! The forms on the page of settings. Each field is named after its key in `class.toml`.

use battleship_findings::Language;
use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_ranking::Goal;
use battleship_site::settings_edits::{stamp_of_the_statement, statement};
use battleship_site::settings_forms::Fields;
use battleship_tournament::Milestone;
use maud::{Markup, html};

use super::settings_page::PATH;
use super::visit::Visit;

pub(super) struct Forms<'a> {
    pub(super) visit: &'a Visit,
    /// Of the text that they show.
    pub(super) stamp: &'a str,
}

fn typed<'a>(fields: &'a Fields, key: &str) -> &'a str {
    fields.get(key).map_or("", String::as_str)
}

impl Forms<'_> {
    fn action(&self, part: &str) -> String {
        self.visit.action(&format!("{PATH}/{part}"))
    }

    /// `form` tells its fields from those of the others.
    fn fields(&self, form: &str, fields: &Fields, labels: &[(&str, Text)]) -> Markup {
        html! {
            div.fields {
                @for (key, label) in labels {
                    label { (label.get(self.visit.lang)) input id={ (form) "-" (key.replace(['.', ' '], "-")) } type="text" name=(key) value=(typed(fields, key)); }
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
            p { (tr!(lang, "settings-milestones-mean")) @if self.visit.keys().starter.is_none() { " " (tr!(lang, "settings-our-starter-plays")) } }
            @for (place, fields) in in_order.into_iter().enumerate() {
                @let form = format!("milestone-{place}");
                details.card id=(form) {
                    summary { (typed(fields, "name")) span.quiet { " · " (typed(fields, "deadline")) } }
                    (self.milestone(&form, fields, sections, milestones.len() > 1))
                }
            }
            details #new.card open[!self.visit.keys().names_its_milestones()] {
                summary { (tr!(lang, "settings-add-milestone")) }
                (self.milestone("new", &Fields::new(), sections, false))
            }
        }
    }

    /// With no `fields`, it adds one.
    fn milestone(
        &self,
        form: &str,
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
            (
                key.as_str(),
                Text::untranslated(key.trim_start_matches("sections.")),
            )
        }));
        html! {
            form method="post" action=(self.action("milestone")) {
                input type="hidden" name="stamp" value=(self.stamp);
                @if let Some(name) = fields.get("name") { input type="hidden" name="was" value=(name); }
                (self.fields(form, fields, &[("name", text!("settings-name")), ("deadline", text!("settings-deadline", example))]))
                div.fields {
                    label {
                        (tr!(lang, "page-mark-goal"))
                        select id={ (form) "-goal" } name="goal" {
                            @for other in Goal::all() {
                                option value=(other) selected[other == goal] { (Milestone { goal: other, ..Milestone::default() }.goal_in_words().get(lang)) }
                            }
                        }
                    }
                }
                fieldset {
                    legend { (tr!(lang, "settings-points")) }
                    (self.fields(form, fields, &[
                        ("marks.goal", text!("settings-points-goal")),
                        ("marks.plays", text!("settings-points-plays")),
                        ("marks.shooting", text!("settings-points-shooting")),
                        ("marks.league", text!("settings-points-league")),
                        ("marks.by_hand", text!("settings-points-by-hand")),
                    ]))
                }
                fieldset {
                    legend { (tr!(lang, "settings-late")) }
                    (self.fields(form, fields, &[("late.days", text!("settings-late-days")), ("late.percent_a_day", text!("settings-late-percent"))]))
                }
                @if !of_sections.is_empty() { fieldset { legend { (tr!(lang, "settings-sections")) } (self.fields(form, fields, &of_sections)) } }
                p.controls {
                    button.main id={ (form) "-save" } { (tr!(lang, "site-save")) }
                    @if may_be_removed { button id={ (form) "-remove" } formaction=(self.action("remove")) { (tr!(lang, "settings-remove-milestone")) } }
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
        html! {
            h2 { (tr!(lang, "settings-class")) }
            form method="post" action=(self.action("class")) {
                input type="hidden" name="stamp" value=(self.stamp);
                (self.fields("class", fields, &[
                    ("title", text!("settings-title")),
                    ("rules", text!("settings-rules")),
                    ("move_timeout", text!("settings-move-timeout")),
                    ("memory_mb", text!("settings-memory")),
                    ("submissions_per_day", text!("settings-per-day")),
                    ("games", text!("settings-games")),
                    ("playoff", text!("settings-playoff")),
                ]))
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
            h2 { (tr!(lang, "site-kit")) }
            form method="post" action=(self.action("statement")) {
                input type="hidden" name="stamp" value=(stamp_of_the_statement(&visit.settings));
                label.wide { (tr!(lang, "settings-statement")) textarea #statement name="text" rows="6" { "\n" (statement(&visit.settings)) } }
                p { button #statement-save { (tr!(lang, "settings-save-statement")) } }
            }
            form.act method="post" action=(visit.action("/teacher/starter")) enctype="multipart/form-data" {
                label { (tr!(lang, "settings-starter")) input #starter type="file" name="files" multiple required; }
                button #starter-save { (tr!(lang, "settings-save-starter")) }
            }
            @if visit.keys().starter.is_some() {
                form.controls method="post" action=(self.action("our-starters")) {
                    a #own-kit href="/kit" { (tr!(lang, "settings-see-the-kit")) }
                    button #our-starters { (tr!(lang, "settings-our-starters")) }
                }
            }
        }
    }

    pub(super) fn text(&self, text: &str, is_open: bool) -> Markup {
        let lang = self.visit.lang;
        html! {
            details #as-text open[is_open] {
                summary { (tr!(lang, "settings-as-text")) }
                form method="post" action=(self.action("text")) {
                    input type="hidden" name="stamp" value=(self.stamp);
                    // A browser drops a line end that comes first.
                    label.wide { (tr!(lang, "settings-text-means")) textarea #text.source name="text" rows="24" spellcheck="false" { "\n" (text) } }
                    p { button #text-save.main { (tr!(lang, "site-save")) } }
                }
            }
        }
    }
}
