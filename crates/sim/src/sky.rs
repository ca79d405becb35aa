//! The time and the weather of a level in which time passes.

use level::{Moment, Weather};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sky {
    pub now: Moment,
    pub weather: Weather,
}
