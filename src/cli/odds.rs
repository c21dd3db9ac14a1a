//! Prints the mysterious force's tables for the loaded rules.

use std::io::{self, Write};

use crate::content::{Alignment, Content, Escape, ForceOdds};

const LEVELS: usize = 22;

pub fn print(content: &Content, mut out: impl Write) -> io::Result<()> {
    let force = &content.rules().force;
    let odds = Alignment::ALL.map(|alignment| ForceOdds::new(force, alignment));
    writeln!(
        out,
        "{:<26}{}",
        "Level change",
        Alignment::ALL.map(|alignment| format!("{alignment:>20}")).concat()
    )?;
    let mut row = |label: &str, cell: &dyn Fn(&ForceOdds) -> String| {
        writeln!(
            out,
            "{label:<26}{}",
            odds.iter().map(|odds| format!("{:>20}", cell(odds))).collect::<String>()
        )
    };
    let percent = |chance| format!("{:.2}% ({chance})", 100.0 * ForceOdds::as_float(chance));
    row("-1 (the climb works)", &|odds| percent(odds.climbs))?;
    for drop in 0..odds.iter().map(|odds| odds.drops.len()).max().unwrap_or(0) {
        row(&format!("+{drop}"), &|odds| percent(odds.drops.get(drop).copied().unwrap_or_default()))?;
    }
    row("Mean", &|odds| format!("{:.3} ({})", ForceOdds::as_float(odds.mean()), odds.mean()))?;

    // The top level's stairs lead out of the branch, where the force does not reach.
    let at_risk = |level| level > 1 && LEVELS - level >= force.exempt_deepest.into();
    let escape = |odds: &ForceOdds, show: fn(Escape) -> String| {
        odds.escape(LEVELS, at_risk).map_or_else(|| "never".to_owned(), show)
    };
    row(&format!("Mean climbs from level {LEVELS}"), &|odds| {
        escape(odds, |escape| format!("{:.1}", escape.mean))
    })?;
    row("Climbs for a 90% chance", &|odds| escape(odds, |escape| escape.nine_in_ten.to_string()))
}
