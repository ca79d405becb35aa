//! Which of the props that come and go are there.

use bevy_ecs::{prelude::*, system::SystemParam};
use level::Placement;

use super::Progress;
use crate::mechanics::{CurrentRules, Sky};

#[derive(SystemParam)]
pub(crate) struct PropPresence<'w> {
    progress: Res<'w, Progress>,
    sky: Option<Res<'w, Sky>>,
    rules: Res<'w, CurrentRules>,
}

impl PropPresence<'_> {
    pub fn has(&self, placed: &Placement) -> bool {
        placed.is_there(self.sky.as_ref().map(|sky| sky.now), self.rules.0.holiday, |name| self.progress.has(name))
    }
}
