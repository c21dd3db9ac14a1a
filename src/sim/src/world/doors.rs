//! Opening and closing doors, by hand and by magic.

use gehennom_content::DoorMagic;

use super::{BridgeWork, Cheat, Tile, WorkBridge};
use crate::hero::muscle;
use crate::items::NO_HANDS;
use crate::prelude::*;
use crate::senses::Look;

pub(super) fn plugin(app: &mut App) {
    app.add_step(open_door).add_step(close_door).add_step(enchant_door).add_step(open_locks);
}

type TheHero<'w, 's> = Single<'w, 's, (Entity, &'static Position, &'static Properties), With<Hero>>;

step! { OpenDoor { dir: Dir } }

fn open_door(
    step: InRef<OpenDoor>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
) {
    let (at, tile) = (hero.1.0 + step.dir, level.tile(hero.1.0 + step.dir));
    if tile.terrain != Terrain::ClosedDoor {
        return narrator.say("There is no closed door there.");
    } else if hero.2.has(Trait::NoHands) {
        return narrator.say(NO_HANDS);
    }
    agenda.spend_move();
    if tile.locked {
        narrator.remember_locked(at, true);
        narrator.say("The door is locked. A kick or a lock pick might do.");
    } else if rng.lucky(20, hero.2.luck) < muscle(hero.2) {
        level.set(at, Terrain::OpenDoor);
        agenda.then(Look);
    } else {
        narrator.say("The door sticks.");
    }
}

step! { CloseDoor { dir: Dir } }

fn close_door(
    step: InRef<CloseDoor>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: TheHero,
) {
    let at = hero.1.0 + step.dir;
    if level.terrain(at) != Terrain::OpenDoor {
        agenda.tell(Tone::Plain, "There is no open door there.");
    } else if hero.2.has(Trait::NoHands) {
        agenda.tell(Tone::Plain, NO_HANDS);
    } else if !level.is_open(at) || crowd.at(at).is_some() || !items.lying_at(at).is_empty() {
        agenda.tell(Tone::Plain, "Something blocks the door.");
    } else if rng.below(25) < muscle(hero.2) {
        level.set(at, Terrain::ClosedDoor);
        agenda.spend_move().then(Look);
    } else {
        agenda.spend_move().tell(Tone::Plain, "The door sticks.");
    }
}

step! { EnchantDoor { at: Pos, magic: DoorMagic, cause: Cause } }

fn enchant_door(
    step: InRef<EnchantDoor>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
) {
    let (at, tile) = (step.at, level.tile(step.at));
    if let Some(bridge) = level.drawbridge_near(at, 0) {
        let work = match step.magic {
            DoorMagic::Unlock => BridgeWork::Lower,
            DoorMagic::Lock => BridgeWork::Raise,
            DoorMagic::Break => BridgeWork::Wreck,
        };
        agenda.then(WorkBridge { bridge, work, cause: step.cause.clone() });
        return;
    }
    let is_clear = crowd.at(at).is_none() && items.lying_at(at).is_empty() && !level.has_boulder(at);
    let (becomes, news) = match (step.magic, tile.true_terrain()) {
        (DoorMagic::Break, _) if level.has_boulder(at) => {
            level.set_boulder(at, false);
            agenda.then_any((step.cause.by == narrator.hero()).then(|| Cheat.into()));
            (tile, "The boulder bursts into gravel.")
        }
        (DoorMagic::Break, Terrain::ClosedDoor) => (Terrain::BrokenDoor.into(), "The door is smashed in!"),
        (DoorMagic::Unlock, Terrain::ClosedDoor) if tile.secret.is_some() => {
            (Terrain::ClosedDoor.into(), "A door shows in the wall!")
        }
        (DoorMagic::Unlock, Terrain::ClosedDoor) if tile.locked => {
            (Terrain::ClosedDoor.into(), "The lock clicks open.")
        }
        (DoorMagic::Lock, terrain)
            if terrain.is_doorway() && !tile.locked && tile.secret.is_none() && is_clear =>
        {
            (Tile { locked: true, ..Terrain::ClosedDoor.into() }, "The door is shut fast, and locked.")
        }
        _ => return,
    };
    level.set(at, becomes);
    if narrator.sight().sees(at) {
        narrator.say(news);
        narrator.remember_locked(at, becomes.locked);
        if let Agent::Item(kind) = step.cause.agent
            && step.cause.seen
        {
            narrator.discover(kind);
        }
    }
    agenda.then(Look);
}

step! { OpenLocks { steps: u8, cause: Cause } }

fn open_locks(step: InRef<OpenLocks>, sight: Res<Sight>, mut agenda: ResMut<Agenda>) {
    for at in sight.eye().block(step.steps.into()).filter(|&pos| sight.in_line(pos)) {
        agenda.then(EnchantDoor { at, magic: DoorMagic::Unlock, cause: step.cause.clone() });
    }
}
