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
            Assault, Bewilder, Breathe, Dazzle, Die, Discharge, Explode, Fight, FlyBolt, Harm, HeroDies,
            Launch, Poison, Provoke, Reel, Retaliate, Strike, Throw, Vanish
        }
        creature: {
            AnnounceChanges, Expire, Heal, RebuildDerived, Refresh, SapHealth, SetIntrinsic, SetTimer,
            Struggle
        }
        effects: { Befall, Spread }
        hero: {
            Begin, Cast, ChangeEnergy, ContinueActivity, DrainLevel, Earn, Enhance, FindSecrets, GainLevel,
            Interrupt, Memorize, NotePile, Nourish, Outfit, Search, Study, Swap, Weaken, Welcome
        }
        items: {
            Apply, Bite, BurnFuel, Consume, DropItem, Eat, EatFromFloor, EmptyQuiver, Enchant, Fire,
            Identify, MoveItem, NewItem, Peek, PickUp, Quaff, Quiver, Read, Remove, RemoveCurse, RotCorpses,
            RuinItems, SetLamp, Stash, Unpack, UseItem, Wear, Wield, WieldNothing, Zap
        }
        levelgen: { Furnish, Stock }
        monsters: { CounterAttack, Footfall, MonsterOpensDoor, PetAttack, SpawnMonster, Stir }
        reload: { Readapt }
        report: { EnterMap, Farlook, ListInventory, LookHere, LookUp, MapLevel, RememberLight, RepeatHistory }
        senses: { Illuminate, Noise, SightChanges, Wake }
        triggers: { Count, Happen, HappenToAll, SetOff, Unwind }
        turn: { EndGame, Exert, Pass, Tell }
        wizard: { ClearLevel, SetHp, SetStat, SetTrap }
        world: {
            ChangeLevel, ChooseDestination, Climb, CloseDoor, Dig, Displace, Fall, Kick, Land,
            LevelTeleport, Migrate, Muster, OpenDoor, PickLock, Rejoin, Rise, SpringTrap, TakeStairs,
            Teleport, TeleportAtWill
        }
    }
}
