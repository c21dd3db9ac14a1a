//! Nothing that writes a named file destroys a file of another kind.

use std::fs;

use crate::process::{Outcome, Sandbox};

const LETTER: &str = "Dear diary, today I met a floating eye.\n";
/// Each way of writing, with the file that it writes and its input.
const WRITERS: [(&str, &str, &str); 7] = [
    ("headless --seed 1 --record out.replay", "out.replay", "wait"),
    ("headless --seed 1", "out.save", "save out.save"),
    ("autoplay --policy walk --seed 1 --replays .", "seed-1.replay", ""),
    ("replay game.replay --export cut.replay", "cut.replay", ""),
    ("replay game.replay --export out.gif", "out.gif", ""),
    ("replay game.replay --export out.cast", "out.cast", ""),
    ("mod sheet out.png", "out.png", ""),
];

fn with_a_replay() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("headless --seed 1 --record game.replay", "wait\nsave game.save").replies();
    sandbox
}

fn refuses(outcome: &Outcome, file: &str) -> bool {
    let said = format!("{}{}", outcome.out, outcome.err);
    said.contains(&format!("{file}: this is")) && said.contains("will not be written over it")
}

#[test]
fn a_file_of_another_kind_is_named_and_left_as_it_is() {
    let sandbox = with_a_replay();
    for (arguments, file, input) in WRITERS {
        let ours =
            fs::read(sandbox.path(if file == "out.save" { "game.replay" } else { "game.save" })).unwrap();
        for other in [LETTER.as_bytes(), &ours] {
            assert!(refuses(&sandbox.write(file, other).run(arguments, input), file), "{arguments}");
            assert_eq!(fs::read(sandbox.path(file)).unwrap(), other, "{arguments}");
        }
    }
}

#[test]
fn an_empty_file_is_filled_and_one_of_the_same_kind_is_replaced() {
    let sandbox = with_a_replay();
    for (arguments, file, input) in WRITERS {
        sandbox.write(file, "");
        for _ in 0..2 {
            let outcome = sandbox.run(arguments, input);
            assert!(outcome.status == Some(0) && !refuses(&outcome, file), "{arguments}: {}", outcome.err);
            assert!(sandbox.path(file).metadata().unwrap().len() > 100, "{arguments}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_and_its_target_is_written() {
    let sandbox = with_a_replay();
    std::os::unix::fs::symlink("game.save", sandbox.path("link.save")).unwrap();
    sandbox.run("headless --seed 1", "wait\nwait\nsave link.save").replies();
    assert!(sandbox.path("link.save").is_symlink());
    assert_eq!(sandbox.run("headless --load game.save", "").replies()[0]["turn"], 3);
}
