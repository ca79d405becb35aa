//! Coat, eyes and garments, which the player may change at any time.

use bevy_ecs::prelude::*;

use crate::{Choice, Event, Progress, command::Input, event::Events};

pub(crate) fn change_looks(input: Res<Input>, mut progress: ResMut<Progress>, mut events: ResMut<Events>) {
    if let Some(Choice::Wear(look)) = &input.command.choice
        && look.check().is_ok()
        && look.garments().all(|garment| progress.has_earned(garment))
    {
        progress.look = look.clone();
        events.push(Event::Dressed { look: look.clone() });
    }
}
