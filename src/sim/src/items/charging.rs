//! Recharging wands, tools and rings.

use gehennom_content::{Blessing, Element, ItemClass};

use super::Discard;
use super::alter::{Alterer, Stack};
use crate::combat::Harm;
use crate::prelude::*;

/// A wand that never holds more than this takes only one recharging.
const FEW_CHARGES: i32 = 3;

impl Alterer<'_, '_> {
    pub(super) fn charge(&mut self, stack: &mut Stack, cause: &Cause) -> bool {
        let (rng, kind, item) = (&mut *self.rng, &self.content[stack.item.kind], &mut stack.item);
        let (times, most) = (i32::from(item.state.uses), kind.charges.map_or(0, |charges| charges.most()));
        let bursts = match (kind.class, kind.charges) {
            (ItemClass::Ring, _) if item.is_enchantable(&self.content) => {
                let bursts = item.enchantment > rng.below(7) || item.enchantment <= -5;
                item.enchantment += match cause.blessing {
                    Blessing::Blessed => rng.die(3),
                    Blessing::Uncursed => 1,
                    Blessing::Cursed => -rng.die(2),
                };
                bursts
            }
            (ItemClass::Wand | ItemClass::Tool, Some(charges)) => {
                let full = rng.roll(charges);
                item.charges = match cause.blessing {
                    Blessing::Cursed => {
                        if item.blessing == Blessing::Blessed {
                            item.charges
                        } else {
                            0
                        }
                    }
                    Blessing::Blessed if most <= FEW_CHARGES => most,
                    Blessing::Blessed => full.max(item.charges + 1),
                    Blessing::Uncursed if kind.class == ItemClass::Wand => {
                        rng.die(full).max(item.charges + 1)
                    }
                    Blessing::Uncursed => (item.charges + (full / 2).max(1)).min(most.max(item.charges)),
                };
                item.state.uses = item.state.uses.saturating_add(1);
                kind.class == ItemClass::Wand
                    && times > 0
                    && (most <= FEW_CHARGES || times.pow(3) > rng.below(7 * 7 * 7))
            }
            _ => return false,
        };
        if !bursts {
            return self.tell(
                stack,
                Tone::Magic,
                if cause.blessing == Blessing::Cursed { "go" } else { "thrum" },
                if cause.blessing == Blessing::Cursed { "cold" } else { "with new power" },
            );
        }
        let (target, amount) = (
            self.items.owner(stack.entity).unwrap_or(cause.by),
            rng.die(3 * item.charges.max(item.enchantment.abs()).clamp(1, 10)),
        );
        self.agenda.then(Discard { item: stack.entity }).then(Harm {
            target,
            amount,
            element: Element::Physical,
            cause: Cause::item(cause.by, item, 0),
        });
        self.tell(stack, Tone::Danger, "burst", "with too much magic")
    }
}
