//! The one place where form, equipment, intrinsics and timers combine.

use super::{Conditions, Intrinsics};
use crate::content::{Attribute, Attributes, Condition, Enchants, ItemClass};
use crate::sim::hero::{self, BaseAttributes, Hunger, Nutrition};
use crate::sim::prelude::*;
use crate::sim::senses::{Glowing, Look, SightChanges};
use crate::sim::world::Muster;
use crate::view::Burden;

pub(super) fn plugin(app: &mut App) {
    app.derived::<Properties>()
        .add_observer(refresh)
        .add_observer(announce_changes)
        .add_observer(rebuild_derived);
}

/// What a creature is right now. Rules read this, and push [`Refresh`] after changing its sources.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Properties {
    pub traits: Traits,
    pub ac: i32,
    /// Magic cancellation, 0 to 3.
    pub cancellation: i32,
    pub to_hit: i32,
    pub damage: i32,
    /// The rest are the hero's only.
    pub attributes: Attributes,
    pub load: i32,
    pub capacity: i32,
    pub burden: Burden,
}

impl Properties {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn has_any(&self, wanted: Traits) -> bool {
        !self.traits.is_disjoint(wanted)
    }

    pub fn is_helpless(&self) -> bool {
        self.has_any(Trait::Paralysed | Trait::Unconscious | Trait::Busy)
    }

    pub fn attribute(&self, attribute: Attribute) -> i32 {
        self.attributes[attribute].into()
    }

    /// Rolls whether magic cancellation stops the special effect of a hit.
    pub fn wards_off(&self, rng: &mut Rng) -> bool {
        rng.below(10) < 3 * self.cancellation
    }

    fn add_gear(&mut self, content: &Content, item: &Item) {
        let kind = &content[item.kind];
        let Some(wear) = item.worn_as(content) else { return };
        self.traits |= wear.grants;
        self.ac -= i32::from(wear.ac);
        self.cancellation = self.cancellation.max(wear.cancellation.into());
        match wear.enchants.or((kind.class == ItemClass::Armor).then_some(Enchants::Ac)) {
            Some(Enchants::Ac) => self.ac -= item.enchantment,
            Some(Enchants::Damage) => self.damage += item.enchantment,
            Some(Enchants::ToHit) => self.to_hit += item.enchantment,
            None => {}
        }
    }

    fn add_condition(&mut self, condition: &Condition) {
        self.traits |= condition.traits();
        self.ac -= i32::from(condition.ac);
        self.to_hit += i32::from(condition.to_hit);
        self.damage += i32::from(condition.damage);
    }

    /// Applies what some traits do to others.
    fn reconcile(&mut self) {
        if self.has(Trait::Conspicuous) {
            self.traits -= Trait::Invisible;
        }
        self.cancellation = (self.cancellation + i32::from(self.has(Trait::Protected))).min(3);
    }
}

step! { Refresh(who) }

fn refresh(
    on: On<Refresh>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    mut creatures: Query<(
        Option<&mut Properties>,
        &Intrinsics,
        &Conditions,
        Option<&Species>,
        Option<&Glowing>,
    )>,
    hero: Query<(&Hero, &Rank, &BaseAttributes, &Nutrition)>,
) {
    let who = on.who;
    let Ok((current, intrinsics, conditions, species, glowed)) = creatures.get_mut(who) else { return };
    let form = species.map(|species| &content[species.0]);
    let mut now = Properties { ac: form.map_or(10, |form| form.ac.into()), ..Properties::default() };
    now.traits = intrinsics.0 | form.map_or(Traits::empty(), |form| form.traits);
    conditions.iter().for_each(|(condition, _)| now.add_condition(&content[condition]));
    let mut glow = form.and_then(|form| form.glow);
    for (_, item) in items.held_by(who) {
        now.add_gear(&content, item);
        glow = glow.or(content[item.kind].lamp.filter(|_| item.lit));
    }
    if let Ok((hero, rank, base, nutrition)) = hero.get(who) {
        let innate = content[hero.role].intrinsics.iter().chain(&content[hero.race].intrinsics);
        now.traits.extend(innate.filter(|(level, _)| i32::from(*level) <= rank.0).map(|(_, innate)| *innate));
        now.attributes = hero::present_attributes(base.0, now.traits, nutrition.hunger() >= Hunger::Weak);
        now.load = items.weight_inside(who);
        now.capacity = hero::capacity(now.attributes);
        now.burden = hero::burden(now.load, now.capacity);
    }
    now.reconcile();

    match glow {
        Some(glow) if glowed.is_none_or(|glowed| glowed.0 != glow) => {
            _ = commands.entity(who).insert(Glowing(glow))
        }
        None if glowed.is_some() => _ = commands.entity(who).remove::<Glowing>(),
        _ => {}
    }
    let Some(mut current) = current else {
        crate::sim::senses::mark_blindness(&mut commands, who, now.traits);
        commands.entity(who).insert(now);
        return;
    };
    let before = std::mem::replace(&mut *current, now);
    if before.has(Trait::Blind) != current.has(Trait::Blind) {
        agenda.then(SightChanges { who });
    }
    if species.is_none() {
        agenda.then(Look);
        if before.traits != current.traits || before.burden != current.burden {
            agenda.then(AnnounceChanges { traits: before.traits, burden: before.burden });
        }
    }
}

step! {
    /// Tells the hero how things differ from these former ones.
    AnnounceChanges { traits: Traits, burden: Burden }
}

fn announce_changes(
    on: On<AnnounceChanges>,
    content: Res<Rulebook>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let (hero, now) = *hero;
    for (_, condition) in content.all::<Condition>() {
        let Some(changed) = condition.stands_for.filter(|&own| (on.traits ^ now.traits).contains(own)) else {
            continue;
        };
        let began = now.has(changed);
        let Some((tone, text)) = super::conditions::news_of(condition, began) else { continue };
        narrator.say_in(tone, &**text);
        // Gear that makes itself felt gives itself away.

        let worn = items.find(hero, |item| began && item.grants(&content, changed));
        if let Some(item) = worn.and_then(|worn| items.get(worn)) {
            narrator.discover(item.kind);
        }
    }
    if on.burden != now.burden {
        let tone = if now.burden > on.burden { Tone::Warning } else { Tone::Plain };
        narrator.say_in(
            tone,
            match now.burden {
                Burden::Unencumbered => "Your pack sits lightly again.",
                Burden::Burdened => "Your load is slowing you a little.",
                Burden::Stressed => "Your load halves your pace, and stairs up are beyond you.",
                Burden::Strained => "You stagger under your load.",
                Burden::Overtaxed => "You can do little but crawl under this load.",
                Burden::Overloaded => "Your load pins you to the spot.",
            },
        );
    }
}

step! {
    /// Rebuilds all that a save leaves out.
    RebuildDerived
}

fn rebuild_derived(
    _: On<RebuildDerived>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<Entity, With<Intrinsics>>,
    items: Query<(Entity, &Item), Allow<Disabled>>,
) {
    for (entity, item) in &items {
        if let Some(glow) = content[item.kind].lamp.filter(|_| item.lit) {
            commands.entity(entity).insert(Glowing(glow));
        }
    }
    for who in &creatures {
        agenda.then(Refresh { who });
    }
    agenda.then(Muster).then(Look);
}
