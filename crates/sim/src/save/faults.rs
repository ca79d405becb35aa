//! The shape of `content/save_faults.toml`.

use std::fmt::Display;

use level::content::Reloadable;
use serde::Deserialize;

use super::Save;

pub(super) static FAULTS: Reloadable<Faults> = Reloadable::new(|| level::content::parse("save_faults.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Faults {
    pub empty: String,
    pub cut_short: String,
    damaged: String,
    newer: String,
}

impl Faults {
    pub fn damaged(&self, cause: impl Display) -> String {
        level::fill(&self.damaged, &[("cause", &cause)])
    }

    pub fn newer(&self, format: u64) -> String {
        level::fill(&self.newer, &[("format", &format), ("known", &Save::FORMAT)])
    }
}
