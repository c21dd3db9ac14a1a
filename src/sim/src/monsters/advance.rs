//! The part of a monster's move in which it steps, or closes with the hero.

use super::stepping::{Heading, Walker};
use super::{Conceal, Menace, Shoot, Unmask, Warp, is_handy, shoot};
use crate::creature::{Means, Struggle};
use crate::hero::Footprints;
use crate::prelude::*;
use crate::senses::{Look, Noise};
use crate::world::Moorings;
use crate::world::{Dungeon, SpringTrap, Teleport};

/// Within this, and in line of sight, a monster heads for the hero rather than along the trail.
const PLAIN_VIEW_SQUARED: i32 = 36;
/// How far a blind hero hears footsteps.
const EARSHOT_SQUARED: i32 = 25;
/// One that needs a pick does not dig when it is this near the hero.
const TOO_NEAR_TO_DIG_SQUARED: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(monster_opens_door).add_step(tunnel).add_step(blink);
    app.add_step(footfall).add_step(hesitate);
}

step! {
    Advance(monster) {
        /// How it takes to the hero for this move.
        attitude: Attitude,
        /// Where it has chosen to go; after the hero, or astray, when left out.
        heading: Option<Heading>,
        /// The directions that it is loath to step in, a bit for each.
        loath: u8,
        holds_hero: bool,
    }
}

impl Advance {
    pub fn of(monster: Entity, attitude: Attitude) -> Self {
        Self { monster, attitude, heading: None, loath: 0, holds_hero: false }
    }

    pub fn heading(&self, heading: Heading) -> Self {
        Self { heading: Some(heading), ..*self }
    }
}

impl Routine for Advance {
    fn perform(self, board: &mut Board) {
        let Board { content, level, sight, crowd, rng, agenda, monsters, hero, .. } = board;
        let (monster, rng) = (self.monster, &mut **rng);
        let Ok((species, own, mut position, mut mind, is_stuck)) = monsters.walkers().get_inner(monster)
        else {
            return;
        };

        let (at, belief, hostile) =
            (position.0, mind.belief.unwrap_or(sight.eye()), self.attitude == Attitude::Hostile);
        let in_reach =
            at.steps_to(belief) <= 1 && !(own.has(Trait::NoDiagonals) && at.distance_squared(belief) == 2);
        let lies_low = own.has(Trait::Hidden) && !own.has(Trait::Aquatic) && !rng.one_in(10);

        if !self.holds_hero && !lies_low && (!in_reach || !hostile || is_restless(own, rng)) {
            let heading = match self.heading {
                _ if own.has_any(traits![Confused | Stunned]) => Heading::Astray,
                Some(heading) => heading,
                None => heading(at, own, hostile, belief, sight, &hero.footprints, rng),
            };
            let is_wary = own.has(Trait::Unicorn) && self.attitude != Attitude::Tame && sight.in_line(at);
            let shunned = if is_wary { &Dir::ALL[..] } else { &[] };
            let lined_up = shunned.iter().copied().filter(|&dir| (at + dir).line_to(belief).is_some());
            let walker = Walker {
                at,
                traits: own.traits,
                mind: &mind,
                tame: self.attitude == Attitude::Tame,
                is_sure: self.heading.is_some(),
                has_key: own.gear.contains(Means::Key),
                digs: own.has(Trait::Tunnels)
                    && self.attitude != Attitude::Tame
                    && (!own.has(Trait::NeedsPick)
                        || (own.gear.contains(Means::Pick)
                            && at.distance_squared(belief) > TOO_NEAR_TO_DIG_SQUARED)),
                barred: lined_up
                    .fold(if self.loath == 0 || rng.one_in(20) { 0 } else { self.loath }, |bits, dir| {
                        bits | 1 << dir as u8
                    }),
                quarry: (hostile && in_reach).then_some(belief),
            };
            if let Some(to) =
                walker.choose(heading, level, crowd, rng).filter(|&to| walker.quarry != Some(to))
            {
                let (terrain, phases) = (level.terrain(to), own.has(Trait::Phases));
                if is_stuck {
                    agenda.then(Struggle { who: monster });
                } else if !level.is_open(to) && !phases && walker.must_dig(level, to) {
                    agenda.then(Tunnel { at: to });
                } else if terrain == Terrain::ClosedDoor && !phases && !own.has(Trait::Amorphous) {
                    agenda
                        .then(MonsterOpensDoor { at: to, smashes: level.tile(to).locked && !walker.has_key });
                } else {
                    mind.came_from = [at, mind.came_from[0], mind.came_from[1]];
                    crowd.shift(monster, &mut position, to);
                    if self.loath != 0 && at.line_to(to).is_some_and(|dir| self.loath >> dir as u8 & 1 == 1) {
                        agenda.then(Hesitate { monster });
                    }
                    if sight.hero_has(Trait::Blind)
                        && !own.has(Trait::Flies)
                        && to.distance_squared(sight.eye()) <= EARSHOT_SQUARED
                    {
                        agenda.then(Footfall { at: to });
                    }
                    if level.trap_at(to).is_some() {
                        agenda.then(SpringTrap { victim: monster });
                    }
                    if own.has(Trait::HidesUnder) && self.attitude != Attitude::Tame {
                        agenda.then(Conceal { monster });
                    }
                }
                if in_reach {
                    return;
                }
            }
        }
        if hostile && in_reach {
            if own.has(Trait::Hidden) {
                agenda.then(Unmask { monster });
            }
            agenda.then(Menace { monster, at: belief });
        } else if hostile
            && sight.in_line(position.0)
            && position.0.steps_to(belief) <= shoot::REACH
            && (is_handy(own.traits)
                || content[species.0].attacks.iter().any(|attack| shoot::is_ranged(attack.kind)))
        {
            agenda.then(Shoot { monster });
        }
    }
}

/// Whether a monster that could attack considers stepping instead. It may still step at its foe.
fn is_restless(own: &Properties, rng: &mut Rng) -> bool {
    own.has_any(traits![Fleeing | Confused | Stunned])
        || (own.has(Trait::Invisible) && rng.one_in(3))
        || (own.has(Trait::Wanders) && rng.one_in(4))
        || (own.has(Trait::Blind) && rng.one_in(4))
}

fn heading(
    at: Pos,
    own: &Properties,
    hostile: bool,
    belief: Pos,
    sight: &Sight,
    footprints: &Footprints,
    rng: &mut Rng,
) -> Heading {
    let in_plain_view = sight.in_line(at) && at.distance_squared(belief) <= PLAIN_VIEW_SQUARED;
    let lost_sight = in_plain_view && sight.hero_has(Trait::Invisible) && !own.has(Trait::SeesInvisible);
    let astray = match own.has(Trait::Erratic) {
        true => rng.one_in(3),
        false => lost_sight && !rng.one_in(11),
    };
    if astray || !hostile || own.has(Trait::Blind) {
        Heading::Astray
    } else if own.has(Trait::Fleeing) {
        Heading::AwayFrom(belief)
    } else if in_plain_view || own.has_any(traits![Eyeless | Phases]) {
        Heading::Toward(belief)
    } else {
        Heading::Toward(footprints.freshest_beside(at).unwrap_or(belief))
    }
}

step! { MonsterOpensDoor { at: Pos, smashes: bool } }

fn monster_opens_door(
    step: InRef<MonsterOpensDoor>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    level.set(step.at, if step.smashes { Terrain::BrokenDoor } else { Terrain::OpenDoor });
    if narrator.sight().sees(step.at) {
        narrator.say(if step.smashes { "A door is smashed off its hinges!" } else { "A door swings open." });
    }
    if step.smashes {
        agenda.then(Noise { at: step.at, reach_squared: 20 });
    }
    agenda.then(Look);
}

step! { Tunnel { at: Pos } }

fn tunnel(
    step: InRef<Tunnel>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    sight: Res<Sight>,
) {
    let layout = dungeon.layout(&content, level.place);
    level.dig_out(step.at, layout);
    if !sight.sees(step.at) && !sight.hero_has(Trait::Deaf) && rng.one_in(25) {
        agenda.tell(Tone::Plain, "Somewhere, rock is falling.");
    }
    agenda.then(Look);
}

step! { Blink(monster) }

fn blink(
    step: InRef<Blink>,
    moorings: Moorings,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<&Health>,
) {
    let Ok(health) = monsters.get(step.monster) else { return };
    if health.hp < health.max / 2 {
        agenda.then(Teleport { target: step.monster, forced: false });
    } else if !moorings.hold() {
        agenda.then(Warp { monster: step.monster, near: sight.eye() });
    }
}

step! { Footfall { at: Pos } }

fn footfall(step: InRef<Footfall>, mut narrator: Narrator) {
    narrator.cue(Cue::Heard { at: step.at });
}

step! {
    /// A pet has stepped where it did not want to.
    Hesitate(monster)
}

fn hesitate(step: InRef<Hesitate>, mut narrator: Narrator) {
    if narrator.senses(step.monster) {
        let name = narrator.name(step.monster);
        narrator.say(format!("{name} shrinks from something underfoot."));
    }
}
