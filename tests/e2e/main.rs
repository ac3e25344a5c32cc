//! End-to-end tests of the real binary.
#![cfg(unix)]

mod broken_programs;
mod browser;
mod commands;
mod crashes;
mod files;
mod harness;
mod join;
mod kata;
mod manual;
mod outside;
mod pty;
mod screens;
mod seats;
mod serve;
mod shares;
mod storage;
mod tournaments;
mod users;
mod web;
