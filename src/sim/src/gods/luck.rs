//! Luck, and how it fades.

use gehennom_content::{Blessing, ItemTrait};

use super::Piety;
use crate::prelude::*;

const TURNS_PER_POINT: i32 = 600;

pub(super) fn plugin(app: &mut App) {
    app.add_step(change_luck).add_step(fade_luck);
}

step! { ChangeLuck { amount: i32 } }

fn change_luck(step: InRef<ChangeLuck>, mut agenda: ResMut<Agenda>, hero: Single<(Entity, &mut Piety)>) {
    let (who, mut piety) = hero.into_inner();
    piety.add_luck(step.amount);
    agenda.then(Refresh { who });
}

step! { FadeLuck }

fn fade_luck(
    _: InRef<FadeLuck>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Piety)>,
) {
    let (who, piety) = *hero;
    let is_hurried = piety.anger > 0 || items.has_amulet(who);
    if piety.luck == 0 || !clock.every(TURNS_PER_POINT >> i32::from(is_hurried)) {
        return;
    }
    // A blessed stone lets bad luck fade, and a cursed one good luck.
    let lets_go = if piety.luck > 0 { Blessing::Cursed } else { Blessing::Blessed };
    let mut stones = items.held_by(who).filter(|(_, item)| content[item.kind].is(ItemTrait::Luckstone));
    if stones.all(|(_, stone)| stone.blessing == lets_go) {
        agenda.then(ChangeLuck { amount: -piety.luck.signum() });
    }
}
