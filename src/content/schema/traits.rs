//! The one vocabulary of what a creature is, whether by species, gear, training or a timer.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

pub type Traits = EnumSet<Trait>;

/// Something that is true of a creature, whether by its species, role, race, gear or a condition.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list", repr = "u128")]
pub enum Trait {
    // Defences.
    /// Takes no `Fire` damage. Its items can still burn.
    FireResistant,
    /// Takes no `Cold` damage. Its potions can still freeze.
    ColdResistant,
    /// Takes no `Shock` damage. Its wands and rings can still be ruined.
    ShockResistant,
    /// Cannot be put to sleep: the base game's condition `asleep` is resisted by it.
    SleepResistant,
    /// Safe from `Poison` damage, the effect `Poison`, and poisonous corpses.
    PoisonResistant,
    /// Safe from `Acid` damage and acidic corpses.
    AcidResistant,
    /// Safe from `DrainLevel`.
    DrainResistant,
    /// Takes no `Magic` damage. The base game's teleporting traps spare it too.
    MagicResistant,
    /// Rays and breath that hit it bounce back harmlessly. Beams do not.
    Reflecting,
    /// Cannot be paralysed: the base game's condition `paralysed` is resisted by it.
    FreeAction,
    /// Wears a hard helmet. It matters only to effects that test for it, such as the falling rock trap's.
    Helmeted,
    /// One more point of magic cancellation, up to 3.
    Protected,
    /// The worn item that grants this is spent to undo one death of the hero's. It does nothing for monsters,
    /// or from any other source.
    LifeSaved,
    /// Monsters do not attack it, and it is safe from damage, poison and draining. A `fatal` condition can
    /// still kill it.
    Invulnerable,
    /// Heals at least 1 hit point every turn. It makes the hero hungry sooner.
    Regenerates,

    // Senses, and hiding from them.
    /// Cannot see. A blind monster moves at random, and must guess where the hero is.
    Blind,
    /// Safe from `Dazzle` and `Bewilder`, but not blind. Such a monster heads straight for the hero rather
    /// than following footprints.
    Eyeless,
    /// The hero sees `Warm` monsters in line of sight, even in the dark. It does nothing for monsters.
    Infravision,
    /// The monster shows to a hero with `Infravision`.
    Warm,
    /// Sees creatures that are `Invisible`.
    SeesInvisible,
    /// Unseen except with `SeesInvisible`. Monsters must guess where an invisible hero is, and hit less
    /// often.
    Invisible,
    /// Cancels invisibility.
    Conspicuous,
    /// Monsters often mistake which square the hero is on. It does nothing for monsters.
    Displaced,
    /// While blind, the hero senses every monster on the level that is not `Mindless`.
    Telepathic,
    /// The hero senses monsters that are not `Mindless` within 8 squares, and everywhere while blind.
    Farsensing,
    /// The monster does not show to `Telepathic` or `Farsensing`.
    Mindless,
    /// The hero senses every monster on the level.
    DetectsMonsters,
    /// The hero searches the neighbouring squares for traps and secret ways every turn, for free.
    Searching,
    /// Sleeping monsters do not wake at the hero's approach, unless `Watchful`. Noise still wakes them.
    Stealthy,
    /// Sleeping monsters that notice the hero wake at once, rather than one time in seven. `Stealthy` still
    /// hides the hero.
    Aggravating,
    /// The monster wakes at once when it notices the hero, rather than one time in seven.
    LightSleeper,
    /// Asleep, the monster notices even a `Stealthy` hero 9 times in 10.
    Watchful,

    // States of mind and body.
    /// The hero steps astray one time in five, and fails every spell. A monster moves at random.
    Confused,
    /// The hero always steps at random, and cannot control teleports. A monster moves at random, and is
    /// easier for the hero to hit.
    Stunned,
    /// The hero sees monsters, and items on the floor, as random others. It does nothing to monsters.
    Hallucinating,
    /// Cannot act, and is easier to hit.
    Paralysed,
    /// Sick to death. It is only a mark to test for: what kills is the `fatal` condition that gives it.
    Ill,
    /// Magically asleep or fainted: it cannot act, and is easier to hit. Noise does not end it.
    Unconscious,
    /// Taken up with something, such as putting on armour: it cannot act, and is easier to hit.
    Busy,
    /// The monster runs from the hero, and is easier for the hero to hit. It does nothing to the hero.
    Fleeing,
    /// The monster cannot explode or breathe, its blows do no elemental damage, and only `Acid` `Passive`
    /// attacks work. A hit's `effects` still happen, unless they test `Unwarded`.
    Cancelled,
    /// The hero has Strength 25. It does nothing for monsters.
    Mighty,
    /// The hero uses 1 more nutrition every other turn.
    Voracious,
    /// The hero does not use the usual 1 nutrition a turn. Other causes of hunger still count.
    SlowDigestion,
    /// The hero's melee hits on a `Fleeing` monster do more damage, from 1 up to the hero's level.
    Backstabs,
    /// The hero's percentage chance to pick a lock is 30 higher.
    Deft,

    // Getting about.
    /// The hero gains an extra move on some turns, one in three in the base game. A monster is a third
    /// faster.
    Fast,
    /// The hero gains an extra move on some turns, two in three in the base game. For a monster it is the
    /// same as `Fast`.
    VeryFast,
    /// The monster has two thirds of its speed, even if `Fast`. It does nothing to the hero.
    Slow,
    /// Passes over traps that are `underfoot`. A flying hero does not tumble down stairs, and a flying
    /// monster makes no footsteps.
    Flies,
    /// The monster flows under closed doors, even locked ones.
    Amorphous,
    /// The monster cannot open doors.
    NoHands,
    /// The monster cannot step or strike at the hero diagonally.
    NoDiagonals,
    /// The hero teleports unbidden one turn in 85, and at will from the role's `teleports_from`. A monster
    /// sometimes teleports while fleeing.
    Teleportitis,
    /// The hero chooses where `Teleport` leads, unless stunned or unconscious. It does not steer
    /// `LevelTeleport`.
    TeleportControl,
    /// The monster follows the hero between levels when adjacent.
    Stalks,
    /// One time in four, the monster may move instead of attacking.
    Wanders,
    /// The monster steps at random one time in three.
    Erratic,

    // Nature.
    /// Does not breathe. It matters only to effects that test for it, such as the sleeping gas trap's.
    Breathless,
    /// Blessed weapons have +2 to hit the species, and do it 1d4 more damage.
    Undead,
    /// Blessed weapons have +2 to hit the species, and do it 1d4 more damage, as for `Undead`.
    Demon,
    /// Messages say that the species is destroyed rather than killed.
    Nonliving,
    /// `Silver` weapons do the species 1d20 more damage. It does nothing to the hero.
    HatesSilver,
    /// The species is worth 7 more experience points for each level.
    Nasty,
    /// Marks a species as orcs, for a race's `friends` and `foes`.
    Orc,
    /// Marks a species as elves, for a race's `friends` and `foes`.
    Elf,
    /// Marks a species as gnomes, for a race's `friends` and `foes`.
    Gnome,

    // How it is generated.
    /// The species never starts peaceful, unless it is given a `temper` or is a starting pet.
    AlwaysHostile,
    /// Chosen at random and hostile, it brings up to 3 more of its species half the time; fewer while the
    /// hero is under level 5.
    SmallGroups,
    /// Chosen at random and hostile, it brings up to 10 more of its species; fewer while the hero is under
    /// level 5.
    LargeGroups,
    /// The species is chosen at random only on `Infernal` levels.
    InfernalOnly,
    /// The species is never chosen at random on `Infernal` levels.
    NeverInfernal,

    // What it leaves.
    /// The species leaves no corpse, nor the random item that a kill sometimes gives. It still drops its kit.
    NoCorpse,
    /// The species always leaves a corpse when killed, unless it has `NoCorpse`.
    AlwaysCorpse,
    /// Its corpse never rots.
    Imperishable,
    /// Four times in five, eating its corpse costs 1d15 hit points and 1d4 Strength, unless the hero is
    /// `PoisonResistant`.
    PoisonousFlesh,
    /// Eating its corpse costs 1d15 hit points, unless the hero is `AcidResistant`.
    AcidicFlesh,
}
