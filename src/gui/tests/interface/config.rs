use std::fs;

use gehennom_gui::testing::config::*;
use gehennom_store::Home;
use gehennom_view::{Dir, Tone};

use crate::DEFAULTS;

fn home_with(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let home = Home { data: folder.path().to_owned(), config: folder.path().to_owned() };
    (folder, home)
}

#[test]
fn the_turn_counter_is_shown_by_default_and_every_action_has_a_key() {
    let (options, keys, faults) = load(DEFAULTS, &home_with(&[]).1).unwrap();
    assert!(options.time && faults.is_empty());
    let unbound: Vec<_> = Action::LISTED.iter().filter(|&&action| keys.label(action).is_empty()).collect();
    assert_eq!(unbound, Vec::<&Action>::new());
}

#[test]
fn the_players_files_hold_only_changes_however_they_are_saved() {
    let (_folder, home) = home_with(&[
        ("Options.RON", b"\xEF\xBB\xBF(\r\n  time: false,\r\n  zoom: Times(4),\r\n)\r\n"),
        ("keys.ron", b"{\"x\": Explore, \"Ctrl+Left\": Run(W), \"v\": Nothing}"),
    ]);
    let (options, keys, faults) = load(DEFAULTS, &home).unwrap();
    assert_eq!((options.time, options.zoom, options.flashes, faults.len()), (false, Zoom::Times(4), true, 0));
    assert_eq!(keys.label(Action::Explore), "x");
    assert_eq!(keys.action(Chord::Typed('v')), Some(Action::Nothing));
    assert_eq!(keys.action(Chord::named("left", true, false).unwrap()), Some(Action::Run(Dir::W)));
    assert_eq!(keys.action(Chord::Typed('h')), Some(Action::Move(Dir::W)));
}

#[test]
fn saved_options_come_back() {
    let (_folder, home) = home_with(&[]);
    let changed = Options {
        time: false,
        zoom: Zoom::Times(3),
        pickup_exceptions: vec![PickupException::Leave("\"), é".into())],
        messages: vec![("Hungry".into(), Treatment::Stop), ("you".into(), Treatment::Colour(Tone::Magic))],
        ..load(DEFAULTS, &home).unwrap().0
    };
    assert_eq!(
        Vec::from_iter(changed.treatments("You are HUNGRY.")),
        [Treatment::Stop, Treatment::Colour(Tone::Magic)]
    );
    assert_eq!(changed.wants().to_string(), "autopickup $\"?!=/t, -\")  é");
    changed.save(DEFAULTS, &home).unwrap();
    assert_eq!(load(DEFAULTS, &home).unwrap().0, changed);
    assert!(!fs::read_to_string(home.config.join("options.ron")).unwrap().contains("flashes"));
}

#[test]
fn a_broken_file_is_reported_ignored_and_never_overwritten() {
    let broken = b"(\n  tiem: false,\n)";
    let (_folder, home) = home_with(&[("options.ron", broken), ("keys.ron", b"{\"pageupp\": Wait}")]);
    let (options, _, faults) = load(DEFAULTS, &home).unwrap();
    assert!(options.time);
    assert!(faults[0].contains("options.ron:2:3") && faults[0].contains("did you mean `time`"), "{faults:?}");
    assert!(faults[1].contains("keys.ron:1:") && faults[1].contains("did you mean `pageup`"), "{faults:?}");
    assert!(options.save(DEFAULTS, &home).is_err());
    assert_eq!(fs::read(home.config.join("options.ron")).unwrap(), broken);
}

#[test]
fn rebound_keys_come_back_and_a_key_has_one_action() {
    let (_folder, home) = home_with(&[]);
    let (options, mut keys, _) = load(DEFAULTS, &home).unwrap();
    let chords = [
        Chord::Typed('"'),
        Chord::Typed('\\'),
        Chord::Typed('ß'),
        Chord::Control('+'),
        Chord::Alt('z'),
        Chord::named("f5", true, true).unwrap(),
        Chord::Typed('s'),
    ];
    chords.into_iter().for_each(|chord| keys.change(Rebinding::Bind(chord, Action::Run(Dir::NE)), &options));
    keys.change(Rebinding::Clear(Action::Pickup), &options);
    keys.save(&home).unwrap();
    let (_, mut keys, faults) = load(DEFAULTS, &home).unwrap();
    assert_eq!((chords.map(|chord| keys.action(chord)), faults.len()), ([Some(Action::Run(Dir::NE)); 7], 0));
    assert_eq!(keys.spelled("[Search], [Pickup], [Up]"), "“Search” under More, “Pick up” under More, “<”");
    keys.change(Rebinding::Reset, &options);
    assert_eq!(keys.label(Action::Search), "s");
}

#[test]
fn without_vi_keys_or_the_number_pad_those_keys_do_other_things() {
    let keys =
        load(DEFAULTS, &home_with(&[("options.ron", b"(vi_keys: false, number_pad: false)")]).1).unwrap().1;
    let named = |name| keys.action(Chord::named(name, false, false).unwrap());
    assert_eq!((keys.action(Chord::Typed('k')), keys.action(Chord::Typed('y'))), (Some(Action::Kick), None));
    assert_eq!((named("numpad8"), named("up")), (None, Some(Action::Move(Dir::N))));
}

#[test]
fn the_options_keys_and_hints_of_the_first_release_hold() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/release-1/home");
    let home = Home { data: folder.clone(), config: folder };
    let (options, keys, faults) = load(DEFAULTS, &home).unwrap();
    let wanted = Options {
        time: false,
        zoom: Zoom::Times(2),
        interface_scale: InterfaceScale::Percent(75),
        map: MapStyle::Ascii,
        colours: Colours::ColourBlind,
        animation: Animation::Fast,
        flashes: false,
        idle_motion: false,
        volume: 80,
        vi_keys: false,
        number_pad: false,
        pickup_exceptions: vec![PickupException::Take("dagger".into())],
        messages: vec![("blocked".into(), Treatment::Stop)],
        ..crate::default_config().0
    };
    assert_eq!((options, faults.len()), (wanted, 0));
    assert_eq!(keys.action(Chord::Typed('v')), Some(Action::Search));
    assert_eq!(own::<Vec<String>>(&home, "hints.ron").unwrap(), Some(vec!["light".to_owned()]));
}
