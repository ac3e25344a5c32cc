//! Who may see and do what on a class's site, and what it does under a flood.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::class::player;
use crate::harness::{CHECKOUT, Process, assert_has};
use crate::outside::has;
use crate::site::{KRAKENS, PIRATAS, RunningSite, link_of, submit, with_a_class};
use crate::students::{PLAY_TINY, command, source, start};

/// Each route, and who may ask for it: `o`nly the owner, `t`he teacher, an assistant of `e`very section or of another `s`ection,
/// `a`nother team, a `n`ewcomer, or `-` for nobody at all too.
const ROUTES: &[(&str, &str, &str)] = &[
    ("GET /", "/", "otesan"),
    ("GET /assets/class.js", "", "otesan"),
    ("GET /assets/class.css", "/assets/class.css", "otesan-"),
    ("GET /assets/style.css", "/assets/style.css", "otesan-"),
    ("GET /assets/main.js", "", "otesan"),
    ("GET /language/es", "/language/{code}", "otesan-"),
    ("GET /enter/guess", "/enter/{*secret}", ""),
    ("GET /signed-out", "/signed-out", "otesan-"),
    ("GET /standings", "/standings", "otesa"),
    ("GET /games?team=3", "/games", "otesa"),
    ("GET /games/1/replay", "/games/{id}/replay", "otesa"),
    ("GET /api/site", "/api/site", "otesa"),
    ("GET /api/navigation", "/api/navigation", "otesa"),
    ("GET /api/pulse", "/api/pulse", "otesa"),
    ("GET /api/games/1", "/api/games/{id}", "otesa"),
    ("GET /api/games/1/review", "/api/games/{id}/review", "otesa"),
    ("GET /games/1/download", "/games/{id}/download", "o"),
    (
        "GET /teams/3/versions/1/forfeit",
        "/teams/{team}/versions/{number}/forfeit",
        "",
    ),
    ("GET /kit", "/kit", "otesa"),
    ("GET /assets/words.json", "/assets/words.json", "otesa"),
    ("GET /assets/workbench/main.js", "", "otesa"),
    ("GET /lessons/hide", "/lessons/{code}", "otesa"),
    ("GET /protocol", "/protocol", "otesa"),
    ("GET /games/download", "/games/download", "oa"),
    ("POST /challenge", "/challenge", "oa"),
    ("GET /api/runs", "/api/runs", "oa"),
    ("POST /api/runs", "/api/runs", "oa"),
    ("PUT /api/runs", "/api/runs", "oa"),
    ("GET /api/runs/1", "/api/runs/{ticket}", "oa"),
    ("GET /api/editor", "/api/editor", "oa"),
    ("POST /api/editor/sources", "/api/editor/sources", "oa"),
    (
        "GET /api/editor/sources/v-1",
        "/api/editor/sources/{code}",
        "o",
    ),
    ("POST /api/editor/drafts", "/api/editor/drafts", "oa"),
    ("GET /program/battleship.exe", "/program/{name}", ""),
    ("GET /live/lab", "", "otesa"),
    ("GET /live/api/games", "", "otesa"),
    ("GET /live/api/play", "", "otesa"),
    ("GET /teams/3", "/teams/{team}", "ote"),
    (
        "GET /teams/3/versions/1",
        "/teams/{team}/versions/{number}",
        "ote",
    ),
    (
        "GET /teams/3/versions/1/download",
        "/teams/{team}/versions/{number}/download",
        "ote",
    ),
    ("GET /api/versions/1", "/api/versions/{number}", "o"),
    ("POST /pick", "/pick", "oa"),
    ("POST /delete-files", "/delete-files", "oa"),
    ("POST /upload", "/upload", "oa"),
    ("PUT /api/versions", "/api/versions", "oa"),
    ("POST /register", "/register", "n"),
    ("GET /teacher/log", "/teacher/log", "tes"),
    ("GET /teacher/people", "/teacher/people", "tes"),
    ("GET /teacher/links.csv", "/teacher/links.csv", "t"),
    (
        "GET /teacher/teams/3/source/1",
        "/teacher/teams/{team}/source/{number}",
        "te",
    ),
    ("POST /teacher/teams", "/teacher/teams", "t"),
    (
        "POST /teacher/teams/3/rename",
        "/teacher/teams/{team}/{act}",
        "t",
    ),
    (
        "POST /teacher/teams/3/readmit",
        "/teacher/teams/{team}/{act}",
        "te",
    ),
    ("POST /teacher/students", "/teacher/students", "t"),
    (
        "GET /teacher/students/0",
        "/teacher/students/{student}",
        "t",
    ),
    (
        "POST /teacher/students/3/replace-link",
        "/teacher/students/{student}/{act}",
        "t",
    ),
    ("POST /teacher/roster", "/teacher/roster", "t"),
    ("GET /teacher/roster/x", "/teacher/roster/{key}", "t"),
    ("POST /teacher/doubts/x", "/teacher/doubts/{key}", "t"),
    ("POST /teacher/held", "/teacher/held", "t"),
    ("POST /teacher/held/x", "/teacher/held/{key}", ""),
    ("POST /teacher/assistants", "/teacher/assistants", "t"),
    (
        "POST /teacher/assistants/9/remove",
        "/teacher/assistants/{place}/remove",
        "t",
    ),
    ("POST /teacher/import", "/teacher/import", "t"),
    (
        "GET /teacher/final/projector",
        "/teacher/final/projector",
        "te",
    ),
    (
        "GET /teacher/final/files/marks.xlsx",
        "/teacher/final/files/{*name}",
        "te",
    ),
    ("GET /teacher/final", "/teacher/final", "tes"),
    (
        "GET /teacher/final/students/0",
        "/teacher/final/students/{student}",
        "te",
    ),
    (
        "POST /teacher/final/students/0",
        "/teacher/final/students/{student}",
        "te",
    ),
    (
        "POST /teacher/teams/3/source/1",
        "/teacher/teams/{team}/source/{number}",
        "te",
    ),
    ("POST /teacher/final/again", "/teacher/final/again", "tes"),
    ("POST /teacher/final/publish", "/teacher/final/publish", "t"),
    (
        "POST /teacher/final/withdraw",
        "/teacher/final/withdraw",
        "t",
    ),
    (
        "POST /teacher/final/gradebook",
        "/teacher/final/gradebook",
        "t",
    ),
    (
        "GET /teacher/final/gradebook/x",
        "/teacher/final/gradebook/{key}",
        "t",
    ),
    (
        "GET /teacher/final/gradebook/x/filled",
        "/teacher/final/gradebook/{key}/filled",
        "t",
    ),
    ("GET /teacher/settings", "/teacher/settings", "t"),
    (
        "POST /teacher/settings/class",
        "/teacher/settings/{part}",
        "t",
    ),
    ("POST /teacher/starter", "/teacher/starter", "t"),
    // Nothing has been published, and there is no statement.
    ("GET /marks", "/marks", "oa"),
    ("GET /marks/games", "/marks/games", ""),
    ("GET /marks/final", "/marks/final", ""),
    ("GET /statement", "/statement", ""),
    ("POST /teacher/final", "/teacher/final", "t"),
    ("POST /teacher/registration", "/teacher/registration", "t"),
    ("POST /sign-out", "/sign-out", "otesan"),
];

#[test]
fn every_route_is_open_only_to_those_whose_it_is() {
    let router = fs::read_to_string(format!("{CHECKOUT}/ui/web/src/class/mod.rs")).unwrap();
    for route in router
        .split(".route(")
        .skip(1)
        // `site_live.rs` tests the door for parcels.
        .filter(|rest| !rest.trim_start().starts_with("relay::PATH"))
        .map(|rest| rest.split('"').nth(1).unwrap())
    {
        assert!(
            ROUTES.iter().any(|(_, pattern, _)| *pattern == route),
            "{route} is not tested"
        );
    }
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let secrets = "print('own-output')\ntoken = start()\nask(token + 'ATTACK=own-request')\nstart = lambda: token";
    submit(
        &dir,
        &link_of(&dir, "curso", "Piratas"),
        &source(&format!("{secrets}\n{PLAY_TINY}")),
    );
    let teacher = site.sign_in(&site.teachers_link);
    site.post(&teacher, "/teacher/registration", "value=open");
    let newcomers_link = site
        .page(&teacher, "/")
        .split(['<', '>'])
        .find(|piece| piece.contains("/enter/"))
        .unwrap()
        .to_owned();
    site.shows(&teacher, "/games?team=3", "/games/1/replay");
    site.post(&teacher, "/teacher/final", "");
    site.shows(&teacher, "/teacher/final", "marks.xlsx");

    let owner = site.sign_in(&link_of(&dir, "curso", "Piratas"));
    assert_has(
        &site.page(&owner, "/api/games/1"),
        &["own-request", "own-output"],
    );
    let another = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    let assistant = |form: &str| {
        site.post(&teacher, "/teacher/assistants", form);
        site.sign_in(
            site.page(&teacher, "/teacher/people")
                .split(['<', '>'])
                .rfind(|piece| piece.contains("/enter/"))
                .unwrap(),
        )
    };
    let visitors = [
        ('-', String::new()),
        ('n', site.sign_in(&newcomers_link)),
        ('a', another),
        ('s', assistant("name=Marta&section=B")),
        ('e', assistant("name=Pepe")),
        ('o', owner),
        ('t', teacher),
    ];
    for (who, cookie) in visitors {
        for (request, _, allowed) in ROUTES.iter().copied() {
            let form = format!("{cookie}Content-Type: application/x-www-form-urlencoded\r\n");
            if !request.starts_with("GET") {
                assert_eq!(
                    site.ask(
                        request,
                        &format!("{form}Origin: http://elsewhere.test\r\n"),
                        b""
                    )
                    .status,
                    403,
                    "{request}"
                );
                assert_eq!(
                    site.ask(
                        request,
                        &format!("{form}Sec-Fetch-Site: same-site\r\n"),
                        b""
                    )
                    .status,
                    403,
                    "{request}"
                );
            }
            let reply = site.ask(request, &form, b"");
            assert_eq!(
                ![401, 404].contains(&reply.status),
                allowed.contains(who),
                "{request} as {who}: {}",
                reply.status
            );
            assert!(
                reply.status < 500
                    && reply.head.contains("nosniff")
                    && reply.head.contains("frame-ancestors 'none'")
            );
            let hidden: &[&str] = match who {
                'a' | 's' => &["own-output", "own-request", "Ana Ruiz"],
                'e' => &["/enter/"],
                '-' | 'n' => &["own-", "Ana Ruiz", "Piratas"],
                _ => &[],
            };
            assert!(
                hidden.iter().all(|secret| !reply.text().contains(secret)),
                "{request} as {who}"
            );
        }
        assert_eq!(
            site.ask("GET /", &cookie, b"").status,
            401,
            "{who} has signed out"
        );
    }
}

#[test]
fn a_dead_end_says_in_our_own_words_what_has_happened() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let teacher = site.sign_in(&site.teachers_link);
    let team = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    for path in ["/games?team=x", "/teams/x", "/standings?page=-1"] {
        assert_has(
            &site.ask(&format!("GET {path}"), &team, b"").text(),
            &["<nav>", "There is no such page or game"],
        );
    }
    for _ in 0..2 {
        site.post_files(&team, "/upload", &[("entrega.zip", b"PK\x03\x04 damaged")]);
    }
    assert!(!site.shows(&team, "/", "Version 1").contains("Version 2"));

    let replaced = site.post(
        &teacher,
        &format!("/teacher/teams/{KRAKENS}/replace-link"),
        "",
    );
    let next = replaced
        .head
        .lines()
        .find_map(|line| line.strip_prefix("location: "));
    assert_has(
        &site.page(&teacher, next.unwrap()),
        &["no longer works", &link_of(&dir, "curso", "Krakens")],
    );
    assert_has(
        &site.ask("GET /", &team, b"").text(),
        &["ask your teacher for your new one"],
    );
}

#[test]
fn a_link_becomes_a_cookie_and_its_replacement_ends_its_sessions() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Krakens");
    let secret = link.rsplit('/').next().unwrap();
    assert!(site.address.starts_with("127.0.0.1:") && secret.len() * 4 >= 128);
    let entered = site.ask(&format!("GET /enter/{secret}"), "", b"");
    assert_has(
        &entered.head,
        &[
            " 200 ",
            "refresh: 0; url=/\r",
            "httponly",
            "samesite=lax",
            "referrer-policy: no-referrer",
        ],
    );
    assert!(!entered.head.contains(secret) && !entered.text().contains(secret));
    for ending in ["/", ".", "/fingerprint/"] {
        assert_eq!(
            site.ask(&format!("GET /enter/{secret}{ending}"), "", b"")
                .status,
            200,
            "{ending}"
        );
    }
    let team = entered.cookie();

    let hostile = "<script>alert(1)</script>";
    assert_eq!(
        site.post_files(
            &team,
            "/upload",
            &[
                ("../../<img src=x>.html", hostile.as_bytes()),
                ("a.py", hostile.as_bytes())
            ]
        )
        .status,
        303
    );
    let teacher = site.sign_in(&site.teachers_link);
    site.post(
        &teacher,
        &format!("/teacher/teams/{KRAKENS}/rename"),
        "value=%3Cimg+src%3Dx%3E",
    );
    site.shows(&teacher, "/", "does not build");
    for path in [
        "/",
        "/teams/4",
        "/teams/4/versions/1",
        "/teacher/teams/4/source/1",
        "/teacher/log",
    ] {
        let page = site.page(&teacher, path);
        assert!(
            page.contains("img src=x") && !page.contains("<img") && !page.contains(hostile),
            "{path}"
        );
    }
    assert_has(
        &site
            .ask("GET /teams/4/versions/1/download", &team, b"")
            .head,
        &["attachment", "application/octet-stream"],
    );

    site.post(
        &teacher,
        &format!("/teacher/teams/{KRAKENS}/replace-link"),
        "",
    );
    assert_eq!(site.ask("GET /", &team, b"").status, 401);
    dir.write("bot.py", "");
    assert_has(
        &start(&dir, &format!("submit {link} bot.py")).fails(),
        &["has been replaced"],
    );
    assert!(!site.process.output().contains(secret));
    drop(site);
    let site = RunningSite::open(&dir, "curso --web 0 --new-link");
    assert_eq!(site.ask("GET /", &teacher, b"").status, 401);
}

#[test]
fn what_is_beyond_a_limit_is_refused_and_holds_up_nobody() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    let team = site.sign_in(&link);
    let huge = site.ask(
        "PUT /api/versions?file=a.py",
        &format!("{team}Content-Length: 9999999999\r\n"),
        b"",
    );
    assert!(huge.status == 413 && huge.text().contains("50 MB"));
    assert_has(
        &site
            .post_files(&team, "/upload", &[("a", b""), ("a/b", b"")])
            .text(),
        &["is there twice"],
    );

    let stall = |start: String| {
        let mut stream = TcpStream::connect(&site.address).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    };
    let of_another = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    let _uploads: Vec<_> = (0..10).map(|_| stall(format!("PUT /api/versions?file=a HTTP/1.1\r\nHost: x\r\n{of_another}Content-Length: 9\r\n\r\n"))).collect();
    let files = getrlimit(Resource::Nofile);
    setrlimit(
        Resource::Nofile,
        Rlimit {
            current: files.current.max(files.maximum.min(Some(4096))),
            ..files
        },
    )
    .unwrap();
    let stalled: Vec<_> = (0..1100).map(|_| stall("GET / HT".into())).collect();
    assert_eq!(submit(&dir, &link, &player("ana"))["plays"], true);
    // The room was made by closing the oldest, and not by waiting for all to time out.
    let is_open = |stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        stream
            .peek(&mut [0])
            .is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
    };
    assert!(!is_open(&stalled[0]));
    assert_eq!(
        site.ask("PUT /api/versions?file=a", &of_another, b"")
            .status,
        429
    );

    let refused = (0..3000)
        .map(|_| site.ask("GET /enter/guess", "", b""))
        .find(|reply| reply.status == 429)
        .unwrap();
    assert_has(&refused.head, &["retry-after"]);
    assert_has(
        &site.page(&team, &format!("/teams/{PIRATAS}")),
        &["Piratas"],
    );
}

#[test]
fn any_other_address_serves_only_https_and_submit_checks_the_certificate() {
    let Some(dir) = with_a_class().filter(|_| has("openssl")) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0.0.0.0:0");
    let on_loopback =
        |site: &RunningSite| format!("127.0.0.1:{}", site.address.rsplit(':').next().unwrap());
    let link = link_of(&dir, "curso", "Piratas").replace(&site.address, &on_loopback(&site));
    assert_eq!(submit(&dir, &link, &player("ana"))["plays"], true);
    let (without_fingerprint, fingerprint) = link.rsplit_once('/').unwrap();
    for wrong in [
        format!("{without_fingerprint}/{}", "A".repeat(43)),
        without_fingerprint.into(),
    ] {
        assert_has(
            &start(&dir, &format!("submit {wrong} bot.py")).fails(),
            &["another certificate"],
        );
    }
    let site = RunningSite {
        address: on_loopback(&site),
        ..site
    };
    assert_has(&site.ask("GET /", "", b"").text(), &["only HTTPS"]);
    drop(site);
    assert!(
        RunningSite::open(&dir, "curso --web 0.0.0.0:0")
            .teachers_link
            .ends_with(fingerprint)
    );

    let make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out school.pem -subj /CN=school \
                -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    Process::start(dir.command("sh").args(["-c", make])).succeeds();
    assert_has(
        &start(
            &dir,
            "class open curso --web 0 --certificate school.pem --key bot.py",
        )
        .fails(),
        &["bot.py cannot be used"],
    );
    let _site = RunningSite::open(&dir, "curso --web 0 --certificate school.pem --key key.pem");
    let mut trusting = command(
        &dir,
        &format!("submit {} bot.py", link_of(&dir, "curso", "Piratas")),
    );
    assert_has(
        &Process::start(trusting.env("SSL_CERT_FILE", dir.path("school.pem"))).succeeds(),
        &["v1: plays"],
    );
}
