//! Sets a wizard game up to show one entry.

use std::sync::Arc;

use gehennom_content::{
    Article, Branch, Condition, Content, Deed, Entry, Item, Kind, Map, Monster, Race, Role, Scenario, Sprite,
    Tabled, Touch, Trap, from_name, nearest,
};
use gehennom_sim::{Game, Setup};
use gehennom_view::ParseError;

/// Where things are put in the arena: a few steps east of the hero.
const SPOT: &str = "45 10";

/// What can be tried, likeliest first.
const KINDS: [Kind; 9] = [
    Scenario::KIND,
    Monster::KIND,
    Item::KIND,
    Map::KIND,
    Trap::KIND,
    Role::KIND,
    Race::KIND,
    Branch::KIND,
    Condition::KIND,
];

fn has<T: Entry>(content: &Content, id: &str) -> bool {
    content.find::<T>(id).is_ok()
}

/// The id of the entry that best shows what a mod does.
pub fn showpiece(content: &Content, of_mod: &str) -> Option<String> {
    let is_gone = |touch: &Touch| {
        let last = content.touched().iter().rfind(|other| (other.kind, &other.id) == (touch.kind, &touch.id));
        last.is_some_and(|last| last.deed == Deed::Removes)
    };
    let own = content.touched().iter().filter(|touch| *touch.by == *of_mod);
    let ranked = own.filter_map(|touch| Some((KINDS.iter().position(|kind| *kind == touch.kind)?, touch)));
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|&(rank, touch)| (touch.deed, rank));
    ranked.into_iter().find(|(_, touch)| !is_gone(touch)).map(|(_, touch)| touch.id.to_string())
}

/// `name` is an entry's id, or a loaded mod's.
pub fn trial(content: Arc<Content>, name: &str, setup: Setup) -> Result<Game, String> {
    let mut setup = Setup { wizard: true, no_pet: true, ..setup };
    let script = script(&content, &from_name(name), &mut setup)?;
    if setup.role.is_none() && setup.race.is_none() && setup.alignment.is_none() && setup.gender.is_none() {
        setup.role = content.all::<Role>().next().map(|(id, _)| content.id_of(id).to_string());
    }
    let mut game = Game::new(content, &setup).map_err(|error| error.to_string())?;
    for line in script {
        let command = line.parse().map_err(|error: ParseError| error.to_string())?;
        game.apply(command).map_err(|error| format!("`{line}`: {error}"))?;
    }
    Ok(game)
}

fn script(content: &Content, id: &str, setup: &mut Setup) -> Result<Vec<String>, String> {
    let in_arena = |line: String| Ok(vec!["arena".to_owned(), line]);
    let set = |choice: &mut Option<String>, script: &[&str]| {
        *choice = Some(id.to_owned());
        Ok(script.iter().map(|line| line.to_string()).collect())
    };
    match () {
        () if has::<Monster>(content, id) => in_arena(format!("create {SPOT} {id}")),
        () if has::<Item>(content, id) => {
            Ok(vec!["arena".to_owned(), format!("wish {id}"), format!("lookup {id}")])
        }
        () if has::<Trap>(content, id) => {
            Ok(vec!["arena".to_owned(), format!("trap 41 10 {id}"), format!("lookup {id}")])
        }
        () if has::<Scenario>(content, id) => set(&mut setup.scenario, &[]),
        () if has::<Map>(content, id) => Ok(vec![format!("visit {id}")]),
        () if has::<Role>(content, id) => set(&mut setup.role, &["arena"]),
        () if has::<Race>(content, id) => set(&mut setup.race, &["arena"]),
        () if has::<Condition>(content, id) => in_arena(format!("condition {id} 50")),
        () if let Ok(branch) = content.find::<Branch>(id) => {
            let home = content
                .all::<Scenario>()
                .find(|(_, scenario)| scenario.dungeon.iter().any(|stretch| stretch.branch == branch));
            let home = home.ok_or(format!("no scenario has the branch `{id}` in its dungeon"))?;
            setup.scenario.get_or_insert_with(|| content.id_of(home.0).to_string());
            Ok(vec![format!("goto {id} 1")])
        }
        () if let Some(user) = user_of_sprite(content, id) => script(content, &user, setup),
        () if has::<Article>(content, id) => in_arena(format!("lookup {id}")),
        () if content.mods().iter().any(|each| *each.header().id == *id) => match showpiece(content, id) {
            Some(entry) => script(content, &entry, setup),
            None => Ok(vec!["arena".to_owned()]),
        },
        () if content.ids().any(|known| known == id) => Ok(vec!["arena".to_owned()]),
        () => Err(format!("there is no entry `{id}`{}", nearest(id, content.ids()))),
    }
}

fn user_of_sprite(content: &Content, id: &str) -> Option<String> {
    let sprite = content.find::<Sprite>(id).ok()?;
    let monster =
        content.all::<Monster>().find(|(_, entry)| entry.sprite == sprite).map(|(id, _)| content.id_of(id));
    let item =
        || content.all::<Item>().find(|(_, entry)| entry.sprite == sprite).map(|(id, _)| content.id_of(id));
    let trap =
        || content.all::<Trap>().find(|(_, entry)| entry.sprite == sprite).map(|(id, _)| content.id_of(id));
    monster.or_else(item).or_else(trap).map(ToString::to_string)
}
