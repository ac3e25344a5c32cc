//! Running a class's site for a term: backups, a full disk, a proxy in front of it, and the guide's own service.

use std::collections::BTreeSet;
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::browser::Browser;
use crate::class::player;
use crate::harness::{BINARY, Process, Scratch, assert_has, wait_until};
use crate::outside::{Mount, has};
use crate::site::{RunningSite, new_class, submit, with_a_class};
use crate::students::{scratch, start};

const GUIDE: &str = include_str!("../../docs/hosting.md");
const SPANISH_GUIDE: &str = include_str!("../../docs/es/alojamiento.md");

/// Both guides must have the same.
fn block_of_the_guide(language: &str) -> &'static str {
    let [block, in_spanish] = [GUIDE, SPANISH_GUIDE].map(|guide| {
        let (_, rest) = guide.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    });
    assert_eq!(block, in_spanish);
    block
}

/// From `/enter/` on.
fn entrance(link: &str) -> &str {
    &link[link.find("/enter/").unwrap()..]
}

fn link_of_ana(dir: &Scratch, folder: &str) -> String {
    let links = dir.run(&format!("class links {folder}"));
    let row = links.lines().find(|row| row.contains("Ana")).unwrap();
    let link = row.split(',').find(|cell| cell.contains("/enter/"));
    link.unwrap().into()
}

fn edit_settings(dir: &Scratch, edit: impl FnOnce(String) -> String) {
    let settings = fs::read_to_string(dir.path("curso/class.toml")).unwrap();
    dir.write("curso/class.toml", edit(settings));
}

fn names_in(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_backup_has_the_markings_and_all_that_the_settings_name() {
    let Some(dir) = with_a_class() else { return };
    dir.write("curso/bots/deep/house.py", player("house"));
    dir.write("curso/data/table.txt", "1");
    dir.write("curso/.battleship/rosters/old.csv", "Ana");
    fs::rename(
        dir.path("curso/tiny.toml"),
        dir.path("curso/data/tiny.toml"),
    )
    .unwrap();
    edit_settings(&dir, |settings| {
        let settings = settings.replace("'tiny.toml'", "'data/tiny.toml'\nread = ['data']");
        settings + "\n[[bot]]\nname = 'House'\nprogram = 'bots/deep/house.py'\n"
    });
    let _site = RunningSite::open(&dir, "curso --web 0");
    submit(&dir, &link_of_ana(&dir, "curso"), &player("ana"));
    start(&dir, "tournament curso --out curso/final").succeeds();
    dir.write("curso/.battleship/files/.tmpDraft/bot.py", "");

    // The second must hold neither itself nor the first.
    assert_has(&dir.run("class backup curso curso/one"), &["a whole copy"]);
    assert_has(&dir.run("class backup curso curso/two"), &["curso/one"]);
    fs::rename(dir.path("curso/two"), dir.path("copy")).unwrap();
    for kept in [
        "data/table.txt",
        ".battleship/rosters/old.csv",
        "final/report.html",
    ] {
        let [original, copy] =
            ["curso", "copy"].map(|top| fs::read(dir.path(top).join(kept)).unwrap());
        assert!(original == copy, "{kept}");
    }
    for left_out in [
        "one",
        "two",
        ".battleship/builds",
        ".battleship/files/.tmpDraft",
        ".battleship/games.db-wal",
        "final/.battleship/builds",
    ] {
        assert!(!dir.path("copy").join(left_out).exists(), "{left_out}");
    }
    assert_eq!(
        dir.run("games --dir copy/final"),
        dir.run("games --dir curso/final")
    );
    start(&dir, "tournament copy --out restored").succeeds();
}

#[test]
fn a_backup_names_what_lies_outside_the_class() {
    let Some(dir) = with_a_class() else { return };
    fs::rename(dir.path("curso/tiny.toml"), dir.path("tiny.toml")).unwrap();
    edit_settings(&dir, |all| all.replace("'tiny.toml'", "'../tiny.toml'"));
    let said = dir.run("class backup curso copy");
    assert!(
        said.contains("../tiny.toml") && !said.contains("whole"),
        "{said}"
    );
}

#[test]
fn a_backup_that_cannot_be_whole_fails_and_leaves_nothing() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    submit(&dir, &link_of_ana(&dir, "curso"), &player("ana"));
    drop(site);
    let fails_for = |name: &str| {
        // Root reads anything, unless it gives that up.
        let mut command = dir.command("env");
        if rustix::process::geteuid().is_root() {
            command.args(["setpriv", "--bounding-set=-dac_override,-dac_read_search"]);
        }
        command.args([BINARY, "class", "backup", "curso", "copy"]);
        assert_has(&Process::start(&mut command).fails(), &[name]);
        assert!(!dir.path("copy").exists(), "{name}");
    };
    let files = dir.path("curso/.battleship/files");
    let fingerprint = names_in(&files).pop_first().unwrap();
    let version = files.join(&fingerprint);
    for path in [&version.join("bot.py"), &version, &files] {
        let before = path.metadata().unwrap().permissions();
        fs::set_permissions(path, fs::Permissions::from_mode(0o000)).unwrap();
        fails_for(path.file_name().unwrap().to_str().unwrap());
        fs::set_permissions(path, before).unwrap();
    }
    for (path, name) in [
        (&version, &*fingerprint),
        (&dir.path("curso/tiny.toml"), "tiny.toml"),
    ] {
        fs::rename(path, dir.path("away")).unwrap();
        fails_for(name);
        fs::rename(dir.path("away"), path).unwrap();
    }
    symlink("/no/such/disk", dir.path("curso/final")).unwrap();
    fails_for("final");
}

#[test]
fn on_a_full_disk_the_teacher_signs_in_and_reads_why() {
    let Some(dir) = scratch().filter(|_| has("root")) else {
        return;
    };
    let tmpfs = ["-t", "tmpfs", "-o", "size=16m", "tmpfs"];
    let Some(_mount) = Mount::new(Command::new("mount").args(tmpfs), &dir.path("disk")) else {
        return;
    };
    new_class(&dir, "disk/curso", "--roster alumnos.csv");
    let site = RunningSite::open(&dir, "disk/curso --web 0");
    let link = link_of_ana(&dir, "disk/curso");
    submit(&dir, &link, &player("first"));
    fs::write(dir.path("disk/filler"), vec![0; 16 << 20]).unwrap_err();

    // The store's log has some room of its own.
    let team = site.sign_in(&link);
    let mut picks = ["version=1", ""].into_iter().cycle();
    wait_until("the store to be full", || {
        site.post(&team, "/pick", picks.next().unwrap()).status == 503
    });
    // The smallest change may still fit, but not for long.
    for _ in 0..10 {
        site.sign_in(&site.teachers_link);
    }
    let teacher = site.sign_in(&site.teachers_link);
    assert_has(&site.page(&teacher, "/"), &["free space"]);
    site.page(&teacher, "/teacher/people");

    fs::remove_file(dir.path("disk/filler")).unwrap();
    assert_eq!(submit(&dir, &link, &player("second"))["plays"], true);
    site.page(&teacher, "/");
}

#[test]
fn a_start_removes_drafts_and_a_team_deletes_old_files() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of_ana(&dir, "curso");
    for mark in ["first", "second", "third"] {
        submit(&dir, &link, &player(mark));
    }
    drop(site);
    let files = dir.path("curso/.battleship/files");
    let versions = names_in(&files);
    dir.write("curso/.battleship/files/.tmpDraft/bot.py", "");
    dir.write("curso/.battleship/files/0123abcd/bot.py", "");
    dir.write("tmp/battleship-scratch-killed/files/upload", "");

    let site = RunningSite::open(&dir, "curso --web 0");
    assert_eq!(names_in(&files), versions);
    assert!(!dir.path("tmp/battleship-scratch-killed").exists());

    let [team, teacher] = [&link, &site.teachers_link].map(|link| site.sign_in(link));
    site.shows(&team, "/", "id=\"delete-1\"");
    assert_eq!(site.post(&team, "/delete-files", "version=3").status, 400);
    assert_eq!(site.post(&team, "/delete-files", "version=1").status, 303);
    site.shows(&teacher, "/teams/3", "id=\"delete-2\"");
    let by_the_staff = site.post(&teacher, "/teacher/teams/3/delete-files", "value=2");
    assert_eq!(by_the_staff.status, 303);
    wait_until("the files to go", || names_in(&files).len() == 1);
    assert_has(&site.page(&team, "/"), &["v1", "files deleted"]);
    site.page(&team, "/teams/3/versions/1");
    let download = site.ask("GET /teams/3/versions/1/download", &team, b"");
    assert_eq!(download.status, 404);
    assert_has(&site.page(&teacher, "/teacher/log"), &["version 2 deleted"]);
    dir.run("class backup curso copy");
}

#[test]
fn a_proxy_that_drops_the_host_is_not_taken_for_another_site() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let team = site.sign_in(&link_of_ana(&dir, "curso"));
    let pick = |more: &str| {
        let headers = format!("{team}Origin: https://barcos.test\r\n{more}");
        site.post(&headers, "/pick", "")
    };
    assert_eq!(pick("Sec-Fetch-Site: same-origin\r\n").status, 303);
    assert_eq!(pick("Sec-Fetch-Site: cross-site\r\n").status, 403);
    // An older browser does not say, so the site cannot tell.
    let refusal = pick("");
    assert_eq!(refusal.status, 403);
    assert_has(&refusal.text(), &["--url"]);
}

fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

/// A site at `https://barcos.test` and a path, which is asked through a real nginx on loopback.
struct BehindNginx {
    site: RunningSite,
    path: &'static str,
    _nginx: Process,
}

impl BehindNginx {
    fn open(dir: &Scratch, path: &'static str, lines: &str) -> Self {
        let port = free_port();
        let arguments = format!("curso --web {port} --url https://barcos.test{path}");
        let mut site = RunningSite::open(dir, &arguments);
        site.address = format!("127.0.0.1:{}", free_port());
        let lines = lines.replace("8080", &port.to_string());
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path nginx-{kind};"))
            .concat();
        dir.write(
            "nginx.conf",
            format!(
                "daemon off; master_process off; pid nginx.pid; events {{}}
                 http {{ {folders} access_log access.log; server {{ listen {}; {lines} }} }}",
                site.address
            ),
        );
        let mut nginx = Process::start(
            dir.command("nginx")
                .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
                .arg(dir.path("")),
        );
        wait_until("nginx", || {
            assert_eq!(nginx.status(), None);
            TcpStream::connect(&site.address).is_ok()
        });
        Self {
            site,
            path,
            _nginx: nginx,
        }
    }

    /// As it is without the proxy's own TLS.
    fn local(&self, link: &str) -> String {
        assert!(link.starts_with(&format!("https://barcos.test{}/enter/", self.path)));
        link.replace(
            "https://barcos.test",
            &format!("http://{}", self.site.address),
        )
    }

    fn sign_in(&self, link: &str) -> String {
        let request = format!("GET {}{}", self.path, entrance(link));
        let reply = self.site.ask(&request, "", b"");
        let scope = if self.path.is_empty() { "/" } else { self.path };
        assert_has(
            &format!("{}\r", reply.head),
            &[
                &format!("refresh: 0; url={}/\r", self.path),
                &format!("path={scope};"),
            ],
        );
        reply.cookie()
    }

    /// Follows every link from the first page, and returns each address that it has seen, without the path.
    fn crawl(&self, cookie: &str) -> BTreeSet<String> {
        let mut seen = BTreeSet::new();
        let mut pending = vec![(format!("{}/", self.path), true)];
        while let Some((address, is_a_link)) = pending.pop() {
            let inside = address
                .strip_prefix(self.path)
                .filter(|rest| rest.starts_with('/'));
            let inside = inside.unwrap_or_else(|| panic!("{address} is outside"));
            // One of each kind is enough, and all would be a flood.
            let kind = inside
                .split(['?', '#'])
                .next()
                .unwrap()
                .replace(char::is_numeric, "");
            if !seen.insert(kind) || !is_a_link {
                continue;
            }
            let request = format!("GET {}", address.split('#').next().unwrap());
            let reply = self.site.ask(&request, cookie, b"");
            assert!(reply.status < 400, "{address}: {}", reply.status);
            let location = reply
                .head
                .lines()
                .find_map(|line| line.strip_prefix("location: "));
            pending.extend(location.map(|address| (address.into(), true)));
            let page = if reply.head.contains("text/html") {
                reply.text()
            } else {
                String::new()
            };
            for attribute in ["href", "src", "action"] {
                let starts = format!("{attribute}=\"");
                let values = page.split(&starts).skip(1);
                let values = values.map(|rest| rest.split('"').next().unwrap());
                pending.extend(
                    values
                        .filter(|value| !value.starts_with("data:") && !value.starts_with('#'))
                        .map(|value| (value.replace("&amp;", "&"), attribute != "action")),
                );
            }
        }
        seen
    }
}

fn a_term_behind_nginx(path: &'static str, lines: &str) {
    let Some(dir) = with_a_class().filter(|_| has("nginx")) else {
        return;
    };
    let proxy = BehindNginx::open(&dir, path, lines);
    let (site, link) = (&proxy.site, link_of_ana(&dir, "curso"));
    assert_eq!(
        submit(&dir, &proxy.local(&link), &player("ana"))["plays"],
        true
    );
    let [team, teacher] = [&link, &site.teachers_link].map(|link| proxy.sign_in(link));

    // This is more than nginx takes unless it is told to.
    let (source, table) = (player("large"), vec![0; 2 << 20]);
    let files = [("bot.py", source.as_bytes()), ("table.dat", &table)];
    let from_a_page = format!("{team}Origin: https://barcos.test\r\n");
    let upload = format!("{path}/upload");
    let reply = site.post_files(&from_a_page, &upload, &files);
    assert_eq!(reply.status, 303, "{}", reply.text());
    assert_has(&reply.head, &[&format!("location: {path}/")]);
    site.shows(&team, &format!("{path}/"), "id=\"pick-1\"");
    site.shows(&team, &format!("{path}/games"), "/replay");
    site.post(&teacher, &format!("{path}/teacher/final"), "");
    site.shows(&teacher, &format!("{path}/teacher/final"), "to-the-final");

    let seen = Vec::from_iter(&proxy.crawl(&team) | &proxy.crawl(&teacher));
    assert_has(
        &seen.join(" "),
        &[
            "/games//replay",
            "/assets/main.js",
            "/pick",
            "/language/es",
            "/teacher/final/files/",
        ],
    );
    let log = fs::read_to_string(dir.path("access.log")).unwrap();
    assert!(log.contains("/standings") && !log.contains("/enter/"));
}

#[test]
fn the_guides_nginx_lines_pass_a_path_on() {
    a_term_behind_nginx("/barcos", block_of_the_guide("nginx"));
}

#[test]
fn the_guides_nginx_lines_serve_a_whole_host() {
    a_term_behind_nginx("", &block_of_the_guide("nginx").replace("/barcos", ""));
}

#[test]
fn a_proxy_may_strip_the_path() {
    let lines = block_of_the_guide("nginx")
        .replacen("8080;", "8080/;", 1)
        .replacen("8080;", "8080/enter/;", 1);
    a_term_behind_nginx("/barcos", &lines);
}

#[test]
fn the_scripts_ask_for_nothing_outside_the_path() {
    let Some(dir) = with_a_class().filter(|_| has("nginx")) else {
        return;
    };
    let Some(browser) = Browser::start() else {
        return;
    };
    let proxy = BehindNginx::open(&dir, "/barcos", block_of_the_guide("nginx"));
    let links_stay_inside = || {
        let script = "return [...document.links].map(link => link.pathname).filter(path => !path.startsWith('/barcos/')).join()";
        assert_eq!(browser.eval(script), "");
    };
    browser.open(&proxy.local(&link_of_ana(&dir, "curso")));
    dir.write("bot.py", player("ana"));
    browser.choose_files("#files", &dir.path("bot.py"));
    browser.shows("measured on 12 fleets");
    let home = format!("http://{}/barcos", proxy.site.address);
    let team = proxy.sign_in(&link_of_ana(&dir, "curso"));
    proxy.site.shows(&team, "/barcos/games", "/replay");

    browser.open(&format!("{home}/teams/3/versions/1"));
    browser.shows("v1");
    links_stay_inside();
    browser.open(&format!("{home}/games"));
    browser.click("a.teams");
    browser.holds("document.querySelector('#download')");
    links_stay_inside();
    browser.eval("[...document.querySelectorAll('button')].find(button => button.textContent === 'Español').click()");
    browser.holds("document.cookie === 'language=es'");
    browser.open(&format!("{home}/games"));
    browser.click("#language");
    browser.holds("document.cookie === 'language=en' && location.pathname === '/barcos/games'");

    let log = fs::read_to_string(dir.path("access.log")).unwrap();
    assert_has(&log, &["/barcos/api/site", "/barcos/api/games/"]);
    for line in log.lines() {
        assert!(
            line.split(' ').nth(6).unwrap().starts_with("/barcos/"),
            "{line}"
        );
    }
}

#[test]
fn the_guides_unit_is_sound_and_its_link_stays_out_of_the_journal() {
    let unit = block_of_the_guide("ini");
    assert_has(
        unit,
        &[
            "\nUser=barcos\n",
            "\nEnvironment=PATH=",
            "\nWants=network-online.target\n",
            "\nAfter=network-online.target\n",
            "\nStandardOutput=truncate:",
            "\nStandardError=journal\n",
            "\nOOMPolicy=continue\n",
            "\nDelegate=",
        ],
    );
    let Some(dir) = with_a_class().filter(|_| has("systemd-analyze")) else {
        return;
    };
    let unit = unit
        .replace("/usr/local/bin/battleship", BINARY)
        .replace("/srv/curso", "curso")
        .replace("0.0.0.0:8080", "0");
    dir.write("battleship.service", &unit);
    let mut verify = dir.command("systemd-analyze");
    // A key that it does not know is only a warning.
    let said = Process::start(verify.args(["verify", "./battleship.service"])).succeeds();
    assert!(!said.contains("battleship.service"), "{said}");

    let line = unit
        .lines()
        .find_map(|line| line.strip_prefix("ExecStart="));
    let script = format!("exec {} 2>journal", line.unwrap());
    let site = RunningSite::of(Process::start(dir.command("sh").args(["-c", &script])));
    site.sign_in(&site.teachers_link);
    assert!(
        !fs::read_to_string(dir.path("journal"))
            .unwrap()
            .contains("/enter/")
    );
}
