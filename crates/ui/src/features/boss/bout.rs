//! The last fight: Ninja's health and phase over the picture, and Amigo's health and remarks under the cat's.

use bevy::prelude::*;
use game::{Game, Happened, Screen, Settings, names::words};
use lucide_icons::Icon;
use sim::{Event, State as Doing, tuning::TUNING};

use super::{
    in_control,
    status::{BAR_WIDTH, Gauge, bar, bar_across},
};
use crate::{
    ShowUi,
    text::{phrase, word},
    theme::*,
};

const SHELL: Color = Color::srgb_u8(0x4f, 0x9e, 0x58);
const MAGIC: Color = Color::srgb_u8(0xa8, 0x66, 0xff);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, refresh.in_set(ShowUi));
}

/// A text, or the panel round it, which is there only while there is something to say.
#[derive(Component, Clone, Copy)]
enum Readout {
    Phase,
    Amigo,
    Remark,
}

pub(super) fn ninja() -> impl Bundle {
    /// A share of the screen, so that with large text it stays clear of the cards in the corners.
    const WIDTH: Val = Val::Vw(31.0);
    let half =
        Node { position_type: PositionType::Absolute, left: percent(50), width: px(3), height: px(20), ..default() };
    let name = (bold(word(words::NINJA), 20.0, INK), Node { flex_grow: 1.0, ..default() });
    let heading = children![icon(Icon::Turtle, 24.0, SHELL), name, (Readout::Phase, bold("", 17.0, INK))];
    let health = children![bar_across(Gauge::Ninja, WIDTH, SHELL), pill(half, INK)];
    (Readout::Phase, card(column(3.0), 8.0), children![(row(7.0), heading), (row(0.0), health)])
}

pub(super) fn amigo() -> impl Bundle {
    let health = children![icon(Icon::WandSparkles, 19.0, MAGIC), bar(Gauge::Amigo, BAR_WIDTH, MAGIC)];
    let vitals = children![(Readout::Amigo, bold("", 19.0, INK)), (row(7.0), health)];
    let remark = (
        Readout::Remark,
        Node { width: px(BAR_WIDTH + 26.0), ..column(0.0) },
        children![(Readout::Remark, plain("", 19.0))],
    );
    (Readout::Amigo, card(column(4.0), 8.0), children![(column(2.0), vitals), remark])
}

fn refresh(
    (time, game, screen): (Res<Time>, Res<Game>, Res<State<Screen>>),
    settings: Res<Settings>,
    mut happened: MessageReader<Happened>,
    mut remark: Local<Option<(sim::Id, &'static str, f32)>>,
    mut readouts: Query<(&Readout, &mut Node, Option<&mut Text>)>,
) {
    for event in happened.read() {
        if let Event::Remark { source, text } = &**event {
            *remark = Some((source.clone(), text, TUNING.amigo.remark_seconds));
        }
    }
    remark.take_if(|(.., seconds_left)| {
        *seconds_left -= time.delta_secs() / settings.comfort.reading_time;
        *seconds_left <= 0.0
    });
    let (now, bout) = (game.now(), game.now().bout.as_ref());
    let phase = bout.and_then(|bout| now.get(bout.ninja.as_str())?.resolve).map(|resolve| resolve.phase);
    // He has the last word, after the fight is over.
    let amigo = bout.and_then(|bout| bout.amigo.as_ref()).or(remark.as_ref().map(|(source, ..)| source));
    let amigo = amigo.and_then(|amigo| now.get(amigo.as_str()));
    for (readout, mut node, text) in &mut readouts {
        let words = match readout {
            Readout::Phase => phase.map(|phase| phrase(words::PHASE, &[&phase])),
            Readout::Amigo => amigo.map(|it| {
                if it.state == Doing::Down { word(words::AMIGO_DOWN) } else { word(words::AMIGO) }.to_owned()
            }),
            Readout::Remark => remark.as_ref().map(|(_, text, _)| phrase(words::QUOTED, &[text])),
        };
        show(&mut node, words.is_some() && in_control(**screen, &game));
        if let (Some(mut text), Some(words)) = (text, words) {
            write(&mut text, &words);
        }
    }
}
