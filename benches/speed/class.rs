//! A class's site: how soon verdicts come, and how its pages and its memory grow with the class.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::subject::{BINARY, Subject};

const CPP: &str = include_str!("../../examples/cpp/bot.cpp");
const PYTHON: &str = include_str!("../../examples/python/bot.py");
/// The ladder's own bots come before the teams.
const FIRST_TEAM: usize = 3;

struct MeasuredSite {
    subject: Subject,
    links: Vec<String>,
    teachers_link: String,
}

impl MeasuredSite {
    fn new(dir: &Path, teams: usize, settings: &str) -> Result<Self> {
        fs::create_dir_all(dir)?;
        fs::write(
            dir.join("list.csv"),
            (0..teams).fold("student\n".to_owned(), |list, team| {
                list + &format!("Student {team}\n")
            }),
        )?;
        timed(dir, &["class", "new", ".", "--roster", "list.csv"])?;
        fs::write(
            dir.join("class.toml"),
            format!("roster = 'list.csv'\nrules = 'classic'\n{settings}"),
        )?;
        Self::open(dir)
    }

    fn open(dir: &Path) -> Result<Self> {
        let subject = Subject::class(dir)?;
        let links_in = |text: &str| -> Vec<String> {
            text.split([' ', ',', '\n'])
                .filter(|word| word.contains("/enter/"))
                .map(String::from)
                .collect()
        };
        let listed = Command::new(BINARY)
            .args(["class", "links"])
            .arg(dir)
            .output()?;
        let teachers_link = links_in(&subject.greeting).pop().context("no link")?;
        Ok(Self {
            subject,
            links: links_in(&String::from_utf8(listed.stdout)?),
            teachers_link,
        })
    }

    fn page(&self, link: &str, path: &str) -> Result<String> {
        let parts: Vec<&str> = link.split('/').collect();
        let mut stream = TcpStream::connect(parts[2])?;
        stream.write_all(
            format!(
                "GET {path} HTTP/1.0\r\nAuthorization: Bearer {}\r\n\r\n",
                parts[4]
            )
            .as_bytes(),
        )?;
        let mut page = String::new();
        stream.read_to_string(&mut page)?;
        ensure!(page.starts_with("HTTP/1.0 200"), "{path}: {page:.300}");
        Ok(page)
    }

    fn wait_for(&self, text: &str) -> Result<()> {
        while !self.page(&self.teachers_link, "/")?.contains(text) {
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    /// Each team hands in its file of `folder`, all at once. Returns when the last has its verdict.
    fn all_submit(
        &self,
        folder: &Path,
        ending: &str,
        teams: usize,
        flags: &[&str],
    ) -> Result<Duration> {
        let began = Instant::now();
        let submit = |(team, link): (usize, &String)| {
            Command::new(BINARY)
                .args(["submit", link])
                .arg(folder.join(format!("{team}.{ending}")))
                .args(flags)
                .stdout(Stdio::null())
                .spawn()
        };
        for mut child in self
            .links
            .iter()
            .take(teams)
            .enumerate()
            .map(submit)
            .collect::<Result<Vec<_>, _>>()?
        {
            ensure!(child.wait()?.success());
        }
        Ok(began.elapsed())
    }
}

fn timed(dir: &Path, arguments: &[&str]) -> Result<Duration> {
    let began = Instant::now();
    let output = Command::new(BINARY)
        .args(arguments)
        .current_dir(dir)
        .env("XDG_CACHE_HOME", dir.join("cache"))
        .output()?;
    ensure!(output.status.success(), "{output:?}");
    Ok(began.elapsed())
}

/// No two are the same, so none is found built.
fn write_programs(folder: &Path, ending: &str, count: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    let (source, comment) = if ending == "py" {
        (PYTHON, "#")
    } else {
        (CPP, "//")
    };
    (0..count).try_for_each(|team| {
        Ok(fs::write(
            folder.join(format!("{team}.{ending}")),
            format!("{source}{comment} {folder:?} {team}\n"),
        )?)
    })
}

fn report(what: &str, base: (&str, Duration), own: Duration) {
    println!(
        "  {what}: {} {:.2?}, site {own:.2?}, ratio {:.2}",
        base.0,
        base.1,
        own.div_duration_f64(base.1)
    );
}

pub(crate) fn verdicts(dir: &Path) -> Result<()> {
    const TEAMS: usize = 40;
    const TURNS: u32 = 3;
    write_programs(&dir.join("all"), "cpp", TEAMS)?;
    let dry_run = timed(dir, &["tournament", "all", "--dry-run"])?;
    let mut checks = Vec::new();
    for ending in ["cpp", "py"] {
        write_programs(&dir.join("own"), ending, TURNS as usize)?;
        let check = |turn| {
            timed(
                dir,
                &[
                    "check",
                    "--rules",
                    "classic",
                    &format!("own/{turn}.{ending}"),
                ],
            )
        };
        checks.push((
            ending,
            (0..TURNS).map(check).sum::<Result<Duration>>()? / TURNS,
        ));
    }

    let site = MeasuredSite::new(&dir.join("class"), TEAMS, "")?;
    report(
        "40 teams hand in C++ at once",
        ("dry run", dry_run),
        site.all_submit(&dir.join("all"), "cpp", TEAMS, &[])?,
    );
    for (ending, check) in checks {
        let upload = |turn| {
            // By then the games fill the machine again.
            std::thread::sleep(Duration::from_secs(2));
            ensure!(
                site.page(&site.teachers_link, "/")?
                    .contains("The ladder is playing")
            );
            let folder = dir.join(format!("lone-{turn}"));
            write_programs(&folder, ending, 1)?;
            site.all_submit(&folder, ending, 1, &[])
        };
        report(
            &format!("a lone .{ending} while the ladder is busy"),
            ("check", check),
            (0..TURNS).map(upload).sum::<Result<Duration>>()? / TURNS,
        );
    }
    Ok(())
}

/// A Python run with the ladder busy, beside one game of `check` on an idle machine. Both build a file that is new to them, and play
/// against `random`. Then 40 teams ask for a run at once.
pub(crate) fn runs(dir: &Path) -> Result<()> {
    const TEAMS: usize = 40;
    const TURNS: usize = 21;
    let median = |mut times: Vec<Duration>| *times.select_nth_unstable(TURNS / 2).1;
    write_programs(&dir.join("own"), "py", TURNS)?;
    timed(
        dir,
        &[
            "eval",
            "own/0.py",
            "--rules",
            "classic",
            "--against",
            "random",
            "--games",
            "21",
            "--out",
            "games",
        ],
    )?;
    write_programs(&dir.join("checked"), "py", TURNS)?;
    // A game that is played again has no slow opponent, as the last of a usual check has.
    let check = |turn: usize| {
        timed(
            dir,
            &[
                "check",
                &format!("checked/{turn}.py"),
                "--replay",
                &(turn + 1).to_string(),
                "--from",
                "games",
            ],
        )
    };
    let one_game = median((0..TURNS).map(check).collect::<Result<_>>()?);

    let site = MeasuredSite::new(&dir.join("class"), TEAMS, "")?;
    write_programs(&dir.join("all"), "py", TEAMS)?;
    site.all_submit(&dir.join("all"), "py", TEAMS, &[])?;
    let run = |turn: usize| {
        // By then the games fill the machine again.
        std::thread::sleep(Duration::from_secs(2));
        ensure!(
            site.page(&site.teachers_link, "/")?
                .contains("The ladder is playing")
        );
        timed(
            dir,
            &[
                "submit",
                &site.links[0],
                &format!("own/{turn}.py"),
                "--try",
                "--against",
                "random",
            ],
        )
    };
    report(
        "a Python run while the ladder is busy",
        ("one game of check", one_game),
        median((0..TURNS).map(run).collect::<Result<_>>()?),
    );
    write_programs(&dir.join("crowd"), "py", TEAMS)?;
    let last = site.all_submit(
        &dir.join("crowd"),
        "py",
        TEAMS,
        &["--try", "--against", "random"],
    )?;
    report(
        "the last of 40 runs at once",
        ("40 games of check, one by one", one_game * TEAMS as u32),
        last,
    );
    Ok(())
}

/// A Python verdict on an idle site, and then beside four teams that hand in something slow before each of its turns.
pub(crate) fn neighbours(dir: &Path) -> Result<()> {
    const NEIGHBOURS: usize = 4;
    const TURNS: u32 = 4;
    let sleeper = PYTHON.replacen("import ", "import time; time.sleep(9)\nimport ", 1);
    let kinds = [
        ("builds that sleep", "Makefile", "all:\n\tsleep 170\n"),
        (
            "builds that spin",
            "Makefile",
            "all:\n\twhile :; do :; done\n",
        ),
        ("programs that sleep", "bot.py", &sleeper),
    ];
    for (number, (kind, file, content)) in kinds.into_iter().enumerate() {
        let dir = dir.join(number.to_string());
        let site = MeasuredSite::new(&dir.join("class"), 1 + NEIGHBOURS, "fleets = 0")?;
        let mut waiting = Vec::new();
        let mut mean_wait = |neighbours: usize| {
            let mut turn = |turn| {
                let folder = dir.join(format!("{neighbours}-{turn}"));
                for (team, link) in site.links.iter().enumerate().skip(1).take(neighbours) {
                    let files = folder.join(team.to_string());
                    fs::create_dir_all(&files)?;
                    fs::write(files.join(file), format!("{content}# {turn} {team}\n"))?;
                    if file == "Makefile" {
                        fs::write(files.join("bot.c"), "int main() {}\n")?;
                    }
                    waiting.push(
                        Command::new(BINARY)
                            .args(["submit", link])
                            .arg(files)
                            .stdout(Stdio::null())
                            .stderr(Stdio::null())
                            .spawn()?,
                    );
                }
                if neighbours == 0 {
                    site.wait_for("The ladder rests")?;
                }
                // The neighbours' work has begun by then.
                std::thread::sleep(Duration::from_secs(6));
                write_programs(&folder, "py", 1)?;
                site.all_submit(&folder, "py", 1, &[])
            };
            anyhow::Ok((0..TURNS).map(&mut turn).sum::<Result<Duration>>()? / TURNS)
        };
        let (idle, beside) = (mean_wait(0)?, mean_wait(NEIGHBOURS)?);
        report(
            &format!("beside four teams' {kind}"),
            ("idle", idle),
            beside,
        );
        for mut submit in waiting {
            submit.kill()?;
            submit.wait()?;
        }
    }
    Ok(())
}

pub(crate) fn sizes(dir: &Path) -> Result<()> {
    let small = class_of(&dir.join("small"), 40, 100_000)?;
    let large = class_of(&dir.join("large"), 400, 1_000_000)?;
    for (page, path, is_the_teachers) in [
        ("the teacher's page", "/", true),
        ("a team's page", "/", false),
        ("the standings", "/standings", false),
        ("a team's games", "/games", false),
        ("a replay", "/api/games/90000", false),
        ("a verdict, with its review", "/teams/3/versions/1", false),
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..21 {
            for (site, times) in [&small, &large].into_iter().zip(&mut times) {
                let began = Instant::now();
                site.page(
                    if is_the_teachers {
                        &site.teachers_link
                    } else {
                        &site.links[0]
                    },
                    path,
                )?;
                times.push(began.elapsed());
            }
        }
        let [few, many] = times.map(|mut times| *times.select_nth_unstable(10).1);
        println!(
            "  {page}: 40 teams {few:.2?}, 400 teams {many:.2?}, ratio {:.2}",
            many.div_duration_f64(few)
        );
    }
    let idle = Duration::from_secs(12);
    // Threads that have answered end after a while, and take their time with them.
    std::thread::sleep(idle);
    let before = large.subject.processor_time()?;
    std::thread::sleep(idle);
    let share = 100.0
        * large
            .subject
            .processor_time()?
            .saturating_sub(before)
            .div_duration_f64(idle);
    println!(
        "  400 teams: {:.0} MB at most, and idle {share:.2}% of a core",
        large.subject.peak_megabytes()?
    );
    Ok(())
}

/// Every team really hands in. The games are copies of a real one, between pairs of them and with made-up winners.
fn class_of(dir: &Path, teams: usize, games: usize) -> Result<MeasuredSite> {
    let site = MeasuredSite::new(dir, teams, "fleets = 5")?;
    write_programs(&dir.join("all"), "py", teams)?;
    for (team, link) in site.links.iter().enumerate() {
        timed(dir, &["submit", link, &format!("all/{team}.py")])?;
    }
    while !site
        .page(&site.links[teams - 1], "/")?
        .contains("measured on 5")
    {
        std::thread::sleep(Duration::from_millis(100));
    }
    drop(site);
    let sql = format!(
        r#"BEGIN;
        CREATE TEMP TABLE players AS SELECT submissions.state ->> 'team' AS team, builds.id AS build
            FROM builds JOIN submissions ON submissions.id = builds.state ->> 'submission';
        CREATE INDEX temp.by_team ON players (team);
        CREATE TEMP TABLE made AS WITH RECURSIVE numbers (id) AS
            (SELECT max(id) + 1 FROM games UNION ALL SELECT id + 1 FROM numbers WHERE id < {games})
            SELECT id, {FIRST_TEAM} + id % {teams} AS one, {FIRST_TEAM} + (id + 1 + id / {teams} % ({teams} - 1)) % {teams} AS other,
            json_object('winner', iif(id * 2654435761 % 1000003 % 2, 'first', 'second'), 'reason', 'sunk') AS ending FROM numbers;
        INSERT INTO records SELECT made.id, '{{"id":' || made.id || substr(state, instr(state, ','))
            FROM made, (SELECT state FROM records ORDER BY id LIMIT 1);
        INSERT INTO games SELECT id, one, other, '', 'classic', 0, ending FROM made;
        INSERT INTO pairings SELECT made.id, one, other, state FROM made, (SELECT state FROM pairings LIMIT 1);
        INSERT INTO ladder SELECT one, a.build, id, 1, other, b.build, ending FROM made JOIN players a ON a.team = one JOIN players b ON b.team = other
            UNION ALL SELECT other, b.build, id, 0, one, a.build, ending FROM made JOIN players a ON a.team = one JOIN players b ON b.team = other
            ORDER BY 1, 2, 3;
        COMMIT"#
    );
    rusqlite::Connection::open(dir.join(".battleship/games.db"))?.execute_batch(&sql)?;
    let site = MeasuredSite::open(dir)?;
    site.wait_for("The ladder rests")?;
    Ok(site)
}
