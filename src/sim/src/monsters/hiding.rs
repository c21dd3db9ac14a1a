//! Monsters that lie in wait, and being found out.

use gehennom_content::Monster;

use crate::creature::SetIntrinsic;
use crate::hero::Interrupt;
use crate::items::random_item;
use crate::prelude::*;
use crate::report::indefinite;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Disguise>("disguise").add_step(conceal).add_step(unmask);
    app.saved::<Guise>("guise").add_step(pose);
}

/// The item that a hidden mimic passes for.
#[derive(Component, Serialize, Deserialize)]
pub struct Disguise(pub Id<ItemKind>);

step! {
    /// A monster hides if it can where it is, and otherwise shows.
    Conceal(monster)
}

fn conceal(
    step: InRef<Conceal>,
    mut commands: Commands,
    content: Res<Rulebook>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    monsters: Query<(&Position, &Properties)>,
) {
    let (target, Ok((&Position(at), own))) = (step.monster, monsters.get(step.monster)) else { return };
    let present = if own.has(Trait::Mimic) {
        let classes = &content[level.place.branch].item_classes;
        let guise = random_item(&content, classes, &mut rng).filter(|_| !sight.hero_has(Trait::ShapeWard));
        guise.inspect(|item| _ = commands.entity(target).insert(Disguise(item.kind))).is_some()
    } else if own.has(Trait::Hides) {
        !sight.in_line(at)
    } else if own.has(Trait::Aquatic) {
        level.terrain(at) == Terrain::Pool
    } else {
        !items.lying_at(at).is_empty()
    };
    if present != own.has(Trait::Hidden) {
        agenda.then(SetIntrinsic { target, intrinsic: Trait::Hidden, present });
    }
}

/// The species that a monster passes for.
#[derive(Component, Serialize, Deserialize)]
pub struct Guise(pub Id<Monster>);

step! { Pose(monster) { species: Id<Monster> } }

fn pose(step: InRef<Pose>, mut commands: Commands, sight: Res<Sight>, monsters: Query<(), With<Species>>) {
    if monsters.contains(step.monster) && !sight.hero_has(Trait::ShapeWard) {
        commands.entity(step.monster).insert(Guise(step.species));
    }
}

step! { Unmask(monster) }

fn unmask(
    step: InRef<Unmask>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Position, &Species, &Properties, Option<&Disguise>)>,
    posing: Query<&Species, With<Guise>>,
) {
    let target = step.monster;
    if let Ok(species) = posing.get(target) {
        commands.entity(target).remove::<Guise>();
        if narrator.senses(target) {
            let (seeming, apparent) = (narrator.name(target), narrator.apparent(species.0));
            narrator.say_in(
                Tone::Warning,
                format!("{seeming} wavers and is gone. It was {}!", indefinite(&content[apparent].name)),
            );
        }
    }
    let Some((&Position(at), species, own, disguise)) =
        monsters.get(target).ok().filter(|(_, _, own, _)| own.has(Trait::Hidden))
    else {
        return;
    };
    commands.entity(target).remove::<(Disguise, Asleep)>();
    agenda.then(SetIntrinsic { target, intrinsic: Trait::Hidden, present: false });
    if narrator.sight().sense(at, own.traits - Trait::Hidden, false).is_some() {
        let apparent = narrator.apparent(species.0);
        let name = indefinite(&content[apparent].name);
        let news = match disguise.map(|guise| Item { seen: true, ..Item::plain(guise.0) }) {
            Some(item) => format!("{} has teeth. It is {name}!", narrator.the(&item)),
            None => format!("{name} was lying in wait!"),
        };
        narrator.say_in(Tone::Warning, news);
        agenda.then(Interrupt);
    }
}
