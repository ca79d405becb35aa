//! Going to another level.

use bevy_ecs::prelude::*;
use level::Level;

use super::{
    input::{Choice, Controller},
    progress::Progress,
};

/// Present at the end of the tick in which the player set out for another level.
#[derive(Resource)]
pub(crate) struct Departure {
    pub to: String,
    pub arrive: Option<String>,
    pub by: Passage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Exit,
    /// By the menu, to a level as it was left.
    Resuming,
    /// By the menu, to a level as it was at first.
    Afresh,
}

/// Sets out for the chapter that the menu has chosen.
pub(super) fn choose_chapter(mut commands: Commands, input: Single<&Controller>, mut progress: ResMut<Progress>) {
    let (chapter, by) = match &input.current.choice {
        Some(Choice::Chapter(chapter)) => (chapter, Passage::Afresh),
        Some(Choice::Resume(chapter)) => (chapter, Passage::Resuming),
        _ => return,
    };
    let (to, arrive) = Level::of_chapter(chapter);
    if Level::built_in_names().iter().any(|name| name == to) {
        progress.way_back = None;
        commands.insert_resource(Departure { to: to.to_owned(), arrive: arrive.map(str::to_owned), by });
    }
}
