//! Drawbridges, and the tune that moves them.

use super::Relocate;
use crate::Plan;
use crate::combat::Die;
use crate::creature::Emerge;
use crate::items::resettle;
use crate::prelude::*;
use crate::senses::Look;

const NOTES: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_step(work_bridge).add_step(play_tune).add_step(reveal_tune);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawbridge {
    /// The square of the moat that it lies over when it is down.
    pub span: Pos,
    /// The square of the wall that it stands in when it is up.
    pub gate: Pos,
}

impl Level {
    /// The drawbridge that is within so many steps of a square.
    pub fn drawbridge_near(&self, at: Pos, steps: i32) -> Option<Drawbridge> {
        let is_near = |bridge: &&Drawbridge| bridge.span.steps_to(at).min(bridge.gate.steps_to(at)) <= steps;
        self.fixtures.drawbridges.iter().find(is_near).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BridgeWork {
    Lower,
    Raise,
    Wreck,
}

step! { WorkBridge { bridge: Drawbridge, work: BridgeWork, cause: Cause } }

fn work_bridge(
    step: InRef<WorkBridge>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    creatures: Query<&Properties>,
) {
    let (Drawbridge { span, gate }, is_up) =
        (step.bridge, level.terrain(step.bridge.gate) == Terrain::Portcullis);
    let (over, within, news) = match step.work {
        _ if !level.fixtures.drawbridges.contains(&step.bridge) => return,
        BridgeWork::Lower if is_up => (Terrain::Drawbridge, Terrain::Doorway, "The drawbridge crashes down!"),
        BridgeWork::Raise if !is_up => (Terrain::Pool, Terrain::Portcullis, "The drawbridge grinds up!"),
        BridgeWork::Wreck => {
            (Terrain::Pool, Terrain::Doorway, "The drawbridge falls into the moat in pieces!")
        }
        _ => return,
    };
    level.fixtures.drawbridges.retain(|bridge| step.work != BridgeWork::Wreck || *bridge != step.bridge);
    narrator.say_in(Tone::Warning, news);
    if let Agent::Item(kind) = step.cause.agent
        && step.cause.seen
        && narrator.sight().sees(span)
    {
        narrator.discover(kind);
    }
    for (at, terrain) in [(span, over), (gate, within)] {
        level.set(at, terrain);
        level.set_boulder(at, false);
        resettle(&mut agenda, &items, at);
    }
    for at in [span, gate] {
        let Some((who, own)) = crowd.at(at).and_then(|who| Some((who, creatures.get(who).ok()?))) else {
            continue;
        };
        let is_nimble = own.is_airborne() || own.has_any(traits![Phases | Invulnerable]);
        if !is_nimble && (own.is_helpless() || !rng.one_in(if who == narrator.hero() { 2 } else { 5 })) {
            agenda.then(Die {
                victim: who,
                cause: Cause { by: step.cause.by, ..Cause::fate("was crushed by a drawbridge") },
            });
        }
        if let Some(to) = crowd.free_near(&level, &mut rng, at).filter(|_| !level.is_dry(at)) {
            agenda.then(Relocate { who, to });
        } else if who != narrator.hero() && level.terrain(at).is_solid() {
            agenda.then(Emerge { monster: who });
        }
    }
    agenda.then(Look);
}

fn tune(seed: u64) -> [char; NOTES] {
    let mut rng = Rng::stream(seed, "tune");
    [(); NOTES].map(|()| char::from(b'A' + rng.below(7) as u8))
}

/// How many notes are right and in place, and how many more are right but out of place.
fn score(played: &[char], tune: &[char]) -> (usize, usize) {
    let in_place = played.iter().zip(tune).filter(|(played, right)| played == right).count();
    let times = |notes: &[char], note| notes.iter().filter(|&&other| other == note).count();
    let right: usize = ('A'..='G').map(|note| times(played, note).min(times(tune, note))).sum();
    (in_place, right - in_place)
}

step! { PlayTune { bridge: Drawbridge } }

fn play_tune(
    step: InRef<PlayTune>,
    plan: Res<Plan>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
) {
    let Some(words) = agenda.words(&*step, &None, "Play which five notes, from A to G?") else { return };
    let played: Vec<_> = words.to_uppercase().chars().filter(|note| !note.is_whitespace()).collect();
    if played.len() != NOTES || !played.iter().all(|note| ('A'..='G').contains(note)) {
        agenda.tell(Tone::Plain, "A tune is five letters from A to G, such as CABED.").then(step.clone());
        return;
    }
    let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    agenda.spend_move();
    match score(&played, &tune(plan.setup.seed)) {
        (NOTES, _) => {
            let is_up = level.terrain(step.bridge.gate) == Terrain::Portcullis;
            let work = if is_up { BridgeWork::Lower } else { BridgeWork::Raise };
            agenda.then(WorkBridge {
                bridge: step.bridge,
                work,
                cause: Cause { by: sight.hero(), ..Cause::fate("") },
            })
        }
        _ if sight.hero_has(Trait::Deaf) => {
            agenda.tell(Tone::Plain, "You play, and cannot hear what comes of it.")
        }
        (gears, tumblers) => agenda.tell(
            Tone::Plain,
            format!(
                "{}: you hear {} turn and {} click.",
                String::from_iter(played),
                count(gears, "gear"),
                count(tumblers, "tumbler")
            ),
        ),
    };
}

step! { RevealTune }

fn reveal_tune(_: InRef<RevealTune>, plan: Res<Plan>, mut narrator: Narrator) {
    let notes = String::from_iter(tune(plan.setup.seed));
    narrator.say_in(
        Tone::Magic,
        format!("Five notes ring in your head, and you know that they move a drawbridge: {notes}."),
    );
}
