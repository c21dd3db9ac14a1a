//! The game's data is embedded in the binary, so a change to it must trigger a rebuild.

fn main() {
    println!("cargo:rerun-if-changed=assets");
    println!("cargo:rerun-if-changed=config");
}
