//! The headless protocol: a command a line in, a JSON line out.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use super::reply::{self, Shown};
use crate::sim::{Game, Setup};
use crate::store::save_game;

const LONGEST_LINE: u64 = 1 << 16;

pub fn run(mut game: Game, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut send =
        |reply: serde_json::Result<String>| writeln!(output, "{}", reply?).and_then(|()| output.flush());
    send(reply::of_view(&game, Shown::Everything))?;
    let mut line = Vec::new();
    loop {
        line.clear();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let outcome = if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err("the line is too long".to_owned())
        } else {
            let text = str::from_utf8(&line).map_err(|_| "the line is not UTF-8 text".to_owned());
            text.and_then(|text| obey(&mut game, text.trim_start_matches('\u{feff}').trim()))
        };
        send(outcome.map_or_else(|error| reply::of_error(&error), |shown| reply::of_view(&game, shown)))?;
    }
}

fn obey(game: &mut Game, line: &str) -> Result<Shown, String> {
    let (verb, rest) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
    match (verb.to_lowercase().as_str(), rest) {
        ("save", "") => Err("usage: save FILE".to_owned()),
        ("save", file) => {
            save_game(game, Path::new(file)).map(|()| Shown::NoNews).map_err(|error| error.to_string())
        }
        ("new", "") => {
            let setup = Setup { seed: game.setup().seed.wrapping_add(1), ..game.setup().clone() };
            game.restart(&setup).map(|()| Shown::Everything).map_err(|error| error.to_string())
        }
        ("new", _) => Err("usage: new".to_owned()),
        _ => {
            let command = line.parse().map_err(|error: crate::ParseError| error.to_string())?;
            game.apply(command).map(|()| Shown::Everything).map_err(|error| error.to_string())
        }
    }
}
