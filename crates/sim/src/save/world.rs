//! From a game in progress to a save, and back.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use level::{FileError, Level, Thing};

use super::{Identity, Save, SavedCat, SavedPlace, SavedStory, Underway, Visit, lasting};
use crate::{
    Progress, Sim,
    effects::Effects,
    health::Health,
    herding::SavedRound,
    player::{self, Activity, Charge, Refuges},
    spawn,
    things::{Place, Roster},
    tuning::TUNING,
};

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
        let Visit { checkpoint, changed } = Visit::of(&self.world);
        let harmless = effects.seconds_left().into_iter().filter(|(effect, _)| !TUNING.effects[effect].harms());
        let Progress {
            name,
            look,
            items,
            learned,
            scenes,
            memory,
            visits,
            best_times,
            mut life,
            chimeras,
            guide,
            ticks_played,
            won: _,
        } = self.progress().clone();
        let Place { at, facing } = refuges.last_footing;
        life.spot = (self.level().calendar.is_some() && !fainted).then_some((at, facing));
        Some(Save {
            format: Save::FORMAT,
            identity: Identity::default(),
            saved_at: None,
            ticks_played,
            cat: SavedCat {
                name,
                look,
                health: if fainted { health.most } else { health.points },
                charge: entity(Thing::PLAYER_ID)?.get::<Charge>().map_or(0.0, |charge| charge.shots),
                effects: harmless.collect(),
            },
            place: SavedPlace { level: self.level().built_in.clone()?, checkpoint, changed },
            elsewhere: visits,
            underway: Underway::of(&self.world),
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
        let round = save.underway.round.clone();
        let level = if let Some(round) = &round { level.played_as(round.herder) } else { level };
        let mut world = spawn::world(Arc::new(level), save.progress());
        world.run_system_once_with(lasting::restore, &save.place.changed).expect("every world has solids");
        // It does not run in a level that is no longer a field.
        round.into_iter().for_each(|round| _ = world.run_system_once_with(SavedRound::restore, round));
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
        save.underway.restore_in_valley(&mut world);
        Self::of(world, save.ticks_played)
    }
}
