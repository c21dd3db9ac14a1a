//! The bottom line: place, gold, conditions and the turn counter.

use super::refill;
use crate::content::Text;
use crate::gui::menus::Sheet;
use crate::gui::prelude::*;
use crate::gui::theme::Type;
use crate::gui::widgets::{OnClick, Resting, Tip, differs, label, row, spacer};
use crate::view::{ConditionView, PlaceView};

#[derive(Component)]
pub struct StatusLine;

#[derive(Component)]
pub struct Counter;

fn counter(view: &View, options: &Options) -> String {
    if options.time { format!("T:{}", view.turn) } else { String::new() }
}

pub fn draw(
    mut commands: Commands,
    stage: Res<Stage>,
    options: Res<Options>,
    panel: Single<Entity, With<StatusLine>>,
    mut counters: Query<&mut bevy::prelude::Text, With<Counter>>,
    mut drawn: Local<Option<(PlaceView, u32, bool, Vec<ConditionView>, Vec<(Text, Tone)>)>>,
) {
    let (view, hero) = (&stage.view, &stage.view.hero);
    if !differs(
        &mut drawn,
        (view.place.clone(), hero.gold, hero.has_amulet, hero.conditions.clone(), stage.tags.clone()),
    ) {
        for mut text in &mut counters {
            text.set_if_neq(counter(view, &options).into());
        }
        return;
    }
    let extras = stage.tags.iter().cloned().chain(hero.has_amulet.then(|| ("Amulet".into(), Tone::Magic)));
    refill(&mut commands, *panel, |line| {
        line.spawn(label(&*view.place.name, Type::Bold, theme::TEXT));
        if view.place.depth > 0 && view.place.depth != view.place.level {
            line.spawn(label(format!("depth {}", view.place.depth), Type::Small, theme::DIM));
        }
        line.spawn(label(format!("${}", hero.gold), Type::Bold, theme::AMBER));
        for (name, tone) in
            extras.chain(hero.conditions.iter().map(|condition| (condition.label.clone(), condition.tone)))
        {
            let (colour, node) = (
                theme::of_tone(tone),
                Node { padding: UiRect::axes(px(8), px(3)), border_radius: BorderRadius::MAX, ..row(0.0) },
            );
            let ground = theme::PANEL.mix(&colour, 0.22);
            let mut badge = line.spawn((
                node,
                BackgroundColor(ground),
                children![label(&*name, Type::SmallBold, colour)],
            ));
            if stage.content.as_ref().is_some_and(|content| content.look_up(&name).is_ok()) {
                let tip = Tip(vec![name.to_string(), "Click to read about it".to_owned()]);
                badge.insert((tip, Resting(ground), OnClick(Intent::Show(Sheet::Article(name.to_string())))));
            }
        }
        line.spawn(spacer());
        line.spawn((Counter, label(counter(view, &options), Type::Bold, theme::TEXT)));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_option_shows_and_hides_the_counter() {
        let (view, folder) = (View { turn: 4210, ..default() }, tempfile::tempdir().unwrap());
        let home = crate::store::Home { data: folder.path().into(), config: folder.path().into() };
        let options = crate::gui::config::load(&home).unwrap().0;
        assert_eq!(counter(&view, &options), "T:4210");
        assert_eq!(counter(&view, &options.with(|options| options.time = false)), "");
    }
}
