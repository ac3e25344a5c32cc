//! Holding on to every process of a program, on Windows: they all belong to one job object.

#![allow(
    unsafe_code,
    reason = "no safe wrapper can list, measure and suspend the processes of a job"
)]

use std::collections::HashMap;
use std::io;
use std::os::windows::fs::{symlink_dir, symlink_file};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, HANDLE,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_SUSPEND_RESUME, PROCESS_VM_READ,
};

use super::{Census, RunningProgram, Tell, TreeEvent};

/// A program that has more is over its limit of processes anyway.
const MAX_LISTED: usize = 1024;
const MAX_PAUSE_ROUNDS: usize = 10;
/// Runtimes commit far more than they use. This only stops one huge allocation between two looks.
const COMMIT_BEYOND_LIMIT: u64 = 2 << 30;

// Debuggers and Resource Monitor pause a process with these. The documented calls take one thread at a time.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> i32;
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A hidden console of its own keeps the user's Ctrl-C from a helper and from all that it starts.
pub(crate) fn keep_from_the_terminal(helper: &mut Command) {
    helper.creation_flags(CREATE_NO_WINDOW);
}

pub(crate) fn leave_the_terminal() {}

pub(crate) fn wake_up(_supervisor: &Child) {}

/// Few users may make links. A file is then copied, and a folder left out.
pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
    let real = at.parent().unwrap_or(at).join(target);
    if real.is_dir() {
        return symlink_dir(target, at).map_err(|_| io::ErrorKind::PermissionDenied.into());
    }
    symlink_file(target, at).or_else(|_| std::fs::copy(real, at).map(drop))
}

pub(crate) fn open_plain_file(path: &Path) -> io::Result<std::fs::File> {
    std::fs::File::open(path)
}

pub(crate) fn is_wrong_format(error: &io::Error) -> bool {
    matches!(
        error.raw_os_error().map(i32::cast_unsigned),
        Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH)
    )
}

pub(crate) struct ProcessTree {
    /// Closing it kills the program, which also happens if this process is killed.
    job: Arc<OwnedHandle>,
    first: Option<Child>,
    suspended: HashMap<u32, OwnedHandle>,
}

impl ProcessTree {
    pub(crate) fn spawn(command: &mut Command, memory_limit: u64) -> io::Result<Self> {
        let job = new_job(memory_limit)?;
        // Suspended, it cannot start a child before it is in the job.
        let mut first = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), first.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            first.kill()?;
            return Err(error);
        }
        // SAFETY: the handle is open.
        unsafe { NtResumeProcess(first.as_raw_handle()) };
        Ok(Self {
            job: job.into(),
            first: Some(first),
            suspended: HashMap::new(),
        })
    }
}

impl RunningProgram for ProcessTree {
    fn follow(&mut self, tell: Tell) {
        let job = self.job.clone();
        let first = self.first.take();
        thread::spawn(move || {
            if let Some(Ok(status)) = first.map(|mut first| first.wait()) {
                tell(TreeEvent::FirstEnded(status));
            }
            while !processes_in(&job).is_empty() {
                thread::sleep(Duration::from_millis(10));
            }
            tell(TreeEvent::AllEnded);
        });
    }

    /// Windows does not tell how long a thread has waited for a core.
    fn census(&self) -> Census {
        let processes = processes_in(&self.job);
        let memory_bytes = processes.iter().filter_map(|&id| working_set(id)).sum();
        Census {
            processes: processes.len(),
            memory_bytes,
            threads: Vec::new(),
        }
    }

    /// Suspensions add up, so each process gets only one. This repeats for any that was just being started.
    fn pause(&mut self) {
        for _ in 0..MAX_PAUSE_ROUNDS {
            let before = self.suspended.len();
            for id in processes_in(&self.job) {
                if !self.suspended.contains_key(&id)
                    && let Some(process) = open(id, PROCESS_SUSPEND_RESUME)
                {
                    // SAFETY: the handle is open.
                    unsafe { NtSuspendProcess(process.as_raw_handle()) };
                    self.suspended.insert(id, process);
                }
            }
            if self.suspended.len() == before {
                return;
            }
        }
    }

    fn resume(&mut self) {
        for (_, process) in self.suspended.drain() {
            // SAFETY: the handle is open.
            unsafe { NtResumeProcess(process.as_raw_handle()) };
        }
    }

    fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        self.resume();
    }
}

fn new_job(memory_limit: u64) -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the defaults, and the result is a new handle or null.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        JobMemoryLimit: usize::try_from(memory_limit + COMMIT_BEYOND_LIMIT).unwrap_or(usize::MAX),
        ..Default::default()
    };
    // Without the second flag, a crash waits for somebody to close its dialog.
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_JOB_MEMORY;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&limits) as u32;
    // SAFETY: the pointer and the size are those of the structure that this class takes.
    let is_set = unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
    } != 0;
    if is_set {
        Ok(job)
    } else {
        Err(io::Error::last_os_error())
    }
}

fn processes_in(job: &OwnedHandle) -> Vec<u32> {
    /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
    #[repr(C)]
    struct List {
        assigned: u32,
        listed: u32,
        ids: [usize; MAX_LISTED],
    }
    let mut list = List {
        assigned: 0,
        listed: 0,
        ids: [0; MAX_LISTED],
    };
    let class = JobObjectBasicProcessIdList;
    let size = size_of::<List>() as u32;
    // SAFETY: the pointer and the size are those of `list`. A list that is too long is cut short.
    unsafe {
        QueryInformationJobObject(
            job.as_raw_handle(),
            class,
            (&raw mut list).cast(),
            size,
            ptr::null_mut(),
        )
    };
    list.ids
        .iter()
        .take(list.listed as usize)
        .map(|&id| id as u32)
        .collect()
}

/// `None` if it has ended.
fn open(id: u32, access: u32) -> Option<OwnedHandle> {
    // SAFETY: the result is a new handle or null.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)) }
        .try_into()
        .ok()
}

fn working_set(id: u32) -> Option<u64> {
    let process = open(id, PROCESS_QUERY_INFORMATION | PROCESS_VM_READ)?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of::<PROCESS_MEMORY_COUNTERS>() as u32;
    // SAFETY: the pointer and the size are those of `counters`.
    let is_read =
        unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) } != 0;
    is_read.then_some(counters.WorkingSetSize as u64)
}
