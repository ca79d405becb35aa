//! A cat's life in a level that has a calendar.
//!
//! [`Life`] is all that is remembered, as plain data. The cats and prey that walk about are made from it, and can be made again.

mod bag;
mod brawls;
mod cats;
mod chat;
mod clock;
mod colonies;
mod exploring;
mod family;
mod festival;
mod friends;
mod genes;
mod inheritance;
mod journal;
mod life;
mod needs;
mod neighbours;
mod places;
mod prey_stock;
mod skills;
mod skirmishes;
mod spot;
mod stories;
mod tuning;
mod weather;

pub use bag::Bag;
use bevy_ecs::{prelude::*, system::SystemParam};
pub use brawls::BrawlStatus;
pub(crate) use brawls::{Brawl, Enlisted};
use brawls::{
    SavedPatrol, choose_side, enlist, line_up_sides, reinforce, restore_patrol, send_patrol, settle_brawl, start_brawl,
    steer_extra_fighters, take_sides,
};
pub use cats::diversions::{Meeting, Saying, Upset};
pub(crate) use cats::{ValleyCat, nameless};
use cats::{diversions, move_distant_cats, plan_days, steer_nearby_cats, sync_cats_with_life};
use chat::Chat;
pub use chat::VALLEY_TEXT;
pub(crate) use clock::{PlayerPresence, TimeSkip, at_dawn, on_the_hour};
pub use colonies::{Colonies, OWN_COLONY, Skirmish};
pub use exploring::ExploredMap;
pub use family::{Age, Ancestor, Family, Kitten};
pub(crate) use festival::FestivalGame;
use festival::Token;
pub use festival::{FestivalScore, FestivalToken};
pub use friends::{Bond, FavourStatus};
pub use genes::Genes;
use glam::Vec3;
pub use inheritance::{kitten_design, phenotype_of};
pub use journal::{EntryKind, JournalEntry, Statistic, Statistics};
use level::kinds;
pub use life::Life;
pub use neighbours::{Neighbour, Pair, Profile};
pub(crate) use places::Places;
pub use prey_stock::PreyStock;
pub use skills::{Perk, Skills};
pub use spot::SavedSpot;
pub use stories::{CaperProgress, HappeningProgress, Invitation, Outing, Stories};
pub use tuning::VALLEY;

use crate::{
    engine::{
        CurrentLevel, Events, Id, Phase, RandomStreams, Registry, Setup, declare_events, declare_states, plan_routes,
    },
    features::{herding::BestTimes, talk::Talk},
    mechanics::Sky,
    player::Progress,
};

declare_states! {
    UPSET = "upset",
    GROOM = "groom",
    PLAY = "play",
    SQUABBLE = "squabble",
    GOSSIP = "gossip",
}

declare_events! {
    pub enum ValleyEvent {
        Ate { source: Id, item: String },
        /// Something went in the bag.
        Gained { item: String, count: u32 },
        BagFull,
        /// Acorns changed paws.
        Paid { acorns: i64 },
        /// A cat answered the player's meow.
        Answered { source: Id },
        Upset { source: Id, by: Upset },
        /// One cat has set out to call on another.
        Visited { source: Id, target: Id, what: Meeting },
        /// The player handed over a gift.
        Gave { target: Id, item: String },
        /// The player may choose a side in the skirmish, or to stay out of it.
        AskedToFight,
        /// A cat's side has won, with the player's help.
        Cheered { source: Id },
        /// A cat's friendship grew, or shrank.
        Pleased { target: Id, by: i32 },
        /// The journal has a new entry.
        Noted { #[serde(flatten)] entry: JournalEntry },
        /// Word from elsewhere in the valley, which the journal does not keep.
        News { #[serde(flatten)] entry: JournalEntry },
        /// The player slept, travelled or was carried home, and it is later now.
        TimePassed,
        /// The last scene of a cat's caper has been played.
        CaperDone { cat: Id },
        /// In a festival's game.
        Scored { at: Vec3 },
    }
}

pub(super) fn register(game: &mut Registry) {
    let has_calendar = || resource_exists::<Sky>;
    let is_quiet = || {
        |brawl: Option<Res<Brawl>>, game: Option<Res<FestivalGame>>, talk: Res<Talk>| {
            brawl.is_none() && game.is_none() && !talk.is_on()
        }
    };
    let hourly =
        (skirmishes::start_or_settle_skirmish, send_patrol.run_if(is_quiet()), family::tend_home, prey_stock::restock);
    game.states(STATES)
        .events(EVENTS)
        .kind(places::spawn_den)
        .fixed_kind::<kinds::Territory>()
        .fixed_kind::<kinds::Camp>()
        .resource::<Chat>()
        .resource::<stories::Playing>()
        .resource_of_level(Places::of)
        .saved::<Life>()
        .saved_in_level(SavedSpot::of)
        .saved_in_level(SavedPatrol::of)
        .saved_in_level(|world| world.get_resource::<FestivalGame>().cloned())
        .setup(Setup::Resources, clock::start_clock)
        .setup(Setup::Things, places::add_walking_ranges)
        .setup(Setup::Arrive, needs::set_modifiers.run_if(has_calendar()))
        .setup(Setup::Arrive, (sync_cats_with_life, festival::restore, restore_patrol).run_if(has_calendar()))
        .setup(Setup::Arrive, (spot::restore, stories::show_happenings))
        .systems(Phase::Surroundings, weather::rain.run_if(has_calendar()))
        .systems(Phase::Reach, chat::forbid_talk_when_busy)
        .systems(Phase::PlayerUses, (bag::use_bag, bag::offer_a_bite, exploring::mark_map))
        .systems(Phase::Sides, (enlist, line_up_sides).run_if(has_calendar()))
        .systems(
            Phase::CreaturesThink,
            (steer_extra_fighters, diversions::upset, diversions::meet, steer_nearby_cats).run_if(has_calendar()),
        )
        .systems(Phase::Defences, (take_sides, choose_side))
        .systems(Phase::Reactions, prey_stock::bag_catches)
        .systems(
            Phase::Activities,
            (settle_brawl, festival::play_game, exploring::explore, chat::chat).run_if(has_calendar()),
        )
        .systems(Phase::Activities, (stories::begin_outing, stories::begin_happening).run_if(has_calendar()))
        .systems(Phase::Activities, needs::digest)
        .systems(Phase::Conversations, stories::follow_talk)
        .systems(Phase::Aftermath, needs::carry_home_after_faint.run_if(has_calendar()))
        .systems(Phase::Clock, clock::pass_time)
        .systems(Phase::Clock, (clock::arrive_at_den, needs::wake, clock::end_skip).run_if(resource_exists::<TimeSkip>))
        .every_second((needs::get_hungry, hourly.chain().run_if(on_the_hour)))
        .every_second((stories::choose_happening.run_if(at_dawn), stories::show_happenings, stories::set_stages))
        .every_second((
            sync_cats_with_life,
            plan_days,
            move_distant_cats,
            plan_routes,
            start_brawl.run_if(is_quiet()),
            reinforce,
            prey_stock::populate,
        ))
        .describe(|valley_cat: &ValleyCat, thing, _| thing.pastime = thing.pastime.or(valley_cat.pastime))
        .describe(|invitation: &Invitation, thing, _| thing.add(*invitation))
        .describe(diversions::describe)
        .describe(|_: &Token, thing, _| thing.add(FestivalToken))
        .summarise(|world| world.resource::<Chat>().speech().cloned())
        .summarise(|world| world.get_resource::<Brawl>().map(|brawl| brawl.describe(world)))
        .summarise(|world| world.get_resource().map(FestivalGame::score));
}

/// All that a change to the cat's life may touch. Each part of life adds its own methods.
#[derive(SystemParam)]
pub(crate) struct Valley<'w, 's> {
    pub life: ResMut<'w, Life>,
    pub progress: ResMut<'w, Progress>,
    pub best_times: Res<'w, BestTimes>,
    pub level: Res<'w, CurrentLevel>,
    pub places: Res<'w, Places>,
    pub streams: ResMut<'w, RandomStreams>,
    pub events: ResMut<'w, Events>,
    commands: Commands<'w, 's>,
}
