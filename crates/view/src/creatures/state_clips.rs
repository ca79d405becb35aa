//! Which clip shows each state.

use game::names::{ClipId, clips};
use sim::{Blow, Move, State, Tell, ThingState, Threat};

use crate::kinds::is_stray;

/// The clip of `content/clips/` for each state.
pub(super) fn clip(thing: &ThingState, speed: f32) -> ClipId {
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
        State::Approach if thing.target.is_some() && speed < 2.0 => clips::SQUARE_UP,
        State::Attack => match thing.tell {
            Some(Tell { blow: Blow::Swipe, wound: ..1.0, .. }) => clips::WIND_UP,
            Some(Tell { blow: Blow::Spring, wound: ..1.0, .. }) => clips::COIL,
            Some(Tell { blow: Blow::Swipe, .. }) => clips::STRIKE,
            Some(Tell { blow: Blow::Spring, .. }) => clips::LEAP,
            None => clips::STUNNED,
        },
        State::Feint => clips::FEINT,
        State::Hiss => clips::HISS,
        State::Call => clips::YOWL,
        State::Limp if is_still => clips::GROOM,
        State::Limp => clips::LIMP,
        State::Wiggle => clips::WIGGLE,
        State::Pounce => clips::LEAP,
        State::Talk if is_folk => clips::IDLE,
        State::Follow if is_still => clips::CONTENT,
        State::Walk | State::Run | State::Patrol | State::Approach | State::Follow => clips::MOVING,
        State::Yield => clips::GIVE_WAY,
        State::Wander => clips::STROLL,
        State::Flee => clips::BOLT,
        State::Wary => clips::WARY,
        State::Return => clips::TRUDGE,
        State::Penned if is_still => {
            [clips::CONTENT, clips::LOAF, clips::CONTENT][thing.precedence.unwrap_or(0) as usize % 3]
        }
        State::Penned | State::Tempted => clips::PRANCE,
        State::Chase if is_stray(thing) || is_folk => clips::POUNCE,
        State::Crouch => clips::CROUCH,
        State::Jump => clips::JUMP,
        State::DoubleJump | State::Backflip => clips::TUCK,
        State::Fall => clips::FALL,
        State::Scramble => clips::SCRAMBLE,
        State::Swim => clips::SWIM,
        State::Sit => thing.pastime.and_then(ClipId::named).unwrap_or(clips::SIT),
        State::Knead => clips::KNEAD,
        State::Roll => clips::ROLL,
        State::Dodge => clips::DODGE,
        State::Climb => clips::CLIMB,
        State::Ride => clips::RIDE,
        State::Talk => clips::TALK,
        State::Fly => clips::FLY,
        State::Nap | State::Doze => clips::NAP,
        State::Struck => clips::STRUCK,
        State::Dazed => clips::DAZED,
        State::Dead => clips::DEAD,
        State::Worship => clips::WORSHIP,
        State::Chase => clips::CHASE,
        State::Search => clips::SEARCH,
        State::Bite => clips::BITE,
        State::Throw => clips::THROW,
        State::Stunned => clips::STUNNED,
        State::Block => clips::BRACE,
        State::Lick => clips::LICK,
        State::Purr => clips::PURR,
        State::Cast => clips::CONJURE,
        State::Hide if is_still => clips::COWER,
        State::Hide | State::Avoid => clips::SCURRY,
        State::Reposition => clips::MOVING,
        State::Down => clips::SWOON,
        _ => clips::IDLE,
    }
}

fn of_ninja(state: State, threat: Option<Threat>) -> ClipId {
    match (state, threat.map(|threat| (threat.name, threat.wound < 1.0))) {
        (State::Dead, _) => clips::NINJA_SULK,
        (State::Doze, _) => clips::BROOD,
        (State::Chase, _) => clips::MOVING,
        (State::Stunned, _) => clips::REEL,
        (State::Charge, _) => clips::BARREL,
        (State::Rumble, _) => clips::SLAM,
        (_, Some((Move::Charge, _))) => clips::CHARGE_WIND_UP,
        (_, Some((Move::Rumble, _))) => clips::RUMBLE_WIND_UP,
        (_, Some((Move::Snap, true))) => clips::SNAP_WIND_UP,
        (_, Some((Move::Snap, false))) => clips::SNAP,
        (_, Some((Move::Stomp, true))) => clips::STOMP_WIND_UP,
        (_, Some((Move::Stomp, false))) => clips::STOMP,
        (_, None) => clips::IDLE,
    }
}

/// In any other state it does as other mounts do.
fn of_graft(state: State) -> Option<ClipId> {
    Some(match state {
        State::Doze => clips::ROOST,
        State::Prowl => clips::PROWL,
        State::Stalk => clips::STALK_LOW,
        State::Hoot => clips::HOOT,
        State::WindUp => clips::MANTLE,
        State::Swoop => clips::SWOOP,
        State::Eat => clips::DEVOUR,
        State::Drowse => clips::DROWSE,
        State::Yawn => clips::GREAT_YAWN,
        State::Climb => clips::SCALE_WALL,
        _ => return None,
    })
}

fn of_prey(prey: &ThingState) -> ClipId {
    match prey.state {
        State::Wander => clips::MOVING,
        State::Wary => clips::WATCH,
        State::Flee => clips::BOLT,
        State::Fly => clips::FLY,
        State::Climb => clips::CLIMB,
        State::Stunned => clips::STUNNED,
        _ => clips::GRAZE,
    }
}
