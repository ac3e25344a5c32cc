//! The `battleship` program.

fn main() {}
