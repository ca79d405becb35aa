//! The scene at each tier. The camera rises and circles over the party, while a card tells it a line at a time.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Happened, Screen, Settings, names::words};
use lucide_icons::Icon;
use sim::town::{TOWN, TownEvent};
use view::{PlanCamera, PlanMode, Viewpoint};

use crate::{
    Scripted,
    menus::{
        MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::{on_pick, resume},
        widgets::{Page, clear_page, eared, is_stale, small_entry},
    },
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Ceremony>(Screen::Ceremony));
    let systems = (begin.run_if(not(resource_exists::<Scripted>)), rebuild, circle.run_if(in_state(Screen::Ceremony)));
    app.init_resource::<Ceremony>().add_systems(Update, systems.chain().in_set(MenuSystems));
    app.add_systems(OnEnter(Screen::Ceremony), rise);
    app.add_systems(OnExit(Screen::Ceremony), |mut plan: ResMut<PlanMode>| plan.0 = None);
}

/// The line that is shown. After the scene's last comes what the tier brings.
#[derive(Resource, Default)]
struct Ceremony(usize);

/// It waits for a talk or a photo to end.
fn begin(
    screen: Res<State<Screen>>,
    mut happened: MessageReader<Happened>,
    mut is_due: Local<bool>,
    mut next: ResMut<NextState<Screen>>,
) {
    *is_due |= happened.read().filter(|event| matches!(event.get(), Some(TownEvent::Grew { .. }))).count() > 0;
    if matches!(**screen, Screen::Playing | Screen::Building) && std::mem::take(&mut *is_due) {
        next.set(Screen::Ceremony);
    }
}

fn rise(game: Res<Game>, viewpoint: Res<Viewpoint>, mut plan: ResMut<PlanMode>, mut ceremony: ResMut<Ceremony>) {
    let mut camera = PlanCamera::over(game.player().at, &viewpoint);
    camera.zoom(1.8);
    (plan.0, ceremony.0) = (Some(camera), 0);
}

/// The larger the town, the further it draws back.
fn circle(time: Res<Time<Real>>, game: Res<Game>, settings: Res<Settings>, mut plan: ResMut<PlanMode>) {
    const DEGREES_A_SECOND: f32 = 7.0;
    /// How many times nearer a second it comes, for each tier.
    const ZOOM: f32 = 0.996;
    let Some(camera) = plan.0.as_mut().filter(|_| !settings.comfort.reduced_motion) else { return };
    camera.turn(DEGREES_A_SECOND * time.delta_secs());
    camera.zoom(ZOOM.powf(game.sim().town().tier as f32 * time.delta_secs()));
}

fn open(mut commands: Commands, game: Res<Game>, ceremony: Res<Ceremony>) {
    let tier = &TOWN.tiers[game.sim().town().tier];
    let line = tier.scene.get(ceremony.0);
    let go_on = line.map(|_| {
        let next_line = on_pick(|mut ceremony: ResMut<Ceremony>| ceremony.0 += 1);
        (small_entry(next_line, Icon::ChevronsRight, words::GO_ON), FirstFocus(0))
    });
    let (symbol, label) =
        if line.is_some() { (Icon::FastForward, words::SKIP_SCENE) } else { (Icon::Cat, words::DONE_BUILDING) };
    let buttons =
        Children::spawn((Spawn((small_entry(resume(), symbol, label), WayOut)), SpawnIter(go_on.into_iter())));
    let parts = children![
        bold(&tier.title, 28.0, WINE),
        (
            Node { width: px(720), min_height: px(60), ..default() },
            children![paragraph(line.unwrap_or(&tier.brings).clone(), 22.0, 720.0)]
        ),
        (Node { justify_content: JustifyContent::End, ..row(8.0) }, buttons),
    ];
    let layout = overlay(AlignItems::Center, JustifyContent::End, 14.0);
    commands.spawn((Page, DespawnOnExit(Screen::Ceremony), layout, children![eared((card(column(4.0), 14.0), parts))]));
}
