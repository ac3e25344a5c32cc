//! Whether this kernel is new enough for the sandbox.

/// Since then, the limit on processes is counted for each user namespace by itself.
const OLDEST_KERNEL: (u32, u32) = (5, 14);

pub(super) fn is_kernel_too_old() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let mut numbers = release
        .split(|c: char| !c.is_ascii_digit())
        .map(|number| number.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < OLDEST_KERNEL
}
