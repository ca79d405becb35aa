//! What each event of the simulation looks and sounds like.

use bevy::{ecs::system::SystemParam, prelude::*};
use level::props::{self, ItemSort};
use sim::{Event, Id};

use crate::{
    Game, Happened, Orbit, Show, Sound,
    creatures::Creature,
    effects::{Bolt, BoltKind, Burst},
    scenery::Ripple,
    things::Puppet,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, react.in_set(Show::React));
}

fn react(mut happened: MessageReader<Happened>, mut show: Stagehand) {
    let cat = &Id::from(level::Thing::PLAYER_ID);
    for event in happened.read() {
        match &**event {
            Event::Jump => show.on(cat).sound("jump").gesture("spring").underfoot("dust"),
            Event::DoubleJump => show.on(cat).sound("double_jump").gesture("twirl").underfoot("air"),
            Event::Scramble => show.on(cat).sound("scrabble"),
            Event::Backflip => show.on(cat).gesture("backflip"),
            Event::Land { speed } if *speed > 2.0 => show.on(cat).sound("land").gesture("land").underfoot("dust"),
            Event::Splash { at } => show.at(*at).sound("splash").burst("splash").ripple(),
            Event::Swat => show.on(cat).sound("swat").gesture("swat").bolt(BoltKind::Claws),
            Event::Meow => show.on(cat).sound("meow").gesture("meow"),
            Event::Fizzle => show.on(cat).sound("fizzle").gesture("fizzle").burst("smoke"),
            Event::Laser { to, struck, .. } => {
                show.on(cat).sound("zap").gesture("zap").bolt(BoltKind::Laser { to: *to }).light_eyes().jolt(0.15);
                if *struck { show.at(*to).burst("sparks").burst("smoke") } else { &mut show }
            }
            Event::Shockwave { radius } => {
                let wave = BoltKind::Wave { centre: show.on(cat).spot.middle, radius: *radius };
                show.sound("shockwave").gesture("shockwave").bolt(wave).light_eyes().jolt(0.5)
            }
            Event::Arc { target } => {
                let to = show.on(target).spot.middle;
                show.bolt(BoltKind::Arc { to }).burst("sparks")
            }
            Event::Damage { target, .. } if target.is_player() => show.on(cat).sound("yowl").hurt().jolt(0.6),
            Event::Damage { target, .. } => show.on(target).sound("thump").hurt().jolt(0.2),
            Event::Died { target } if target.is_player() => show.on(cat).sound("faint"),
            Event::Died { target } => show.on(target).sound("squeal").burst("poof"),
            Event::Respawned { target } | Event::Returned { target } => {
                show.on(target).sound("double_jump").burst("poof")
            }
            Event::Checkpoint { target } => show.on(target).sound("checkpoint").burst("twinkle").wobble(),
            Event::Used { target } => show.on(target).wobble().on(cat).gesture("reach"),
            Event::Switched { target, on: true } => show.on(target).wobble().burst("twinkle").everywhere("switch_on"),
            Event::Switched { target, on: false } => show.on(target).sound("switch_off").wobble(),
            Event::WrongOrder { .. } => show.everywhere("wrong"),
            Event::Opened { target } | Event::Closed { target } => show.on(target).everywhere("door").jolt(0.2),
            Event::Broke { target } => show.on(target).sound("smash").burst("splinters").burst("poof").jolt(0.35),
            Event::Clatter { target, heavy: true } => show.on(target).sound("thump").underfoot("dust"),
            Event::Clatter { target, heavy: false } => show.on(target).sound("clatter"),
            Event::Alarm { target } => show.on(target).sound("squeak").gesture("start"),
            Event::Threw { source } => show.on(source).sound("swat"),
            Event::Splat { at } => show.at(*at).sound("splat").burst("crumbs"),
            Event::Took { target, item } => match props::items()[item].sort {
                ItemSort::Food => show.on(target).sound("gulp").burst("twinkle"),
                ItemSort::Keepsake => show.on(target).everywhere("keepsake").burst("twinkle"),
                ItemSort::Coil => show.on(target).everywhere("fanfare").burst("confetti").on(cat).gesture("shockwave"),
            },
            Event::Lightning => {
                show.on(cat).everywhere("thunder").burst("sparks").underfoot("poof").light_eyes().jolt(1.0)
            }
            Event::Named { .. } => show.on(cat).sound("meow").gesture("meow"),
            Event::Land { .. } | Event::Scene { .. } | Event::Entered { .. } | Event::Won => &mut show,
        };
    }
}

/// The thing or the place that the next effects apply to.
#[derive(Default)]
struct Spot {
    id: Option<Id>,
    feet: Vec3,
    middle: Vec3,
}

#[derive(SystemParam)]
struct Stagehand<'w, 's> {
    commands: Commands<'w, 's>,
    game: Res<'w, Game>,
    orbit: ResMut<'w, Orbit>,
    creatures: Query<'w, 's, &'static mut Creature>,
    puppets: Query<'w, 's, &'static mut Puppet>,
    sounds: MessageWriter<'w, Sound>,
    bursts: MessageWriter<'w, Burst>,
    ripples: MessageWriter<'w, Ripple>,
    spot: Local<'s, Spot>,
}

impl Stagehand<'_, '_> {
    fn on(&mut self, id: &Id) -> &mut Self {
        let thing = self.game.now().get(id.as_str()).unwrap_or(self.game.now().player());
        *self.spot = Spot { id: Some(id.clone()), feet: thing.at, middle: thing.middle };
        self
    }

    fn at(&mut self, point: Vec3) -> &mut Self {
        *self.spot = Spot { id: None, feet: point, middle: point };
        self
    }

    fn sound(&mut self, name: &'static str) -> &mut Self {
        self.sounds.write(Sound::at(name, self.spot.middle));
        self
    }

    /// A sound that the player must hear, however far away its cause.
    fn everywhere(&mut self, name: &'static str) -> &mut Self {
        self.sounds.write(Sound::here(name));
        self
    }

    fn burst(&mut self, name: &'static str) -> &mut Self {
        self.bursts.write(Burst { name, at: self.spot.middle });
        self
    }

    fn underfoot(&mut self, name: &'static str) -> &mut Self {
        self.bursts.write(Burst { name, at: self.spot.feet });
        self
    }

    fn ripple(&mut self) -> &mut Self {
        self.ripples.write(Ripple { at: self.spot.feet, radius: 1.5 });
        self
    }

    fn bolt(&mut self, kind: BoltKind) -> &mut Self {
        self.commands.spawn(Bolt::new(kind));
        self
    }

    fn jolt(&mut self, strength: f32) -> &mut Self {
        self.orbit.jolt(strength);
        self
    }

    fn creature(&mut self, change: impl FnOnce(&mut Creature)) -> &mut Self {
        if let Some(mut creature) = self.creatures.iter_mut().find(|it| Some(&it.id) == self.spot.id.as_ref()) {
            change(&mut creature);
        }
        self
    }

    fn gesture(&mut self, name: &str) -> &mut Self {
        self.creature(|creature| creature.animator.gesture(name))
    }

    fn light_eyes(&mut self) -> &mut Self {
        self.creature(|creature| creature.eye_glow = 1.6)
    }

    fn wobble(&mut self) -> &mut Self {
        if let Some(mut puppet) = self.puppets.iter_mut().find(|it| Some(&it.id) == self.spot.id.as_ref()) {
            puppet.wobble = 1.0;
        }
        self
    }

    fn hurt(&mut self) -> &mut Self {
        self.creature(|creature| creature.flash = 1.0).gesture("flinch").wobble().burst("stars")
    }
}
