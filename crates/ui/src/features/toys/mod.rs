//! A toy's clue, and the lines that its sensors speak.

use bevy::prelude::*;
use game::{Game, Happened};
use level::Kind;
use lucide_icons::Icon;
use sim::{
    talk::TalkStage,
    town::TownStatus,
    toys::{ToyClue, ToyEvent},
    valley::FestivalScore,
};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    theme::WINE,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopLeft, 60, || info_card(clue)).add_systems(Update, speak.in_set(ToastSystems::Replace));
}

fn clue(game: &Game) -> Option<Vec<CardPart>> {
    let is_busy = game.sim().talk_stage() != TalkStage::Over
        || game.now().has::<FestivalScore>()
        || game.now().part::<TownStatus>().is_some_and(|town| town.leading.following > 0);
    let clue = game.now().part().filter(|_| !is_busy);
    clue.map(|ToyClue(clue)| vec![symbol(Icon::Lightbulb, WINE), CardPart::Paragraph(clue.clone())])
}

fn speak(game: Res<Game>, mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    for event in happened.read().filter_map(|event| event.get()) {
        if let ToyEvent::Sensed { target, on: true, .. } = event
            && let Some(Kind::Sensor(sensor)) = game.kind_of(target.as_str())
            && let Some(line) = &sensor.line
        {
            toasts.replace(ToastSlot::Caption, [timed(line)]);
        }
    }
}
