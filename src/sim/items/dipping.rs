//! Dipping into potions, and mixing them.

use super::{Consume, Discard, State};
use crate::content::{Blessing, ItemClass};
use crate::sim::prelude::*;
use crate::sim::world::DrawOnFountain;

const EXPLODES_ONE_IN: i32 = 10;
const MOST_MIXED: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dip);
}

step! {
/// With no potion, it goes into a fountain underfoot, or else the player is asked.
Dip(item, potion)
}

fn dip(
    on: On<Dip>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: Single<(Entity, &Position, &Rank), With<Hero>>,
) {
    let ((who, &Position(at), rank), rules) = (*hero, content.rules());
    let Some(&item) = items.get(on.item) else { return };
    let is_potion = |item: &Item| content[item.kind].class == ItemClass::Potion;
    let Some(&potion) = items.get(on.potion) else {
        let mut potions =
            items.held_by(who).filter(|(entity, other)| *entity != on.item && is_potion(other)).peekable();
        if level.terrain(at) == Terrain::Fountain {
            agenda.then(DrawOnFountain { dipped: on.item });
        } else if potions.peek().is_none() {
            narrator.say("You have nothing to dip it into.");
        } else if let Some(potion) =
            agenda.choose(on.event(), potions, format!("Dip {} into what?", narrator.the_stack(&item)))
        {
            agenda.then(Dip { potion, ..*on });
        }
        return;
    };
    if !is_potion(&potion) || on.potion == on.item {
        return narrator.say("You cannot dip it into that.");
    }
    let cause = Cause::item(who, &potion, rank.0).using(on.potion).upon(on.item);
    agenda.spend_move();
    narrator.say(format!("You dip {} into {}.", narrator.the_stack(&item), narrator.the(&potion)));
    if !is_potion(&item)
        || item.kind == potion.kind
        || rules.blanks.get(&ItemClass::Potion) == Some(&potion.kind)
    {
        let effects = &content[potion.kind].dipped;
        if effects.is_empty() {
            narrator.say("Nothing comes of it.");
        }
        agenda.then(Befall::new(who, effects, cause));
        return;
    }

    agenda.then(Consume { item: on.potion });
    let recipe = rules
        .alchemy
        .iter()
        .find(|&&(first, second, _)| [(first, second), (second, first)].contains(&(item.kind, potion.kind)));
    if item.is_cursed() || rng.one_in(EXPLODES_ONE_IN) {
        agenda.then(Discard { item: on.item }).then(Befall::new(
            who,
            &rules.mixing_mishap,
            Cause::fate("mixed the wrong potions"),
        ));
    } else if let Some(kind) = recipe.map(|recipe| recipe.2).or_else(|| rng.pick(&rules.chance_mixtures)) {
        let state = State { diluted: rules.blanks.get(&ItemClass::Potion) != Some(&kind), ..item.state };
        let mixture = Item {
            kind,
            state,
            count: item.count.min(MOST_MIXED),
            blessing: Blessing::Uncursed,
            knows_blessing: false,
            ..item
        };
        items.update(on.item, |item| *item = mixture);
        narrator.say_in(
            Tone::Magic,
            format!("They seethe together, and you have {}.", narrator.full_name(&mixture)),
        );
    } else {
        agenda.tell(Tone::Plain, "They boil away to nothing.").then(Discard { item: on.item });
    }
}
