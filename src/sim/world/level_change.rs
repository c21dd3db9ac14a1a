//! Moves the hero and followers to another level. What stays behind is disabled, and costs nothing.

use super::stairs::victory;
use super::{Arrival, Dungeon, Muster, Place, Relocate};
use crate::content::{LevelTrait, Map, Occasion};
use crate::sim::Plan;
use crate::sim::creature::{HeldBy, Stuck};
use crate::sim::hero::Footprints;
use crate::sim::items::{Contents, Lying};
use crate::sim::levelgen::{self, Furnish, Stock};
use crate::sim::monsters::{Disposition, Mind, Purge};
use crate::sim::prelude::*;
use crate::sim::report::{EnterMap, Report};
use crate::sim::triggers::HappenToAll;
use crate::sim::turn::Tally;
use crate::view::{Grid, Stairs};

pub(super) fn plugin(app: &mut App) {
    app.saved::<LeftOn>("left_on");
    app.add_observer(change_level).add_observer(land).add_observer(rejoin).add_observer(migrate);
}

/// The level that a disabled monster or floor item is on.
#[derive(Component, Serialize, Deserialize)]
struct LeftOn(Place);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Destination {
    Level(Place),
    /// A fresh, empty room that stands in for the present level.
    Arena,
    /// The same, drawn from a map.
    Map(Id<Map>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Landing {
    Stairs(Stairs),
    Square(Pos),
    /// A random free square with no trap and no stairs.
    Anywhere,
    /// As far from the stairs up as there is.
    FarEnd,
}

step! { ChangeLevel { to: Destination, landing: Landing, followed: bool } }

impl ChangeLevel {
    pub fn with_followers(to: Place, landing: Landing) -> Self {
        Self { to: Destination::Level(to), landing, followed: true }
    }
}

fn leave_on(commands: &mut Commands, thing: Entity, place: Place) {
    commands.entity(thing).insert(LeftOn(place)).insert_recursive::<Contents>(Disabled);
}

fn change_level(
    on: On<ChangeLevel>,
    mut commands: Commands,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut dungeon: ResMut<Dungeon>,
    mut report: ResMut<Report>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Position), With<Hero>>,
    monsters: Query<(&Position, &Properties, &Disposition), (Without<Asleep>, Without<Stuck>)>,
    here: Query<Entity, Or<(With<Species>, With<Lying>)>>,
    away: Query<(Entity, &LeftOn, &Uid, Has<Species>, Has<Arrival>), With<Disabled>>,
) {
    let (hero, &Position(departure)) = *hero;
    let follows = |monster: &Entity| {
        monsters.get(*monster).is_ok_and(|(position, properties, disposition)| {
            let willing = disposition.0 == Attitude::Tame || properties.has(Trait::Stalks);
            on.followed && willing && position.0.steps_to(departure) <= 1 && !properties.is_helpless()
        })
    };
    let followers: Vec<_> = crowd.roster().iter().copied().filter(follows).collect();
    let returns_here = matches!(on.to, Destination::Level(to) if to == level.place) && !level.temporary;
    if returns_here {
        agenda.then(Land { landing: on.landing });
        return;
    }
    // Off the map until landing, so that the old square means nothing on the new level.
    commands.entity(hero).insert(Position(Pos::NOWHERE));
    for thing in &here {
        if followers.contains(&thing) {
            commands.entity(thing).remove::<Arrival>();
        } else if level.temporary {
            commands.entity(thing).despawn();
        } else {
            leave_on(&mut commands, thing, level.place);
        }
    }

    let mut fresh = false;
    let (next, memory) = match on.to {
        Destination::Arena => (levelgen::arena(level.place), Grid::default()),
        Destination::Map(_) => {
            let mut blank = Level::solid(level.place, LevelTrait::Quiet | LevelTrait::HardFloor);
            blank.temporary = true;
            (blank, Grid::default())
        }
        Destination::Level(to) => dungeon.retrieve(to).unwrap_or_else(|| {
            fresh = true;
            (Level::solid(to, dungeon.traits(&content, to)), Grid::default())
        }),
    };
    let (left, remembered) = (std::mem::replace(&mut *level, next), report.swap_map(memory));
    if !left.temporary {
        dungeon.store(left, remembered);
    }
    let mut on_their_way = Vec::new();
    for (thing, _, uid, is_monster, has_arrived) in
        away.iter().filter(|(_, on, ..)| on.0 == level.place && !level.temporary)
    {
        commands.entity(thing).remove::<LeftOn>().remove_recursive::<Contents, Disabled>();
        if is_monster && !has_arrived {
            on_their_way.push((*uid, thing));
        }
    }
    on_their_way.sort();

    agenda.then(Muster).then(Purge);
    if fresh {
        agenda.then(Stock);
    } else if let Destination::Map(map) = on.to {
        agenda.then(Furnish { map });
    }
    agenda
        .then(EnterMap {
            mapped: (fresh && content[plan.scenario].mapped) || matches!(on.to, Destination::Map(_)),
        })
        .then(Land { landing: on.landing });
    for (_, who) in on_their_way {
        agenda.then(Rejoin { who, beside_hero: false });
    }
    agenda.then(Purge);
    for who in followers {
        agenda.then(Rejoin { who, beside_hero: true });
    }
    // A game's first level is announced after the welcome.
    if departure.on_map() && content.heeds(Occasion::EnterLevel) {
        agenda.then(HappenToAll { occasion: Occasion::EnterLevel });
    }
}

step! { Land { landing: Landing } }

fn land(
    on: On<Land>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    crowd: Res<Crowd>,
    mut tally: ResMut<Tally>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &mut Footprints), With<Hero>>,
) {
    let (who, mut footprints) = hero.into_inner();
    *footprints = Footprints::default();
    tally.deepest = tally.deepest.max(dungeon.depth(level.place));
    let wanted = match on.landing {
        Landing::Stairs(Stairs::Up) => level.find(Terrain::StairsUp),
        Landing::Stairs(Stairs::Down) => level.find(Terrain::StairsDown),
        Landing::Square(pos) => Some(pos),
        Landing::FarEnd => levelgen::far_end(&level),
        Landing::Anywhere => None,
    };
    // On a level with no free square at all, the stairs' occupant has to make way.
    let to =
        wanted.or_else(|| crowd.random_free(&level, &mut rng, |_| true)).or(level.find(Terrain::StairsUp));
    let to = to.unwrap_or_default();
    if let Some(occupant) = crowd.at(to).filter(|&occupant| occupant != who) {
        match crowd.free_near(&level, &mut rng, to) {
            Some(aside) => agenda.then(Relocate { who: occupant, to: aside }),
            None => agenda.then(Migrate { who: occupant, to: level.place }),
        };
    }
    agenda.then(Relocate { who, to });
    let goal = content[plan.scenario].goal.and_then(|goal| dungeon.resolve(goal));
    if goal == Some(level.place) && items.has_amulet(who) {
        agenda.then(victory(&content, &plan));
    }
}

step! {
    /// A monster that was between levels takes its place on this one.
    Rejoin(who) { beside_hero: bool }
}

fn rejoin(
    on: On<Rejoin>,
    mut commands: Commands,
    level: Res<Level>,
    sight: Res<Sight>,
    mut crowd: ResMut<Crowd>,
    mut uids: ResMut<Uids>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut monsters: Query<(&mut Position, &mut Mind)>,
) {
    let Ok((mut position, mut mind)) = monsters.get_mut(on.who) else { return };
    let square = match on.beside_hero {
        true => crowd.free_near(&level, &mut rng, sight.eye()),
        false => crowd.random_free(&level, &mut rng, |_| true),
    };
    let Some(square) = square else { return leave_on(&mut commands, on.who, level.place) };
    (position.0, mind.belief) = (square, None);
    crowd.enlist(on.who, square);
    commands.entity(on.who).insert(Arrival(uids.issue()));
    agenda.then(Refresh { who: on.who });
}

step! {
    /// A monster leaves for another level, and is placed when the hero next comes there.
    Migrate(who) { to: Place }
}

fn migrate(
    on: On<Migrate>,
    mut commands: Commands,
    mut crowd: ResMut<Crowd>,
    monsters: Query<(&Position, &Health), With<Species>>,
) {
    let Some((position, _)) = monsters.get(on.who).ok().filter(|(_, health)| health.hp > 0) else { return };
    crowd.discharge(on.who, position.0);
    commands.entity(on.who).remove::<(Arrival, Stuck, HeldBy)>();
    leave_on(&mut commands, on.who, on.to);
}
