//! The game as its users meet it: through the library's one door, the command line and the window.
//! One binary, because each would link Bevy again.

mod autopickup;
mod behaviour;
mod belief;
mod bestiary;
mod chambers;
mod chronicle;
mod combat;
mod command_line;
mod dungeon;
mod durability;
mod encyclopedia;
mod endgame;
mod endings;
mod fixtures;
mod force;
mod forms;
mod free_actions;
mod gear;
mod genocide;
mod gods;
mod items;
mod lights;
mod magic;
mod modding;
mod notebook;
mod pets;
mod process;
mod quest;
mod replays;
mod roles;
mod rule_sets;
mod saves;
mod senses;
mod shops;
mod support;
mod terrain;
mod tour;
mod turns;
mod vaults;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
mod wishes;
mod yendor;
