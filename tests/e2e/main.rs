//! End-to-end tests of the real binary.
#![cfg(unix)]

mod commands;
mod harness;
mod join;
mod manual;
mod serve;
