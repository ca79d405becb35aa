//! Which of its lines a cat says.

use std::collections::BTreeSet;

use level::{
    Season, Weather,
    named_cats::{self, Line, Occasion},
    stories::STORIES,
};

use super::ChatTurn;
use crate::{
    engine::hash_of,
    features::valley::{
        cats::CatRole,
        journal::{EntryKind, Statistic},
        tuning::VALLEY,
    },
    mechanics::Sky,
    player::Memory,
};

/// How much likelier a line is for each occasion that it needs.
const PARTICULARITY: f32 = 4.0;

/// What has happened between the two counts for more than an occasion.
fn particularity(line: &Line) -> i32 {
    line.when.len() as i32
        + i32::from(line.knows.is_some())
        + 3 * i32::from(line.remembers.is_some() || line.wed.is_some())
}

/// What a save knows a line by, which stays the same when others are added round it.
fn hash_of_line(line: &Line) -> u16 {
    hash_of(&line.say) as u16
}

impl ChatTurn<'_, '_, '_> {
    pub(super) fn say_a_line(&mut self, cat: &'static str, is_wet: bool) {
        let afterwords = STORIES.lines.get(cat).into_iter().flatten();
        self.say_one_that_fits(cat, named_cats::all()[cat].lines.iter().chain(afterwords), is_wet);
    }

    /// One that it has not said. Once it has said all that fit, it begins on those again.
    pub(super) fn say_one_that_fits<'a>(&mut self, cat: &str, lines: impl Iterator<Item = &'a Line>, is_wet: bool) {
        let fitting: Vec<_> = lines.filter(|line| self.fits(line, cat, is_wet)).collect();
        let mut heard = std::mem::take(self.heard_from(cat));
        if fitting.iter().all(|line| heard.contains(&hash_of_line(line))) {
            fitting.iter().for_each(|line| _ = heard.remove(&hash_of_line(line)));
        }
        let fresh = fitting.into_iter().filter(|line| !heard.contains(&hash_of_line(line)));
        let fresh: Vec<_> = fresh.map(|line| (line, PARTICULARITY.powi(particularity(line)))).collect();
        if let Some(line) = self.valley.streams.of("small_talk").weighted(&fresh) {
            heard.insert(hash_of_line(line));
            self.say(cat, line.say.lines());
        }
        *self.heard_from(cat) = heard;
    }

    fn heard_from(&mut self, cat: &str) -> &mut BTreeSet<u16> {
        match self.talk.who {
            Some(CatRole::Kitten(index)) => &mut self.valley.life.family.kittens[index].heard,
            _ => &mut self.valley.bond(cat).heard,
        }
    }

    /// What each `%blank%` of a cat's line stands for.
    pub(super) fn blanks_for(&self, cat: &str) -> Vec<(&'static str, String)> {
        let life = &*self.valley.life;
        let name_of = |cat: Option<&str>| Some(life.profile(cat?)?.name);
        let chimera = life.journal.iter().rfind(|entry| entry.what == EntryKind::Grafted);
        let blanks = [
            ("name", Some(self.valley.progress.cat_name())),
            ("self", name_of(Some(cat))),
            ("parent", life.family.ancestors.last().map(|parent| parent.name.as_str())),
            ("partner", name_of(life.partner_of(cat))),
            ("mate", name_of(life.family.mate.as_deref())),
            ("kitten", life.family.kittens.last().map(|kitten| kitten.name.as_str())),
            ("chimera", chimera.and_then(|entry| entry.names.first()).map(String::as_str)),
            ("colony", life.colony_of(cat).map(|colony| VALLEY.colonies[colony].title.as_str())),
        ];
        blanks.into_iter().map(|(blank, words)| (blank, words.unwrap_or_default().to_owned())).collect()
    }

    fn fits(&self, line: &Line, cat: &str, is_wet: bool) -> bool {
        let (life, memory) = (&*self.valley.life, &self.valley.progress.memory);
        let days_wed = life.family.wed_on.filter(|_| life.family.mate.as_deref() == Some(cat));
        line.when.iter().all(|occasion| self.is(*occasion, cat, is_wet))
            && line.remembers.iter().all(|variable| memory.get(variable) == Some(&Memory::Flag(true)))
            && line.knows.iter().all(|other| life.bonds.contains_key(other))
            && line.wed.is_none_or(|days| days_wed.is_some_and(|since| life.now.day() >= since.saturating_add(days)))
    }

    fn is(&self, occasion: Occasion, cat: &str, is_wet: bool) -> bool {
        use Occasion::*;
        let (progress, level) = (&self.valley.progress, &self.valley.level);
        let (life, has) = (&*self.valley.life, |item: &str| progress.has(item));
        let weather = level.calendar.map(|calendar| Sky::at(life.now, calendar).weather);
        let (theirs, ours) = (life.colony_of(cat), life.colonies.colony.as_deref());
        let fortune = || theirs.map_or(0, |colony| life.colonies.fortune(colony, level));
        let noted = |what| life.journal.iter().filter(|entry| entry.what == what).count();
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
            Courting => life.family.is_single() && life.bonds.get(cat).is_some_and(|bond| bond.dates > 0),
            Engaged => life.family.engaged.as_deref() == Some(cat),
            Paired => life.partner_of(cat).is_some(),
            Litter => life.pairs.iter().any(|pair| pair.has_kittens && pair.cats.iter().any(|it| it == cat)),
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
            Yawny => has("yawny_feather"),
            Chimera => noted(EntryKind::Grafted) > 0,
            Town => self.valley.places.town_square.is_some(),
            City => noted(EntryKind::TownGrew) >= VALLEY.fame.town_tiers,
            Mischief => noted(EntryKind::Misbehaved) >= VALLEY.fame.mischiefs,
            Mill => has("mill_coil"),
            Pumphouse => has("pump_coil"),
            Mine => has("mine_coil"),
            Mast => has("mast_coil"),
            Lamp => has("lit_lamp"),
            Hat => progress.look.hat.is_some(),
            Wet => is_wet,
            Hungry => life.is_hungry(),
            Carrying => life.in_mouth.as_deref().is_some_and(level::props::is_prey),
        }
    }
}
