//! Which of its lines a cat says.

use level::{
    Season, Weather,
    named_cats::{self, Line, Occasion},
};

use super::ChatTurn;
use crate::{
    engine::hash_of,
    features::valley::{journal::Statistic, tuning::VALLEY},
    mechanics::Sky,
};

/// How much likelier a line is for each occasion that it needs.
const PARTICULARITY: f32 = 4.0;

/// What a save knows a line by, which stays the same when others are added round it.
fn hash_of_line(line: &Line) -> u16 {
    hash_of(&line.say) as u16
}

impl ChatTurn<'_, '_, '_> {
    /// One that it has not said. Once it has said all that fit, it begins on those again.
    pub(super) fn say_a_line(&mut self, cat: &'static str, is_wet: bool) {
        let lines = named_cats::all()[cat].lines.iter();
        let fitting: Vec<_> = lines.filter(|line| line.when.iter().all(|it| self.is(*it, cat, is_wet))).collect();
        let heard = &mut self.valley.life.bonds.entry(cat.to_owned()).or_default().heard;
        if fitting.iter().all(|line| heard.contains(&hash_of_line(line))) {
            fitting.iter().for_each(|line| _ = heard.remove(&hash_of_line(line)));
        }
        let fresh = fitting.into_iter().filter(|line| !heard.contains(&hash_of_line(line)));
        let fresh: Vec<_> = fresh.map(|line| (line, PARTICULARITY.powi(line.when.len() as i32))).collect();
        if let Some(line) = self.valley.streams.of("small_talk").weighted(&fresh) {
            heard.insert(hash_of_line(line));
            self.say(cat, [&line.say]);
        }
    }

    fn is(&self, occasion: Occasion, cat: &str, is_wet: bool) -> bool {
        use Occasion::*;
        let (progress, level) = (&self.valley.progress, &self.valley.level);
        let (life, has) = (&*self.valley.life, |item: &str| progress.has(item));
        let weather = level.calendar.map(|calendar| Sky::at(life.now, calendar).weather);
        let (theirs, ours) = (life.colony_of(cat), life.colonies.colony.as_deref());
        let fortune =
            || named_cats::all()[cat].colony.as_ref().map_or(0, |colony| life.colonies.fortune(colony, level));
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
            Stranger => life.friendship(cat) < VALLEY.friends.friend_at,
            Friend => life.friendship(cat) >= VALLEY.friends.friend_at,
            Close => life.friendship(cat) >= VALLEY.friends.close_at,
            Courting => life.family.mate.is_none() && life.bonds.get(cat).is_some_and(|bond| bond.dates > 0),
            Mate => is_mate,
            Clanmate => ours.is_some() && ours == theirs,
            Rival => ours.is_some() && theirs.is_some() && ours != theirs,
            Loner => ours.is_none(),
            Founder => life.colonies.is_founder(),
            Winning => fortune() > 0,
            Losing => fortune() < 0,
            Hunter => life.statistics.of(Statistic::Catches) >= VALLEY.fame.catches,
            Charred => life.statistics.of(Statistic::Charred) > 0,
            Fighter => life.statistics.of(Statistic::Victories) > 0,
            Beaten => life.statistics.of(Statistic::Defeats) > 0,
            Explorer => life.found.len() >= VALLEY.fame.finds,
            Builder => VALLEY.den.upgrades.iter().filter(|(item, _)| has(item)).count() >= VALLEY.fame.upgrades,
            Parent => !life.family.kittens.is_empty(),
            Heir => !life.family.ancestors.is_empty(),
            Herder => self.valley.best_times.fields_solved() > 0,
            Mill => has("mill_coil"),
            Pumphouse => has("pump_coil"),
            Mine => has("mine_coil"),
            Mast => has("mast_coil"),
            Lamp => has("lit_lamp"),
            Hat => progress.look.hat.is_some(),
            Wet => is_wet,
            Hungry => life.is_hungry(),
            Carrying => {
                life.in_mouth.as_ref().is_some_and(|it| level::props::items()[it].sort == level::props::ItemSort::Prey)
            }
        }
    }
}
