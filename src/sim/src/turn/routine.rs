//! The steps that come round every turn. A system takes longer to fetch its parameters than most
//! of these take to run, so one system runs as many of them in a row as the agenda has.

use bevy_ecs::query::QueryData;

use super::{Movement, Speed};
use crate::Plan;
use crate::creature::{Conditions, HeldBy, Intrinsics, Stuck};
use crate::hero::{Activity, Energy, Footprints, Nutrition};
use crate::journey::{Escort, Harassment, Restless};
use crate::monsters::{Disposition, Mind};
use crate::pets::{Leashed, Pet, Riding};
use crate::prelude::*;
use crate::report::Report;
use crate::senses::Glowing;
use crate::shops::Keeper;
use crate::steps::Step;
use crate::world::Dungeon;

pub(super) fn plugin(app: &mut App) {
    app.add_step(run_routine);
}

/// A step with no system of its own. It changes figures and positions, and leaves the rest, such
/// as speaking and spawning, to steps that it adds.
pub trait Routine {
    fn perform(self, board: &mut Board);
}

/// What routine steps share. Each begins by naming the parts that it uses.
#[derive(SystemParam)]
pub struct Board<'w, 's> {
    pub content: Res<'w, Rulebook>,
    pub plan: Res<'w, Plan>,
    pub dungeon: Res<'w, Dungeon>,
    pub level: Res<'w, Level>,
    pub sight: Res<'w, Sight>,
    pub harassment: Res<'w, Harassment>,
    pub restless: Res<'w, Restless>,
    pub clock: ResMut<'w, Clock>,
    pub crowd: ResMut<'w, Crowd>,
    pub rng: ResMut<'w, Rng>,
    pub agenda: ResMut<'w, Agenda>,
    pub(super) report: ResMut<'w, Report>,
    pub items: Items<'w, 's>,
    pub burning: Query<'w, 's, (), (With<Item>, With<Glowing>)>,
    pub hero: Single<'w, 's, HeroParts>,
    pub monsters: Monsters<'w, 's>,
    pub pets: Query<'w, 's, (&'static mut Pet, Has<Leashed>)>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct HeroParts {
    pub entity: Entity,
    pub identity: &'static Hero,
    pub own: &'static Properties,
    pub rank: &'static Rank,
    pub speed: &'static Speed,
    pub riding: Option<&'static Riding>,
    pub held_by: Option<&'static HeldBy>,
    pub has_activity: Has<Activity>,
    pub movement: &'static mut Movement,
    pub health: &'static mut Health,
    pub energy: &'static mut Energy,
    pub nutrition: &'static mut Nutrition,
    pub conditions: &'static mut Conditions,
    pub footprints: &'static mut Footprints,
}

/// What a monster is, to one that weighs up itself or another.
#[derive(QueryData)]
pub struct Sketch {
    pub species: &'static Species,
    pub own: &'static Properties,
    pub disposition: &'static Disposition,
    pub rank: &'static Rank,
    pub position: &'static Position,
    pub health: &'static Health,
    pub mind: &'static Mind,
    pub is_stuck: Has<Stuck>,
    pub is_keeper: Has<Keeper>,
}

macro_rules! views {
    ($($name:ident = $slot:ident: $data:ty;)+) => {
        /// The monsters, seen in one way at a time. A look-up costs by the component, so each step has its own.
        #[derive(SystemParam)]
        pub struct Monsters<'w, 's>(ParamSet<'w, 's, ($(Query<'w, 's, $data, Without<Hero>>,)+)>);

        impl Monsters<'_, '_> {
            $(pub fn $name(&mut self) -> Query<'_, '_, $data, Without<Hero>> {
                self.0.$slot()
            })+
        }
    };
}

views! {
    sketches = p0: Sketch;
    movements = p1: &'static mut Movement;
    paces = p2: (&'static Speed, &'static Properties, &'static mut Movement);
    bearers = p3: (&'static Species, &'static Conditions);
    walkers = p4: (&'static Species, &'static Properties, &'static mut Position, &'static mut Mind, Has<Stuck>);
    bodies = p5: (&'static mut Health, &'static mut Conditions, &'static mut Mind, &'static Properties, &'static Position);
    actors = p6: (
        (&'static Species, &'static Properties, &'static Intrinsics, &'static Disposition, &'static Position),
        &'static mut Mind,
        (Has<Asleep>, Has<Keeper>, Has<Escort>),
    );
}

fn run_routine(first: InRef<Step>, mut board: Board) {
    first.perform(&mut board);
    while let Some(step) = board.agenda.next_step_if(Step::is_routine) {
        step.perform(&mut board);
    }
}
