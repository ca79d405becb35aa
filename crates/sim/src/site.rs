//! A level to begin a game in, with whatever an earlier game there has already made of it.

use std::sync::Arc;

use level::{Level, kinds::Species};

use crate::{engine::FixedShapes, game::Sim};

pub struct Site {
    pub(crate) level: Arc<Level>,
    pub(crate) shapes: Option<FixedShapes>,
}

impl From<Arc<Level>> for Site {
    fn from(level: Arc<Level>) -> Self {
        Self { level, shapes: None }
    }
}

impl From<Level> for Site {
    fn from(level: Level) -> Self {
        Arc::new(level).into()
    }
}

impl Site {
    pub(crate) fn played_as(self, species: Species) -> Self {
        Self { level: Arc::new(self.level.played_as(species)), ..self }
    }
}

impl Sim {
    /// This game's level, for beginning another in sooner. It is a copy, so that the two can be told apart.
    pub(crate) fn site(&self) -> Site {
        Site { level: Arc::new(Level::clone(self.level())), shapes: self.world.get_resource().cloned() }
    }

    /// The same, if this game is in that built-in level as its file has it. A field may be played as another species.
    pub fn site_of(&self, level: &str) -> Option<Site> {
        (self.level().built_in.as_deref() == Some(level) && self.round().is_none()).then(|| self.site())
    }
}
