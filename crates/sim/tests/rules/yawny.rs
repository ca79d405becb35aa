//! The wild Owlwolf, its taming, and the whole way from there to the top of the Anvil.

use glam::{Vec2, Vec3Swizzles, vec3};
use level::{TICK_RATE, grafts::Creation};
use whiskerwatt_sim::{
    Button, Choice, Deed, HealthEvent, ThingState, Verb,
    chimeras::{CHIMERAS, Chimeras, Trust},
    valley::{EntryKind, SavedSpot},
};

use crate::{
    bot::{Bot, meadow},
    chimeras::graft,
};

/// Yawny roosts this far along z from the cat, and looks at it.
fn hollow(hour: u8, z: f32, things: &[&str]) -> Bot {
    let yawny = format!("{{ kind = 'owlwolf', id = 'yawny', at = [0, 0, {z}], facing = 180 }}");
    Bot::in_level(meadow(&format!("hour = {hour}"), &[&[crate::play::CAT, &yawny], things].concat()), 3)
}

impl Bot {
    fn trust(&self) -> Trust {
        self.sim.saved::<Chimeras>().trust
    }

    /// Holds some buttons, and returns the states that Yawny went through.
    fn watch_yawny(&mut self, seconds: u32, down: &[Button]) -> Vec<ThingState> {
        let tick = |_| {
            self.hold(Vec2::ZERO, down);
            self.now.get("yawny").unwrap().state
        };
        let mut states: Vec<_> = (0..seconds * TICK_RATE).map(tick).collect();
        states.dedup();
        states
    }

    /// Crouches where it is until the watching is done, for a minute at most.
    fn spy(&mut self) {
        for _ in 0..60 {
            if self.trust() == Trust::Wild {
                self.watch_yawny(1, &[Button::Crouch]);
            }
        }
    }

    fn approach_until_offered(&mut self, verb: Verb) {
        for _ in 0..30 * TICK_RATE {
            if self.now.prompt() != Some(verb) {
                self.hold(self.towards(self.locate("yawny")), &[]);
            }
        }
        assert_eq!(self.now.prompt(), Some(verb));
    }

    /// Rides straight at a point, until it is this near.
    fn ride_to(&mut self, goal: glam::Vec3, within: f32) {
        for _ in 0..60 * TICK_RATE {
            if self.at().distance(goal) > within {
                self.hold(self.towards(goal), &[]);
            }
        }
        assert!(self.at().distance(goal) <= within, "stuck at {} on the way to {goal}", self.at());
    }
}

#[test]
fn by_day_yawny_sleeps_through_anything_and_by_night_it_hoots_and_swoops_on_what_it_sees() {
    let mut day = hollow(12, 6.0, &[]);
    day.press(Button::Meow);
    assert_eq!(day.watch_yawny(12, &[]), [ThingState::DOZE]);

    let mut night = hollow(23, 6.0, &[]);
    let states = night.watch_yawny(30, &[]);
    assert!(states.windows(3).any(|it| it == [ThingState::HOOT, ThingState::WIND_UP, ThingState::SWOOP]), "{states:?}");
    assert!(night.events.iter().any(|event| matches!(event.get(), Some(HealthEvent::Damage { ability: "swoop", .. }))));
    assert_eq!(night.trust(), Trust::Wild);
}

#[test]
fn it_stalks_a_cat_that_it_only_hears() {
    let [quiet, loud] = [&[][..], &[Button::Meow]].map(|down| {
        let mut bot = hollow(23, -9.0, &[]);
        bot.watch_yawny(1, &[]);
        bot.watch_yawny(3, down).contains(&ThingState::STALK)
    });
    assert!(!quiet && loud);
}

#[test]
fn it_is_watched_from_cover_and_not_from_afar_and_takes_no_purr_or_rider_before_its_meal() {
    let plumes = "{ kind = 'prop', prop = 'owl_plumes', at = [0, 0, 0] }";
    let [mut near, mut far] = [9.0, 20.0].map(|z| hollow(22, z, &[plumes]));
    near.spy();
    far.spy();
    assert_eq!([near.trust(), far.trust()], [Trust::Watched, Trust::Wild]);
    for _ in 0..8 * TICK_RATE {
        near.hold(near.towards(near.locate("yawny")), &[]);
        assert_eq!(near.now.prompt(), None);
    }
}

/// A player who has tamed Yawny, and is still in the hollow.
pub fn tamed() -> Bot {
    // The roach's parts come from the farmhouse, whose own play-through wins them.
    let mut bot = crate::farmhouse::won();
    bot.choose(Choice::Chapter("valley/hollow".into()));
    bot.hunt();
    bot.go(|bot| bot.locate("hollow"), 1.0);
    bot.go(|bot| bot.locate("yawny"), 3.0);
    bot.approach_until_offered(Verb::AwaitNight);
    bot.press(Button::Interact);
    bot.wait(2.0);
    let plumes = vec3(68.9, 0.0, -133.0);
    (0..6 * TICK_RATE).for_each(|_| bot.hold((plumes - bot.at()).xz().clamp_length_max(1.0), &[Button::Crouch]));
    bot.spy();
    bot.approach_until_offered(Verb::Offer);
    bot.press(Button::Interact);
    bot.approach_until_offered(Verb::Purr);
    bot.watch_yawny(2, &[Button::Interact]);
    assert_eq!(bot.watch_yawny(9, &[]), [ThingState::DROWSE], "half a purr does nothing");
    assert_eq!(bot.watch_yawny(9, &[Button::Interact]), [ThingState::DROWSE, ThingState::YAWN, ThingState::DOZE]);
    assert!([EntryKind::Watched, EntryKind::Fed, EntryKind::Tamed].iter().all(|what| bot.has_noted(*what)));
    bot
}

#[test]
fn a_cat_tames_yawny_grafts_a_chimera_saves_loads_and_rides_it_up_the_needle_and_over_to_the_anvil() {
    let mut bot = tamed();
    let wish = |parts| Choice::Do(Deed::Graft(Creation { name: " Señor {Bits} ".into(), parts: graft(parts) }));
    bot.choose(wish(&["roach_legs"]));
    assert_eq!(bot.now.get("chimera").unwrap().state, ThingState::AWAY, "there is no grafting away from the bench");
    bot.go(|bot| bot.locate("bench"), 1.6);
    assert_eq!(bot.now.prompt(), Some(Verb::Graft));
    bot.choose(wish(&["turtle_shell"]));
    assert_eq!(bot.now.get("chimera").unwrap().state, ThingState::AWAY, "or of a part that has not been found");
    bot.choose(wish(&["roach_legs", "roach_arms", "wolf_head"]));
    let made = bot.now.get("chimera").unwrap().appearance().unwrap().clone();
    assert_eq!(made.name.as_deref(), Some("Señor {Bits}"));

    bot.go(|_| vec3(63.0, 0.0, -142.0), 1.0);
    bot.save_and_load();
    bot.wait(0.5);
    bot.press(Button::Meow);
    assert_eq!(bot.now.get("chimera").unwrap().appearance(), Some(&made));
    bot.go(|bot| bot.locate("chimera"), 0.8);
    bot.press(Button::Interact);
    let saddle = glam::Vec3::Y * CHIMERAS.chimera.stats.saddle;
    for top in ["needle_top", "anvil_top"] {
        bot.ride_to(bot.locate(top) + saddle, 0.6);
        bot.wait(1.0);
        assert!(bot.life().found.contains(top), "{top}");
        let saved_at = bot.sim.save().unwrap().get::<SavedSpot>().unwrap().at;
        assert!(saved_at.distance(bot.at()) < 3.0, "a save keeps the ride to {top}");
    }
    bot.press(Button::Interact);
    bot.wait(1.0);
    (0..TICK_RATE).for_each(|_| bot.hold((bot.locate("spare_moon") - bot.at()).xz().clamp_length_max(1.0), &[]));
    bot.press(Button::Interact);
    assert!(bot.sim.progress().has("spare_moon"));
}

#[test]
fn no_ground_is_high_enough_to_glide_from_to_the_top_of_the_needle() {
    let bot = Bot::in_valley(0);
    let stats = &CHIMERAS.chimera.stats;
    let sink = level::grafts::parts().iter().filter_map(|part| part.gift.glide_sink).fold(f32::MAX, f32::min);
    // The best that is not a climber: every flap at the greatest height, and then the flattest glide.
    let (flaps, slope) = (2.0 * (stats.jump_height + 0.7), sink / stats.air_speed);
    let top = bot.locate("needle_top");
    let terrain = bot.sim.level().terrain.as_ref().unwrap();
    for cell in level::terrain::grid(glam::IVec2::splat(-260), glam::IVec2::splat(260)).map(|it| it.as_vec2()) {
        if !terrain.is_on_rim(cell) {
            let ground = terrain.ground(cell);
            assert!(ground.y + flaps - (top.xz().distance(cell) - 2.0) * slope < top.y, "{ground}");
        }
    }
}
