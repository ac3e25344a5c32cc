//! What the teacher of a new class does first. It is shown until somebody has handed in.

use battleship_lang::tr;
use maud::{Markup, html};

use super::visit::Visit;
use super::{people_page, settings_page};

pub(super) fn first_steps(visit: &Visit, has_students: bool) -> Markup {
    let lang = visit.lang;
    let steps = [
        (
            "roster",
            people_page::PATH,
            has_students,
            tr!(lang, "site-begin-with-a-roster"),
            tr!(lang, "steps-roster"),
        ),
        (
            "milestones",
            settings_page::PATH,
            visit.keys().names_its_milestones(),
            tr!(lang, "steps-set-milestones"),
            tr!(lang, "steps-milestones"),
        ),
        (
            "links",
            "/teacher/links.csv",
            false,
            tr!(lang, "site-all-links"),
            tr!(lang, "steps-links"),
        ),
    ];
    let next = steps
        .iter()
        .find(|(_, _, is_done, ..)| !is_done)
        .map(|(id, ..)| *id);
    html! {
        section #first-steps.card {
            h2 { (tr!(lang, "steps-heading")) }
            ol {
                @for (id, path, is_done, title, means) in steps {
                    li {
                        a.button.main[next == Some(id)] id={ "step-" (id) } href=(path) { (title) }
                        @if is_done { " " span.badge.good { (tr!(lang, "steps-done")) } }
                        p.quiet { (means) }
                    }
                }
            }
        }
    }
}
