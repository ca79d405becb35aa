//! The player's town: what is built there, who lives there, and the strays who have yet to.
//!
//! [`Town`] is all that is remembered, as plain data. The pieces' solids and the cats that walk about are made from it.

mod building;
mod census;
mod den;
mod founding;
mod garden;
mod growth;
mod land;
mod layout;
mod museum;
mod power;
mod raids;
mod refusal;
mod residents;
mod rides;
mod site;
mod state;
mod store;
mod strays;
mod summons;
mod tuning;
mod work;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use census::Census;
pub use census::Headcount;
use glam::Vec3;
use land::Land;
pub(crate) use layout::Built;
use layout::Layout;
use level::kinds;
pub use museum::exhibits;
pub use power::PowerStatus;
pub use refusal::Refusal;
pub use residents::{Quirk, RESIDENTS};
use serde::Serialize;
pub(crate) use site::Site;
pub use state::{Origin, Planting, Resident, Stray, Town, TownCat};
pub use store::{Offer, food_in, owned};
pub use strays::Leading;
pub use tuning::TOWN;

use crate::{
    engine::{Events, Id, Phase, Place, Registry, Setup, ThingKind, declare_events, declare_states},
    features::valley::on_the_hour,
    player::{Choice, Controller, Deed, Order, player_in},
};

impl ThingKind {
    pub const PIECE: Self = Self::new("piece");
    pub const RESIDENT: Self = Self::new("resident");
}

declare_states! {
    WORK = "work",
    QUEUE = "queue",
    CHEER = "cheer",
}

declare_events! {
    pub enum TownEvent {
        /// The player has used something that opens one of the town's menus.
        Consulted { menu: TownMenu },
        Placed { target: Id, piece: String, at: Vec3 },
        TookBack { target: Id, piece: String, at: Vec3 },
        Refused { reason: Refusal },
        /// A laser or a shockwave has put sparks in a jar.
        Filled { target: Id },
        Sown { target: Id, item: String },
        Harvested { target: Id, item: String },
        Made { recipe: String },
        /// So many strays have turned up in one place.
        StraysCame { count: usize, at: Vec3 },
        /// A stray has become a resident.
        Settled { target: Id, name: String },
        Greeted { target: Id, number: u32, line: String },
        Startled { target: Id },
        /// What the night has brought: kittens, cats that came by themselves, and the residents' acorns.
        Dawned { born: usize, came: usize, acorns: u32 },
        Grew { tier: usize },
        /// The pieces, recipes and crops that more residents have brought.
        Unlocked { titles: Vec<String> },
        RaidBegan { at: Vec3 },
        /// `count` is the food that it took.
        RaidEnded { count: u32 },
        StampedeBegan,
        FeastBegan,
        ParadeBegan,
        Swept { at: Vec3 },
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TownMenu {
    Build,
    #[default]
    Hall,
    Residents,
    Garden,
    Recipes,
    Store,
    Museum,
}

/// How the town stands, in a level that has one.
#[derive(Debug, Clone, PartialEq)]
pub struct TownStatus {
    /// It changes whenever a piece does.
    pub edition: u32,
    /// Whether the player is near enough to give orders.
    pub is_here: bool,
    pub census: Arc<Headcount>,
    pub power: Arc<PowerStatus>,
    pub leading: Leading,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Where the residents have gathered to cheer.
    pub party: Option<Vec3>,
}

pub(super) fn register(game: &mut Registry) {
    let has_land = || resource_exists::<Land>;
    let is_founded = || |land: Option<Res<Land>>, town: Res<Town>| land.is_some() && town.is_founded;
    let hourly = (garden::grow, work::work_for_an_hour, growth::begin_the_day, strays::turn_up, raids::begin_or_end);
    game.states(STATES)
        .events(EVENTS)
        .fixed_kind::<kinds::TownLand>()
        .kind(founding::spawn_sign)
        .saved::<Town>()
        .resource::<Layout>()
        .resource::<Census>()
        .resource::<building::History>()
        .resource::<power::Grid>()
        .resource::<residents::Roster>()
        .resource::<residents::Seating>()
        .resource::<strays::Straying>()
        .setup(Setup::Resources, land::survey)
        .setup(
            Setup::Things,
            (layout::raise_all, den::follow_flags, founding::open_square, census::take, power::connect)
                .run_if(has_land()),
        )
        .setup(Setup::Settle, (layout::list_climbs, residents::spawn_missing).run_if(has_land()))
        .setup(Setup::Sleep, residents::sleep_or_wake.run_if(has_land()))
        .systems(Phase::PlayerMoves, rides::carry_player.run_if(has_land()))
        .systems(
            Phase::PlayerUses,
            (rides::get_on, founding::found, building::obey, den::follow_flags).run_if(has_land()),
        )
        .systems(
            Phase::PlayerUses,
            (founding::offer_menus, garden::obey, store::obey, work::assign, residents::obey, summons::obey)
                .run_if(is_founded()),
        )
        .systems(Phase::PlayerUses, (layout::list_climbs, census::take, power::connect).run_if(has_land()))
        .systems(Phase::CreaturesThink, (strays::think, residents::think).run_if(is_founded()))
        .systems(
            Phase::Activities,
            (
                power::fill_jars,
                residents::greet,
                strays::settle,
                growth::reach_a_tier,
                growth::count_residents,
                summons::carry_on,
            )
                .run_if(is_founded()),
        )
        .systems(Phase::Sleep, (residents::spawn_missing, residents::sleep_or_wake).run_if(has_land()))
        .every_second((census::take, power::flow, hourly.chain().run_if(on_the_hour)).run_if(is_founded()))
        .every_second((garden::offer_harvests, strays::come_and_go, raids::carry_on).run_if(is_founded()))
        .describe(layout::describe)
        .describe(residents::describe)
        .summarise(status);
}

fn status(world: &World) -> Option<TownStatus> {
    let (land, history) = (world.get_resource::<Land>()?, world.resource::<building::History>());
    Some(TownStatus {
        edition: world.resource::<Layout>().edition,
        is_here: land.takes_orders_from(player_in(world).get::<Place>()?.at),
        census: world.resource::<Census>().headcount.clone(),
        power: world.resource::<power::Grid>().status.clone(),
        leading: world.resource::<strays::Straying>().leading,
        can_undo: history.can_undo(),
        can_redo: history.can_redo(),
        party: world.get_resource().and_then(summons::Summons::party),
    })
}

impl Controller {
    fn order(&self) -> Option<&Order> {
        if let Some(Choice::Do(Deed::Town(order))) = &self.current.choice { Some(order) } else { None }
    }
}

impl Events {
    /// Tells why an order was not carried out, if it was not.
    fn report(&mut self, outcome: Result<(), Refusal>) {
        self.extend(outcome.err().map(|reason| TownEvent::Refused { reason }));
    }
}
