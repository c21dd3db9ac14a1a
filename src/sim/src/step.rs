//! Declares a step: plain data that can wait on the agenda and in a save.

/// `step! { Harm(target) { amount: i32 } }` declares a struct whose fields in parentheses are
/// entities, which are saved by their stable ids. List it in `steps.rs`, and give it a system with `add_step` or
/// make it `Routine`.
macro_rules! step {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name;

        step!(@fields $name () ());
    };
    (
        $(#[$doc:meta])*
        $name:ident $(($($entity:ident),+))? $({ $($(#[$field_doc:meta])* $field:ident: $type:ty),+ $(,)? })?
    ) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name {
            $($(pub $entity: bevy_ecs::entity::Entity,)+)?
            $($($(#[$field_doc])* pub $field: $type,)+)?
        }

        step!(@fields $name ($($($entity)+)?) ($($($field)+)?));
    };
    (@fields $name:ident ($($entity:ident)*) ($($field:ident)*)) => {
        impl crate::step_format::StepFields for $name {
            fn write(&self, _fields: &mut crate::step_format::FieldWriter) {
                $(_fields.entity(stringify!($entity), self.$entity);)*
                $(_fields.field(stringify!($field), &self.$field);)*
            }

            fn read(_fields: &crate::step_format::FieldReader) -> Result<Self, serde_json::Error> {
                Ok(Self {
                    $($entity: _fields.entity(stringify!($entity))?,)*
                    $($field: _fields.field(stringify!($field))?,)*
                })
            }
        }
    };
}
