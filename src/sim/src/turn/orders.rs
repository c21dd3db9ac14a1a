//! Turns a command into the step that carries it out.

use gehennom_view::{Command, Outcome, Stairs};

use super::{EndGame, plain_text};
use crate::combat::{Exhale, Fight};
use crate::gods::{OfferFromFloor, Pray, TurnUndead};
use crate::hero::{Cast, Chat, Enhance, JumpAtWill, Kick, Search, Sit, Walk};
use crate::items::{
    Christen, DropSeveral, EatFromFloor, EmptyQuiver, Fire, ForceLock, PickUp, SetWants, SwapWeapons,
    TellWeapon, TwoWeapon, Usage, UseItem, WieldNothing,
};
use crate::journey::{Annotate, Find, ListConducts, Overview};
use crate::pets::Ride;
use crate::prelude::*;
use crate::report::{
    Farlook, Introspect, ListDiscoveries, ListInventory, LookHere, LookUp, OpenNotebook, RepeatHistory,
};
use crate::shops::Pay;
use crate::steps::Step;
use crate::wizard;
use crate::world::{CloseDoor, Drink, Engrave, OpenDoor, TakeStairs, TeleportAtWill};

pub(super) fn plugin(app: &mut App) {
    app.add_step(exert).add_step(pass);
}

/// Fails, with nothing changed, when an argument names nothing.
pub fn step_for(command: Command, world: &World) -> Result<Step, String> {
    let using = |letter, usage| Step::from(UseItem { letter, usage });
    let plain = |text: Option<String>| text.as_deref().map(plain_text).transpose();
    let action = match command {
        Command::Move(dir) => Walk { dir }.into(),
        Command::Fight(dir) => Fight { dir }.into(),
        Command::Wait => Pass.into(),
        Command::Search => Search { deliberate: true }.into(),
        Command::Up => TakeStairs { stairs: Stairs::Up }.into(),
        Command::Down => TakeStairs { stairs: Stairs::Down }.into(),
        Command::Open(dir) => OpenDoor { dir }.into(),
        Command::Close(dir) => CloseDoor { dir }.into(),
        Command::Kick(dir) => Kick { dir }.into(),
        Command::Pickup(letters) => PickUp { letters }.into(),
        Command::Drop(letter, count) => using(letter, Usage::Drop(count)),
        Command::DropSeveral(first, more) => DropSeveral { letters: [vec![first], more].concat() }.into(),
        Command::Quaff(letter) => using(letter, Usage::Quaff),
        Command::Read(letter) => using(letter, Usage::Read),
        Command::Eat(Some(letter)) => using(letter, Usage::Eat),
        Command::Eat(None) => EatFromFloor.into(),
        Command::Wear(letter) => using(letter, Usage::Wear),
        Command::Remove(letter) => using(letter, Usage::Remove),
        Command::Wield(Some(letter)) => using(letter, Usage::Wield),
        Command::Wield(None) => WieldNothing.into(),
        Command::Quiver(Some(letter)) => using(letter, Usage::Quiver),
        Command::Quiver(None) => EmptyQuiver.into(),
        Command::Throw(letter, aim) => using(letter, Usage::Throw(aim)),
        Command::Fire(aim) => Fire { aim }.into(),
        Command::Apply(letter, aim) => using(letter, Usage::Apply(aim)),
        Command::Zap(letter, aim) => using(letter, Usage::Zap(aim)),
        Command::Cast(letter, aim) => Cast { letter, aim }.into(),
        Command::Stash(letter, container) => using(letter, Usage::Stash(container)),
        Command::Unpack(container, letter) => using(container, Usage::Unpack(letter)),
        Command::Peek(letter) => using(letter, Usage::Peek),
        Command::Teleport => TeleportAtWill.into(),
        Command::Drink => Drink.into(),
        Command::Dip(letter, potion) => using(letter, Usage::Dip(potion)),
        Command::Rub(letter) => using(letter, Usage::Rub),
        Command::Engrave(Some(letter), text) => using(letter, Usage::Engrave(plain(text)?)),
        Command::Engrave(None, text) => Engrave { stylus: Entity::PLACEHOLDER, text: plain(text)? }.into(),
        Command::Swap => SwapWeapons.into(),
        Command::TwoWeapon => TwoWeapon.into(),
        Command::Force => ForceLock { tries: 0 }.into(),
        Command::Pray => Pray.into(),
        Command::Offer(Some(letter)) => using(letter, Usage::Offer),
        Command::Offer(None) => OfferFromFloor.into(),
        Command::Turn => TurnUndead.into(),
        Command::Chat(aim) => Chat { aim }.into(),
        Command::Sit => Sit.into(),
        Command::Invoke(letter) => using(letter, Usage::Invoke),
        Command::Overview => return Ok(Overview.into()),
        Command::Annotate(text) => return Ok(Annotate { text: plain(text)? }.into()),
        Command::Find(words) => return Ok(Find { words: plain(words)? }.into()),
        Command::Autopickup(wants) => return Ok(SetWants { wants: wants.parse()? }.into()),
        Command::Conduct => return Ok(ListConducts.into()),
        Command::Pay(letters) => Pay { letters }.into(),
        Command::Ride(aim) => Ride { aim }.into(),
        Command::Notebook => return Ok(OpenNotebook.into()),
        Command::Jump(Some(at)) | Command::Christen(at, _) if !at.on_map() => {
            return Err("that square is off the map".to_owned());
        }
        Command::Jump(to) => JumpAtWill { to }.into(),
        Command::Breathe(aim) => Exhale { aim }.into(),
        Command::Name(letter, text) => return Ok(using(letter, Usage::Name(plain(text)?))),
        Command::Call(letter, text) => return Ok(using(letter, Usage::Call(plain(text)?))),
        Command::Christen(at, text) => return Ok(Christen { at, text: plain(text)? }.into()),
        Command::Adjust(letter, to) => return Ok(using(letter, Usage::Adjust(to))),
        Command::Weapon => return Ok(TellWeapon.into()),
        Command::Discoveries => return Ok(ListDiscoveries.into()),
        Command::Attributes => return Ok(Introspect { enlightened: false }.into()),
        Command::Look => LookHere.into(),
        Command::Farlook(at) if !at.on_map() => return Err("that square is off the map".to_owned()),
        Command::Farlook(at) => return Ok(Farlook { at }.into()),
        Command::Lookup(words) => return Ok(LookUp { words }.into()),
        Command::Inventory => return Ok(ListInventory.into()),
        Command::History => return Ok(RepeatHistory.into()),
        Command::Enhance(name) => {
            let skill = name.map(|name| world.resource::<Rulebook>().find(&name)).transpose()?;
            return Ok(Enhance { skill }.into());
        }
        Command::Quit => return Ok(EndGame { how: Outcome::Quit, cause: "gave up".into() }.into()),
        Command::Wizard(command) => return wizard::step_for(command, world),
        Command::Answer(_) | Command::Cancel => return Err("no question is open".to_owned()),
    };
    let sight = world.resource::<Sight>();
    let helpless = world.get::<Properties>(sight.hero()).is_some_and(Properties::is_helpless);
    Ok(if helpless { Exert.into() } else { action })
}

step! {
    /// The player gave an order to a hero who cannot move.
    Exert
}

fn exert(_: InRef<Exert>, mut agenda: ResMut<Agenda>) {
    agenda.tell(Tone::Warning, "You cannot move a muscle.").spend_move();
}

step! { Pass }

fn pass(_: InRef<Pass>, mut agenda: ResMut<Agenda>) {
    agenda.spend_move();
}
