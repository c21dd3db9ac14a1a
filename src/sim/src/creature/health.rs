use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Health>("health").add_step(heal).add_step(rescue).add_step(sap_health);
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    pub max: i32,
}

impl Health {
    pub const MOST: i32 = 1_000_000;

    pub fn full(max: i32) -> Self {
        Self { hp: max, max }
    }

    pub fn heal(&mut self, amount: i32) {
        self.hp = (self.hp + amount.max(0)).min(self.max);
    }

    /// Low enough for a god to count as major trouble.
    pub fn is_critical(self, level: i32) -> bool {
        self.hp <= 5 || self.hp * (5 + (level + 2) / 8) <= self.max.min(15 * level)
    }

    /// Moves present and maximum HP together, leaving at least 1.
    pub fn grow(&mut self, amount: i32) {
        self.max = (self.max + amount).clamp(1, Self::MOST);
        self.hp = (self.hp + amount).clamp(1, self.max);
    }
}

step! { Heal(target) { amount: i32, raise_max: i32 } }

fn heal(step: InRef<Heal>, mut creatures: Query<&mut Health>) {
    let Some(mut health) = creatures.get_mut(step.target).ok().filter(|health| health.hp > 0) else { return };
    if health.hp + step.amount > health.max {
        health.grow(step.raise_max);
    }
    health.heal(step.amount);
}

step! {
    /// Lowers maximum HP.
    SapHealth(target) { amount: i32 }
}

fn sap_health(step: InRef<SapHealth>, mut creatures: Query<(&mut Health, &Properties)>) {
    if let Ok((mut health, properties)) = creatures.get_mut(step.target)
        && !properties.has(Trait::Invulnerable)
    {
        health.max = (health.max - step.amount).clamp(1, Health::MOST);
        health.hp = health.hp.min(health.max);
    }
}

step! { Rescue(target) }

fn rescue(step: InRef<Rescue>, mut rng: ResMut<Rng>, mut creatures: Query<(&mut Health, &Rank)>) {
    let Some((mut health, rank)) = creatures.get_mut(step.target).ok().filter(|(health, _)| health.hp > 0)
    else {
        return;
    };
    if health.max < 5 * rank.0 + 11 {
        health.grow(rng.die(5));
    }
    *health = Health::full(health.max.max(6));
}
