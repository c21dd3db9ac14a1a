//! Sets of traits that cost nothing at run time.

/// `traits![Flies | Levitates]`. `Trait::Flies | Trait::Levitates` is the same set, built by a call.
macro_rules! traits {
    ($($name:ident)|+) => {
        const { enumset::enum_set!($(gehennom_content::Trait::$name)|+) }
    };
}
