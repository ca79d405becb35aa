//! Which clip shows each state.

use sim::{Blow, Move, State, Tell, ThingState, Threat};

use crate::herding::is_stray;

/// The clip of `content/clips/` for each state.
pub(super) fn clip(thing: &ThingState, speed: f32) -> &'static str {
    let is_still = speed < 0.2;
    if thing.alertness.is_some() {
        return of_prey(thing);
    }
    if let Some(resolve) = thing.resolve {
        return of_ninja(thing.state, resolve.threat);
    }
    if let Some(clip) = thing.graft().and(of_graft(thing.state)) {
        return clip;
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
        State::Block => "brace",
        State::Lick => "lick",
        State::Purr => "purr",
        State::Cast => "conjure",
        State::Hide if is_still => "cower",
        State::Hide | State::Avoid => "scurry",
        State::Reposition => "moving",
        State::Down => "swoon",
        _ => "idle",
    }
}

fn of_ninja(state: State, threat: Option<Threat>) -> &'static str {
    match (state, threat.map(|threat| (threat.name, threat.wound < 1.0))) {
        (State::Dead, _) => "ninja_sulk",
        (State::Doze, _) => "brood",
        (State::Chase, _) => "moving",
        (State::Stunned, _) => "reel",
        (State::Charge, _) => "barrel",
        (State::Rumble, _) => "slam",
        (_, Some((Move::Charge, _))) => "charge_wind_up",
        (_, Some((Move::Rumble, _))) => "rumble_wind_up",
        (_, Some((Move::Snap, true))) => "snap_wind_up",
        (_, Some((Move::Snap, false))) => "snap",
        (_, Some((Move::Stomp, true))) => "stomp_wind_up",
        (_, Some((Move::Stomp, false))) => "stomp",
        (_, None) => "idle",
    }
}

/// In any other state it does as other mounts do.
fn of_graft(state: State) -> Option<&'static str> {
    Some(match state {
        State::Doze => "roost",
        State::Prowl => "prowl",
        State::Stalk => "stalk_low",
        State::Hoot => "hoot",
        State::WindUp => "mantle",
        State::Swoop => "swoop",
        State::Eat => "devour",
        State::Drowse => "drowse",
        State::Yawn => "great_yawn",
        State::Climb => "scale_wall",
        _ => return None,
    })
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
