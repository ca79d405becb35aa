//! Photo mode's panel, grid and shutter.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Screen,
    controls::{CONTROLS, Devices},
    names::{formats, sounds, words},
};
use lucide_icons::Icon;
use sim::Choice;
use strum::VariantArray;
use view::{Filter, FreeCamera, PhotoMode, Sound, Viewpoint};

use super::{
    MenuSystems,
    focus::{FirstFocus, WayOut},
    handlers::{Handler, Turn, go_back, on_turn, send},
    widgets::{Page, dial, small_entry},
};
use crate::{
    Labels, Request,
    hud::spell_out,
    text::{TEXT, formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Shoot>().init_resource::<Shutter>().init_resource::<PhotoOptions>();
    app.add_systems(OnEnter(Screen::Photo), open).add_systems(OnExit(Screen::Photo), close);
    app.add_systems(Update, (shoot, show_values, show_help).chain().in_set(MenuSystems));
}

/// The panel's button was picked.
#[derive(Message, Clone)]
struct Shoot;

/// A dial of the panel. It marks the text of its value.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
enum Knob {
    World,
    FieldOfView,
    Roll,
    Blur,
    Focus,
    Filter,
    Grid,
}

#[derive(Resource, Default)]
pub(super) struct PhotoOptions {
    pub frozen: bool,
    grid: bool,
}

/// The frames for which all of the UI stays hidden. The photo is taken in the middle of them.
#[derive(Resource, Default)]
pub(crate) struct Shutter(u8);

impl Shutter {
    const FRAMES: u8 = 4;

    pub fn is_open(&self) -> bool {
        self.0 > 0
    }
}

#[derive(Component)]
struct GridLine;

#[derive(Component)]
struct Help;

fn open(mut commands: Commands, viewpoint: Res<Viewpoint>, labels: Res<Labels>, mut photo: ResMut<PhotoMode>) {
    photo.0 = Some(FreeCamera::at(&viewpoint));
    let knobs = [
        (Knob::World, Icon::Snowflake, words::WORLD),
        (Knob::FieldOfView, Icon::ZoomIn, words::FIELD_OF_VIEW),
        (Knob::Roll, Icon::RotateCw, words::ROLL),
        (Knob::Blur, Icon::Aperture, words::BLUR),
        (Knob::Focus, Icon::Focus, words::FOCUS),
        (Knob::Filter, Icon::Palette, words::FILTER),
        (Knob::Grid, Icon::Grid3x3, words::GRID),
    ];
    let panel = Children::spawn((
        Spawn((small_entry(send(Shoot), Icon::Camera, words::TAKE_PHOTO), FirstFocus(0))),
        Spawn(small_entry(send(Request::Choose(Choice::Pose)), Icon::Cat, words::POSE)),
        SpawnIter(knobs.into_iter().map(|(knob, symbol, label)| dial(adjust(knob), symbol, label, 15.0, knob))),
        Spawn((small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut)),
        SpawnIter((!labels.is_touch).then(|| plain(word(words::PHOTO_PANEL_HELP), 15.0)).into_iter()),
    ));
    let lines = [1.0, 2.0].into_iter().flat_map(|third| {
        let (at, line) = (
            percent(third * 100.0 / 3.0),
            Node { position_type: PositionType::Absolute, left: px(0), top: px(0), ..default() },
        );
        [
            Node { left: at, width: px(2), height: percent(100), ..line.clone() },
            Node { top: at, height: px(2), width: percent(100), ..line },
        ]
    });
    let parts = (
        SpawnIter(lines.map(|line| (GridLine, line, BackgroundColor(CREAM.with_alpha(0.6))))),
        Spawn((card(column(4.0), 8.0), panel)),
        Spawn((Help, card(Node { align_self: AlignSelf::Center, ..row(7.0) }, 6.0))),
    );
    commands.spawn((
        Page,
        DespawnOnExit(Screen::Photo),
        overlay(AlignItems::Start, JustifyContent::SpaceBetween, 14.0),
        Children::spawn(parts),
    ));
}

fn close(mut photo: ResMut<PhotoMode>, mut options: ResMut<PhotoOptions>, mut shutter: ResMut<Shutter>) {
    (photo.0, options.frozen, shutter.0) = (None, false, 0);
}

fn adjust(knob: Knob) -> Handler {
    on_turn(move |In(pick): In<Turn>, mut photo: ResMut<PhotoMode>, mut options: ResMut<PhotoOptions>| {
        let Some(camera) = &mut photo.0 else { return };
        let turn = |value: f32, least: f32, most: f32, notch: f32| {
            least
                + notch
                    * pick.along(((value - least) / notch).round() as i32, ((most - least) / notch).round() as i32 + 1)
                        as f32
        };
        match knob {
            Knob::World => options.frozen ^= true,
            Knob::Grid => options.grid ^= true,
            Knob::Focus => camera.focus_on_cat ^= true,
            Knob::FieldOfView => camera.field_of_view = turn(camera.field_of_view, 15.0, 90.0, 5.0),
            Knob::Roll => camera.roll = turn(camera.roll, -90.0, 90.0, 5.0),
            Knob::Blur => camera.blur = turn(camera.blur, 0.0, 1.0, 0.2),
            Knob::Filter => camera.filter = pick.among(&camera.filter, Filter::VARIANTS),
        }
    })
}

/// Hides the UI for a few frames, and asks for the photo in the middle of them.
fn shoot(
    screen: Res<State<Screen>>,
    devices: Devices,
    mut picks: MessageReader<Shoot>,
    mut shutter: ResMut<Shutter>,
    mut pages: Query<&mut Visibility, With<Page>>,
    mut sounds: MessageWriter<Sound>,
    mut requests: MessageWriter<Request>,
) {
    let picked = picks.read().count() > 0;
    if **screen != Screen::Photo || screen.is_changed() {
        return;
    }
    if shutter.is_open() {
        shutter.0 -= 1;
    } else if picked || devices.just_pressed(&CONTROLS.shutter) {
        shutter.0 = Shutter::FRAMES;
        sounds.write(Sound::here(sounds::SHUTTER));
    }
    requests.write_batch((shutter.0 == Shutter::FRAMES / 2).then_some(Request::TakePhoto));
    for mut visibility in &mut pages {
        visibility.set_if_neq(if shutter.is_open() { Visibility::Hidden } else { Visibility::Inherited });
    }
}

fn show_values(
    photo: Res<PhotoMode>,
    options: Res<PhotoOptions>,
    mut values: Query<(&Knob, &mut Text)>,
    mut lines: Query<&mut Node, With<GridLine>>,
) {
    let Some(camera) = &photo.0 else { return };
    lines.iter_mut().for_each(|mut line| show(&mut line, options.grid));
    for (knob, mut text) in &mut values {
        let either = |is: bool, yes, no| word(if is { yes } else { no }).to_owned();
        let value = match knob {
            Knob::World => either(options.frozen, words::FROZEN, words::RUNNING),
            Knob::Grid => either(options.grid, words::ON, words::OFF),
            Knob::Focus => either(camera.focus_on_cat, words::THE_CAT, words::THE_MIDDLE),
            Knob::FieldOfView => formatted(formats::DEGREES, &[&camera.field_of_view]),
            Knob::Roll => formatted(formats::DEGREES, &[&camera.roll]),
            Knob::Blur => formatted(formats::PERCENT, &[&(camera.blur * 100.0).round()]),
            Knob::Filter => TEXT.filters[&camera.filter].clone(),
        };
        write(&mut text, &value);
    }
}

fn show_help(mut commands: Commands, labels: Res<Labels>, card: Single<(Entity, Ref<Help>)>) {
    if labels.is_changed() || card.1.is_added() {
        spell_out(commands.entity(card.0), word(words::PHOTO_HELP), &labels, 20.0);
    }
}
