use std::fs;

use gehennom_testkit::*;

use super::png;
use crate::process::Sandbox;

#[test]
fn a_new_mod_passes_check_is_met_by_name_and_is_never_written_over() {
    let sandbox = Sandbox::new();
    assert!(sandbox.output("mod new Marsh").contains("gehennom mod try marsh_toad"));
    let checked = sandbox.run("check marsh", "");
    assert!(
        checked.err.is_empty() && checked.out.contains("marsh 0.1: adds 1 monster, 1 article, 1 sprite"),
        "{}",
        checked.out
    );
    for id in ["marsh_toad", "marsh"] {
        assert_eq!(
            sandbox.run(&format!("mod try {id} --headless"), "").replies()[0]["monsters"][0]["name"],
            "marsh toad"
        );
    }
    sandbox
        .write("mods/Marsh/mod.ron", "mine")
        .run("mod new Marsh", "")
        .assert_failed(1, &["exists already"]);
    assert_eq!(fs::read(sandbox.path("mods/Marsh/mod.ron")).unwrap(), b"mine");
    sandbox.output("mod new ./here");
    sandbox.output("check here");
}

#[test]
fn any_kind_of_entry_can_be_tried() {
    let sandbox = Sandbox::new();
    let cases = [
        ("wand_of_fire", "/inventory", "wand"),
        ("bear_trap", "/messages", "Bear trap"),
        ("blind", "/hero/conditions", "blind"),
        ("rogue", "/hero/role", "Rogue"),
        ("gehennom", "/place/name", "Valley"),
        ("crypt", "/map", "@"),
        ("sunken_chapel", "/place/name", "The Nave"),
        ("frost_light", "/monsters", "frost light"),
    ];
    for (id, pointer, words) in cases {
        let reply = &sandbox.run(&format!("mod try {id} --headless"), "").replies()[0];
        assert!(reply.pointer(pointer).unwrap().to_string().contains(words), "{id}: {reply}");
    }
    sandbox.run("mod try jakal --headless", "").assert_failed(1, &["did you mean `jackal`?"]);
}

#[test]
fn a_mod_whose_entries_were_all_removed_is_tried_in_an_empty_arena() {
    let sandbox = Sandbox::new();
    let monster = |id: &str| format!(r#"Monster(id: "{id}", like: "newt", name: "{id}")"#);
    sandbox
        .write("one.ron", format!("[{}]", monster("two")))
        .write("two.ron", format!("[{}]", monster("one")));
    sandbox.write("zap.ron", r#"[Monster(id: "one", remove: true), Monster(id: "two", remove: true)]"#);
    let reply =
        &sandbox.run("mod try one --mod one.ron --mod two.ron --mod zap.ron --headless", "").replies()[0];
    assert_eq!(reply["place"]["name"], "The Arena");
}

#[test]
fn show_says_who_set_each_field_and_what_it_prints_loads() {
    let sandbox = Sandbox::new();
    sandbox.write("quick.ron", "[\nMonster(id: \"jackal\", speed: 18,\ntraits: Add([Flies]))]");
    let shown = sandbox.output("mod show Jackal --mod quick.ron");
    let line = |start: &str| {
        shown.lines().find(|line| line.trim().starts_with(start)).unwrap_or_else(|| panic!("{shown}"))
    };
    assert!(
        line("speed: 18,").ends_with("// quick (quick.ron:2:30)")
            && line("Flies,").ends_with("// quick (quick.ron:3:14)")
    );
    assert!(line("level: 0,").contains("// base (base/monsters/beasts.ron:") && line("Sprite(") == "Sprite(");
    sandbox.write(
        "copy.ron",
        format!("[{shown}{}]", sandbox.output("mod show rules") + &sandbox.output("mod show short_climb")),
    );
    sandbox.output("check copy.ron");
    assert_eq!(sandbox.output("mod show quick --mod quick.ron"), shown);
    assert!(sandbox.output("mod show nethack_36").starts_with("Rules("));
}

#[test]
fn the_exported_base_game_is_commented_and_as_a_mod_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.output("mod export base copy");
    assert!(fs::read_to_string(sandbox.path("copy/rules.ron")).unwrap().starts_with("// "));
    let play =
        |flags| sandbox.run(&format!("headless --seed 3 {flags}"), "move e\nsearch\n".repeat(50)).replies();
    assert_eq!(play("--mod copy"), play(""));
    assert_eq!(sandbox.run("check copy", "").err, "");
    sandbox
        .write("copy/rules.ron", "mine")
        .run("mod export base copy", "")
        .assert_failed(1, &["rules.ron: it exists already"]);
}

#[test]
fn the_sheet_starts_with_the_mods_own_sprites() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my.ron", r#"[Sprite(id: "own", image: "own.png")]"#)
        .write("own.png", png(16, [9, 250, 9, 255]));
    sandbox.output("mod sheet out.png --mod my.ron");
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(sandbox.path("out.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    assert_eq!(bytes.as_chunks().0[40 * width + 58], [9, 250, 9, 255]);
}

#[test]
fn the_odds_follow_the_mods_figures_and_levels() {
    let sandbox = Sandbox::new();
    let odds = |entries: &str| {
        let table = sandbox.write("my.ron", format!("[{entries}]")).output("odds --mod my.ron");
        table.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(
        odds(r#"Rules(id: "rules", force: (exempt_deepest: 4))"#)
            .ends_with("level 22 40.3 36.0 32.1 Climbs for a 90% chance 56 47 40")
    );
    // Level 2 takes two tries on average, and level 1 one.
    let coin = r#"Rules(id: "rules", force: (chance: (1, 2), limits: (lawful: 0))), Branch(id: "gehennom", levels: "2")"#;
    assert!(odds(coin).contains("Mean climbs from level 2 3.0"));
    assert!(odds(r#"Rules(id: "rules", force: (chance: (1, 1)))"#).ends_with("never never never"));
    assert!(
        odds(r#"Rules(id: "rules", force: (chance: (65534, 65535), limits: (lawful: 20)))"#)
            .contains("over 100000")
    );
    assert!(
        odds(r#"Branch(id: "gehennom", traits: Take([MysteriousForce]))"#)
            .contains("No branch has the force")
    );
}

#[test]
fn the_encyclopedia_is_free_finds_by_any_name_and_reads_a_mods_article() {
    let mut play = Play::arena_with(
        r#"Article(id: "tea", title: "Tea", also: ["cuppa"], text: ["Hot, and brown."]), Article(id: "newt", text: Add(["Also tasty."]))"#,
    );
    for (words, expected) in [
        ("a CUPPA", "Hot, and brown."),
        ("newts", "Also tasty."),
        ("force", "mysterious force"),
        ("jakal", "did you mean `jackal`?"),
        ("dragon", "That could be: "),
    ] {
        assert!(play.run(&format!("lookup {words}")).said(expected), "{:?}", play.heard);
    }
    assert_eq!(play.turn(), 1);
}
