//! How loose props get back to their places.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use level::Moment;

use super::{Loose, LooseProp, LoosePropItem};
use crate::{
    engine::{Countdown, Events, MOTION, OrderedQuery, Physics, ThingState},
    mechanics::{Sky, ThingEvent, tuning::LOOSE},
};

impl LoosePropItem<'_, '_> {
    /// Whether it lies elsewhere, or is broken or used up.
    fn is_astray(&self) -> bool {
        match *self.state {
            ThingState::BROKEN | ThingState::TAKEN => true,
            ThingState::CARRIED | ThingState::AWAY => false,
            state => {
                (state == ThingState::RESTING || self.loose.is_in_water)
                    && self.place.at.distance(self.loose.home.at) > 0.3
            }
        }
    }
}

/// No puzzle can be lost: a weight that has missed its button, or is stuck in a corner, goes back to its place.
pub(super) fn return_lost_props(
    (mut physics, sky): (ResMut<Physics>, Option<Res<Sky>>),
    mut props: OrderedQuery<LooseProp>,
    buttons: OrderedQuery<&ThingState, Without<Loose>>,
    mut events: ResMut<Events>,
) {
    for mut prop in &mut props {
        let has_missed = prop.loose.goal.is_some_and(|goal| buttons.get(goal) == Ok(&ThingState::OFF));
        let has_no_dawn = sky.is_none() && *prop.state == ThingState::BROKEN;
        let patience = has_missed.then_some(LOOSE.stray_prop_seconds).or(prop.loose.returns_after);
        let is_due = match patience.or(has_no_dawn.then_some(LOOSE.mend_seconds)).filter(|_| prop.is_astray()) {
            Some(seconds) => {
                prop.loose.astray =
                    Some(prop.loose.astray).filter(|left| left.is_running()).unwrap_or(Countdown(seconds));
                prop.loose.astray.tick()
            }
            None => {
                prop.loose.astray = Countdown::default();
                false
            }
        };
        if is_due
            || prop.loose.is_in_play && prop.place.at.y < physics.lowest.min(prop.loose.home.at.y) - MOTION.abyss_depth
        {
            prop.send_home(&mut physics);
            events.push(ThingEvent::Returned { target: prop.id.clone() });
        }
    }
}

pub(super) fn tidy_up_at_dawn(
    sky: Res<Sky>,
    mut physics: ResMut<Physics>,
    mut props: OrderedQuery<LooseProp, Allow<Disabled>>,
) {
    if sky.now == Moment::on(sky.now.day(), LOOSE.tidy_hour) {
        // What a puzzle's weight has done stays done.
        let untidy = props
            .iter_mut()
            .filter(|prop| prop.loose.goal.is_none() && !super::is_heavy(prop.loose.mass) || prop.loose.prop.rolls);
        untidy
            .filter(|prop| {
                !matches!(*prop.state, ThingState::CARRIED | ThingState::AWAY)
                    && (prop.state.is_gone() || prop.loose.body.is_some())
            })
            .for_each(|mut prop| prop.send_home(&mut physics));
    }
}
