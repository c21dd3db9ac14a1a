//! How long content takes to load: `cargo bench --no-default-features --bench loading`.

use std::time::Instant;

use gehennom::{Content, ContentError, Mod};

const ROUNDS: usize = 15;
const MONSTERS: usize = 10_000;

fn measure(name: &str, text: Option<String>) -> Result<(), ContentError> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        Content::load(text.iter().map(|text| Mod::from_text("bench.ron", text)).collect::<Result<_, _>>()?)?;
        times.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let size = text.map_or(0, |text| text.len() / 1000);
    println!(
        "{name:<32}{size:>6} kB   median {:.0} ms, worst {:.0} ms",
        times[ROUNDS / 2],
        times[ROUNDS - 1]
    );
    Ok(())
}

fn main() -> Result<(), ContentError> {
    let monsters = |fields: &str| {
        let entries =
            (0..MONSTERS).map(|n| format!("Monster(id: \"beast_{n}\", name: \"beast {n}\", {fields}),\n"));
        Some(format!("[\n{}]", entries.collect::<String>()))
    };
    let in_full = r#"symbol: 'd', sprite: "wolf", level: 5, speed: 12, ac: 4, magic_resistance: 0, alignment: 0,
        difficulty: 6, frequency: 2, size: Small, weight: 500, nutrition: 250, traits: [NoHands, AlwaysHostile, Warm],
        attacks: [(kind: Bite, damage: "2d4"), (kind: Sting, damage: "1d3", effects: [Poison(Strength)])]"#;
    measure("The base game", None)?;
    measure("10,000 monsters by `like`", monsters(r#"like: "yellow_light", speed: 24"#))?;
    measure("10,000 monsters written in full", monsters(in_full))
}
