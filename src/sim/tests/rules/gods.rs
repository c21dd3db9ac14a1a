//! Luck, prayer, altars and fountains.

use gehennom_testkit::*;

const PRAY: &str = "pray; answer yes";

#[test]
fn prayer_takes_three_turns_and_mends_major_trouble_from_a_timeout_of_200() {
    let mut play = Play::arena();
    assert_eq!(
        play.turns(&format!("set record 5; set timeout 200; set hp 5; create 41 10 soldier ant; {PRAY}")),
        3
    );
    assert!(play.said("closes your wounds") && !play.said("stings") && play.truth().timeout > 0);
    play.again().run(&format!("arena; set record 5; set timeout 201; set hp 5; {PRAY}"));
    assert!(!play.said("closes your wounds") && play.truth().luck == -3);
}

#[test]
fn minor_trouble_needs_a_timeout_of_100_and_none_needs_0() {
    let luck = |script: &str| Play::arena().run(&format!("{script}; {PRAY}")).truth().luck;
    let scripts = [
        "set nutrition 140; set timeout 100",
        "set nutrition 140; set timeout 101",
        "set timeout 0",
        "set timeout 1",
    ];
    assert_eq!(scripts.map(luck), [0, -3, 0, -3]);
}

#[test]
fn bad_luck_a_bad_record_and_gehennom_get_no_help() {
    for bar in ["set luck -1", "set record -1", "goto gehennom 3; clear"] {
        let mut play = Play::arena();
        assert!(
            play.run(&format!("set record 5; set timeout 0; set nutrition 30; {bar}; {PRAY}")).is("weak"),
            "{bar}"
        );
    }
    assert!(!Play::arena().run(&format!("set record 5; set timeout 0; set nutrition 30; {PRAY}")).is("weak"));
}

#[test]
fn holy_water_comes_from_prayer_at_ones_own_altar_and_blesses_what_is_dipped() {
    let mut play = Play::arena();
    play.run(&format!("wish neutral altar; wish 2 potions of water; drop it; set timeout 0; {PRAY}; pickup"));
    let water = play
        .view()
        .inventory
        .iter()
        .find(|item| item.name.contains("2 blessed clear potions"))
        .unwrap()
        .letter;
    assert!(play.run(&format!("dip a {water}")).carries("blessed +1 long sword") && !play.carries("2 "));
    play.again().run(&format!("arena; wish chaotic altar; wish water; drop it; set timeout 0; {PRAY}"));
    assert!(play.view().underfoot[0].name.contains("cursed clear") && play.truth().luck < 0);
}

#[test]
fn an_altar_shows_the_blessing_of_what_is_dropped_on_it() {
    let mut play = Play::arena();
    assert!(
        play.run("wish altar; wish cursed apple; drop it").said("darkens")
            && &*play.view().underfoot[0].name == "a cursed apple"
    );
    assert_eq!(play.run("move e; pickup").run("move w; pickup; move e").shown(40, 10), '_');
}

#[test]
fn a_corpse_on_the_altar_is_out_of_a_levitating_hero_s_reach() {
    let mut play = Play::arena();
    play.run("wish altar; wish ogre corpse; drop it; wish ring of levitation; wear it");
    assert_eq!((play.turns("offer"), play.view().underfoot.len()), (0, 1));
}

#[test]
fn a_sacrifice_pays_the_timeout_first_then_raises_luck_and_must_be_fresh() {
    let mut play = Play::arena();
    let offer = "wish ogre corpse; drop it; offer";
    assert_eq!(play.run(&format!("wish altar; set timeout 300; {offer}")).truth().timeout, 300 - 100 - 2);
    assert_eq!(play.run(&format!("set timeout 0; {offer}")).truth().luck, 1);
    assert!(play.run("wish ogre corpse; drop it; set turn 60; offer").said("too old"));
}

#[test]
fn a_first_gift_comes_one_time_in_ten_and_a_valkyries_is_mjollnir() {
    let mut play = Play::new();
    assert_odds(0.1, 400, || {
        play.again()
            .run("arena; wish altar; set xl 3; set timeout 0; wish newt corpse; offer it")
            .said("lays Mjollnir")
    });
}

#[test]
fn another_gods_altar_converts_by_level_and_converts_a_sinner_instead() {
    let mut play = Play::new();
    assert_odds(6.0 / 12.0, 300, || {
        play.again()
            .run("arena; wish lawful altar; set xl 4; wish newt corpse; offer it; look")
            .said("neutral altar")
    });
    play.again().run("arena; wish lawful altar; set record -1; wish newt corpse; offer it");
    assert_eq!(play.view().hero.alignment, gehennom_content::Alignment::Lawful);
}

#[test]
fn luck_fades_every_600_turns_unless_a_stone_holds_it() {
    let after = |stone: &str, luck: i32| {
        Play::arena().run(&format!("{stone}; set luck {luck}; set turn 599; search")).truth().luck
    };
    assert_eq!(
        [
            after("look", 2),
            after("look", -2),
            after("wish luckstone", 2),
            after("wish blessed luckstone", -2),
            after("wish cursed luckstone", 2)
        ],
        [1, -1, 5, 2, -2]
    );
}

#[test]
fn killing_a_pet_costs_luck_and_alignment() {
    let mut play = Play::arena();
    let truth = play.run("set xl 20; create 41 10 tame kitten; hurt 41 10 1; fight e; answer yes").truth();
    assert!(truth.luck == -1 && truth.record < -15);
}

#[test]
fn a_fountain_dries_up_one_time_in_three_and_gives_a_lawful_hero_excalibur() {
    let mut setup = valkyrie(1);
    setup.alignment = Some(gehennom_content::Alignment::Lawful);
    let mut play = Play::of(&BASE, &setup);
    assert_odds(1.0 / 3.0, 300, || {
        play.again().run("arena; set hp 99; wish fountain; quaff; cancel").said("runs dry")
    });
    assert_odds(1.0 / 6.0, 300, || {
        play.again().run("arena; set xl 5; wish fountain; dip a; cancel").carries("Excalibur")
    });
    assert!(!play.ever(40, |play| play.run("set xl 4; wish fountain; dip a; cancel").carries("Excalibur")));
}
