//! Who is in sight, the pack, and the action buttons.

use super::refill;
use crate::content::Slot;
use crate::gui::art::Finish;
use crate::gui::menus::Sheet;
use crate::gui::prelude::*;
use crate::gui::theme::Type;
use crate::gui::widgets::{Tip, clickable, differs, icon, label, row, spacer};
use crate::view::{Attitude, ItemView, LookId};

const ICON: f32 = 32.0;
const PACK_COLUMNS: usize = 7;
const PACK_ROWS: usize = 4;
const MOST_MONSTERS: usize = 12;

#[derive(Component)]
pub struct InSight;

#[derive(Component)]
pub struct Pack;

#[derive(Component)]
pub struct Actions;

fn heading(name: &str, note: String) -> impl Bundle + use<> {
    (
        row(0.0),
        children![
            label(name.to_uppercase(), Type::SmallBold, theme::DIM),
            spacer(),
            label(note, Type::Small, theme::DIM)
        ],
    )
}

pub fn draw_monsters(
    mut commands: Commands,
    stage: Res<Stage>,
    panel: Single<Entity, With<InSight>>,
    mut pictures: Pictures,
    mut drawn: Local<Option<Vec<(LookId, String, Attitude, usize)>>>,
) {
    let view = &stage.view;
    let mut monsters: Vec<_> = view.monsters.iter().collect();
    monsters.sort_by_key(|monster| {
        (monster.attitude != Attitude::Hostile, monster.pos.distance_squared(view.hero.pos))
    });
    let mut kinds: Vec<(LookId, String, Attitude, usize)> = Vec::new();
    for monster in monsters {
        let name = monster.describe(view.look(monster.look).map_or("", |look| &look.name));
        match kinds.iter_mut().find(|(_, listed, ..)| *listed == name) {
            Some((.., count)) => *count += 1,
            None => kinds.push((monster.look, name, monster.attitude, 1)),
        }
    }
    if !differs(&mut drawn, kinds.clone()) {
        return;
    }
    refill(&mut commands, *panel, |panel| {
        panel.spawn(heading(
            "Creatures",
            if kinds.is_empty() { "none in sight".to_owned() } else { view.monsters.len().to_string() },
        ));
        for (look, name, attitude, count) in kinds.into_iter().take(MOST_MONSTERS) {
            let name = if count > 1 { format!("{name} ×{count}") } else { name };
            let colour = if attitude == Attitude::Hostile { theme::TEXT } else { theme::GOOD };
            panel.spawn((
                row(8.0),
                children![
                    icon(pictures.of_look(view, look, Finish::Colour).image, ICON),
                    label(name, Type::Body, colour)
                ],
            ));
        }
    });
}

pub fn draw_pack(
    mut commands: Commands,
    stage: Res<Stage>,
    panel: Single<Entity, With<Pack>>,
    mut pictures: Pictures,
    mut drawn: Local<Option<Vec<ItemView>>>,
) {
    let view = &stage.view;
    if !differs(&mut drawn, view.inventory.clone()) {
        return;
    }
    let slot = || Node {
        width: px(ICON + 2.0),
        height: px(ICON + 2.0),
        border: UiRect::all(px(1)),
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    let corner = |words: String, node: Node, colour| {
        (
            label(words, Type::Tiny, colour),
            BackgroundColor(theme::PANEL.with_alpha(0.85)),
            Node { position_type: PositionType::Absolute, ..node },
        )
    };
    let items: Vec<_> = view.inventory.iter().filter(|item| item.letter != '$').collect();
    let shown =
        if items.len() > PACK_COLUMNS * PACK_ROWS { PACK_COLUMNS * PACK_ROWS - 1 } else { items.len() };
    refill(&mut commands, *panel, |panel| {
        panel.spawn(heading("Pack", format!("load {} / {}", view.hero.load, view.hero.capacity)));
        panel.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(2), ..row(2.5) }).with_children(|grid| {
            for item in &items[..shown] {
                let in_use = item.slot.is_some_and(|slot| slot != Slot::Quiver);
                grid.spawn((
                    clickable(slot(), theme::RAISED, Intent::Show(Sheet::Item(item.letter))),
                    BorderColor::all(if in_use { theme::AMBER.with_alpha(0.55) } else { Color::NONE }),
                    Tip(vec![item.name.to_string(), item.facts.to_string()]),
                    children![
                        icon(pictures.of_look(view, item.look, Finish::Colour).image, ICON),
                        corner(
                            item.letter.to_string(),
                            Node { left: px(0), top: px(0), ..default() },
                            theme::DIM
                        ),
                        corner(
                            if item.count > 1 { item.count.to_string() } else { String::new() },
                            Node { right: px(0), bottom: px(0), ..default() },
                            theme::TEXT
                        ),
                    ],
                ));
            }
            if shown < items.len() {
                grid.spawn((
                    clickable(slot(), theme::RAISED, Intent::Act(Action::Inventory)),
                    children![label(format!("+{}", items.len() - shown), Type::SmallBold, theme::AMBER)],
                ));
            }
        });
    });
}

/// The buttons, some of which change with what is at hand.
fn buttons(view: &View) -> [(&'static str, Action); 12] {
    let is_food = |item: &ItemView| item.class == crate::content::ItemClass::Food;
    [
        ("Explore", Action::Explore),
        ("Ascend", Action::Up),
        ("Descend", Action::Down),
        ("Attack", Action::Attack),
        ("Fire", Action::Fire),
        if view.spells.is_empty() { ("Throw", Action::Throw) } else { ("Cast", Action::Cast) },
        ("Search", Action::Search),
        if view.underfoot.iter().any(is_food) { ("Eat", Action::Eat) } else { ("Rest", Action::Rest) },
        if view.underfoot.is_empty() { ("Map", Action::Overview) } else { ("Take", Action::Pickup) },
        if view.skills.iter().any(|skill| skill.can_advance) {
            ("Train!", Action::Skills)
        } else {
            ("Pack", Action::Inventory)
        },
        ("Help", Action::Help),
        ("Menu", Action::Pause),
    ]
}

pub fn draw_actions(
    mut commands: Commands,
    stage: Res<Stage>,
    keys: Res<Keys>,
    panel: Single<Entity, With<Actions>>,
    mut drawn: Local<Option<[(&'static str, Action); 12]>>,
) {
    let buttons = buttons(&stage.view);
    if !differs(&mut drawn, buttons) {
        return;
    }
    refill(&mut commands, *panel, |panel| {
        for line in buttons.chunks(3) {
            panel.spawn(row(4.0)).with_children(|line_of_buttons| {
                for &(name, action) in line {
                    let node = Node {
                        flex_grow: 1.0,
                        flex_basis: px(0),
                        min_width: px(0),
                        height: px(26),
                        padding: UiRect::horizontal(px(6)),
                        ..row(0.0)
                    };
                    line_of_buttons.spawn((
                        clickable(node, theme::RAISED, Intent::Act(action)),
                        Tip(vec![action.name().to_owned(), format!("Time: {}", action.cost())]),
                        children![
                            label(name, Type::Small, theme::TEXT),
                            spacer(),
                            label(keys.label(action), Type::SmallBold, theme::AMBER)
                        ],
                    ));
                }
            });
        }
    });
}
