//! Each work can be finished from wherever a player may find themselves, and cannot be skipped.
//!
//! A step of a solution whose `go_to` names a checkpoint is a place at which a play may be taken up again.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Kind, Level, Source, Thing, Volume, kinds::Effect, props::ItemSort};
use whiskerwatt_sim::{
    Button, Buttons, HealthEvent, PlayerInput, ProgressEvent, Save, Sim, Start, ThingState, Vitals,
    script::{Script, Step, Target},
    talk::TalkEvent,
};

use crate::play::*;

pub struct Work {
    level: Level,
    pub script: Script,
}

impl Work {
    pub fn named(name: &str) -> Self {
        let (script, level) = example(name);
        Self { level, script }
    }

    /// The part of the first chapter's solution that is played indoors.
    fn mill() -> Self {
        let mut script = Self::named("glade-to-coil").script;
        script.steps.drain(..script.steps.iter().position(|step| step.shot.as_deref() == Some("sack-store")).unwrap());
        Self { level: Level::built_in("mill").unwrap(), script }
    }

    fn things(&self, fits: fn(&Kind) -> bool) -> impl Iterator<Item = &Thing> {
        self.level.things.iter().filter(move |thing| fits(&thing.kind))
    }

    /// The solution, cut after each step that goes to a checkpoint.
    fn legs(&self) -> Vec<&[Step]> {
        let is_bed = |id: &String| self.things(|kind| matches!(kind, Kind::Checkpoint(_))).any(|bed| bed.id == *id);
        self.script.steps.split_inclusive(|step| matches!(&step.go_to, Some(Target::Thing(id)) if is_bed(id))).collect()
    }

    fn at_door(&self) -> Play {
        let level = Level::built_in(self.level.built_in.as_ref().unwrap()).unwrap();
        Play::of(Sim::new(level, Start { seed: self.script.seed, new_game: false }))
    }

    /// Nobody faints, so that no solution leans on the respawn.
    #[track_caller]
    fn play(&self, play: &mut Play, steps: &[Step]) {
        play.script(&Script { steps: steps.to_vec(), ..self.script.clone() });
        assert_eq!(play.count(|event| matches!(event, HealthEvent::Died { target } if target.is_player())), 0);
    }

    /// The save at the door and at each checkpoint, with the steps that are then left.
    fn saves(&self) -> Vec<(Save, Vec<Step>)> {
        let (legs, mut play) = (self.legs(), self.at_door());
        let save_and_go_on = |leg: usize| {
            let save = play.sim.save().unwrap();
            self.play(&mut play, legs[leg]);
            (save, legs[leg..].concat())
        };
        (0..legs.len()).map(save_and_go_on).collect()
    }

    /// It stops short of the last step, through the exit, since loading the valley takes longer than playing a work.
    fn finish(&self, mut play: Play, steps: &[Step]) {
        self.play(&mut play, &steps[..steps.len() - 1]);
        assert!(self.level.items(ItemSort::Coil).all(|coil| play.sim.progress().has(coil)));
    }
}

fn load(save: &Save) -> Play {
    Play::of(Sim::load(&Save::from_source(&Source::new("save", save.to_json())).unwrap()).unwrap())
}

fn is_whole_and_finished_from_its_door(work: &Work) {
    let mut play = work.at_door();
    work.play(&mut play, &work.script.steps);
    let found = work.level.items(ItemSort::Keepsake).filter(|item| play.sim.progress().has(item));
    assert_eq!((found.count(), play.count(|event| matches!(event, ProgressEvent::Won))), (3, 1));
    assert_eq!(play.sim.level().built_in.as_deref(), Some("valley"), "the solution leaves by the exit");
    assert!(play.count(|event| matches!(event, TalkEvent::Said { .. })) > 0, "Amigo has his say");

    let entered = play
        .events
        .iter()
        .filter_map(|event| if let Some(ProgressEvent::Entered { name }) = event.get() { Some(name) } else { None });
    assert!(entered.collect::<BTreeSet<_>>().len() > 6);
    assert!(work.things(|kind| matches!(kind, Kind::Rat(_))).count() >= 3);
    let beds: BTreeSet<_> = work.things(|kind| matches!(kind, Kind::Checkpoint(_))).map(|bed| bed.id.clone()).collect();
    assert_eq!(work.saves().into_iter().filter_map(|(save, _)| save.visit().checkpoint).collect::<BTreeSet<_>>(), beds);
}

fn is_finished_again_by_a_cat_that_comes_back_for_the_keepsakes(work: &Work) {
    let mut save = work.at_door().sim.save().unwrap();
    save.progress_mut().items.extend(work.level.items(ItemSort::Coil).map(String::from));
    let mut play = load(&save);
    work.play(&mut play, &work.script.steps);
    assert_eq!(play.count(|event| matches!(event, ProgressEvent::Won)), 1);
}

fn is_finished_with_a_load_at_every_checkpoint(work: &Work) {
    let (legs, mut play) = (work.legs(), work.at_door());
    for leg in &legs[..legs.len() - 1] {
        work.play(&mut play, leg);
        let save = play.sim.save().unwrap();
        play = load(&save);
        assert_eq!(play.sim.save().unwrap().to_json(), save.to_json());
    }
    work.finish(play, legs[legs.len() - 1]);
}

fn is_finished_from_every_checkpoint_with_no_charge_wet_or_dry(work: &Work) {
    for (mut save, steps) in work.saves() {
        for effects in [vec![], vec![(Effect::Wet, 8.0)]] {
            println!("from {:?} with {effects:?}", save.visit().checkpoint);
            let vitals = save.get_mut::<Vitals>().unwrap();
            (vitals.charge, vitals.effects) = (0.0, effects.into_iter().collect());
            work.finish(load(&save), &steps);
        }
    }
}

/// The player rides off, over whatever edge there is, leaves the mount there and goes back by the menu.
fn is_finished_from_every_checkpoint_with_the_mount_lost(work: &Work) {
    let mut losses = 0;
    for (save, steps) in work.saves() {
        for mount in work.things(|kind| matches!(kind, Kind::Mount(_))).map(|mount| &mount.id) {
            for way in ["[1, 0]", "[-1, 0]", "[0, 1]", "[0, -1]"] {
                let mut play = load(&save);
                let berth = play.thing(mount).at;
                if berth.distance(play.cat().at) > 6.0 {
                    continue;
                }
                println!("from {:?} with {mount} lost along {way}", save.visit().checkpoint);
                play.steps(&format!("{{ go_to = '{mount}', seconds = 4 }}, {{ ticks = 2, press = ['interact'] }}"));
                play.steps(&format!(
                    "{{ move = {way}, seconds = 2.5, press = ['jump'] }}, {{ ticks = 2, press = ['interact'] }}"
                ));
                if play.sim.save().map(|now| (now.visit(), now.level)) != Some((save.visit(), save.level.clone())) {
                    continue;
                }
                losses += usize::from(play.thing(mount).at.distance(berth) > 1.0);
                play.steps("{ seconds = 9, choose = 'checkpoint' }");
                work.finish(play, &steps);
            }
        }
    }
    assert!(losses > 0);
}

/// A run, a full jump, a second jump at its top, and a backflip that pushes the same way.
pub fn leap(way: Vec2, from: Vec3, tick: u32) -> PlayerInput {
    let press = match tick {
        10..33 | 35 => Some(Button::Jump),
        52 => Some(Button::Laser),
        _ => None,
    };
    let held: Buttons = press.into_iter().chain([Button::Run]).collect();
    PlayerInput { stick: way, held, aim: Some(from - Vec3::new(way.x, 0.0, way.y) * 50.0), ..PlayerInput::default() }
}

/// It leaps at the next checkpoint, and at every door and ledge about it, but gets no further than it was.
fn has_no_room_that_falls_to_running_both_jumps_and_a_backflip(work: &Work) {
    let saves = work.saves();
    for [(save, _), (next, _)] in saves.array_windows() {
        let mut play = load(save);
        let (here, there) = (play.cat().at, load(next).cat().at);
        let about = Volume::around([here, there]).unwrap().grown(3.0);
        let lures = work.things(|kind| matches!(kind, Kind::Door(_) | Kind::Block(_) | Kind::Button(_)));
        let lures: Vec<_> = lures.map(|lure| lure.at).filter(|at| about.contains(*at)).chain([here]).collect();
        for goal in lures.iter().flat_map(|lure| [*lure, *lure, there, there]).cycle().take(80) {
            for tick in 0..100 {
                let at = play.history.pop().map_or(here, |moment| moment.player().at);
                play.tick(&leap((goal - at).xz().normalize_or_zero(), at, tick));
            }
            let reached = play.sim.save().unwrap().visit().checkpoint;
            assert_ne!(reached, next.visit().checkpoint, "from {:?}", save.visit().checkpoint);
        }
    }
}

macro_rules! every_work {
    ($($check:ident),*) => {
        every_work!(@ pumphouse: $($check),*);
        every_work!(@ mine: $($check),*);
        every_work!(@ mast: $($check),*);
    };
    (@ $work:ident: $($check:ident),*) => {
        mod $work {
            $(#[test]
            fn $check() {
                super::$check(&super::Work::named(stringify!($work)));
            })*
        }
    };
}

every_work!(
    is_whole_and_finished_from_its_door,
    is_finished_again_by_a_cat_that_comes_back_for_the_keepsakes,
    is_finished_with_a_load_at_every_checkpoint,
    is_finished_from_every_checkpoint_with_no_charge_wet_or_dry,
    is_finished_from_every_checkpoint_with_the_mount_lost,
    has_no_room_that_falls_to_running_both_jumps_and_a_backflip
);

#[test]
fn the_mill_is_finished_with_a_load_at_every_checkpoint_and_from_each_with_no_charge_wet_or_dry() {
    let mill = Work::mill();
    assert_eq!(mill.legs().len(), mill.things(|kind| matches!(kind, Kind::Checkpoint(_))).count() + 1);
    is_finished_with_a_load_at_every_checkpoint(&mill);
    is_finished_from_every_checkpoint_with_no_charge_wet_or_dry(&mill);
}

#[test]
fn a_cat_that_is_left_where_it_wakes_comes_to_no_harm() {
    let works = [Work::mill(), Work::named("pumphouse"), Work::named("mine"), Work::named("mast")];
    let mut unsafe_beds = Vec::new();
    for (save, _) in works.iter().flat_map(Work::saves) {
        if !load(&save).steps("{ seconds = 60 }").hurts("player").is_empty() {
            unsafe_beds.push((save.level.clone(), save.visit().checkpoint));
        }
    }
    assert_eq!(unsafe_beds, []);
}

/// From where each room is entered, wet or dry, it fires at every button in turn for a minute.
#[test]
fn waiting_and_firing_opens_no_door_of_the_pumphouse() {
    let work = Work::named("pumphouse");
    let buttons: Vec<_> = work.things(|kind| matches!(kind, Kind::Button(_))).collect();
    for (mut save, _) in work.saves() {
        for effects in [vec![], vec![(Effect::Wet, 8.0)]] {
            save.get_mut::<Vitals>().unwrap().effects = effects.into_iter().collect();
            let mut play = load(&save);
            let near = buttons.iter().filter(|button| button.at.distance(play.cat().at) < 25.0);
            let shots = near.map(|it| {
                format!("{{ until = {{ charge = 1 }} }}, {{ ticks = 9, aim = '{}', press = ['laser'] }},", it.id)
            });
            let shots: String = shots.collect();
            play.steps(&format!("{shots} {{ seconds = 30 }}, {shots} {shots}"));
            for door in work.things(|kind| matches!(kind, Kind::Door(door) if door.stays_open)) {
                assert!(
                    !play.states_of(&door.id).starts_with(&[ThingState::CLOSED, ThingState::OPEN]),
                    "{} from {:?}",
                    door.id,
                    save.visit().checkpoint
                );
            }
        }
    }
}

#[test]
fn the_level_from_blender_is_won_by_its_solution_and_not_without_jumping() {
    let Work { level, script } = Work::named("blender/solution");
    let is_won =
        |script: &Script| Play::of(Sim::new(level.clone(), Start::default())).script(script).sim.progress().won;
    let on_foot = script.steps.iter().map(|step| Step { hold: Buttons::default(), expect: None, ..step.clone() });
    assert!(is_won(&script) && !is_won(&Script { steps: on_foot.collect(), ..script.clone() }));
}
