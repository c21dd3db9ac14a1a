//! What the hero has managed without.

use enumset::{EnumSet, EnumSetType};

use crate::monsters::Annals;
use crate::prelude::*;
use crate::steps::Step;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Conducts>("conducts").add_step(lapse).add_step(list_conducts);
}

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Conduct {
    Foodless,
    Vegetarian,
    Atheist,
    Weaponless,
    Illiterate,
    OwnShape,
    OwnThings,
    Wishless,
    ArtifactWishless,
}

/// Those that are still kept. A game that began before they were counted has none.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Conducts(EnumSet<Conduct>);

impl Conducts {
    pub fn unbroken() -> Self {
        Self(EnumSet::all())
    }

    pub fn lines(&self, annals: &Annals) -> Vec<Text> {
        let kept = self.0.iter().filter_map(|conduct| {
            Some(match conduct {
                Conduct::Foodless => "Foodless: you have eaten nothing.",
                Conduct::Vegetarian if !self.0.contains(Conduct::Foodless) => {
                    "Vegetarian: you have eaten no meat."
                }
                Conduct::Atheist => "Atheist: you have had no dealings with gods or altars.",
                Conduct::Weaponless => "Weaponless: you have never hit with a wielded weapon.",
                Conduct::Illiterate => "Illiterate: you have read and written nothing.",
                Conduct::OwnShape => "You have never changed your form.",
                Conduct::OwnThings => "You have never polymorphed an item.",
                Conduct::Wishless => "Wishless: you have wished for nothing.",
                Conduct::ArtifactWishless if !self.0.contains(Conduct::Wishless) => {
                    "You have wished for no artifact."
                }
                Conduct::Vegetarian | Conduct::ArtifactWishless => return None,
            })
        });
        let pacifist = annals.kills.is_empty().then_some("Pacifist: you have killed nothing.");
        let merciful = annals.genocided.is_empty().then_some("You have wiped out no species.");
        let lines: Vec<_> = kept.chain(pacifist).chain(merciful).map(Text::from).collect();
        if lines.is_empty() { vec!["You have done whatever it took.".into()] } else { lines }
    }
}

step! { Lapse { conduct: Conduct } }

impl From<Conduct> for Step {
    fn from(conduct: Conduct) -> Self {
        Lapse { conduct }.into()
    }
}

fn lapse(step: InRef<Lapse>, mut conducts: ResMut<Conducts>) {
    conducts.0 -= step.conduct;
}

step! { ListConducts }

fn list_conducts(
    _: InRef<ListConducts>,
    conducts: Res<Conducts>,
    annals: Res<Annals>,
    mut narrator: Narrator,
) {
    narrator.page("Conduct", conducts.lines(&annals));
}
