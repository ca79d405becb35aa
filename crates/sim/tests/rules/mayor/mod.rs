//! A bot that builds the town from a new game, with a player's inputs and the menus' choices.

mod chores;
mod plan;
mod wishes;

use std::path::{Path, PathBuf};

use chores::Chore;
use level::{Level, TICK_RATE, calendar::TICKS_A_DAY, town::PieceKind};
use plan::Plan;
use whiskerwatt_sim::{
    Button, Choice, Rules, Save, Sim, Start, ThingKind, ThingState,
    script::Script,
    town::{Origin, TOWN, Town, TownStatus},
};

use crate::{bot::Bot, play::Play};

const SECOND: u64 = TICK_RATE as u64;
/// After so much of one chore in a day, it begins no more of it.
const CHORE_TICKS: u64 = 80 * SECOND;
const OUTING_TICKS: u64 = 50 * SECOND;
const PIECES: usize = 1_500;

/// What a day has gone on, in ticks.
#[derive(Default)]
struct Day {
    turns: usize,
    chores: [u64; Chore::ALL.len()],
    herding: u64,
    acorns_spent: u32,
    without_room: Vec<PieceKind>,
}

pub struct Mayor {
    pub bot: Bot,
    plan: Plan,
    day: Day,
}

impl Mayor {
    /// It turns hunger and wounds off, as the settings allow, since it does not look after itself.
    fn of(mut bot: Bot) -> Self {
        bot.choose(Choice::Rules(Rules { no_hunger: true, no_damage: true, ..Rules::default() }));
        Self { plan: Plan::of(&bot.sim), bot, day: Day::default() }
    }

    fn in_a_new_game() -> Self {
        let mut bot = Bot::of(Sim::new(Level::built_in("valley").unwrap(), Start { seed: 0, new_game: true }));
        while bot.now.player().state != ThingState::DAZED {
            bot.press(Button::Jump);
        }
        bot.choose(Choice::Name("Whittington".into()));
        let mut mayor = Self::of(bot);
        mayor.bot.wait(2.0);
        mayor.bot.go(|bot| bot.locate("town_sign"), 1.2);
        mayor.bot.press(Button::Interact);
        assert!(mayor.town().is_founded);
        mayor
    }

    fn town(&self) -> &Town {
        self.bot.sim.town()
    }

    fn status(&self) -> &TownStatus {
        self.bot.now.part().unwrap()
    }

    /// Builds, fetches any strays that there are beds for, and otherwise does the next chore that still has time today.
    /// With none to do, it goes to look at the valley.
    fn take_a_turn(&mut self) {
        self.come_home();
        self.build();
        let began = self.bot.sim.tick();
        if self.status().census.beds > self.town().residents.len() && self.herd() {
            self.day.herding += self.bot.sim.tick() - began;
            return;
        }
        let (index, began) = (self.day.turns % Chore::ALL.len(), self.bot.sim.tick());
        let allowed = CHORE_TICKS.saturating_sub(self.day.chores[index]);
        self.do_chore(Chore::ALL[index], began + allowed);
        self.day.chores[index] += self.bot.sim.tick() - began;
        self.day.turns += 1;
        if self.day.turns.is_multiple_of(Chore::ALL.len()) {
            self.do_chore(Chore::SeeTheSights, self.bot.sim.tick() + OUTING_TICKS);
            self.bot.wait(0.1);
        }
        self.bot.events.clear();
    }

    fn herded(&self) -> usize {
        self.town().residents.values().filter(|resident| resident.origin == Origin::Herded).count()
    }

    fn report(&self) -> String {
        let (town, life, hours) = (self.town(), self.bot.life(), self.bot.sim.ticks_played() as f32 / 216_000.0);
        let stores: Vec<_> =
            life.larder.iter().filter(|(_, count)| *count > 9).map(|(it, count)| format!("{count} {it}")).collect();
        format!(
            "day {}, {hours:.1} h played: {} residents, {} herded, {} beds, {} pieces, {} short of power, {} acorns, {} spent, {} s of herding, chores of {:?} s, {}",
            life.now.day() + 1,
            town.residents.len(),
            self.herded(),
            self.status().census.beds,
            town.pieces.len(),
            self.status().power.short.len(),
            life.acorns,
            self.day.acorns_spent,
            self.day.herding / SECOND,
            self.day.chores.map(|ticks| ticks / SECOND),
            stores.join(", "),
        )
    }
}

#[test]
fn a_new_cat_founds_the_town_and_herds_it_to_its_first_tier_within_two_days() {
    let mut mayor = Mayor::in_a_new_game();
    while mayor.town().tier == 0 {
        mayor.take_a_turn();
        assert!(mayor.bot.sim.ticks_played() < 2 * TICKS_A_DAY, "{}", mayor.report());
    }
    assert!(mayor.herded() >= TOWN.tiers[1].residents);
    assert!(mayor.town().residents.values().all(|resident| resident.bed.is_some()));
}

#[test]
fn the_city_took_the_bot_two_months_of_play_with_news_at_least_every_third_day() {
    let city = Save::read(&examples().join("city.json")).unwrap();
    let mayor = Mayor::of(Bot::of(Sim::load(&city).unwrap()));
    let (town, days) = (mayor.town(), mayor.bot.life().now.day() + 1);
    assert!(town.residents.len() >= 1_000 && town.pieces.len() >= PIECES && town.tier + 1 == TOWN.tiers.len());
    assert!((50..=80).contains(&days) && city.ticks_played >= 10 * 3_600 * SECOND, "{}", mayor.report());
    assert!(mayor.herded() * 2 >= town.residents.len() && town.residents.values().all(|it| it.bed.is_some()));

    let mut arrivals: Vec<_> = town.residents.values().map(|resident| resident.since.day()).collect();
    arrivals.sort_unstable();
    let news: Vec<_> =
        level::town::unlocks().iter().map(|(residents, _)| arrivals[residents.saturating_sub(1)]).collect();
    assert!(news.array_windows().all(|[last, next]| next - last <= 3), "{news:?}");
}

#[test]
fn the_citys_parade_is_the_same_every_time() {
    let script = Script::read(&examples().join("parade.toml")).unwrap();
    let [one, other] =
        [(); 2].map(|()| Play::of(Sim::for_script(&script).unwrap()).script(&script).sim.whole_snapshot());
    assert!(one == other && one.of_kind(ThingKind::RESIDENT).filter(|it| it.state == ThingState::FOLLOW).count() > 50);
}

fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/town")
}

/// Run it again and again. Each run goes on from where the last ended, and the last writes `examples/town/`.
#[test]
#[ignore = "each leg takes up to a quarter of an hour"]
fn a_leg_of_building_the_city() {
    const DAYS: u64 = 6;
    const MILESTONES: [(&str, usize); 2] = [("hamlet", 40), ("village", 200)];
    let so_far = Path::new(env!("CARGO_TARGET_TMPDIR")).join("city.json");
    let resume = |save: Save| Mayor::of(Bot::of(Sim::load(&save).unwrap()));
    let mut mayor = if so_far.exists() { resume(Save::read(&so_far).unwrap()) } else { Mayor::in_a_new_game() };
    let write = |mayor: &Mayor, file: &Path| std::fs::write(file, mayor.bot.sim.save().unwrap().to_json()).unwrap();
    let is_done = |mayor: &Mayor| {
        mayor.town().pieces.len() >= PIECES && mayor.town().pieces.values().any(|piece| piece.kind.name == "monument")
    };
    for _ in 0..DAYS {
        let (today, before) = (mayor.bot.life().now.day(), mayor.town().residents.len());
        while mayor.bot.life().now.day() == today && !is_done(&mayor) {
            mayor.take_a_turn();
        }
        mayor.come_home();
        println!("{}", mayor.report());
        assert!(std::mem::take(&mut mayor.day).chores.iter().all(|ticks| *ticks <= 120 * SECOND));
        write(&mayor, &so_far);
        for (name, _) in
            MILESTONES.iter().filter(|(_, cats)| (before + 1..=mayor.town().residents.len()).contains(cats))
        {
            write(&mayor, &examples().join(format!("{name}.json")));
        }
        if is_done(&mayor) {
            return write(&mayor, &examples().join("city.json"));
        }
    }
}
