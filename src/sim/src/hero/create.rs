//! The start of a game.

use gehennom_content::{Attribute, ItemClass, KitItem, Occasion, Proficiency, Temper};
use gehennom_view::{Burden, Stairs};

use super::attributes::roll_attributes;
use super::{BaseAttributes, Energy, Experience, Footprints, GainLevel, Nutrition, Skills, Spells, Training};
use crate::Plan;
use crate::creature::{Conditions, Intrinsics};
use crate::gods::Piety;
use crate::items::{Discoveries, NewItem, Whither, roll_kit_to_suit};
use crate::journey::Conducts;
use crate::levelgen::{Greet, arena};
use crate::monsters::SpawnMonster;
use crate::prelude::*;
use crate::report::Report;
use crate::senses::Look;
use crate::triggers::{HappenToAll, announce, announce_gear};
use crate::turn::{Movement, Speed, Tally};
use crate::world::{ChangeLevel, Dungeon, Landing};

pub(super) fn plugin(app: &mut App) {
    app.add_step(begin).add_step(outfit).add_step(welcome);
}

step! { Begin }

fn begin(
    _: InRef<Begin>,
    mut commands: Commands,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    mut rng: ResMut<Rng>,
    mut uids: ResMut<Uids>,
    mut agenda: ResMut<Agenda>,
    mut dungeon: ResMut<Dungeon>,
    mut discoveries: ResMut<Discoveries>,
    mut report: ResMut<Report>,
    mut tally: ResMut<Tally>,
) {
    let (role, race, scenario, seed) =
        (&content[plan.role], &content[plan.race], &content[plan.scenario], plan.setup.seed);
    *dungeon = Dungeon::new(&content, scenario, plan.role, seed);
    commands.insert_resource(Conducts::unbroken());
    *discoveries = Discoveries::shuffled(&content, seed);
    report.imagination = Rng::stream(seed, "imagination");
    let Some(start) = dungeon.resolve(scenario.start) else { return };
    commands.insert_resource(arena(start));

    let veteran = scenario.veteran.as_ref();
    let kit = match veteran {
        Some(veteran) => {
            let is_book = |item| match item {
                KitItem::Is(kind) => content[kind].class == ItemClass::Spellbook,
                KitItem::Any(class) => class == ItemClass::Spellbook,
            };
            veteran.kit.iter().chain(role.kit.iter().filter(|entry| is_book(entry.item))).cloned().collect()
        }
        None => [&role.kit[..], &race.kit].concat(),
    };
    let suits = |kind: &ItemKind| {
        let is_inborn = |granted| race.intrinsics.contains(&(1, granted));
        kind.spell.as_ref().is_none_or(|spell| role.skill_caps.contains_key(&spell.school))
            && kind.wear.as_ref().is_none_or(|wear| !wear.grants.iter().any(is_inborn))
    };
    let mut kit = roll_kit_to_suit(&content, &kit, &suits, &mut rng);
    for item in kit.iter_mut().filter(|_| veteran.is_none()) {
        item.kind = race.gear.get(&item.kind).copied().unwrap_or(item.kind);
    }
    tally.starting_gold = kit
        .iter()
        .filter(|item| item.kind == content.rules().gold)
        .fold(0, |sum, gold| gold.count.saturating_add(sum));
    let (mut skills, mut spells) = (Skills::default(), Spells::default());
    let arms = kit.iter().map(|item| &content[item.kind]).filter(|kind| kind.class != ItemClass::Stone);
    let weapon_skills = arms.filter_map(|kind| Some(kind.weapon.as_ref()?.skill));
    for skill in weapon_skills.chain(role.trained.iter().copied()) {
        skills.start_at(skill, if veteran.is_some() { Proficiency::Skilled } else { Proficiency::Basic });
    }
    for item in &kit {
        discoveries.learn(item.kind);
        if content[item.kind].spell.is_some() {
            spells.learn(item.kind, 1);
        }
    }

    let hp = i32::from(role.hp.start)
        + i32::from(race.hp.start)
        + veteran.map_or(0, |veteran| veteran.bonus_hp.into());
    let energy = (rng.roll(role.energy.start) + i32::from(race.start_energy)).max(0);
    let hero = Hero {
        name: plan.name.clone(),
        role: plan.role,
        race: plan.race,
        gender: plan.gender,
        alignment: plan.alignment,
    };
    let who = commands
        .spawn((
            (Uid(uids.issue()), hero, Position(Pos::NOWHERE), Rank(1), Health::full(hp), Speed(race.speed)),
            (Movement { points: content.rules().speed.move_cost.into() }, Conditions::default()),
            Intrinsics(veteran.map_or(Traits::empty(), |veteran| veteran.intrinsics)),
            (BaseAttributes(roll_attributes(role, race, &mut rng)), Energy { now: energy, max: energy }),
            (Experience::default(), Nutrition::default(), Footprints::default(), skills, spells),
            (Training::default(), Piety::new(role.alignment_record, content.rules().prayer.first_timeout)),
        ))
        .id();
    agenda.then(Refresh { who }).then(Look);
    let lamp = kit.iter().position(|item| veteran.is_some() && content[item.kind].lamp.is_some());
    for (index, item) in kit.into_iter().enumerate() {
        let item =
            Item { seen: true, knows_blessing: true, knows_figures: true, lit: lamp == Some(index), ..item };
        agenda.then(NewItem { item, to: Whither::Holder(who) });
    }
    for _ in 1..veteran.map_or(1, |veteran| veteran.level) {
        agenda.then(GainLevel { target: who });
    }
    let landing = if scenario.goal.is_some() { Landing::FarEnd } else { Landing::Stairs(Stairs::Up) };
    agenda.then(Outfit).then(ChangeLevel::with_followers(start, landing)).then(Welcome);
}

step! {
    /// Raises Strength, then Constitution, until the kit can be carried.
    Outfit
}

fn outfit(
    _: InRef<Outfit>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties, &mut BaseAttributes)>,
) {
    let (who, hero, properties, mut base) = hero.into_inner();
    let can_rise = |attribute: &Attribute| base.0[*attribute] < content[hero.race].attribute_caps[*attribute];
    if properties.burden > Burden::Unencumbered
        && let Some(attribute) = [Attribute::Strength, Attribute::Constitution].into_iter().find(can_rise)
    {
        base.0[attribute] += 1;
        agenda.then(Refresh { who }).then(Outfit);
    }
}

step! { Welcome }

fn welcome(
    _: InRef<Welcome>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut report: ResMut<Report>,
    items: Items,
    hero: Single<(Entity, &Position), With<Hero>>,
) {
    let (role, scenario) = (&content[plan.role], &content[plan.scenario]);
    // What was said while the hero was being put together is not part of the story.
    report.view.messages.clear();
    report.view.history.clear();
    if let Some(pet) = rng.pick(&role.pets).filter(|_| !plan.setup.no_pet && scenario.veteran.is_none()) {
        agenda.then(SpawnMonster::of(pet, hero.1.0, Some(Temper::Tame)));
    }
    let (name, alignment, race, god) =
        (&plan.name, plan.alignment, &content[plan.race].name, role.gods.of(plan.alignment));
    agenda.tell(
        Tone::Good,
        format!("Welcome, {name}, {alignment} {race} {} in the service of {god}.", role.name),
    );
    announce(&mut agenda, &content, Occasion::Begin, hero.0, Entity::PLACEHOLDER);
    for (_, item) in items.held_by(hero.0) {
        announce_gear(&mut agenda, &content, hero.0, item, Occasion::Equip);
    }
    agenda.then_any(scenario.goal.is_none().then(|| Greet.into()));
    agenda.then(HappenToAll { occasion: Occasion::EnterLevel });
}
