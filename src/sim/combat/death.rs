//! What happens when hit points run out.

use crate::content::{Monster, Occasion, Size};
use crate::sim::Plan;
use crate::sim::creature::{Conditions, Loosen, SetTimer, Timer};
use crate::sim::gods::Reckon;
use crate::sim::hero::{Earn, Nutrition, experience_of};
use crate::sim::items::{Consume, Corpse, MoveItem, NewItem, Whither, random_item};
use crate::sim::journey::Restless;
use crate::sim::monsters::{Annals, Disposition, Grow, Mind};
use crate::sim::pets::{Dismount, Riding};
use crate::sim::prelude::*;
use crate::sim::report::indefinite;
use crate::sim::shops::{Abandon, Keeper};
use crate::sim::triggers::announce;
use crate::sim::turn::{EndGame, Tally};
use crate::view::{Outcome, QuestionKind};

const AGE_OF_THE_UNDEAD: i64 = 100;
const HEAVIEST_DROP_OF_THE_SMALL: u16 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(die).add_observer(hero_dies).add_observer(vanish);
}

step! { Die(victim) { cause: Cause } }

fn die(
    on: On<Die>,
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
    if on.victim == narrator.hero() {
        announce(&mut agenda, &content, Occasion::Death, on.victim, on.cause.by);
        agenda.then(HeroDies { cause: on.cause.clone() });
        return;
    }
    let Ok((&Species(species), &Position(at), rank, disposition, mind, own, mut health)) =
        monsters.get_mut(on.victim)
    else {
        return;
    };
    if let Some((amulet, item)) =
        items.held_by(on.victim).find(|(_, item)| item.grants(&content, Trait::LifeSaved))
    {
        if narrator.senses(on.victim) {
            let name = narrator.name(on.victim);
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
        (&content[species], on.cause.by == narrator.hero(), narrator.senses(on.victim));
    let (name, (verb, fate)) = (
        narrator.name(on.victim),
        if form.is(Trait::Nonliving) { ("destroy", "is destroyed") } else { ("kill", "dies") },
    );
    match (by_hero, sensed, disposition.0) {
        (true, ..) => narrator.say_in(Tone::Good, format!("You {verb} {name}!")),
        (_, true, _) => narrator.say(format!("{name} {fate}.")),
        (.., Attitude::Tame) => narrator.say_in(Tone::Warning, "A sudden loneliness comes over you."),
        _ => {}
    }
    if sensed {
        let look = narrator.look_of(on.victim);
        narrator.cue(Cue::Died { at, look });
    }
    if by_hero {
        narrator.dismiss(at);
    }
    announce(&mut agenda, &content, Occasion::Death, on.victim, on.cause.by);
    agenda.then(Vanish { monster: on.victim });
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
        agenda.then(Grow { monster: on.cause.by, victim_level: rank.0 });
    }
    announce(&mut agenda, &content, Occasion::Kill, on.cause.by, Entity::PLACEHOLDER);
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
    on: On<Vanish>,
    mut commands: Commands,
    mut crowd: ResMut<Crowd>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    monsters: Query<(&Position, Has<Keeper>)>,
    riders: Query<&Riding>,
) {
    let Ok((&Position(at), is_keeper)) = monsters.get(on.monster) else { return };
    if is_keeper {
        agenda.then(Abandon { keeper: on.monster }).then(on.clone());
    } else if let Some((item, _)) = items.held_by(on.monster).next() {
        agenda.then(MoveItem::quietly(item, Whither::Floor(at))).then(on.clone());
    } else {
        crowd.discharge(on.monster, at);
        commands.entity(on.monster).despawn();
        agenda.then(Loosen);
        if riders.iter().any(|riding| riding.0 == on.monster) {
            agenda.then(Dismount { is_thrown: true });
        }
    }
}

step! { HeroDies { cause: Cause } }

fn hero_dies(
    on: On<HeroDies>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut tally: ResMut<Tally>,
    plan: Res<Plan>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &mut Health, &mut Nutrition, &Conditions), With<Hero>>,
) {
    let (hero, mut health, mut nutrition, conditions) = hero.into_inner();
    let mut revive = |health: &mut Health, agenda: &mut Agenda| {
        health.hp = health.max;
        nutrition.restore();
        for (condition, _) in conditions
            .iter()
            .filter(|(id, _)| !content[*id].traits().is_disjoint(Trait::Unconscious | Trait::Paralysed))
        {
            agenda.then(SetTimer { target: hero, condition, timer: Timer::Set(0) });
        }
    };

    if let Some((amulet, item)) =
        items.held_by(hero).find(|(_, item)| item.grants(&content, Trait::LifeSaved))
    {
        narrator.say_in(
            Tone::Magic,
            format!("Death takes you, and lets go. Your {} falls to dust.", narrator.bare_name(item)),
        );
        narrator.discover(item.kind);
        revive(&mut health, &mut agenda);
        agenda.then(Consume { item: amulet });
        return;
    }
    health.hp = 0;
    if plan.setup.explore {
        let question = "That would be your death. Do you accept it?";
        let Some(answer) = agenda.ask(on.event(), QuestionKind::Confirm, question) else { return };
        if answer != Answer::Yes {
            narrator.say_in(Tone::Magic, "You decline to die, and get up again.");
            revive(&mut health, &mut agenda);
            agenda.then(Refresh { who: hero });
            return;
        }
    }
    narrator.say_in(Tone::Danger, "You are dead.");
    let rules = content.rules();
    if clock.turn == 1 {
        let currency = narrator.perceived(&rules.currency, &rules.imagined_currencies);
        narrator.say(rules.first_turn_death.replace("{currency}", &currency));
    }
    tally.killer = if let Agent::Monster(species) = on.cause.agent { Some(species) } else { None };
    let killed_by = |name: &str| format!("killed by {}", indefinite(name)).into();
    let cause = match &on.cause.agent {
        Agent::Monster(species) if content[*species].is(Trait::Named) => {
            format!("killed by {}", content[*species].name).into()
        }
        Agent::Monster(species) if content[*species].is(Trait::Unique) => {
            format!("killed by the {}", content[*species].name).into()
        }
        Agent::Monster(species) => killed_by(&content[*species].name),
        Agent::Item(kind) if let Some(spell) = &content[*kind].spell => {
            format!("killed by a spell of {}", spell.name).into()
        }
        Agent::Item(kind) if content[*kind].artifact.is_some() => {
            format!("killed by {}", content[*kind].name).into()
        }
        Agent::Item(kind) => killed_by(&content[*kind].name),
        Agent::Trap(kind) => killed_by(&content[*kind].name),
        Agent::Fate(phrase) => phrase.clone(),
    };
    agenda.then(EndGame { how: Outcome::Died, cause });
}
