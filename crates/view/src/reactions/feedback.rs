//! The sounds, bursts and gestures that an event can set off, as words to chain.

use bevy::{ecs::system::SystemParam, prelude::*};
use game::{
    Game,
    names::{BurstId, ClipId, SoundId, clips},
};
use level::Kind;
use sim::{DamageType, Id};

use super::table::{MountSounds, REACTIONS};
use crate::{
    Orbit, Sound,
    creatures::Creature,
    effects::Ripple,
    effects::{Bolt, BoltKind, Burst},
    things::ThingModel,
};

/// The thing or the place that the next effects apply to.
#[derive(Default)]
struct Spot {
    id: Option<Id>,
    feet: Vec3,
    middle: Vec3,
}

#[derive(SystemParam)]
pub(crate) struct Feedback<'w, 's> {
    commands: Commands<'w, 's>,
    pub game: Res<'w, Game>,
    dust_bunnies: Res<'w, crate::DustBunnies>,
    orbit: ResMut<'w, Orbit>,
    creatures: Query<'w, 's, &'static mut Creature>,
    models: Query<'w, 's, &'static mut ThingModel>,
    sounds: MessageWriter<'w, Sound>,
    jolts: MessageWriter<'w, super::Jolt>,
    bursts: MessageWriter<'w, Burst>,
    ripples: MessageWriter<'w, Ripple>,
    spot: Local<'s, Spot>,
}

impl Feedback<'_, '_> {
    pub fn on(&mut self, id: &Id) -> &mut Self {
        let thing = self.game.now().get(id.as_str()).unwrap_or(self.game.now().player());
        *self.spot = Spot { id: Some(id.clone()), feet: thing.at, middle: thing.middle };
        self
    }

    pub fn on_player(&mut self) -> &mut Self {
        self.on(&Id::from(level::Thing::PLAYER_ID))
    }

    pub fn at(&mut self, point: Vec3) -> &mut Self {
        *self.spot = Spot { id: None, feet: point, middle: point };
        self
    }

    pub fn sound(&mut self, name: SoundId) -> &mut Self {
        self.sounds.write(Sound::at(name, self.spot.middle));
        self
    }

    /// One that a level or a prop names, so many semitones up.
    pub fn note(&mut self, name: Option<&String>, semitones: f32) -> &mut Self {
        let sound = name.and_then(|name| SoundId::named(name));
        self.sounds.write_batch(sound.map(|name| Sound::at(name, self.spot.middle).transposed(semitones)));
        self
    }

    /// One that a level names.
    pub fn named_burst(&mut self, name: Option<&String>) -> &mut Self {
        self.with(name.and_then(|name| BurstId::named(name)), Self::burst)
    }

    /// The thing's prop, if it is a loose one.
    pub fn loose_prop(&self, id: &Id) -> Option<&'static level::props::Prop> {
        self.game.level().own.prop(self.game.now().get(id.as_str())?.part::<sim::LooseStatus>()?.prop)
    }

    /// A sound that the player must hear, however far away its cause.
    pub fn everywhere(&mut self, name: SoundId) -> &mut Self {
        self.sounds.write(Sound::here(name));
        self
    }

    pub fn burst(&mut self, name: BurstId) -> &mut Self {
        self.bursts.write(Burst { name, at: self.spot.middle });
        self
    }

    pub fn underfoot(&mut self, name: BurstId) -> &mut Self {
        self.bursts.write(Burst { name, at: self.spot.feet });
        self
    }

    pub fn ripple(&mut self) -> &mut Self {
        self.ripples.write(Ripple { at: self.spot.feet, radius: 1.5 });
        self
    }

    pub fn bolt(&mut self, kind: BoltKind) -> &mut Self {
        self.commands.spawn(Bolt::new(kind));
        self
    }

    pub fn jolt(&mut self, strength: f32) -> &mut Self {
        self.orbit.jolt(strength);
        self.jolts.write(super::Jolt(strength));
        self
    }

    fn creature(&mut self, change: impl FnOnce(&mut Creature)) -> &mut Self {
        if let Some(mut creature) = self.creatures.iter_mut().find(|it| Some(&it.id) == self.spot.id.as_ref()) {
            change(&mut creature);
        }
        self
    }

    pub fn gesture(&mut self, name: ClipId) -> &mut Self {
        self.creature(|creature| creature.animator.gesture(name.name()))
    }

    pub fn light_eyes(&mut self) -> &mut Self {
        self.creature(|creature| creature.eye_glow = 1.6)
    }

    pub fn wobble(&mut self) -> &mut Self {
        if let Some(mut model) = self.models.iter_mut().find(|it| Some(&it.id) == self.spot.id.as_ref()) {
            model.wobble = 1.0;
        }
        self
    }

    pub fn flash(&mut self, strength: f32) -> &mut Self {
        self.creature(|creature| creature.flash = strength)
    }

    pub fn hurt(&mut self, damage: DamageType) -> &mut Self {
        let wound = &REACTIONS.damage[&damage];
        self.flash(1.0).gesture(wound.gesture).sound(wound.sound).burst(wound.burst).wobble()
    }

    pub fn middle(&self) -> Vec3 {
        self.spot.middle
    }

    pub fn is(&self, id: &Id, fits: fn(&Kind) -> bool) -> bool {
        self.game.kind_of(id.as_str()).is_some_and(fits)
    }

    /// The voice of the thing's body, if it has one of its own.
    pub fn cry(&self) -> Option<SoundId> {
        let body = self.game.now().get(self.spot.id.as_ref()?.as_str())?.appearance()?.body;
        REACTIONS.cries.get(body).copied()
    }

    pub fn has_dust_bunnies(&self) -> bool {
        self.dust_bunnies.0
    }

    /// The noises of the thing, if it is a mount.
    pub fn calls(&self, id: &Id) -> Option<&'static MountSounds> {
        match self.game.kind_of(id.as_str())? {
            Kind::Mount(mount) => Some(&REACTIONS.mounts[&mount.species]),
            Kind::Owlwolf(_) => Some(&REACTIONS.owlwolf),
            Kind::Chimera(_) => Some(&REACTIONS.chimera),
            _ => None,
        }
    }

    /// The player's hop that goes along `direction`.
    pub fn hop(&mut self, direction: Vec3) -> &mut Self {
        match level::turn_between(self.game.now().player().facing, level::facing_of(direction)) {
            -45.0..45.0 => self.gesture(clips::HOP_AHEAD),
            45.0..135.0 => self.gesture(clips::HOP_LEFT),
            -135.0..-45.0 => self.gesture(clips::HOP_RIGHT),
            _ => self.gesture(clips::HOP_BACK),
        }
    }

    /// Does something with a value, if there is one.
    pub fn with<T>(&mut self, value: Option<T>, act: impl FnOnce(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => act(self, value),
            None => self,
        }
    }
}
