//! The shape of `content/save_faults.toml`.

use std::{fmt::Display, sync::LazyLock};

use serde::Deserialize;

pub(super) static FAULTS: LazyLock<Faults> = LazyLock::new(|| level::content::parse("save_faults.toml"));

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
        level::fill(&self.newer, &[("format", &format), ("known", &super::Save::FORMAT)])
    }
}
