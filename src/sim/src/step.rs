//! Declares a step: plain data that can wait on the agenda and in a save.

/// `step! { Harm(target) { amount: i32 } }` declares a struct whose fields in parentheses are
/// entities, which are saved by their stable ids. List it in `steps.rs`, and give it a system with `add_step` or
/// make it `Routine`.
macro_rules! step {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name;
    };
    (
        $(#[$doc:meta])*
        $name:ident $(($($entity:ident),+))? $({ $($(#[$field_doc:meta])* $field:ident: $type:ty),+ $(,)? })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(
                #[serde(with = "crate::snapshot::by_uid")]
                pub $entity: bevy_ecs::entity::Entity,
            )+)?
            $($($(#[$field_doc])* pub $field: $type,)+)?
        }
    };
}
