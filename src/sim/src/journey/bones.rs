//! What is left of an earlier game's hero. Bones come in with a game's setup, so a replay has them too.

use gehennom_content::{Blessing, Breed, ItemTrait, Medium, Monster, Temper};
use gehennom_view::Outcome;

use crate::items::{Contents, NewItem, Whither};
use crate::monsters::{Debut, SpawnMonster};
use crate::prelude::*;
use crate::turn::{Tally, plain_text};
use crate::world::{Dungeon, Inscription, Place};
use crate::{Game, Plan};

const MOST_BELONGINGS: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_step(haunt);
}

/// Everything is named in text, and what a later game does not know is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bones {
    /// The level is made as it was in that game.
    pub seed: u64,
    pub branch: Text,
    pub level: i32,
    pub at: Pos,
    pub name: Text,
    /// "killed by a jackal".
    pub cause: Text,
    pub killer: Option<Text>,
    pub belongings: Vec<Belonging>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belonging {
    kind: Text,
    count: u16,
    enchantment: i8,
    charges: u16,
    blessing: Blessing,
}

impl Plan {
    pub(crate) fn bones_on(&self, content: &Content, dungeon: &Dungeon, place: Place) -> Option<&Bones> {
        let is_here =
            |bones: &&Bones| bones.level == place.level && bones.branch == *content.id_of(place.branch);
        self.setup.bones.iter().flatten().find(is_here).filter(|_| takes_bones(content, dungeon, place))
    }
}

/// A special level is always found as it was drawn.
fn takes_bones(content: &Content, dungeon: &Dungeon, place: Place) -> bool {
    dungeon.landmark(content, place).is_none()
        && dungeon.quest_in(content, place.branch).is_none()
        && !dungeon.is_summit(place)
}

impl Game {
    /// What a hero who has died leaves. The shallower the death, the likelier that it is nothing.
    pub fn bones(&self) -> Option<Bones> {
        let (world, content, view) = (&self.world, &**self.content(), self.view());
        self.setup().bones.as_ref()?;
        let ending = view.over.as_ref().filter(|ending| ending.how == Outcome::Died)?;
        let (place, seed) = (world.resource::<Level>().place, self.setup().seed);
        if !takes_bones(content, world.resource(), place)
            || Rng::stream(seed, "bones").one_in(1 + view.place.depth / 4)
        {
            return None;
        }
        let held = |holder| world.get::<Contents>(holder).into_iter().flat_map(|contents| contents.iter());
        let pack =
            held(world.resource::<Sight>().hero()).flat_map(|item| [item].into_iter().chain(held(item)));
        let belongings = pack
            .filter_map(|item| world.get::<Item>(item))
            .filter(|item| item.corpse.is_none())
            .map(|item| Belonging {
                kind: content.id_of(item.kind).clone(),
                count: item.count.min(u16::MAX.into()) as u16,
                enchantment: item.enchantment.clamp(-99, 99) as i8,
                charges: item.charges.clamp(0, u16::MAX.into()) as u16,
                blessing: item.blessing,
            });
        Some(Bones {
            seed,
            branch: view.place.branch.clone(),
            level: place.level,
            at: view.hero.pos,
            name: view.hero.name.clone(),
            cause: ending.cause.clone(),
            killer: world.resource::<Tally>().killer.map(|species| content.id_of(species).clone()),
            belongings: belongings.take(MOST_BELONGINGS).collect(),
        })
    }

    /// Those of its setup's bones that the hero has come upon.
    pub fn bones_met(&self) -> impl Iterator<Item = &Bones> {
        let (dungeon, here) = (self.world.resource::<Dungeon>(), self.world.resource::<Level>().place);
        let visited =
            dungeon.places().filter(move |&place| place == here || dungeon.visited(place).is_some());
        visited.filter_map(|place| self.plan().bones_on(self.content(), dungeon, place))
    }
}

step! {
    /// Lays the bones that belong on this new level.
    Haunt
}

fn haunt(
    _: InRef<Haunt>,
    content: Res<Rulebook>,
    (plan, dungeon): (Res<Plan>, Res<Dungeon>),
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
) {
    let Some(bones) = plan.bones_on(&content, &dungeon, level.place) else { return };
    let plots = Pos::all()
        .filter(|&pos| level.terrain(pos) == Terrain::Floor && level.is_plain(pos) && !level.is_kept(pos));
    let Some(at) = plots.min_by_key(|pos| pos.steps_to(bones.at)) else { return };
    let (name, mut rng) = (plain_text(&bones.name).ok(), Rng::stream(bones.seed, "belongings"));
    let epitaph = format!(
        "{}, {}",
        name.as_deref().unwrap_or("A stranger"),
        plain_text(&bones.cause).as_deref().unwrap_or("dead")
    );
    level.set(at, Terrain::Grave);
    level.inscriptions.retain(|old| old.at != at);
    level.inscriptions.push(Inscription::new(at, &epitaph, Medium::Carved));
    for belonging in bones.belongings.iter().take(MOST_BELONGINGS) {
        let Some(kind) = content.exactly::<ItemKind>(&belonging.kind) else { continue };
        // Nothing that a game has only one of comes from another game.
        let entry = &content[kind];
        let kind = entry.artifact.as_ref().map(|artifact| artifact.base).or(entry.wished_as).unwrap_or(kind);
        let kind = if kind == content.rules().amulet { content.rules().imitation } else { kind };
        let stacks = content[kind].is(ItemTrait::Stacks);
        let is_cursed = kind != content.rules().gold && !rng.one_in(5);
        let item = Item {
            count: if stacks { belonging.count.max(1).into() } else { 1 },
            enchantment: belonging.enchantment.into(),
            charges: belonging.charges.into(),
            blessing: if is_cursed { Blessing::Cursed } else { belonging.blessing },
            ..Item::plain(kind)
        };
        if kind != content.rules().corpse {
            agenda.then(NewItem { item, to: Whither::Floor(at) });
        }
    }
    let ghost = SpawnMonster::of(content.rules().ghost, at, Some(Temper::Hostile));
    agenda.then(SpawnMonster { asleep: true, debut: name.map_or(Debut::Bare, Debut::Called), ..ghost });
    let killer = bones.killer.as_ref().and_then(|id| content.exactly::<Monster>(id));
    if let Some(species) = killer.filter(|&species| content[species].frequency > 0) {
        agenda.then(SpawnMonster::lone_enemy(Breed::Is(species), at));
    }
}
