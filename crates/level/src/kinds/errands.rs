//! Where cats ask for help.

use serde::Deserialize;

use super::Fields;

/// Every one of a level shows the same errands.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoticeBoard {}

impl Fields for NoticeBoard {}
