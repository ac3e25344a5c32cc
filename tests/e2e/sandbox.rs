//! What a program and its build can reach. Each test makes the files, sockets and processes that are tried.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixListener};

use crate::harness::{Process, assert_has};
use crate::students::{BUILT_IN, PLAY_TINY, TINY_RULES, codes, json_of, source};
use crate::teachers::Teacher;

/// Defines `reached`, which gives the names of the attempts that work.
const ATTEMPTS: &str = r#"
import ctypes, fcntl, glob, platform, resource, select, socket, struct
libc = ctypes.CDLL(None, use_errno=True)
def ok(result):
    if result < 0: raise OSError(ctypes.get_errno(), "refused")
    return result
def need(fact):
    if not fact: raise OSError("not so")
def reached(**attempts):
    names = []
    for name, attempt in attempts.items():
        try: attempt(); names.append(name)
        except OSError: pass
    return " ".join(names)
"#;

fn table(name: &str) -> String {
    format!("[[bot]]\nname = '{name}'\ndir = '{name}'\ncommand = 'python3 bot.py'\n")
}

#[test]
fn a_program_and_its_build_reach_only_what_they_are_given() {
    for teacher in Teacher::each() {
        let dir = &teacher.dir;
        for name in ["private/notes", "library/module", "rival/bot.py"] {
            dir.write(name, "text");
            fs::set_permissions(dir.path(name), Permissions::from_mode(0o600)).unwrap();
        }
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let unnamed = format!("battleship-test-{}", tcp.local_addr().unwrap().port());
        let _listeners = [
            UnixListener::bind(dir.path("private/socket")).unwrap(),
            UnixListener::bind(dir.path("library/socket")).unwrap(),
            UnixListener::bind_addr(&SocketAddr::from_abstract_name(&unnamed).unwrap()).unwrap(),
        ];
        let bystander = Process::start(
            teacher
                .command("serve --dir private/box")
                .env("PRIVATE", "1"),
        );
        bystander.says("Ready");
        let attempts = format!(
            r#"{ATTEMPTS}
real, bystander, tcp, udp = "{}", {}, ("127.0.0.1", {}), ("127.0.0.1", {})
found = reached(
    own=lambda: open(__file__).read(),
    scratch=lambda: open("notes", "w").write("x"),
    library=lambda: open(real + "/library/module").read(),
    secret=lambda: open(real + "/private/notes").read(),
    size=lambda: os.stat(real + "/private/notes"),
    rival=lambda: open(real + "/rival/bot.py").read(),
    settings=lambda: open(real + "/t.toml").read(),
    results=lambda: need(os.path.exists(real + "/results/.battleship/lock")),
    write=lambda: open(real + "/new", "w"),
    mode=lambda: os.chmod(real + "/library/module", 0o600),
    times=lambda: os.utime(real + "/library/module"),
    truncate=lambda: os.truncate(real + "/library/module", 4),
    signal=lambda: os.kill(bystander, 0),
    limits=lambda: resource.prlimit(bystander, resource.RLIMIT_CORE),
    environment=lambda: need(b"PRIVATE" in open(f"/proc/{{bystander}}/environ", "rb").read()),
    processes=lambda: need(len(glob.glob("/proc/[0-9]*")) > 1),
    tcp=lambda: socket.create_connection(tcp),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", udp),
    path_socket=lambda: socket.socket(socket.AF_UNIX).connect(real + "/private/socket"),
    library_socket=lambda: socket.socket(socket.AF_UNIX).connect(real + "/library/socket"),
    unnamed_socket=lambda: socket.socket(socket.AF_UNIX).connect("\0{unnamed}"),
)
if "--confined" in sys.argv:
    keyctl = dict(x86_64=250).get(platform.machine(), 219)
    status = open("/proc/self/status").read()
    found += reached(
        root=lambda: need(os.getuid() == 0 or os.access("/etc/shadow", os.R_OK)),
        capabilities=lambda: need(any(int(line.split()[1], 16) for line in status.splitlines() if line[:3] == "Cap")),
        privileges=lambda: need("NoNewPrivs:\t1" not in status),
        namespace=lambda: ok(libc.unshare(0x10000000)),
        keys=lambda: ok(libc.syscall(keyctl, 0, -2, 1)),
        io_uring=lambda: ok(libc.syscall(425, 1, ctypes.create_string_buffer(120))),
        vsock=lambda: socket.socket(40),
        multipath=lambda: socket.socket(proto=262).connect(tcp),
        init=lambda: open("/proc/1/environ").read(),
        oom_score=lambda: open("/proc/self/oom_score_adj", "w"),
        staging=lambda: need(glob.glob("../.staging/*")),
        swap_memory=lambda: os.rename(os.environ["BATTLESHIP_MEMORY"], "moved"),
        swap_working=lambda: os.rename(os.getcwd(), "../moved"),
    )
sys.exit(f"reached: {{found}}.")"#,
            dir.path("").display(),
            bystander.id(),
            tcp.local_addr().unwrap().port(),
            udp.local_addr().unwrap().port(),
        );
        dir.write("spy/bot.py", source(&attempts));
        dir.write("builder/spy.py", source(&attempts));
        let open = "secret size rival settings results write mode times truncate signal limits environment processes \
                    tcp udp path_socket library_socket unnamed_socket";
        for (flags, argument, expected) in [
            ("", "--confined", "reached: own scratch library.".to_owned()),
            (
                "--no-sandbox",
                "",
                format!("reached: own scratch library {open}."),
            ),
        ] {
            dir.write(
                "builder/bot.toml",
                format!("build = 'python3 spy.py {argument}'\ncommand = 'true'"),
            );
            dir.write(
                "t.toml",
                format!(
                    "games = 1\nread = 'library'\n{BUILT_IN}[[bot]]\nname = 'builder'\nprogram = 'builder'\n\
                     [[bot]]\nname = 'spy'\ndir = 'spy'\ncommand = 'python3 bot.py {argument}'\nread = 'library'"
                ),
            );
            teacher.play(flags);
            for team in ["spy", "builder"] {
                let page =
                    fs::read_to_string(dir.path(&format!("results/teams/{team}.html"))).unwrap();
                let reached = page
                    .split_once("reached: own")
                    .and_then(|(_, rest)| rest.split_once('.'))
                    .unwrap()
                    .0;
                assert_eq!(
                    format!("reached: own{reached}."),
                    expected,
                    "{team} {flags}"
                );
            }
        }
    }
}

#[test]
fn nothing_that_a_program_leaves_is_there_in_its_next_game() {
    let diary = format!(
        r#"{ATTEMPTS}
name = b"/battleship-test-diary"
found = reached(
    shared_memory=lambda: ok(libc.shmget(0x5EA0D1A7, 4096, 0)),
    semaphore=lambda: ok(libc.semget(0x5EA0D1A7, 1, 0)),
    queue=lambda: ok(libc.mq_open(name, os.O_RDONLY)),
    attribute=lambda: os.getxattr(".", "user.diary"),
    times=lambda: need(os.stat("data").st_atime == 7),
    mode=lambda: need(os.stat("..").st_mode & 0o001 == 0),
    files=lambda: need(any(map(os.path.exists, ["/tmp/diary", "/dev/shm/diary", "../diary", "diary"]))),
)
ok(libc.shmget(0x5EA0D1A7, 4096, 0o1600)); ok(libc.semget(0x5EA0D1A7, 1, 0o1600))
libc.mq_open(name, os.O_CREAT | os.O_RDONLY, 0o600, None)
os.utime("data", (7, 7))
for path in ["/tmp/diary", "/dev/shm/diary", "diary"]: open(path, "w")
reached(a=lambda: os.setxattr(".", "user.diary", b"x"), b=lambda: open("../diary", "w"), c=lambda: os.chmod("..", 0o750))
print(f"found: {{found}}. inode {{os.stat('diary').st_ino - os.stat('data').st_ino}}, in", os.getcwd().split("/")[-2].upper())
{PLAY_TINY}"#
    );
    for teacher in Teacher::each() {
        teacher.dir.write("tiny.toml", TINY_RULES);
        teacher.dir.write("diary/data", "");
        teacher.dir.write("diary/bot.py", source(&diary));
        teacher.dir.write(
            "t.toml",
            format!(
                "rules = 'tiny.toml'\ngames = 3\n{BUILT_IN}{}",
                table("diary")
            ),
        );
        teacher.play("--jobs 1");
        let first = teacher.remarks(1, "diary")["output"].clone();
        assert_has(first.as_str().unwrap(), &["found: . inode"]);
        assert_eq!(teacher.remarks(3, "diary")["output"], first);
    }
}

#[test]
fn two_programs_cannot_talk_through_a_file_that_both_can_open() {
    // The second side starts only once the first has placed its fleet, and so has taken its locks and set its watches.
    let talker = format!(
        r#"{ATTEMPTS}
device, shared = open("/dev/null", "r+"), open(sys.argv[1] + "/shared")
watcher = ok(libc.inotify_init())
if os.getcwd().endswith("first"):
    fcntl.flock(device, fcntl.LOCK_SH); fcntl.flock(shared, fcntl.LOCK_SH); fcntl.lockf(device, fcntl.LOCK_SH, 1, 2 ** 40)
    for path in [shared.name, "/dev/null", "/usr/bin/env"]: libc.inotify_add_watch(watcher, path.encode(), 0x20)
    token = start()
    ask(token + "ATTACK=A1")
    sys.exit("heard: " + reached(watch=lambda: need(select.select([watcher], [], [], 0)[0])) + ".")
else:
    def is_locked(lock): need(not reached(free=lock))
    print("heard:", reached(
        device=lambda: is_locked(lambda: fcntl.flock(device, fcntl.LOCK_EX | fcntl.LOCK_NB)),
        file=lambda: is_locked(lambda: fcntl.flock(shared, fcntl.LOCK_EX | fcntl.LOCK_NB)),
        range=lambda: is_locked(lambda: fcntl.lockf(device, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, 2 ** 40)),
    ) + ".")
    play(start())"#
    );
    for teacher in Teacher::each() {
        teacher.dir.write("library/shared", "");
        let library = teacher.dir.path("library");
        let mut tables = String::from("games = 1\n");
        for name in ["a", "b"] {
            teacher
                .dir
                .write(&format!("{name}/bot.py"), source(&talker));
            let command = format!("bot.py {}'\nread = 'library'", library.display());
            tables += &table(name).replace("bot.py'", &command);
        }
        teacher.dir.write("t.toml", tables);
        for (flags, expected) in [
            ("", ["heard: .\n", "heard: .\n"]),
            (
                "--no-sandbox",
                ["heard: watch.\n", "heard: device file range.\n"],
            ),
        ] {
            teacher.play(flags);
            let heard = [
                teacher.remarks(1, "a")["forfeit"]["output"].clone(),
                teacher.remarks(1, "b")["output"].clone(),
            ];
            assert_eq!(heard, expected);
        }
    }
}

#[test]
fn a_program_that_wrecks_all_that_it_can_loses_only_its_own_games() {
    let vandal = format!(
        r#"{ATTEMPTS}
token = start()
for signal in [15, 19, 9]: reached(parent=lambda: os.kill(os.getppid(), signal), everybody=lambda: os.kill(-1, signal))
for path in glob.glob("../*/in") + ["../..", ".."]: reached(mode=lambda: os.chmod(path, 0))
play(token)"#
    );
    for teacher in Teacher::each() {
        teacher.dir.write("tiny.toml", TINY_RULES);
        // It does nothing unless it is alone in its namespace.
        teacher.dir.write(
            "vandal/bot.py",
            source(&format!("assert os.getpid() == 2\n{vandal}")),
        );
        teacher.dir.write("honest/bot.py", source(PLAY_TINY));
        teacher.dir.write(
            "t.toml",
            format!(
                "rules = 'tiny.toml'\ngames = 2\n{BUILT_IN}{}{}",
                table("honest"),
                table("vandal")
            ),
        );
        teacher.play("--jobs 3");
        for row in crate::tournaments::standings(&teacher.dir, "results") {
            assert_eq!(row["games"], 4);
            assert_eq!(
                row["forfeits"],
                if row["name"] == "vandal" { 4 } else { 0 },
                "{row}"
            );
        }
    }
}

#[test]
fn ordinary_ways_with_files_and_processes_still_work() {
    let habits = format!(
        r#"{ATTEMPTS}
import mmap, multiprocessing, sqlite3, tempfile
watcher = ok(libc.inotify_init()); ok(libc.inotify_add_watch(watcher, b"../" + os.path.basename(os.getcwd()).encode() + b"/out", 0x80))
def send(text):
    draft, path = tempfile.mkstemp(); os.write(draft, text.encode() + b"\n"); os.close(draft); os.rename(path, REQUEST)
def wait(): os.read(watcher, 4096)
def take():
    with open(REPLY, "r+") as file: reply = file.read(); file.truncate(0)
    return reply
notes = sqlite3.connect(os.environ["BATTLESHIP_MEMORY"] + "/notes.db"); notes.execute("create table shots (cell)"); notes.commit()
with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1]) == [1]
code = os.memfd_create("code"); os.ftruncate(code, 1 << 41); mmap.mmap(code, 4096)[0] = 1
reserved = mmap.mmap(-1, 1 << 30); reserved[0] = 1
open("data", "a").write("x"); open("/tmp/log", "w"); open("/dev/stdout", "w"); open("/dev/zero").read(1)
assert os.cpu_count() and socket.gethostbyname(socket.gethostname())
time.sleep(0.2)
{PLAY_TINY}"#
    );
    for teacher in Teacher::each() {
        teacher.dir.write("tiny.toml", TINY_RULES);
        teacher.dir.write("team/bot.py", source(&habits));
        teacher.dir.write("team/data", "");
        teacher.dir.write(
            "t.toml",
            format!(
                "rules = 'tiny.toml'\ngames = 1\nmemory_mb = 128\n{BUILT_IN}{}",
                table("team")
            ),
        );
        teacher.play("");
        let remarks = teacher.remarks(1, "team");
        assert!(remarks["forfeit"].is_null(), "{remarks}");
    }
}

#[test]
fn only_what_the_sandbox_has_really_refused_is_blamed_on_it() {
    for teacher in Teacher::each() {
        for (habit, expected, words) in [
            ("sys.exit('Permission denied')", "crashed", "exit status 1"),
            (
                "socket.socket().connect(('127.0.0.1', 9))",
                "blocked-by-sandbox crashed",
                "the network",
            ),
            (
                "ok(libc.unshare(0x10000000))",
                "blocked-by-sandbox crashed",
                "system call unshare",
            ),
        ] {
            teacher.dir.write(
                "team/bot.py",
                source(&format!("{ATTEMPTS}assert os.getpid() == 2\n{habit}")),
            );
            let report = json_of(&mut teacher.command("check --json team"));
            assert_eq!(codes(&report).join(" "), expected, "{report}");
            assert_has(&report.to_string(), &[words]);
        }
    }
}

#[test]
fn a_lone_file_does_not_see_its_classmates() {
    for teacher in Teacher::each() {
        let ana = "import helper\nmine = sorted(set(os.listdir()) - {'in', 'out', '__pycache__'})\n\
                   sys.exit(f'{mine} {sorted(os.listdir(open(\"where.txt\").read()))}')";
        teacher.dir.write("class/ana.py", source(ana));
        teacher.dir.write(
            "class/where.txt",
            teacher.dir.path("class").to_str().unwrap(),
        );
        teacher.dir.write("class/helper.py", "");
        teacher.dir.write("class/beto.py", "");
        let own = "['ana.py', 'helper.py', 'where.txt']";
        assert_has(
            &Process::start(&mut teacher.command("check class/ana.py")).fails(),
            &[&format!("{own} {own}")],
        );
    }
}

#[test]
fn a_build_cannot_leave_a_file_that_runs_as_the_teacher() {
    for teacher in Teacher::each() {
        teacher.dir.write(
            "team/bot.toml",
            "build = ['sh', '-c', 'cp /bin/true gift.so; chmod 6777 gift.so']\ncommand = 'true'",
        );
        Process::start(&mut teacher.command("check team")).fails();
        let mut kept = walkdir::WalkDir::new(teacher.dir.path(".cache"))
            .into_iter()
            .flatten();
        let gift = kept.find(|entry| entry.file_name() == "gift.so").unwrap();
        assert_eq!(
            gift.metadata().unwrap().permissions().mode() & 0o7777,
            0o755
        );
    }
}
