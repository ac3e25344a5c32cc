//! Many more of the power cuts that the tests make.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::power_cut::{Layout, cut_repeatedly};

const CUTS_PER_DISK: usize = 100;
const DISKS_PER_LAYOUT: u64 = 5;

pub(crate) fn run(dir: &Path) -> Result<()> {
    if !rustix::process::geteuid().is_root() {
        println!("  skipped: it needs root");
        return Ok(());
    }
    for layout in [Layout::OneDisk, Layout::StoreOnItsOwnDisk] {
        let mut answered = 0;
        let mut went_back = 0;
        for seed in 0..DISKS_PER_LAYOUT {
            let tally = cut_repeatedly(
                tempfile::tempdir_in(dir)?.path(),
                layout,
                &[],
                CUTS_PER_DISK,
                seed,
            );
            ensure!(
                tally.faults.is_empty(),
                "{layout:?}, seed {seed}: {:#?}",
                tally.faults
            );
            answered += tally.answered;
            went_back += tally.mailbox_went_back;
        }
        let cuts = CUTS_PER_DISK as u64 * DISKS_PER_LAYOUT;
        println!(
            "  {layout:?}: {cuts} cuts among {answered} requests; older files came back in {went_back}; nothing lost"
        );
    }
    Ok(())
}
