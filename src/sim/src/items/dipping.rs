//! Dipping into potions, and mixing them.

use gehennom_content::{Blessing, ItemClass};

use super::{Consume, Discard, State};
use crate::prelude::*;
use crate::world::DrawOnFountain;

const EXPLODES_ONE_IN: i32 = 10;
const MOST_MIXED: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_step(dip);
}

step! {
/// With no potion, it goes into a fountain underfoot, or else the player is asked.
Dip(item, potion)
}

fn dip(
    step: InRef<Dip>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: Single<(Entity, &Position, &Rank), With<Hero>>,
) {
    let ((who, &Position(at), rank), rules) = (*hero, content.rules());
    let Some(&item) = items.get(step.item) else { return };
    let is_potion = |item: &Item| content[item.kind].class == ItemClass::Potion;
    let Some(&potion) = items.get(step.potion) else {
        let mut potions =
            items.held_by(who).filter(|(entity, other)| *entity != step.item && is_potion(other)).peekable();
        if level.terrain(at) == Terrain::Fountain {
            agenda.then(DrawOnFountain { dipped: step.item });
        } else if potions.peek().is_none() {
            narrator.say("You have nothing to dip it into.");
        } else if let Some(potion) =
            agenda.choose(&*step, potions, format!("Dip {} into what?", narrator.the_stack(&item)))
        {
            agenda.then(Dip { potion, ..*step });
        }
        return;
    };
    if !is_potion(&potion) || step.potion == step.item {
        return narrator.say("You cannot dip it into that.");
    }
    let cause = Cause::item(who, &potion, rank.0).using(step.potion).upon(step.item);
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

    agenda.then(Consume { item: step.potion });
    let recipe = rules
        .alchemy
        .iter()
        .find(|&&(first, second, _)| [(first, second), (second, first)].contains(&(item.kind, potion.kind)));
    if item.is_cursed() || rng.one_in(EXPLODES_ONE_IN) {
        agenda.then(Discard { item: step.item }).then(Befall::new(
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
        items.update(step.item, |item| *item = mixture);
        narrator.say_in(
            Tone::Magic,
            format!("They seethe together, and you have {}.", narrator.full_name(&mixture)),
        );
    } else {
        agenda.tell(Tone::Plain, "They boil away to nothing.").then(Discard { item: step.item });
    }
}
