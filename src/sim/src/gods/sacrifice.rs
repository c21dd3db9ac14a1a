//! Offerings at altars, and the gifts that they earn.

use gehennom_content::{Alignment, Attribute, LevelTrait, Monster};

use super::{ChangeLuck, Piety, Smite};
use crate::hero::{Exercise, Skills, Weaken};
use crate::items::{Consume, NewItem, OUT_OF_REACH, State, Whither};
use crate::journey::{Conduct, OfferAmulet};
use crate::monsters::Annals;
use crate::prelude::*;

const FRESH_FOR: i64 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_step(offer_from_floor).add_step(offer).add_step(gift_artifact);
}

step! { OfferFromFloor }

fn offer_from_floor(
    _: InRef<OfferFromFloor>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    match items.find_at(sight.eye(), |item| item.kind == content.rules().corpse) {
        Some(_) if !sight.hero_reaches_floor() => agenda.tell(Tone::Plain, OUT_OF_REACH),
        Some(item) => agenda.then(Offer { item }),
        None => agenda.tell(Tone::Plain, "No corpse lies here to offer."),
    };
}

step! { Offer(item) }

fn offer(
    step: InRef<Offer>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    annals: Res<Annals>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &mut Hero, &Position, &Rank, &Properties, &mut Piety)>,
) {
    let (who, mut hero, &Position(at), rank, properties, mut piety) = hero.into_inner();
    let Some(item) = items.get(step.item) else { return };
    if !level.terrain(at).is_altar() {
        agenda.tell(Tone::Plain, "There is no altar here.");
        return;
    } else if [content.rules().amulet, content.rules().imitation].contains(&item.kind) {
        agenda.then(OfferAmulet { item: step.item });
        return;
    }
    let Some(corpse) = item.corpse.filter(|_| item.kind == content.rules().corpse) else {
        agenda.tell(Tone::Plain, "The gods want only the freshly dead.");
        return;
    };
    agenda.then(Conduct::Atheist);
    let Terrain::Altar(altar) = level.terrain(at) else {
        agenda.spend_move().tell(Tone::Warning, "Moloch takes it, and you feel the worse for it.");
        agenda.then(Consume { item: step.item }).then(ChangeLuck { amount: -1 });
        return;
    };
    let (form, own, turn) = (&content[corpse.species], properties.alignment, clock.turn);
    let (god, keeper) = (content[hero.role].gods.of(own), content[hero.role].gods.of(altar));
    agenda.spend_move();
    if turn - corpse.died > FRESH_FOR {
        agenda.tell(Tone::Plain, "It is too old, and the altar stays cold.");
        return;
    }
    agenda
        .tell(Tone::Magic, "A pale flame takes your offering.")
        .then(Consume { item: step.item })
        .then(Refresh { who });

    if content[hero.race].kin.is_some_and(|kin| form.is(kin)) {
        if own == Alignment::Chaotic {
            piety.add_record(5, turn);
            agenda
                .tell(Tone::Magic, "The blood of your own kind soaks into the stone.")
                .then(ChangeLuck { amount: if altar == own { 2 } else { -2 } });
        } else {
            piety.add_record(-5, turn);
            piety.provoke(3);
            agenda.tell(Tone::Danger, format!("{god} is appalled.")).then(ChangeLuck { amount: -5 });
            agenda.then(Weaken { target: who, attribute: Attribute::Wisdom, amount: 1 }).then(Smite);
        }
    } else if corpse.was_pet {
        piety.add_record(-3, turn);
        piety.provoke(1);
        agenda.tell(Tone::Danger, format!("It trusted you, and {god} knows it.")).then(Smite);
    } else if altar == own {
        let gift_odds = 10 + 2 * piety.gifts * annals.artifacts.len() as i32;
        if let Some(news) = appease(&mut piety, worth(form, own), own, turn) {
            agenda.tell(Tone::Good, format!("{god} {news}."));
        } else if rank.0 >= 3 && properties.luck >= 0 && rng.one_in(gift_odds) {
            piety.set_timeout(turn, rng.spread(300 + 50 * annals.artifacts.len() as i32));
            agenda.then(GiftArtifact);
        } else {
            let (before, gain) = (piety.luck, worth(form, own) * 10 / 48);
            piety.add_luck(gain);
            piety.luck = piety.luck.max(0);
            agenda.tell(
                Tone::Good,
                if piety.luck > before {
                    "Fortune seems to lean your way.".to_owned()
                } else {
                    format!("{god} accepts it.")
                },
            );
        }
    } else if piety.record < 0 && !piety.converted && !level.is(LevelTrait::Infernal) {
        (hero.alignment, piety.converted, piety.record) = (altar, true, 0);
        piety.welcome_from = piety.welcome_from.max(turn).saturating_add(300);
        agenda
            .tell(Tone::Magic, format!("You leave {god}, and belong to {keeper} now."))
            .then(ChangeLuck { amount: -3 });
    } else if piety.record >= 0 && !level.is(LevelTrait::HighAltars) && rng.below(8 + rank.0) > 5 {
        level.set(at, Terrain::Altar(own));
        agenda
            .tell(Tone::Good, format!("{god} wrests the altar from {keeper}!"))
            .then(ChangeLuck { amount: 1 })
            .then(Exercise::of(Attribute::Wisdom));
    } else {
        agenda
            .tell(Tone::Warning, format!("{keeper} keeps hold of the altar."))
            .then(ChangeLuck { amount: -1 });
    }
}

fn worth(form: &Monster, alignment: Alignment) -> i32 {
    i32::from(form.difficulty) + 1 + i32::from(form.is(Trait::Undead) && alignment != Alignment::Chaotic)
}

/// Spends an offering on the first debt that the hero has, and says what the god does; `None` if there is none.
fn appease(piety: &mut Piety, worth: i32, alignment: Alignment, turn: i64) -> Option<&'static str> {
    let is_chaotic = alignment == Alignment::Chaotic;
    if piety.anger > 0 {
        let relief = worth / if is_chaotic { 12 } else { 8 };
        piety.provoke(-relief);
        if relief > 0 && piety.luck < 0 {
            piety.luck = if piety.anger == 0 { 0 } else { piety.luck + 1 };
        }
        Some(match (piety.anger, relief) {
            (0, _) => "is angry no longer",
            (_, 0) => "wants something greater",
            _ => "is a little less angry",
        })
    } else if piety.record < 0 {
        piety.record = (piety.record + worth).min(0);
        Some("forgives some of your sins")
    } else if piety.timeout(turn) > 0 {
        piety.welcome_from -= i64::from(worth * if is_chaotic { 500 } else { 300 } / 24);
        Some(if piety.timeout(turn) > 0 {
            "is not yet ready to hear you"
        } else {
            "is ready to hear you again"
        })
    } else {
        None
    }
}

step! { GiftArtifact }

fn gift_artifact(
    _: InRef<GiftArtifact>,
    content: Res<Rulebook>,
    annals: Res<Annals>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(&Hero, &Position, &Properties, &mut Piety, &mut Skills)>,
) {
    let (hero, &Position(at), properties, mut piety, mut skills) = hero.into_inner();
    let unmade = content.all::<ItemKind>().filter(|(id, _)| !annals.artifacts.contains(id));
    let unmade =
        unmade.filter_map(|(id, kind)| Some((id, kind.artifact.as_ref().filter(|artifact| !artifact.rare)?)));
    let of = |alignment| {
        unmade.clone().filter(move |(_, artifact)| artifact.alignment == alignment).map(|(id, _)| id)
    };
    let promised = unmade.clone().find(|(_, artifact)| artifact.gift_to == Some(hero.role)).map(|(id, _)| id);
    let suited = of(Some(properties.alignment)).chain(of(None).filter(|_| piety.gifts > 0));
    let Some(kind) = promised.or_else(|| rng.pick_from(suited)).or_else(|| rng.pick_from(of(None))) else {
        return;
    };
    piety.gifts += 1;
    content[kind].weapon.iter().for_each(|weapon| skills.unrestrict(weapon.skill));
    let item = Item { state: State { proof: true, gift: true, ..State::default() }, ..Item::plain(kind) };
    agenda.tell(
        Tone::Magic,
        format!(
            "{} lays {} at your feet!",
            content[hero.role].gods.of(properties.alignment),
            content[kind].name
        ),
    );
    agenda.then(NewItem { item, to: Whither::Floor(at) });
}
