//! Folders whose events never come.

use crate::harness::{BINARY, Process, Scratch, assert_has};
use crate::outside::{Mount, can, has};

#[test]
fn server_and_clients_notice_a_silent_mount_and_poll() {
    let dir = Scratch::new();
    dir.write("real/readme", "");
    if !has("root bindfs") {
        return;
    }
    let Some(_mount) = Mount::new(dir.command("bindfs").arg("real"), &dir.path("share")) else {
        return;
    };
    // What is written underneath the mount raises no event on it.
    for (served, joined, who_polls) in [
        ("share/a", "real/a", "server"),
        ("real/b", "share/b", "client"),
    ] {
        let server = dir.serve(&format!(
            "--dir {served} --state state-{who_polls} --opponent hunter"
        ));
        let client = dir.run(&format!("join --dir {joined} --team Ana"));
        assert_has(&client, &["Battle report"]);
        let told = if who_polls == "server" {
            server.output()
        } else {
            client
        };
        assert_eq!(told.matches("polling").count(), 1, "{told}");
    }
}

#[test]
fn running_out_of_inotify_instances_falls_back_on_polling() {
    let dir = Scratch::new();
    // The limit holds only inside this private namespace.
    let without_inotify = |line: &str| {
        let mut command = dir.command("unshare");
        command.args([
            "--user",
            "--map-root-user",
            "sh",
            "-c",
            &format!("echo 0 > /proc/sys/user/max_inotify_instances && exec \"$0\" {line}"),
            BINARY,
        ]);
        command
    };
    if !can(&mut without_inotify("--version")) {
        return;
    }
    let server = Process::start(&mut without_inotify("serve --opponent hunter"));
    server.says("it cannot be watched");
    assert_has(
        &Process::start(&mut without_inotify("join --team Ana")).succeeds(),
        &["polling", "Battle report"],
    );
}

#[test]
fn a_working_watch_is_not_mistaken_for_a_silent_one() {
    let dir = Scratch::new();
    let server = dir.serve("--opponent hunter");
    assert!(
        !dir.run("join --team Ana").contains("polling") && !server.output().contains("polling")
    );
    assert_has(&dir.run("join --team Ana --poll"), &["Battle report"]);
}

#[test]
fn a_mount_without_shared_memory_maps_is_named_with_the_way_out() {
    let dir = Scratch::new();
    dir.write("real/readme", "");
    let mut bindfs = dir.command("bindfs");
    bindfs.args(["-o", "direct_io", "real"]);
    let Some(_mount) = has("root bindfs")
        .then(|| Mount::new(&mut bindfs, &dir.path("share")))
        .flatten()
    else {
        return;
    };
    for _ in 0..2 {
        assert_has(
            &dir.start("serve --dir share").fails(),
            &["mmap", "--state"],
        );
    }
    let _server = dir.serve("--dir share --state local --opponent random");
    dir.run("join --dir share");
}

/// Stands in for NFS and SMB.
const REFUSE_LEASES: &str = "
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/fcntl.h>
int fcntl(int fd, int command, long argument) {
    if (command == F_SETLEASE) return errno = EAGAIN, -1;
    return ((int (*)(int, int, long))dlsym(RTLD_NEXT, \"fcntl\"))(fd, command, argument);
}";

#[test]
fn a_share_that_refuses_every_lease_makes_nobody_wait() {
    let dir = Scratch::new();
    dir.write("refuse.c", REFUSE_LEASES);
    if !has("cc")
        || !can(dir
            .command("cc")
            .args(["-shared", "-fPIC", "-o", "refuse.so", "refuse.c"]))
    {
        return;
    }
    let start = |line: &str| {
        Process::start(
            dir.command(BINARY)
                .args(line.split(' '))
                .env("LD_PRELOAD", dir.path("refuse.so")),
        )
    };
    let server = start("serve --poll --opponent random");
    // At two seconds a move, the game would outlast the harness's patience.
    start("join --poll --bot random").succeeds();
    assert!(!server.output().contains("WARN"), "{}", server.output());
}
