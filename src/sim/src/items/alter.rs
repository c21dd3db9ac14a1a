//! The effect `Alter`: choosing items, and the simple changes to them.

use gehennom_content::{Blessing, Change, Effects, ItemClass, ItemTrait, Occasion, Pick, Temper};

use super::generate::takes_poison;
use super::{Animate, Break, BreakStatue, Consume, Discard, MoveItem, Whither};
use crate::journey::Conduct;
use crate::monsters::{Annals, SpawnMonster};
use crate::prelude::*;
use crate::shops::{Charge, Ware};
use crate::triggers::announce_gear;

pub(super) fn plugin(app: &mut App) {
    app.add_step(alter);
}

#[derive(SystemParam)]
pub(super) struct Alterer<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub content: Res<'w, Rulebook>,
    level: Res<'w, Level>,
    crowd: Res<'w, Crowd>,
    clock: Res<'w, Clock>,
    pub annals: ResMut<'w, Annals>,
    pub rng: ResMut<'w, Rng>,
    pub agenda: ResMut<'w, Agenda>,
    pub narrator: Narrator<'w, 's>,
    pub items: Items<'w, 's>,
    positions: Query<'w, 's, &'static Position>,
}

/// A stack that is being changed. What is written to `item` is kept.
pub(super) struct Stack {
    pub entity: Entity,
    pub item: Item,
}

step! { Alter(target) { pick: Pick, changes: Vec<Change>, then: Effects, otherwise: Effects, cause: Cause } }

fn alter(step: InRef<Alter>, content: Res<Rulebook>, mut alterer: Alterer) {
    let Alterer { items, agenda, rng, narrator, .. } = &mut alterer;
    let passing = |test| {
        items
            .held_by(step.target)
            .filter(|(_, item)| item.passes(&content, test))
            .collect::<Vec<_>>()
            .into_iter()
    };
    let chosen: Vec<_> = match &step.pick {
        Pick::Used => vec![step.cause.used],
        Pick::Subject => vec![step.cause.subject],
        Pick::Every(test) => passing(test).map(|(entity, _)| entity).collect(),
        Pick::Chosen(test) if step.target == narrator.hero() && passing(test).next().is_some() => {
            let Some(entity) = agenda.choose(&*step, passing(test), "On which item?") else { return };
            vec![entity]
        }
        Pick::One(test) | Pick::Chosen(test) => {
            rng.pick_from(passing(test).map(|(entity, _)| entity)).into_iter().collect()
        }
    };
    let mut has_changed = false;
    for entity in chosen {
        for &change in &step.changes {
            has_changed |= alterer.change(entity, change, &step.cause);
        }
    }
    if has_changed {
        alterer.agenda.then(Refresh { who: step.target });
    }
    alterer.agenda.then(Befall::new(
        step.target,
        if has_changed { &step.then } else { &step.otherwise },
        step.cause.clone(),
    ));
}

impl Alterer<'_, '_> {
    /// Says whether that made any difference.
    pub(super) fn change(&mut self, entity: Entity, change: Change, cause: &Cause) -> bool {
        let Some(&before) = self.items.get(entity) else { return false };
        let mut stack = Stack { entity, item: before };
        let has_happened = self.apply(&mut stack, change, cause);
        self.bill(&before, &mut stack.item, change);
        self.items.update(entity, |item| *item = stack.item);
        has_happened || stack.item != before
    }

    /// A hero who ruins a shop's goods has bought them.
    fn bill(&mut self, before: &Item, after: &mut Item, change: Change) {
        let Some(ware) = before.state.ware else { return };
        if after.count < before.count {
            self.agenda.then(Charge::whole(Item { count: before.count - after.count, ..*before }));
        } else if after.kind != before.kind
            || (matches!(change, Change::Cancel | Change::Polymorph) && after != before)
        {
            let charge = Charge::whole(*before);
            after.state.ware = (!charge.is_due(&self.clock)).then_some(Ware { price: 0, ..ware });
            self.agenda.then(charge);
        }
    }

    /// Says whether anything happened beside what is written to the stack.
    fn apply(&mut self, stack: &mut Stack, change: Change, cause: &Cause) -> bool {
        let (kind, entity, item) = (&self.content[stack.item.kind], stack.entity, &mut stack.item);
        match change {
            Change::Bless
            | Change::Curse
            | Change::Neutralise
            | Change::Scramble
            | Change::Hallow
            | Change::Defile
                if kind.class == ItemClass::Gold => {}
            Change::Bless => bless(item, Blessing::Blessed),
            Change::Curse => bless(item, Blessing::Cursed),
            Change::Neutralise => bless(item, Blessing::Uncursed),
            Change::Scramble => [Blessing::Blessed, Blessing::Cursed]
                .get(self.rng.below(4) as usize)
                .into_iter()
                .for_each(|&blessing| bless(item, blessing)),
            Change::Hallow | Change::Defile => {
                let (blessing, verb, rest) = match (change == Change::Hallow, item.blessing) {
                    (true, Blessing::Cursed) => (Blessing::Uncursed, "shed", "a shadow"),
                    (true, Blessing::Uncursed) => (Blessing::Blessed, "fill", "with a soft blue light"),
                    (false, Blessing::Blessed) => (Blessing::Uncursed, "lose", "all brightness"),
                    (false, Blessing::Uncursed) => (Blessing::Cursed, "gather", "a black shadow"),
                    _ => return false,
                };
                (item.blessing, item.knows_blessing) =
                    (blessing, !self.narrator.sight().hero_has(Trait::Blind));
                if stack.item.knows_blessing {
                    self.tell(stack, Tone::Magic, verb, rest);
                }
            }
            Change::Identify => {
                item.identify();
                self.narrator.learn(item.kind);
                self.narrator.say_in(Tone::Good, format!("It is {}.", self.narrator.full_name(item)));
                return true;
            }
            Change::Enchant(dice) if item.is_enchantable(&self.content) => {
                item.enchantment = (item.enchantment + self.rng.roll(dice)).clamp(-99, 99)
            }
            Change::Proof => {
                (item.state.proof, item.state.erosion) = (true, [0; 2]);
                return self.tell(stack, Tone::Good, "take", "on a hard golden sheen");
            }
            Change::Unproof => {
                item.state.proof = false;
                return self.tell(stack, Tone::Warning, "take", "on a blotchy look");
            }
            Change::Repair if item.erosion() > 0 => {
                item.state.erosion = [0; 2];
                self.tell(stack, Tone::Good, "look", "new again");
            }
            Change::Erode(erosion) => return self.erode(stack, erosion),
            Change::Wet => return self.wet(stack, cause),
            Change::Grease => {
                item.state.greased = true;
                return self.tell(stack, Tone::Plain, "glisten", "with grease");
            }
            Change::Envenom if takes_poison(kind) && !item.state.poisoned => {
                item.state.poisoned = true;
                self.tell(stack, Tone::Good, "drip", "with poison");
            }
            Change::Detoxify if item.state.poisoned => {
                item.state.poisoned = false;
                self.tell(stack, Tone::Plain, "come", "clean");
            }
            Change::Doff if item.slot.is_some() => {
                if let Some(bearer) = self.items.owner(entity) {
                    announce_gear(&mut self.agenda, &self.content, bearer, item, Occasion::Unequip);
                }
                item.slot = None;
                self.tell(stack, Tone::Warning, "come", "off");
            }
            Change::Blank => self.blank(stack),
            Change::Cancel => self.cancel(stack),
            Change::Polymorph => {
                let has_changed = self.polymorph(stack);
                self.agenda.then_any(
                    (has_changed && cause.by == self.narrator.hero()).then(|| Conduct::OwnThings.into()),
                );
                return has_changed;
            }
            Change::Shatter if kind.is(ItemTrait::Statue) => {
                self.agenda.then(BreakStatue { statue: entity });
                return true;
            }
            Change::Revive
                if kind.is(ItemTrait::Statue)
                    && let Some(at) = self.square_of(entity) =>
            {
                self.agenda.then(Animate { statue: entity, at });
                return true;
            }
            Change::Become(other) => return self.turn_into(stack, other, entity == cause.used),
            Change::Charge => return self.charge(stack, cause),
            Change::Refuel(turns) if let (Some(fuel), Some(_)) = (kind.charges, kind.lamp) => {
                item.charges = (item.charges + i32::from(turns)).min(fuel.most())
            }
            Change::Teleport
                if let Some(to) = self.crowd.random_free(&self.level, &mut self.rng, |_| true) =>
            {
                self.agenda.then(MoveItem::quietly(entity, Whither::Floor(to)));
                return self.tell(stack, Tone::Magic, "wink", "away");
            }
            Change::Shatter
                if kind.is_fragile()
                    && let Some(at) = self.square_of(entity) =>
            {
                self.agenda.then(Break { item: entity, at }).then(Discard { item: entity });
                return true;
            }
            Change::Revive
                if item.kind == self.content.rules().corpse
                    && let (Some(corpse), Some(at)) = (item.corpse, self.square_of(entity))
                    && !self.annals.genocided.contains(&corpse.species) =>
            {
                self.agenda.then(Consume { item: entity }).then(SpawnMonster::of(
                    corpse.species,
                    at,
                    corpse.was_pet.then_some(Temper::Tame),
                ));
                return self.tell(stack, Tone::Magic, "stir", "and gets up");
            }
            Change::Lock | Change::Unlock
                if kind.is(ItemTrait::Lockable) && item.state.locked != (change == Change::Lock) =>
            {
                item.state.locked = change == Change::Lock;
                self.tell(stack, Tone::Plain, "click", if change == Change::Lock { "shut" } else { "open" });
            }
            Change::UseUp if !kind.is_precious() => {
                self.agenda.then(Consume { item: entity });
                return true;
            }
            Change::Destroy if !kind.is_precious() => {
                self.agenda.then(Discard { item: entity });
                let verb = if kind.class == ItemClass::Potion { "boil" } else { "crumble" };
                return self.tell(stack, Tone::Warning, verb, "away");
            }
            _ => {}
        }
        false
    }

    fn square_of(&self, item: Entity) -> Option<Pos> {
        let outermost = self.items.owner(item).unwrap_or(item);
        self.items.square_of(outermost).or(self.positions.get(outermost).ok().map(|position| position.0))
    }

    /// "Your darts rust a little", if the hero has them or sees them lying. It is always true, as something happened.
    pub(super) fn tell(&mut self, stack: &Stack, tone: Tone, verb: &str, rest: &str) -> bool {
        let is_own = self.items.owner(stack.entity) == Some(self.narrator.hero());
        if is_own || self.items.square_of(stack.entity).is_some_and(|at| self.narrator.sight().sees(at)) {
            let clause = self.narrator.item_does(&stack.item, is_own, verb);
            self.narrator.say_in(tone, format!("{}.", format!("{clause} {rest}").trim_end()));
        }
        true
    }
}

/// The hero is not told, and so no longer knows.
fn bless(item: &mut Item, blessing: Blessing) {
    item.knows_blessing &= item.blessing == blessing;
    item.blessing = blessing;
}

/// Brings a corpse back to life.
pub fn raise(corpse: Entity, hero: Entity) -> Alter {
    let (pick, changes, nothing) = (Pick::Subject, vec![Change::Revive], Effects::default());
    Alter {
        target: hero,
        pick,
        changes,
        then: nothing.clone(),
        otherwise: nothing,
        cause: Cause::fate("").upon(corpse),
    }
}
