//! A proxy of our own that cuts and delays, by a seed.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use battleship_engine::Dice;

pub(crate) struct UnsteadyLine {
    /// Its host and port.
    pub(crate) address: String,
    cuts: Arc<AtomicU64>,
}

impl UnsteadyLine {
    /// `server` is a host and a port of this machine.
    pub(crate) fn to(server: &str, seed: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line = Self {
            address: listener.local_addr().unwrap().to_string(),
            cuts: Arc::default(),
        };
        let (server, cuts) = (server.to_owned(), line.cuts.clone());
        thread::spawn(move || {
            for (client, number) in listener.incoming().flatten().zip(0..) {
                let Ok(server) = TcpStream::connect(&server) else {
                    continue;
                };
                let there = (client.try_clone().unwrap(), server.try_clone().unwrap());
                for ((from, to), way) in [there, (server, client)].into_iter().zip(0..) {
                    let (dice, cuts) = (Dice::numbered(seed, 2 * number + way), cuts.clone());
                    thread::spawn(move || carry(from, to, dice, &cuts));
                }
            }
        });
        line
    }

    pub(crate) fn cuts(&self) -> u64 {
        self.cuts.load(SeqCst)
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, mut dice: Dice, cuts: &AtomicU64) {
    let mut buffer = [0; 4096];
    let _ = to.set_nodelay(true);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        let (fate, amount) = (dice.seed() % 30, dice.seed());
        if fate == 0 {
            // The sender gives up and sends it again, and only then does this one arrive.
            let _ = from.shutdown(Shutdown::Both);
        }
        if fate <= 5 {
            thread::sleep(Duration::from_millis(amount % 30));
        }
        let count = if fate == 1 {
            amount as usize % count
        } else {
            count
        };
        if to.write_all(&buffer[..count]).is_err() || fate <= 2 {
            cuts.fetch_add(1, SeqCst);
            break;
        }
    }
    for stream in [from, to] {
        let _ = stream.shutdown(Shutdown::Both);
    }
}
