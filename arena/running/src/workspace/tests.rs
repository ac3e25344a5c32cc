use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::Path;

use tempfile::TempDir;

use super::{CopyPlan, Location, Usage, Workspace};
use crate::Home;

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A folder with a program in `source/`, and a workspace of it.
fn workspace() -> (TempDir, Workspace) {
    let dir = TempDir::new().unwrap();
    let source = dir.path().canonicalize().unwrap().join("source");
    for name in [
        "bot.py",
        "data/a.txt",
        "data/deep/b.txt",
        "lib/c.txt",
        "secret",
        "skipped",
        "node_modules/d.js",
    ] {
        write(&source.join(name), "old");
    }
    let plan = CopyPlan::of(
        &Home::Own(source.clone()),
        &[source.join("secret")],
        |path, _| path == Path::new("skipped"),
    );
    let workspace = Workspace::create(
        Location::on_disk(dir.path().join("copy")),
        "first",
        plan.into(),
    )
    .unwrap();
    (dir, workspace)
}

#[test]
fn every_kind_of_change_is_undone_and_nothing_else_is_copied_again() {
    let (dir, mut workspace) = workspace();
    let at = |workspace: &Workspace, name: &str| workspace.working().join(name);
    let untouched = at(&workspace, "bot.py").metadata().unwrap();
    write(&at(&workspace, "data/a.txt"), "new");
    write(&at(&workspace, "data/deep/more/e.txt"), "new");
    write(&workspace.temporary().join("f"), "new");
    fs::remove_file(at(&workspace, "data/deep/b.txt")).unwrap();
    write(&dir.path().join("outside/c.txt"), "not ours");
    for name in ["lib", "node_modules"] {
        fs::remove_dir_all(at(&workspace, name)).unwrap();
        symlink(dir.path().join("outside"), at(&workspace, name)).unwrap();
    }

    workspace.restore("second").unwrap();
    assert!(workspace.working().ends_with("second"));
    for name in [
        "data/a.txt",
        "data/deep/b.txt",
        "lib/c.txt",
        "node_modules/d.js",
    ] {
        assert_eq!(
            fs::read_to_string(at(&workspace, name)).unwrap(),
            "old",
            "{name}"
        );
    }
    for name in ["data/deep/more", "secret", "skipped", "../tmp/f"] {
        assert!(!at(&workspace, name).exists(), "{name}");
    }
    assert_eq!(
        fs::read_to_string(dir.path().join("outside/c.txt")).unwrap(),
        "not ours"
    );
    let now = at(&workspace, "bot.py").metadata().unwrap();
    assert_eq!(
        (now.ino(), now.ctime(), now.ctime_nsec()),
        (untouched.ino(), untouched.ctime(), untouched.ctime_nsec())
    );
    assert_eq!(workspace.new_files(9), []);
}

#[test]
fn only_what_a_run_adds_counts_toward_its_quota() {
    let (_dir, workspace) = workspace();
    assert!(!workspace.exceeds(Usage {
        entries: 0,
        bytes: 1
    }));
    write(&workspace.working().join("bot.py"), "old+2");
    write(&workspace.working().join(".staging/x"), "three");
    write(&workspace.temporary().join("y"), "1");
    assert!(!workspace.exceeds(Usage {
        entries: 3,
        bytes: 9
    }));
    assert!(
        workspace.exceeds(Usage {
            entries: 2,
            bytes: 9
        }) && workspace.exceeds(Usage {
            entries: 3,
            bytes: 8
        })
    );
}

#[test]
fn a_file_too_large_to_copy_can_still_be_read() {
    let dir = TempDir::new().unwrap();
    write(&dir.path().join("source/log.txt"), "");
    fs::File::create(dir.path().join("source/table"))
        .unwrap()
        .set_len(600 << 20)
        .unwrap();
    let plan = CopyPlan::of(&Home::Own(dir.path().join("source")), &[], |_, _| false);
    let workspace = Workspace::create(
        Location::on_disk(dir.path().join("copy")),
        "first",
        plan.into(),
    )
    .unwrap();
    let table = workspace.working().join("table");
    let log = workspace.working().join("log.txt");
    assert!(table.is_symlink() && table.is_file() && !log.is_symlink());
}
