//! The measurements.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::driver::{
    Delivery, Driver, Reading, against_the_bot, new_admirals, opening, whole_game,
};
use crate::echo;
use crate::subject::{BINARY, Subject, peak_megabytes};

/// Long enough that the work which the server puts off falls inside it too.
const TURN: Duration = Duration::from_millis(500);
/// Long enough that none of it falls into the other's turn.
const REST: Duration = Duration::from_millis(400);
/// Enough to show a filesystem that grows slower as files come and go.
const TURNS: usize = 15;

/// By then the log has named whatever lies in `in/`.
const SETTLING: Duration = Duration::from_secs(3);

/// The echo takes this too.
const NO_FLUSH: &str = "--sync=off";

type Part = fn(&Path) -> Result<()>;

pub(crate) fn run(wanted: &[String]) -> Result<()> {
    if let [word, flags @ ..] = wanted
        && word == "be-the-echo"
    {
        return echo::run(flags != [NO_FLUSH]);
    }
    let both = &[("disk", env!("CARGO_TARGET_TMPDIR")), ("tmpfs", "/dev/shm")][..];
    let disk = &both[..1];
    let parts: [(&str, Part, _); _] = [
        ("latency", latency, both),
        ("throughput", throughput, both),
        ("links", links, disk),
        ("idle", idle, disk),
        ("clutter", clutter, disk),
        ("polling", polling, disk),
        ("matches", matches, both),
        ("archive", archive, disk),
        ("thinking", thinking, disk),
        ("relay", crate::relay::round_trips, both),
        ("laptops", crate::relay::a_full_lab, disk),
        ("tournament", tournament, disk),
        ("pace", crate::pace::run, disk),
        ("sandbox", crate::sandbox::run, disk),
        ("verdicts", crate::class::verdicts, disk),
        ("runs", crate::class::runs, disk),
        ("neighbours", crate::class::neighbours, disk),
        ("sizes", crate::class::sizes, disk),
        ("cuts", crate::power_cuts::run, disk),
    ];
    for (name, part, places) in parts
        .into_iter()
        .filter(|(name, ..)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        for (place, folder) in places {
            println!("{name}, on {place}");
            spread_subfolders(Path::new(folder));
            part(tempfile::tempdir_in(folder)?.path())?;
        }
    }
    Ok(())
}

/// Asks ext4 to put each new folder in another part of the disk. Without a journal it steps over every file that was
/// deleted there in the last minutes, so an earlier run would slow this one down several times over.
fn spread_subfolders(folder: &Path) {
    use rustix::fs::{IFlags, ioctl_getflags, ioctl_setflags};
    if let Ok(folder) = std::fs::File::open(folder)
        && let Ok(flags) = ioctl_getflags(&folder)
    {
        // Other filesystems have no such flag, and no need of it.
        let _ = ioctl_setflags(&folder, flags | IFlags::TOPDIR);
    }
}

/// The round trips of each driver's first `counted` clients, sorted, and the time that they took.
fn in_turns(mut drivers: [Driver; 2], counted: usize) -> Result<[(Vec<Duration>, Duration); 2]> {
    let mut results: [(Vec<Duration>, Duration); 2] = Default::default();
    for _ in 0..TURNS {
        for (driver, (trips, time)) in drivers.iter_mut().zip(&mut results) {
            let started = Instant::now();
            trips.extend(
                driver
                    .play(|_| started.elapsed() < TURN)?
                    .into_iter()
                    .take(counted)
                    .flatten(),
            );
            *time += started.elapsed();
            std::thread::sleep(REST);
        }
    }
    for (trips, _) in &mut results {
        trips.sort();
    }
    Ok(results)
}

pub(crate) fn players(subject: &Subject, count: usize) -> Result<Driver> {
    Driver::new(&subject.mailbox, "client", vec![whole_game(); count])
}

pub(crate) fn compare_trips(names: [&str; 2], drivers: [Driver; 2]) -> Result<()> {
    let results = in_turns(drivers, 1)?;
    for (title, percent) in [("median", 50), ("99th percentile", 99)] {
        let [base, own] = results
            .each_ref()
            .map(|(trips, _)| trips[trips.len() * percent / 100].as_secs_f64() * 1e6);
        println!(
            "  {title}: {} {base:.0} µs, {} {own:.0} µs, ratio {:.2}",
            names[0],
            names[1],
            own / base
        );
    }
    Ok(())
}

/// Runs `compare` on an echo and a server with their defaults, and then on two that do not flush.
fn with_and_without_flushes(
    dir: &Path,
    compare: fn(&Subject, &Subject) -> Result<()>,
) -> Result<()> {
    for (name, flags) in [("default", &[][..]), (NO_FLUSH, &[NO_FLUSH])] {
        println!(" {name}");
        let dir = dir.join(name);
        compare(
            &Subject::echo(&dir.join("echo"), flags)?,
            &Subject::server(&dir.join("server"), flags)?,
        )?;
    }
    Ok(())
}

fn latency(dir: &Path) -> Result<()> {
    with_and_without_flushes(dir, |echo, server| {
        for reading in [Reading::Bare, Reading::AfterAStat] {
            println!("  {reading:?}");
            let mut drivers = [players(echo, 1)?, players(server, 1)?];
            for driver in &mut drivers {
                driver.reading = reading;
            }
            compare_trips(["echo", "server"], drivers)?;
        }
        Ok(())
    })
}

fn throughput(dir: &Path) -> Result<()> {
    with_and_without_flushes(dir, |echo, server| {
        let [base, own] = in_turns([players(echo, 64)?, players(server, 64)?], 64)?
            .map(|(trips, time)| trips.len() as f64 / time.as_secs_f64());
        println!(
            "  requests a second, 64 clients: echo {base:.0}, server {own:.0}, ratio {:.2}",
            own / base
        );
        Ok(())
    })
}

fn links(dir: &Path) -> Result<()> {
    let renamed = Subject::server(&dir.join("renamed"), &[])?;
    let linked = Subject::server(&dir.join("linked"), &[])?;
    let mut drivers = [players(&renamed, 1)?, players(&linked, 1)?];
    drivers[0].delivery = Delivery::Renamed;
    drivers[1].delivery = Delivery::Linked;
    compare_trips(["rename", "hard link"], drivers)
}

fn idle(dir: &Path) -> Result<()> {
    println!(
        "  {:.3}% of a core",
        idle_percent(&Subject::server(dir, &[])?)?
    );
    Ok(())
}

fn idle_percent(server: &Subject) -> Result<f64> {
    players(server, 1)?.play(|sent| sent < 200)?;
    std::thread::sleep(SETTLING);
    let before = server.processor_time()?;
    let started = Instant::now();
    std::thread::sleep(Duration::from_secs(20));
    Ok(100.0 * (server.processor_time()? - before).div_duration_f64(started.elapsed()))
}

/// A server whose `in/` holds so many empty files, of which every second one is misnamed too.
fn cluttered_server(dir: &Path, files: usize, flags: &[&str]) -> Result<Subject> {
    std::fs::create_dir_all(dir.join("in"))?;
    for number in 0..files {
        std::fs::write(
            dir.join(format!("in/old{number}.{}", ["in", "txt"][number % 2])),
            "",
        )?;
    }
    Subject::server(dir, flags)
}

fn clutter(dir: &Path) -> Result<()> {
    for (name, flags) in [("watching", &[][..]), ("polling", &["--poll"])] {
        let percent = idle_percent(&cluttered_server(&dir.join(name), 10_000, flags)?)?;
        println!("  idle with 10,000 stray files, {name}: {percent:.2}% of a core");
    }
    Ok(())
}

fn polling(dir: &Path) -> Result<()> {
    let servers =
        [0, 1000].map(|files| cluttered_server(&dir.join(files.to_string()), files, &["--poll"]));
    let [clean, cluttered] = servers;
    let servers = [clean?, cluttered?];
    std::thread::sleep(SETTLING);
    let before = [servers[0].processor_time()?, servers[1].processor_time()?];
    let results = in_turns([players(&servers[0], 1)?, players(&servers[1], 1)?], 1)?;
    let micros = |index: usize| {
        anyhow::Ok(
            (servers[index].processor_time()? - before[index]).as_secs_f64() * 1e6
                / results[index].0.len() as f64,
        )
    };
    let base = micros(0)?;
    let own = micros(1)?;
    println!(
        "  CPU for a request: clean {base:.0} µs, 1,000 stray files {own:.0} µs, ratio {:.2}",
        own / base
    );
    Ok(())
}

fn matches(dir: &Path) -> Result<()> {
    let one = Subject::server(&dir.join("one"), &[])?;
    let many = Subject::server(&dir.join("many"), &[])?;
    // With the measured one, 5,000. Each stops with 20 shots fired.
    let half_played: Vec<_> = whole_game()
        .into_iter()
        .take(opening().len() + 20)
        .collect();
    Driver::new(&many.mailbox, "idle", vec![half_played.clone(); 4999])?
        .play(|sent| sent < half_played.len())?;
    compare_trips(
        ["1 match", "5,000 matches"],
        [players(&one, 1)?, players(&many, 1)?],
    )?;
    println!(
        "  peak memory: {:.1} MB and {:.1} MB",
        one.peak_megabytes()?,
        many.peak_megabytes()?
    );
    Ok(())
}

fn archive(dir: &Path) -> Result<()> {
    for (name, copies) in [("1 game", 0), ("100,000 games", 99_999)] {
        let dir = dir.join(copies.to_string());
        let server = Subject::server(&dir, &[])?;
        let length = whole_game().len();
        players(&server, 1)?.play(|sent| sent < length)?;
        drop(server);
        rusqlite::Connection::open(dir.join(".battleship/games.db"))?.execute_batch(&format!(
            "CREATE TEMP TABLE copies AS WITH RECURSIVE ids(id) AS (VALUES (2) UNION ALL SELECT id + 1 FROM ids LIMIT {copies}) SELECT id FROM ids;
             INSERT INTO games SELECT copies.id, first, second, search, rules, started, ending FROM copies, games;
             INSERT INTO records SELECT copies.id, state FROM copies, records;
             INSERT INTO departed SELECT token || copies.id, state FROM copies, departed;
             UPDATE server SET counters = json_set(counters, '$.games', {copies} + 1);"
        ))?;

        let server = Subject::server(&dir, &["--web", "0"])?;
        println!(
            "  {name}: starts in {:.1?}, in {:.1} MB",
            server.started_in,
            server.peak_megabytes()?
        );
        let started = Instant::now();
        ensure!(
            Command::new(BINARY)
                .arg("games")
                .current_dir(&dir)
                .stdout(Stdio::null())
                .status()?
                .success()
        );
        println!("  {name}: `games` takes {:.1?}", started.elapsed());
        let address = server
            .greeting
            .split_once("http://")
            .and_then(|(_, rest)| rest.split_once('/'))
            .context("no address")?
            .0;
        for path in ["/api/games", "/api/games?team=nobody"] {
            let started = Instant::now();
            let mut response = String::new();
            let mut stream = TcpStream::connect(address)?;
            stream
                .write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes())?;
            stream.read_to_string(&mut response)?;
            ensure!(response.contains("\"finished\""), "{response}");
            println!("  {name}: {path} takes {:.1?}", started.elapsed());
        }
    }
    Ok(())
}

fn thinking(dir: &Path) -> Result<()> {
    let [quiet, busy] =
        ["quiet", "busy"].map(|name| Subject::server(&dir.join(name), &["--opponent", "expert"]));
    let quiet = quiet?;
    let busy = busy?;
    let with_the_bot = Driver::new(&busy.mailbox, "client", [whole_game(), against_the_bot()])?;
    compare_trips(
        ["alone", "while expert thinks"],
        [players(&quiet, 1)?, with_the_bot],
    )?;
    let with_a_flood = Driver::new(&busy.mailbox, "flood", [whole_game(), new_admirals()])?;
    let alone = Driver::new(&quiet.mailbox, "flood", [whole_game()])?;
    compare_trips(["alone", "beside new admirals"], [alone, with_a_flood])
}

fn tournament(dir: &Path) -> Result<()> {
    let bots = (0..30).map(|number| {
        format!(
            "[[bot]]\nname = 'Team {number}'\ncommand = ['{BINARY}', 'join', '--bot', 'hunter']\n"
        )
    });
    std::fs::write(dir.join("class.toml"), bots.collect::<String>())?;
    let started = Instant::now();
    let mut peak = 0.0;
    let mut runner = Command::new(BINARY)
        .args(["tournament", "class.toml", "--out", "."])
        .current_dir(dir)
        .stdout(Stdio::null())
        .spawn()?;
    while runner.try_wait()?.is_none() {
        peak = peak_megabytes(&runner).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
    let rows: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(dir.join("standings.json"))?)?;
    ensure!(
        rows.iter()
            .all(|row| row["games"] == 290 && row["forfeits"] == 0),
        "some games were forfeited"
    );
    let report = dir.join("report.html").metadata()?.len() as f64 / 1e6;
    println!(
        "  30 programs, 4,350 games: {:.0?}, the runner in {peak:.1} MB, a report of {report:.1} MB",
        started.elapsed()
    );
    Ok(())
}
