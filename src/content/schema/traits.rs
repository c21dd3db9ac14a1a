//! The one vocabulary of what a creature is, whether by species, gear, training or a timer.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

pub type Traits = EnumSet<Trait>;

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list", repr = "u128")]
pub enum Trait {
    // Defences.
    FireResistant,
    ColdResistant,
    ShockResistant,
    SleepResistant,
    PoisonResistant,
    AcidResistant,
    DrainResistant,
    MagicResistant,
    Reflecting,
    FreeAction,
    /// Wears a hard helmet.
    Helmeted,
    /// One more point of magic cancellation.
    Protected,
    /// The worn item that grants this is spent to undo one death.
    LifeSaved,
    /// Nothing attacks or harms it.
    Invulnerable,
    Regenerates,

    // Senses, and hiding from them.
    Blind,
    Eyeless,
    Infravision,
    /// Shows to infravision.
    Warm,
    SeesInvisible,
    Invisible,
    /// Cancels invisibility.
    Conspicuous,
    Displaced,
    /// Senses minds while blind.
    Telepathic,
    /// Senses minds nearby even while seeing, and everywhere while blind.
    Farsensing,
    Mindless,
    DetectsMonsters,
    Searching,
    Stealthy,
    Aggravating,
    /// Always wakes when it notices the hero.
    LightSleeper,
    /// Sees through stealth 9 times in 10.
    Watchful,

    // States of mind and body.
    Confused,
    Stunned,
    Hallucinating,
    Paralysed,
    /// Sick to death.
    Ill,
    /// Magically asleep or fainted. Noise does not end it.
    Unconscious,
    /// Taken up with something, such as putting on armour.
    Busy,
    Fleeing,
    /// Robbed of its magic: no explosion, breath or special effect of a hit.
    Cancelled,
    /// Strength 25.
    Mighty,
    Voracious,
    SlowDigestion,
    /// Adds up to its level in damage against the fleeing.
    Backstabs,
    /// Better at picking locks.
    Deft,

    // Getting about.
    Fast,
    VeryFast,
    Slow,
    Flies,
    /// Flows under doors.
    Amorphous,
    NoHands,
    NoDiagonals,
    Teleportitis,
    TeleportControl,
    /// Follows the hero between levels when adjacent.
    Stalks,
    /// Sometimes drifts off instead of attacking.
    Wanders,
    /// Steps at random one time in three.
    Erratic,

    // Nature.
    Breathless,
    Undead,
    Demon,
    Nonliving,
    HatesSilver,
    /// Worth more experience.
    Nasty,
    Orc,
    Elf,
    Gnome,

    // How it is generated.
    AlwaysHostile,
    SmallGroups,
    LargeGroups,
    InfernalOnly,
    NeverInfernal,

    // What it leaves.
    NoCorpse,
    AlwaysCorpse,
    /// Its corpse never rots.
    Imperishable,
    PoisonousFlesh,
    AcidicFlesh,
}
