//! The commands of a wizard game. They change the situation, never a rule, and take no time.

use gehennom_content::{Alignment, Branch, Breed, Race, Trap, from_name};
use gehennom_view::{Grid, MonsterTruth, Stairs, Stat, Truth, WizardCommand};

use super::combat::Vanish;
use super::creature::{Conditions, SetTimer, Timer};
use super::gods::Piety;
use super::hero::{Energy, Experience, GainLevel, HIGHEST_LEVEL, Nutrition, Reversion, Revert, TakeForm};
use super::items::{Contents, Discoveries, Lying, NewItem, Whither, parse_wish};
use super::monsters::{Annals, Arm, Debut, Disposition, Mind, Near, SpawnMonster, species_named};
use super::prelude::*;
use super::report::{Report, indefinite, true_name};
use super::steps::Step;
use super::turn::Movement;
use super::world::{ChangeLevel, Destination, Dungeon, Landing, Place, TrapSite};

pub(super) fn plugin(app: &mut App) {
    app.add_step(set_hp)
        .add_step(set_stat)
        .add_step(goto)
        .add_step(conjure)
        .add_step(set_terrain)
        .add_step(set_trap)
        .add_step(clear_level)
        .add_observer(tell_truth);
}

/// Fails, with nothing changed, when an argument names nothing.
pub fn step_for(command: WizardCommand, world: &World) -> Result<Step, String> {
    let (content, level, crowd) =
        (world.resource::<Rulebook>(), world.resource::<Level>(), world.resource::<Crowd>());
    let (hero, here) = (world.resource::<Sight>().hero(), world.resource::<Sight>().eye());
    let conjuring = |text: String, to| {
        parse_wish(content, &mut world.resource::<Discoveries>().clone(), &text, &mut Rng::default())
            .map(|_| Conjure { text, to })
    };
    let living = |name: &str| {
        let species = species_named(content, name)?;
        if world.resource::<Annals>().genocided.contains(&species) {
            Err("that species has been wiped out".to_owned())
        } else {
            Ok(species)
        }
    };
    let monster_at = |at| crowd.at(at).filter(|&who| who != hero).ok_or("no monster is there");
    let open = |at| level.terrain(at).is_walkable().then_some(at).ok_or("that square is not open ground");
    Ok(match command {
        WizardCommand::Wish(text) if let Some(terrain) = furniture(&text, world) => match level.terrain(here)
        {
            underfoot if underfoot.is_stairs() => {
                return Err("the stairs are in the way; step off them first".to_owned());
            }
            _ => SetTerrain { at: here, terrain }.into(),
        },
        WizardCommand::Wish(text) => conjuring(text, Whither::Wisher)?.into(),
        WizardCommand::Give(at, text) => conjuring(text, Whither::Holder(monster_at(at)?))?.into(),
        WizardCommand::Polyself(name) if content.find::<Race>(&name).is_ok() => {
            Revert { reason: Reversion::Undone }.into()
        }
        WizardCommand::Polyself(name) => TakeForm { species: living(&name)? }.into(),
        WizardCommand::Create(at, _) if crowd.at(at).is_some() => {
            return Err("someone is there already".to_owned());
        }
        WizardCommand::Create(at, creation) => SpawnMonster {
            breed: Breed::Is(living(&creation.name)?),
            debut: Debut::Bare,
            near: Near::Square(open(at)?),
            attitude: Some(if creation.tame { Attitude::Tame } else { Attitude::Hostile }),
            asleep: creation.asleep,
            intrinsics: if creation.cancelled { Trait::Cancelled.into() } else { Traits::empty() },
        }
        .into(),
        WizardCommand::Goto(branch, number, stairs) => {
            let (dungeon, id) = (world.resource::<Dungeon>(), content.find::<Branch>(&branch)?);
            let place = dungeon
                .locate(id, number)
                .ok_or_else(|| format!("`{branch}` has {} levels in this game", dungeon.levels_in(id)))?;
            Goto { place, stairs }.into()
        }
        WizardCommand::Arena => {
            let middle = Pos::new(Pos::WIDTH / 2, Pos::HEIGHT / 2);
            ChangeLevel { to: Destination::Arena, landing: Landing::Square(middle), followed: false }.into()
        }
        WizardCommand::Visit(map) => ChangeLevel {
            to: Destination::Map(content.find(&map)?),
            landing: Landing::Stairs(Stairs::Up),
            followed: false,
        }
        .into(),
        WizardCommand::Hurt(at, hp) => {
            SetHp { target: monster_at(at)?, hp: within(hp.into(), 1, Health::MOST.into())? as i32 }.into()
        }
        WizardCommand::Trap(at, name) => SetTrap { at: open(at)?, kind: content.find(&name)? }.into(),
        WizardCommand::Clear => ClearLevel.into(),
        WizardCommand::Condition(name, turns) => {
            let timer = Timer::Set(within(turns.into(), 0, i32::MAX.into())? as i32);
            SetTimer { target: hero, condition: content.find(&name)?, timer }.into()
        }
        WizardCommand::Set(stat, value) => {
            let most = i64::from(Health::MOST);
            let (least, most) = match stat {
                Stat::Hp => (1, most),
                Stat::Xl => (1, i64::from(HIGHEST_LEVEL)),
                Stat::Turn => (1, i64::MAX),
                Stat::Nutrition => (-most, most),
                Stat::Energy | Stat::Timeout => (0, most),
                Stat::Luck => (-10, 10),
                Stat::Record => (-1_000, 1_000),
            };
            SetStat { stat, value: within(value, least, most)? }.into()
        }
        WizardCommand::Truth => return Err("`truth` is not an action".to_owned()),
    })
}

fn within(value: i64, least: i64, most: i64) -> Result<i64, String> {
    (least..=most)
        .contains(&value)
        .then_some(value)
        .ok_or_else(|| format!("the number must be from {least} to {most}"))
}

/// "fountain", "lawful altar", or "altar" for one of the hero's own alignment.
fn furniture(text: &str, world: &World) -> Option<Terrain> {
    let (name, own) = (from_name(text), world.get::<Properties>(world.resource::<Sight>().hero())?.alignment);
    let name = ["a_", "an_"].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(&name);
    let named = Alignment::ALL
        .map(Terrain::Altar)
        .into_iter()
        .chain([Terrain::Fountain, Terrain::Throne])
        .find(|terrain| from_name(terrain.name()) == name);
    named.or(["altar", "coaligned_altar"].contains(&name).then_some(Terrain::Altar(own)))
}

step! { Goto { place: Place, stairs: Stairs } }

fn goto(
    step: InRef<Goto>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    if dungeon.is_beyond(step.place) && !items.has_amulet(sight.hero()) {
        agenda.then(NewItem { item: Item::plain(content.rules().amulet), to: Whither::Wisher });
    }
    agenda.then(ChangeLevel {
        to: Destination::Level(step.place),
        landing: Landing::Stairs(step.stairs),
        followed: false,
    });
}

step! { SetTerrain { at: Pos, terrain: Terrain } }

fn set_terrain(
    step: InRef<SetTerrain>,
    content: Res<Rulebook>,
    mut level: ResMut<Level>,
    mut narrator: Narrator,
) {
    level.set(step.at, step.terrain);
    if step.terrain.is_altar() && content.rules().lowly_wished_altars {
        level.fixtures.lowly_altars.push(step.at);
    }
    narrator.say(format!("{} rises under you.", indefinite(step.terrain.name())));
}

step! { Conjure { text: String, to: Whither } }

fn conjure(
    step: InRef<Conjure>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    uids: Res<Uids>,
    mut discoveries: ResMut<Discoveries>,
    mut agenda: ResMut<Agenda>,
) {
    // Its own dice, so that setting a scene does not change what the game then rolls.
    let Ok(mut item) =
        parse_wish(&content, &mut discoveries, &step.text, &mut Rng::stream(uids.issued(), "wish"))
    else {
        return;
    };
    item.corpse
        .iter_mut()
        .filter(|_| item.kind == content.rules().corpse)
        .for_each(|corpse| corpse.died = clock.turn);
    agenda.then(NewItem { item, to: step.to });
    if let Whither::Holder(monster) = step.to {
        agenda.then(Arm { monster });
    }
}

step! { SetHp(target) { hp: i32 } }

fn set_hp(step: InRef<SetHp>, mut creatures: Query<&mut Health>) {
    if let Ok(mut health) = creatures.get_mut(step.target) {
        *health = Health { hp: step.hp, max: health.max.max(step.hp) };
    }
}

step! { SetStat { stat: Stat, value: i64 } }

fn set_stat(
    step: InRef<SetStat>,
    mut clock: ResMut<Clock>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &mut Rank, &mut Health, &mut Energy, &mut Experience, &mut Nutrition, &mut Piety)>,
) {
    let (target, mut rank, mut health, mut energy, mut experience, mut nutrition, mut piety) =
        hero.into_inner();
    let value = step.value as i32;
    match step.stat {
        Stat::Hp => _ = agenda.then(SetHp { target, hp: value }),
        Stat::Energy => *energy = Energy { now: value, max: energy.max.max(value) },
        Stat::Turn => clock.turn = step.value,
        Stat::Luck => piety.luck = value,
        Stat::Record => piety.record = value,
        Stat::Timeout => piety.set_timeout(clock.turn, step.value),
        Stat::Nutrition => nutrition.set(value),
        Stat::Xl => {
            while rank.0 > value {
                experience.lose_level(&mut rank, &mut health, &mut energy);
            }
            experience.forget_lost_levels();
            for _ in rank.0..value {
                agenda.then(GainLevel { target });
            }
        }
    }
    agenda.then(Refresh { who: target });
}

step! { SetTrap { at: Pos, kind: Id<Trap> } }

fn set_trap(step: InRef<SetTrap>, mut level: ResMut<Level>) {
    level.traps.retain(|trap| trap.at != step.at);
    level.traps.push(TrapSite { at: step.at, kind: step.kind, known: false });
}

step! { ClearLevel }

fn clear_level(
    _: InRef<ClearLevel>,
    mut commands: Commands,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut report: ResMut<Report>,
    mut agenda: ResMut<Agenda>,
) {
    for trap in level.traps.clone() {
        level.remove_trap(trap.at);
        report.view.map[trap.at].trap = None;
    }
    for &monster in crowd.roster() {
        commands.entity(monster).despawn_related::<Contents>();
        agenda.then(Vanish { monster });
    }
}

#[derive(Event)]
pub struct TellTruth;

fn tell_truth(
    _: On<TellTruth>,
    clock: Res<Clock>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut report: ResMut<Report>,
    items: Items,
    hero: Single<(&Conditions, &Movement, &Nutrition, &Properties, &Piety)>,
    monsters: Query<(
        &Species,
        &Position,
        &Properties,
        &Disposition,
        &Health,
        &Movement,
        &Mind,
        &Conditions,
        Has<Asleep>,
    )>,
    floor: Query<(Entity, &Lying)>,
) {
    let timers = |conditions: &Conditions| {
        conditions.iter().map(|(id, turns)| (content.id_of(id).clone(), turns)).collect()
    };
    let monsters = crowd.roster().iter().filter_map(|&who| {
        let (species, position, properties, disposition, health, movement, mind, conditions, asleep) =
            monsters.get(who).ok()?;
        Some(MonsterTruth {
            name: content[species.0].name.clone(),
            pos: position.0,
            asleep,
            tame: disposition.0 == Attitude::Tame,
            cancelled: properties.has(Trait::Cancelled),
            items: items.held_by(who).map(|(_, item)| true_name(&content, item).into()).collect(),
            hp: health.hp,
            points: movement.points,
            belief: mind.belief,
            timers: timers(conditions),
        })
    });
    let mut piles = Grid::default();
    for (entity, lying) in floor.iter().sort_by_key::<&Lying, _>(|lying| lying.order) {
        piles[lying.at] = items.get(entity).map(|item| content[item.kind].class.symbol());
    }
    let symbol = |pos| match level.terrain(pos) {
        terrain if terrain.is_stairs() => Terrain::symbol(pos, |_| terrain),
        _ if level.has_boulder(pos) => '0',
        _ if level.trap_at(pos).is_some() => '^',
        _ => piles[pos].unwrap_or_else(|| Terrain::symbol(pos, |near| level.tile(near).true_terrain())),
    };
    report.view.truth = Some(Truth {
        timers: timers(hero.0),
        points: hero.1.points,
        nutrition: hero.2.points(),
        luck: hero.3.luck,
        record: hero.4.record,
        timeout: hero.4.timeout(clock.turn),
        monsters: monsters.collect(),
        map: Pos::rows().map(|row| row.map(symbol).collect()).collect(),
    });
}
