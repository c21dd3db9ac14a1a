//! What the hero can perceive from where the hero stands.

use gehennom_content::Monster;

use super::line_of_sight::line_of_sight;
use super::{Glowing, Squares};
use crate::creature::HeldBy;
use crate::items::Lying;
use crate::prelude::*;

/// How far worn telepathy reaches while the hero can see.
const FARSENSE_SQUARED: i32 = 64;
const WARNING_SQUARED: i32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.derived_resource::<Sight>().add_step(look);
}

#[derive(Resource)]
pub struct Sight {
    hero: Entity,
    eye: Pos,
    traits: Traits,
    form: Option<Id<Monster>>,
    gullet: Option<Dir>,
    /// The walls that `line` was cast against.
    opaque: Squares,
    line: Squares,
    /// The light that `seen` was worked out under, while that and `line` still stand.
    lit: Option<Squares>,
    seen: Squares,
}

impl Default for Sight {
    fn default() -> Self {
        let nothing = Squares::default();
        Self {
            hero: Entity::PLACEHOLDER,
            eye: Pos::default(),
            traits: Traits::empty(),
            form: None,
            gullet: None,
            opaque: nothing,
            line: nothing,
            lit: None,
            seen: nothing,
        }
    }
}

/// How the hero knows that a monster is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Eyes,
    Mind,
}

impl Sight {
    pub fn hero(&self) -> Entity {
        self.hero
    }

    /// Where the hero is.
    pub fn eye(&self) -> Pos {
        self.eye
    }

    pub fn hero_has(&self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn hero_reaches_floor(&self) -> bool {
        self.traits.is_disjoint(Properties::OFF_THE_FLOOR)
    }

    /// Whether nothing stands between the hero and `pos`, whatever the light or the hero's eyes.
    pub fn in_line(&self, pos: Pos) -> bool {
        self.line.contains(pos)
    }

    pub fn line(&self) -> &Squares {
        &self.line
    }

    pub fn sees(&self, pos: Pos) -> bool {
        self.seen.contains(pos)
    }

    pub fn seen(&self) -> &Squares {
        &self.seen
    }

    /// Whether the hero is warned of a hostile monster there.
    pub fn is_warned_of(&self, pos: Pos) -> bool {
        self.hero_has(Trait::Warned) && self.eye.distance_squared(pos) < WARNING_SQUARED
    }

    /// The way to the monster that the hero is inside.
    pub fn gullet(&self) -> Option<Dir> {
        self.gullet
    }

    pub fn form(&self) -> Option<Id<Monster>> {
        self.form
    }

    pub fn sense(&self, pos: Pos, traits: Traits, glows: bool) -> Option<Sense> {
        let blind = self.hero_has(Trait::Blind);
        let shows = (!traits.contains(Trait::Invisible) || self.hero_has(Trait::SeesInvisible))
            && !traits.contains(Trait::Hidden);
        let stands_out = glows || (traits.contains(Trait::Warm) && self.hero_has(Trait::Infravision));
        if !blind && shows && self.in_line(pos) && (stands_out || self.sees(pos)) {
            return Some(Sense::Eyes);
        }
        let farsensed =
            self.hero_has(Trait::Farsensing) && (blind || self.eye.distance_squared(pos) <= FARSENSE_SQUARED);
        let telepathy = farsensed || (blind && self.hero_has(Trait::Telepathic));
        (self.hero_has(Trait::DetectsMonsters) || (telepathy && !traits.contains(Trait::Mindless)))
            .then_some(Sense::Mind)
    }
}

step! {
    /// Brings [`Sight`] up to date, after the hero, the light or the walls have changed.
    Look
}

fn look(
    _: InRef<Look>,
    level: Res<Level>,
    mut sight: ResMut<Sight>,
    hero: Single<(Entity, &Position, &Properties, Option<&HeldBy>), With<Hero>>,
    positions: Query<&Position>,
    glows: Query<(&Glowing, AnyOf<(&Position, &Lying)>)>,
) {
    let (hero, &Position(eye), properties, held_by) = *hero;
    let sight = &mut *sight;
    let captor =
        held_by.filter(|_| properties.has(Trait::Engulfed)).and_then(|holder| positions.get(holder.0).ok());
    let was_engulfed =
        std::mem::replace(&mut sight.gullet, captor.and_then(|captor| eye.line_to(captor.0))).is_some();
    if let Some(dir) = sight.gullet {
        sight.line = Squares::disc(eye, 0);
        sight.line.set(eye + dir, true);
    } else if was_engulfed || sight.eye != eye || sight.opaque != *level.opaque() || sight.hero != hero {
        sight.line = line_of_sight(&level, eye);
        (sight.opaque, sight.lit) = (*level.opaque(), None);
    }
    (sight.hero, sight.eye, sight.traits, sight.form) = (hero, eye, properties.traits, properties.form);
    if properties.has(Trait::Blind) {
        (sight.seen, sight.lit) = (Squares::default(), None);
        return;
    } else if sight.gullet.is_some() {
        (sight.seen, sight.lit) = (sight.line, None);
        return;
    }
    let mut lit = level.lit;
    for (glow, (standing, lying)) in &glows {
        let Some(at) = standing.map(|position| position.0).or(lying.map(|lying| lying.at)) else { continue };
        let disc = Squares::disc(at, glow.0.radius.into());
        lit |= match glow.0.radius {
            0 | 1 => disc,
            _ if at == eye => disc,
            _ => disc & line_of_sight(&level, at),
        };
    }
    if sight.lit.as_ref() == Some(&lit) {
        return;
    }
    sight.lit = Some(lit);
    // A wall shows by the light on its near side, so a lit room does not shine through to a corridor.
    let floor = (sight.line & lit) - sight.opaque;
    sight.seen = floor | (floor.grown() & sight.line & sight.opaque & lit) | Squares::disc(eye, 1);
}
