//! The classic slips of the finger that the rules themselves do not ask about.

use super::appraise::species_of;
use crate::content::{AttackKind, Content, Effect, Slot, Trait};
use crate::view::{Attitude, Command, Knowledge, MonsterView, View};

/// What to ask before giving this command, if the hero knows it to be rash.
pub fn second_thought(content: &Content, view: &View, command: &Command) -> Option<String> {
    let (&Command::Move(dir) | &Command::Fight(dir)) = command else { return None };
    let (hero, at) = (&view.hero, view.hero.pos + dir);
    let Some(monster) = view.monster_at(at) else {
        // The rules ask about what is in sight.
        let cell =
            view.map.get(at).filter(|cell| cell.terrain.is_liquid() && cell.knowledge != Knowledge::Seen)?;
        let is_rash = matches!(command, Command::Move(_))
            && !hero.airborne
            && view.map[hero.pos].terrain != cell.terrain;
        return is_rash.then(|| format!("You know that to be {}. Step into it?", cell.terrain.name()));
    };
    peril_of_striking(content, view, monster)
}

pub(super) fn peril_of_striking(content: &Content, view: &View, monster: &MonsterView) -> Option<String> {
    let form = species_of(content, view, monster).filter(|_| monster.attitude == Attitude::Hostile)?;
    let answers = |kind, is_dire: &dyn Fn(&Effect) -> bool| {
        form.attacks.iter().any(|attack| attack.kind == kind && content.involves(&attack.effects, is_dire))
    };
    let paralyses = |effect: &Effect| matches!(*effect, Effect::Inflict { condition, .. } if content[condition].traits().contains(Trait::Paralysed));
    let is_bare = view.inventory.iter().all(|item| !matches!(item.slot, Some(Slot::Hand | Slot::Gloves)));
    if !view.hero.blind && answers(AttackKind::Passive, &paralyses) {
        Some(format!("Striking the {} may paralyse you for a long time. Attack anyway?", form.name))
    } else {
        let petrifies = is_bare && answers(AttackKind::Contact, &|effect| *effect == Effect::Petrify);
        petrifies
            .then(|| format!("Touching the {} with bare hands turns you to stone. Attack anyway?", form.name))
    }
}
