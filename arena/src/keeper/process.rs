//! What runs in a keeper's own process.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read, Write, stdin, stdout};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{End, ExitReport, LaunchSpec, system};
use crate::entrant::SEARCH_PATH;

const OUTPUT_KEPT: usize = 4 << 10;
const MAX_OUTPUT: usize = 8 << 20;
const MAX_PROCESSES: usize = 64;
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Reads its orders from standard input, and keeps one program. `on_signal` is given what to call on SIGTERM.
pub fn keep(on_signal: impl FnOnce(Box<dyn Fn() + Send>)) -> io::Result<()> {
    let orders: LaunchSpec =
        serde_json::from_str(&stdin().lines().next().ok_or(io::ErrorKind::UnexpectedEof)??)?;
    let (ends, heard) = channel();
    let (signalled, closed) = (ends.clone(), ends.clone());
    on_signal(Box::new(move || drop(signalled.send(End::Failed("stopped from outside".into())))));
    let runner = thread::spawn(move || {
        let _ = io::copy(&mut stdin(), &mut io::sink());
        let _ = closed.send(End::Stopped);
    });

    let report = match launch(&orders, ends) {
        Ok((mut child, output)) => {
            let end = watch(&orders, &mut child, &heard);
            system::kill_all(&mut child);
            ExitReport { end, output: system::output_after_kill(output) }
        }
        Err(error) => ExitReport {
            end: End::NotStarted(format!("{}: {error}", orders.executable.display())),
            output: String::new(),
        },
    };
    let reported = writeln!(stdout(), "{}", serde_json::to_string(&report)?);
    // The runner uses the folder until it lets go, and if it was killed, nobody else will remove it.
    let _ = runner.join();
    let _ = std::fs::remove_dir_all(&orders.scratch);
    reported
}

fn launch(orders: &LaunchSpec, ends: Sender<End>) -> io::Result<(Child, JoinHandle<String>)> {
    if !orders.executable.is_absolute() {
        return Err(io::Error::other(format!("no such command in {SEARCH_PATH}")));
    }
    let (output, sink) = io::pipe()?;
    let mut command = Command::new(&orders.executable);
    command
        .args(&orders.arguments)
        .current_dir(&orders.working)
        .stdin(Stdio::null())
        .stdout(sink.try_clone()?)
        .stderr(sink);
    command
        .env_clear()
        .env("PATH", SEARCH_PATH)
        .env("LANG", "C.UTF-8")
        .env("HOME", &orders.working)
        .env("TMPDIR", &orders.working);
    // Little starts on Windows without this.
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    system::own_process_group(&mut command);
    let tail = thread::spawn(move || tail(output, &ends));
    Ok((system::spawn(command, orders)?, tail))
}

fn tail(mut output: PipeReader, ends: &Sender<End>) -> String {
    let (mut kept, mut total, mut buffer) = (VecDeque::new(), 0, vec![0; 64 << 10]);
    while total <= MAX_OUTPUT
        && let Ok(count @ 1..) = output.read(&mut buffer)
    {
        total += count;
        kept.extend(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(OUTPUT_KEPT));
    }
    if total > MAX_OUTPUT {
        let _ = ends.send(End::OutputFlood);
    }
    String::from_utf8_lossy(kept.make_contiguous()).into_owned()
}

fn watch(orders: &LaunchSpec, child: &mut Child, heard: &Receiver<End>) -> End {
    loop {
        if let Ok(end) = heard.recv_timeout(LOOK_EVERY) {
            return end;
        }
        let (status, (processes, bytes)) = (child.try_wait().ok().flatten(), system::census());
        match status {
            Some(status) if !status.success() => {
                return heard.try_recv().unwrap_or(End::Failed(status.to_string()));
            }
            // A script may start the real program in the background, and leave.
            Some(_) if processes == 0 => return End::Exited,
            _ if processes > MAX_PROCESSES => return End::ProcessFlood,
            _ if bytes > orders.memory_mb << 20 => return End::MemoryFlood(orders.memory_mb),
            _ => {}
        }
    }
}
