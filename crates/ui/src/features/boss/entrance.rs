//! Ninja wakes, and is named, before the first bite.

use bevy::prelude::*;
use game::{
    Happened, Screen, level_changed,
    names::{sounds, words},
};
use sim::boss::BossEvent;
use view::{Act, Jolt, Sound, Staging};

use crate::{
    Scripted,
    menus::{
        MenuSystems,
        widgets::{Page, skip},
    },
    text::word,
    theme::*,
};

/// Seconds into the scene, as in his clip.
const ROARS_AT: f32 = 2.5;
const LANDS_AT: f32 = 3.75;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut has_entered: ResMut<HasEntered>| has_entered.0 = false;
    let systems = (
        forget.run_if(level_changed),
        begin.run_if(not(resource_exists::<Scripted>)),
        play.run_if(in_state(Screen::Entrance)),
    );
    app.init_resource::<HasEntered>().add_systems(Update, systems.chain().in_set(MenuSystems));
    app.add_systems(OnEnter(Screen::Entrance), open);
    app.add_systems(OnExit(Screen::Entrance), |mut staging: ResMut<Staging>| staging.act = None);
}

/// A player who is trying again has seen it.
#[derive(Resource, Default)]
struct HasEntered(bool);

#[derive(Component)]
struct NameCard;

fn begin(
    mut happened: MessageReader<Happened>,
    mut has_entered: ResMut<HasEntered>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_roused = happened.read().filter(|event| matches!(event.get(), Some(BossEvent::Roused { .. }))).count() > 0;
    if is_roused && !std::mem::replace(&mut has_entered.0, true) {
        next.set(Screen::Entrance);
    }
}

fn open(mut commands: Commands, mut staging: ResMut<Staging>) {
    staging.begin(Act::Entrance);
    let bar = |top, bottom| {
        let layout = Node {
            top,
            bottom,
            left: px(0),
            right: px(0),
            height: px(76),
            padding: UiRect::horizontal(px(24)),
            ..row(0.0)
        };
        (floating(Node { justify_content: JustifyContent::SpaceBetween, ..layout }), BackgroundColor(INK))
    };
    let name = children![bold(word(words::NINJA), 72.0, WINE), bold(word(words::NINJA_IS), 22.0, INK)];
    let corner = floating(Node { display: Display::None, left: px(40), bottom: px(104), ..column(0.0) });
    let parts = children![
        bar(px(0), auto()),
        (bar(auto(), px(0)), children![bold(word(words::NINJA_ADVICE), 21.0, CREAM), skip()]),
        (NameCard, card(corner, 14.0), UiTransform::from_rotation(Rot2::degrees(-4.0)), name),
    ];
    commands.spawn((
        Page,
        DespawnOnExit(Screen::Entrance),
        overlay(AlignItems::Start, JustifyContent::End, 0.0),
        parts,
    ));
}

fn play(
    (time, staging): (Res<Time>, Res<Staging>),
    mut name: Single<&mut Node, With<NameCard>>,
    (mut sounds, mut jolts): (MessageWriter<Sound>, MessageWriter<Jolt>),
    mut next: ResMut<NextState<Screen>>,
) {
    for (at, sound, jolt) in [(ROARS_AT, sounds::NINJA_ROAR, 0.6), (LANDS_AT, sounds::NINJA_RUMBLE, 1.6)] {
        if (staging.seconds - time.delta_secs()..staging.seconds).contains(&at) {
            sounds.write(Sound::here(sound));
            jolts.write(Jolt(jolt));
        }
    }
    show(&mut name, staging.seconds > ROARS_AT);
    if staging.is_over() {
        next.set(Screen::Playing);
    }
}
