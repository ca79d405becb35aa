//! Which of its lines a cat says.

use level::{
    Season, Weather,
    residents::{self, Line, Occasion},
};

use super::Scene;
use crate::{
    life::{Feat, Sky},
    tuning::LIFE,
};

/// How much likelier a line is for each occasion that it needs.
const PARTICULARITY: f32 = 4.0;

/// What a save knows a line by, which stays the same when others are added round it.
fn mark_of(line: &Line) -> u16 {
    crate::things::hash_of(&line.say) as u16
}

impl Scene<'_, '_, '_> {
    /// One that it has not said. Once it has said all that fit, it begins on those again.
    pub(super) fn say_a_line(&mut self, cat: &'static str, is_wet: bool) {
        let lines = residents::all()[cat].lines.iter();
        let fitting: Vec<_> = lines.filter(|line| line.when.iter().all(|it| self.is(*it, cat, is_wet))).collect();
        let heard = &mut self.affairs.progress.life.bonds.entry(cat.to_owned()).or_default().heard;
        if fitting.iter().all(|line| heard.contains(&mark_of(line))) {
            fitting.iter().for_each(|line| _ = heard.remove(&mark_of(line)));
        }
        let fresh = fitting.into_iter().filter(|line| !heard.contains(&mark_of(line)));
        let fresh: Vec<_> = fresh.map(|line| (line, PARTICULARITY.powi(line.when.len() as i32))).collect();
        if let Some(line) = self.affairs.dice.weighted(&fresh) {
            heard.insert(mark_of(line));
            self.say(cat, [&line.say]);
        }
    }

    fn is(&self, occasion: Occasion, cat: &str, is_wet: bool) -> bool {
        use Occasion::*;
        let (progress, level) = (&self.affairs.progress, &self.affairs.stage.0);
        let (life, has) = (&progress.life, |item: &str| progress.items.contains(item));
        let weather = level.calendar.map(|calendar| Sky::at(life.now, calendar).weather);
        let (theirs, ours) = (life.colony_of(cat), life.domains.colony.as_deref());
        let fortune = || residents::all()[cat].colony.as_ref().map_or(0, |colony| life.domains.fortune(colony, level));
        let is_mate = life.family.mate.as_deref() == Some(cat);
        match occasion {
            Spring => life.now.season() == Season::Spring,
            Summer => life.now.season() == Season::Summer,
            Autumn => life.now.season() == Season::Autumn,
            Winter => life.now.season() == Season::Winter,
            Morning => life.now.is_between([5.0, 11.0]),
            Evening => life.now.is_between([17.0, 21.0]),
            Night => life.now.is_night(),
            Rain => weather == Some(Weather::Rain),
            Snow => weather == Some(Weather::Snow),
            Mist => weather == Some(Weather::Mist),
            Festival => life.now.festival().is_some(),
            Stranger => life.friendship(cat) < LIFE.friends.friend_at,
            Friend => life.friendship(cat) >= LIFE.friends.friend_at,
            Close => life.friendship(cat) >= LIFE.friends.close_at,
            Courting => life.family.mate.is_none() && life.bonds.get(cat).is_some_and(|bond| bond.dates > 0),
            Mate => is_mate,
            Clanmate => ours.is_some() && ours == theirs,
            Rival => ours.is_some() && theirs.is_some() && ours != theirs,
            Loner => ours.is_none(),
            Founder => life.domains.is_founder(),
            Winning => fortune() > 0,
            Losing => fortune() < 0,
            Hunter => life.tally.of(Feat::Catches) >= LIFE.fame.catches,
            Charred => life.tally.of(Feat::Charred) > 0,
            Fighter => life.tally.of(Feat::Victories) > 0,
            Beaten => life.tally.of(Feat::Defeats) > 0,
            Explorer => life.found.len() >= LIFE.fame.finds,
            Builder => LIFE.den.upgrades.iter().filter(|(item, _)| has(item)).count() >= LIFE.fame.upgrades,
            Parent => !life.family.kittens.is_empty(),
            Heir => !life.family.forebears.is_empty(),
            Herder => progress.best_times.fields_solved() > 0,
            Mill => has("mill_coil"),
            Pumphouse => has("pump_coil"),
            Mine => has("mine_coil"),
            Mast => has("mast_coil"),
            Lamp => progress.has_lit_the_lamp(),
            Hat => progress.look.hat.is_some(),
            Wet => is_wet,
            Hungry => life.is_hungry(),
            Carrying => {
                life.in_mouth.as_ref().is_some_and(|it| level::props::items()[it].sort == level::props::ItemSort::Prey)
            }
        }
    }
}
