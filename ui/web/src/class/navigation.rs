//! The links at the top of every page. The pages that a script draws, such as the replays, ask for the same ones.

use axum::Json;
use battleship_lang::text;

use super::visit::Visit;
use super::{marking_page, own_marks, people_page, settings_page, statement};
use crate::api::{ClassNavigation, NavigationLink};

impl Visit {
    pub(super) fn navigation(&self) -> Vec<NavigationLink> {
        let standings = Some(("/standings", text!("page-standings")));
        let lab = Some(("/live/lab", text!("page-lab")));
        let statement = self
            .keys()
            .statement
            .as_ref()
            .map(|_| (statement::PATH, text!("site-statement")));
        let pages = match &self.identity {
            Some(identity) if identity.team.is_some() => vec![
                Some(("/", text!("site-my-team"))),
                statement,
                standings,
                Some(("/games", text!("page-games"))),
                Some((own_marks::PATH, text!("site-marks"))),
                lab,
            ],
            Some(identity) if identity.is_staff() => vec![
                Some(("/", text!("site-teams"))),
                Some((people_page::PATH, text!("site-people"))),
                Some((marking_page::PATH, text!("site-marks"))),
                standings,
                lab,
                statement,
                self.is_the_teacher()
                    .then(|| (settings_page::PATH, text!("site-settings"))),
                Some(("/teacher/log", text!("site-log"))),
            ],
            _ => Vec::new(),
        };
        let links = pages.into_iter().flatten();
        links
            .map(|(path, label)| NavigationLink { path, label })
            .collect()
    }

    /// Whether this page is the one at the `link`, or one that is reached from it.
    pub(super) fn is_under(&self, link: &str) -> bool {
        let here = self.path.split('?').next().unwrap_or_default();
        let begins = |starts: &[&str]| starts.iter().any(|start| here.starts_with(start));
        match link {
            "/" => here == "/" || begins(&["/teams/", "/lessons/", "/protocol"]),
            people_page::PATH => begins(&[link, "/teacher/students/", "/teacher/roster/"]),
            marking_page::PATH => begins(&[link, "/teacher/teams/"]),
            _ => begins(&[link]),
        }
    }
}

pub(super) async fn for_a_script(visit: Visit) -> Json<ClassNavigation> {
    Json(ClassNavigation {
        title: visit.keys().title.clone(),
        links: visit.navigation(),
        sign_out: visit.action("/sign-out"),
    })
}
