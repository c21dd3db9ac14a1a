//! Builds a level on its first visit, and fills it.

use gehennom_content::{Chance, Layout, Map, Scenario};
use gehennom_view::Stairs;

use super::drawn::Placed;
use super::{buildings, far_end, maze, rooms, ways, wilds};
use crate::Plan;
use crate::items::{NewItem, Whither};
use crate::journey::{Haunt, HearCall};
use crate::prelude::*;
use crate::senses::Squares;
use crate::world::{Area, Character, Dungeon};

pub(super) fn plugin(app: &mut App) {
    app.add_step(stock).add_step(greet);
}

step! { Stock }

fn stock(
    _: InRef<Stock>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
) {
    let bones = plan.bones_on(&content, &dungeon, level.place);
    let seed = bones.map_or(plan.setup.seed, |bones| bones.seed);
    Stocker::new(&content, &plan, &dungeon, &mut level, &mut agenda, seed).make_level();
    agenda.then_any(bones.map(|_| Haunt.into()));
}

step! {
    /// The hero has come to a level for the first time.
    Greet
}

fn greet(
    _: InRef<Greet>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
) {
    for effects in dungeon.character(&content, level.place).arrival() {
        agenda.then(Befall::new(sight.hero(), effects, Cause::fate("met a strange end")));
    }
    agenda.then(HearCall);
}

pub(super) struct Stocker<'a> {
    pub content: &'a Content,
    pub scenario: &'a Scenario,
    pub plan: &'a Plan,
    pub dungeon: &'a Dungeon,
    pub character: Character<'a>,
    pub level: &'a mut Level,
    pub agenda: &'a mut Agenda,
    pub rng: Rng,
    pub depth: i32,
    /// The chance that each of this landmark's own monsters is still there, if the hero has been this way.
    pub survivors: Option<Chance>,
    /// The Amulet belongs on this level, and has not been put anywhere yet.
    pub owes_amulet: bool,
}

impl<'a> Stocker<'a> {
    pub fn new(
        content: &'a Content,
        plan: &'a Plan,
        dungeon: &'a Dungeon,
        level: &'a mut Level,
        agenda: &'a mut Agenda,
        seed: u64,
    ) -> Self {
        let (place, scenario) = (level.place, &content[plan.scenario]);
        let character = dungeon.character(content, place);
        Self {
            rng: Rng::stream(seed, &format!("{} {}", content.id_of(place.branch), place.level)),
            depth: dungeon.difficulty(place),
            survivors: scenario
                .survivors
                .filter(|_| character.landmark.is_some_and(|landmark| landmark.id.is_some())),
            owes_amulet: !level.temporary
                && scenario.amulet_at.and_then(|wanted| dungeon.resolve(wanted)) == Some(place),
            content,
            scenario,
            plan,
            dungeon,
            character,
            level,
            agenda,
        }
    }

    fn make_level(&mut self) {
        let (content, branch) = (self.content, self.character.branch);
        let room =
            branch.rooms.iter().find(|room| self.rng.chance(room.chance)).map(|room| &content[room.map]);
        match *self.character.layout {
            Layout::Rooms => self.make_rooms(room),
            Layout::Drawn(map) => self.make_drawn(map),
            ref layout => self.make_open(layout, room),
        }
        self.settle_residents();
        if self.owes_amulet
            && let Some(at) = far_end(self.level).or(self.level.stairs(Stairs::Up))
        {
            self.agenda.then(NewItem { item: Item::plain(content.rules().amulet), to: Whither::Floor(at) });
        }
    }

    fn make_rooms(&mut self, map: Option<&'a Map>) {
        let has_vault = self.dungeon.has_vault(self.content, self.level.place);
        let mut rooms = rooms::build(self.level, self.depth, map.map(size_of), has_vault, &mut self.rng);
        let drawn =
            map.zip(rooms.pop_if(|_| map.is_some())).map(|(map, site)| Placed { map, corner: site.low });
        self.open_ways(rooms.iter().flat_map(|room| room.squares(0)).collect());
        if self.character.landmark.is_none() {
            self.add_chamber(&mut rooms);
        }
        self.fill_vault(&rooms);
        rooms.iter().for_each(|&room| self.fill_room(room));
        rooms.iter().for_each(|&room| self.furnish_room(room, rooms.len() as i32));
        if let Some(drawn) = drawn {
            drawn.draw(self.level, self.plan.alignment, &mut self.rng);
            self.populate(drawn);
        }
    }

    fn make_open(&mut self, layout: &Layout, map: Option<&'a Map>) {
        self.shape(layout);
        let drawn = map.map(|map| Placed { map, corner: Area::anywhere(size_of(map), &mut self.rng).low });
        let kept = drawn.map_or(Squares::default(), Placed::footprint);
        drawn.inspect(|drawn| drawn.draw(self.level, self.plan.alignment, &mut self.rng));
        ways::join_up(self.level, kept, &mut self.rng);
        ways::face_with_walls(self.level);
        self.open_ways(Squares::ALL - kept.grown());
        drawn.inspect(|&drawn| self.populate(drawn));
        self.character
            .branch
            .litter
            .iter()
            .for_each(|litter| self.strew(litter, Squares::ALL - kept.grown()));
    }

    fn make_drawn(&mut self, map: Id<Map>) {
        let placed = Placed::as_level(&self.content[map]);
        self.level.drawing = Some(map);
        placed.map.surround.iter().for_each(|layout| self.shape(layout));
        placed.draw(self.level, self.plan.alignment, &mut self.rng);
        placed.govern(self.level);
        let mut free: Squares =
            placed.squares().filter(|(_, square)| square.mark.is_none()).map(|(pos, _)| pos).collect();
        if placed.map.surround.is_some() {
            ways::join_up(self.level, placed.footprint(), &mut self.rng);
            ways::face_with_walls(self.level);
            free = Squares::ALL - placed.footprint();
        }
        self.populate(placed);
        self.open_ways(free);
        self.strew(&placed.map.litter, Squares::ALL);
    }

    fn shape(&mut self, layout: &Layout) {
        let (level, rng) = (&mut *self.level, &mut self.rng);
        match layout {
            Layout::Caverns => wilds::caverns(level, rng),
            Layout::LavaLakes => wilds::lava_lakes(level, rng),
            Layout::Marsh => wilds::country(level, &[(Terrain::Pool, 48)], rng),
            Layout::Glacier => wilds::country(level, &[(Terrain::Ice, 52), (Terrain::Pool, 36)], rng),
            Layout::Woods => wilds::country(level, &[(Terrain::Tree, 46)], rng),
            Layout::Ruins => buildings::ruins(level, rng),
            Layout::Halls => buildings::halls(level, rng),
            Layout::Maze | Layout::Rooms | Layout::Drawn(_) | Layout::Mixed(_) => maze::build(level, rng),
        }
    }

    /// Where something may be put at random: plain ground outside special rooms.
    pub fn spare_squares(&self, within: Squares) -> Vec<Pos> {
        let is_special = |pos| self.level.premises.iter().any(|premises| premises.is_within(pos, 1));
        let mut squares = within.to_vec();
        squares.retain(|&pos| self.level.is_plain(pos) && !self.level.is_sealed_off(pos) && !is_special(pos));
        squares
    }
}

fn size_of(map: &Map) -> (i32, i32) {
    (map.size().0 as i32, map.size().1 as i32)
}
