//! The bundled rule sets. Each rule is tried with its mod and, to show the difference, without.

mod eladrin;
mod force;
mod versions;
mod wisps;

use gehennom_testkit::*;

fn arena(ids: &str, entries: &str) -> Play {
    let mut play = Play::of(&with_bundled(ids, entries), &valkyrie(1));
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
