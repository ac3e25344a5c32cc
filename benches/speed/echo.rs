//! The limit: read the request, remove it, overwrite and flush one page, and rename a fixed reply into place.

use std::fs;
use std::io::Read;
use std::mem::MaybeUninit;
use std::os::unix::fs::FileExt;

use rustix::fs::inotify;

const REPLY: &str = "ATTACK\nSTATUS=ACCEPTED\nTOKEN=12930400\nMESSAGE=FAILED\n";

/// Serves the current folder until it is killed.
pub(crate) fn run(must_flush: bool) -> anyhow::Result<()> {
    ["in", "out", ".staging"]
        .iter()
        .try_for_each(fs::create_dir_all)?;
    let watch = inotify::init(inotify::CreateFlags::empty())?;
    inotify::add_watch(&watch, "in", inotify::WatchFlags::CLOSE_WRITE)?;
    let page = fs::File::create("page")?;
    page.write_all_at(&[0; 4096], 0)?;
    page.sync_all()?;
    println!("Ready");
    let mut buffer = [MaybeUninit::uninit(); 4096];
    let mut request = [0; 4096];
    let mut events = inotify::Reader::new(&watch, &mut buffer);
    loop {
        let event = events.next()?;
        let Some(name) = event
            .file_name()
            .and_then(|name| name.to_str().ok()?.strip_suffix(".in"))
        else {
            continue;
        };
        let path = format!("in/{name}.in");
        anyhow::ensure!(fs::File::open(&path)?.read(&mut request)? > 0);
        fs::remove_file(path)?;
        if must_flush {
            page.write_all_at(&request, 0)?;
            page.sync_data()?;
        }
        fs::write(".staging/reply", REPLY)?;
        fs::rename(".staging/reply", format!("out/{name}.out"))?;
    }
}
