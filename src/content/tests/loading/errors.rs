use gehennom_content::{Content, Mod};

use crate::ASSETS;

/// What is wrong with a file called `my.ron`.
#[track_caller]
fn fault(text: &str) -> String {
    let loaded = Mod::from_text("my.ron", text).and_then(|entries| Content::load(ASSETS, vec![entries]));
    loaded.err().unwrap_or_else(|| panic!("no fault was found in {text}")).to_string()
}

/// The first line of each fault.
#[track_caller]
fn headlines(text: &str) -> Vec<String> {
    fault(text).split("\n\n").map(|problem| problem.lines().next().unwrap().to_owned()).collect()
}

#[test]
fn an_error_has_its_place_its_line_a_caret_and_a_hint() {
    assert_eq!(
        fault("[\n  Monster(id: \"jackal\", sped: 1),\n]"),
        "my.ron:2:25: there is no field `sped` here; did you mean `speed`?\n\
         2 |   Monster(id: \"jackal\", sped: 1),\n  |                         ^^^^"
    );
}

#[test]
fn a_long_line_is_clipped_round_the_fault() {
    let padding = "Monster(id: \"newt\"), ".repeat(500);
    let error = fault(&format!("[{padding}Monster(id: \"newt\", name: \"é\", sped: 1), {padding}]"));
    let [headline, line, carets] = error.lines().collect::<Vec<_>>()[..] else { panic!("{error}") };
    assert!(
        headline.starts_with("my.ron:1:10533:")
            && line.chars().count() < 110
            && line.matches('…').count() == 2
    );
    assert!(line.chars().skip(carets.find('^').unwrap()).collect::<String>().starts_with("sped"));
}

/// Each case has one fault, which starts at its `§`.
#[test]
fn each_fault_is_pointed_at_and_explained() {
    let cases = [
        (r#"§Monstre(id: "x")"#, "did you mean `Monster`?"),
        (r#"§Monster(speed: 1)"#, "needs an `id`"),
        (r#"Monster(id: §"Big Dog")"#, "as in `big_dog`"),
        (
            r#"Monster(id: §"jakal", speed: 1)"#,
            "needs a `like`, or else `name`, `symbol`, `sprite`, `level`, `ac`",
        ),
        (r#"Monster(id: §"jakal", speed: 1)"#, "did you mean `jackal`?"),
        (r#"Monster(id: "newt", sprite: §"jakal")"#, "there is no sprite `jakal`; did you mean `jackal`?"),
        (r#"Monster(id: "newt", speed: 1, §speed: 2)"#, "given twice"),
        (r#"Monster(id: "newt", speed: §"fast")"#, "expected a whole number"),
        (r#"Monster(id: "newt", speed: §300)"#, "out of range"),
        (r#"Monster(id: "newt", speed: §-1)"#, "out of range"),
        (r#"Monster(id: "newt", speed: §1.5)"#, "whole number"),
        (r#"Monster(id: "newt", name: §eft)"#, "expected quotes, as in `\"eft\"`"),
        (r#"Monster(id: "newt", name: §"")"#, "a name is 1 to 80"),
        (r#"Monster(id: "newt", symbol: §"d")"#, "single quotes"),
        (r#"Monster(id: "newt", size: §Vast)"#, "the choices are Tiny, Small"),
        (r#"Monster(id: "newt", traits: [Warm, §Fliess])"#, "did you mean `Flies`?"),
        (r#"Monster(id: "newt", traits: Add([§flies]))"#, "did you mean `Flies`?"),
        (r#"Monster(id: "newt", hp: §"0d0")"#, "`0d0` is not dice"),
        (r#"Monster(id: "newt", attacks: [(kind: Bite, damage: §"9999999d9")])"#, "`9999999d9` is not dice"),
        (r#"Monster(id: "newt", attacks: [§(damage: "1")])"#, "`kind` is missing"),
        (r#"Monster(id: "newt", attacks: [(§knid: Bite)])"#, "did you mean `kind`?"),
        (r#"Monster(id: "newt", §glow: (radius: 1))"#, "`colour` is missing"),
        (
            r#"Monster(id: "newt", traits: Take([§Flies]))"#,
            "cannot be taken, because it is not in `traits` of monster `newt`",
        ),
        (r#"Monster(id: "newt", speed: §Add([1]))"#, "is not one"),
        (r#"Monster(id: "newt", traits: §Add(Flies))"#, "takes a list"),
        (r#"Monster(id: "x", like: §"newtt")"#, "did you mean `newt`?"),
        (r#"Monster(id: "a", like: "b"), Monster(id: "b", like: §"a")"#, "cycle: a is like b is like a"),
        (r#"Monster(id: "a", like: §"a")"#, "cycle: a is like a"),
        (r#"Monster(id: §"nwet", remove: true)"#, "no monster `nwet` to remove; did you mean `newt`?"),
        (
            r#"§Map(id: "castle", remove: true)"#,
            "map `castle` is removed, but branch `dungeon` still uses it at base/dungeon.ron:",
        ),
        (r#"§Rules(id: "rules", remove: true)"#, "the game itself uses it"),
        (r#"§Sprite(id: "stairs_up", remove: true)"#, "the game itself uses it"),
        (
            r#"Monster(where: (traits: §[Undaed]), speed: 1)"#,
            "no monster matches this; did you mean `Undead`?",
        ),
        (r#"Item(where: (class: [Potion, §Scrol]), weight: 1)"#, "did you mean `Scroll`?"),
        (r#"Monster(where: (id: ["jackal", §"nwet"]), ac: 1)"#, "newt"),
        (r#"Monster(where: (symbol: 'd'), traits: Take([§Flys]))"#, "no selected entry has it"),
        (r#"Monster(id: "newt", traits: [§Add(Flies)])"#, "round the whole list"),
        (r#"Monster(id: "newt", traits: §Remove([Flies]))"#, "`Take([..])`"),
        (r#"Monster(id: "newt", when_eaten: [Damage(§"1d4")])"#, "a field's name"),
        ("Monster(id: §\"jackal, speed: 3),\nMonster(id: \"newt\")", "no closing quote"),
        (r#"Monster(where: (§symbl: 'd'), speed: 1)"#, "did you mean `symbol`?"),
        (r#"Rules(id: "rules", force: (chance: §(1, 0)))"#, "(1, 0) is not a chance"),
        (r#"Rules(id: "rules", force: (limits: (§lawfull: 1)))"#, "did you mean `lawful`?"),
        (r##"Palette(id: "p", colours: {'a': "#000000", §'a': "#ffffff"})"##, "given twice"),
        (r#"§Palette(id: "palette", colours: Take(['k']))"#, "this breaks sprite `"),
        (r#"Sprite(id: "x", rows: §["k"])"#, "16 or 24 rows"),
        (r#"Map(id: "m", rows: ["<...", §"..", "...>"])"#, "ragged"),
        (r#"Map(id: "m", rows: ["<.|§.>"])"#, "disconnected"),
        (r#"Map(id: "m", rows: ["<.§Q>"])"#, "not in the legend"),
        (
            r#"Map(id: "m", rows: ["..."]), Branch(id: "dungeon", layout: §Drawn("m"), landmarks: []), Scenario(where: (), dungeon: [(branch: "gehennom")], start: (branch: "gehennom"), goal: None, amulet_at: None)"#,
            "needs one `<`",
        ),
        (r#"Monster(id: "newt", triggers: [(on: §Equip, effects: [])])"#, "only to an item"),
        (
            r#"Monster(id: "newt", triggers: [(on: Hit, effects: [Count(§"rage", "1")])])"#,
            "no counter `rage`",
        ),
        (r#"Monster(id: "newt", speed: 1 §ac: 2)"#, "expected a comma"),
        (r#"Monster(id: "newt", name: §“eft”)"#, "quotes must be plain"),
        (r#"Monster§(id: "newt", speed: 1"#, "never closed"),
        (r#"Mod(id: "x", needs: [§"absent"])"#, "needs the mod `absent`"),
        (r#"Mod(id: "x", §nmae: "y")"#, "did you mean `name`?"),
    ];
    let misses = cases.into_iter().filter_map(|(entries, words)| {
        let column = 2 + entries.chars().position(|letter| letter == '§').unwrap();
        let found = headlines(&format!("[{}]", entries.replace('§', "")));
        let is_right = found.len() == 1
            && found[0].starts_with(&format!("my.ron:1:{column}: "))
            && found[0].contains(words);
        (!is_right).then(|| format!("{entries} ({column})\n    {found:?}"))
    });
    let misses: Vec<_> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
    assert!(fault("// nothing\n").starts_with("my.ron:1:1: the file is empty"));
}

#[test]
fn one_run_reports_every_fault_of_every_stage_in_order() {
    let found = headlines(
        r#"[
        Monster(id: "newt", sped: 1,
            hp: "0d0",
            traits: [Fliess,
                Warmm]),
        Item(id: "dagger", traits: Take([Silver])),
        Map(id: "m", rows: ["<|>"]),
        Monster(id: "eft", like: "nothing"),
        Monster(id: "child", like: "newt"), Monster(id: "orphan", like: "eft"),
    ]"#,
    );
    let lines: Vec<_> = found.iter().map(|headline| headline.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["2", "3", "4", "5", "6", "7", "8"], "{found:#?}");
}

#[test]
fn past_a_limit_it_is_refused() {
    let many = |count: usize, entry: &str| {
        format!("[{}]", (0..count).map(|n| entry.replace('§', &n.to_string())).collect::<String>())
    };
    let bulky = format!(r#"[Article(id: "a", text: {:?}),"#, vec!["x".repeat(3_900); 100]);
    let cases = [
        ("Some(".repeat(200_000), "nested more than 32 deep"),
        (" ".repeat(17 << 20), "larger than 16 MiB"),
        (format!(r#"[Monster(id: "newt", name: "{}")]"#, "x".repeat(5_000)), "at most 4000 bytes"),
        (format!(r#"[Monster(id: "newt", traits: [{}])]"#, "Warm,".repeat(20_000)), "at most 10000"),
        (many(70_000, r#"Counter(id: "c§"),"#), "at most 65535 entries"),
        (bulky + &many(1_000, r#"Article(id: "b§", like: "a"),"#)[1..], "copy and compare more than"),
        (many(5_000, r#"Monster(id: "m§", like: "newt", sped: 1),"#), "there may be more"),
    ];
    for (text, words) in cases {
        assert!(fault(&text).contains(words), "{words}");
    }
}
