//! The server beside the filesystem's own limit. `docs/speed.md` has the method and the figures.
//!
//! `cargo bench` runs every part, and `cargo bench -- latency idle` only those.

#[cfg(target_os = "linux")]
mod class;
#[cfg(target_os = "linux")]
mod driver;
#[cfg(target_os = "linux")]
mod echo;
#[cfg(target_os = "linux")]
mod pace;
#[cfg(target_os = "linux")]
mod parts;
#[cfg(target_os = "linux")]
#[path = "../../tests/power_cut/mod.rs"]
mod power_cut;
#[cfg(target_os = "linux")]
mod power_cuts;
#[cfg(target_os = "linux")]
mod relay;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod subject;

fn main() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    return parts::run(
        &std::env::args()
            .skip(1)
            .filter(|word| word != "--bench")
            .collect::<Vec<_>>(),
    );
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("the benchmark needs Linux")
}
