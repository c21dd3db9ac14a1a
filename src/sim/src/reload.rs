//! Goes on with a game under other content.

use std::sync::Arc;

use gehennom_view::{Command, Stairs};

use super::Game;
use super::hero::Form;
use super::items::Discoveries;
use super::prelude::*;
use super::report::EnterMap;
use super::turn::Speed;
use super::world::{ChangeLevel, Destination, Dungeon, Landing};

pub(super) fn plugin(app: &mut App) {
    app.add_step(readapt);
}

impl Game {
    /// This game, under `content`. It fails if the game holds something that `content` lacks.
    /// An open question is cancelled, and a drawn level whose map has changed is made afresh.
    pub fn reloaded(&self, content: Arc<Content>) -> Result<Self, String> {
        let describe = |error: serde_json::Error| {
            let cause = error.to_string();
            format!(
                "the game in progress still has what the mods now lack: {}",
                cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause)
            )
        };
        let mut game = Self::restore(content, &self.snapshot().map_err(describe)?).map_err(describe)?;
        let drawing = |game: &Self| {
            let map = &game.content()[game.world.resource::<Level>().drawing?];
            game.content().with_names(|| serde_json::to_string(map).ok())
        };
        let redraws = drawing(self) != drawing(&game);
        if game.apply(Command::Cancel).is_ok() {
            game.perform(Readapt { redraws });
        }
        Ok(game)
    }
}

step! {
    /// Renews what was copied from the content when things were made.
    Readapt { redraws: bool }
}

fn readapt(
    step: InRef<Readapt>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut discoveries: ResMut<Discoveries>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<(&mut Speed, Option<&Species>, Option<&Hero>, Option<&Form>), Allow<Disabled>>,
) {
    for (mut speed, species, hero, form) in &mut creatures {
        speed.0 = species
            .map(|species| species.0)
            .or(form.map(|form| form.species))
            .map(|species| content[species].speed)
            .or(hero.map(|hero| content[hero.race].speed))
            .unwrap_or(speed.0);
    }
    discoveries.deal_to_newcomers(&content);
    if !level.temporary {
        level.traits = dungeon.traits(&content, level.place);
    }
    match level.drawing.filter(|_| step.redraws) {
        Some(map) => {
            let to = if std::mem::replace(&mut level.temporary, true) {
                Destination::Map(map)
            } else {
                Destination::Level(level.place)
            };
            agenda.then(ChangeLevel { to, landing: Landing::Stairs(Stairs::Up), followed: false })
        }
        None => agenda.then(EnterMap { mapped: false }),
    };
}
