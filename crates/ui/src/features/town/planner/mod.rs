//! The screen on which the town is built. `palette.rs` is its cards, and `hand.rs` what a press does.

mod hand;
mod palette;
mod status;

use bevy::prelude::*;
use game::{Game, Screen};
use hand::Hand;
use level::town::{Group, PieceKind};
use view::{Blueprint, Orbit, PlanCamera, PlanMode, Viewpoint};

use crate::menus::{
    MenuSystems,
    widgets::{clear_page, is_stale},
};
use crate::placing::{Pointer, UsePointer};

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, palette::open).chain().run_if(is_stale::<Palette>(Screen::Building));
    let act = hand::act.in_set(UsePointer);
    let systems = (act.run_if(in_state(Screen::Building)), rebuild, status::refresh.run_if(in_state(Screen::Building)));
    app.init_resource::<Palette>().init_resource::<Hand>().add_systems(Update, systems.chain().in_set(MenuSystems));
    app.add_systems(OnEnter(Screen::Building), rise).add_systems(OnExit(Screen::Building), come_down);
}

/// It counts as changed only when the cards must be built again.
#[derive(Resource, Default)]
struct Palette {
    group: Group,
    page: usize,
    tool: Tool,
    dye: Option<String>,
    shows_power: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Move,
    Place(PieceKind),
    Dye,
    TakeBack,
}

fn rise(
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    mut plan: ResMut<PlanMode>,
    (mut hand, mut palette): (ResMut<Hand>, ResMut<Palette>),
    mut pointer: ResMut<Pointer>,
) {
    /// Metres before the cat at which the camera looks, so that the first piece is not on top of it.
    const AHEAD: f32 = 0.8;
    let ahead = (viewpoint.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
    let camera = PlanCamera::over(game.player().at + ahead * AHEAD, &viewpoint);
    *hand = Hand::facing_the_camera(&camera);
    (plan.0, *pointer) = (Some(camera), Pointer::new(true));
    // A founder begins with the first bed in hand.
    let has_no_bed = super::status(&game).is_some_and(|status| status.census.beds == 0);
    if let Some(bed) = PieceKind::named("box").filter(|_| has_no_bed) {
        palette.tool = Tool::Place(bed);
    }
}

fn come_down(mut plan: ResMut<PlanMode>, mut blueprint: ResMut<Blueprint>, mut orbit: ResMut<Orbit>) {
    plan.0.take().into_iter().for_each(|camera| orbit.facing = camera.facing());
    *blueprint = default();
}
