//! The microphone's page: allowing it, its meter, and its calibration.

use bevy::prelude::*;
use game::{Calibration, Microphone, Screen, Settings, names::words};
use lucide_icons::Icon;
use sim::roaches::ROACHES;

use crate::{
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::{Turn, on_pick, on_turn},
        widgets::{back, dial, entry, page},
    },
    text::word,
    theme::*,
};

const WIDTH: f32 = 480.0;
/// The seconds for which the room is listened to, after a moment for the click to die away; and then the player.
const SETTLING: f32 = 0.6;
const HUSH: f32 = 2.0;
const SCREAM: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CalibrationRun>().add_systems(OnEnter(Screen::Microphone), open);
    app.add_systems(Update, (calibrate, show_level).chain().run_if(in_state(Screen::Microphone)).in_set(MenuSystems));
}

#[derive(Resource, Debug, Clone, Copy, Default)]
enum CalibrationRun {
    #[default]
    Unbegun,
    /// With the room's mean level and the highest since.
    Running {
        seconds: f32,
        quiet: f32,
        loud: f32,
    },
    Passed,
    Failed,
}

#[derive(Component)]
struct Level;

#[derive(Component)]
struct Advice;

#[derive(Component)]
struct Permission;

fn open(mut commands: Commands, mut trial: ResMut<CalibrationRun>) {
    *trial = CalibrationRun::Unbegun;
    let mark = Node {
        position_type: PositionType::Absolute,
        left: percent(ROACHES.fright.loudness * 100.0),
        top: px(-5),
        width: px(4),
        height: px(36),
        ..default()
    };
    let meter = (
        pill(Node { width: px(WIDTH), height: px(26), margin: UiRect::vertical(px(6)), ..default() }, OAT),
        children![(Level, pill(Node::default(), SPARK)), pill(mark, INK)],
    );
    let advice =
        (Node { width: px(WIDTH), min_height: px(58), ..column(0.0) }, children![(Advice, bold("", 20.0, INK))]);
    let entries = children![
        paragraph(word(words::MICROPHONE_ABOUT).into(), 19.0, WIDTH),
        (dial(on_turn(allow), Icon::Mic, words::MICROPHONE, 22.0, Permission), FirstFocus(0)),
        meter,
        advice,
        entry(on_pick(begin_calibration), Icon::AudioLines, words::CALIBRATE),
        back(),
    ];
    commands.spawn(page(Screen::Microphone, words::MICROPHONE, entries));
}

fn allow(_: In<Turn>, mut settings: ResMut<Settings>) {
    settings.microphone ^= true;
}

fn begin_calibration(settings: Res<Settings>, mut trial: ResMut<CalibrationRun>) {
    if settings.microphone {
        *trial = CalibrationRun::Running { seconds: -SETTLING, quiet: 0.0, loud: 0.0 };
    }
}

/// Listens to the room and then to a scream, and keeps the two levels if they can be told apart.
fn calibrate(
    (time, microphone): (Res<Time<Real>>, Res<Microphone>),
    mut trial: ResMut<CalibrationRun>,
    mut settings: ResMut<Settings>,
) {
    match (&mut *trial, *microphone) {
        (CalibrationRun::Running { seconds, quiet, loud }, Microphone::Hears(amplitude)) => {
            *seconds += time.delta_secs();
            if *seconds > HUSH + SCREAM {
                let calibration = Calibration::try_from([*quiet, loud.min(1.0)]).ok();
                settings.calibration = calibration.or(settings.calibration);
                *trial = if calibration.is_some() { CalibrationRun::Passed } else { CalibrationRun::Failed };
            } else if *seconds > HUSH {
                *loud = loud.max(amplitude);
            } else if *seconds > 0.0 {
                *quiet += amplitude * time.delta_secs() / HUSH;
            }
        }
        (_, Microphone::Hears(_)) => {}
        _ => *trial = CalibrationRun::Unbegun,
    }
}

fn show_level(
    (microphone, settings, trial): (Res<Microphone>, Res<Settings>, Res<CalibrationRun>),
    level: Single<(&mut Node, &mut BackgroundColor), With<Level>>,
    mut advice: Single<&mut Text, With<Advice>>,
    mut permission: Single<&mut Text, (With<Permission>, Without<Advice>)>,
) {
    let (loudness, (mut bar, mut colour)) = (microphone.loudness(&settings), level.into_inner());
    let is_a_scream = loudness > ROACHES.fright.loudness;
    (bar.width, colour.0) = (percent(loudness * 100.0), if is_a_scream { BERRY } else { SPARK });
    let words = match *trial {
        _ if !settings.microphone => word(words::MICROPHONE_OFF),
        _ if *microphone == Microphone::Missing => word(words::MICROPHONE_MISSING),
        _ if *microphone == Microphone::Silent => word(words::MICROPHONE_SILENT),
        CalibrationRun::Running { seconds: ..HUSH, .. } => word(words::KEEP_QUIET),
        CalibrationRun::Running { .. } => word(words::SCREAM_NOW),
        _ if is_a_scream => word(words::THAT_IS_A_SCREAM),
        CalibrationRun::Unbegun => word(words::MICROPHONE_ON),
        CalibrationRun::Passed => word(words::CALIBRATED),
        CalibrationRun::Failed => word(words::NOT_CALIBRATED),
    };
    write(&mut advice, words);
    write(&mut permission, word(if settings.microphone { words::ALLOWED } else { words::NOT_ALLOWED }));
}
