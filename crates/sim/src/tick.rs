//! One tick, from top to bottom.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
};

use crate::{
    cats, crowd, effects, fields, health, herding, interaction, loose, machines, mounts, navigation, physics, pickups,
    player, projectiles, rats, talk, water, zones,
};

pub(crate) fn schedule() -> Schedule {
    let things_move = (
        machines::supply,
        water::drain,
        machines::move_platforms,
        physics::step,
        loose::follow_bodies,
        loose::return_strays,
    )
        .chain();
    let player_moves = (
        player::obey_menu,
        herding::obey_menu,
        player::run_opening,
        player::change_looks,
        player::get_up,
        player::reel,
        player::dodge,
        player::move_about,
        player::climb,
        player::catch_hold,
        mounts::move_mounts,
        mounts::carry_rider,
        player::return_from_abyss,
        loose::nudge,
    )
        .chain();
    let surroundings_act = (fields::act, water::soak, effects::linger).chain();
    let player_acts = (
        interaction::reach,
        player::sit_down,
        mounts::get_on_or_off,
        player::knead,
        player::swat,
        player::meow,
        player::shine,
        player::point,
        player::zap,
        player::recharge,
    )
        .chain();
    let others_think = (rats::perceive, rats::think, cats::think, herding::think).chain();
    let others_move =
        (navigation::watch_gates, crowd::plan, crowd::walk, cats::show_yielding, projectiles::fly).chain();
    let hits_land =
        (health::fend_off, health::take_hits, rats::react, loose::take_knocks, health::finish_off, health::revive)
            .chain();
    let machines_answer =
        (machines::work_switches, machines::enforce_order, machines::work_doors, pickups::take, pickups::regrow)
            .chain();
    let settle = (
        talk::converse,
        talk::attend,
        effects::wear_off,
        player::idle,
        player::nap,
        player::touch_checkpoints,
        player::respawn,
        mounts::come_back,
        player::show_state,
        herding::keep_score,
        zones::visit,
        zones::learn,
        health::forget_hits,
    )
        .chain();

    let mut schedule = Schedule::default();
    // Bevy's features would otherwise make this threaded, and the order of equal runs could differ.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.add_systems(
        (
            things_move,
            player_moves,
            surroundings_act,
            player_acts,
            others_think,
            others_move,
            hits_land,
            machines_answer,
            settle,
        )
            .chain(),
    );
    schedule
}
