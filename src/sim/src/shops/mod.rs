//! Special rooms and their keepers: shops above all, and temples.

mod bill;
mod damages;
mod patrol;
mod prices;
mod temple;
mod threshold;
mod trading;

use gehennom_content::Alignment;

use super::monsters::Disposition;
use super::prelude::*;
use super::world::{Place, Premises};
pub use bill::{Abandon, Abscond, Charge, Counter, Quote, Stocktake};
pub use damages::{DemandDamages, Inspect, Repair};
pub use patrol::Patrol;
pub use prices::Ware;
pub use temple::Donate;
pub use threshold::{Cross, MarkVisit, Overhear};
pub use trading::{Deposit, Haggle, Pay};

pub(super) fn plugin(app: &mut App) {
    app.saved::<Keeper>("keeper");
    app.add_plugins((
        bill::plugin,
        damages::plugin,
        patrol::plugin,
        temple::plugin,
        threshold::plugin,
        trading::plugin,
    ));
}

/// In charge of the room with this post.
#[derive(Component, Serialize, Deserialize)]
pub struct Keeper {
    place: Place,
    post: Pos,
    /// The alignment of a priest's altar, when it was new.
    creed: Option<Alignment>,
    /// Owed for what is used up or broken.
    debt: u32,
    credit: u32,
    /// Owed for what was taken away unpaid.
    robbed: u32,
    /// It has been angered before, and charges more.
    has_grudge: bool,
    /// It pays less for what is not identified.
    is_stingy: bool,
    /// The breaches of its walls that it knows of.
    breaches: Vec<Pos>,
}

impl Keeper {
    pub fn new(level: &Level, post: Pos, is_stingy: bool) -> Self {
        Self {
            place: level.place,
            post,
            creed: if let Terrain::Altar(creed) = level.terrain(post) { Some(creed) } else { None },
            debt: 0,
            credit: 0,
            robbed: 0,
            has_grudge: false,
            is_stingy,
            breaches: Vec::new(),
        }
    }
}

/// Finds who keeps a room of this level.
#[derive(SystemParam)]
pub struct Keepers<'w, 's> {
    pub level: Res<'w, Level>,
    all: Query<
        'w,
        's,
        (Entity, &'static mut Keeper, &'static Disposition, &'static Position, &'static Properties),
    >,
}

impl Keepers<'_, '_> {
    pub fn of(&self, premises: &Premises) -> Option<Entity> {
        let is_its = |keeper: &Keeper| keeper.place == self.level.place && keeper.post == premises.post;
        self.all.iter().find(|(_, keeper, ..)| is_its(keeper)).map(|(entity, ..)| entity)
    }

    /// The shop that the hero is in, or at the door of, with its keeper.
    pub fn visited(&self) -> Option<(&Premises, Entity)> {
        let shop = self.level.premises.iter().find(|premises| premises.is_shop && premises.is_visited)?;
        Some((shop, self.of(shop)?))
    }

    /// The shop whose floor this is, with its keeper.
    fn of_shop(&self, pos: Pos) -> Option<(&Premises, Entity)> {
        let shop = self.level.premises.iter().find(|premises| premises.is_shop && premises.holds(pos))?;
        Some((shop, self.of(shop)?))
    }

    /// The alignment of the temple that this square is in, while a peaceful priest tends it.
    pub fn of_temple(&self, pos: Pos) -> Option<Alignment> {
        let priest = self.of(self.level.premises.iter().find(|premises| premises.holds(pos))?)?;
        self.get(priest).filter(|_| self.is_at_work(priest))?.creed
    }

    fn get(&self, keeper: Entity) -> Option<&Keeper> {
        self.all.get(keeper).ok().map(|(_, keeper, ..)| keeper)
    }

    fn get_mut(&mut self, keeper: Entity) -> Option<Mut<'_, Keeper>> {
        self.all.get_mut(keeper).ok().map(|(_, keeper, ..)| keeper)
    }

    /// Peaceful, able to act, and in its room.
    fn is_at_work(&self, keeper: Entity) -> bool {
        self.all.get(keeper).is_ok_and(|(_, keeper, disposition, position, own)| {
            let is_home =
                self.level.premises.iter().any(|room| room.post == keeper.post && room.holds(position.0));
            is_home && disposition.0 == Attitude::Peaceful && !own.is_helpless()
        })
    }

    /// All that the hero owes this keeper, before credit.
    pub fn bill(&self, keeper: Entity, items: &Items, hero: Entity) -> u32 {
        let unpaid = bill::wares_in(items, hero).map(|(_, item)| item.price());
        unpaid.fold(self.get(keeper).map_or(0, |keeper| keeper.debt), u32::saturating_add)
    }
}
