//! A new folder of `catalogues` is a new language, which cargo would not notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=catalogues");
}
