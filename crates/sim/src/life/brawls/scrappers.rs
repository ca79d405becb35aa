//! The nameless fighters who make up the numbers. They come with a brawl, and go when it is over.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{facing_of, heading, residents::Temper};

use super::{Brawl, Enlisted, PRESENT};
use crate::{
    Id, State,
    crowd::Walker,
    fighting::Fighter,
    life::{
        Affairs, Chat, Folk, Happening, OWN_COLONY, Onlooker,
        folk::{Cats, nameless},
    },
    newcomers::Newcomers,
    things::Place,
    tuning::LIFE,
};

/// Metres from the middle at which each side lines up, and between its cats.
const LINE: f32 = 3.0;
const RANKS: f32 = 1.2;
/// Metres behind the player at which a patrol picks up the scent.
const AMBUSH: f32 = 14.0;

/// With the place where it lines up.
#[derive(Component)]
pub(crate) struct Scrapper(Vec3);

impl Brawl {
    fn add_scrappers(&self, side: usize, count: usize, cats: &mut Cats, affairs: &Affairs) {
        let Some(colony) = &self.sides[side] else { return };
        let camp = affairs.places.camp_of(colony).unwrap_or(self.at);
        let back = heading(self.at.x * 7.0 + side as f32 * 180.0);
        for rank in 0..count {
            let at = self.at + back * LINE + back.cross(Vec3::Y) * (rank as f32 - (count - 1) as f32 / 2.0) * RANKS;
            muster_scrapper(colony, (side, rank), Place { at, facing: facing_of(-back) }, camp, cats);
        }
    }
}

/// Its rank on its side gives it a coat and a temper.
pub(super) fn muster_scrapper<'a>(
    colony: &str,
    (side, rank): (usize, usize),
    place: Place,
    camp: Vec3,
    cats: &'a mut Cats,
) -> EntityCommands<'a> {
    const TEMPERS: [Temper; 3] = [Temper::Bold, Temper::Prickly, Temper::Gentle];
    let id = cats.newcomers.fresh_id(&format!("{colony}#scrapper"));
    let mut cat = cats.add(id, place, nameless(colony, rank));
    cat.insert((Fighter::new(camp, TEMPERS[rank % TEMPERS.len()]), Enlisted::on(side), Scrapper(place.at)));
    cat
}

/// Brings a skirmish to life as the player comes near it, less the cats that have already been beaten there.
pub(crate) fn call_up(onlooker: Onlooker, folk: Query<(&Folk, &Place)>, mut cats: Cats, mut affairs: Affairs) {
    let domains = &affairs.progress.life.domains;
    let Some(skirmish) = &domains.skirmish else { return };
    let at = affairs.stage.0.thing(&skirmish.territory).map(|ground| ground.at);
    let Some(at) = at.filter(|at| onlooker.is_within(*at, LIFE.domains.musters_within)) else { return };
    let ally = skirmish.sides.iter().position(|side| Some(side) == domains.colony.as_ref());
    let ally = ally.or(skirmish.sides.iter().position(|side| Some(side) == skirmish.backed.as_ref()));
    let mut brawl = Brawl::new(skirmish.sides.clone().map(Some), at, ally, LIFE.domains.stand_off_seconds);
    brawl.took_part = skirmish.backed.is_some();
    // The player's own colony has only the cats that they have recruited.
    for side in (0..2).filter(|side| skirmish.sides[*side] != OWN_COLONY) {
        let named =
            folk.iter().filter(|(it, place)| it.fights_for == Some(side) && place.at.distance(at) < PRESENT).count();
        let accounted_for = (named + usize::from(ally == Some(side))).saturating_add(skirmish.fallen[side]);
        brawl.add_scrappers(side, LIFE.domains.a_side.saturating_sub(accounted_for), &mut cats, &affairs);
    }
    affairs.commands.insert_resource(brawl);
}

/// Each hour, a colony may come after a cat that it dislikes and finds on its land.
pub(crate) fn send_patrol(onlooker: Onlooker, chat: Res<Chat>, mut cats: Cats, mut affairs: Affairs) {
    let (level, domains) = (affairs.stage.0.clone(), &affairs.progress.life.domains);
    let Some(player) = onlooker.player().filter(|_| chat.speech().is_none()) else { return };
    let holder = level.land.territory_at(player.at.xz()).and_then(|index| domains.holder(index, &level));
    let Some(colony) = holder.filter(|colony| domains.is_hostile(colony)).map(str::to_owned) else { return };
    if affairs.dice.between([0.0, 1.0]) < LIFE.domains.patrol_chance {
        affairs.announce(Happening::Patrol, [&LIFE.colonies[&colony].title]);
        let brawl = Brawl::new([None, Some(colony)], player.at - heading(player.facing) * AMBUSH, Some(0), 0.0);
        brawl.add_scrappers(1, LIFE.domains.a_patrol, &mut cats, &affairs);
        affairs.commands.insert_resource(brawl);
    }
}

/// What a scrapper does with nobody to fight: lines up, looks for the enemy, or goes home.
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
