//! Teleporting, and what prevents it.

use gehennom_content::LevelTrait;
use gehennom_view::QuestionKind;

use super::{ChangeLevel, Dungeon, Landing, Migrate, Place, Relocate};
use crate::hero::{Energy, Nourish};
use crate::journey::QuestGate;
use crate::prelude::*;

const ENERGY_AT_WILL: i32 = 19;
const HUNGER_AT_WILL: i32 = 100;
const DISORIENTED: &str = "The world lurches and leaves you disoriented, but where you were.";

pub(super) fn plugin(app: &mut App) {
    app.add_step(teleport)
        .add_step(level_teleport)
        .add_step(choose_destination)
        .add_step(displace)
        .add_step(teleport_at_will);
}

/// What keeps creatures from teleporting within this level.
#[derive(SystemParam)]
pub struct Moorings<'w, 's> {
    level: Res<'w, Level>,
    crowd: Res<'w, Crowd>,
    monsters: Query<'w, 's, &'static Properties>,
}

impl Moorings<'_, '_> {
    pub fn hold(&self) -> bool {
        is_moored(&self.level, self.monsters.iter_many(self.crowd.roster()))
    }
}

/// Whether the level, or one of the monsters on it, prevents teleporting.
pub fn is_moored<'a>(level: &Level, mut residents: impl Iterator<Item = &'a Properties>) -> bool {
    level.is(LevelTrait::NoTeleport)
        || (level.is(LevelTrait::Infernal) && residents.any(|own| own.has(Trait::BarsTeleport)))
}

step! {
    Teleport(target) {
        /// The hero is sending a monster away, which no level prevents.
        forced: bool,
    }
}

fn teleport(
    step: InRef<Teleport>,
    moorings: Moorings,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
) {
    let (who, is_hero) = (step.target, step.target == narrator.hero());
    let sight = narrator.sight();
    let controlled = is_hero && is_in_control(sight);
    if !step.forced && moorings.hold() {
        if narrator.senses(who) {
            let name = narrator.name(who);
            narrator.say_in(
                Tone::Magic,
                format!("A mysterious force prevents the teleport, and {} put.", name.does("stay")),
            );
        }
    } else if is_hero && (items.has_amulet(who) || level.is(LevelTrait::Tower)) && rng.one_in(3) {
        narrator.say_in(Tone::Warning, DISORIENTED);
    } else if controlled {
        agenda.then(ChooseDestination);
    } else {
        agenda.then(Displace { who });
    }
}

fn is_in_control(sight: &Sight) -> bool {
    sight.hero_has(Trait::TeleportControl)
        && !sight.hero_has(Trait::Stunned)
        && !sight.hero_has(Trait::Unconscious)
}

step! { ChooseDestination }

fn choose_destination(
    step: InRef<ChooseDestination>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
) {
    let who = sight.hero();
    match agenda.ask(&*step, QuestionKind::Square, "Teleport to which square?") {
        Some(Answer::Square(to)) if to == sight.eye() => {}
        Some(Answer::Square(to))
            if level.is_open(to)
                && crowd.at(to).is_none()
                && level.is_sealed_off(to) == level.is_sealed_off(sight.eye()) =>
        {
            _ = agenda.then(Relocate { who, to })
        }
        Some(Answer::Square(_)) => {
            _ = agenda
                .tell(Tone::Warning, "There is no room there, and you slip elsewhere.")
                .then(Displace { who })
        }
        Some(_) => _ = agenda.then(Displace { who }),
        None => {}
    }
}

step! {
    /// Sends a creature to a random free, trapless square of this level, come what may.
    Displace(who)
}

fn displace(
    step: InRef<Displace>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    positions: Query<&Position>,
) {
    let (who, is_hero) = (step.who, step.who == narrator.hero());
    let Ok(&Position(from)) = positions.get(who) else { return };
    let is_this_side = |pos| level.is_sealed_off(pos) == level.is_sealed_off(from);
    let Some(to) = crowd.random_free(&level, &mut rng, is_this_side) else { return };
    if is_hero {
        narrator.cue(Cue::Shimmer { at: to });
    } else if narrator.senses(who) {
        let name = narrator.name(who);
        narrator.say(format!("{name} winks away."));
        narrator.cue(Cue::Shimmer { at: from });
    }
    agenda.then(Relocate { who, to });
}

step! { LevelTeleport(target) }

fn level_teleport(
    step: InRef<LevelTeleport>,
    content: Res<Rulebook>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    gate: QuestGate,
) {
    let (who, from, is_hero) = (step.target, level.place, step.target == sight.hero());
    let is_blocked = items.has_amulet(who) || level.is(LevelTrait::NoLevelTeleport);
    let (mut column, depth) = (column(&content, &dungeon, from), dungeon.depth(from));
    let mut chosen = None;
    if is_hero && is_in_control(&sight) && !is_blocked {
        let (top, bottom) = (dungeon.depth(column[0]), dungeon.depth(column[column.len() - 1]));
        let question = format!("You are at depth {depth}. Teleport to which, from {top} to {bottom}?");
        let Some(answer) = agenda.ask(&*step, QuestionKind::Text, question) else { return };
        if let Answer::Text(words) = answer {
            chosen = column.iter().copied().find(|&place| words.parse() == Ok(dungeon.depth(place)));
            if chosen.is_none() {
                agenda.tell(Tone::Plain, "There is no such level.").then(step.clone());
                return;
            }
        }
    }
    column.retain(|&place| place != from && dungeon.depth(place) <= depth + 3);
    match (chosen.or_else(|| rng.pick(&column).filter(|_| !is_blocked && !rng.one_in(5))), is_hero) {
        (Some(to), true) if to == from => _ = agenda.tell(Tone::Plain, "You stay where you are."),
        (Some(to), true) if to.level > from.level && gate.is_shut() => {
            _ = agenda.tell(Tone::Magic, QuestGate::REFUSAL)
        }
        (Some(to), true) => _ = agenda.then(ChangeLevel::with_followers(to, Landing::Anywhere)),
        (Some(to), false) => _ = agenda.then(Migrate { who, to, by: None }),
        (None, true) => _ = agenda.tell(Tone::Warning, DISORIENTED),
        (None, false) => {}
    }
}

/// The levels that a level teleport can reach, from the top down: all that stairs lead up to, and the rest of the branch.
fn column(content: &Content, dungeon: &Dungeon, from: Place) -> Vec<Place> {
    let lowest = dungeon.down_to_the_seal(content, from, dungeon.levels_in(from.branch));
    let mut column: Vec<_> = std::iter::successors(Some(lowest), |&place| dungeon.above(place)).collect();
    column.reverse();
    column
}

step! { TeleportAtWill }

fn teleport_at_will(
    _: InRef<TeleportAtWill>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Rank, &Properties, &mut Energy)>,
) {
    let (target, hero, rank, properties, mut energy) = hero.into_inner();
    if !properties.has(Trait::Teleportitis) || rank.0 < content[hero.role].teleports_from.into() {
        agenda.tell(Tone::Plain, "You have not learned to teleport at will.");
    } else if energy.now < ENERGY_AT_WILL {
        agenda.tell(Tone::Plain, format!("Teleporting takes {ENERGY_AT_WILL} energy."));
    } else {
        energy.now -= ENERGY_AT_WILL;
        agenda
            .spend_move()
            .then(Nourish { target, amount: -HUNGER_AT_WILL })
            .then(Teleport { target, forced: false });
    }
}
