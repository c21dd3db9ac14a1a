//! Mods: their patches, errors, files, behaviour and tools.

mod errors;
mod examples;
mod files;
mod maps;
mod patches;
mod reference;
mod reload;
mod tools;
mod triggers;

use std::fs;

use gehennom::{Content, Mod};

use crate::process::Sandbox;

/// What is wrong with a file called `my.ron`.
#[track_caller]
fn fault(text: &str) -> String {
    let loaded = Mod::from_text("my.ron", text).and_then(|entries| Content::load(vec![entries]));
    loaded.err().unwrap_or_else(|| panic!("no fault was found in {text}")).to_string()
}

/// The first line of each fault.
#[track_caller]
fn headlines(text: &str) -> Vec<String> {
    fault(text).split("\n\n").map(|problem| problem.lines().next().unwrap().to_owned()).collect()
}

fn png(side: u32, colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&colour.repeat((side * side) as usize)).unwrap();
    bytes
}

impl Sandbox {
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Its standard output, once it is known to have gone well.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments, "");
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
        outcome.out
    }
}
