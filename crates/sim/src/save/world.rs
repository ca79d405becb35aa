//! From a game in progress to a save, and back.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use level::{FileError, Level, Thing};

use super::{Save, SavedCat, SavedPlace, SavedStory};
use crate::{
    Progress, Sim, State,
    boss::Ninja,
    effects::Effects,
    health::{Breakable, Health},
    machines::{Door, Switch},
    physics::{Collider, Physics},
    pickups::Pickup,
    player::{self, Activity, Charge, Refuges},
    roaches::Food,
    spawn,
    things::{Place, Roster},
    tuning::TUNING,
};

/// The state that a thing keeps for good once it has it.
fn lasting_state(thing: EntityRef) -> Option<State> {
    let switch = thing.get::<Switch>().is_some_and(|switch| switch.time_left().is_none()).then_some(State::On);
    let door = thing.get::<Door>().is_some_and(|door| door.stays_open).then_some(State::Open);
    let coil = thing.get::<Pickup>().is_some_and(Pickup::is_coil).then_some(State::Taken);
    let food = thing.contains::<Food>().then_some(State::Saved);
    let ninja = thing.contains::<Ninja>().then_some(State::Dead);
    switch.or(door).or(coil).or(food).or(ninja).or(thing.contains::<Breakable>().then_some(State::Broken))
}

impl Sim {
    /// `None` in a level from a file, and during the opening.
    pub fn save(&self) -> Option<Save> {
        let entity = |id: &str| Some(self.world.entity(*self.world.resource::<Roster>().0.get(id)?));
        let (activity, refuges, health, effects) =
            entity(Thing::PLAYER_ID)?.get_components::<(&Activity, &Refuges, &Health, &Effects)>().ok()?;
        let fainted = health.points <= 0.0;
        if !activity.is_awake() && !fainted {
            return None;
        }
        let has_changed = |thing: EntityRef| lasting_state(thing).is_some_and(|state| thing.get() == Some(&state));
        let named = self.level().things.iter().filter(|thing| thing.is_named()).map(|thing| &thing.id);
        let harmless = effects.seconds_left().into_iter().filter(|(effect, _)| !TUNING.effects[effect].harms());
        let Progress {
            name,
            look,
            items,
            learned,
            scenes,
            memory,
            best_times,
            mut life,
            chimeras,
            guide,
            ticks_played,
            won: _,
        } = self.progress().clone();
        let Place { at, facing } = refuges.safe_ground;
        life.spot = (self.level().calendar.is_some() && !fainted).then_some((at, facing));
        Some(Save {
            format: Save::FORMAT,
            ticks_played,
            cat: SavedCat {
                name,
                look,
                health: if fainted { health.most } else { health.points },
                charge: entity(Thing::PLAYER_ID)?.get::<Charge>().map_or(0.0, |charge| charge.shots),
                effects: harmless.collect(),
            },
            place: SavedPlace {
                level: self.level().built_in.clone()?,
                checkpoint: refuges.checkpoint_id.as_ref().map(ToString::to_string),
                changed: named.filter(|id| entity(id).is_some_and(has_changed)).cloned().collect(),
            },
            story: SavedStory { items, learned, scenes, memory },
            best_times,
            life,
            chimeras,
            guide,
        })
    }

    /// The cat wakes at its checkpoint, or in the valley where it stood. Ids that the level no longer has are passed over.
    pub fn load(save: &Save) -> Result<Self, FileError> {
        Ok(Self::load_in(Level::built_in(&save.place.level)?, save))
    }

    /// The same, for a caller that has the save's level at hand.
    pub fn load_in(level: Level, save: &Save) -> Self {
        let mut world = spawn::world(Arc::new(level), save.progress());
        for id in &save.place.changed {
            let Some(&entity) = world.resource::<Roster>().0.get(id.as_str()) else { continue };
            let Some(state) = lasting_state(world.entity(entity)) else { continue };
            world.entity_mut(entity).insert(state);
            if let Some(&collider) = world.get::<Collider>(entity).filter(|_| state != State::On) {
                world.resource_mut::<Physics>().set_solid(collider, false);
            }
        }
        let mut cats = world.query_filtered::<(&mut Health, &mut Effects, Option<&mut Charge>), With<Activity>>();
        for (mut health, mut effects, charge) in cats.iter_mut(&mut world) {
            health.points = save.cat.health.min(health.most);
            charge.into_iter().for_each(|mut charge| charge.shots = save.cat.charge.min(TUNING.charge.full));
            for (effect, seconds) in &save.cat.effects {
                effects.apply_for(*effect, seconds.min(TUNING.effects[effect].seconds));
            }
        }
        spawn::begin(&mut world, save.place.checkpoint.as_deref());
        if let Some((at, facing)) = save.life.spot {
            world.run_system_once_with(player::set_down, Place { at, facing }).expect("a level has a player");
        }
        Self::of(world, save.ticks_played)
    }
}
