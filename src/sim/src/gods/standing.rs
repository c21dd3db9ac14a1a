//! Deeds that the gods take note of.

use gehennom_content::{Alignment, Attribute, Monster};

use super::{ChangeLuck, Piety};
use crate::creature::SetIntrinsic;
use crate::hero::Weaken;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(judged).add_step(anger).add_step(reckon).add_step(desecrate).add_step(protect);
}

step! {
/// Changes the alignment record.
Judged { amount: i32 }
}

fn judged(step: InRef<Judged>, clock: Res<Clock>, mut piety: Single<&mut Piety>) {
    piety.add_record(step.amount, clock.turn);
}

step! {
/// The hero has killed a monster.
Reckon { species: Id<Monster>, attitude: Attitude, began_peaceful: bool }
}

fn reckon(
    step: InRef<Reckon>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let (form, (target, properties)) = (&content[step.species], *hero);
    let (size, is_coaligned) =
        (i32::from(form.alignment).abs(), form.alignment.signum() == properties.alignment.sign());
    let desert = match (is_coaligned, step.began_peaceful) {
        (true, true) => -3 * size.max(3),
        _ if form.is(Trait::AlwaysHostile) => {
            if is_coaligned {
                0
            } else {
                size.max(5)
            }
        }
        (true, false) => size.max(3),
        (false, _) => size,
    };
    let (guilt, unlucky) = match step.attitude {
        Attitude::Tame => (15, true),
        Attitude::Peaceful => (5, rng.one_in(2)),
        Attitude::Hostile => (0, false),
    };
    agenda.then(Judged { amount: desert - guilt });
    if step.attitude == Attitude::Tame {
        agenda.tell(Tone::Warning, "Far off, thunder mutters.");
    }
    if form.is(Trait::Unicorn) && is_coaligned {
        agenda.tell(Tone::Warning, "That will bring you no luck.").then(ChangeLuck { amount: -5 });
    }
    if unlucky {
        agenda.then(ChangeLuck { amount: -1 });
    }
    if form.is(Trait::Human) && step.began_peaceful && properties.alignment != Alignment::Chaotic {
        agenda.tell(Tone::Danger, "That was murder.").then(ChangeLuck { amount: -2 });
        agenda.then(SetIntrinsic { target, intrinsic: Trait::Telepathic, present: false });
    }
}

step! {
/// The hero has kicked, sat on or written on an altar.
Desecrate { altar: Alignment }
}

fn desecrate(
    step: InRef<Desecrate>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties)>,
) {
    let (target, hero, properties) = *hero;
    agenda.tell(Tone::Warning, format!("{} is not amused.", content[hero.role].gods.of(step.altar)));
    if step.altar == properties.alignment {
        agenda.then(Weaken { target, attribute: Attribute::Wisdom, amount: 1 }).then(Judged { amount: -1 });
    } else {
        agenda.then(ChangeLuck { amount: -1 });
    }
}

step! { Protect { amount: i32 } }

fn protect(step: InRef<Protect>, mut agenda: ResMut<Agenda>, hero: Single<(Entity, &mut Piety)>) {
    const MOST: i32 = 100;
    let (who, mut piety) = hero.into_inner();
    piety.protection = (piety.protection + step.amount).clamp(0, MOST);
    agenda.then(Refresh { who });
}

step! { Anger { amount: i32 } }

fn anger(step: InRef<Anger>, mut agenda: ResMut<Agenda>, hero: Single<(Entity, &mut Piety)>) {
    let (who, mut piety) = hero.into_inner();
    piety.provoke(step.amount);
    agenda.then(Refresh { who });
}
