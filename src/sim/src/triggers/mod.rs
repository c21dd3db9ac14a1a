//! Triggers: the effects that entries attach to what happens in play.

mod counters;
mod fuse;
mod judge;

use gehennom_content::{
    Blessing, Branch, Condition, Map, Monster, Occasion, Race, Role, Scenario, Tabled, Target, Trigger,
};

use super::Plan;
use super::creature::Conditions;
use super::prelude::*;
pub use counters::{Count, Counters};
pub use fuse::{Fuse, Unwind};
pub use judge::Judge;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((counters::plugin, fuse::plugin));
    app.add_step(happen).add_step(set_off);
}

/// The entry that a trigger belongs to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Owner {
    Rules,
    Scenario(Id<Scenario>),
    Role(Id<Role>),
    Race(Id<Race>),
    Branch(Id<Branch>),
    Map(Id<Map>),
    Monster(Id<Monster>),
    Item(Id<ItemKind>, Blessing),
    Condition(Id<Condition>),
}

impl Owner {
    pub fn item(item: &Item) -> Self {
        Self::Item(item.kind, item.blessing)
    }

    fn triggers(self, content: &Content) -> &[Trigger] {
        match self {
            Self::Rules => &content.rules().triggers,
            Self::Scenario(id) => &content[id].triggers,
            Self::Role(id) => &content[id].triggers,
            Self::Race(id) => &content[id].triggers,
            Self::Branch(id) => &content[id].triggers,
            Self::Map(id) => &content[id].triggers,
            Self::Monster(id) => &content[id].triggers,
            Self::Item(id, _) => &content[id].triggers,
            Self::Condition(id) => &content[id].triggers,
        }
    }

    /// As an error names it.
    fn described(self, content: &Content) -> String {
        match self {
            Self::Rules => "the rules".to_owned(),
            Self::Scenario(id) => Scenario::KIND.with_id(content.id_of(id)),
            Self::Role(id) => Role::KIND.with_id(content.id_of(id)),
            Self::Race(id) => Race::KIND.with_id(content.id_of(id)),
            Self::Branch(id) => Branch::KIND.with_id(content.id_of(id)),
            Self::Map(id) => Map::KIND.with_id(content.id_of(id)),
            Self::Monster(id) => Monster::KIND.with_id(content.id_of(id)),
            Self::Item(id, _) => ItemKind::KIND.with_id(content.id_of(id)),
            Self::Condition(id) => Condition::KIND.with_id(content.id_of(id)),
        }
    }

    fn cause(self, content: &Content, bearer: Entity, level: i32) -> Cause {
        let agent = match self {
            Self::Monster(species) => Agent::Monster(species),
            Self::Item(kind, blessing) => {
                return Cause { blessing, ..Cause::new(bearer, Agent::Item(kind), level) };
            }
            Self::Condition(id) => {
                let name =
                    content[id].label.as_ref().unwrap_or(content.id_of(id)).to_lowercase().replace('_', " ");
                Agent::Fate(format!("died while {name}").into())
            }
            _ => Agent::Fate("met a strange end".into()),
        };
        Cause::new(bearer, agent, level)
    }

    /// Sets off this entry's own triggers for an occasion.
    pub fn announce(
        self,
        agenda: &mut Agenda,
        content: &Content,
        occasion: Occasion,
        bearer: Entity,
        other: Entity,
    ) {
        self.announce_if(agenda, content, (bearer, other), 0, |trigger| trigger.on == occasion);
    }

    fn announce_if(
        self,
        agenda: &mut Agenda,
        content: &Content,
        (bearer, other): (Entity, Entity),
        potency: i32,
        is_due: impl Fn(&Trigger) -> bool,
    ) {
        for (index, _) in self.triggers(content).iter().enumerate().filter(|(_, trigger)| is_due(trigger)) {
            agenda.then(SetOff { bearer, other, owner: self, index, potency });
        }
    }
}

/// Sets off every trigger that a creature bears for an occasion.
pub fn announce(agenda: &mut Agenda, content: &Content, occasion: Occasion, bearer: Entity, other: Entity) {
    if content.heeds(occasion) {
        agenda.then(Happen { bearer, other, occasion, potency: 0 });
    }
}

/// Sets off an item's triggers if it has just been put on or taken off, wielded or put away.
pub fn announce_gear(
    agenda: &mut Agenda,
    content: &Content,
    bearer: Entity,
    item: &Item,
    occasion: Occasion,
) {
    if item.is_equipped(content) {
        Owner::item(item).announce(agenda, content, occasion, bearer, Entity::PLACEHOLDER);
    }
}

/// Finds the triggers that a creature bears.
struct Herald<'a, 'w, 's> {
    content: &'a Content,
    plan: &'a Plan,
    level: &'a Level,
    clock: &'a Clock,
    agenda: &'a mut Agenda,
    items: &'a Items<'w, 's>,
}

impl Herald<'_, '_, '_> {
    /// Its form's triggers come first, then its conditions', then its items'.
    fn tell(&mut self, event: &Happen, species: Option<&Species>, conditions: &Conditions) {
        let Happen { bearer, other, occasion, potency } = *event;
        let is_due = |trigger: &Trigger| match (trigger.on, occasion) {
            (Occasion::Every(turns), Occasion::Every(_)) => self.clock.every(turns.into()),
            (awaited, _) => awaited == occasion,
        };
        let mut announce =
            |owner: Owner| owner.announce_if(self.agenda, self.content, (bearer, other), potency, is_due);
        if let Some(species) = species {
            announce(Owner::Monster(species.0));
        } else {
            let Plan { scenario, role, race, .. } = *self.plan;
            let branch = Owner::Branch(self.level.place.branch);
            [Owner::Rules, Owner::Scenario(scenario), Owner::Role(role), Owner::Race(race), branch]
                .into_iter()
                .for_each(&mut announce);
            self.level.drawing.map(Owner::Map).into_iter().for_each(&mut announce);
        }
        if occasion != Occasion::Begin {
            conditions.iter().for_each(|(condition, _)| announce(Owner::Condition(condition)));
        }
        if self.content.an_item_heeds(occasion) {
            for (_, item) in self.items.held_by(bearer) {
                let is_live = |trigger: &Trigger| {
                    is_due(trigger) && (trigger.carried || item.is_equipped(self.content))
                };
                Owner::item(item).announce_if(self.agenda, self.content, (bearer, other), potency, is_live);
            }
        }
    }
}

step! {
    Happen(bearer, other) {
        occasion: Occasion,
        /// The damage of a `Strike`.
        potency: i32,
    }
}

fn happen(
    step: InRef<Happen>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    level: Res<Level>,
    clock: Res<Clock>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    creatures: Query<(Option<&Species>, &Conditions)>,
) {
    let Ok((species, conditions)) = creatures.get(step.bearer) else { return };
    let mut herald = Herald {
        content: &content,
        plan: &plan,
        level: &level,
        clock: &clock,
        agenda: &mut agenda,
        items: &items,
    };
    herald.tell(&step, species, conditions);
}

step! {
    /// It happens to the hero, and then to each monster on the level. Any `Every` stands for all.
    HappenToAll { occasion: Occasion }
}

impl Routine for HappenToAll {
    fn perform(self, board: &mut Board) {
        let Board { content, plan, level, clock, agenda, items, crowd, hero, monsters, .. } = board;
        let mut herald = Herald { content, plan, level, clock, agenda, items };
        let to = |bearer| Happen { bearer, other: Entity::PLACEHOLDER, occasion: self.occasion, potency: 0 };
        herald.tell(&to(hero.entity), None, &hero.conditions);
        let (bearers, is_in_packs) = (monsters.bearers(), content.an_item_heeds(self.occasion));
        for &bearer in crowd.roster() {
            let Ok((species, conditions)) = bearers.get(bearer) else { continue };
            if is_in_packs || !content[species.0].triggers.is_empty() || conditions.iter().next().is_some() {
                herald.tell(&to(bearer), Some(species), conditions);
            }
        }
    }
}

step! {
    /// One trigger has its chance.
    SetOff(bearer, other) { owner: Owner, index: usize, potency: i32 }
}

fn set_off(
    step: InRef<SetOff>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    judge: Judge,
    mut fuse: ResMut<Fuse>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Position, &Rank)>,
) {
    let Some(trigger) = step.owner.triggers(&content).get(step.index) else { return };
    let target = match trigger.target() {
        Target::Bearer => step.bearer,
        Target::Other => step.other,
        Target::Hero => sight.hero(),
    };
    // The hero is off the map while a level is being made.
    let rank_of =
        |who| creatures.get(who).ok().filter(|(position, _)| position.0.on_map()).map(|(_, rank)| rank.0);
    let (Some(level), Some(_)) = (rank_of(step.bearer), rank_of(target)) else { return };
    let mut cause = Cause { potency: step.potency, ..step.owner.cause(&content, step.bearer, level) };
    if let Owner::Item(kind, _) = step.owner {
        let own = judge.items.held_by(step.bearer).filter(|(_, item)| item.kind == kind);
        cause.used =
            own.min_by_key(|(_, item)| !item.is_equipped(&content)).map_or(cause.used, |(entity, _)| entity);
    }
    if trigger.when.iter().all(|test| judge.holds(test, target, &cause, &mut rng))
        && rng.chance(trigger.chance)
        && fuse.admits(&mut agenda, || format!("the triggers of {}", step.owner.described(&content)))
    {
        agenda.then(Befall::new(target, &trigger.effects, cause)).then(Unwind);
    }
}
