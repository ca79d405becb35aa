//! The regions of `content/regions.toml`.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::content::{self, Reloadable};

/// Only their names matter to a level.
pub(crate) fn all() -> &'static BTreeMap<String, IgnoredAny> {
    static REGIONS: Reloadable<BTreeMap<String, IgnoredAny>> = Reloadable::new(|| content::parse("regions.toml"));
    &REGIONS
}
