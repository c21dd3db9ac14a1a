//! What players type, and what they get.

use gehennom_testkit::*;

/// The item, as the end of the game reveals it.
fn granted(play: &mut Play, script: &str) -> String {
    let lines = |play: &mut Play| play.run("quit").view().over.as_ref().unwrap().epilogue[0].lines.clone();
    play.again().run("arena; wish wand of wishing; adjust it z");
    let kit: Vec<_> = play.view().inventory.iter().map(|item| item.name.clone()).collect();
    lines(play.run(script))
        .iter()
        .find(|line| !kit.contains(line) && !line.contains("wishing"))
        .map(ToString::to_string)
        .unwrap_or_default()
}

#[test]
fn wishes_are_understood_as_players_type_them() {
    let cases = [
        ("2 blessed scrolls of genocide", "2 blessed scrolls of genocide"),
        ("blessed +2 gray dragon scale mail", "a blessed +2 gray dragon scale mail"),
        (
            "Blessed Greased Fixed +3 Grey Dragon Scale Mail",
            "a blessed greased fixed +3 gray dragon scale mail",
        ),
        ("+2 SDSM", "an uncursed +2 silver dragon scale mail"),
        ("a pair of boots of speed", "an uncursed +0 pair of speed boots"),
        ("fireproof speed boots", "an uncursed fireproof +0 pair of speed boots"),
        ("gloves of power", "an uncursed +0 pair of gauntlets of power"),
        ("two potions of holy water", "2 potions of holy water"),
        ("unholy water", "a potion of unholy water"),
        ("amulet of lifesaving", "an uncursed amulet of life saving"),
        ("life saving", "an uncursed amulet of life saving"),
        ("potion of detect monsters", "an uncursed potion of monster detection"),
        ("scroll of enchant armour", "an uncursed scroll of enchant armor"),
        ("wand of death (0:5)", "a wand of death (5 left)"),
        ("20 poisoned elven arrows", "20 poisoned +0 elven arrows"),
        ("long sword named Excalibur", "the +0 Excalibur"),
        ("dagger named Old Faithful", "a +0 dagger named Old Faithful"),
        ("tin of newt meat", "an uncursed tin of newt meat"),
        ("3 lizard corpses", "an uncursed lizard corpse"),
        ("pickaxe", "an uncursed +0 pick-axe"),
        ("500 zorkmids", "500 gold pieces"),
    ];
    let mut play = Play::new();
    let wrong: Vec<_> = cases
        .into_iter()
        .map(|(words, item)| (words, item, granted(&mut play, &format!("wish {words}"))))
        .filter(|(_, item, got)| item != got)
        .collect();
    assert_eq!(wrong, []);
}

#[test]
fn a_wand_grants_a_modest_wish_and_trims_a_greedy_one() {
    let mut play = Play::new();
    let mut wish = |words: &str| granted(&mut play, &format!("zap z; answer {words}"));
    assert_eq!(wish("blessed +1 gray dragon scale mail"), "a blessed +1 gray dragon scale mail");
    assert_eq!(wish("9 scrolls of genocide"), "an uncursed scroll of genocide");
    assert_eq!(wish("magic lamp").split(" (").next(), Some("an uncursed oil lamp"));
    assert_eq!(wish("+9 axe"), "a +0 axe");
    assert!(wish("the Amulet of Yendor").contains("imitation") && wish("nothing").is_empty());
    assert_odds(4.0 / 6.0, 150, || wish("2 scrolls of genocide").starts_with('2'));
}

#[test]
fn a_wish_that_is_not_understood_is_asked_for_again_with_a_hint() {
    let mut play = Play::arena();
    assert!(
        play.run("wish wand of wishing; zap it; answer lnog sword").said("did you mean long sword")
            && play.view().question.is_some()
    );
    assert!(play.run("answer potion").carries("potion") && play.view().question.is_none());
}
