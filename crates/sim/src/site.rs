//! A level to begin a game in, with whatever an earlier game there has already made of it.

use std::sync::Arc;

use level::{FileError, Level, kinds::Species};

use crate::{engine::FixedShapes, game::Sim};

#[derive(Clone)]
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
    /// A built-in level, from what is at hand if that is the one. It is a copy, so that two games there can be told apart.
    pub fn built_in(name: &str, at_hand: Option<Self>) -> Result<Self, FileError> {
        match at_hand.filter(|site| site.level.built_in.as_deref() == Some(name)) {
            Some(site) => Ok(Self { level: Arc::new(Level::clone(&site.level)), ..site }),
            None => Level::built_in(name).map(Self::from),
        }
    }

    pub(crate) fn played_as(self, species: Species) -> Self {
        Self { level: Arc::new(self.level.played_as(species)), ..self }
    }
}

impl Sim {
    /// This game's level, which on a field has the player as whichever species herds.
    pub fn site(&self) -> Site {
        Site { level: self.level().clone(), shapes: self.world.get_resource().cloned() }
    }
}
