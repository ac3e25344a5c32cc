//! The frame of every page, and the parts that several have. `maud` escapes all that is put into them.

use axum::response::{Html, IntoResponse, Response};
use battleship_findings::Finding;
use battleship_lang::{Lang, Text, tr};
use battleship_site::people::StudentFilter;
use maud::{DOCTYPE, Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::visit::Visit;
use crate::api::NavigationLink;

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
                body.class data-whose=(self.whose()) data-no-answer=(tr!(lang, "site-no-answer")) data-uploading=(tr!(lang, "site-progress"))
                    data-unsaved=(tr!(lang, "form-unsaved")) data-overtaken=(tr!(lang, "form-overtaken")) data-discard=(tr!(lang, "form-discard")) {
                    nav {
                        strong { (class_title) }
                        div.pages {
                            @for NavigationLink { path, label } in self.navigation() {
                                a href=(path) aria-current=[self.is_under(path).then_some("page")] { (label.get(lang)) }
                            }
                        }
                        div.switches {
                            @if let Some(name) = self.identity.as_ref().and_then(|identity| identity.name.as_ref()) { span #who.quiet { (name) } }
                            a #language.button href={ "/language/" (other.code()) "?back=" (back) } lang=(other.code()) { (tr!(other, "page-language-name")) }
                            @if self.identity.is_some() {
                                button #theme hidden aria-label=(tr!(lang, "page-theme")) title=(tr!(lang, "page-theme")) { "◐" }
                                form method="post" action=(self.action("/sign-out")) { button #sign-out { (tr!(lang, "page-sign-out")) } }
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

    /// Nothing, if there are no `lines`.
    pub(super) fn warnings(&self, id: &str, heading: &str, lines: &[Text]) -> Markup {
        self.boxed("warning", id, heading, lines)
    }

    /// Like [warnings](Self::warnings), for what needs no action.
    pub(super) fn notes(&self, id: &str, heading: &str, lines: &[Text]) -> Markup {
        self.boxed("note", id, heading, lines)
    }

    fn boxed(&self, class: &str, id: &str, heading: &str, lines: &[Text]) -> Markup {
        html! {
            @if !lines.is_empty() {
                div class=(class) id=(id) { strong { (heading) } ul.remarks { @for line in lines { li { (self.shown(line)) } } } }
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
        html! { (self.shown(&finding.for_a_page())) " " code.quiet { (finding.code()) } }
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

    /// The fields of a form that narrows a list of students.
    pub(super) fn student_filter(
        &self,
        sections: &[String],
        StudentFilter { section, search }: &StudentFilter,
    ) -> Markup {
        html! {
            (self.section_chooser(sections, section))
            label { (tr!(self.lang, "site-search")) input #search type="search" name="search" value=(search); }
            button #filter { (tr!(self.lang, "site-filter")) }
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
