//! The regions of `content/regions.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::de::IgnoredAny;

use crate::content;

/// Only their names matter to a level.
pub(crate) fn all() -> &'static BTreeMap<String, IgnoredAny> {
    static REGIONS: LazyLock<BTreeMap<String, IgnoredAny>> = LazyLock::new(|| content::parse("regions.toml"));
    &REGIONS
}
