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
    let Some(_mount) = Mount::new(dir.command("bindfs").arg("real"), &dir.path("share")) else { return };
    // What is written underneath the mount raises no event on it.
    for (served, joined, who_polls) in [("share/a", "real/a", "server"), ("real/b", "share/b", "client")] {
        let server = dir.serve(&format!("--dir {served} --state state-{who_polls} --opponent hunter"));
        let client = dir.run(&format!("join --dir {joined} --team Ana"));
        assert_has(&client, &["Battle report"]);
        let told = if who_polls == "server" { server.output() } else { client };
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
    assert!(!dir.run("join --team Ana").contains("polling") && !server.output().contains("polling"));
    assert_has(&dir.run("join --team Ana --poll"), &["Battle report"]);
}
