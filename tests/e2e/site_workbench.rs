//! A student with only a browser: the editor, Run, and what the team's page says of a better version.

use crate::browser::{Browser, ENTER, TAB};
use crate::harness::{Scratch, assert_has, wait_until};
use crate::site::{RunningSite, link_of, new_class};
use crate::students::{PLAY_TINY, scratch, source};

/// One long ship, so that following its line saves many shots.
const RULES: &str = "columns = 7\nrows = 7\n[[ship]]\nletter = 'S'\nlength = 6\ncount = 1\n";
const SETTINGS: &str = "roster = 'alumnos.csv'\nrules = 'long.toml'\nfleets = 30\nmove_timeout = 1\n[marks]\nshooting = 12\nplays = 8";
const CHOICE: &str = "return random.choice(near or fresh)";

struct Student {
    browser: Browser,
    is_spanish: bool,
}

impl Student {
    fn enter(&self, link: &str) {
        self.browser.open(link);
        if self.is_spanish && self.browser.count("#language[lang=es]") > 0 {
            self.browser.click("#language");
            self.browser.holds("document.documentElement.lang === 'es'");
        }
        self.has_in_the_editor("def choose");
    }

    #[track_caller]
    fn has_in_the_editor(&self, code: &str) {
        self.browser.holds(&format!(
            "document.querySelector('#code')?.value.includes({code:?})"
        ));
    }

    /// Selects the `old` text, and types over it.
    fn replace(&self, old: &str, keys: &str) {
        self.has_in_the_editor(old);
        self.browser.eval(&format!(
            "const code = document.querySelector('#code'), start = code.value.indexOf({old:?}); code.focus(); code.setSelectionRange(start, start + {})",
            old.len()
        ));
        self.browser.press(keys);
    }

    /// Also checks that the page fits the screen.
    #[track_caller]
    fn sees(&self, selector: &str, english: &str, spanish: &str) {
        let words = if self.is_spanish { spanish } else { english };
        self.browser.holds(&format!(
            "document.querySelector({selector:?})?.innerText.includes({words:?})"
        ));
        assert_eq!(
            self.browser
                .eval("return document.documentElement.scrollWidth <= innerWidth"),
            true
        );
    }

    /// Returns the text of the line that is then marked.
    fn run(&self, button: &str) -> String {
        self.browser.eval(
            "window.hasEnded = false; const panel = document.querySelector('#run'); \
             new MutationObserver(() => (window.hasEnded = !panel.hasAttribute('data-running'))).observe(panel, { attributeFilter: ['data-running'] })",
        );
        self.browser
            .stroke(if self.is_spanish { "touch" } else { "mouse" }, &[button]);
        self.browser.holds("window.hasEnded");
        self.browser
            .eval("return document.querySelector('.marked')?.textContent.trim() ?? ''")
            .as_str()
            .unwrap()
            .into()
    }

    fn fleets(&self) -> String {
        self.browser.eval("return [...document.querySelectorAll('#run .ship')].map((ship) => ship.outerHTML).join()").to_string()
    }
}

fn class() -> Option<(Scratch, RunningSite)> {
    let dir = scratch()?;
    new_class(&dir, "curso", "--roster alumnos.csv");
    dir.write("curso/long.toml", RULES);
    dir.write("curso/class.toml", SETTINGS);
    let site = RunningSite::open(&dir, "curso --web 0");
    Some((dir, site))
}

fn from_the_starter_to_a_better_version(student: &Student, dir: &Scratch) {
    let browser = &student.browser;
    student.enter(&link_of(dir, "curso", "Ana Ruiz"));
    student.sees("#next-step", "Press Run", "Pulsa Ejecutar");
    assert_eq!(student.run("#run-button"), "");
    student.sees(
        "#run-says",
        "Shots fired by your program",
        "Disparos de tu programa",
    );
    student.sees("#next-step", "Hand it in", "Entrégalo");
    browser.holds(
        "document.querySelector('#run .board').getBoundingClientRect().bottom < innerHeight",
    );
    let fleets = student.fleets();
    assert_has(&fleets, &["ship"]);
    browser.click("#hand-in");
    student.sees("#hand-in-says", "Received as v1", "Recibida como v1");

    student.replace(
        CHOICE,
        &format!("if not near{ENTER}{TAB}print('searching', len(fresh))"),
    );
    assert_eq!(student.run("#again"), "if not near");
    student.sees("#run .meaning", "must end in :", "tiene que terminar en :");
    student.sees("#run pre", "SyntaxError", "SyntaxError");

    student.replace("if not near", "if not near:");
    assert_eq!(browser.count(".marked"), 0);
    student.replace("len(fresh))", &format!("len(fresh)){ENTER}return near[0]"));
    assert_eq!(student.run("#again"), "return near[0]");
    student.sees("#run .meaning", "outside its list", "fuera de su lista");
    student.sees("#run pre", "IndexError", "IndexError");
    browser.click("#run summary");
    student.sees("#run details", "HANDSHAKE=", "HANDSHAKE=");

    student.replace("return near[0]", "while True: pass");
    assert_eq!(student.run("#again"), "while True: pass");
    student.sees("#go-to-line", "of bot.py", "de bot.py");

    let better = [
        "return random.choice([(x, y) for x, y in fresh if x == y] or fresh)",
        "\u{e003}\u{e003}\u{e003}\u{e003}line = [c for c in near if any(all(c[i] == hit[i] for hit in hits) for i in (0, 1))]",
        "return random.choice(line)",
    ];
    student.replace("while True: pass", &better.join(ENTER));
    assert_eq!(student.run("#again"), "");
    assert_eq!(student.fleets(), fleets, "it is the same game");
    browser.eval("const slider = document.querySelector('#run [type=range]'); slider.value = 0; slider.dispatchEvent(new Event('input'))");
    student.sees("#run .prints", "searching 49", "searching 49");
    student.sees("#terms", "19 hand-ins", "19 entregas");

    browser.click("#hand-in");
    student.sees(
        "#trend",
        "Version 2 is better than version 1",
        "La versión 2 es mejor que la versión 1",
    );
    student.sees("#worth", "of 12 points", "de 12 puntos");
    assert!(browser.count(".latest-game .ship") == 1 && browser.count("#history path.reach") >= 3);
    browser.holds("!/moment/.test(document.querySelector('#next-step').innerText)");
    browser.click("#workbench a[href*=lessons]");
    student.sees("h1", "Finish a wounded ship", "Remata el barco tocado");

    browser.click("nav a[href='/games']");
    browser.eval("document.querySelector('#rival').value = 'v1'");
    browser.click("#begin-challenge");
    student.sees(
        "#challenge-result",
        "v2 against Piratas v1",
        "v2 contra Piratas v1",
    );
    browser.holds("document.querySelectorAll('#games .badge').length > 0 && !document.querySelector('[data-soon]')");
    browser.click("#challenge-games");
    student.sees("#download-games", "these 10 games", "estas 10 partidas");
    browser.click("#apply-filter");
    student.sees("#download-games", "these 10 games", "estas 10 partidas");
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}

#[test]
fn on_a_wide_screen_in_english() {
    let (Some(browser), Some((dir, _site))) = (Browser::start(), class()) else {
        return;
    };
    from_the_starter_to_a_better_version(
        &Student {
            browser,
            is_spanish: false,
        },
        &dir,
    );
}

#[test]
fn on_a_phone_in_spanish() {
    let (Some(browser), Some((dir, _site))) = (Browser::start(), class()) else {
        return;
    };
    browser.resize(360, 720);
    from_the_starter_to_a_better_version(
        &Student {
            browser,
            is_spanish: true,
        },
        &dir,
    );
}

fn with_a_crash_on_a_phone() -> Option<(Scratch, RunningSite, Student)> {
    let (browser, (dir, site)) = Browser::start().zip(class())?;
    browser.be_a_phone(360, 600);
    let student = Student {
        browser,
        is_spanish: false,
    };
    student.enter(&link_of(&dir, "curso", "Ana Ruiz"));
    student.replace(CHOICE, "return near[0]");
    Some((dir, site, student))
}

#[test]
fn a_late_answer_moves_neither_the_page_nor_the_caret_of_a_student_who_types() {
    let Some((_dir, _site, student)) = with_a_crash_on_a_phone() else {
        return;
    };
    let browser = &student.browser;
    // Uploads are held back until she has typed, and the page's own scrolling is counted.
    browser.eval(
        "const { send } = XMLHttpRequest.prototype, { scrollIntoView } = Element.prototype;
         XMLHttpRequest.prototype.send = function (body) { window.release = () => { window.scrolls = 0; send.call(this, body); }; };
         Element.prototype.scrollIntoView = function (how) { window.scrolls++; scrollIntoView.call(this, how); }",
    );
    for (button, until_the_answer, line) in [
        ("#run-button", "Press Run", "Make this better!"),
        ("#hand-in", "Nothing has been handed in", "A starter bot."),
    ] {
        browser.click(button);
        student.replace(line, "typed before");
        browser.shows(until_the_answer);
        browser.eval("release()");
        wait_until("the answer", || !browser.text().contains(until_the_answer));
        browser.press(" and after");
        assert_eq!(browser.eval("return scrolls"), 0, "after {button}");
    }
    let code = browser.eval("return document.querySelector('#code').value");
    assert_eq!(
        code.to_string().matches("typed before and after").count(),
        2
    );
}

#[test]
fn a_quick_answer_leads_to_the_new_version_and_a_crash_shows_from_another_file() {
    let Some((_dir, _site, student)) = with_a_crash_on_a_phone() else {
        return;
    };
    let browser = &student.browser;
    student.run("#run-button");
    browser.eval("window.prompt = () => 'util.py'");
    browser.click("#new-file");
    assert_has(&browser.shows("util.py"), &["⚠ bot.py"]);

    // The site answers before the press is over.
    browser.eval(
        "const newest = document.querySelector('#newest'), button = document.querySelector('#hand-in');
         newest.scrollIntoView = () => (window.shown = newest.innerText);
         const press = (kind) => button.dispatchEvent(new PointerEvent(kind, { bubbles: true }));
         new MutationObserver(() => press('pointerup')).observe(document.querySelector('#hand-in-says'), { childList: true });
         press('pointerdown');
         button.click()",
    );
    browser.holds("window.shown");
    assert_has(&browser.eval("return shown").to_string(), &["Version 1"]);
}

#[test]
fn a_draft_outlives_a_reload_a_restart_a_teammate_and_dropped_files() {
    let (Some(of_ana), Some(of_beto), Some((dir, site))) =
        (Browser::start(), Browser::firefox(), class())
    else {
        return;
    };
    let [ana, beto] = [of_ana, of_beto].map(|browser| Student {
        browser,
        is_spanish: false,
    });
    let home = format!("http://{}/", site.address);
    ana.enter(&link_of(&dir, "curso", "Ana Ruiz"));
    beto.enter(&link_of(&dir, "curso", "Beto Paz"));
    ana.replace("Make this better!", "typed just before a reload");
    ana.browser.open(&home);
    ana.has_in_the_editor("typed just before a reload");
    beto.replace("Make this better!", "by Beto");
    beto.sees("#saving", "Draft saved", "");

    let port = site.address.rsplit(':').next().unwrap().to_owned();
    drop(site);
    ana.replace("just before a reload", "while the site was down");
    ana.sees("#saving", "this browser keeps it", "");
    ana.browser.open("about:blank");
    let _site = RunningSite::open(&dir, &format!("curso --web {port}"));
    ana.browser.open(&home);
    ana.has_in_the_editor("typed while the site was down");
    beto.browser.open(&home);
    beto.has_in_the_editor("by Beto");
    beto.browser.click("#newer button");
    beto.replace("while the site was down", "by both");
    beto.sees("#saving", "Draft saved", "");

    let crashing = source(&format!("think = lambda shot: 1 / 0\n{PLAY_TINY}"));
    ana.browser.eval(&format!(
        "const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([{crashing:?}], 'dropped.py')); \
         document.querySelector('#code').dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}))"
    ));
    ana.sees(".marked", "1 / 0", "");
    ana.sees("#newest", "Nothing has been handed in", "");
    ana.sees("#saving", "Draft saved", "");
    ana.browser.open(&home);
    ana.sees(".marked", "1 / 0", "");
    ana.browser.eval("const rival = document.querySelector('#against'); rival.value = 'expert'; rival.dispatchEvent(new Event('change'))");
    assert_eq!(ana.browser.count("#again:disabled"), 1);
    beto.browser.open(&format!("{home}games/99999/replay"));
    beto.sees("main", "another team's run", "");
    assert_eq!(
        ["Ana Ruiz", "Beto Paz"].map(|name| ana
            .browser
            .eval("return document.querySelector('#open').textContent")
            .to_string()
            .matches(name)
            .count()),
        [2, 2]
    );
}
