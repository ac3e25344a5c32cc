//! Running a class's site, for `class open` and `demo --class`.

use std::fs;
use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use battleship_classroom::Form;
use battleship_competition::{STARTERS, is_a_class_folder};
use battleship_files::ScratchFolder;
use battleship_games::unix_time;
use battleship_lang::{Explain, Lang, text, tr, trln};
use battleship_site::uploads::{self, Upload};
use battleship_site::{Ask, News, OpenClass, Refusal, Visitor, create_class, links, people};
use battleship_tournament::{CLASS_FILE, Tournament};
use battleship_web::{ClassSite, Hosting};

use crate::exit::{self, Result, complain, ensure};
use crate::files::read_tournament;
use crate::{signals, sudo};

pub(crate) fn read_settings(dir: &Path) -> Result<Tournament> {
    ensure!(
        is_a_class_folder(dir),
        text!("class-not-there", folder = dir)
    );
    read_tournament(&dir.join(CLASS_FILE), &[])
}

/// Until a signal comes. `prepare` is called once the site answers.
pub(crate) fn run(
    lang: Lang,
    dir: &Path,
    hosting: &Hosting,
    wants_a_new_link: bool,
    prepare: impl FnOnce(&OpenClass) -> Result,
) -> Result {
    sudo::note_results_folder(Some(dir));
    let stop = signals::stop_flag()?;
    let own_dir = dir.to_owned();
    let settings = Box::new(move || read_settings(&own_dir).map_err(|failure| failure.to_text()));
    let tell = move |news| match news {
        News::Line(line) => complain(line.get(lang)),
        News::Marked => sudo::hand_results_over(),
    };
    let (class, owner) = OpenClass::start(dir, settings, stop.clone(), Arc::new(tell))?;
    let opened = announce(lang, &class, hosting, wants_a_new_link, prepare);
    stop.fetch_or(opened.is_err(), SeqCst);
    if owner.join().is_err() {
        std::process::exit(exit::PANICKED);
    }
    opened
}

fn announce(
    lang: Lang,
    class: &Arc<OpenClass>,
    hosting: &Hosting,
    wants_a_new_link: bool,
    prepare: impl FnOnce(&OpenClass) -> Result,
) -> Result {
    if wants_a_new_link {
        class.ask(|class| links::replace(class, Visitor::Teacher))?;
    }
    exit::survive_panics_of_requests();
    let (site, link) = ClassSite::open(class.clone(), hosting)?;
    sudo::hand_results_over();
    prepare(class)?;
    let mut lines = trln!(lang, "class-teachers-link", link);
    if site.has_its_own_certificate() {
        lines += &trln!(lang, "class-own-certificate");
    } else if hosting.address.ip().is_loopback() && hosting.url.is_none() {
        lines += &trln!(lang, "class-only-this-machine", port = site.port());
    }
    if site.lacks_the_program_for_windows() {
        lines += &trln!(lang, "class-lacks-the-windows-program");
    }
    Ok(stdout().write_all((lines + &trln!(lang, "class-stays-open")).as_bytes())?)
}

/// A class that is gone when it closes. Its teams hand in the Python starter, each with one change.
pub(crate) fn demo(lang: Lang, address: SocketAddr) -> Result {
    const RANDOM_CHOICE: &str = "random.choice(near or fresh)";
    const TEAMS: [(&str, &[&str]); 4] = [
        ("Armada", &[RANDOM_CHOICE]),
        (
            "Corsarios",
            &[
                RANDOM_CHOICE,
                "random.choice(near or [c for c in fresh if sum(c) % 2] or fresh)",
            ],
        ),
        ("Grumetes", &["random.choice(fresh)"]),
        ("Krakens", &["random.choice(near)"]),
    ];
    let scratch = ScratchFolder::new()?;
    let dir = scratch.path().join("demo");
    create_class(&dir, lang, None)?;
    let hosting = Hosting {
        address,
        url: None,
        certificate_and_key: None,
    };
    run(lang, &dir, &hosting, false, |class| {
        let add = |name: &str, member: &str| {
            let form = Form::AddTeam {
                name: name.into(),
                members: member.into(),
            };
            class.ask(move |class| {
                let added = people::fill_in(class, &form)?;
                added
                    .team
                    .zip(added.students.first().copied().map(Visitor::Student))
                    .ok_or(Refusal::NoSuchThing)
            })
        };
        let path = scratch.path().join("bot.py");
        for ((name, choices), member) in TEAMS.into_iter().zip(["Ana", "Beto", "Caro", "Dani"]) {
            let (team, student) = add(name, member)?;
            for choice in choices {
                fs::write(&path, STARTERS[0].source.replace(RANDOM_CHOICE, choice))?;
                let upload = Upload {
                    path: &path,
                    name: "bot.py",
                    entry: None,
                    arrived: unix_time(),
                };
                uploads::receive(class, student, team, &upload)?;
            }
        }
        let (_, you) = add(&tr!(lang, "demo-your-team"), &tr!(lang, "demo-you"))?;
        let link =
            class.ask(move |class| links::link_of(class, you).ok_or(Refusal::NoSuchThing))?;
        Ok(stdout().write_all(trln!(lang, "demo-teams-link", link).as_bytes())?)
    })
}
