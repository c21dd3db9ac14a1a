//! Hot reload, over the headless protocol.

use crate::process::Sandbox;

const FLAGS: &str = "--seed 1 --role valkyrie --no-pet --mod my.ron";

fn eft(fields: &str) -> String {
    format!(r#"[Monster(id: "eft", like: "newt", {fields})]"#)
}

#[test]
fn a_wizard_game_follows_its_mod_keeps_the_last_good_one_and_its_replay_verifies() {
    let sandbox = Sandbox::new();
    let mut game = sandbox
        .write("my.ron", eft(r#"name: "eft", speed: 0"#))
        .converse(&format!("{FLAGS} --wizard --keep --record my.replay"));
    assert_eq!(game.say("arena; create 60 10 eft; wait; wait")["monsters"][0]["pos"][0], 60);

    sandbox.write("my.ron", eft(r#"name: "swift eft", speed: 24"#));
    let monster = game.say("wait; wait")["monsters"][0].clone();
    assert_eq!((&monster["name"], &monster["pos"][0]), (&"swift eft".into(), &58.into()));

    for (text, words) in [
        (eft("sped: 1"), "my.ron:1:35: there is no field `sped`"),
        ("[]".to_owned(), "still has what the mods now lack"),
    ] {
        sandbox.write("my.ron", text);
        let reply = game.say("wait");
        assert!(
            reply["warnings"].to_string().contains(words) && reply["monsters"][0]["name"] == "swift eft",
            "{reply}"
        );
    }
    sandbox.write("my.ron", eft(r#"name: "third eft""#));
    let last = game.say("wait; wait").clone();
    drop(game);

    let resumed =
        sandbox.run(&format!("headless --keep --load {}", sandbox.files("saves", ".save")[0]), "").replies();
    assert!(
        resumed[0]["turn"] == last["turn"]
            && resumed[0]["monsters"] == last["monsters"]
            && last["monsters"][0]["name"] == "third eft"
    );
    let replay = &sandbox.files("replays", ".replay")[0];
    sandbox.output(&format!("replay {replay} --verify"));
    assert_eq!(
        sandbox.run(&format!("replay {replay} --at 2"), "").replies()[0]["monsters"][0]["name"],
        "eft"
    );
}

#[test]
fn an_ordinary_game_keeps_the_mod_that_it_began_with() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.write("my.ron", eft(r#"name: "eft", speed: 1"#)).converse(FLAGS);
    sandbox.write("my.ron", eft(r#"name: "eft", speed: 22"#));
    assert!(game.say("lookup eft")["messages"].to_string().contains("speed 1,"));
}

#[test]
fn a_drawn_level_is_made_afresh_when_its_map_changes() {
    let sandbox = Sandbox::new();
    let mut game =
        sandbox.write("my.ron", r#"[Map(id: "den", rows: ["<..>"])]"#).converse(&format!("{FLAGS} --wizard"));
    assert!(game.say("visit den")["map"].to_string().contains("@..>"));
    sandbox.write(
        "my.ron",
        r#"[Map(id: "den", rows: ["<.d..>"], legend: {'d': (monster: "wolf", asleep: true)})]"#,
    );
    assert!(game.say("look")["map"].to_string().contains("@.d..>"));
}
