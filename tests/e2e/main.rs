//! End-to-end tests of the real binary.
#![cfg(unix)]

mod commands;
mod harness;
mod join;
mod kata;
mod manual;
mod pty;
mod screens;
mod serve;
