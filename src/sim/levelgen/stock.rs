//! Builds a level on its first visit, and fills it.

use super::drawn::Placed;
use super::rooms::Room;
use super::{far_end, is_connected, maze, rooms};
use crate::content::{Alignment, Breed, ItemTrait, Layout, Residents, Trap};
use crate::sim::Plan;
use crate::sim::items::{NewBox, NewItem, Whither, random_item};
use crate::sim::monsters::{Near, SpawnMonster};
use crate::sim::prelude::*;
use crate::sim::world::{Dungeon, TrapSite};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stock);
}

step! { Stock }

fn stock(
    _: On<Stock>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
) {
    let (place, scenario) = (level.place, &content[plan.scenario]);
    let (branch, landmark) = (&content[place.branch], dungeon.landmark(&content, place));
    let layout = dungeon.layout(&content, place);
    let mut stocker = Stocker {
        content: &content,
        level: &mut level,
        agenda: &mut agenda,
        rng: Rng::stream(plan.setup.seed, &format!("{} {}", content.id_of(place.branch), place.level)),
        depth: dungeon.depth(place),
        random_monsters: scenario.residents.is_none(),
    };
    let room =
        branch.rooms.iter().find(|room| stocker.rng.chance(room.chance)).map(|room| &content[room.map]);
    let size = room.map(|map| (map.size().0 as i32, map.size().1 as i32));
    let placed_in = |site: Option<Room>| room.zip(site).map(|(map, site)| Placed { map, corner: site.low });
    let drawn = match *layout {
        Layout::Rooms => {
            let mut rooms = rooms::build(stocker.level, stocker.depth, size, &mut stocker.rng);
            let drawn = placed_in(rooms.pop_if(|_| room.is_some()));
            if landmark.is_none() {
                stocker.add_chamber(&mut rooms);
            }
            rooms.iter().for_each(|&room| stocker.fill_room(room));
            rooms.iter().for_each(|&room| stocker.furnish_room(room, rooms.len() as i32));
            drawn.inspect(|drawn| drawn.draw(stocker.level))
        }
        Layout::Maze => {
            maze::build(stocker.level, &mut stocker.rng);
            let site = size.and_then(|size| maze::site(stocker.level, size, &mut stocker.rng));
            let drawn = placed_in(site).inspect(|drawn| drawn.draw(stocker.level));
            stocker.fill_maze(site);
            drawn
        }
        Layout::Drawn(map) => {
            stocker.level.drawing = Some(map);
            Some(Placed::as_level(&content[map])).inspect(|drawn| drawn.draw(stocker.level))
        }
    };
    drawn.inspect(|drawn| drawn.populate(&content, stocker.level, &mut stocker.rng, stocker.agenda));
    let own = landmark.into_iter().flat_map(|landmark| &landmark.residents);
    match &scenario.residents {
        Some(residents) => residents.iter().for_each(|residents| stocker.settle(residents)),
        None => branch.residents.iter().chain(own).for_each(|residents| stocker.settle(residents)),
    }
    if let Some(stairs) = level.find(Terrain::StairsDown).filter(|_| dungeon.below(place).is_none()) {
        level.set(stairs, Terrain::Floor);
    }
    if scenario.amulet_at.and_then(|wanted| dungeon.resolve(wanted)) == Some(place)
        && let Some(at) = far_end(&level).or(level.find(Terrain::StairsUp))
    {
        agenda.then(NewItem { item: Item::plain(content.rules().amulet), to: Whither::Floor(at) });
    }
}

pub(super) struct Stocker<'a> {
    pub content: &'a Content,
    pub level: &'a mut Level,
    pub agenda: &'a mut Agenda,
    pub rng: Rng,
    pub depth: i32,
    random_monsters: bool,
}

impl Stocker<'_> {
    fn fill_room(&mut self, room: Room) {
        let at = room.random_square(&mut self.rng);
        if self.rng.one_in(3) && self.random_monsters {
            self.agenda.then(SpawnMonster::random(Near::Square(at)));
        }
        for _ in 0..room.squares(0).count() {
            if !self.rng.one_in((8 - self.depth / 6).max(2)) {
                break;
            }
            let at = room.random_square(&mut self.rng);
            self.set_trap(at);
        }
        if self.rng.one_in(3) {
            let at = room.random_square(&mut self.rng);
            self.drop_gold(at);
        }
        let mut one_in = 3;
        while self.rng.one_in(one_in) {
            let at = room.random_square(&mut self.rng);
            self.drop_item(at);
            one_in = 5;
        }
    }

    fn furnish_room(&mut self, room: Room, rooms: i32) {
        let branch = &self.content[self.level.place.branch];
        let altar = Terrain::Altar(self.rng.pick(&Alignment::ALL).unwrap_or_default());
        for (chance, terrain) in [(branch.fountains, Terrain::Fountain), (branch.altars, altar)] {
            let at = room.random_square(&mut self.rng);
            if self.rng.chance(chance) && self.level.is_plain(at) {
                self.level.set(at, terrain);
            }
        }
        if let Some(kind) = self.rng.pick(&branch.boxes).filter(|_| self.rng.one_in(rooms * 5 / 2)) {
            let at = room.random_square(&mut self.rng);
            self.put_down(Item::plain(kind), at);
        }
    }

    /// A container comes with what it holds, and a box with its lock and its trap.
    pub(super) fn put_down(&mut self, mut item: Item, at: Pos) {
        let (content, rng) = (self.content, &mut self.rng);
        if content[item.kind].is(ItemTrait::Lockable) {
            (item.state.locked, item.state.trapped) = (!rng.one_in(5), rng.one_in(10));
        }
        let count = content[item.kind].holds.map_or(0, |holds| rng.roll(holds));
        let mut contents: Vec<_> = (0..count)
            .filter_map(|_| random_item(content, &content.rules().container_classes, rng))
            .collect();
        contents.retain(|inner| !content[inner.kind].is(ItemTrait::Container));
        for gold in contents.iter_mut().filter(|inner| inner.kind == content.rules().gold) {
            gold.count = (rng.die(self.depth + 2) * rng.die(75)) as u32;
        }
        if contents.is_empty() {
            self.agenda.then(NewItem { item, to: Whither::Floor(at) })
        } else {
            self.agenda.then(NewBox { item, contents, at })
        };
    }

    fn fill_maze(&mut self, spared: Option<Room>) {
        let is_spared = |pos| spared.is_some_and(|room| room.crowds(Room::at(pos, (1, 1)), 1));
        let open: Vec<_> = Pos::all().filter(|&pos| self.level.is_plain(pos) && !is_spared(pos)).collect();
        let monster: fn(&mut Self, Pos) = |stocker, at| {
            if stocker.random_monsters {
                stocker.agenda.then(SpawnMonster::random(Near::Square(at)));
            }
        };
        for (least, most, put) in [
            (7, 12, Self::set_trap as fn(&mut Self, Pos)),
            (6, 9, Self::drop_item),
            (7, 12, Self::drop_gold),
            (7, 11, monster),
        ] {
            for _ in 0..self.rng.between(least, most) {
                if let Some(at) = self.rng.pick(&open) {
                    put(self, at);
                }
            }
        }
    }

    fn settle(&mut self, residents: &Residents) {
        for _ in 0..self.rng.roll(residents.count) {
            let asleep = self.rng.chance(residents.asleep);
            self.agenda.then(SpawnMonster {
                breed: residents.monster.map_or(Breed::Any, Breed::Is),
                asleep,
                ..SpawnMonster::random(Near::Anywhere)
            });
        }
    }

    /// A trap is never the only way through.
    fn set_trap(&mut self, at: Pos) {
        let traits = self.level.traits;
        let allowed = self.content.all::<Trap>().filter(|(_, trap)| {
            i32::from(trap.least_depth) <= self.depth
                && traits.is_superset(trap.needs)
                && traits.is_disjoint(trap.barred_by)
        });
        let Some(kind) = self.rng.weighted(allowed.map(|(id, trap)| (id, trap.frequency.into()))) else {
            return;
        };
        if self.level.is_plain(at) {
            self.level.traps.push(TrapSite { at, kind, known: false });
            if !is_connected(self.level) {
                self.level.traps.pop();
            }
        }
    }

    fn drop_item(&mut self, at: Pos) {
        let classes = &self.content[self.level.place.branch].item_classes;
        if let Some(item) = random_item(self.content, classes, &mut self.rng) {
            self.put_down(item, at);
        }
    }

    fn drop_gold(&mut self, at: Pos) {
        let count = 1 + self.rng.die(self.depth + 2) * self.rng.die(30 / (12 - self.depth).max(2));
        let item = Item { count: count as u32, ..Item::plain(self.content.rules().gold) };
        self.agenda.then(NewItem { item, to: Whither::Floor(at) });
    }
}
