//! Running a class's site, for `class open` and `demo --class`.

use std::fs;
use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::path::Path;

use battleship_competition::class::{
    CLASS_FILE, Class, Upload, Visitor, create_class, is_a_class_folder,
};
use battleship_competition::{Error, STARTERS};
use battleship_files::ScratchFolder;
use battleship_games::unix_time;
use battleship_lang::{Explain, Lang, tr, trln};
use battleship_web::{ClassSite, Hosting};

use crate::exit::{self, Result, complain, ensure};
use crate::files::read_tournament;
use crate::{signals, sudo};

/// Until a signal comes. `prepare` is called once the site answers.
pub(crate) fn run(
    lang: Lang,
    dir: &Path,
    hosting: &Hosting,
    wants_a_new_link: bool,
    prepare: impl FnOnce(&Class) -> Result,
) -> Result {
    ensure!(is_a_class_folder(dir), Error::NoClass(dir.into()));
    sudo::note_results_folder(Some(dir));
    let class = Class::open(dir, read_tournament(&dir.join(CLASS_FILE), &[])?)?;
    let judge = class.judge()?;
    if wants_a_new_link {
        class
            .replace_link(Visitor::Teacher)
            .map_err(|refusal| refusal.to_text())?;
    }
    let stop = signals::stop_flag()?;
    exit::survive_panics_of_requests();
    let (site, link) = ClassSite::open(class.clone(), hosting)?;
    sudo::hand_results_over();
    prepare(&class)?;
    let mut lines = trln!(lang, "class-teachers-link", link);
    if site.has_its_own_certificate() {
        lines += &trln!(lang, "class-own-certificate");
    } else if hosting.address.ip().is_loopback() && hosting.url.is_none() {
        lines += &trln!(lang, "class-only-this-machine", port = site.port());
    }
    stdout().write_all((lines + &trln!(lang, "class-stays-open")).as_bytes())?;
    judge.run(&stop, site.is_playing_the_final(), &|fault| {
        complain(fault.get(lang))
    });
    site.close();
    Ok(())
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
        let add = |name: &str| {
            class
                .add_team(Visitor::Newcomer, name, "")
                .map_err(|refusal| refusal.to_text())
        };
        let path = scratch.path().join("bot.py");
        for (name, choices) in TEAMS {
            let team = add(name)?;
            for choice in choices {
                fs::write(&path, STARTERS[0].source.replace(RANDOM_CHOICE, choice))?;
                let upload = Upload {
                    path: &path,
                    name: "bot.py",
                    entry: None,
                    arrived: unix_time(),
                };
                class
                    .receive(team, &upload)
                    .map_err(|refusal| refusal.to_text())?;
            }
        }
        let link = class
            .link_of(Visitor::Team(add(&tr!(lang, "demo-your-team"))?))
            .unwrap_or_default();
        Ok(stdout().write_all(trln!(lang, "demo-teams-link", link).as_bytes())?)
    })
}
