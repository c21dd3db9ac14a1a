//! A tame monster keeps near the hero, and picks only the fights that it may win.

use super::Disposition;
use super::stepping::Heading;
use crate::content::AttackKind;
use crate::sim::combat::Assault;
use crate::sim::hero::Footprints;
use crate::sim::prelude::*;
use crate::sim::world::Relocate;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pet_attack)
        .add_observer(counter_attack)
        .add_observer(sway)
        .add_observer(call_pets)
        .add_observer(fetch_pet);
}

pub type Fighters<'w, 's> =
    Query<'w, 's, (&'static Species, &'static Disposition, &'static Rank, &'static Health)>;

pub fn prey(
    content: &Content,
    pet: Entity,
    mut beside: impl Iterator<Item = Entity>,
    fighters: &Fighters,
) -> Option<Entity> {
    beside.find(|&other| {
        let (Ok((species, disposition, rank, _)), Ok((_, _, own_rank, health))) =
            (fighters.get(other), fighters.get(pet))
        else {
            return false;
        };
        let mut passives =
            content[species.0].attacks.iter().filter(|attack| attack.kind == AttackKind::Passive);
        let too_risky = passives.any(|attack| {
            !attack.effects.is_empty() || attack.damage.count(rank.0) * attack.damage.sides() >= health.hp
        });
        disposition.0 == Attitude::Hostile && rank.0 < own_rank.0 + 2 && !too_risky
    })
}

pub fn heading(at: Pos, own: &Properties, sight: &Sight, footprints: &Footprints) -> Heading {
    let hero = sight.eye();
    if own.has_any(Trait::Confused | Trait::Stunned) || at.steps_to(hero) <= 1 {
        Heading::Astray
    } else if sight.in_line(at) {
        Heading::Toward(hero)
    } else {
        Heading::Toward(footprints.freshest_beside(at).unwrap_or(hero))
    }
}

step! { PetAttack(pet, target) }

fn pet_attack(on: On<PetAttack>, mut agenda: ResMut<Agenda>, monsters: Query<(&Position, &Health)>) {
    let Ok((&Position(at), health)) = monsters.get(on.target) else { return };
    agenda.then(Assault::begin(on.pet, on.target, at));
    agenda.then(CounterAttack { defender: on.target, pet: on.pet, hp_before: health.hp });
}

step! {
    /// A monster that has been hit by a pet and lives hits back, 3 times in 4.
    CounterAttack(defender, pet) { hp_before: i32 }
}

fn counter_attack(
    on: On<CounterAttack>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<(&Position, &Health)>,
) {
    if let Ok([(_, health), (&Position(at), _)]) = monsters.get_many([on.defender, on.pet])
        && health.hp < on.hp_before
        && !rng.one_in(4)
    {
        agenda.then(Assault::begin(on.defender, on.pet, at));
    }
}

step! { Sway(target) { attitude: Attitude } }

fn sway(
    on: On<Sway>,
    mut commands: Commands,
    mut narrator: Narrator,
    monsters: Query<(&Disposition, &Properties)>,
) {
    let Ok((&Disposition(before), properties)) = monsters.get(on.target) else { return };
    let attitude = match (on.attitude, before) {
        (Attitude::Peaceful | Attitude::Tame, Attitude::Tame) => return,
        (Attitude::Tame, _) if properties.has(Trait::Untameable) => Attitude::Peaceful,
        (wanted, _) => wanted,
    };
    commands.entity(on.target).insert(Disposition(attitude));
    if attitude != before && narrator.senses(on.target) {
        let (tone, news) = match attitude {
            Attitude::Tame => (Tone::Good, "takes to you"),
            Attitude::Peaceful => (Tone::Good, "grows calm"),
            Attitude::Hostile => (Tone::Warning, "turns on you"),
        };
        let name = narrator.name(on.target);
        narrator.say_in(tone, format!("{name} {news}."));
    }
}

step! { CallPets }

fn call_pets(_: On<CallPets>, crowd: Res<Crowd>, mut agenda: ResMut<Agenda>, monsters: Query<&Disposition>) {
    for &pet in
        crowd.roster().iter().filter(|&&pet| monsters.get(pet).is_ok_and(|own| own.0 == Attitude::Tame))
    {
        agenda.then(FetchPet { pet });
    }
}

step! { FetchPet(pet) }

fn fetch_pet(
    on: On<FetchPet>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
) {
    if let Some(to) = crowd.free_near(&level, &mut rng, sight.eye()) {
        agenda.then(Relocate { who: on.pet, to });
    }
}
