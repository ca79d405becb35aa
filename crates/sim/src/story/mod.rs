//! The story: what there is to do next, the field guide, and the end.

mod ending;
mod guide;
mod leads;

pub(crate) use ending::{LastLamp, curl_up, light_the_lamp, sleeper, without_a_spark};
pub(crate) use guide::develop;
pub use guide::{Behaviour, GUIDE, Guide, Subject};
pub use leads::{LEADS, Lead};
