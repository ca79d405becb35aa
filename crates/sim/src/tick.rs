//! One tick, from top to bottom, and the coarse tick that follows once a second where time passes.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use crate::{
    boss, cats, chimeras, crowd, effects, fields, fighting, health, herding, hunting, interaction, lessons,
    life::{self, Brawl, Contest, Sky},
    light::{self, Light},
    loose, machines, mounts, navigation, physics, pickups, player, projectiles, rats, roaches, story, talk, water,
    zones,
};

pub(crate) fn schedule() -> Schedule {
    let lives = || resource_exists::<Sky>;
    let is_infested = || resource_exists::<Light>;
    let things_move = (
        machines::supply,
        water::drain,
        machines::move_platforms,
        physics::step,
        loose::follow_bodies,
        loose::return_strays,
        light::watch.run_if(is_infested()),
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
        player::block,
        hunting::stalk,
        player::move_about,
        player::climb,
        player::catch_hold,
        mounts::move_mounts,
        chimeras::lie_in,
        mounts::carry_rider,
        player::return_from_abyss,
        loose::nudge,
    )
        .chain();
    let surroundings_act = (fields::act, water::soak, life::rain.run_if(lives()), effects::linger).chain();
    let player_acts = (
        interaction::reach,
        life::hush,
        player::sit_down,
        mounts::get_on_or_off,
        player::tend,
        chimeras::graft,
        life::obey_bag,
        life::offer_a_bite,
        player::knead,
        player::swat,
        player::meow,
        roaches::scream,
        fighting::hiss_back,
        player::shine,
        player::point,
        player::zap,
        player::recharge,
    )
        .chain();
    let cats_fight =
        ((life::enlist, life::line_up_sides).chain().run_if(lives()), fighting::choose_targets, fighting::fight)
            .chain();
    let folk_think = (life::square_up, life::go_about).chain().run_if(lives());
    let others_think =
        (rats::perceive, rats::think, cats_fight, cats::think, folk_think, herding::think, hunting::perceive).chain();
    let others_move =
        (navigation::watch_gates, crowd::plan, crowd::walk, cats::show_yielding, hunting::behave, projectiles::fly)
            .chain();
    let food_is_guarded =
        (roaches::guard_food, roaches::serve_courses).chain().run_if(any_with_component::<roaches::Food>);
    let roaches_act =
        (roaches::perceive, roaches::think, roaches::scuttle, food_is_guarded).chain().run_if(is_infested());
    let is_an_arena = || any_with_component::<boss::Corner>;
    let bosses_act = (boss::heed_hisses, boss::ninja_thinks, boss::amigo_thinks).chain().run_if(is_an_arena());
    let owlwolves_act = (chimeras::haunt, chimeras::court).chain().run_if(any_with_component::<chimeras::Wild>);
    let hits_land = (
        health::fend_off,
        player::take_blows,
        (boss::turn_hits_aside, boss::shoulder_aside).chain().run_if(is_an_arena()),
        life::take_sides,
        fighting::parry,
        health::take_hits,
        rats::react,
        fighting::react,
        hunting::catch,
        loose::take_knocks,
        health::finish_off,
        health::revive,
    )
        .chain();
    let machines_answer =
        (machines::work_switches, machines::enforce_order, machines::work_doors, pickups::take, pickups::regrow)
            .chain();
    let life_goes_on = (life::settle_brawl, life::play_games, life::explore, life::chat).chain().run_if(lives());
    let bout_goes_on =
        (boss::fall_and_rise, boss::declare_victory, boss::take_corners.run_if(boss::begin_again), boss::remark)
            .chain();
    let story_goes_on = (story::develop, story::light_the_lamp, story::curl_up, story::without_a_spark).chain();
    let places_teach = (zones::visit, lessons::coach, boss::coach, lessons::learn).chain();
    let settle = (
        life::digest,
        talk::converse,
        talk::attend,
        effects::wear_off,
        player::idle,
        player::nap,
        player::touch_checkpoints,
        player::respawn,
        roaches::take_fright.run_if(is_infested()),
        life::faint.run_if(lives()),
        bout_goes_on.run_if(is_an_arena()),
        mounts::come_back,
        mounts::come_when_called,
        story_goes_on,
        player::show_state,
        herding::keep_score,
        places_teach,
        health::forget_hits,
    )
        .chain();

    in_order(
        (
            things_move,
            player_moves,
            surroundings_act,
            player_acts,
            others_think,
            others_move,
            roaches_act,
            bosses_act,
            owlwolves_act,
            hits_land,
            machines_answer,
            life_goes_on,
            settle,
        )
            .chain(),
    )
}

/// Life at large. While the cat sleeps or travels, only this runs.
pub(crate) fn coarse() -> Schedule {
    let is_quiet = || |brawl: Option<Res<Brawl>>, game: Option<Res<Contest>>| brawl.is_none() && game.is_none();
    let hourly = (life::contest, life::send_patrol.run_if(is_quiet()), life::tend_home, life::sprout, hunting::restock);
    let folk = (life::muster, life::plan_rounds, life::stride, crowd::plan, life::call_up.run_if(is_quiet())).chain();
    in_order((life::get_hungry, hourly.chain().run_if(life::on_the_hour), folk, hunting::populate).chain())
}

/// Makes a living level's cats and herbs from the life, as the level begins.
pub(crate) fn awakening() -> Schedule {
    in_order((life::sprout, life::muster).chain())
}

fn in_order<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    // Bevy's features would otherwise make this threaded, and the order of equal runs could differ.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.add_systems(systems);
    schedule
}
