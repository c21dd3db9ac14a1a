//! The effects that only the hero can feel.

use gehennom_content::{Dice, Effect};

use crate::gods::{Anger, ChangeLuck, GiftArtifact, Protect};
use crate::hero::{
    ChangeEnergy, ChangeGender, Exercise, FindSecrets, Forget, GainSlot, Improve, Jump, Nourish, NourishTo,
    RestoreAbility, RestoreLevel, Weaken,
};
use crate::items::{Identify, Preserve, Wish, Write};
use crate::journey::{CallGuard, Invoke, Toll};
use crate::monsters::Genocide;
use crate::pets::CallPets;
use crate::prelude::*;
use crate::report::{Detect, Extent, Introspect, MapLevel};
use crate::steps::Step;
use crate::world::{EnterPortal, OpenLocks, RaiseCloud, RevealTune};

/// `None` for an effect that any creature can feel.
pub fn step_for(
    effect: &Effect,
    target: Entity,
    cause: Cause,
    mut roll: impl FnMut(Dice) -> i32,
) -> Option<Step> {
    Some(match *effect {
        Effect::Energize(dice) => ChangeEnergy { target, amount: roll(dice), lasting: true }.into(),
        Effect::DrainEnergy(dice) => ChangeEnergy { target, amount: -roll(dice), lasting: false }.into(),
        Effect::Nourish(dice) => Nourish { target, amount: roll(dice) }.into(),
        Effect::NourishTo(points) => NourishTo { points: points.into() }.into(),
        Effect::Weaken(attribute, dice) => Weaken { target, attribute, amount: roll(dice) }.into(),
        Effect::Improve(attribute, dice) => Improve { attribute, amount: roll(dice) }.into(),
        Effect::RestoreAbility(most) => RestoreAbility { most }.into(),
        Effect::RestoreLevel => RestoreLevel.into(),
        Effect::Exercise(attribute) => Exercise::of(attribute).into(),
        Effect::Abuse(attribute) => Exercise::abuse(attribute).into(),
        Effect::Luck(dice) => ChangeLuck { amount: roll(dice) }.into(),
        Effect::Protect(dice) => Protect { amount: roll(dice) }.into(),
        Effect::Anger(dice) => Anger { amount: roll(dice) }.into(),
        Effect::SkillSlot => GainSlot.into(),
        Effect::GiftArtifact => GiftArtifact.into(),
        Effect::ChangeGender => ChangeGender.into(),
        Effect::Identify(dice) => Identify { count: Some(roll(dice)).filter(|&count| count > 0) }.into(),
        Effect::Enlighten => Introspect { enlightened: true }.into(),
        Effect::MapLevel => MapLevel { extent: Extent::Whole }.into(),
        Effect::MapInPatches => MapLevel { extent: Extent::Patches }.into(),
        Effect::Glimpse(steps) => MapLevel { extent: Extent::Near(steps) }.into(),
        Effect::FindSecrets => FindSecrets.into(),
        Effect::Detect { ref sought, ref then, ref underfoot, ref otherwise } => Detect {
            sought: sought.clone(),
            then: then.clone(),
            underfoot: underfoot.clone(),
            otherwise: otherwise.clone(),
            cause,
        }
        .into(),
        Effect::Forget(percent) => Forget { percent }.into(),
        Effect::Genocide(extent) => Genocide { extent }.into(),
        Effect::Wish => Wish.into(),
        Effect::CallPets => CallPets.into(),
        Effect::Jump(reach) => Jump { reach, to: None }.into(),
        Effect::Cloud { radius, turns, ref effects } => {
            RaiseCloud { radius, turns: roll(turns), effects: effects.clone(), cause }.into()
        }
        Effect::Write => Write { pen: cause.used }.into(),
        Effect::Preserve(tin) => Preserve { kit: cause.used, tin }.into(),
        Effect::Portal => EnterPortal.into(),
        Effect::CallGuard => CallGuard.into(),
        Effect::Toll => Toll.into(),
        Effect::Invoke { ref elsewhere } => Invoke { elsewhere: elsewhere.clone(), cause }.into(),
        Effect::OpenLocks(steps) => OpenLocks { steps, cause }.into(),
        Effect::RevealTune => RevealTune.into(),
        _ => return None,
    })
}
