//! The poses of `content/poses.toml`, which a cat learns and can then strike at will.

use serde::Deserialize;

use crate::content::{self, Reloadable};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    /// The name of its clip too.
    pub id: String,
    pub title: String,
    pub remark: String,
    /// How it is learned.
    pub clue: String,
}

/// In the order in which they are struck.
pub fn all() -> &'static [Pose] {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        poses: Vec<Pose>,
    }
    static POSES: Reloadable<Vec<Pose>> = Reloadable::new(|| content::parse::<File>("poses.toml").poses);
    &POSES
}
