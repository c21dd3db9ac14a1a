//! What the status line says of a game as a whole, whether it is played or watched.

use gehennom_content::Text;
use gehennom_sim::Setup;
use gehennom_view::Tone;

/// What the status line says of these rule sets.
pub fn rules_tag(rule_sets: &[Text]) -> Option<(Text, Tone)> {
    let first: String = rule_sets.first()?.chars().take(24).collect();
    Some((
        if rule_sets.len() > 1 { format!("{first} +{}", rule_sets.len() - 1) } else { first }.into(),
        Tone::Plain,
    ))
}

/// What sets a game apart from an ordinary one.
pub fn mode_of(setup: &Setup) -> Option<&'static str> {
    setup.wizard.then_some("Wizard game").or(setup.explore.then_some("Explore mode"))
}
