//! Vaults: the count that brings the guard, and the force that puts the gold back.

use gehennom_content::Temper;

use super::{Challenge, Escort};
use crate::items::{MoveItem, Whither, resettle};
use crate::monsters::{Debut, SpawnMonster};
use crate::prelude::*;
use crate::senses::Look;
use crate::world::{Area, Displace, Relocate};

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Trespass>("trespass");
    app.add_step(watch_vault).add_step(call_guard).add_step(repair_vault).add_step(teleport_to_vault);
}

impl Level {
    pub fn is_in_the_vault(&self, pos: Pos) -> bool {
        self.fixtures.vault.is_some_and(|vault| vault.contains(pos))
    }

    /// Whether the guard has opened that square.
    pub(super) fn is_in_the_tunnel(&self, pos: Pos) -> bool {
        self.fixtures.tunnel.iter().any(|(at, _)| *at == pos)
    }
}

/// The hero's unbroken turns in a vault, and the last of them.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Trespass {
    turns: i64,
    latest: i64,
}

step! {
    /// A turn ends on a level with a vault: the count runs, and the guard's tunnel closes behind the hero.
    WatchVault
}

fn watch_vault(
    _: InRef<WatchVault>,
    content: Res<Rulebook>,
    (clock, sight, crowd): (Res<Clock>, Res<Sight>, Res<Crowd>),
    mut level: ResMut<Level>,
    mut trespass: ResMut<Trespass>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let Some(vault) = level.fixtures.vault else { return };
    if vault.contains(sight.eye()) {
        let before = if trespass.latest.saturating_add(1) == clock.turn { trespass.turns } else { 0 };
        *trespass = Trespass { turns: before.saturating_add(1), latest: clock.turn };
        if trespass.turns % i64::from(content.rules().vault.patience.max(1)) == 0 {
            agenda.then(CallGuard);
        }
        return;
    }
    while let Some(&(at, tile)) =
        level.fixtures.tunnel.first().filter(|(at, _)| !sight.in_line(*at) && *at != sight.eye())
    {
        level.fixtures.tunnel.remove(0);
        level.set_boulder(at, false);
        level.remove_trap(at);
        level.set(at, tile);
        crowd.at(at).into_iter().for_each(|who| _ = agenda.then(Displace { who }));
        resettle(&mut agenda, &items, at);
    }
}

step! { CallGuard }

fn call_guard(
    _: InRef<CallGuard>,
    content: Res<Rulebook>,
    (sight, crowd): (Res<Sight>, Res<Crowd>),
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    guards: Query<(), With<Escort>>,
) {
    let here = sight.eye();
    let Some(vault) = level.fixtures.vault.filter(|vault| vault.contains(here) && guards.is_empty()) else {
        return;
    };
    let outside = Pos::all().filter(|&pos| {
        level.is_dry(pos) && !vault.crowds(Area::at(pos, (1, 1)), 2) && !level.is_in_the_tunnel(pos)
    });
    let nearest =
        outside.min_by_key(|&pos| (level.terrain(pos) != Terrain::Corridor, pos.distance_squared(here)));
    let Some(goal) = nearest else { return };
    let inside = Pos::new(goal.x.clamp(vault.low.x, vault.high.x), goal.y.clamp(vault.low.y, vault.high.y));
    let (dx, dy) = (goal.x - inside.x, goal.y - inside.y);
    let door = if dx.abs() >= dy.abs() {
        Pos::new(inside.x + dx.signum(), here.y)
    } else {
        Pos::new(here.x, inside.y + dy.signum())
    };
    if crowd.at(door).is_none() && !level.has_boulder(door) {
        // The wall is open only for as long as it takes to put him in it.
        let was = level.tile(door);
        level.set(door, Terrain::Doorway);
        let guard = SpawnMonster::of(content.rules().vault.guard, door, Some(Temper::Peaceful));
        agenda.then(SpawnMonster { debut: Debut::Bare, ..guard }).then(Challenge {
            door,
            was,
            goal,
            has_appeared: false,
        });
    }
}

step! {
    /// Makes the wall whole, but for the guard's own way out.
    RepairVault(guard)
}

fn repair_vault(
    step: InRef<RepairVault>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    positions: Query<&Position>,
) {
    let (Some(vault), Ok(&Position(post))) = (level.fixtures.vault, positions.get(step.guard)) else {
        return;
    };
    let broken: Vec<_> = vault
        .ring()
        .filter(|&pos| level.terrain(pos) != Terrain::Wall && !level.is_in_the_tunnel(pos))
        .collect();
    if broken.is_empty() {
        return;
    }
    match (narrator.senses(step.guard) || level.is_in_the_tunnel(post), narrator.name(step.guard)) {
        (true, name) => narrator.say_in(Tone::Magic, format!("{name} mutters an incantation.")),
        (false, _) => narrator.say_in(Tone::Magic, "Far off, somebody is chanting."),
    }
    let mut has_moved_gold = false;
    for at in broken {
        level.set_boulder(at, false);
        level.remove_trap(at);
        level.set(at, Terrain::Wall);
        crowd.at(at).into_iter().for_each(|who| _ = agenda.then(Displace { who }));
        let hoard = vault.random_square(&mut rng);
        for item in items.lying_at(at) {
            let is_gold = items.get(item).is_some_and(|item| item.kind == content.rules().gold);
            has_moved_gold |= is_gold;
            agenda.then(MoveItem::quietly(item, Whither::Floor(if is_gold { hoard } else { at })));
        }
    }
    if has_moved_gold {
        narrator.say_in(Tone::Magic, "A mysterious force moves the gold back into the vault.");
    }
    narrator.say_in(Tone::Magic, "The walls of the vault are restored.");
    agenda.then(Look);
}

step! { TeleportToVault(who) }

fn teleport_to_vault(
    step: InRef<TeleportToVault>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
) {
    let free =
        level.fixtures.vault.and_then(|vault| crowd.random_free(&level, &mut rng, |pos| vault.contains(pos)));
    match free {
        Some(to) => agenda.then(Relocate { who: step.who, to }),
        None => agenda.then(Displace { who: step.who }),
    };
}
