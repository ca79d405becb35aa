//! Hens, ducks, sheep and the rest. Each potters about its home, and answers the cat as `content/animals.toml` says.

mod answers;
mod motion;
mod tuning;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Material, Volume,
    animals::{self, Answer, Species},
    kinds::{self, Poke},
};

use crate::{
    engine::{
        Carrier, Countdown, Creature, HitSphere, Id, Phase, Physics, Registry, Setup, ThingBuilder, ThingState,
        Velocity, declare_events, declare_states,
    },
    features::machines::Supply,
    mechanics::{Appearance, Pokable, SharedAppearance, Sort},
};

declare_states! {
    /// Under the water, or in its shell.
    LURK = "lurk",
}

declare_events! {
    pub enum AnimalEvent {
        /// Without a `poke`, the cat has only come too close.
        Reacted {
            source: Id,
            #[serde(skip_serializing_if = "Option::is_none")]
            poke: Option<Poke>,
            answer: Answer,
        },
        /// It has called, for no reason.
        Cried { source: Id },
        Butted { source: Id, target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .kind(spawn)
        .setup(Setup::Machines, answers::follow_switches)
        .systems(Phase::CreaturesThink, (answers::follow_switches, answers::notice_the_cat))
        .systems(Phase::CreaturesMove, (motion::move_animals, motion::move_backs))
        .describe(|animal: &Animal, thing, _| {
            thing.add(AnimalStatus { species: animal.name, is_afloat: animal.is_afloat })
        });
}

/// An animal's part of a snapshot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AnimalStatus {
    pub species: &'static str,
    pub is_afloat: bool,
}

#[derive(Component)]
pub(crate) struct Animal {
    name: &'static str,
    species: &'static Species,
    height: f32,
    home: Vec3,
    home_radius: f32,
    supply: Supply,
    /// The switches that move its home, and where to.
    move_house: Option<(Vec<Entity>, Vec3)>,
    /// Whether its home is off the ground. `None` until it first looks.
    is_perched: Option<bool>,
    is_afloat: bool,
    /// Degrees round whatever it chases at which it stops, so that a flock does not stand in one spot.
    side: f32,
    plan: Plan,
    /// The time that the plan has left.
    left: Countdown,
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Graze,
    Wander {
        to: Vec3,
    },
    /// `at` is where it goes, or for what it does on the spot, where it began.
    Answer {
        answer: Answer,
        at: Vec3,
        seconds: f32,
    },
}

fn spawn(builder: &mut ThingBuilder, fields: &kinds::Animal) {
    /// Metres. A cat cannot walk through an animal this tall, and can stand on its back.
    const BULKY: f32 = 0.8;
    let (name, species) = animals::all().get_key_value(&fields.species).expect("a species is checked on loading");
    let (height, number) =
        (species.height * fields.scale, builder.level.index_of(&builder.thing.id).unwrap_or_default());
    let switches = builder.entities_of(&fields.moves_with);
    let animal = Animal {
        name,
        species,
        height,
        home: builder.thing.at,
        home_radius: fields.home_radius.unwrap_or(species.home_radius),
        supply: Supply::of(builder, &fields.power),
        move_house: (!switches.is_empty()).then(|| (switches, builder.thing.offset(fields.by))),
        is_perched: None,
        is_afloat: false,
        side: number as f32 * 137.5,
        plan: Plan::Graze,
        left: Countdown(1.0 + (number % 7) as f32 / 2.0),
    };
    let appearance = Appearance { body: &species.body, size: species.scale * fields.scale, ..Appearance::default() };
    let body =
        (Creature, Pokable, Velocity::default(), HitSphere::standing(height), SharedAppearance(Arc::new(appearance)));
    builder.insert((animal, Sort(name), body, ThingState::GRAZE)).sleeps();
    if height > BULKY && !species.swims {
        let (back, owner) = (Vec3::new(0.27, 0.86, 0.5) * height, builder.entity.id());
        let corners = Volume::between(-back.with_y(-0.3 * height), back).corners().into();
        let collider =
            builder.entity.resource_mut::<Physics>().add_moving([corners].into_iter(), Material::Carpet, owner);
        collider.into_iter().for_each(|collider| _ = builder.insert((collider, Carrier::default())));
    }
}
