//! What happens when hit points run out.

use gehennom_content::{Monster, Occasion, Size};

use super::HeroDies;
use crate::creature::Loosen;
use crate::gods::Reckon;
use crate::hero::{Earn, experience_of};
use crate::items::{Consume, Corpse, MoveItem, NewItem, Whither, random_item};
use crate::journey::Restless;
use crate::monsters::{Annals, Disposition, Grow, Mind};
use crate::pets::{Dismount, Riding};
use crate::prelude::*;
use crate::shops::{Abandon, Keeper};
use crate::steps::Step;
use crate::triggers::announce;

const AGE_OF_THE_UNDEAD: i64 = 100;
const HEAVIEST_DROP_OF_THE_SMALL: u16 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_step(die).add_step(vanish);
}

step! { Die(victim) { cause: Cause } }

fn die(
    step: InRef<Die>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut monsters: Query<(&Species, &Position, &Rank, &Disposition, &Mind, &Properties, &mut Health)>,
    items: Items,
    mut annals: ResMut<Annals>,
    mut restless: ResMut<Restless>,
) {
    if step.victim == narrator.hero() {
        announce(&mut agenda, &content, Occasion::Death, step.victim, step.cause.by);
        agenda.then(HeroDies { cause: step.cause.clone() });
        return;
    } else if agenda.is_due(|due| matches!(due, Step::Vanish(dying) if dying.monster == step.victim)) {
        return;
    }
    let Ok((&Species(species), &Position(at), rank, disposition, mind, own, mut health)) =
        monsters.get_mut(step.victim)
    else {
        return;
    };
    if let Some((amulet, item)) =
        items.held_by(step.victim).find(|(_, item)| item.grants(&content, Trait::LifeSaved))
    {
        if narrator.senses(step.victim) {
            let name = narrator.name(step.victim);
            narrator.say_in(Tone::Magic, format!("{name} falls, and rises whole. Its amulet is dust."));
            narrator.discover(item.kind);
        }
        health.hp = health.max;
        agenda.then(Consume { item: amulet });
        return;
    }
    // Nothing that its death sets off can heal it, hurt it or send it to another level.
    health.hp = 0;
    restless.0 |= own.has(Trait::Deathless);
    let (form, by_hero, sensed) =
        (&content[species], step.cause.by == narrator.hero(), narrator.senses(step.victim));
    let (name, (verb, fate)) = (
        narrator.name(step.victim),
        if form.is(Trait::Nonliving) { ("destroy", "is destroyed") } else { ("kill", "dies") },
    );
    match (by_hero, sensed, disposition.0) {
        (true, ..) => narrator.say_in(Tone::Good, format!("You {verb} {name}!")),
        (_, true, _) => narrator.say(format!("{name} {fate}.")),
        (.., Attitude::Tame) => narrator.say_in(Tone::Warning, "A sudden loneliness comes over you."),
        _ => {}
    }
    if sensed {
        let look = narrator.look_of(step.victim);
        narrator.cue(Cue::Died { at, look });
    }
    if by_hero {
        narrator.dismiss(at);
    }
    announce(&mut agenda, &content, Occasion::Death, step.victim, step.cause.by);
    agenda.then(Vanish { monster: step.victim });
    if !own.has(Trait::NoCorpse) {
        let can_carry = |item: &Item| {
            form.size >= Size::Medium || content[item.kind].weight <= HEAVIEST_DROP_OF_THE_SMALL
        };
        if by_hero
            && rng.one_in(6)
            && let Some(item) =
                random_item(&content, &content[level.place.branch].item_classes, &mut rng).filter(can_carry)
        {
            agenda.then(NewItem { item, to: Whither::Floor(at) });
        }
        if leaves_corpse(form, &mut rng) {
            let age = if form.remains.is_some() && form.is(Trait::Undead) { AGE_OF_THE_UNDEAD } else { 0 };
            let item = Item {
                corpse: Some(Corpse {
                    species: form.remains.unwrap_or(species),
                    died: clock.turn - age,
                    was_pet: disposition.0 == Attitude::Tame,
                }),
                ..Item::plain(content.rules().corpse)
            };
            agenda.then(NewItem { item, to: Whither::Floor(at) });
        }
    }
    if by_hero {
        Annals::count(&mut annals.kills, species);
        agenda.then(Reckon { species, attitude: disposition.0, began_peaceful: mind.began_peaceful });
        agenda.then(Earn { points: experience_of(&content, form, rank.0) });
    } else {
        agenda.then(Grow { monster: step.cause.by, victim_level: rank.0 });
    }
    announce(&mut agenda, &content, Occasion::Kill, step.cause.by, Entity::PLACEHOLDER);
}

fn leaves_corpse(form: &Monster, rng: &mut Rng) -> bool {
    let odds = 2 + i32::from(form.frequency < 2) + i32::from(form.size == Size::Tiny);
    form.size >= Size::Large || form.is(Trait::AlwaysCorpse) || rng.one_in(odds)
}

step! {
    /// A monster leaves the game. What it carried falls where it stood.
    Vanish(monster)
}

fn vanish(
    step: InRef<Vanish>,
    mut commands: Commands,
    mut crowd: ResMut<Crowd>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    monsters: Query<(&Position, Has<Keeper>)>,
    riders: Query<&Riding>,
) {
    let Ok((&Position(at), is_keeper)) = monsters.get(step.monster) else { return };
    if is_keeper {
        agenda.then(Abandon { keeper: step.monster }).then(step.clone());
    } else if let Some((item, _)) = items.held_by(step.monster).next() {
        agenda.then(MoveItem::quietly(item, Whither::Floor(at))).then(step.clone());
    } else {
        crowd.discharge(step.monster, at);
        commands.entity(step.monster).despawn();
        agenda.then(Loosen);
        if riders.iter().any(|riding| riding.0 == step.monster) {
            agenda.then(Dismount { is_thrown: true });
        }
    }
}
