//! One save and one replay of each format, which must open in every later release. They are never
//! made again: a change that breaks them needs a migration.

use std::fs;
use std::path::Path;

use gehennom::Replay;
use serde_json::Value;

use crate::process::Sandbox;

fn with_fixtures(format: u32) -> Sandbox {
    let (sandbox, folder) = (
        Sandbox::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}")),
    );
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    sandbox
}

/// Whether `now` says all that `then` did. A later release may say more.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

/// Replies of the fixtures' game as it was played: each the last of its turn, and the last the save's.
fn replies(sandbox: &Sandbox) -> Vec<Value> {
    let lines = fs::read_to_string(sandbox.path("replies.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_save_of_format_1_opens_at_its_question_and_plays_on() {
    let sandbox = with_fixtures(1);
    let script =
        format!("answer e\n{}goto gehennom 4\n{}truth", "search\n".repeat(20), "search\n".repeat(20));
    let now = sandbox.run("headless --load hero.save", script).replies();
    assert!(covers(&now[0], replies(&sandbox).last().unwrap()), "{}", now[0]);
    assert!(
        now.iter().all(|reply| reply["ok"] == true) && now[1]["messages"].to_string().contains("blue light")
    );
    assert!(now[42]["turn"].as_i64() > now[0]["turn"].as_i64());
}

#[test]
fn a_replay_of_format_1_shows_what_was_played() {
    let sandbox = with_fixtures(1);
    for then in replies(&sandbox) {
        let now = &sandbox.run(&format!("replay game.replay --at {}", then["turn"]), "").replies()[0];
        assert!(covers(now, &then), "{now}");
    }
    let mut replay = Replay::open(&sandbox.path("game.replay")).unwrap();
    // Rules that claim to be the same must do the same; otherwise raise their revision.
    if replay.take_over().is_ok() {
        assert_eq!(replay.verify(), Ok(()));
    }
    assert!(replay.damage().is_none() && (0..replay.moments()).all(|moment| replay.seek(moment).is_ok()));
    assert_eq!(sandbox.run("replay game.replay --export out.gif --speed 64", "").status, Some(0));
}
