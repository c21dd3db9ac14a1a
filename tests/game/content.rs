//! Loading content: patches, and faults.

use std::fs;

use gehennom::{Content, Mod};

use crate::support::*;

fn fault(text: &str) -> String {
    Mod::from_text("my.ron", text).and_then(|entries| Content::load(vec![entries])).err().unwrap().to_string()
}

#[test]
fn a_known_id_patches_only_its_fields_and_like_copies_another_entry() {
    let mut play = Play::arena_with(
        r#"Mod(id: "blue_lights", name: "Blue lights"),
           Monster(id: "blue_light", like: "yellow_light", name: "blue light", speed: 24),
           Monster(id: "jackal", speed: 36),"#,
    );
    play.run("create 70 10 jackal; create 41 10 Blue Light; wait");
    assert_eq!(play.truth().monsters.iter().map(|monster| monster.points).collect::<Vec<_>>(), [36, 24]);
    assert!(play.run("wait").said("The blue light explodes") && play.is("blind"));
}

#[test]
fn a_fault_is_given_with_its_file_line_column_and_cause() {
    let cases = [
        (
            "[\n Monster(id: \"jackal\", sped: 1),\n]",
            "my.ron:2:24: there is no field `sped` here; did you mean `speed`?",
        ),
        (
            "[Monster(id: \"jackal\",\n  sprite: \"jakal\")]",
            "my.ron:2:12: there is no sprite `jakal`; did you mean `jackal`?",
        ),
        (
            "[Monstre(id: \"x\")]",
            "my.ron:1:2: expected an entry such as `Monster(id: ...)`; did you mean `Monster`?",
        ),
        ("[Monster(id: \"x\", like: \"newtt\")]", "my.ron:1:25: `like` names `newtt`"),
        ("[Monster(id: \"newt\", hp: \"0d0\")]", "`0d0` is not dice"),
        ("[Monster(id: \"newt\", hp: \"9999999d9\")]", "`9999999d9` is not dice"),
        ("[Monster(id: \"x\", name: \"x\")]", "my.ron:1:2: in `x`: Unexpected missing field"),
        ("[Rules(id: \"rules\", force: (chance: (1, 0)))]", "(1, 0) is not a chance"),
        ("[Sprite(id: \"x\", rows: [\"k\"])]", "my.ron:1:2: in `x`: a sprite has 16 or 24 rows"),
        ("[Monster(id: \"newt\"", "my.ron:"),
        ("", "my.ron:1:1: the file is empty"),
    ];
    for (text, expected) in cases {
        assert!(fault(text).contains(expected), "{}", fault(text));
    }
}

#[test]
fn every_fault_of_a_run_is_reported() {
    assert_eq!(fault(r#"[Monster(id: "newt", sped: 1), Item(id: "dagger", wieght: 1)]"#).lines().count(), 2);
}

#[test]
fn deep_nesting_is_refused_before_it_is_parsed() {
    assert!(fault(&"Some(".repeat(200_000)).contains("nested more than 32 deep"));
}

#[test]
fn a_folder_works_however_its_files_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let patch = |id: &str| format!("[\r\n  Monster(id: \"{id}\", name: \"renamed {id}\"), // é\r\n]\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", patch("fox")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("a é.RON"), format!("\u{feff}{}", patch("newt"))).unwrap();
    fs::write(folder.path().join("b.ron"), utf16).unwrap();
    fs::write(folder.path().join("._b.ron"), [0, 5, 22, 7]).unwrap();
    fs::write(folder.path().join("b.ron~"), "broken").unwrap();
    let mut play = Play::of(&Content::load(vec![Mod::open(folder.path()).unwrap()]).unwrap(), &valkyrie(1));
    play.run("arena; create 1 1 newt; create 2 2 fox");
    assert!(play.monster("renamed newt").is_some() && play.monster("renamed fox").is_some());
}
