//! The system that carries out each kind of step.
//!
//! These are not observers: an observer compiles to several times as much code, and there are hundreds.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::steps::{Step, StepKind};

/// By [`StepKind::INDEX`]. It is a resource only while the plugins fill it.
#[derive(Resource)]
pub struct StepSystems(Vec<Option<Box<dyn StepSystem>>>);

impl Default for StepSystems {
    fn default() -> Self {
        Self(Step::NAMES.iter().map(|_| None).collect())
    }
}

impl StepSystems {
    /// The system's commands have been applied when this returns.
    pub fn run(&mut self, step: &Step, world: &mut World) {
        if let Some(system) = &mut self.0[step.index()] {
            system.run(step, world);
        }
        world.flush();
    }

    /// The names of the steps that have no system.
    pub fn missing(&self) -> impl Iterator<Item = &'static str> {
        Step::NAMES.iter().zip(&self.0).filter(|(_, system)| system.is_none()).map(|(name, _)| *name)
    }

    fn insert(app: &mut App, index: usize, system: Box<dyn StepSystem>) {
        let replaced = app.world_mut().resource_mut::<Self>().0[index].replace(system);
        assert!(replaced.is_none(), "the step {} has two systems", Step::NAMES[index]);
    }
}

pub trait AddStep {
    /// Makes `system` the one that carries out the step that is its first parameter.
    fn add_step<S: StepKind, Marker: 'static>(
        &mut self,
        system: impl SystemParamFunction<Marker, In = InRef<'static, S>, Out = ()>,
    ) -> &mut Self;
}

impl AddStep for App {
    fn add_step<S: StepKind, Marker: 'static>(
        &mut self,
        function: impl SystemParamFunction<Marker, In = InRef<'static, S>, Out = ()>,
    ) -> &mut Self {
        let state = SystemState::new(self.world_mut());
        StepSystems::insert(
            self,
            S::INDEX,
            Box::new(FunctionWithState { function, state, marker: PhantomData }),
        );
        self
    }
}

trait StepSystem: Send + Sync {
    fn run(&mut self, step: &Step, world: &mut World);
}

struct FunctionWithState<Marker, F: SystemParamFunction<Marker, Param: 'static>> {
    function: F,
    state: SystemState<F::Param>,
    marker: PhantomData<fn() -> Marker>,
}

impl<S: StepKind, Marker, F> StepSystem for FunctionWithState<Marker, F>
where
    F: SystemParamFunction<Marker, In = InRef<'static, S>, Out = (), Param: 'static>,
{
    fn run(&mut self, step: &Step, world: &mut World) {
        // As in a schedule, a system whose `Single` finds nothing is skipped.
        if let (Some(step), Ok(parameters)) = (S::of(step), self.state.get_mut(world)) {
            self.function.run(step, parameters);
        }
        self.state.apply(world);
    }
}
