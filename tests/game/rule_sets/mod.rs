//! The bundled rule sets. Each rule is tried with its mod and, to show the difference, without.

mod eladrin;
mod force;
mod versions;
mod wisps;

use std::sync::Arc;

use gehennom::{Content, Mod};

use crate::process::Sandbox;
use crate::support::*;

/// Those mods, parted by spaces, and then these entries.
fn content(ids: &str, entries: &str) -> Arc<Content> {
    let own = Mod::from_text("test.ron", &format!("[{HOPPING}{entries}]")).unwrap();
    let mods = ids.split_whitespace().map(|id| Mod::bundled(id).unwrap()).chain([own]);
    Content::load(mods.collect()).unwrap_or_else(|error| panic!("{error}"))
}

fn arena(ids: &str, entries: &str) -> Play {
    let mut play = Play::of(&content(ids, entries), &valkyrie(1));
    play.run("arena");
    play
}

/// What comes of a trial in the arena with a mod, and then without it.
fn with_and_without<T>(id: &str, entries: &str, trial: impl Fn(&mut Play) -> T) -> [T; 2] {
    [id, ""].map(|ids| trial(&mut arena(ids, entries)))
}

/// An entry that lets `condition NAME 1` set off effects on the hero, in no time.
fn spell(name: &str, effects: &str) -> String {
    format!(r#"Condition(id: "{name}", triggers: [(on: Begin, effects: [{effects}, Cure("{name}")])]),"#)
}

fn count(play: &mut Play, name: &str) -> usize {
    play.truth().monsters.iter().filter(|monster| &*monster.name == name).count()
}

#[test]
fn rule_sets_that_conflict_are_refused_together_and_those_that_agree_raise_no_warning() {
    let sandbox = Sandbox::new();
    for pair in [
        "nethack_343 nethack_37",
        "splicehack biodiversity",
        "slashthem splicehack",
        "biodiversity slashthem",
    ] {
        let outcome = sandbox.run(&format!("check {pair}"), b"");
        assert!(
            outcome.status == Some(1) && outcome.err.contains("conflict; use one or the other"),
            "{pair}"
        );
    }
    let outcome =
        sandbox.run("check nethack_36 nethack_37 slashem sporkhack unnethack slashthem dnethack", b"");
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
}

#[test]
fn a_replay_names_its_rule_sets_and_no_other_mods() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "headless --seed 1 --mod nethack_37 --mod frost_light --mod dnethack --record a.replay",
        b"wait\n",
    );
    assert!(sandbox.run("replay a.replay --info", b"").out.contains("Rules     NetHack 3.7, dNetHack\n"));
}

#[test]
fn every_new_creature_has_an_article_and_a_sprite_of_its_own() {
    for (id, name) in
        ["biodiversity", "slashthem", "splicehack"].map(|id| (id, "will o' wisp")).into_iter().chain(
            ["coure eladrin", "mote of light", "Queen Mab", "coterie of motes", "tiny being of light"]
                .map(|name| ("dnethack", name)),
        )
    {
        let mut play = arena(id, "");
        assert!(play.run(&format!("lookup {name}")).heard[1].len() > 100, "{name}");
        let view = play.run(&format!("create 45 10 {name}")).view();
        let own = name.to_lowercase().replace("' ", " ").replace(' ', "_");
        assert_eq!(*view.look(view.monsters[0].look).unwrap().sprite, own);
    }
}
