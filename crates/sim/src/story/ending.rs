//! The cat spends its spark on the keeper's lamp, naps on a warm shell, and finds a new spark in the moss.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Material, Thing, heading, kinds};

use crate::{
    Event, Guise, Happening, Id, Progress, State, Verb,
    event::Events,
    interaction::{InReach, Usable},
    life::{Affairs, nameless},
    motion::Velocity,
    newcomers::Guised,
    physics::Physics,
    player::{Activity, Charge, Seat},
    things::{Bulk, Countdown, Place, hash_of},
    tuning::TUNING,
    zones::{Departure, Passage},
};

#[derive(Component)]
pub(crate) struct LastLamp {
    lamp: kinds::LastLamp,
    /// From its lighting until the story goes on.
    lingering: Countdown,
}

impl LastLamp {
    pub fn parts(lamp: &kinds::LastLamp, progress: &Progress) -> impl Bundle + use<> {
        let state = if progress.has_lit_the_lamp() { State::On } else { State::Off };
        (Self { lamp: lamp.clone(), lingering: Countdown::default() }, Bulk::standing(1.6), state)
    }
}

impl Progress {
    pub fn has_lit_the_lamp(&self) -> bool {
        self.items.contains(&TUNING.ending.spent)
    }
}

impl Affairs<'_, '_> {
    fn receive(&mut self, item: &str, from: &Id, what: Happening) {
        self.progress.items.insert(item.to_owned());
        self.events.push(Event::Took { target: from.clone(), item: item.to_owned() });
        self.write(what, [""; 0]);
    }
}

pub(crate) fn light_the_lamp(
    mut commands: Commands,
    in_reach: Res<InReach>,
    mut lamps: Query<(Entity, &Id, &mut LastLamp, &mut State)>,
    mut affairs: Affairs,
) {
    for (entity, id, mut last, mut state) in &mut lamps {
        if *state == State::Off && in_reach.was_used(entity) {
            (*state, last.lingering) = (State::On, Countdown(TUNING.ending.lingering_seconds));
            affairs.events.push(Event::SparkSpent { target: id.clone() });
            affairs.receive(&TUNING.ending.spent, id, Happening::LitTheLamp);
            commands.entity(entity).remove::<Usable>();
        } else if *state == State::Off && affairs.progress.meets(last.lamp.needs.as_ref()) {
            commands.entity(entity).insert_if_new(Usable::from_afar(Verb::SpendSpark));
        } else if last.lingering.is_running() && last.lingering.tick() {
            affairs.life().way_back = None;
            let (to, arrive) = (last.lamp.to.clone(), last.lamp.arrive.clone());
            commands.insert_resource(Departure { to, arrive, by: Passage::Exit });
        }
    }
}

/// Between the lamp and the next kneading, no charge comes back.
pub(crate) fn without_a_spark(cat: Single<(&Id, &Activity, &mut Charge)>, mut affairs: Affairs) {
    let ((id, activity, mut charge), tuning) = (cat.into_inner(), &TUNING.ending);
    if !affairs.progress.has_lit_the_lamp() || affairs.progress.items.contains(&tuning.regained) {
        return;
    }
    if !matches!(activity, Activity::Kneading | Activity::Rolling) {
        charge.shots = 0.0;
    } else if charge.shots >= TUNING.charge.full {
        affairs.events.push(Event::SparkRegained);
        affairs.receive(&tuning.regained, id, Happening::Recharged);
    }
}

#[derive(Component)]
pub(crate) struct WarmShell;

pub(crate) fn sleeper(entity: &mut EntityWorldMut, thing: &Thing, sleeper: &kinds::Sleeper) {
    if !entity.resource::<Progress>().meets(sleeper.needs.as_ref()) {
        entity.insert(State::Away);
    } else if let Some(colony) = &sleeper.colony {
        entity.insert((Guised(Arc::new(nameless(colony, hash_of(&thing.id) as usize))), State::Doze));
    } else {
        let (owner, radius, height) = (entity.id(), TUNING.ninja.radius, TUNING.ending.shell_height);
        let rings = [(1.0, 0.0), (1.0, 0.45), (0.75, 0.82), (0.3, 1.0)];
        let ring = |(wide, high): (f32, f32)| {
            (0..12).map(move |it| heading(it as f32 * 30.0) * radius * wide + Vec3::Y * height * high)
        };
        let dome: Vec<_> = rings.into_iter().flat_map(ring).collect();
        let shell = entity.resource_mut::<Physics>().add_hull(thing.at, &dome, Material::Wood, owner);
        let guise = Guised(Arc::new(Guise { body: "ninja", size: 1.0, ..Guise::default() }));
        let bulk = Bulk { lift: height / 2.0, radius };
        entity.insert((WarmShell, shell, guise, bulk, Usable::from_afar(Verb::CurlUp), State::Doze));
    }
}

/// The credits roll whenever the cat naps on the shell.
pub(crate) fn curl_up(
    in_reach: Res<InReach>,
    shells: Query<(Entity, &Place), With<WarmShell>>,
    cat: Single<(&mut Activity, &mut Place, &mut Velocity), Without<WarmShell>>,
    mut events: ResMut<Events>,
) {
    let (mut activity, mut place, mut velocity) = cat.into_inner();
    for (_, shell) in shells.iter().filter(|(shell, _)| in_reach.was_used(*shell)) {
        *place = Place { at: shell.at + Vec3::Y * TUNING.ending.shell_height, ..*shell };
        (*activity, *velocity) = (Activity::Sitting(Seat::Bed), Velocity::default());
        events.push(Event::Credits);
    }
}
