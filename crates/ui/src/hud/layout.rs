//! Top left: the cat's name, health and charge. Top right: what it has found.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Microphone, Screen, Settings,
    names::{formats, words},
};
use level::props::ItemSort;
use lucide_icons::Icon;
use sim::tuning::TUNING;

use super::{
    bout, effects, in_control,
    slips::{Topic, slip},
};
use crate::{
    ShowUi,
    text::{formatted, word},
    theme::*,
};

pub(super) const BAR_WIDTH: f32 = 177.0;
const STEEL: Color = Color::srgb_u8(0x4f, 0x8f, 0xf0);
const DREAD: Color = Color::srgb_u8(0x8f, 0x5c, 0xd6);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (fill_gauges, write_readouts).in_set(ShowUi));
}

/// A bar that is as full as something is.
#[derive(Component, Clone, Copy)]
pub(super) enum Gauge {
    Health,
    Stamina,
    Ninja,
    Amigo,
    Belly,
    Fright,
    Loudness,
    /// One shot of the charge, counted from 0.
    Shot(u8),
}

/// A text, or the panel round it, which is there only while there is something to say.
#[derive(Component, Clone, Copy)]
enum Readout {
    Name,
    Stamina,
    Charge,
    Belly,
    Fright,
    Loudness,
    Found(ItemSort),
}

pub(super) fn bar(gauge: Gauge, width: f32, colour: Color) -> impl Bundle {
    bar_across(gauge, px(width), colour)
}

pub(super) fn bar_across(gauge: Gauge, width: Val, colour: Color) -> impl Bundle {
    let track = Node { width, height: px(14), ..default() };
    (pill(track, OAT), children![(gauge, pill(Node { height: percent(100), ..default() }, colour))])
}

fn chip(readout: Readout, symbol: Icon, colour: Color) -> impl Bundle {
    (readout, card(row(7.0), 6.0), children![icon(symbol, 21.0, colour), (readout, bold("", 18.0, INK))])
}

fn spawn(mut commands: Commands) {
    let shots = (0..TUNING.charge.full as u8).map(|shot| bar(Gauge::Shot(shot), 15.0, SPARK));
    let right = px(BAR_WIDTH * (1.0 - TUNING.fright.loudness));
    let scream_mark = Node { position_type: PositionType::Absolute, right, width: px(3), height: px(18), ..default() };
    let vitals = children![
        (Readout::Name, bold("", 19.0, INK), TextLayout::no_wrap()),
        (row(7.0), children![icon(Icon::Heart, 19.0, BERRY), bar(Gauge::Health, BAR_WIDTH, BERRY)]),
        (Readout::Stamina, row(7.0), children![icon(Icon::Shield, 19.0, STEEL), bar(Gauge::Stamina, BAR_WIDTH, STEEL)]),
        (
            Readout::Charge,
            row(7.0),
            children![icon(Icon::Zap, 19.0, SPARK), (row(3.0), Children::spawn(SpawnIter(shots)))]
        ),
        (
            Readout::Belly,
            row(7.0),
            children![icon(Icon::Fish, 19.0, GINGER.darker(0.15)), bar(Gauge::Belly, BAR_WIDTH, GINGER)]
        ),
        (Readout::Fright, row(7.0), children![icon(Icon::Ghost, 19.0, DREAD), bar(Gauge::Fright, BAR_WIDTH, DREAD)]),
        (
            Readout::Loudness,
            row(7.0),
            children![icon(Icon::Mic, 19.0, INK), bar(Gauge::Loudness, BAR_WIDTH, GINGER), pill(scream_mark, INK)]
        ),
    ];
    commands.spawn((
        overlay(AlignItems::Start, JustifyContent::Start, 18.0),
        children![
            (Readout::Name, card(column(2.0), 8.0), vitals),
            bout::amigo(),
            slip(Topic::Hidden),
            slip(Topic::Gags),
            effects::chips()
        ],
    ));
    commands.spawn((
        overlay(AlignItems::End, JustifyContent::Start, 18.0),
        children![
            slip(Topic::Almanac),
            slip(Topic::Purse),
            slip(Topic::Fray),
            slip(Topic::Score),
            slip(Topic::Course),
            slip(Topic::Taming),
            chip(Readout::Found(ItemSort::Coil), Icon::BatteryCharging, SPARK),
            chip(Readout::Found(ItemSort::Keepsake), Icon::Sparkles, BERRY),
            super::lead::suggestion()
        ],
    ));
}

fn fill_gauges(
    game: Res<Game>,
    microphone: Res<Microphone>,
    settings: Res<Settings>,
    mut gauges: Query<(&Gauge, &mut Node)>,
) {
    let player = game.now().player();
    let health_of =
        |kind: &str| game.now().things.iter().find(|it| &*it.kind == kind).and_then(|it| it.health).unwrap_or(0.0);
    for (gauge, mut node) in &mut gauges {
        let share = match gauge {
            Gauge::Health => player.health.unwrap_or(0.0) / TUNING.cat.health,
            Gauge::Stamina => player.stamina.unwrap_or(1.0),
            Gauge::Ninja => health_of("ninja") / TUNING.ninja.health,
            Gauge::Amigo => health_of("amigo") / TUNING.amigo.health,
            Gauge::Belly => 1.0 - game.sim().progress().life.hunger / 100.0,
            Gauge::Fright => game.now().fright.map_or(0.0, |fright| fright.meter),
            Gauge::Loudness => microphone.loudness(&settings),
            Gauge::Shot(shot) => player.charge.unwrap_or(0.0) - f32::from(*shot),
        };
        let width = percent((share.clamp(0.0, 1.0) * 100.0).round());
        if node.width != width {
            node.width = width;
        }
    }
}

impl Readout {
    fn text(self, game: &Game, microphone: Microphone) -> Option<String> {
        let player = game.now().player();
        match self {
            // Nothing in a field hurts Pip, and the finds are the cat's.
            _ if game.now().round.is_some()
                && player.charge.is_none()
                && player.health == Some(TUNING.mouse.health) =>
            {
                None
            }
            Self::Name if player.charge.is_none() => Some(word(words::PIP).to_owned()),
            Self::Name => Some(game.sim().progress().cat_name().to_owned()),
            Self::Charge => player.charge.map(|_| String::new()),
            Self::Stamina => (player.stamina.is_some() || game.now().bout.is_some()).then(String::new),
            Self::Belly => game.now().sky.map(|_| String::new()),
            Self::Fright => game.now().fright.map(|_| String::new()),
            Self::Loudness => matches!(microphone, Microphone::Hears(_)).then(String::new),
            Self::Found(ItemSort::Coil) => {
                Some(game.sim().progress().coils()).filter(|coils| *coils > 0).map(|it| it.to_string())
            }
            Self::Found(sort) => {
                let hidden = game.level().items(sort).count();
                let found = game.level().items(sort).filter(|item| game.sim().progress().items.contains(*item)).count();
                (hidden > 0).then(|| formatted(formats::OUT_OF, &[&found, &hidden]))
            }
        }
    }
}

fn write_readouts(
    game: Res<Game>,
    microphone: Res<Microphone>,
    screen: Res<State<Screen>>,
    mut readouts: Query<(&Readout, &mut Node, Option<&mut Text>)>,
) {
    for (readout, mut node, text) in &mut readouts {
        let words = readout.text(&game, *microphone).filter(|_| in_control(**screen, &game));
        show(&mut node, words.is_some());
        if let (Some(mut text), Some(words)) = (text, words) {
            write(&mut text, &words);
        }
    }
}
