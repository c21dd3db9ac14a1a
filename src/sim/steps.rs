//! Every step that can wait on the agenda. A save names steps as they are named here.

use bevy::ecs::event::Event;
use bevy::ecs::world::World;
use serde::{Deserialize, Serialize};

/// The steps of every turn are small and held inline. The rest are boxed, which keeps the stack's
/// entries small.
macro_rules! steps {
    (
        every_turn { $($module:ident: { $($step:ident),+ })+ }
        boxed { $($rare_module:ident: { $($rare:ident),+ })+ }
    ) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Step {
            $($($step(super::$module::$step),)+)+
            $($($rare(Box<super::$rare_module::$rare>),)+)+
        }

        impl Step {
            /// Runs the one observer of this step's event.
            pub fn trigger(self, world: &mut World) {
                match self {
                    $($(Self::$step(step) => world.trigger(step),)+)+
                    $($(Self::$rare(step) => trigger_rare(*step, world),)+)+
                }
            }

            #[cfg(test)]
            pub fn events(world: &World) -> Vec<(&'static str, Option<bevy::ecs::event::EventKey>)> {
                vec![
                    $($((stringify!($step), world.event_key::<super::$module::$step>()),)+)+
                    $($((stringify!($rare), world.event_key::<super::$rare_module::$rare>()),)+)+
                ]
            }
        }

        $($(impl From<super::$module::$step> for Step {
            fn from(step: super::$module::$step) -> Self {
                Self::$step(step)
            }
        })+)+

        $($(impl From<super::$rare_module::$rare> for Step {
            fn from(step: super::$rare_module::$rare) -> Self {
                Self::$rare(Box::new(step))
            }
        })+)+
    };
}

/// Kept out of line, so that the driver's loop stays small.
#[inline(never)]
fn trigger_rare<'a>(step: impl Event<Trigger<'a>: Default>, world: &mut World) {
    world.trigger(step);
}

steps! {
    every_turn {
        creature: { HeroTimers, MonsterUpkeep }
        hero: { HeroUpkeep, Regenerate, Tread, Walk }
        monsters: { MaybeArrival, MonsterAct }
        senses: { Look }
        turn: { AdvanceCounter, EndMove, HeroGainsPoints, MonstersGainPoints, NextActor }
        world: { Relocate }
    }
    boxed {
        combat: {
            Assault, Bewilder, Breathe, Burst, Dazzle, Die, Discharge, Exhale, Explode, Fight, FlyBolt,
            Harm, HeroDies, Impact, Launch, Maul, Poison, Provoke, Reach, Reel, Retaliate, Strike, Throw,
            Vanish
        }
        creature: {
            AnnounceChanges, Expire, Heal, Polymorph, RebuildDerived, Refresh, Rescue, SapHealth,
            SetIntrinsic, SetTimer, ShedGear, ShiftShape, Struggle, Transform
        }
        effects: { Befall, Spread }
        gods: {
            AnswerPrayer, ChangeLuck, Desecrate, FadeLuck, Favour, GiftArtifact, Judged, Mend, Offer,
            OfferFromFloor, Pray, Protect, Reckon, Smite, TurnUndead
        }
        hero: {
            Begin, Cast, ChangeEnergy, ChangeGender, Chat, ChooseForm, ContinueActivity, DrainLevel, Earn,
            Enhance, Exercise, FindSecrets, Forget, GainLevel, GainSlot, Improve, Interrupt, Jump,
            JumpAtWill, Kick, KickMonster, KickPile, Listen, Memorize, NotePile, Nourish, NourishTo, Outfit,
            Remake, RestoreAbility, RestoreLevel, Revert, Review, Search, Sit, Study, Swap, TakeForm, Toil,
            Weaken, Welcome
        }
        items: {
            Adjust, Alter, Apply, Bite, Break, BurnFuel, CallKind, Christen, Consume, Digest, Dip, Discard,
            DropItem, Eat, EatFromFloor, EmptyQuiver, Enchant, Fire, ForceLock, Identify, Inscribe,
            MoveItem, NameItem, NewBox, NewItem, OpenTin, Peek, PickLock, PickUp, Preserve, Quaff, Quiver,
            Read, Remove, RemoveCurse, RotCorpses, Rub, RuinItems, SetLamp, Stash, SwapWeapons, Swing,
            TellWeapon, TwoWeapon, Unpack, UseItem, Wear, Wield, WieldNothing, Wish, Write, Zap
        }
        levelgen: { Furnish, Stock }
        monsters: {
            CallPets, CounterAttack, FetchPet, Footfall, Genocide, Menace, MonsterOpensDoor, PetAttack,
            Purge, SpawnMonster, Stir, Sway
        }
        reload: { Readapt }
        report: {
            Detect, EnterMap, Farlook, Introspect, ListDiscoveries, ListInventory, LookHere, LookUp,
            MapLevel, Probe, RememberLight, RepeatHistory
        }
        senses: { Illuminate, Noise, SightChanges, Wake }
        triggers: { Count, Happen, HappenToAll, SetOff, Unwind }
        turn: { EndGame, Exert, Pass, Recite, Tell }
        wizard: { ClearLevel, Conjure, SetHp, SetStat, SetTerrain, SetTrap }
        world: {
            BewitchWriting, ChangeLevel, ChooseDestination, Climb, CloseDoor, Dig, Displace, DrawOnFountain,
            Drink, DropBoulders, DryUp, EnchantDoor, Engrave, Fall, Fume, Hew, Land, LayTrap, LevelTeleport,
            Migrate, Muster, OpenDoor, PushBoulder, RaiseCloud, ReadFloor, Rejoin, Rise, Scuff, SpringTrap,
            TakeStairs, Teleport, TeleportAtWill
        }
    }
}
