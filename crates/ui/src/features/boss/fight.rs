//! The last fight: Ninja's health and phase over the picture, and Amigo's health and remarks under the cat's.

use bevy::prelude::*;
use game::{Game, Happened, Screen, Settings, names::words};
use level::KindName;
use lucide_icons::Icon;
use sim::{
    ThingState,
    boss::{BOSS, BossEvent, BossFight, NinjaStatus},
};

use crate::{
    ShowUi,
    hud::{
        gauges::{BAR_WIDTH, Gauge, bar, bar_row},
        in_control,
        layout::{AddToHud, Region},
    },
    text::{phrase, word},
    theme::*,
};

const SHELL: Color = Color::srgb_u8(0x4f, 0x9e, 0x58);
const MAGIC: Color = Color::srgb_u8(0xa8, 0x66, 0xff);

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopCentre, 10, ninja).add_to_hud(Region::TopLeft, 10, amigo);
    app.add_systems(Update, refresh.in_set(ShowUi));
}

/// A text, or the panel round it, which is there only while there is something to say.
#[derive(Component, Clone, Copy)]
enum Line {
    Phase,
    Amigo,
    Remark,
}

fn health_of(game: &Game, kind: KindName) -> f32 {
    game.now().of_kind(kind).next().and_then(|it| it.health_share).unwrap_or(0.0)
}

fn ninja() -> impl Bundle {
    /// A share of the screen, so that with large text it stays clear of the cards in the corners.
    const WIDTH: Val = Val::Vw(31.0);
    let half =
        Node { position_type: PositionType::Absolute, left: percent(50), width: px(3), height: px(20), ..default() };
    let name = (bold(word(words::NINJA), 20.0, INK), Node { flex_grow: 1.0, ..default() });
    let heading = children![icon(Icon::Turtle, 24.0, SHELL), name, (Line::Phase, bold("", 17.0, INK))];
    let gauge = Gauge::new(|game| health_of(game, KindName::Ninja));
    let health = children![bar(gauge, WIDTH, SHELL), pill(half, INK)];
    (Line::Phase, card(column(3.0), 8.0), children![(row(7.0), heading), (row(0.0), health)])
}

fn amigo() -> impl Bundle {
    let gauge = Gauge::new(|game| health_of(game, KindName::Amigo));
    let vitals =
        children![(Line::Amigo, bold("", 19.0, INK)), bar_row(Icon::WandSparkles, words::BAR_HEALTH, gauge, MAGIC)];
    let remark =
        (Line::Remark, Node { width: px(BAR_WIDTH + 26.0), ..column(0.0) }, children![(Line::Remark, plain("", 19.0))]);
    (Line::Amigo, card(column(4.0), 8.0), children![(column(2.0), vitals), remark])
}

/// Shows Ninja's phase, Amigo's state and his latest remark.
fn refresh(
    (time, game, screen): (Res<Time>, Res<Game>, Res<State<Screen>>),
    settings: Res<Settings>,
    mut happened: MessageReader<Happened>,
    mut remark: Local<Option<(sim::Id, &'static str, f32)>>,
    mut lines: Query<(&Line, &mut Node, Option<&mut Text>)>,
) {
    for event in happened.read() {
        if let Some(BossEvent::Remark { source, text }) = event.get() {
            *remark = Some((source.clone(), text, BOSS.amigo.remark_seconds));
        }
    }
    remark.take_if(|(.., seconds_left)| {
        *seconds_left -= time.delta_secs() / settings.comfort.reading_time;
        *seconds_left <= 0.0
    });
    let (now, fight) = (game.now(), game.now().part::<BossFight>());
    let phase = fight.and_then(|fight| now.get(fight.ninja.as_str())?.part::<NinjaStatus>()).map(|status| status.phase);
    // He has the last word, after the fight is over.
    let amigo = fight.and_then(|fight| fight.amigo.as_ref()).or(remark.as_ref().map(|(source, ..)| source));
    let amigo = amigo.and_then(|amigo| now.get(amigo.as_str()));
    for (line, mut node, text) in &mut lines {
        let words = match line {
            Line::Phase => phase.map(|phase| phrase(words::PHASE, &[&phase])),
            Line::Amigo => amigo.map(|it| {
                if it.state == ThingState::DOWN { word(words::AMIGO_DOWN) } else { word(words::AMIGO) }.to_owned()
            }),
            Line::Remark => remark.as_ref().map(|(_, text, _)| phrase(words::QUOTED, &[text])),
        };
        show(&mut node, words.is_some() && in_control(**screen, &game));
        if let (Some(mut text), Some(words)) = (text, words) {
            write(&mut text, &words);
        }
    }
}
