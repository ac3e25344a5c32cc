//! End-to-end tests of the real binary, on Linux. `tests/portable/` has those for every system.
#![cfg(target_os = "linux")]

mod broken_programs;
mod browser;
mod browser_play;
mod class;
mod class_pages;
mod commands;
mod crashes;
mod eval;
mod fairness;
mod files;
mod findings;
mod hand_ins;
mod harness;
mod join;
mod kata;
mod manual;
mod outside;
mod playoff;
mod pty;
mod review;
mod runtimes;
mod sandbox;
mod screens;
mod seats;
mod series;
mod serve;
mod shares;
mod standings;
mod steady_pages;
mod storage;
mod students;
mod tournaments;
mod updates;
mod users;
mod web;
