//! The vault's guard: his question, his patience, and the tunnel that he leads the hero out by.

use gehennom_content::Alignment;
use gehennom_view::QuestionKind;

use super::RepairVault;
use crate::combat::Vanish;
use crate::gods::Judged;
use crate::hero::Interrupt;
use crate::items::{Contents, MoveItem, Whither};
use crate::monsters::{Annals, Disposition};
use crate::prelude::*;
use crate::senses::Look;
use crate::world::{Area, Displace, Relocate, Tile};

const REPEATS_ON_MOVE: u8 = 3;
const ATTACKS_ON_MOVE: u8 = 7;
const ORDER: &str = "“Drop all that gold, and follow me.”";

pub(super) fn plugin(app: &mut App) {
    app.saved::<Escort>("escort").add_step(challenge).add_step(guard).add_step(squander);
}

/// A guard who is seeing the hero out.
#[derive(Component, Serialize, Deserialize)]
pub struct Escort {
    goal: Pos,
    /// His square of the wall.
    door: Pos,
    /// The moves that he has waited there.
    moves: u8,
    has_warned: bool,
}

#[derive(SystemParam)]
struct Duty<'w, 's> {
    commands: Commands<'w, 's>,
    content: Res<'w, Rulebook>,
    crowd: Res<'w, Crowd>,
    level: ResMut<'w, Level>,
    agenda: ResMut<'w, Agenda>,
    narrator: Narrator<'w, 's>,
    items: Items<'w, 's>,
    hero: Single<'w, 's, (&'static Hero, &'static Properties)>,
}

impl Duty<'_, '_> {
    fn hero_has_gold(&self) -> bool {
        let mut pack = self
            .items
            .all_inside(self.narrator.hero())
            .into_iter()
            .filter_map(|(_, item)| self.items.get(item));
        pack.any(|item| item.kind == self.content.rules().gold)
    }

    /// Opens a square, until the hero has passed.
    fn dig(&mut self, at: Pos) {
        let was = self.level.tile(at);
        self.level.fixtures.tunnel.push((at, was));
        self.level.set_boulder(at, false);
        self.level.set(at, if was.terrain == Terrain::Rock { Terrain::Corridor } else { Terrain::Doorway });
        self.agenda.then(Look);
    }

    fn leave(&mut self, monster: Entity) {
        self.commands.entity(monster).despawn_related::<Contents>();
        self.agenda.then(Vanish { monster }).then(Look);
    }

    fn attack(&mut self, guard: Entity, words: &str) {
        self.narrator.say_in(Tone::Danger, words);
        self.commands.entity(guard).insert(Disposition(Attitude::Hostile));
        self.agenda.then(Interrupt);
    }

    /// He leaves his doorway for the vault, and shuts it behind him.
    fn step_in(&mut self, who: Entity, vault: Area, door: Pos) {
        let free = vault.squares(0).filter(|&pos| self.crowd.at(pos).is_none() && self.level.is_plain(pos));
        match free.min_by_key(|pos| pos.distance_squared(door)) {
            Some(to) => self.agenda.then(Relocate { who, to }),
            None => self.agenda.then(Displace { who }),
        };
        self.level.fixtures.tunnel.retain(|(at, _)| *at != door);
        self.level.set(door, Terrain::Wall);
        for item in self.items.lying_at(door) {
            self.agenda.then(MoveItem::quietly(item, Whither::Floor(vault.low)));
        }
        self.agenda.then(Look);
    }
}

step! {
    /// The guard has been put on `door`, which `was` wall.
    Challenge { door: Pos, was: Tile, goal: Pos, has_appeared: bool }
}

fn challenge(step: InRef<Challenge>, annals: Res<Annals>, mut duty: Duty) {
    let ((hero, own), content) = (*duty.hero, Res::clone(&duty.content));
    let rules = &content.rules().vault;
    duty.level.set(step.door, step.was);
    let (Some(guard), Some(vault)) = (duty.crowd.at(step.door), duty.level.fixtures.vault) else { return };
    if !step.has_appeared {
        duty.narrator.say_in(Tone::Warning, "A guard leans in through the wall!");
        let is_mute = own.form.is_some_and(|form| content[form].chatter.is_none());
        if is_mute || own.is_helpless() || own.has_any(traits![Engulfed | Hidden | Mimic]) {
            duty.narrator.say("He finds nobody to talk to, and goes away again.");
            return duty.leave(guard);
        }
        duty.agenda.then(Interrupt).then(Look).then(Challenge { has_appeared: true, ..*step });
        return;
    }
    let Some(answer) = duty.agenda.ask(&*step, QuestionKind::Text, "“And who might you be?”") else {
        return;
    };
    let name = if let Answer::Text(name) = answer { name.to_lowercase() } else { String::new() };
    if own.alignment == Alignment::Lawful && !name.starts_with(&hero.name.to_lowercase()) {
        duty.agenda.then(Judged { amount: -1 });
    }
    let is_owner = rules.owner_names.iter().any(|owner| owner.to_lowercase() == name);
    if is_owner && !annals.kills.contains_key(&rules.owner) {
        duty.narrator.say("“Of course, of course. Forgive me.” The guard vanishes.");
        return duty.leave(guard);
    }
    duty.commands.entity(guard).insert(Escort {
        goal: step.goal,
        door: step.door,
        moves: 0,
        has_warned: false,
    });
    if is_owner {
        duty.step_in(guard, vault, step.door);
        return duty.attack(guard, "“I was at your funeral,” says the guard, and comes in.");
    }
    duty.dig(step.door);
    let order = if duty.hero_has_gold() { ORDER } else { "“Follow me.”" };
    duty.narrator.say_in(Tone::Warning, format!("“Never heard of you.” {order}"));
}

step! {
    /// A move of a guard on duty. A hostile one then acts as any monster does.
    Guard(guard)
}

fn guard(step: InRef<Guard>, mut duty: Duty, mut guards: Query<(&Position, &Disposition, &mut Escort)>) {
    let (guard, here) = (step.guard, duty.narrator.sight().eye());
    let (Ok((&Position(at), disposition, mut escort)), Some(vault)) =
        (guards.get_mut(guard), duty.level.fixtures.vault)
    else {
        return;
    };
    if !vault.contains(at) && !vault.contains(here) {
        duty.agenda.then(RepairVault { guard });
    }
    if disposition.0 != Attitude::Peaceful {
        return;
    }
    let (has_gold, is_beside) = (duty.hero_has_gold(), at.steps_to(here) <= 1);
    let tunnel: Vec<_> = duty.level.fixtures.tunnel.iter().map(|(pos, _)| *pos).collect();
    let gold = tunnel
        .iter()
        .filter(|&&pos| pos != here)
        .find_map(|&pos| duty.items.find_at(pos, |item| item.kind == duty.content.rules().gold));
    if !vault.contains(here) && !tunnel.contains(&here) && !is_beside {
        if has_gold {
            duty.attack(guard, "A whistle shrills. The guard knows where his gold went.")
        } else {
            duty.leave(guard)
        }
    } else if let Some(gold) = gold {
        duty.narrator.say("The guard gathers up the gold.");
        duty.agenda.then(MoveItem::quietly(gold, Whither::Holder(guard)));
    } else if at == escort.door && vault.contains(here) && (has_gold || !is_beside) {
        escort.moves = escort.moves.saturating_add((!duty.hero.1.is_helpless()).into());
        match escort.moves {
            _ if duty.hero.1.is_helpless() => {}
            REPEATS_ON_MOVE => duty.narrator.say_in(
                Tone::Warning,
                format!("“I will say it once more.” {}", if has_gold { ORDER } else { "“Follow me.”" }),
            ),
            ATTACKS_ON_MOVE.. => {
                duty.step_in(guard, vault, at);
                duty.attack(guard, "“You were told,” says the guard, and the wall closes behind him.");
            }
            _ => {}
        }
    } else if has_gold && !std::mem::replace(&mut escort.has_warned, true) {
        duty.narrator.say_in(Tone::Warning, "“I can hear that gold. Drop it.”");
    } else if has_gold {
        duty.attack(guard, "“Have it your way,” says the guard.");
    } else if is_beside {
        lead_on(&mut duty, guard, at, vault, escort.goal);
    }
}

step! {
    /// Gold has been eaten or destroyed.
    Squander
}

fn squander(
    _: InRef<Squander>,
    mut duty: Duty,
    guards: Query<(Entity, &Position, &Disposition, &Properties), With<Escort>>,
) {
    for (guard, position, disposition, own) in &guards {
        let is_watching =
            duty.narrator.sight().in_line(position.0) && !own.has(Trait::Blind) && !own.is_helpless();
        if is_watching && disposition.0 == Attitude::Peaceful {
            if let Some(vault) =
                duty.level.fixtures.vault.filter(|vault| vault.ring().any(|pos| pos == position.0))
            {
                duty.step_in(guard, vault, position.0);
            }
            duty.attack(guard, "“That was not yours to waste,” says the guard.");
        }
    }
}

/// Straight out from the vault first, and then across.
fn lead_on(duty: &mut Duty, guard: Entity, at: Pos, vault: Area, goal: Pos) {
    let is_beside_vault = |to: &Pos| vault.crowds(Area::at(*to, (1, 1)), 2);
    let (across, down) =
        (Pos::new(at.x + (goal.x - at.x).signum(), at.y), Pos::new(at.x, at.y + (goal.y - at.y).signum()));
    let next = [across, down].into_iter().find(|to| *to != at && !is_beside_vault(to));
    match next.filter(|&to| duty.level.is_in_the_tunnel(to) || !duty.level.is_dry(to)) {
        Some(to) if duty.crowd.at(to).is_some() => {}
        Some(to) => {
            if !duty.level.is_in_the_tunnel(to) {
                duty.dig(to);
            }
            duty.agenda.then(Relocate { who: guard, to });
        }
        None => {
            duty.agenda.then(RepairVault { guard }).tell(Tone::Plain, "“And stay out.” The guard vanishes.");
            duty.leave(guard);
        }
    }
}
