//! Learning spells from books.

use gehennom_content::{Attribute, Blessing, ItemClass};

use super::{Activity, Exercise, Spells};
use crate::creature::{SetTimer, Timer};
use crate::items::Consume;
use crate::journey::Conduct;
use crate::prelude::*;
use crate::shops::Charge;

const MOST_READINGS: u8 = 3;
const STUDY_FACTORS: [i32; 7] = [1, 1, 2, 3, 5, 6, 8];

pub(super) fn plugin(app: &mut App) {
    app.add_step(study).add_step(memorize);
}

step! { Study(book) }

fn study(
    step: InRef<Study>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: Single<(Entity, &Rank, &Properties), With<Hero>>,
) {
    let (target, rank, properties) = *hero;
    let Some(&book) = items.get(step.book) else { return };
    let Some(spell) = &content[book.kind].spell else {
        narrator.say("Its pages are blank.");
        return narrator.learn(book.kind);
    };
    if book.state.uses > MOST_READINGS
        && let Some(&blank) = content.rules().blanks.get(&ItemClass::Spellbook)
    {
        items.update(step.book, |book| (book.kind, book.state.uses) = (blank, 0));
        agenda.spend_move();
        return narrator.say_in(Tone::Warning, "The last of its ink fades as you open it.");
    }
    let (level, rules) = (i32::from(spell.level), content.rules());
    let moves = i32::from(spell.delay) * STUDY_FACTORS[level as usize - 1];
    let understood = match book.blessing {
        _ if properties.has(Trait::Confused) => false,
        Blessing::Blessed => true,
        Blessing::Cursed => false,
        Blessing::Uncursed => {
            rng.die(20) <= properties.attribute(Attribute::Intelligence) + 4 + rank.0 / 2 - 2 * level
        }
    };
    agenda.spend_move().then(Conduct::Illiterate).then(Charge { item: book, percent: 80 });
    if understood {
        items
            .update(step.book, |book| book.state.uses += 1 + u8::from(book.state.uses == 0 && rng.one_in(2)));
        agenda.tell(Tone::Plain, "You settle down to study.").then(Exercise::of(Attribute::Wisdom));
        commands.entity(target).insert(Activity::Studying { book: book.kind, moves_left: moves });
        return;
    }
    agenda.tell(Tone::Danger, "The runes twist out of your grasp, and hold you fast.");
    agenda.then(SetTimer { target, condition: rules.conditions.busy, timer: Timer::Set(moves) });
    if let Some(mishap) = rng.pick_from(rules.study_mishaps.iter().take(spell.level.into())) {
        agenda.then(Befall::new(target, mishap, Cause::fate("misread a spellbook")));
    }
    if rng.one_in(3) {
        agenda.tell(Tone::Warning, "The book falls to ash.").then(Consume { item: step.book });
    }
}

step! { Memorize { book: Id<ItemKind> } }

fn memorize(
    step: InRef<Memorize>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut narrator: Narrator,
    mut spells: Single<&mut Spells>,
) {
    let Some(spell) = &content[step.book].spell else { return };
    spells.learn(step.book, clock.turn);
    narrator.learn(step.book);
    narrator.say_in(Tone::Good, format!("You have {} by heart.", spell.name));
}
