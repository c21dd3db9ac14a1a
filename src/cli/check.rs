//! Loads mods, and says what is wrong with them or what they do.

use std::io::{self, Write};
use std::path::PathBuf;

use gehennom_content::{ContentError, Item, Mod, Monster, printable};

use super::Failure;
use super::arguments::load_content;

pub(super) fn run(mods: &[PathBuf]) -> Result<(), Failure> {
    let (content, mut out) = (load_content(mods)?, io::stdout().lock());
    for warning in content.warnings() {
        writeln!(io::stderr(), "warning: {warning}\n")?;
    }
    if !mods.is_empty() {
        writeln!(out, "In the order of loading:\n  1. {}", Mod::BASE)?;
    }
    for (number, header) in (2..).zip(content.mods().iter().map(Mod::header)) {
        let version = header.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        writeln!(out, "  {number}. {}{version}: {}", header.id, printable(&content.work_of(&header.id)))?;
    }
    let (monsters, items) = (content.all::<Monster>().count(), content.all::<Item>().count());
    let warnings = match content.warnings().len() {
        0 => String::new(),
        1 => ", and 1 warning".to_owned(),
        count => format!(", and {count} warnings"),
    };
    Ok(writeln!(out, "ok: {monsters} monsters, {items} items{warnings}")?)
}

pub(super) fn print_errors(error: &ContentError) -> io::Result<()> {
    let (mut out, problems) = (io::stderr().lock(), error.problems());
    problems.iter().try_for_each(|problem| {
        writeln!(out, "error: {problem}{}", if problems.len() > 1 { "\n" } else { "" })
    })?;
    if problems.len() > 1 { writeln!(out, "The mods were not loaded.") } else { Ok(()) }
}
