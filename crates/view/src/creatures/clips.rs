//! Which clip shows each state.

use sim::{Blow, State, Tell, ThingState};

use crate::herding::is_stray;

/// The clip of `content/clips/` for each state.
pub(super) fn clip(thing: &ThingState, speed: f32) -> &'static str {
    let is_still = speed < 0.2;
    if thing.alertness.is_some() {
        return of_prey(thing);
    }
    let is_folk = thing.guise.is_some();
    match thing.state {
        State::Approach if thing.target.is_some() && speed < 2.0 => "square_up",
        State::Attack => match thing.tell {
            Some(Tell { blow: Blow::Swipe, wound: ..1.0, .. }) => "wind_up",
            Some(Tell { blow: Blow::Spring, wound: ..1.0, .. }) => "coil",
            Some(Tell { blow: Blow::Swipe, .. }) => "strike",
            Some(Tell { blow: Blow::Spring, .. }) => "leap",
            None => "stunned",
        },
        State::Feint => "feint",
        State::Hiss => "hiss",
        State::Call => "yowl",
        State::Limp if is_still => "groom",
        State::Limp => "limp",
        State::Wiggle => "wiggle",
        State::Pounce => "leap",
        State::Talk if is_folk => "idle",
        State::Follow if is_still => "content",
        State::Walk | State::Run | State::Patrol | State::Approach | State::Follow => "moving",
        State::Yield => "give_way",
        State::Wander => "stroll",
        State::Flee => "bolt",
        State::Wary => "wary",
        State::Return => "trudge",
        State::Penned if is_still => ["content", "loaf", "content"][thing.precedence.unwrap_or(0) as usize % 3],
        State::Penned | State::Tempted => "prance",
        State::Chase if is_stray(thing) || is_folk => "pounce",
        State::Crouch => "crouch",
        State::Jump => "jump",
        State::DoubleJump | State::Backflip => "tuck",
        State::Fall => "fall",
        State::Scramble => "scramble",
        State::Swim => "swim",
        State::Sit => thing.pastime.unwrap_or("sit"),
        State::Knead => "knead",
        State::Roll => "roll",
        State::Dodge => "dodge",
        State::Climb => "climb",
        State::Ride => "ride",
        State::Talk => "talk",
        State::Fly => "fly",
        State::Nap | State::Doze => "nap",
        State::Struck => "struck",
        State::Dazed => "dazed",
        State::Dead => "dead",
        State::Worship => "worship",
        State::Chase => "chase",
        State::Search => "search",
        State::Bite => "bite",
        State::Throw => "throw",
        State::Stunned => "stunned",
        _ => "idle",
    }
}

fn of_prey(prey: &ThingState) -> &'static str {
    match prey.state {
        State::Wander => "moving",
        State::Wary => "watch",
        State::Flee => "bolt",
        State::Fly => "fly",
        State::Climb => "climb",
        State::Stunned => "stunned",
        _ => "graze",
    }
}
