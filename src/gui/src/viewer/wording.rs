//! A recorded command, as a spectator would say it.

use gehennom_view::{Aim, Command};

use crate::config::compass;

fn aimed(aim: Option<Aim>) -> String {
    match aim {
        Some(Aim::Toward(dir)) => format!(" {}", compass(dir)),
        Some(Aim::Myself) => " at self".to_owned(),
        Some(other) => format!(" {other}"),
        None => String::new(),
    }
}

/// `item` is the name of what it was about. A command that has no better words is given as typed.
pub fn in_words(text: &str, item: Option<&str>) -> String {
    let with = |verb: &str, aim| item.map(|item| format!("{verb} {item}{}", aimed(aim)));
    let toward = |verb: &str, dir| Some(format!("{verb} {}", compass(dir)));
    let plain = |words: &str| Some(words.to_owned());
    let words = text.parse().ok().and_then(|command| match command {
        Command::Move(dir) => toward("Move", dir),
        Command::Fight(dir) => toward("Attack", dir),
        Command::Open(dir) => toward("Open the door to the", dir),
        Command::Close(dir) => toward("Close the door to the", dir),
        Command::Kick(dir) => toward("Kick", dir),
        Command::Wait => plain("Wait"),
        Command::Search => plain("Search"),
        Command::Up => plain("Go up"),
        Command::Down => plain("Go down"),
        Command::DropSeveral(..) => plain("Drop several things"),
        Command::Pickup(_) => plain("Pick up"),
        Command::Eat(None) => plain("Eat from the floor"),
        Command::Wield(None) => plain("Empty the hands"),
        Command::Cancel => plain("Cancel"),
        Command::Quit => plain("Give up"),
        Command::Drop(..) => with("Drop", None),
        Command::Quaff(_) => with("Drink", None),
        Command::Read(_) => with("Read", None),
        Command::Eat(_) => with("Eat", None),
        Command::Wear(_) => with("Put on", None),
        Command::Remove(_) => with("Take off", None),
        Command::Wield(_) => with("Wield", None),
        Command::Quiver(_) => with("Quiver", None),
        Command::Stash(..) => with("Put away", None),
        Command::Unpack(..) => with("Take something out of", None),
        Command::Throw(_, aim) => with("Throw", aim),
        Command::Apply(_, aim) => with("Apply", aim),
        Command::Zap(_, aim) => with("Zap", aim),
        Command::Fire(aim) => Some(format!("Fire{}", aimed(aim))),
        Command::Cast(_, aim) => Some(format!("Cast a spell{}", aimed(aim))),
        Command::Answer(answer) => Some(format!(
            "Answer:{}",
            Aim::from_text(&answer).map_or(format!(" {answer}"), |aim| aimed(Some(aim)))
        )),
        _ => None,
    });
    words.unwrap_or_else(|| format!("# {text}")).chars().take(200).collect()
}
