//! However a program holds memory or files, it is stopped at the limit and told which. Every flood here ends by itself.

use std::fs;
use std::os::unix::fs::MetadataExt;

use crate::harness::{Process, assert_has, wait_until};
use crate::students::{BUILT_IN, codes, json_of, processes, source, zip_of};
use crate::teachers::Teacher;

const PRELUDE: &str = r#"
import ctypes, mmap, socket, tempfile, threading
libc, MEGABYTE = ctypes.CDLL(None), b"x" * (1 << 20)
libc.shmat.restype = ctypes.c_void_p
def fill(file, megabytes):
    for _ in range(megabytes): os.write(file, MEGABYTE)
"#;

/// Each habit is followed by a wait, in which it must be stopped.
fn assert_stopped_for(cause: &str, habits: &[&str]) {
    for teacher in Teacher::each() {
        for habit in habits {
            teacher.dir.write(
                "team/bot.py",
                source(&format!("{PRELUDE}{habit}\ntime.sleep(100)")),
            );
            let report = json_of(
                &mut teacher.command("check --json --memory-mb 200 --start-timeout 60s team"),
            );
            assert_eq!(codes(&report), [cause], "{habit}");
        }
    }
}

#[test]
fn memory_counts_however_it_is_held() {
    assert_stopped_for(
        "memory-flood",
        &[
            "kept = MEGABYTE * 300",
            "fill(os.memfd_create('kept'), 300)",
            // These files have no descriptor any more, as each is on its way through a socket.
            "ends = socket.socketpair()\nfor _ in range(10):\n file = os.memfd_create('kept'); fill(file, 30)\n \
             socket.send_fds(ends[0], [b'x'], [file]); os.close(file)",
            "for _ in range(10):\n place = libc.shmat(libc.shmget(0, 30 << 20, 0o600), None, 0)\n \
             ctypes.memset(place, 1, 30 << 20); libc.shmdt(ctypes.c_void_p(place))",
            "kept = mmap.mmap(-1, 300 << 20)\nfor _ in range(300): kept.write(MEGABYTE); kept.madvise(mmap.MADV_DONTNEED)",
            "kept = [socket.socketpair() for _ in range(1500)]\nfor end, _ in kept: end.send(MEGABYTE, socket.MSG_DONTWAIT)",
            "def hog():\n while 'State:\\tZ' not in open('/proc/self/status').read(): time.sleep(0.01)\n \
             kept = MEGABYTE * 300; time.sleep(100)\nthreading.Thread(target=hog).start(); libc.pthread_exit(None)",
        ],
    );
}

#[test]
fn files_count_wherever_they_are_and_with_no_name() {
    assert_stopped_for(
        "mailbox-flood",
        &[
            "kept = tempfile.TemporaryFile(); fill(kept.fileno(), 100)",
            "fill(os.open('/tmp/kept', os.O_CREAT | os.O_WRONLY), 100)",
            "fill(os.open('/dev/shm/kept', os.O_CREAT | os.O_WRONLY), 100)",
            "for number in range(9000): open(f'/tmp/{number}', 'w')",
            // The kernel ends this one, before it has written as much as its memory.
            "fill(os.open('kept', os.O_CREAT | os.O_WRONLY), 1000)",
        ],
    );
}

#[test]
fn processes_and_threads_are_limited() {
    assert_stopped_for(
        "process-flood",
        &[
            "for _ in range(70 + os.cpu_count()): os.posix_spawn('/bin/sleep', ['sleep', '100'], {})",
            "threading.stack_size(1 << 16); thread = ctypes.c_void_p(); settings = ctypes.create_string_buffer(128)\n\
             libc.pthread_attr_init(settings); libc.pthread_attr_setstacksize(settings, 1 << 17)\n\
             made = sum(libc.pthread_create(ctypes.byref(thread), settings, libc.pause, None) == 0 for _ in range(5000))\n\
             assert made < 5000",
        ],
    );
}

#[test]
fn a_build_has_limits_too() {
    for teacher in Teacher::each() {
        let flood = "kept = tempfile.TemporaryFile(); fill(kept.fileno(), 1200); time.sleep(100)";
        teacher
            .dir
            .write("team/flood.py", source(&format!("{PRELUDE}{flood}")));
        teacher.dir.write(
            "team/bot.toml",
            "build = 'python3 flood.py'\ncommand = 'true'",
        );
        assert_eq!(
            codes(&json_of(&mut teacher.command("check --json team"))),
            ["build-over-limits"]
        );
    }
}

#[test]
fn scratch_folders_are_private_and_the_next_run_removes_those_of_a_killed_one() {
    for teacher in Teacher::each() {
        let dir = &teacher.dir;
        let sleeper = source("time.sleep(100)");
        let inner = zip_of(&[("bot.py", sleeper.as_bytes())]);
        dir.write(
            "class.zip",
            zip_of(&[("ana.zip", &inner), ("beto.zip", &inner)]),
        );
        let runner = Process::start(&mut teacher.command("tournament class.zip --dry-run"));
        wait_until("a program", || processes(dir) > 0);
        let scratch = || {
            fs::read_dir(dir.path("tmp"))
                .unwrap()
                .flatten()
                .filter_map(|entry| entry.metadata().ok())
        };
        assert!(scratch().count() > 1 && scratch().all(|folder| folder.mode() & 0o077 == 0));
        drop(runner);
        wait_until("its end", || processes(dir) == 0);
        assert!(scratch().count() > 0);

        dir.write(
            "t.toml",
            format!("{BUILT_IN}{}", BUILT_IN.replace("House", "Guest")),
        );
        Process::start(&mut teacher.command("tournament t.toml --dry-run")).succeeds();
        // The killed run's cleaner may still be at work on its one folder.
        wait_until("no scratch folder", || scratch().count() == 0);
    }
}

#[test]
fn what_is_too_large_is_refused_before_any_work_with_its_limit() {
    let dir = crate::harness::Scratch::new();
    let bots = |count| {
        (0..count)
            .map(|number| BUILT_IN.replace("House", &format!("{number}")))
            .collect::<String>()
    };
    dir.write("games.toml", format!("games = 100000\n{}", bots(100)));
    dir.write("bots.toml", bots(20_000));
    assert_has(
        &dir.start("tournament games.toml --out out").fails(),
        &["495000000 games", "limit is 100000000"],
    );
    assert_has(
        &dir.start("tournament bots.toml --out out").fails(),
        &["from 2 to 500"],
    );
    assert!(!dir.path("out").exists());

    let zip_of_names = |names: Vec<String>| {
        zip_of(
            &names
                .iter()
                .map(|name| (&**name, &b""[..]))
                .collect::<Vec<_>>(),
        )
    };
    dir.write(
        "wide.zip",
        zip_of_names(
            (0..1000)
                .map(|top| format!("{top}/{}x", "a/".repeat(80)))
                .collect(),
        ),
    );
    dir.write("deep.zip", zip_of_names(vec!["a/".repeat(2000) + "x"]));
    dir.write(
        "nested.zip",
        (0..3).fold(zip_of(&[("bot.py", b"")]), |inner, _| {
            zip_of(&[("bot.zip", &inner)])
        }),
    );
    for (zip, limit) in [
        ("wide", "over 20000 files and folders"),
        ("deep", "over 100 deep"),
        ("nested", "over 3 deep"),
    ] {
        assert_has(&dir.start(&format!("check {zip}.zip")).fails(), &[limit]);
    }
}
