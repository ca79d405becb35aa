//! Which clip shows each state.

use game::names::{ClipId, clips};
use level::KindName;
use sim::{
    Leaping, ThingKind, ThingSnapshot, ThingState,
    animals::AnimalStatus,
    boss::{Move, NinjaStatus, Threat},
    fighting::{Blow, FighterStatus, Telegraph},
    hunting::PreyStatus,
};

/// The clip of `content/clips/` for each state.
pub(super) fn clip(thing: &ThingSnapshot, speed: f32) -> ClipId {
    let is_still = speed < 0.2;
    if thing.has::<PreyStatus>() {
        return of_prey(thing);
    }
    if let Some(ninja) = thing.part::<NinjaStatus>() {
        return of_ninja(thing.state, ninja.threat);
    }
    if let Some(clip) = thing.graft().and(of_graft(thing.state)) {
        return clip;
    }
    if let Some(animal) = thing.part::<AnimalStatus>() {
        return of_animal(thing.state, animal.is_afloat, is_still);
    }
    let is_cat = thing.is(KindName::Cat);
    match thing.state {
        _ if thing.has::<Leaping>() => clips::JUMP,
        ThingState::BALANCE => clips::BALANCE,
        ThingState::SCRATCH => clips::CLAW,
        ThingState::APPROACH if thing.target.is_some() && speed < 2.0 => clips::SQUARE_UP,
        ThingState::ATTACK => match thing.part::<FighterStatus>().and_then(|it| it.telegraph) {
            Some(Telegraph { blow: Blow::Swipe, wound: ..1.0, .. }) => clips::WIND_UP,
            Some(Telegraph { blow: Blow::Spring, wound: ..1.0, .. }) => clips::COIL,
            Some(Telegraph { blow: Blow::Swipe, .. }) => clips::STRIKE,
            Some(Telegraph { blow: Blow::Spring, .. }) => clips::LEAP,
            None => clips::STUNNED,
        },
        ThingState::FEINT => clips::FEINT,
        ThingState::HISS => clips::HISS,
        ThingState::CALL => clips::YOWL,
        ThingState::LIMP if is_still => clips::GROOM,
        ThingState::LIMP => clips::LIMP,
        ThingState::WIGGLE => clips::WIGGLE,
        ThingState::POUNCE => clips::LEAP,
        ThingState::TALK if is_cat => clips::IDLE,
        ThingState::FOLLOW if is_still => clips::CONTENT,
        ThingState::WALK | ThingState::RUN | ThingState::PATROL | ThingState::APPROACH | ThingState::FOLLOW => {
            clips::MOVING
        }
        ThingState::QUEUE => clips::SIT,
        ThingState::YIELD => clips::GIVE_WAY,
        ThingState::GRAZE => clips::GRAZE,
        ThingState::WANDER => clips::STROLL,
        ThingState::FLEE => clips::BOLT,
        ThingState::WARY => clips::WARY,
        ThingState::RETURN => clips::TRUDGE,
        ThingState::PENNED if is_still => {
            [clips::CONTENT, clips::LOAF, clips::CONTENT][thing.precedence.unwrap_or(0) as usize % 3]
        }
        ThingState::PENNED | ThingState::TEMPTED => clips::PRANCE,
        ThingState::CHASE if thing.is(KindName::Stray) || is_cat || thing.is(ThingKind::RESIDENT) => clips::POUNCE,
        ThingState::CROUCH => clips::CROUCH,
        ThingState::JUMP => clips::JUMP,
        ThingState::DOUBLE_JUMP | ThingState::BACKFLIP => clips::TUCK,
        ThingState::FALL => clips::FALL,
        ThingState::SCRAMBLE => clips::SCRAMBLE,
        ThingState::SWIM => clips::SWIM,
        ThingState::SIT
        | ThingState::POSE
        | ThingState::UPSET
        | ThingState::GROOM
        | ThingState::PLAY
        | ThingState::SQUABBLE
        | ThingState::WORK
        | ThingState::CHEER
        | ThingState::GOSSIP => thing.pastime.and_then(ClipId::named).unwrap_or(clips::SIT),
        ThingState::KNEAD => clips::KNEAD,
        ThingState::ROLL => clips::ROLL,
        ThingState::DODGE => clips::DODGE,
        ThingState::CLIMB => clips::CLIMB,
        ThingState::RIDE => clips::RIDE,
        ThingState::TALK => clips::TALK,
        ThingState::FLY => clips::FLY,
        ThingState::NAP | ThingState::DOZE => clips::NAP,
        ThingState::STRUCK => clips::STRUCK,
        ThingState::DAZED => clips::DAZED,
        ThingState::DEAD => clips::DEAD,
        ThingState::WORSHIP => clips::WORSHIP,
        ThingState::CHASE => clips::CHASE,
        ThingState::SEARCH => clips::SEARCH,
        ThingState::BITE => clips::BITE,
        ThingState::THROW => clips::THROW,
        ThingState::STUNNED => clips::STUNNED,
        ThingState::BLOCK => clips::BRACE,
        ThingState::LICK => clips::LICK,
        ThingState::PURR => clips::PURR,
        ThingState::CAST => clips::CONJURE,
        ThingState::HIDE if is_still => clips::COWER,
        ThingState::HIDE | ThingState::AVOID => clips::SCURRY,
        ThingState::REPOSITION => clips::MOVING,
        ThingState::DOWN => clips::SWOON,
        _ => clips::IDLE,
    }
}

fn of_ninja(state: ThingState, threat: Option<Threat>) -> ClipId {
    match (state, threat.map(|threat| (threat.name, threat.wound < 1.0))) {
        (ThingState::DEAD, _) => clips::NINJA_SULK,
        (ThingState::DOZE, _) => clips::BROOD,
        (ThingState::CHASE, _) => clips::MOVING,
        (ThingState::STUNNED, _) => clips::REEL,
        (ThingState::CHARGE, _) => clips::BARREL,
        (ThingState::RUMBLE, _) => clips::SLAM,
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
fn of_graft(state: ThingState) -> Option<ClipId> {
    Some(match state {
        ThingState::DOZE => clips::ROOST,
        ThingState::PROWL => clips::PROWL,
        ThingState::STALK => clips::STALK_LOW,
        ThingState::HOOT => clips::HOOT,
        ThingState::WIND_UP => clips::MANTLE,
        ThingState::SWOOP => clips::SWOOP,
        ThingState::EAT => clips::DEVOUR,
        ThingState::DROWSE => clips::DROWSE,
        ThingState::YAWN => clips::GREAT_YAWN,
        ThingState::CLIMB => clips::SCALE_WALL,
        _ => return None,
    })
}

fn of_prey(prey: &ThingSnapshot) -> ClipId {
    match prey.state {
        ThingState::WANDER => clips::MOVING,
        ThingState::WARY => clips::WATCH,
        ThingState::FLEE => clips::BOLT,
        ThingState::FLY => clips::FLY,
        ThingState::CLIMB => clips::CLIMB,
        ThingState::STUNNED => clips::STUNNED,
        _ => clips::GRAZE,
    }
}

fn of_animal(state: ThingState, is_afloat: bool, is_still: bool) -> ClipId {
    match state {
        ThingState::FLY => clips::FLY,
        ThingState::JUMP => clips::JUMP,
        ThingState::STUNNED => clips::DEAD,
        ThingState::ROLL => clips::WALLOW,
        ThingState::LURK => clips::DUCK_DOWN,
        _ if is_afloat => clips::SWIM,
        ThingState::GRAZE => clips::GRAZE,
        _ if is_still => clips::WATCH,
        ThingState::FLEE | ThingState::CHASE | ThingState::ATTACK => clips::BOLT,
        _ => clips::MOVING,
    }
}
