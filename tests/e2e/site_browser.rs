//! A whole term in a browser: on a wide screen in English, and on a phone's in Spanish.

use serde_json::Value;

use crate::browser::Browser;
use crate::class::player;
use crate::harness::{Scratch, assert_has};
use crate::site::{RunningSite, new_class};
use crate::students::{scratch, zip_of};

struct Visit {
    browser: Browser,
    is_spanish: bool,
}

impl Visit {
    /// Also checks that the page fits the screen.
    #[track_caller]
    fn shows(&self, english: &str, spanish: &str) -> String {
        let page = self
            .browser
            .shows(if self.is_spanish { spanish } else { english });
        assert_eq!(
            self.browser
                .eval("return document.documentElement.scrollWidth <= innerWidth"),
            true,
            "{page}"
        );
        page
    }

    fn send(&self, field: &str, text: &str, button: &str) {
        self.browser
            .holds(&format!("document.querySelector({field:?})"));
        self.browser.eval(&format!(
            "document.querySelector({field:?}).value = {text:?}"
        ));
        self.browser.click(button);
    }

    fn text_of(&self, selector: &str) -> String {
        self.browser
            .holds(&format!("document.querySelector({selector:?})"));
        self.browser
            .eval(&format!(
                "return document.querySelector({selector:?}).textContent"
            ))
            .as_str()
            .unwrap()
            .into()
    }
}

fn whole_term(dir: &Scratch, browser: Browser, is_spanish: bool) {
    new_class(dir, "curso", "");
    let site = RunningSite::open(dir, "curso --web 0");
    let visit = Visit {
        browser,
        is_spanish,
    };
    let browser = &visit.browser;

    browser.open(&site.teachers_link);
    assert_eq!(
        browser.eval("return location.pathname + document.cookie"),
        "/"
    );
    if is_spanish {
        browser.click("#language");
    }
    visit.shows("First steps", "Primeros pasos");
    browser.click("#adding summary");
    browser.click("#registration");
    let registration = visit.text_of("#registration-link");
    browser.eval("document.querySelector('#members').value = 'Caro Sol'");
    visit.send("#name", &"Los Krakens del Sur".repeat(3), "#add");
    visit.shows("For the teacher", "Para el profesor");
    browser.click("#members a");
    let of_the_krakens = visit.text_of("#link");

    browser.open(&registration);
    visit.shows("signed in already", "Ya tienes la sesión abierta");
    browser.click("#sign-out");
    visit.shows("You have signed out", "Has cerrado la sesión");
    browser.open(&registration);
    browser.eval("document.querySelector('#members').value = 'Ana Ruiz\\nBeto Paz'");
    visit.send("#name", "Piratas", "#add");
    visit.shows(
        "Nothing has been handed in",
        "Todavía no hay ninguna entrega",
    );
    dir.write("bot.py", "def broken(:");
    browser.choose_files("#files", &dir.path("bot.py"));
    assert_has(
        &visit.shows("does not build", "no compila"),
        &["build-failed"],
    );
    dir.write("proyecto/src/bot.py", player("folder"));
    dir.write("proyecto/.git/HEAD", "");
    browser.choose_files("#folder", &dir.path("proyecto"));
    visit.shows("Plays with version 2", "Juega con la versión 2");
    visit.shows("measured on 12 fleets", "medido con 12 flotas");
    let files = format!(
        "[new File([{:?}], 'bot.py'), new File([''], 'helper.py')]",
        player("dropped")
    );
    browser.eval(&format!(
        "const dataTransfer = new DataTransfer(); {files}.forEach((file) => dataTransfer.items.add(file)); \
         document.querySelector('#upload').dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}))"
    ));
    visit.shows("Plays with version 3", "Juega con la versión 3");
    site.shows(
        &site.sign_in(&site.teachers_link),
        "/standings",
        "The ladder rests",
    );
    browser.open(&format!("http://{}/", site.address));
    assert!(browser.count(".history circle") >= 3);
    browser.click("#verdict");
    visit.shows("Results by opponent", "Resultados por rival");
    browser.click("nav a");
    browser.click("#pick-2");
    visit.shows("Version 2 has been picked", "Se ha elegido la versión 2");

    browser.click("nav a[href='/standings']");
    visit.shows("Could be", "Podría ser");
    browser.click("#team-0");
    browser.click("a.teams");
    browser.holds("document.querySelectorAll('.ship').length === 2");
    browser.click("nav a");
    browser.click("#sign-out");
    visit.shows("open the link", "abre el enlace");

    browser.open(&of_the_krakens);
    dir.write(
        "entrega.zip",
        zip_of(&[("bot.py", player("zip").as_bytes())]),
    );
    browser.choose_files("#files", &dir.path("entrega.zip"));
    visit.shows("Plays with version 1", "Juega con la versión 1");

    site.shows(&site.sign_in(&site.teachers_link), "/", "The ladder rests");
    browser.open(&site.teachers_link);
    assert_has(
        &visit.shows("Plays with version 2", "Juega con la versión 2"),
        &["Ana Ruiz · Beto Paz"],
    );
    browser.click("#team-3");
    visit.send("#rename-value", "Krakens", "#rename");
    browser.holds("document.querySelector('h1')?.textContent === 'Krakens'");
    visit.send("#extend-value", "2099-01-20 18:00", "#extend");
    visit.shows(
        "The deadline is 2099-01-20 18:00",
        "El plazo termina el 2099-01-20 18:00",
    );
    visit.send("#exclude-value", "copia", "#exclude");
    browser.holds("document.querySelector('#readmit')");
    assert_has(
        &site.page(&site.sign_in(&site.teachers_link), "/"),
        &["Excluded: copia", "Extended to 2099-01-20 18:00"],
    );
    browser.click("#readmit");
    browser.holds("document.querySelector('#exclude')");
    browser.click("a[href*=source]");
    visit.shows("HANDSHAKE", "HANDSHAKE");
    browser.click("nav a[href$=log]");
    assert_has(
        &visit.shows(
            "Source of version 1 read",
            "Leído el código de la versión 1",
        ),
        &["copia", "2099", "Krakens"],
    );

    browser.click("nav a[href$=final]");
    browser.click("#begin");
    visit.shows("marks.xlsx", "marks.xlsx");
    browser.click("#to-the-final");
    browser.click(".projector");
    browser.click("#show-round");
    visit.shows("The champion is", "El campeón es");
    assert_eq!(browser.console(), Vec::<Value>::new());
}

#[test]
fn a_term_on_a_wide_screen_in_english() {
    let (Some(browser), Some(dir)) = (Browser::start(), scratch()) else {
        return;
    };
    whole_term(&dir, browser, false);
}

#[test]
fn a_term_on_a_phone_in_spanish() {
    let (Some(browser), Some(dir)) = (Browser::start(), scratch()) else {
        return;
    };
    browser.resize(360, 720);
    whole_term(&dir, browser, true);
}
