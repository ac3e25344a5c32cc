//! A class's site. Its pages are drawn here and need no script, apart from the replays and the editor. `docs/site.md` is its guide.

mod boards;
mod charts;
mod coach;
mod cookies;
mod deleting;
mod documents;
mod downloads;
mod editor;
mod first_steps;
mod games_page;
mod gradebook_page;
mod guard;
mod history;
mod kit;
mod ladder_pages;
mod language;
mod layout;
mod lessons;
mod live_games;
mod log_page;
mod marking_files;
mod marking_page;
mod marks_table;
mod milestone_parts;
mod navigation;
mod next_step;
mod overview_of_a_team;
mod own_marks;
mod path_prefix;
mod people_page;
mod program;
mod rates;
mod roster_page;
mod runs;
mod settings_forms;
mod settings_page;
mod signing_in;
mod source_page;
mod stale_forms;
mod statement;
mod student_page;
mod students_mark;
mod teacher_pages;
mod teachers_forms;
mod team_pages;
mod tls;
mod uploads;
mod verdicts;
mod visit;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post, put};
use battleship_competition::Error;
use battleship_lang::{Explain, Text, text};
use battleship_protocol::relay;
use battleship_site::links::{self, Identity};
use battleship_site::{Address, Ask, OpenClass, Visitor};
use battleship_tournament::Tournament;
use governor::clock::DefaultClock;
use tokio::sync::Semaphore;

use self::coach::Coach;
use self::live_games::{KnownLinks, LivePages};
use self::rates::Rates;
use crate::listener::{Listener, Manner};
use crate::own_paths::OwnPaths;
use crate::reviews::Reviews;
use crate::routes::{asset, script_routes};
use crate::{assets, own_address};

/// Long enough for a gradebook's download over a slow line.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(3600);
const MOST_FORM_BYTES: usize = 32 << 10;
/// `class.toml` or a statement, with every byte escaped.
const MOST_TEXT_FORM_BYTES: usize = 4 << 20;
const SLOW_PAGES_AT_ONCE: usize = 2;

/// How the site is reached.
pub struct Hosting {
    pub address: SocketAddr,
    /// What its links begin with, if that is not its own address.
    pub url: Option<String>,
    /// Two PEM files.
    pub certificate_and_key: Option<(PathBuf, PathBuf)>,
}

pub struct ClassSite {
    class: Arc<OpenClass>,
    address: Address,
    port: u16,
    cookie_name: String,
    /// A proxy on this machine says who is asking.
    is_behind_a_proxy: bool,
    /// With the settings that they were worked out from.
    paths: Mutex<Option<(Arc<Tournament>, Arc<OwnPaths>)>>,
    live_pages: LivePages,
    known_links: KnownLinks,
    rates: Rates,
    /// Who is uploading just now, once for each upload.
    uploaders: Mutex<Vec<Visitor>>,
    reviews: Reviews,
    coach: Coach,
    /// Verdicts and zips take a while, and must not take all the threads.
    turn_for_slow_pages: Semaphore,
}

impl ClassSite {
    /// Serves it on a thread of its own. Returns the teacher's link too.
    pub fn open(class: Arc<OpenClass>, hosting: &Hosting) -> Result<(Arc<Self>, String), Text> {
        let cannot_listen = |cause: io::Error| {
            text!(
                "web-cannot-listen",
                address = hosting.address.to_string(),
                cause
            )
        };
        let listener = Listener::bind(hosting.address, OpenClass::THREAD).map_err(cannot_listen)?;
        let is_local = hosting.address.ip().is_loopback();
        let host = own_address::host_of(listener.address);
        let (tls, fingerprint) = match &hosting.certificate_and_key {
            Some((certificate, key)) => (Some(tls::acceptor(certificate, key)?.0), None),
            None if is_local => (None, None),
            None => tls::own_certificate(class.dir(), &host)
                .map(|(tls, fingerprint)| (Some(tls), Some(fingerprint)))?,
        };
        let scheme = if tls.is_some() { "https" } else { "http" };
        let own_url = format!("{scheme}://{host}:{}", listener.address.port());
        let address = Address {
            url: hosting.url.clone().unwrap_or(own_url),
            fingerprint,
        };
        let own_address = address.clone();
        let (link, cookie_name) = class
            .ask(|class| {
                Ok((
                    links::open_at(class, own_address)?,
                    links::cookie_name(class),
                ))
            })
            .map_err(|refusal| Error::from(refusal).to_text())?;
        let site = Arc::new(Self {
            address,
            port: listener.address.port(),
            cookie_name,
            is_behind_a_proxy: is_local && hosting.url.is_some(),
            paths: Mutex::default(),
            live_pages: LivePages::default(),
            known_links: KnownLinks::default(),
            rates: Rates::new(DefaultClock::default()),
            uploaders: Mutex::default(),
            reviews: Reviews::new(),
            coach: Coach::default(),
            turn_for_slow_pages: Semaphore::new(SLOW_PAGES_AT_ONCE),
            class,
        });
        let router = router(&site);
        listener
            .serve(
                router,
                Manner {
                    lifetime: CONNECTION_LIFETIME,
                    tls,
                },
            )
            .map_err(cannot_listen)?;
        Ok((site, link))
    }

    /// Those that are in force, and the paths in them that no student may see.
    fn settings(&self) -> (Arc<Tournament>, Arc<OwnPaths>) {
        let settings = self.class.settings();
        let mut known = self.paths.lock().unwrap_or_else(PoisonError::into_inner);
        known.take_if(|(of, _)| !Arc::ptr_eq(of, &settings));
        let paths = || OwnPaths::new(&settings.own_paths([self.class.dir(); 2])).into();
        known
            .get_or_insert_with(|| (settings.clone(), paths()))
            .clone()
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// It has no build for Windows to offer the teams.
    pub fn lacks_the_program_for_windows(&self) -> bool {
        program::lacks_the_one_for_windows()
    }

    pub fn has_its_own_certificate(&self) -> bool {
        self.address.fingerprint.is_some()
    }
}

/// Every route is in the group of those who may ask for it.
fn router(site: &Arc<ClassSite>) -> Router {
    let only = |routes: Router, is_allowed: fn(&Identity) -> bool| {
        routes.route_layer(from_fn_with_state(is_allowed, guard::only))
    };
    let for_anybody = Router::new()
        .route("/enter/{*secret}", get(signing_in::enter))
        .route("/signed-out", get(signing_in::signed_out))
        .route("/language/{code}", get(language::choose_language))
        .route(
            "/assets/style.css",
            asset("text/css; charset=utf-8", assets::STYLE.into()),
        )
        .route(
            "/assets/class.css",
            asset(
                "text/css; charset=utf-8",
                include_str!("../../assets/class.css").into(),
            ),
        );
    let for_the_signed_in = script_routes(assets::modules().chain(assets::modules_of_a_class()))
        .route("/", get(team_pages::home))
        .route("/sign-out", post(signing_in::sign_out));
    let for_newcomers = Router::new().route("/register", post(team_pages::register));
    // Each route with a `{team}` also asks whose that is.
    let for_the_class = script_routes(assets::modules_of_the_workbench())
        .route(
            "/assets/words.json",
            asset("application/json", assets::catalogues().into()),
        )
        .route("/lessons/{code}", get(lessons::page))
        .route("/protocol", get(documents::protocol))
        .route("/standings", get(ladder_pages::standings))
        .route("/games", get(games_page::page))
        .route("/games/{id}/replay", get(ladder_pages::replay))
        .route("/api/site", get(ladder_pages::about_the_site))
        .route("/api/navigation", get(navigation::for_a_script))
        .route("/api/pulse", get("null"))
        .route("/api/games/{id}", get(ladder_pages::game))
        .route("/api/games/{id}/review", get(ladder_pages::review))
        .route(
            "/teams/{team}/versions/{number}/forfeit",
            get(downloads::forfeited_game),
        )
        .route("/kit", get(kit::kit))
        .route("/statement", get(statement::page))
        .route("/marks/final", get(own_marks::report))
        .route("/program/{name}", get(program::download))
        .nest_service(live_games::PATH, Router::new().fallback(live_games::page))
        .route("/teams/{team}", get(team_pages::team))
        .route("/teams/{team}/versions/{number}", get(verdicts::page))
        .route(
            "/teams/{team}/versions/{number}/download",
            get(downloads::version),
        );
    let for_teams = Router::new()
        .route(
            "/upload",
            post(uploads::from_a_form).layer(DefaultBodyLimit::disable()),
        )
        .route("/games/{id}/download", get(downloads::game))
        .route("/games/download", get(games_page::download))
        .route("/challenge", post(games_page::challenge))
        .route(
            "/api/runs",
            post(uploads::run_from_a_form)
                .put(uploads::run_from_a_terminal)
                .get(runs::latest)
                .layer(DefaultBodyLimit::disable()),
        )
        .route("/api/runs/{ticket}", get(runs::status))
        .route("/api/editor", get(editor::choices))
        .route(
            "/api/editor/sources",
            post(uploads::for_the_editor).layer(DefaultBodyLimit::disable()),
        )
        .route("/api/editor/sources/{code}", get(editor::open))
        .route(
            "/api/editor/drafts",
            post(editor::save).layer(DefaultBodyLimit::max(editor::MOST_REQUEST_BYTES)),
        )
        .route("/marks", get(own_marks::page))
        .route("/marks/games", get(own_marks::games))
        .route("/pick", post(milestone_parts::pick))
        .route("/delete-files", post(deleting::delete_files))
        .route("/api/versions", put(uploads::from_a_terminal))
        .route("/api/versions/{number}", get(verdicts::status));
    // An assistant sees and acts on the teams of their own sections only.
    let for_the_staff = Router::new()
        .route("/teacher/log", get(log_page::page))
        .route("/teacher/people", get(people_page::page))
        .route(
            "/teacher/teams/{team}/{act}",
            post(teachers_forms::act_on_a_team),
        )
        .route(
            "/teacher/teams/{team}/source/{number}",
            get(source_page::page).post(source_page::review),
        )
        .route("/teacher/final", get(marking_page::page))
        .route(
            "/teacher/final/students/{student}",
            get(students_mark::page).post(students_mark::set),
        )
        .route("/teacher/final/again", post(students_mark::judge_again));
    let for_the_staff_of_every_section = Router::new()
        .route("/teacher/final/projector", get(marking_files::projector))
        .route("/teacher/final/files/{*name}", get(marking_files::file));
    let for_the_teacher = Router::new()
        .route("/teacher/links.csv", get(downloads::links))
        .route("/teacher/teams", post(teachers_forms::add_team))
        .route("/teacher/students", post(student_page::add))
        .route("/teacher/students/{student}", get(student_page::page))
        .route("/teacher/students/{student}/{act}", post(student_page::act))
        .route(
            "/teacher/roster",
            post(uploads::roster).layer(DefaultBodyLimit::disable()),
        )
        .route(
            "/teacher/roster/{key}",
            get(roster_page::preview).post(roster_page::confirm),
        )
        .route("/teacher/doubts/{key}", post(people_page::settle))
        .route("/teacher/held", post(people_page::take_all_held))
        .route("/teacher/held/{key}", post(people_page::settle_held))
        .route("/teacher/assistants", post(people_page::add_assistant))
        .route(
            "/teacher/assistants/{place}/remove",
            post(people_page::remove_assistant),
        )
        .route("/teacher/registration", post(teachers_forms::registration))
        .route(
            "/teacher/import",
            post(uploads::download_of_a_gradebook).layer(DefaultBodyLimit::disable()),
        )
        .route("/teacher/final", post(marking_page::begin))
        .route("/teacher/final/publish", post(marking_page::publish))
        .route("/teacher/final/withdraw", post(marking_page::withdraw))
        .route(
            "/teacher/final/gradebook",
            post(uploads::export_of_a_gradebook).layer(DefaultBodyLimit::disable()),
        )
        .route(
            "/teacher/final/gradebook/{key}",
            get(gradebook_page::page).post(gradebook_page::choose_column),
        )
        .route(
            "/teacher/final/gradebook/{key}/filled",
            get(gradebook_page::filled),
        )
        .route("/teacher/settings", get(settings_page::page))
        .route(
            "/teacher/settings/{part}",
            post(settings_page::change).layer(DefaultBodyLimit::max(MOST_TEXT_FORM_BYTES)),
        )
        .route(
            "/teacher/starter",
            post(uploads::starter).layer(DefaultBodyLimit::disable()),
        );
    let routes = for_anybody
        .merge(only(for_the_signed_in, |_| true))
        .merge(only(for_newcomers, |who| who.visitor == Visitor::Newcomer))
        .merge(only(for_the_class, |who| who.visitor != Visitor::Newcomer))
        .merge(only(for_teams, |who| who.team.is_some()))
        .merge(only(for_the_staff, Identity::is_staff))
        .merge(only(for_the_staff_of_every_section, |who| {
            who.sees_every_section
        }))
        .merge(only(for_the_teacher, |who| who.visitor == Visitor::Teacher))
        .fallback(guard::not_found)
        .layer(DefaultBodyLimit::max(MOST_FORM_BYTES))
        .layer(from_fn_with_state(site.clone(), guard::identify))
        // A parcel has a quicker guard of its own.
        .route(
            relay::PATH,
            post(live_games::take_a_parcel).with_state(site.clone()),
        )
        .layer(from_fn(guard::add_headers));
    // A router's own layers come after its routing, which is too late to change a path.
    let prefix = path_prefix::split_url(&site.address.url).1.into();
    Router::new()
        .fallback_service(routes)
        .layer(from_fn_with_state(prefix, path_prefix::serve_under))
}
