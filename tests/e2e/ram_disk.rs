//! Small programs work in memory where there is room, and cannot tell the difference.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{StatVfsMountFlags, statvfs};

use crate::harness::{Process, Scratch};
use crate::students::{HOUSE, command, scratch, source};

/// Uses all its folders, tries to reach more, and then tells where it is.
const REPORTER: &str = "
import glob, tempfile
token = start()
os.rename(tempfile.mkstemp()[1], os.environ['BATTLESHIP_MEMORY'] + '/moved')
is_confined = not glob.glob('/dev/shm/*') and not glob.glob('../.staging/*')
print(os.stat('.').st_dev, os.getcwd().split('/')[-3], is_confined, os.path.abspath('bot.py'))
sys.exit(1)";

fn has_room_in_memory() -> bool {
    statvfs("/dev/shm").is_ok_and(|disk| {
        disk.f_bavail * disk.f_frsize >= 2 << 30
            && !disk.f_flag.intersects(StatVfsMountFlags::NOEXEC | StatVfsMountFlags::NOATIME)
    })
}

#[test]
fn only_a_small_program_with_no_tmpdir_works_in_memory_and_nothing_is_left_there() {
    let Some(dir) = scratch() else { return };
    dir.write("team/bot.py", source(REPORTER));
    dir.write(
        "t.toml",
        format!("games = 1\n{HOUSE}[[bot]]\nname = 'T'\ndir = 'team'\ncommand = 'python3 bot.py'"),
    );
    // Without a mount namespace, sandboxed programs share `/dev/shm`, and so stay out of it.
    let has_namespaces = dir.command("unshare").args(["-Urm", "true"]).status().is_ok_and(|it| it.success());
    let is_private = has_namespaces || rustix::process::geteuid().is_root();
    assert_eq!(works_in_memory(&dir, "", false), has_room_in_memory() && is_private);
    assert_eq!(works_in_memory(&dir, "--no-sandbox", false), has_room_in_memory());
    assert!(!works_in_memory(&dir, "", true));
    dir.write("team/table", vec![0; 20 << 20]);
    assert!(!works_in_memory(&dir, "", false));
}

fn works_in_memory(dir: &Scratch, flags: &str, has_tmpdir: bool) -> bool {
    let mut run = command(dir, &format!("tournament t.toml --out results {flags}"));
    Process::start(if has_tmpdir { &mut run } else { run.env_remove("TMPDIR") }).succeeds();
    let game = dir.json("games 1 --json --dir results");
    fs::remove_dir_all(dir.path("results")).unwrap();
    let printed = game["remarks"]["second"]["forfeit"]["output"].as_str().unwrap();
    let [device, run_folder, is_confined, own_file] = printed.split_whitespace().collect::<Vec<_>>()[..]
    else {
        panic!("{printed}")
    };
    assert_eq!((is_confined == "True", own_file), (flags.is_empty(), "bot.py"));
    assert!(["/dev/shm", "/tmp"].iter().all(|parent| !Path::new(parent).join(run_folder).exists()));
    device == fs::metadata("/dev/shm").unwrap().dev().to_string()
}
