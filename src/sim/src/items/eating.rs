//! Meals, which take a bite a move.

use gehennom_content::{Attribute, Blessing, Element, Fare, ItemTrait, Monster};

use super::{Consume, Corpse, Discard, OUT_OF_REACH, OpenTin};
use crate::combat::{Die, Harm};
use crate::creature::{Intrinsics, SetIntrinsic};
use crate::gods::ChangeLuck;
use crate::hero::{Activity, Hunger, Nourish, Nutrition, Weaken};
use crate::journey::Conduct;
use crate::prelude::*;

const CHOKES_AT: i32 = 2000;

pub(super) fn plugin(app: &mut App) {
    app.add_step(eat_from_floor).add_step(eat).add_step(bite).add_step(digest);
}

/// The moves that it takes to eat, and its nutrition.
pub fn meal(content: &Content, item: &Item) -> Option<(i32, i32)> {
    match item
        .corpse
        .filter(|_| !content[item.kind].is(ItemTrait::Statue))
        .map(|corpse| &content[corpse.species])
    {
        Some(form) => Some((3 + i32::from(form.weight) / 64, form.nutrition.into())),
        None => content[item.kind].food.as_ref().map(|food| (food.turns.into(), food.nutrition.into())),
    }
}

pub fn is_metal_meal(kind: &ItemKind, eater: &Properties) -> bool {
    eater.has(Trait::EatsMetal)
        && kind.material.is_metal()
        && !kind.is_precious()
        && !kind.is(ItemTrait::Container)
}

step! { EatFromFloor }

fn eat_from_floor(
    _: InRef<EatFromFloor>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let is_food = |item: &Entity| items.get(*item).is_some_and(|item| meal(&content, item).is_some());
    match items.lying_at(sight.eye()).into_iter().find(is_food) {
        Some(_) if !sight.hero_reaches_floor() => agenda.tell(Tone::Plain, OUT_OF_REACH),
        Some(item) => agenda.then(Eat { item }),
        None => agenda.tell(Tone::Plain, "There is nothing here to eat."),
    };
}

step! { Eat(item) }

fn eat(
    step: InRef<Eat>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: Single<(Entity, &Nutrition, &Properties), With<Hero>>,
) {
    let (target, nutrition, properties) = *hero;
    if let Some(metal) =
        items.get(step.item).filter(|item| is_metal_meal(&content[item.kind], properties) && !item.is_worn())
    {
        narrator.say(format!("You crunch up {}.", narrator.the_stack(metal)));
        agenda.spend_move().then(Conduct::Foodless).then(Nourish { target, amount: metal.weight(&content) });
        agenda.then(Discard { item: step.item });
        return;
    }
    let Some((&item, (moves, _))) = items.get(step.item).and_then(|item| Some((item, meal(&content, item)?)))
    else {
        return narrator.say("That is not for eating.");
    };
    let stuffed = nutrition.hunger() == Hunger::Satiated;
    if stuffed && !agenda.confirm(&*step, "You are full already, and could choke. Eat anyway?") {
        return;
    }
    let is_meat = match item.corpse {
        Some(corpse) => !content[corpse.species].is(Trait::Vegetal),
        None => content[item.kind].food.as_ref().is_some_and(|food| food.fare == Fare::Meat),
    };
    agenda.then(Conduct::Foodless).then_any(is_meat.then(|| Conduct::Vegetarian.into()));
    if content[item.kind].is(ItemTrait::Tin) {
        agenda.then(OpenTin { tin: step.item, moves: 0 });
        return;
    }
    narrator.say(format!("You start on the {}.", narrator.bare_name(&item.one())));
    agenda.spend_move();
    if let Some(corpse) = item.corpse.filter(|_| item.bites == 0) {
        let (form, cause) = (&content[corpse.species], Cause::fate("ate something bad"));
        agenda.then(Befall::new(
            target,
            &form.when_tasted,
            Cause::new(Entity::PLACEHOLDER, Agent::Monster(corpse.species), 0),
        ));
        let mut hurt = |text: &str, amount| {
            _ = agenda.tell(Tone::Danger, text).then(Harm {
                target,
                amount,
                element: Element::Physical,
                cause: cause.clone(),
            })
        };
        let rot = roll_rot(form, corpse, item.blessing, clock.turn, &mut rng);
        if rot > 5 {
            agenda.then(Consume { item: step.item }).then(Befall::new(
                target,
                &content.rules().putrid_food,
                cause,
            ));
            return;
        } else if form.is(Trait::AcidicFlesh) && !properties.has(Trait::AcidResistant) {
            hurt("It burns all the way down.", rng.die(15));
        } else if form.is(Trait::PoisonousFlesh) && !rng.one_in(5) && !properties.has(Trait::PoisonResistant)
        {
            hurt("It is poisonous!", rng.die(15));
            agenda.then(Weaken { target, attribute: Attribute::Strength, amount: rng.die(4) });
        } else if rot > 3 && !rng.one_in(5) {
            hurt("It has turned, and so does your stomach.", rng.die(8));
        } else if !form.is(Trait::Imperishable) && rng.one_in(7) {
            items.update(step.item, |item| item.bites = moves * 3 / 4);
            agenda.tell(Tone::Warning, "Most of it is spoiled.").then(Befall::new(
                target,
                &content.rules().spoiled_food,
                cause,
            ));
        }
    }

    agenda.then(Bite { food: step.item, stuffed });
}

fn roll_rot(form: &Monster, corpse: Corpse, blessing: Blessing, turn: i64, rng: &mut Rng) -> i64 {
    if form.is(Trait::Imperishable) {
        return 0;
    }
    (turn - corpse.died) / i64::from(rng.between(10, 29)) + 2 * (1 - blessing as i64)
}

step! { Bite(food) { stuffed: bool } }

fn bite(
    step: InRef<Bite>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
    hero: Single<(Entity, &Position, &Rank, &Nutrition, &Properties), With<Hero>>,
) {
    let (target, position, rank, nutrition, properties) = *hero;
    let in_reach = items.owner(step.food) == Some(target) || items.lying_at(position.0).contains(&step.food);
    let Some((&item, (moves, total))) =
        items.get(step.food).filter(|_| in_reach).and_then(|item| Some((item, meal(&content, item)?)))
    else {
        commands.entity(target).remove::<Activity>();
        return;
    };
    let amount = total * (item.bites + 1) / moves - total * item.bites / moves;
    items.update(step.food, |item| item.bites += 1);
    agenda.spend_move().then(Nourish { target, amount });
    let chokes =
        step.stuffed && nutrition.points() + amount >= CHOKES_AT && !properties.has(Trait::Invulnerable);
    if chokes || item.bites + 1 >= moves {
        commands.entity(target).remove::<Activity>();
    } else {
        commands.entity(target).insert(Activity::Eating { food: step.food, stuffed: step.stuffed });
    }
    if chokes && (properties.has(Trait::Breathless) || rng.one_in(20)) {
        agenda
            .tell(Tone::Danger, "You gag, and it all comes up again.")
            .then(Nourish { target, amount: -1000 });
    } else if chokes {
        agenda
            .tell(Tone::Danger, "It will not go down, and you cannot breathe!")
            .then(Die { victim: target, cause: Cause::fate("choked on a meal too many") });
    }
    if item.bites + 1 < moves {
        return;
    }
    let cause = Cause::item(target, &item, rank.0);
    agenda.tell(Tone::Plain, "You finish your meal.").then(Consume { item: step.food });
    agenda.then(Befall::new(target, &content[item.kind].effects, cause.clone()));
    item.corpse
        .into_iter()
        .for_each(|Corpse { species, .. }| _ = agenda.then(Digest { species, cause: cause.clone() }));
}

step! {
/// What comes of having eaten one of a species.
Digest { species: Id<Monster>, cause: Cause }
}

fn digest(
    step: InRef<Digest>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties, &Intrinsics)>,
) {
    let ((target, hero, properties, intrinsics), form) = (*hero, &content[step.species]);
    let is_kin = content[hero.race].kin.is_some_and(|kin| form.is(kin));
    if (is_kin || form.is(Trait::Domestic)) && !properties.has(Trait::Cannibal) {
        agenda.tell(
            Tone::Danger,
            if is_kin {
                "You have eaten your own kind, and all the dungeon knows it."
            } else {
                "That was somebody's pet, and all the dungeon knows it."
            },
        );
        agenda.then(SetIntrinsic { target, intrinsic: Trait::Aggravating, present: true });
        if is_kin {
            agenda.then(ChangeLuck { amount: -rng.between(2, 5) });
        }
    }
    agenda.then(Befall::new(target, &form.when_eaten, step.cause.clone()));
    let Some(intrinsic) = rng.pick_from(form.conveys.iter()) else { return };
    let out_of = match intrinsic {
        Trait::Telepathic => 1,
        Trait::Teleportitis => 10,
        Trait::TeleportControl => 12,
        _ => 15,
    };
    if rng.below(out_of) < form.level.into() && !intrinsics.0.contains(intrinsic) {
        let insight =
            content.rules().insights.iter().find(|(own, _)| *own == intrinsic).map_or("", |(_, text)| text);
        agenda
            .tell(Tone::Good, format!("The meal has changed you. {insight}").trim_end())
            .then(SetIntrinsic { target, intrinsic, present: true });
    }
}
