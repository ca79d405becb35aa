//! Where each cat should be at this hour, and how those far from the player get there.

use bevy_ecs::prelude::*;
use glam::{IVec3, Vec3, Vec3Swizzles};
use level::{
    Level,
    calendar::TICKS_AN_HOUR,
    heading,
    named_cats::{self, Role},
    noise,
};

use super::{CatRole, ValleyCat};
use crate::{
    engine::{CurrentLevel, Distant, Ground, OrderedQuery, Place, ThingState, Walker},
    features::{
        fighting::Fighter,
        talk::Actor,
        valley::{
            clock::PlayerPresence, colonies::OWN_COLONY, family::Age, life::Life, places::Places, tuning::VALLEY,
        },
    },
    mechanics::Health,
    player::Player,
};

/// Metres from the middle of a place at which cats settle: anywhere, round the named cats of a camp, before the player's
/// den, and round the festival's green.
const RING: [f32; 2] = [2.0, 4.2];
const OUTSKIRTS: [f32; 2] = [4.6, 6.2];
const DOORSTEP: [f32; 2] = [0.8, 2.2];
const AUDIENCE: [f32; 2] = [7.5, 9.0];
/// Metres from the player beyond which a cat can get to a scene unseen.
const SHORT_CUT: f32 = 30.0;
/// Metres from the player's den within which those who live there go for their walks.
const NEIGHBOURHOOD: f32 = 70.0;

impl CatRole {
    /// Different for each.
    fn number(self) -> usize {
        match self {
            Self::Named(id) => named_cats::all().keys().position(|it| it == id).unwrap_or(0),
            Self::Kitten(index) => 30 + index,
            Self::Parent => 40,
            Self::Stray(index) => 41 + index,
            Self::Neighbour(index) => 60 + index,
        }
    }

    fn lives_with_player(self, life: &Life) -> bool {
        let Self::Named(id) = self else { return !matches!(self, Self::Neighbour(_)) };
        life.family.is_mate_or_kin(id) || life.colony_of(id) == Some(OWN_COLONY)
    }

    fn home(self, life: &Life, level: &Level, places: &Places) -> Option<(Vec3, [f32; 2])> {
        match self {
            Self::Named(id) if life.lives_in_town(id) => Some((places.town_square?, RING)),
            Self::Named(id) if !self.lives_with_player(life) => {
                let cat = &named_cats::all()[id];
                let camp = cat.colony.as_ref().and_then(|colony| places.camp_of(colony));
                Some((camp.or_else(|| Some(level.thing(cat.home.as_ref()?)?.at))?, RING))
            }
            Self::Neighbour(index) => Some((places.camp_of(&life.neighbours.get(index)?.colony)?, OUTSKIRTS)),
            _ => Some((places.doorstep()?, DOORSTEP)),
        }
    }

    /// Where a cat has to be, other than at home, while it is awake.
    fn engagement(self, life: &Life, level: &Level, places: &Places) -> Option<(Vec3, [f32; 2])> {
        let place = |id: &str| level.thing(id).map(|thing| thing.at);
        if let Some(skirmish) = life.colonies.skirmish.as_ref().filter(|_| self.side(life).is_some()) {
            return Some((place(&skirmish.territory)?, RING));
        }
        let Self::Named(id) = self else { return None };
        let (cat, now) = (&named_cats::all()[id], life.now);
        let is_invited = cat.role != Role::Trader
            && (life.friendship(id) > 0 || (self.number() as u64 + now.day()).is_multiple_of(3));
        let is_visiting = cat.role != Role::Trader
            && life.friendship(id) > 0
            && (self.number() as u64 + now.day()).is_multiple_of(VALLEY.company.visits_every)
            && now.is_between(VALLEY.company.visiting_hours);
        match () {
            _ if now.festival().is_some() && cat.role == Role::Host => Some((place(&VALLEY.festivals.green)?, RING)),
            _ if now.festival().is_some() && is_invited && now.is_between(VALLEY.company.festival_hours) => {
                Some((place(&VALLEY.festivals.green)?, AUDIENCE))
            }
            _ if cat.role == Role::Trader && self.lives_with_player(life) => Some((
                places.camp_of(cat.colony.as_ref()?).filter(|_| now.is_between(VALLEY.company.shop_hours))?,
                RING,
            )),
            _ if is_visiting && places.town_square.is_some() => Some((places.town_square?, RING)),
            // A mate keeps to its own round, and comes home for the evening.
            _ if life.family.mate.as_deref() == Some(id) && !now.is_between(VALLEY.company.mates_hours) => None,
            _ if self.lives_with_player(life) && life.family.mate.as_deref() != Some(id) => {
                let near = places
                    .sights
                    .iter()
                    .filter(|it| places.doorstep().is_some_and(|home| home.distance(it.at) < NEIGHBOURHOOD));
                let sight = near
                    .cycle()
                    .nth((self.number() + now.day() as usize) % 64)
                    .filter(|_| now.is_between(VALLEY.company.outing_hours))?;
                Some((sight.at, RING))
            }
            _ => {
                // Two who have paired off spend the afternoon on the round of the first of them.
                let first = life.partner_of(id).filter(|it| *it < id && now.is_between(VALLEY.company.outing_hours));
                let round = &first.map_or(cat, |partner| &named_cats::all()[partner]).round;
                let stop = round.iter().rfind(|(hour, _)| *hour <= now.hour()).or(round.last())?;
                Some((place(&stop.1).filter(|_| stop.1 != "home")?, RING))
            }
        }
    }

    /// Champions fight for their colony, unless they live with a player who is not of it. All of the player's own do.
    fn side(self, life: &Life) -> Option<usize> {
        let colony = match self {
            Self::Named(id) if life.colony_of(id) == Some(OWN_COLONY) => OWN_COLONY,
            Self::Named(id) if named_cats::all()[id].role == Role::Champion => life
                .colony_of(id)
                .filter(|it| !self.lives_with_player(life) || life.colonies.colony.as_deref() == Some(it))?,
            Self::Stray(_) => OWN_COLONY,
            _ => return None,
        };
        life.colonies.skirmish.as_ref()?.sides.iter().position(|side| side == colony)
    }

    /// The place of its caper's scene, if a player who is at a point will find it there.
    fn stage(self, life: &Life, level: &Level, player: Option<Place>) -> Option<Vec3> {
        if let Self::Named(id) = self { life.stage_of(id, level, player?.at) } else { None }
    }

    pub(super) fn day(self, life: &Life, level: &Level, places: &Places) -> Option<ValleyCat> {
        let (follows, hunts, sleeps) = match self {
            Self::Named(id) => {
                let follows = life.bonds.get(id).is_some_and(|bond| bond.follows || bond.is_on_a_date);
                (follows, true, named_cats::all()[id].sleeps)
            }
            Self::Kitten(index) => life
                .family
                .kittens
                .get(index)
                .map(|it| (it.follows, it.age(life.now) >= Age::Apprentice, VALLEY.company.household_sleeps))?,
            Self::Neighbour(index) => (life.neighbours.get(index)?.bond.follows, true, VALLEY.company.household_sleeps),
            Self::Parent | Self::Stray(_) => (false, false, VALLEY.company.household_sleeps),
        };
        let (home, is_asleep) = (self.home(life, level, places)?, life.now.is_between(sleeps));
        let (middle, [nearest, furthest]) = self.engagement(life, level, places).filter(|_| !is_asleep).unwrap_or(home);

        // Each has a bed of its own, and by day shifts a little from it every half hour, though not all at once.
        let number = self.number();
        let spell = if is_asleep { 0 } else { (life.now.0 * 2 + number as u64 * 251) / TICKS_AN_HOUR };
        let roll = |which| noise::hash(IVec3::new(number as i32, spell as i32, which));
        let offset = heading(number as f32 * 137.5 + roll(0) * 40.0) * (nearest + (furthest - nearest) * roll(1));
        let pastimes = &VALLEY.company.pastimes;
        Some(ValleyCat {
            who: self,
            bound_for: middle + offset,
            pastime: (!is_asleep).then(|| pastimes[(roll(2) * pastimes.len() as f32) as usize].as_str()),
            follows,
            hunts,
            fights_for: self.side(life).filter(|_| !follows && !is_asleep),
        })
    }
}

impl ValleyCat {
    /// True once it is there.
    pub(super) fn make_way(&self, at: Vec3, walker: &mut Walker) -> bool {
        let is_near = at.distance(self.bound_for) < 2.0 * RING[1];
        walker
            .head_for(self.bound_for, if is_near { VALLEY.company.stroll_speed } else { VALLEY.company.journey_speed })
    }

    pub(super) fn state(&self, is_there: bool) -> ThingState {
        match (is_there, self.pastime) {
            (false, _) => ThingState::WALK,
            (true, Some(_)) => ThingState::SIT,
            (true, None) => ThingState::DOZE,
        }
    }
}

/// Gives each cat its place for this hour, and marks those that are far from the player.
pub(crate) fn plan_days(
    mut commands: Commands,
    (life, level, places): (Res<Life>, Res<CurrentLevel>, Res<Places>),
    presence: PlayerPresence,
    ground: Ground,
    mut all: OrderedQuery<
        (Entity, &mut ValleyCat, &mut Place, &mut Walker, Option<&mut Fighter>, Has<Distant>),
        (Without<Actor>, Without<Player>),
    >,
) {
    for (entity, mut valley_cat, mut place, mut walker, fighter, was_distant) in &mut all {
        if let Some(day) = valley_cat.who.day(&life, &level, &places) {
            *valley_cat = day;
        }
        if let Some(stage) = valley_cat.who.stage(&life, &level, presence.player()).filter(|_| !valley_cat.follows) {
            (valley_cat.bound_for, valley_cat.pastime, valley_cat.fights_for) = (stage, Some("look_about"), None);
            // It knows a short cut, which it takes while nobody is looking.
            if !presence.is_within(place.at, SHORT_CUT) && place.at.distance(stage) > RING[1] {
                let is_watched = presence.is_within(stage, SHORT_CUT);
                // It comes from the far side, but not from the top of a cliff there.
                let is_level =
                    |at: &Vec3| level.terrain.as_ref().is_none_or(|it| (it.height(at.xz()) - stage.y).abs() < 3.0);
                let beyond = presence.player().filter(|_| is_watched).and_then(|player| {
                    [2.0, 4.0, 8.0]
                        .map(|share| stage.move_towards(player.at, -SHORT_CUT / share))
                        .into_iter()
                        .find(is_level)
                });
                if place.at.distance(stage) > SHORT_CUT || !is_watched {
                    walker.put(beyond.unwrap_or(stage), &mut place, &ground);
                }
            }
        }
        if let Some((mut fighter, (home, _))) = fighter.zip(valley_cat.who.home(&life, &level, &places)) {
            // A companion only limps out of the way, and is back when it has licked its wounds.
            if !fighter.is_beaten() {
                fighter.home = if valley_cat.follows { place.at.move_towards(home, 6.0) } else { home };
            }
        }
        match (was_distant, !valley_cat.follows && !presence.is_within(place.at, VALLEY.distant_beyond)) {
            (false, true) => _ = commands.entity(entity).insert(Distant),
            (true, false) => _ = commands.entity(entity).remove::<Distant>(),
            _ => {}
        }
    }
}

/// A second of the day of each cat that is far from the player. Out of sight, a beaten cat gets over it.
pub(crate) fn move_distant_cats(
    ground: Ground,
    mut all: OrderedQuery<
        (&ValleyCat, &mut Walker, &mut Place, &mut ThingState, &mut Health, Option<&mut Fighter>),
        With<Distant>,
    >,
) {
    for (valley_cat, mut walker, mut place, mut state, mut health, fighter) in &mut all {
        fighter.into_iter().for_each(|mut fighter| fighter.stand_down(&mut health));
        *state = valley_cat.state(valley_cat.make_way(place.at, &mut walker));
        walker.stride(1.0, &mut place, &ground);
    }
}
