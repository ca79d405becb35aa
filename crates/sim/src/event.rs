use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::wardrobe::Look;
use serde::Serialize;

use crate::{Ability, DamageType, Effect, Entry, Id, Move, Scream, Speech};

/// Something that happened. Traces write it under its name in snake case.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Jump,
    DoubleJump,
    Scramble,
    Backflip,
    Dodge {
        direction: Vec3,
    },
    /// The player caught hold of something to climb.
    Climb,
    Flashlight {
        on: bool,
    },
    IdleAnimation {
        name: &'static str,
    },
    Land {
        speed: f32,
    },
    Splash {
        at: Vec3,
    },
    Swat,
    Meow,
    Laser {
        from: Vec3,
        to: Vec3,
        /// Whether something stopped the beam.
        struck: bool,
    },
    Shockwave {
        radius: f32,
    },
    Arc {
        target: Id,
    },
    /// The laser button, with no charge to spend.
    Fizzle,
    Damage {
        target: Id,
        #[serde(rename = "type")]
        damage_type: DamageType,
        amount: f32,
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<Id>,
        ability: &'static str,
    },
    /// A shield took a hit.
    Blocked {
        target: Id,
    },
    EffectBegan {
        target: Id,
        effect: Effect,
    },
    EffectEnded {
        target: Id,
        effect: Effect,
    },
    Mounted {
        target: Id,
    },
    Dismounted {
        target: Id,
    },
    /// A mount jumped or flapped.
    Leapt {
        target: Id,
    },
    Died {
        target: Id,
    },
    Respawned {
        target: Id,
    },
    /// A thing that fell out of the world, or out of its puzzle, is back.
    Returned {
        target: Id,
    },
    Checkpoint {
        target: Id,
    },
    /// The player pressed the use button on something.
    Used {
        target: Id,
    },
    Switched {
        target: Id,
        on: bool,
    },
    WrongOrder {
        target: Id,
    },
    Opened {
        target: Id,
    },
    Closed {
        target: Id,
    },
    Broke {
        target: Id,
    },
    /// A loose prop was knocked, or hit something.
    Clatter {
        target: Id,
        heavy: bool,
    },
    /// A creature noticed the player.
    Alarm {
        target: Id,
    },
    Threw {
        source: Id,
    },
    Splat {
        at: Vec3,
    },
    Took {
        target: Id,
        item: String,
    },
    Regrew {
        target: Id,
    },
    /// A talker has turned up.
    Appeared {
        target: Id,
    },
    Said(Speech),
    Gesture {
        target: Id,
        name: String,
    },
    TalkEnded {
        target: Id,
    },
    Dressed {
        look: Look,
    },
    Scene {
        lines: Vec<String>,
    },
    /// The player walked into a room or a level that has a name.
    Entered {
        name: String,
    },
    Lightning,
    Named {
        name: String,
    },
    /// `count` strays are now in, of `total`.
    Penned {
        target: Id,
        count: usize,
        total: usize,
    },
    Won,
    // Fights
    WindUp {
        source: Id,
    },
    Strike {
        source: Id,
    },
    Feint {
        source: Id,
        to: Vec3,
    },
    Hiss {
        source: Id,
    },
    CallForHelp {
        source: Id,
    },
    /// A cat turned a swat aside.
    Parried {
        target: Id,
    },
    Beaten {
        target: Id,
    },
    // The hunt
    Pounce,
    Bolted {
        target: Id,
    },
    /// A lizard left its tail behind.
    Shed {
        target: Id,
    },
    Charred {
        target: Id,
    },
    Caught {
        target: Id,
        item: String,
    },
    // Life in the valley
    Ate {
        item: String,
    },
    /// Something went in the bag, or would not fit there.
    Gained {
        item: String,
        count: u32,
    },
    BagFull,
    /// Acorns changed paws.
    Paid {
        acorns: i64,
    },
    /// A cat answered the player's meow.
    Answered {
        source: Id,
    },
    /// A cat's friendship grew, or shrank.
    Pleased {
        target: Id,
        by: i32,
    },
    /// The journal has a new entry.
    Noted(Entry),
    /// Word from elsewhere in the valley, which the journal does not keep.
    News(Entry),
    /// The player slept, travelled or was carried home, and it is later now.
    TimePassed,
    /// In a festival's game.
    Scored {
        at: Vec3,
    },
    // Roaches
    Scream {
        cause: Scream,
    },
    TookWing {
        source: Id,
        /// Whether it is coming for the player's mouth.
        charging: bool,
    },
    Touched {
        source: Id,
    },
    /// One flew into the player's mouth, and is spat out again.
    Swallowed {
        source: Id,
    },
    Gag,
    /// The player has gagged once too often, and runs back to the checkpoint.
    Routed,
    Eaten {
        target: Id,
    },
    Saved {
        target: Id,
    },
    // The last fight
    /// The player's block took a blow.
    Guarded {
        ability: &'static str,
    },
    /// The player has no stamina left to block with.
    Winded,
    Roused {
        source: Id,
    },
    /// The wind-up of an ability begins. `desires` are those by which it was chosen.
    Ability {
        source: Id,
        name: Ability,
        target: Id,
        desires: BTreeMap<Ability, f32>,
    },
    /// The wind-up of a snap or a stomp begins.
    Menaced {
        source: Id,
        name: Move,
    },
    /// Any wind-up ends.
    Unleashed {
        source: Id,
        name: Move,
    },
    /// A Charge has stopped.
    Crashed {
        source: Id,
    },
    Phase {
        source: Id,
        phase: u8,
    },
    /// A hiss drew Ninja back, or held up his wind-up.
    Goaded {
        target: Id,
    },
    /// His shell turned a laser aside.
    Glanced {
        target: Id,
    },
    Chant {
        source: Id,
    },
    Spell {
        source: Id,
    },
    SpellBurst {
        at: Vec3,
    },
    Remark {
        source: Id,
        text: &'static str,
    },
    // The Owlwolf and the chimeras
    /// It began to hoot, wind up, swoop, eat or yawn.
    Stirred {
        source: Id,
        state: crate::State,
    },
    Grafted {
        target: Id,
    },
    // The story
    /// A photo added to the field guide.
    Sighted {
        subject: &'static str,
        behaviour: &'static str,
    },
    SparkSpent {
        target: Id,
    },
    Credits,
    SparkRegained,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Timed {
    pub tick: u64,
    #[serde(flatten)]
    pub event: Event,
}

/// What has happened so far in this tick.
#[derive(Resource, Default)]
pub(crate) struct Events(pub Vec<Event>);

impl Events {
    pub fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    /// Whether the cat has made a noise that no wild thing can miss.
    pub fn has_din(&self) -> bool {
        self.0.iter().any(|event| matches!(event, Event::Meow | Event::Laser { .. } | Event::Shockwave { .. }))
    }
}
