//! Who or what is answerable for an effect.

use gehennom_content::{Blessing, Monster, Trap};

use crate::prelude::*;
use crate::snapshot::by_uid;

/// Where an effect or an injury came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// Who did it; a placeholder when nobody did.
    #[serde(with = "by_uid")]
    pub by: Entity,
    pub agent: Agent,
    /// For dice that grow with level.
    pub level: i32,
    pub blessing: Blessing,
    /// The item in use, if it is still there.
    #[serde(with = "by_uid")]
    pub used: Entity,
    /// The item that is being dipped, or that a bolt has met.
    #[serde(with = "by_uid")]
    pub subject: Entity,
    /// The hero has seen the item, and so can learn its kind from what it does.
    pub seen: bool,
    /// Added to any damage.
    pub bonus: i8,
    /// What the spell in use has rolled.
    pub potency: i32,
}

/// What a gravestone would name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Agent {
    Monster(Id<Monster>),
    Item(Id<ItemKind>),
    Trap(Id<Trap>),
    /// A whole phrase: "starved to death".
    Fate(Text),
}

impl Cause {
    pub fn new(by: Entity, agent: Agent, level: i32) -> Self {
        Self {
            by,
            agent,
            level,
            blessing: Blessing::Uncursed,
            used: Entity::PLACEHOLDER,
            subject: Entity::PLACEHOLDER,
            seen: true,
            bonus: 0,
            potency: 0,
        }
    }

    pub fn item(by: Entity, item: &Item, level: i32) -> Self {
        Self { blessing: item.blessing, seen: item.seen, ..Self::new(by, Agent::Item(item.kind), level) }
    }

    pub fn using(self, used: Entity) -> Self {
        Self { used, ..self }
    }

    pub fn upon(self, subject: Entity) -> Self {
        Self { subject, ..self }
    }

    pub fn fate(phrase: &str) -> Self {
        Self::new(Entity::PLACEHOLDER, Agent::Fate(phrase.into()), 0)
    }
}
