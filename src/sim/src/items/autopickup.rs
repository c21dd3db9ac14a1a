//! What the hero takes in passing, at no cost in time.

use std::str::FromStr;

use gehennom_content::ItemClass;

use super::pickup::take;
use super::{Manner, MoveItem, Whither};
use crate::hero::NotePile;
use crate::prelude::*;

const LONGEST_WANTS: usize = 2_000;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Wants>("wants").add_step(set_wants).add_step(gather);
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Wants {
    classes: Vec<ItemClass>,
    thrown: bool,
    /// Words in lower case, each with whether a name that has them is taken. The last that fits decides.
    exceptions: Vec<(String, bool)>,
}

impl Default for Wants {
    fn default() -> Self {
        Self { classes: vec![ItemClass::Gold], thrown: true, exceptions: Vec::new() }
    }
}

impl FromStr for Wants {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_WANTS {
            return Err(format!("that is more than {LONGEST_WANTS} bytes"));
        }
        let mut parts = text.split(',').map(str::trim);
        let symbols = parts.next().unwrap_or_default();
        let class = |symbol| {
            let found = ItemClass::ALL.into_iter().find(|class| class.symbol() == symbol);
            found.ok_or_else(|| {
                format!(
                    "`{symbol}` is not `t` or one of {}",
                    String::from_iter(ItemClass::ALL.map(ItemClass::symbol))
                )
            })
        };
        let exception = |part: &str| match part.split_at_checked(1) {
            Some((sign @ ("+" | "-"), words)) if !words.trim().is_empty() => {
                Ok((words.trim().to_lowercase(), sign == "+"))
            }
            _ => Err(format!("`{part}` is not +WORDS or -WORDS")),
        };
        Ok(Self {
            classes: symbols
                .chars()
                .filter(|symbol| !"t ".contains(*symbol))
                .map(class)
                .collect::<Result<_, _>>()?,
            thrown: symbols.contains('t'),
            exceptions: parts.map(exception).collect::<Result<_, _>>()?,
        })
    }
}

step! { SetWants { wants: Wants } }

fn set_wants(step: InRef<SetWants>, mut wants: ResMut<Wants>) {
    *wants = step.wants.clone();
}

step! {
    /// Takes what is wanted of the pile underfoot, and tells of the rest.
    Gather
}

fn gather(
    _: InRef<Gather>,
    content: Res<Rulebook>,
    (wants, level): (Res<Wants>, Res<Level>),
    mut agenda: ResMut<Agenda>,
    narrator: Narrator,
    mut items: Items,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (who, &Position(at), own) = *hero;
    // What the hero has stood on before was dropped or left on purpose.
    let is_known = narrator.memory()[at].visited;
    let is_passed_over = is_known
        || level.premises.iter().any(|premises| premises.is_shop && premises.is_kept && premises.holds(at));
    let (reaches, mut room, mut left) = (!own.has(Trait::Levitates), own.capacity - own.load, Vec::new());
    for entity in items.lying_at(at) {
        let Some(&item) = items.get(entity) else { continue };
        let class = content[item.kind].class;
        let name = (!wants.exceptions.is_empty()).then(|| {
            narrator.full_name(&Item { seen: item.seen || !own.has(Trait::Blind), ..item }).to_lowercase()
        });
        let exception = wants
            .exceptions
            .iter()
            .rfind(|(words, _)| name.as_ref().is_some_and(|name| name.contains(words)));
        let is_wanted = exception.map_or(wants.classes.contains(&class), |&(_, is_taken)| is_taken);
        if reaches && ((item.thrown && wants.thrown) || (is_wanted && class == ItemClass::Gold && !is_known))
        {
            agenda.then(MoveItem {
                item: entity,
                to: Whither::Holder(who),
                count: None,
                manner: Manner::Announced,
            });
        } else if reaches && is_wanted && !is_passed_over && item.weight(&content) <= room {
            room -= item.weight(&content);
            take(entity, who, &content, &mut items, &mut agenda);
        } else {
            left.push(entity);
        }
    }
    if let Some(&top) = left.first().filter(|_| reaches || !own.has(Trait::Blind)) {
        agenda.then(NotePile { top, beneath: left.len() - 1 });
    }
}
