//! A fight that the player is there to see: a skirmish, or a patrol that has come for them.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Skill, facing_of, heading, residents::Temper};

use super::{
    Affairs, Feat, Folk, Happening, OWN_COLONY, Onlooker,
    folk::{Cats, nameless},
};
use crate::{
    Event, Id, State,
    crowd::Walker,
    fighting::{Combatant, Fighter},
    health::{Health, Hits, Side},
    newcomers::Newcomers,
    player::Legs,
    things::{Countdown, Place},
    tuning::LIFE,
};

/// Metres from the middle at which each side lines up, and from the player at which a patrol appears.
const LINE: f32 = 3.0;
const AMBUSH: f32 = 16.0;
/// Metres from the middle within which a named cat counts as having come.
const PRESENT: f32 = 14.0;

#[derive(Resource)]
pub(crate) struct Brawl {
    /// A patrol's first side is the player alone.
    sides: [Option<String>; 2],
    at: Vec3,
    /// The side that the player is on. Until there is one, nobody minds them.
    ally: Option<usize>,
    /// While it runs, the two sides only glare.
    stand_off: Countdown,
}

/// How a fight in the valley stands.
#[derive(Debug, Clone, PartialEq)]
pub struct Fray {
    pub sides: [Option<String>; 2],
    /// How many of each are still on their feet.
    pub standing: [usize; 2],
    pub ally: Option<usize>,
}

/// Fights for one side of the brawl.
#[derive(Component)]
pub(crate) struct Enlisted(usize);

/// A nameless fighter, with the place where it lines up. It goes when the fight is over.
#[derive(Component)]
pub(crate) struct Scrapper(Vec3);

impl Brawl {
    pub fn involves_player(&self) -> bool {
        self.ally.is_some()
    }

    fn is_patrol(&self) -> bool {
        self.sides[0].is_none()
    }

    fn standing<'a>(fighters: impl Iterator<Item = (&'a Enlisted, &'a Fighter)>) -> [usize; 2] {
        let mut standing = [0; 2];
        fighters.filter(|(_, fighter)| !fighter.is_beaten()).for_each(|(Enlisted(side), _)| standing[*side] += 1);
        standing
    }

    pub fn describe(&self, world: &World) -> Fray {
        let fighters = world.try_query::<(&Enlisted, &Fighter)>();
        let standing = fighters.map_or([0; 2], |mut all| Self::standing(all.iter(world)));
        Fray { sides: self.sides.clone(), standing, ally: self.ally }
    }

    fn line_up(&self, side: usize, count: usize, cats: &mut Cats, affairs: &mut Affairs) {
        let Some(colony) = &self.sides[side] else { return };
        let camp = affairs.places.camp_of(colony).unwrap_or(self.at);
        let back = heading(self.at.x * 7.0 + side as f32 * 180.0);
        for rank in 0..count {
            let at = self.at + back * LINE + back.cross(Vec3::Y) * (rank as f32 - (count - 1) as f32 / 2.0) * 1.2;
            let (id, temper) = (
                cats.newcomers.fresh_id(&format!("{colony}#scrapper")),
                [Temper::Bold, Temper::Prickly, Temper::Gentle][rank % 3],
            );
            let place = Place { at, facing: facing_of(-back) };
            cats.add(id, place, nameless(colony, rank)).insert((
                Fighter::new(camp, temper),
                Enlisted(side),
                Scrapper(at),
            ));
        }
    }
}

/// Brings a skirmish to life as the player comes near it.
pub(crate) fn call_up(onlooker: Onlooker, folk: Query<(&Folk, &Place)>, mut cats: Cats, mut affairs: Affairs) {
    let domains = &affairs.progress.life.domains;
    let Some(skirmish) = domains.skirmish.clone() else { return };
    let at = affairs.stage.0.thing(&skirmish.territory).map(|ground| ground.at);
    let Some(at) = at.filter(|at| onlooker.is_within(*at, LIFE.domains.musters_within)) else { return };
    let ally = skirmish.sides.iter().position(|side| Some(side) == domains.colony.as_ref());
    let strays = domains.strays;
    let brawl = Brawl {
        sides: skirmish.sides.clone().map(Some),
        at,
        ally,
        stand_off: Countdown(LIFE.domains.stand_off_seconds),
    };
    for (side, colony) in skirmish.sides.iter().enumerate() {
        let named =
            folk.iter().filter(|(it, place)| it.fights_for == Some(side) && place.at.distance(at) < PRESENT).count();
        let wanted = LIFE.domains.a_side.saturating_sub(named + usize::from(ally == Some(side)));
        brawl.line_up(side, if colony == OWN_COLONY { wanted.min(strays) } else { wanted }, &mut cats, &mut affairs);
    }
    affairs.commands.insert_resource(brawl);
}

/// Each hour, a colony may come after a cat that it dislikes and finds on its land.
pub(crate) fn send_patrol(onlooker: Onlooker, mut cats: Cats, mut affairs: Affairs) {
    let (level, domains) = (affairs.stage.0.clone(), &affairs.progress.life.domains);
    let Some(player) = onlooker.player() else { return };
    let holder = level.land.territory_at(player.at.xz()).and_then(|index| domains.holder(index, &level));
    let Some(colony) = holder.filter(|colony| domains.is_hostile(colony)).map(str::to_owned) else { return };
    if affairs.dice.between([0.0, 1.0]) < LIFE.domains.patrol_chance {
        affairs.announce(Happening::Patrol, [&LIFE.colonies[&colony].title]);
        let at = player.at + heading(player.facing) * AMBUSH;
        let brawl = Brawl { sides: [None, Some(colony)], at, ally: Some(0), stand_off: Countdown::default() };
        brawl.line_up(1, 2, &mut cats, &mut affairs);
        affairs.commands.insert_resource(brawl);
    }
}

/// Decides who is in the fight, and on which side. Striking a cat takes the other side.
pub(crate) fn enlist(
    mut commands: Commands,
    (hits, mut brawl): (Res<Hits>, Option<ResMut<Brawl>>),
    player: Single<(Entity, &Place, Has<Combatant>), With<Legs>>,
    mut cats: Query<
        (Entity, &Place, &mut Side, Option<&Folk>, Option<&Enlisted>, Has<Combatant>),
        (With<Fighter>, Or<(With<Folk>, With<Scrapper>)>),
    >,
) {
    let (player, player_place, player_fights) = *player;
    if let Some(brawl) = &mut brawl {
        let struck =
            hits.0.iter().filter(|hit| hit.source == Some(player)).find_map(|hit| cats.get(hit.target).ok()?.4);
        brawl.ally = brawl.ally.or(struck.map(|Enlisted(side)| 1 - side));
        brawl.stand_off.tick();
        if struck.is_some() || player_place.at.distance(brawl.at) < LIFE.domains.begins_within {
            brawl.stand_off = Countdown::default();
        }
    }
    let is_on = brawl.as_ref().is_some_and(|brawl| !brawl.stand_off.is_running());
    let is_party = brawl.as_ref().is_none_or(|brawl| brawl.involves_player());
    let mut mark = |entity: Entity, fights: bool, wanted: bool| match (fights, wanted) {
        (false, true) => _ = commands.entity(entity).insert(Combatant::default()),
        (true, false) => _ = commands.entity(entity).remove::<Combatant>(),
        _ => {}
    };
    mark(player, player_fights, is_party);
    let mut arrivals = Vec::new();
    for (entity, place, mut side, folk, enlisted, fights) in &mut cats {
        let foe = enlisted.zip(brawl.as_ref()).filter(|(Enlisted(side), brawl)| brawl.ally != Some(*side));
        *side =
            foe.and_then(|(Enlisted(side), brawl)| brawl.sides[*side].as_deref()).map_or(Side::Player, Side::of_colony);
        mark(entity, fights, enlisted.is_some() && is_on || is_party && folk.is_some_and(|folk| folk.follows));
        let has_come = brawl
            .as_ref()
            .is_some_and(|it| !it.is_patrol() && enlisted.is_none() && place.at.distance(it.at) < PRESENT);
        arrivals
            .extend(folk.and_then(|folk| folk.fights_for).filter(|_| has_come).map(|side| (entity, Enlisted(side))));
    }
    commands.insert_batch(arrivals);
}

/// What a nameless fighter does with nobody to fight: lines up, looks for the enemy, or goes home.
pub(crate) fn square_up(
    mut newcomers: Newcomers,
    onlooker: Onlooker,
    brawl: Option<Res<Brawl>>,
    mut scrappers: Query<(&Id, &Scrapper, &Fighter, &Place, &mut Walker, &mut State, Has<Enlisted>)>,
) {
    for (id, Scrapper(post), fighter, place, mut walker, mut state, is_enlisted) in &mut scrappers {
        match brawl.as_ref().filter(|_| is_enlisted) {
            None if !onlooker.is_within(place.at, LIFE.domains.musters_within) => newcomers.remove(id),
            _ if fighter.is_busy() => {}
            None if walker.head_for(fighter.home, LIFE.company.journey_speed) => newcomers.remove(id),
            None => *state = State::Walk,
            Some(brawl) if brawl.stand_off.is_running() => {
                walker.head_for(*post, LIFE.company.stroll_speed);
                walker.look(facing_of(brawl.at - *post));
                *state = State::Hiss;
            }
            Some(brawl) => {
                let quarry = onlooker.player().filter(|_| brawl.is_patrol()).map_or(brawl.at, |player| player.at);
                walker.head_for(quarry, LIFE.company.journey_speed);
                *state = State::Approach;
            }
        }
    }
}

pub(crate) fn settle_brawl(
    onlooker: Onlooker,
    brawl: If<Res<Brawl>>,
    player: Single<&Health, With<Legs>>,
    fighters: Query<(Entity, &Id, &Side, &Enlisted, &Fighter)>,
    mut affairs: Affairs,
) {
    let foes = fighters.iter().filter(|(_, _, side, ..)| brawl.involves_player() && **side != Side::Player);
    let beaten = foes.filter(|(_, id, ..)| affairs.events.0.contains(&Event::Beaten { target: (*id).clone() })).count();
    affairs.practise(Skill::Fighting, beaten as u32 * LIFE.skills.for_a_win);

    let standing = Brawl::standing(fighters.iter().map(|(.., enlisted, fighter)| (enlisted, fighter)));
    let has_lost = |side: &usize| if brawl.ally == Some(*side) { player.points <= 0.0 } else { standing[*side] == 0 };
    match (0..2).find(has_lost) {
        Some(loser) => affairs.end_brawl(&brawl, 1 - loser),
        // The skirmish is still to be had, for a player who comes back in time.
        None if !onlooker.is_within(brawl.at, LIFE.domains.abandoned_beyond) => {}
        None => return,
    }
    fighters.iter().for_each(|(entity, ..)| _ = affairs.commands.entity(entity).remove::<Enlisted>());
    affairs.commands.remove_resource::<Brawl>();
}

impl Affairs<'_, '_> {
    fn end_brawl(&mut self, brawl: &Brawl, winner: usize) {
        let tuning = &LIFE.domains;
        let title = |side: usize| brawl.sides[side].as_ref().map(|colony| LIFE.colonies[colony].title.clone());
        if brawl.is_patrol() {
            if winner == 0 {
                self.note(Happening::BeatPatrol, title(1));
            }
            return;
        }
        let ground = self
            .progress
            .life
            .domains
            .skirmish
            .as_ref()
            .map(|it| super::places::title_of(&self.stage.0, &it.territory));
        self.end_skirmish(winner);
        let Some(ally) = brawl.ally else { return };
        let what = if ally == winner { Happening::WonSkirmish } else { Happening::LostSkirmish };
        self.note(what, [title(ally), title(1 - ally), ground].into_iter().flatten());
        if ally == winner {
            self.life().tally.add(Feat::Victories);
            self.pay(tuning.acorns_for_a_win.into());
        }
        for (side, by) in
            [(ally, if ally == winner { tuning.for_a_win } else { 0 }), (1 - ally, tuning.against_the_losers)]
        {
            brawl.sides[side].iter().for_each(|colony| self.life().domains.impress(colony, by));
        }
    }
}
