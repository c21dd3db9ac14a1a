//! The whole game as self-describing data. Every plugin registers each of its types as saved,
//! under a name that never changes, or as derived.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use bevy_ecs::component::Mutable;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Error, from_str};

use super::items::{Contents, Inside};
use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Registry>().derived::<Registry>().derived::<Uid>().saved_resource::<Uids>("uids");
    app.derived::<Inside>().derived::<Contents>().derived::<Disabled>();
}

/// The stable identity of a creature or item. Rules order by it, never by `Entity`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Uid(pub u64);

/// A counter that gives ids, and the order of arrivals and piles.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Uids(u64);

impl Uids {
    pub fn issued(&self) -> u64 {
        self.0
    }

    pub fn issue(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

type Fields = BTreeMap<String, Box<RawValue>>;
type Written = Option<Result<Box<RawValue>, Error>>;

#[derive(Clone, Copy)]
struct SavedComponent {
    write: fn(EntityRef) -> Written,
    read: fn(&mut EntityWorldMut, &str) -> Result<(), Error>,
}

#[derive(Clone, Copy)]
struct SavedResource {
    write: fn(&World) -> Result<Box<RawValue>, Error>,
    read: fn(&mut World, &str) -> Result<(), Error>,
}

#[derive(Resource, Clone, Default)]
struct Registry {
    components: BTreeMap<&'static str, SavedComponent>,
    resources: BTreeMap<&'static str, SavedResource>,
    resets: Vec<fn(&mut World)>,
    accounted_for: Vec<TypeId>,
}

/// Declares how a type outlives a save.
pub trait Persist {
    fn saved<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;
    /// A saved resource that a new game is handed.
    fn saved_input<T: Resource<Mutability = Mutable> + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self;
    /// A saved resource that a new game starts at its default.
    fn saved_resource<T: Resource<Mutability = Mutable> + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self;
    /// Rebuilt from what is saved.
    fn derived<T: 'static>(&mut self) -> &mut Self;
    fn derived_resource<T: Resource<Mutability = Mutable> + Default>(&mut self) -> &mut Self;
}

impl Persist for App {
    fn saved<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        let saved = SavedComponent {
            write: |entity| entity.get::<T>().map(to_raw_value),
            read: |entity, json| from_str::<T>(json).map(|component| _ = entity.insert(component)),
        };
        self.world_mut().resource_mut::<Registry>().components.insert(name, saved);
        self.derived::<T>()
    }

    fn saved_input<T: Resource<Mutability = Mutable> + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        let saved = SavedResource {
            write: |world| to_raw_value(world.resource::<T>()),
            read: |world, json| from_str::<T>(json).map(|resource| world.insert_resource(resource)),
        };
        self.world_mut().resource_mut::<Registry>().resources.insert(name, saved);
        self.derived::<T>()
    }

    fn saved_resource<T: Resource<Mutability = Mutable> + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        self.saved_input::<T>(name).derived_resource::<T>()
    }

    fn derived<T: 'static>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Registry>().accounted_for.push(TypeId::of::<T>());
        self
    }

    fn derived_resource<T: Resource<Mutability = Mutable> + Default>(&mut self) -> &mut Self {
        let reset = |world: &mut World| world.insert_resource(T::default());
        self.world_mut().resource_mut::<Registry>().resets.push(reset);
        self.derived::<T>()
    }
}

/// Empties the world for a new game, keeping its systems.
pub(super) fn reset(world: &mut World) {
    for (_, entity) in things(world) {
        // What a thing held has gone with it already.
        _ = world.try_despawn(entity);
    }
    for reset in world.resource::<Registry>().resets.clone() {
        reset(world);
    }
}

/// Every creature and item, on any level, in the order of their ids.
pub fn things(world: &World) -> Vec<(Uid, Entity)> {
    let Some(mut query) = world.try_query_filtered::<(&Uid, Entity), Allow<Disabled>>() else {
        return Vec::new();
    };
    let mut things: Vec<_> = query.iter(world).map(|(uid, entity)| (*uid, entity)).collect();
    things.sort();
    things
}

/// The names of the types in the world that are neither saved nor derived. There should be none but Bevy's own.
pub fn unsaved_types(world: &World) -> Vec<String> {
    let accounted_for = &world.resource::<Registry>().accounted_for;
    let in_use = world.archetypes().iter().flat_map(|archetype| archetype.components());
    (in_use.filter_map(|&id| world.components().get_info(id)))
        .filter(|info| info.type_id().is_none_or(|id| !accounted_for.contains(&id)))
        .map(|info| info.name().to_string())
        .collect()
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    resources: Fields,
    things: Vec<Thing>,
}

#[derive(Serialize, Deserialize)]
struct Thing {
    uid: Uid,
    /// On another level.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    away: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holds: Vec<Uid>,
    components: Fields,
}

impl Snapshot {
    pub(super) fn take(world: &World) -> Result<Self, Error> {
        let (registry, things) = (world.resource::<Registry>(), things(world));
        by_uid::scope(&things, || {
            let resources =
                registry.resources.iter().map(|(name, saved)| Ok((name.to_string(), (saved.write)(world)?)));
            let things = things.iter().map(|&(uid, entity)| {
                let entity = world.entity(entity);
                let present = registry
                    .components
                    .iter()
                    .filter_map(|(name, saved)| Some((name, (saved.write)(entity)?)));
                let held = entity.get::<Contents>().into_iter().flat_map(|contents| contents.iter());
                Ok(Thing {
                    uid,
                    away: entity.contains::<Disabled>(),
                    holds: held.filter_map(|item| world.get(item).copied()).collect(),
                    components: present
                        .map(|(name, json)| Ok((name.to_string(), json?)))
                        .collect::<Result<_, Error>>()?,
                })
            });
            Ok(Self {
                resources: resources.collect::<Result<_, Error>>()?,
                things: things.collect::<Result<_, Error>>()?,
            })
        })
    }

    /// Everything has one holder at most, and no chain of holders is endless.
    fn check_holders(&self) -> Result<(), Error> {
        const LONGEST_CHAIN: usize = 16;
        let mut holders = HashMap::new();
        let held = self.things.iter().flat_map(|thing| thing.holds.iter().map(|&item| (item, thing.uid)));
        let is_held_once = { held }.all(|(item, holder)| holders.insert(item, holder).is_none());
        let is_shallow = |&item: &Uid| {
            std::iter::successors(Some(item), |inner| holders.get(inner).copied())
                .nth(LONGEST_CHAIN)
                .is_none()
        };
        let is_ordered = self.things.is_sorted_by(|a, b| a.uid < b.uid);
        if is_ordered && is_held_once && holders.keys().all(is_shallow) {
            return Ok(());
        }
        Err(Error::custom("what holds what is impossible"))
    }

    pub(super) fn restore(&self, world: &mut World) -> Result<(), Error> {
        self.check_holders()?;
        let registry = world.resource::<Registry>().clone();
        let things: Vec<_> =
            self.things.iter().map(|thing| (thing.uid, world.spawn(thing.uid).id())).collect();
        let entities: HashMap<_, _> = things.iter().copied().collect();
        let unknown =
            |what: &str| Error::custom(format!("it holds `{what}`, which this version does not know"));
        by_uid::scope(&things, || {
            for (name, saved) in &registry.resources {
                let json =
                    self.resources.get(*name).ok_or_else(|| Error::custom(format!("`{name}` is missing")))?;
                (saved.read)(world, json.get())?;
            }
            for (thing, &(_, entity)) in self.things.iter().zip(&things) {
                for (name, json) in &thing.components {
                    let saved = registry.components.get(name.as_str()).ok_or_else(|| unknown(name))?;
                    (saved.read)(&mut world.entity_mut(entity), json.get())?;
                }
                if thing.away {
                    world.entity_mut(entity).insert(Disabled);
                }
                for &item in thing.holds.iter().filter_map(|uid| entities.get(uid)) {
                    world.entity_mut(item).insert(Inside(entity));
                }
            }
            world.flush();
            Ok(())
        })
    }
}

/// Writes an `Entity` as its [`Uid`], and one that no longer exists as null.
pub mod by_uid {
    use serde::{Deserializer, Serializer};

    use super::*;

    thread_local! {
        static KNOWN: RefCell<(HashMap<Entity, Uid>, HashMap<Uid, Entity>)> = RefCell::default();
    }

    pub(super) fn scope<R>(things: &[(Uid, Entity)], work: impl FnOnce() -> R) -> R {
        KNOWN.set((
            things.iter().map(|&(uid, entity)| (entity, uid)).collect(),
            things.iter().copied().collect(),
        ));
        let result = work();
        KNOWN.take();
        result
    }

    pub fn serialize<S: Serializer>(entity: &Entity, serializer: S) -> Result<S::Ok, S::Error> {
        KNOWN.with_borrow(|(uids, _)| uids.get(entity).serialize(serializer))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
        let uid = Option::<Uid>::deserialize(deserializer)?;
        Ok(KNOWN
            .with_borrow(|(_, entities)| uid.and_then(|uid| entities.get(&uid).copied()))
            .unwrap_or(Entity::PLACEHOLDER))
    }
}
