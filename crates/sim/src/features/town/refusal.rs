//! Why the town does not do as it is asked. `content/text.toml` words each reason.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    NotInTown,
    /// There is no such piece, resident, item or step to undo.
    Nothing,
    Locked,
    TooDear,
    // Of a place
    Outside,
    Steep,
    Wet,
    NoWater,
    NoTrunk,
    Unsteady,
    TooHigh,
    Blocked,
    OnThePlayer,
    /// Another piece stands on it.
    Laden,
    TooShort,
    TooLong,
    TooManyPieces,
    // Of the garden and the store
    NoPlot,
    OutOfSeason,
    NoWorkshop,
    BagFull,
    MarketSpent,
    // Of the residents
    TooMuchCompany,
    TooFewCats,
    NoSkirmish,
    Feasted,
    TooLittleFood,
}

impl Refusal {
    pub(super) fn unless(self, is_met: bool) -> Result<(), Self> {
        if is_met { Ok(()) } else { Err(self) }
    }
}
