//! What each action does, whether it came from a key or a button.

use crate::assist::{Goal, route_to};
use crate::gui::config::Zoom;
use crate::gui::menus::Sheet;
use crate::gui::mode::{Pointing, Purpose};
use crate::gui::prelude::*;
use crate::view::{Attitude, MonsterView, Stairs, Terrain, Verb};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

/// Hostile monsters in sight, nearest first.
fn foes(view: &View) -> Vec<&MonsterView> {
    let mut foes: Vec<_> =
        view.monsters.iter().filter(|monster| monster.attitude == Attitude::Hostile).collect();
    foes.sort_by_key(|monster| monster.pos.distance_squared(view.hero.pos));
    foes
}

/// The directions in which a foe stands in a clear line, nearest first.
pub fn targets(view: &View) -> Vec<Dir> {
    let here = view.hero.pos;
    let in_line = |monster: &MonsterView| {
        let dir = here.line_to(monster.pos)?;
        let mut between = std::iter::successors(Some(here + dir), |&pos| Some(pos + dir))
            .take_while(|&pos| pos != monster.pos);
        between
            .all(|pos| view.map[pos].terrain.is_walkable() && view.monster_at(pos).is_none())
            .then_some(dir)
    };
    foes(view).into_iter().filter_map(in_line).collect()
}

fn attack_nearest(view: &View) -> Result<Command, &'static str> {
    let here = view.hero.pos;
    let unseen = here.neighbours().find(|&pos| view.map[pos].unseen.is_some());
    // Growths are left alone: most of them hurt only those who touch them.
    let worth_it =
        |monster: &&MonsterView| !monster.sessile && (monster.seen || monster.pos.steps_to(here) == 1);
    let nearest = foes(view).into_iter().find(worth_it).map(|monster| monster.pos);
    let target = nearest
        .filter(|pos| pos.steps_to(here) == 1)
        .or(unseen)
        .or(nearest)
        .ok_or("There is nothing in sight to attack.")?;
    let step = if target.steps_to(here) == 1 {
        Some(target)
    } else {
        route_to(view, target).and_then(|route| route.first().copied())
    };
    let step = step.filter(|&step| {
        step == target
            || (view.map[step].trap.is_none()
                && view.monster_at(step).is_none_or(|other| other.attitude == Attitude::Tame))
    });
    step.and_then(|step| here.line_to(step)).map(Command::Move).ok_or("You know no safe way to it.")
}

fn act(
    on: On<Intent>,
    mut commands: Commands,
    session: Option<ResMut<Session>>,
    options: Res<Options>,
    mut layout: ResMut<Layout>,
    mut mode: ResMut<Mode>,
) {
    let (&Intent::Act(action), Some(mut session)) = (on.event(), session) else { return };
    let moves = matches!(
        action,
        Action::Move(_)
            | Action::Run(_)
            | Action::Wait
            | Action::Search
            | Action::Rest
            | Action::Explore
            | Action::Attack
            | Action::Repeat
    );
    if moves && session.alarm.is_some() {
        return;
    }
    let (view, here) = (session.view(), session.view().hero.pos);
    let stairs = |stairs, terrain, command| {
        if view.map[here].terrain == terrain {
            Intent::Do(command)
        } else {
            Intent::Pursue(Goal::Stairs(stairs))
        }
    };
    let beside = |terrain| {
        Dir::ALL.into_iter().find(|&dir| view.map.get(here + dir).is_some_and(|cell| cell.terrain == terrain))
    };
    let choose = |verb| Intent::Show(Sheet::Choose { verb, everything: false });
    let zoom = |by: f32| {
        Intent::SetOptions(Options {
            zoom: Zoom::Times((layout.zoom + by).clamp(1.0, Zoom::MOST.into()) as u8),
            ..*options
        })
    };
    let intent = match action {
        Action::Nothing => return,
        Action::Move(dir) => Intent::Do(Command::Move(dir)),
        Action::Run(dir) => Intent::Pursue(Goal::Run(dir)),
        Action::Wait => Intent::Do(Command::Wait),
        Action::Search => Intent::Do(Command::Search),
        Action::Rest => Intent::Pursue(Goal::Rest),
        Action::Explore => Intent::Pursue(Goal::Explore),
        Action::Up => stairs(Stairs::Up, Terrain::StairsUp, Command::Up),
        Action::Down => stairs(Stairs::Down, Terrain::StairsDown, Command::Down),
        Action::Attack => match attack_nearest(view) {
            Ok(command) => Intent::Do(command),
            Err(reason) => return session.note(Tone::Plain, reason),
        },
        Action::Fire => Intent::Do(Command::Fire(None)),
        Action::Teleport => Intent::Do(Command::Teleport),
        Action::Look => Intent::Do(Command::Look),
        Action::Repeat => Intent::Do(session.last_order.clone().unwrap_or(Command::Look)),
        Action::Pickup if view.underfoot.len() > 1 => Intent::Show(Sheet::Pile),
        Action::Pickup => Intent::Do(Command::Pickup(Vec::new())),
        Action::Throw => choose(Verb::Throw),
        Action::Zap => choose(Verb::Zap),
        Action::Drop => choose(Verb::Drop),
        Action::Quaff => choose(Verb::Quaff),
        Action::Read => choose(Verb::Read),
        Action::Eat => choose(Verb::Eat),
        Action::Apply => choose(Verb::Apply),
        Action::Wield => choose(Verb::Wield),
        Action::Quiver => choose(Verb::Quiver),
        Action::Wear => choose(Verb::Wear),
        Action::Remove => choose(Verb::Remove),
        Action::Cast => Intent::Show(Sheet::Spells),
        Action::Inventory => Intent::Show(Sheet::Pack),
        Action::Skills => Intent::Show(Sheet::Skills),
        Action::History => Intent::Show(Sheet::History),
        Action::Options => Intent::Show(Sheet::Options),
        Action::Help => Intent::Show(Sheet::Help),
        Action::Pause if !layout.overview => Intent::Show(Sheet::Pause),
        Action::ZoomIn if !layout.overview => zoom(1.0),
        Action::ZoomOut if !layout.overview => zoom(-1.0),
        Action::Overview | Action::Pause | Action::ZoomIn | Action::ZoomOut => {
            return layout.overview = !layout.overview;
        }
        Action::Fight => return *mode = Mode::Aiming(Purpose::Fight, None),
        Action::Open => return *mode = Mode::Aiming(Purpose::Open, beside(Terrain::ClosedDoor)),
        Action::Kick => return *mode = Mode::Aiming(Purpose::Kick, beside(Terrain::ClosedDoor)),
        Action::Close => return *mode = Mode::Aiming(Purpose::Close, beside(Terrain::OpenDoor)),
        Action::Farlook => return *mode = Mode::Pointing(Pointing::Look, here),
        Action::Travel => return *mode = Mode::Pointing(Pointing::Travel, here),
        Action::Prompt => return *mode = Mode::Typing(String::new()),
    };
    commands.trigger(intent);
}
