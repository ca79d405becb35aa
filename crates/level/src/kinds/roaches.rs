//! Cockroaches, and what they are after.

use serde::Deserialize;

use super::Fields;
use crate::{Fault, Names, checked, links::check_each};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roach {
    /// Further than this from its start, a calm one turns back. Without this, it goes anywhere.
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
}

impl Fields for Roach {}

/// Roaches round a point. Loading puts them in its place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swarm {
    pub count: u16,
    #[serde(deserialize_with = "checked::positive")]
    pub radius: f32,
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
}

impl Fields for Swarm {}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Food {
    #[serde(default = "loaf")]
    pub prop: String,
    /// How long one roach takes to eat it up.
    #[serde(default, deserialize_with = "checked::positive")]
    pub seconds: Option<f32>,
    /// The foods of one course are saved together, by keeping the roaches off all of them at once.
    pub course: Option<String>,
}

impl Fields for Food {
    fn is_switch(&self) -> bool {
        self.course.is_some()
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["prop"], [&self.prop], |name| names.prop(name))
    }
}

fn loaf() -> String {
    "loaf".into()
}
