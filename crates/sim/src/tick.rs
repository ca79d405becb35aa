//! One tick, from top to bottom.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
};

use crate::{effects, health, interaction, loose, machines, physics, pickups, player, projectiles, rats, water, zones};

pub(crate) fn schedule() -> Schedule {
    let things_move = (machines::move_platforms, physics::step, loose::follow_bodies, loose::return_strays).chain();
    let player_moves = (
        player::obey_menu,
        player::run_opening,
        player::get_up,
        player::move_about,
        player::return_from_abyss,
        water::soak,
        loose::nudge,
    )
        .chain();
    let player_acts = (
        interaction::reach,
        player::sit_down,
        player::knead,
        player::swat,
        player::meow,
        player::zap,
        player::recharge,
    )
        .chain();
    let others_act = (rats::perceive, rats::think, rats::walk, projectiles::fly).chain();
    let hits_land = (health::take_hits, rats::react, loose::take_knocks, health::finish_off, health::revive).chain();
    let machines_answer =
        (machines::work_switches, machines::enforce_order, machines::work_doors, pickups::take).chain();
    let settle = (
        effects::wear_off,
        player::nap,
        player::touch_checkpoints,
        player::respawn,
        player::show_state,
        zones::visit,
        zones::learn,
        health::forget_hits,
    )
        .chain();

    let mut schedule = Schedule::default();
    // Bevy's features would otherwise make this threaded, and the order of equal runs could differ.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule
        .add_systems((things_move, player_moves, player_acts, others_act, hits_land, machines_answer, settle).chain());
    schedule
}
