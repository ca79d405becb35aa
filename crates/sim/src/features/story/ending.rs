//! The cat spends its spark on the keeper's lamp, naps on a warm shell, and finds a new spark in the moss.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Material, flags, heading, kinds};

use super::{StoryEvent, tuning::STORY};
use crate::{
    engine::{
        Countdown, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingBuilder, ThingState, Velocity, hash_of,
    },
    features::{
        boss::BOSS,
        valley::{EntryKind, Valley, nameless},
    },
    mechanics::{Appearance, InReach, SharedAppearance, Usable, Verb},
    player::{Activity, Charge, Departure, PLAYER, Passage, Player, Progress, ProgressEvent, Seat},
};

#[derive(Component)]
pub(crate) struct LastLamp {
    lamp: kinds::LastLamp,
    /// From its lighting until the story goes on.
    lingering: Countdown,
}

pub(super) fn spawn_lamp(builder: &mut ThingBuilder, lamp: &kinds::LastLamp) {
    let state = if builder.resource::<Progress>().has_lit_the_lamp() { ThingState::ON } else { ThingState::OFF };
    builder.insert((LastLamp { lamp: lamp.clone(), lingering: Countdown::default() }, HitSphere::standing(1.6), state));
}

impl Progress {
    pub fn has_lit_the_lamp(&self) -> bool {
        self.has(&STORY.ending.spent)
    }
}

impl Valley<'_, '_> {
    fn set_flag(&mut self, flag: &str, from: &Id, what: EntryKind) {
        self.progress.grant(flag);
        self.progress.won |= flags::wins(flag);
        self.events.push(ProgressEvent::Took { source: Id::player(), target: from.clone(), item: flag.to_owned() });
        self.write(what, [""; 0]);
    }
}

pub(crate) fn light_the_lamp(
    mut commands: Commands,
    in_reach: Res<InReach>,
    mut lamps: OrderedQuery<(Entity, &Id, &mut LastLamp, &mut ThingState)>,
    mut valley: Valley,
) {
    for (entity, id, mut last, mut state) in &mut lamps {
        if *state == ThingState::OFF && in_reach.was_used(entity) {
            (*state, last.lingering) = (ThingState::ON, Countdown(STORY.ending.lingering_seconds));
            valley.events.push(StoryEvent::SparkSpent { source: Id::player(), target: id.clone() });
            valley.set_flag(&STORY.ending.spent, id, EntryKind::LitTheLamp);
            commands.entity(entity).remove::<Usable>();
        } else if *state == ThingState::OFF && valley.progress.meets(last.lamp.needs.as_ref()) {
            commands.entity(entity).insert_if_new(Usable::from_afar(Verb::SpendSpark));
        } else if last.lingering.is_running() && last.lingering.tick() {
            valley.progress.way_back = None;
            let (to, arrive) = (last.lamp.to.clone(), last.lamp.arrive.clone());
            commands.insert_resource(Departure { to, arrive, by: Passage::Exit });
        }
    }
}

/// Between the lamp and the next kneading, no charge comes back.
pub(crate) fn hold_back_charge(cat: Single<(&Id, &Activity, &mut Charge), With<Player>>, mut valley: Valley) {
    let ((id, activity, mut charge), tuning) = (cat.into_inner(), &STORY.ending);
    if !valley.progress.has_lit_the_lamp() || valley.progress.has(&tuning.regained) {
        return;
    }
    if !matches!(activity, Activity::Kneading | Activity::Rolling) {
        charge.shots = 0.0;
    } else if charge.shots >= PLAYER.charge.full {
        valley.events.push(StoryEvent::SparkRegained { source: id.clone() });
        valley.set_flag(&tuning.regained, id, EntryKind::Recharged);
    }
}

#[derive(Component)]
pub(crate) struct WarmShell;

pub(super) fn spawn_sleeper(ThingBuilder { entity, thing, .. }: &mut ThingBuilder, sleeper: &kinds::Sleeper) {
    if !entity.resource::<Progress>().meets(sleeper.needs.as_ref()) {
        entity.insert(ThingState::AWAY);
    } else if let Some(colony) = &sleeper.colony {
        entity.insert((
            SharedAppearance(Arc::new(nameless(colony, usize::from(hash_of(&thing.id) as u16)))),
            ThingState::DOZE,
        ));
    } else {
        let (owner, radius, height) = (entity.id(), BOSS.ninja.radius, STORY.ending.shell_height);
        let rings = [(1.0, 0.0), (1.0, 0.45), (0.75, 0.82), (0.3, 1.0)];
        let ring = |(wide, high): (f32, f32)| {
            (0..12).map(move |it| heading(it as f32 * 30.0) * radius * wide + Vec3::Y * height * high)
        };
        let dome: Vec<_> = rings.into_iter().flat_map(ring).collect();
        let shell = entity.resource_mut::<Physics>().add_hull(thing.at, &dome, Material::Wood, owner);
        let appearance = SharedAppearance(Arc::new(Appearance { body: "ninja", size: 1.0, ..Appearance::default() }));
        let sphere = HitSphere { lift: height / 2.0, radius };
        entity.insert((WarmShell, shell, appearance, sphere, Usable::from_afar(Verb::CurlUp), ThingState::DOZE));
    }
}

/// The credits roll whenever the cat naps on the shell.
pub(crate) fn curl_up(
    in_reach: Res<InReach>,
    shells: OrderedQuery<(Entity, &Place), With<WarmShell>>,
    cat: Single<(&mut Activity, &mut Place, &mut Velocity), Without<WarmShell>>,
    mut events: ResMut<Events>,
) {
    let (mut activity, mut place, mut velocity) = cat.into_inner();
    for (_, shell) in shells.iter().filter(|(shell, _)| in_reach.was_used(*shell)) {
        *place = Place { at: shell.at + Vec3::Y * STORY.ending.shell_height, ..*shell };
        (*activity, *velocity) = (Activity::Sitting(Seat::Bed), Velocity::default());
        events.push(StoryEvent::Credits);
    }
}
