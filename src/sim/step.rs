//! Declares a step: a plain-data event that can wait on the agenda and in a save.

/// `step! { Harm(target) { amount: i32 } }` declares a struct whose fields in parentheses are
/// entities, which are saved by their stable ids. List it in `steps.rs`, and give it one observer or
/// make it `Routine`.
macro_rules! step {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(bevy::ecs::event::Event, Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub struct $name;
    };
    (
        $(#[$doc:meta])*
        $name:ident $(($($entity:ident),+))? $({ $($(#[$field_doc:meta])* $field:ident: $type:ty),+ $(,)? })?
    ) => {
        $(#[$doc])*
        #[derive(bevy::ecs::event::Event, Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(
                #[serde(with = "crate::sim::snapshot::by_uid")]
                pub $entity: bevy::ecs::entity::Entity,
            )+)?
            $($($(#[$field_doc])* pub $field: $type,)+)?
        }
    };
}
