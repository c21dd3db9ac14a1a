//! Gives a level the stairs and portals that the dungeon says it has, and no others.

use gehennom_content::{LevelTrait, Passage};
use gehennom_view::Stairs;

use super::stock::Stocker;
use super::ways;
use crate::prelude::*;
use crate::senses::Squares;
use crate::world::{Area, Exit, Place, TrapSite};

const LEAST_STAIRS_APART: i32 = 15;
/// The invocation's moat must fit round the seal.
const ROOM_FOR_THE_SEAL: Area = Area { low: Pos::new(7, 6), high: Pos::new(Pos::WIDTH - 8, Pos::HEIGHT - 7) };

impl Stocker<'_> {
    /// What has to be added goes on one of the `free` squares.
    pub(super) fn open_ways(&mut self, free: Squares) {
        let place = self.level.place;
        let leads_up = self.dungeon.above(place).is_some() || self.dungeon.is_summit(place);
        let leads_down = self.dungeon.below(place).is_some() && !self.level.is(LevelTrait::Chute);
        for (stairs, is_due) in [(Stairs::Up, leads_up), (Stairs::Down, leads_down)] {
            let drawn = self.level.stairs(stairs).filter(|&at| !self.level.is_sealed_off(at));
            match drawn {
                Some(at) if !is_due && stairs == Stairs::Down => self.level.set(at, Terrain::Floor),
                None if is_due => self.add_stairs(stairs, free),
                _ => {}
            }
        }
        if self.level.is(LevelTrait::Sealed)
            && !self.dungeon.is_unsealed()
            && let Some(at) = self.level.stairs(Stairs::Down)
        {
            self.level.set(at, Terrain::Floor);
            self.level.fixtures.seal = Some(at);
            self.level.traps.push(TrapSite {
                at,
                kind: self.content.rules().invocation.square,
                known: false,
            });
        }
        for (to, by) in self.branches_off() {
            let vault = self.level.fixtures.vault.filter(|_| matches!(by, Passage::Vault(_)));
            let open = ways::clear_footing(self.level);
            let mut squares = self.spare_squares(vault.map_or(free, |vault| vault.squares(0).collect()));
            self.rng.shuffle(&mut squares);
            let at = squares.iter().find(|&&at| !ways::is_bottleneck(at, open)).or(squares.first());
            at.into_iter().for_each(|&at| self.add_exit(at, to, by));
        }
    }

    fn add_stairs(&mut self, stairs: Stairs, free: Squares) {
        let (mut squares, other) = (self.spare_squares(free), self.level.stairs(stairs.opposite()));
        self.rng.shuffle(&mut squares);
        let is_seal = stairs == Stairs::Down && self.level.is(LevelTrait::Sealed);
        let suits = |at: &&Pos| {
            other.is_none_or(|other| other.steps_to(**at) >= LEAST_STAIRS_APART)
                && (!is_seal || ROOM_FOR_THE_SEAL.contains(**at))
        };
        squares
            .iter()
            .find(suits)
            .or(squares.first())
            .into_iter()
            .for_each(|&at| self.level.set(at, stairs.terrain()));
    }

    /// The ways between this level and other branches that it still lacks, but for a side branch's own stairs.
    pub(super) fn branches_off(&self) -> Vec<(Place, Passage)> {
        let place = self.level.place;
        let joins = self.dungeon.joins().iter().filter(|join| join.is_built && join.by != Passage::Beyond);
        let ways = joins.filter_map(|join| match join.by {
            _ if join.at == place => Some((self.dungeon.entry(join), join.by)),
            Passage::Portal | Passage::Vault(_) if self.dungeon.entry(join) == place => {
                Some((join.at, Passage::Portal))
            }
            _ => None,
        });
        ways.filter(|(to, _)| !self.level.temporary && self.level.exits.iter().all(|exit| exit.to != *to))
            .collect()
    }

    pub(super) fn add_exit(&mut self, at: Pos, to: Place, by: Passage) {
        self.level.exits.push(Exit { at, to });
        match by {
            Passage::StairsDown => self.level.set(at, Terrain::StairsDown),
            Passage::StairsUp => self.level.set(at, Terrain::StairsUp),
            _ => self.level.traps.push(TrapSite { at, kind: self.content.rules().portal, known: false }),
        }
    }
}
