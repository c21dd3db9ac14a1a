//! A step in a save: `{"Name": {"field": value}}`, or `{"Name": null}` if it has no fields.
//!
//! Deriving this would compile a JSON reader and writer for each of hundreds of steps. Here there is one
//! for each type of field.

use std::collections::BTreeMap;

use bevy_ecs::entity::Entity;
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Error, from_str};

use super::monsters::Advance;
use super::snapshot::by_uid;
use super::steps::Step;

/// `step!` implements it.
pub trait StepFields {
    fn write(&self, fields: &mut FieldWriter);

    fn read(fields: &FieldReader) -> Result<Self, Error>
    where
        Self: Sized;
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct SavedEntity(#[serde(with = "by_uid")] Entity);

#[derive(Default)]
pub struct FieldWriter(Vec<(&'static str, Result<Box<RawValue>, Error>)>);

impl FieldWriter {
    #[inline(never)]
    pub fn field<T: Serialize>(&mut self, name: &'static str, value: &T) {
        self.0.push((name, to_raw_value(value)));
    }

    pub fn entity(&mut self, name: &'static str, entity: Entity) {
        self.field(name, &SavedEntity(entity));
    }

    pub fn of(step: &dyn StepFields) -> Self {
        let mut fields = Self::default();
        step.write(&mut fields);
        fields
    }
}

impl Serialize for FieldWriter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_empty() {
            return serializer.serialize_unit();
        }
        let fields = self.0.iter().map(|(name, json)| Ok((name, json.as_ref().map_err(S::Error::custom)?)));
        serializer.collect_map(fields.collect::<Result<Vec<_>, S::Error>>()?)
    }
}

#[derive(Deserialize)]
pub struct FieldReader(Option<BTreeMap<String, Box<RawValue>>>);

impl FieldReader {
    /// An `Option` may be left out.
    #[inline(never)]
    pub fn field<T: DeserializeOwned>(&self, name: &'static str) -> Result<T, Error> {
        match self.0.as_ref().and_then(|fields| fields.get(name)) {
            Some(json) => from_str(json.get()),
            None => from_str("null").map_err(|_| Error::missing_field(name)),
        }
    }

    pub fn entity(&self, name: &'static str) -> Result<Entity, Error> {
        self.field(name).map(|SavedEntity(entity)| entity)
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, step) = self.name_and_fields();
        serializer.collect_map([(name, FieldWriter::of(step))])
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut entries = BTreeMap::<String, FieldReader>::deserialize(deserializer)?.into_iter();
        let (Some((name, fields)), None) = (entries.next(), entries.next()) else {
            return Err(D::Error::custom("a step has one name"));
        };
        let unknown =
            || D::Error::custom(format!("it holds the step `{name}`, which this version does not know"));
        let (_, read) = Self::READERS.iter().find(|(own, _)| *own == name).ok_or_else(unknown)?;
        read(&fields).map_err(D::Error::custom)
    }
}

/// It is also a field of other steps.
impl Serialize for Advance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FieldWriter::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Advance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&FieldReader::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
