//! Without a sandbox, small programs work in memory where there is room, and cannot tell the difference.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{StatVfsMountFlags, statvfs};

use crate::harness::{Process, Scratch};
use crate::students::{BUILT_IN, command, scratch, source};

/// Uses all its folders, and then tells where it is.
const REPORTER: &str = "
import tempfile
token = start()
os.rename(tempfile.mkstemp()[1], os.environ['BATTLESHIP_MEMORY'] + '/moved')
print(os.stat('.').st_dev, os.getcwd().split('/')[-4], os.path.abspath('bot.py'))
sys.exit(1)";

fn has_room_in_memory() -> bool {
    statvfs("/dev/shm").is_ok_and(|disk| {
        disk.f_bavail * disk.f_frsize >= 2 << 30
            && !disk
                .f_flag
                .intersects(StatVfsMountFlags::NOEXEC | StatVfsMountFlags::NOATIME)
    })
}

#[test]
fn only_a_small_program_with_no_tmpdir_works_in_memory_and_nothing_is_left_there() {
    let Some(dir) = scratch() else { return };
    dir.write("team/bot.py", source(REPORTER));
    dir.write(
        "t.toml",
        format!(
            "games = 1\n{BUILT_IN}[[bot]]\nname = 'T'\ndir = 'team'\ncommand = 'python3 bot.py'"
        ),
    );
    assert_eq!(works_in_memory(&dir, false), has_room_in_memory());
    assert!(!works_in_memory(&dir, true));
    dir.write("team/table", vec![0; 20 << 20]);
    assert!(!works_in_memory(&dir, false));
}

fn works_in_memory(dir: &Scratch, has_tmpdir: bool) -> bool {
    let mut run = command(dir, "tournament t.toml --out results --no-sandbox");
    Process::start(if has_tmpdir {
        &mut run
    } else {
        run.env_remove("TMPDIR")
    })
    .succeeds();
    let game = dir.json("games 1 --json --dir results");
    fs::remove_dir_all(dir.path("results")).unwrap();
    let printed = game["remarks"]["second"]["forfeit"]["output"]
        .as_str()
        .unwrap();
    let [device, run_folder, own_file] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!(own_file, "bot.py");
    assert!(
        ["/dev/shm", "/tmp"]
            .iter()
            .all(|parent| !Path::new(parent).join(run_folder).exists())
    );
    device == fs::metadata("/dev/shm").unwrap().dev().to_string()
}
