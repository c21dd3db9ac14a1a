//! Keys, the wheel and monitors, as winit reports them.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit::{Line, Pixel};
use bevy::prelude::*;
use bevy::window::OnMonitor;
use gehennom_gui::testing::config::Chord;
use gehennom_gui::testing::{Keyboard, Wheel, outlive_monitor};

type Stroke = (KeyCode, Key);

fn send(keyboard: &mut Keyboard, (key_code, logical_key): Stroke, state: ButtonState) -> Option<Chord> {
    let window = Entity::PLACEHOLDER;
    keyboard.read(&KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window })
}

/// What a key is while a modifier is down, and once that is up again.
fn with_and_after(modifier: Stroke, key: Stroke) -> [Option<Chord>; 2] {
    let mut keyboard = Keyboard::default();
    [ButtonState::Pressed, ButtonState::Released].map(|state| {
        send(&mut keyboard, modifier.clone(), state);
        send(&mut keyboard, key.clone(), ButtonState::Pressed)
    })
}

fn named_keys() -> [(Stroke, Option<Chord>); 3] {
    [
        ((KeyCode::Enter, Key::Enter), "enter"),
        ((KeyCode::ArrowLeft, Key::ArrowLeft), "left"),
        ((KeyCode::Numpad4, Key::Character("4".into())), "numpad4"),
    ]
    .map(|(key, name)| (key, Chord::named(name, false, false)))
}

#[test]
fn a_chord_with_cmd_or_super_is_left_to_the_desktop() {
    let letter = ((KeyCode::KeyH, Key::Character("h".into())), Some(Chord::Typed('h')));
    for (key, bare) in named_keys().into_iter().chain([letter]) {
        assert_eq!(with_and_after((KeyCode::SuperLeft, Key::Super), key), [None, bare]);
    }
}

#[test]
fn alt_with_a_named_key_is_not_the_bare_key() {
    let alt = (KeyCode::AltLeft, Key::Alt);
    for (key, bare) in named_keys() {
        assert_eq!(with_and_after(alt.clone(), key), [None, bare]);
    }
    assert_eq!(with_and_after(alt, (KeyCode::KeyP, Key::Character("p".into())))[0], Some(Chord::Alt('p')));
}

#[test]
fn small_scrolls_add_up_to_notches_and_a_wheels_notch_counts_at_once() {
    let mut wheel = Wheel::default();
    assert_eq!([25.0; 9].map(|pixels| wheel.turn(Pixel, pixels)), [0, 0, 0, 1, 0, 0, 0, 1, 0]);
    assert_eq!([-1.0, 1.0, 2.0, 0.5, 0.5].map(|lines| wheel.turn(Line, lines)), [-1, 1, 2, 0, 1]);
}

#[test]
fn the_window_stays_when_its_monitor_goes() {
    let window_stays = |world: &mut World| {
        let (monitor, window) = (world.spawn_empty().id(), world.spawn(Window::default()).id());
        world.entity_mut(window).insert(OnMonitor(monitor));
        world.flush();
        world.despawn(monitor);
        world.get_entity(window).is_ok()
    };
    let mut world = World::new();
    assert!(!window_stays(&mut world), "Bevy keeps the window by itself, and the observer can go");
    world.add_observer(outlive_monitor);
    assert!(window_stays(&mut world));
}
