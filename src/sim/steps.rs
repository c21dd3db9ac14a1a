//! Every step that can wait on the agenda. A save names steps as they are named here.

use bevy::ecs::world::World;
use serde::{Deserialize, Serialize};

macro_rules! steps {
    ($($module:ident: { $($step:ident,)+ })+) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Step {
            $($($step(super::$module::$step),)+)+
        }

        impl Step {
            /// Runs the one observer of this step's event.
            pub fn trigger(self, world: &mut World) {
                match self {
                    $($(Self::$step(step) => world.trigger(step),)+)+
                }
            }

            #[cfg(test)]
            pub fn events(world: &World) -> Vec<(&'static str, Option<bevy::ecs::event::EventKey>)> {
                vec![$($((stringify!($step), world.event_key::<super::$module::$step>()),)+)+]
            }
        }

        $($(impl From<super::$module::$step> for Step {
            fn from(step: super::$module::$step) -> Self {
                Self::$step(step)
            }
        })+)+
    };
}

steps! {
    combat: {
        Assault, Bewilder, Breathe, Dazzle, Die, Discharge, Explode, Fight, FlyBolt, Harm, HeroDies,
        Launch, Poison, Provoke, Reel, Retaliate, Strike, Throw, Vanish,
    }
    creature: {
        AnnounceChanges, Expire, Heal, HeroTimers, MonsterUpkeep, RebuildDerived, Refresh, SapHealth,
        SetIntrinsic, SetTimer, Struggle,
    }
    effects: {
        Befall,
    }
    hero: {
        Begin, Cast, ChangeEnergy, ContinueActivity, DrainLevel, Earn, Enhance, FindSecrets,
        GainLevel, HeroUpkeep, Interrupt, Memorize, NotePile, Nourish, Outfit, Regenerate, Search,
        Study, Swap, Tread, Walk, Weaken, Welcome,
    }
    items: {
        Apply, Bite, BurnFuel, Consume, DropItem, Eat, EatFromFloor, EmptyQuiver, Enchant, Fire,
        Identify, MoveItem, NewItem, Peek, PickUp, Quaff, Quiver, Read, Remove, RemoveCurse,
        RotCorpses, RuinItems, SetLamp, Stash, Unpack, UseItem, Wear, Wield, WieldNothing, Zap,
    }
    levelgen: {
        Stock,
    }
    monsters: {
        CounterAttack, Footfall, MaybeArrival, MonsterAct, MonsterOpensDoor, PetAttack,
        SpawnMonster, Stir,
    }
    report: {
        EnterMap, Farlook, ListInventory, LookHere, MapLevel, RememberLight, RepeatHistory,
    }
    senses: {
        Illuminate, Look, Noise, SightChanges, Wake,
    }
    turn: {
        AdvanceCounter, EndGame, EndMove, Exert, HeroGainsPoints, MonstersGainPoints, NextActor,
        Pass, Tell,
    }
    wizard: {
        ClearLevel, SetHp, SetStat, SetTrap,
    }
    world: {
        ChangeLevel, ChooseDestination, Climb, CloseDoor, Dig, Displace, Fall, Kick, Land, LevelTeleport, Migrate,
        Muster, OpenDoor, PickLock, Rejoin, Relocate, Rise, SpringTrap, TakeStairs, Teleport,
        TeleportAtWill,
    }
}
