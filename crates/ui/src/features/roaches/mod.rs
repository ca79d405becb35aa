//! Fright and gags, the food that is to be saved, and the microphone.

mod microphone;

use bevy::prelude::*;
use game::{Game, Happened, Microphone, Settings, names::words};
use level::Kind;
use lucide_icons::Icon;
use sim::{
    ThingState,
    roaches::{FoodStatus, Fright, ROACHES, RoachEvent},
};

use crate::{
    ShowUi,
    hud::{
        cards::{CardPart, info_card, symbol},
        gauges::{BAR_WIDTH, Gauge, Readout, bar, bar_row, fill_bar},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    text::word,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(microphone::plugin);
    app.add_to_hud(Region::Vitals, 60, fright).add_to_hud(Region::Vitals, 70, loudness);
    app.add_to_hud(Region::TopLeft, 30, || info_card(gags)).add_to_hud(Region::TopRight, 50, || info_card(course));
    app.add_systems(Update, (show_loudness.in_set(ShowUi), announce.in_set(ToastSystems::Replace)));
}

fn fright() -> impl Bundle {
    const DREAD: Color = Color::srgb_u8(0x8f, 0x5c, 0xd6);
    let gauge = Gauge::new(|game| game.now().part::<Fright>().map_or(0.0, |fright| fright.meter));
    (Readout::shown_if(|game| game.now().has::<Fright>()), bar_row(Icon::Ghost, words::BAR_FRIGHT, gauge, DREAD))
}

#[derive(Component)]
struct LoudnessRow;

#[derive(Component)]
struct LoudnessBar;

fn loudness() -> impl Bundle {
    let right = px(BAR_WIDTH * (1.0 - ROACHES.fright.loudness));
    let scream_mark = Node { position_type: PositionType::Absolute, right, width: px(3), height: px(18), ..default() };
    let parts = children![icon(Icon::Mic, 19.0, INK), bar(LoudnessBar, px(BAR_WIDTH), GINGER), pill(scream_mark, INK)];
    (LoudnessRow, row(7.0), parts)
}

fn show_loudness(
    (microphone, settings): (Res<Microphone>, Res<Settings>),
    mut row: Single<&mut Node, With<LoudnessRow>>,
    bar: Single<&mut Node, (With<LoudnessBar>, Without<LoudnessRow>)>,
) {
    show(&mut row, matches!(*microphone, Microphone::Hears(_)));
    fill_bar(bar.into_inner(), microphone.loudness(&settings));
}

fn gags(game: &Game) -> Option<Vec<CardPart>> {
    let gags = game.now().part::<Fright>().filter(|fright| fright.gags > 0)?.gags;
    let mark = |gag| if gag < gags { symbol(Icon::Bug, BERRY) } else { symbol(Icon::CircleDashed, INK) };
    Some(
        [CardPart::Words(word(words::GAGS).to_owned())]
            .into_iter()
            .chain((0..ROACHES.fright.most_gags).map(mark))
            .collect(),
    )
}

/// That of the nearest food in sight that is there to be saved.
fn course(game: &Game) -> Option<Vec<CardPart>> {
    let eyes = game.now().player().eyes;
    let foods = game.now().things.iter().filter(|thing| thing.state != ThingState::SAVED).filter_map(|thing| {
        let (dish, Kind::Food(food)) = (thing.part::<FoodStatus>()?, &game.level().thing(thing.id.as_str())?.kind)
        else {
            return None;
        };
        Some((food.course.as_ref()?, dish, thing.middle))
    });
    let in_sight = foods.clone().filter(|(.., at)| game.sim().is_in_sight(eyes, *at));
    let (course, ..) = in_sight.min_by(|a, b| a.2.distance(eyes).total_cmp(&b.2.distance(eyes)))?;
    let marks = foods
        .filter(|(its, ..)| *its == course)
        .map(|(_, dish, _)| if dish.is_guarded { symbol(Icon::Sparkle, SPARK) } else { symbol(Icon::Bug, BERRY) });
    Some([CardPart::Words(word(words::COURSE).to_owned())].into_iter().chain(marks).collect())
}

fn announce(mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    for event in happened.read().filter_map(|event| event.get()) {
        match event {
            RoachEvent::Routed { .. } => toasts.replace(ToastSlot::Caption, [timed(word(words::ROUTED))]),
            RoachEvent::Saved { .. } => toasts.replace(ToastSlot::Banner, [timed(word(words::FOOD_SAVED))]),
            _ => {}
        }
    }
}
