//! The frame of every page, and the parts that several have. `maud` escapes all that is put into them.

use axum::response::{Html, IntoResponse, Response};
use battleship_findings::Finding;
use battleship_lang::{Explain, Lang, Text, tr};
use maud::{DOCTYPE, Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::visit::Visit;
use super::{marking_page, own_marks, settings_page, statement};

/// A part of a list, from 0.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Paging {
    pub(super) page: usize,
}

impl Visit {
    /// The script replaces each element with `data-live` when it changes, and looks sooner while one has `data-soon`.
    pub(super) fn page(&self, title: &str, content: Markup) -> Response {
        let lang = self.lang;
        let other = Lang::all().find(|&other| other != lang).unwrap_or(lang);
        let class_title = self
            .identity
            .as_ref()
            .map_or("Battleship", |_| &self.keys().title);
        let back = percent_encoded(&self.path);
        let page = html! {
            (DOCTYPE)
            html lang=(lang.code()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) " · " (class_title) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href="/assets/style.css";
                    link rel="stylesheet" href="/assets/class.css";
                    @if self.identity.is_some() { script type="module" src="/assets/class.js" {} }
                }
                body.class data-whose=(self.whose()) {
                    nav {
                        strong { (class_title) }
                        @for (path, label) in self.navigation() {
                            a href=(path) aria-current=[(self.path.split('?').next() == Some(path)).then_some("page")] { (label) }
                        }
                        span {
                            @if let Some(name) = self.identity.as_ref().and_then(|identity| identity.name.as_ref()) { span #who.quiet { (name) } }
                            a #language href={ "/language/" (other.code()) "?back=" (back) } lang=(other.code()) { (tr!(other, "page-language-name")) }
                            @if self.identity.is_some() {
                                form method="post" action=(self.action("/sign-out")) { button #sign-out { (tr!(lang, "site-sign-out")) } }
                            }
                        }
                    }
                    main {
                        p #anothers.warning role="alert" hidden { (tr!(lang, "site-anothers-tab")) }
                        h1 { (title) }
                        (content)
                    }
                }
            }
        };
        Html(page.into_string()).into_response()
    }

    fn navigation(&self) -> Vec<(&'static str, String)> {
        let lang = self.lang;
        let standings = ("/standings", tr!(lang, "page-standings"));
        let lab = ("/live/lab", tr!(lang, "page-lab"));
        let statement = self
            .keys()
            .statement
            .as_ref()
            .map(|_| (statement::PATH, tr!(lang, "site-statement")));
        let pages = match &self.identity {
            Some(identity) if identity.team.is_some() => vec![
                Some(("/", tr!(lang, "site-my-team"))),
                statement,
                Some(standings),
                Some(("/games", tr!(lang, "page-games"))),
                Some(lab),
                Some((own_marks::PATH, tr!(lang, "site-marks"))),
            ],
            Some(identity) if identity.is_staff() => vec![
                Some(("/", tr!(lang, "site-teams"))),
                Some(("/teacher/people", tr!(lang, "site-people"))),
                statement,
                Some(standings),
                Some(lab),
                Some((marking_page::PATH, tr!(lang, "site-marks"))),
                self.is_the_teacher()
                    .then(|| (settings_page::PATH, tr!(lang, "site-settings"))),
                Some(("/teacher/log", tr!(lang, "site-log"))),
            ],
            _ => Vec::new(),
        };
        pages.into_iter().flatten().collect()
    }

    /// Nothing, if there are no `lines`.
    pub(super) fn warnings(&self, id: &str, heading: &str, lines: &[Text]) -> Markup {
        html! {
            @if !lines.is_empty() {
                div.warning id=(id) { strong { (heading) } ul.remarks { @for line in lines { li { (self.paths.hide(line.get(self.lang))) } } } }
            }
        }
    }

    /// In seconds since 1970, as the class's clocks show it.
    pub(super) fn time(&self, time: u64) -> String {
        self.keys()
            .local(time)
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    }

    pub(super) fn finding(&self, finding: &Finding) -> Markup {
        html! { (self.paths.hide(&finding.explain(self.lang))) " " code.quiet { (finding.code()) } }
    }

    /// A field of a filter's form. Nothing, unless there is a choice.
    pub(super) fn section_chooser(&self, sections: &[String], chosen: &str) -> Markup {
        html! {
            @if sections.len() > 1 {
                label.narrow { (tr!(self.lang, "marks-section")) select #section name="section" {
                    option value="" { (tr!(self.lang, "site-all-sections")) }
                    @for section in sections { option value=(section) selected[section == chosen] { (section) } }
                } }
            }
        }
    }

    /// `path` ends in `?` or `&`.
    pub(super) fn page_links(&self, path: &str, page: usize, has_more: bool) -> Markup {
        html! {
            @if page > 0 || has_more {
                p.controls {
                    @if page > 0 { a href={ (path) "page=" (page - 1) } { (tr!(self.lang, "site-previous")) } }
                    @if has_more { a href={ (path) "page=" (page + 1) } { (tr!(self.lang, "site-next")) } }
                }
            }
        }
    }
}
