//! The order of everything. Within a phase, systems run in the order in which they were registered: the lower floors
//! first, and then the features as `features/mod.rs` lists them.

use bevy_ecs::schedule::ScheduleLabel;

/// One tick, from top to bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Power flows, water drains and platforms move.
    MachinesMove,
    /// Loose props tumble, and the light is measured again.
    Physics,
    /// Menu choices, and the moves that take over the player's legs.
    PlayerDecides,
    PlayerMoves,
    /// A player who has fallen out of the world is brought back.
    PlayerRecovers,
    /// Fields, water and rain give effects.
    Surroundings,
    EffectsAct,
    /// What the use button would do is found.
    Reach,
    /// Seats, mounts, benches and the bag answer the player.
    PlayerUses,
    PawsAndVoice,
    PlayerShoots,
    /// It is settled who may fight whom.
    Sides,
    CreaturesThink,
    /// Each walker gets its route and its speed.
    CrowdPlans,
    CrowdWalks,
    /// What moves without the crowd, or answers the crowd's step.
    CreaturesMove,
    MissilesFly,
    /// Creatures that think and move in one go, and see all the rest where it now is.
    CreaturesAct,
    /// Dodges, shields, blocks and shells take hits away.
    Defences,
    /// Of the hits that are left, some are parried. They have still started a fight.
    Parries,
    Damage,
    /// Whatever was hit answers.
    Reactions,
    Deaths,
    /// Switches, doors and pickups answer.
    MachinesAnswer,
    /// What the player is in the middle of: a brawl, a game, a journey.
    Activities,
    Conversations,
    /// Effects wear off, the fallen get up, and the story goes on.
    Aftermath,
    /// The player's state is set from all of the above, and scores are kept.
    Results,
    /// Zones notice the player, and hints are chosen.
    Hints,
    /// Time passes, which may run [`EverySecond`].
    Clock,
    /// Things near the player wake, and those far off sleep.
    Sleep,
}

/// The making of a level's world, from top to bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Setup {
    /// What needs only the level and the saved resources.
    Resources,
    Things,
    /// What needs every thing to be there.
    Indexes,
    Navigation,
    /// What a save or an earlier visit remembers is put back.
    Restore,
    /// Machines are brought into line with their switches.
    Machines,
    /// Creatures are put on the ground.
    Settle,
    /// The player arrives, and those who wait for them take their places.
    Arrive,
    Sleep,
}

/// The schedule of [`Setup`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Once;

/// The schedule of [`Phase`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct EveryTick;

/// Life at large, in a level with a calendar. While the cat sleeps or travels, only this runs.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct EverySecond;
