//! Running a class's site, for `class open` and `demo --class`.

use std::io::{Write, stdout};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use battleship_competition::is_a_class_folder;
use battleship_lang::{Lang, text, trln};
use battleship_settings::{CLASS_FILE, load_rules};
use battleship_site::{Ask, News, OpenClass, Visitor, links};
use battleship_tournament::Tournament;
use battleship_web::{ClassSite, Hosting, HtmlPages};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    AsUsual,
    WithANewTeachersLink,
    /// No students will come, so it needs no advice on serving them.
    Demo,
}

/// Until a signal comes. `prepare` is called once the site answers.
pub(crate) fn run(
    lang: Lang,
    dir: &Path,
    hosting: &Hosting,
    opening: Opening,
    prepare: impl FnOnce(&Arc<OpenClass>) -> Result,
) -> Result {
    sudo::note_results_folder(Some(dir));
    let stop = signals::stop_flag()?;
    // A mistake in the file is worth telling before anything that is wrong with the machine.
    read_settings(dir)?;
    let file = dir.join(CLASS_FILE);
    let parse = Arc::new(move |text: &str| Tournament::parse(&file, text, &[], &load_rules));
    let tell = move |news| match news {
        News::Line(line) => complain(line.get(lang)),
        News::Marked => sudo::hand_results_over(),
    };
    let (class, owner) =
        OpenClass::start(dir, parse, Some(&HtmlPages), stop.clone(), Arc::new(tell))?;
    let opened = announce(lang, &class, hosting, opening, prepare);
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
    opening: Opening,
    prepare: impl FnOnce(&Arc<OpenClass>) -> Result,
) -> Result {
    if opening == Opening::WithANewTeachersLink {
        class.ask(|class| links::replace(class, Visitor::Teacher))?;
    }
    exit::survive_panics_of_requests();
    let (site, link) = ClassSite::open(class.clone(), hosting)?;
    sudo::hand_results_over();
    prepare(class)?;
    let mut lines = trln!(lang, "class-teachers-link", link);
    let has_students = opening != Opening::Demo;
    if site.has_its_own_certificate() {
        lines += &trln!(lang, "class-own-certificate");
    } else if has_students && hosting.address.ip().is_loopback() && hosting.url.is_none() {
        lines += &trln!(lang, "class-only-this-machine", port = site.port());
    }
    if has_students && site.lacks_the_program_for_windows() {
        lines += &trln!(lang, "class-lacks-the-windows-program");
    }
    Ok(stdout().write_all((lines + &trln!(lang, "class-stays-open")).as_bytes())?)
}
