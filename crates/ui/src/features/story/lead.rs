//! What the player might do next. It shows for a while when it changes, and then keeps out of the way.

use bevy::prelude::*;
use game::{Game, Screen};
use lucide_icons::Icon;
use sim::{
    boss::BossFight,
    talk::TalkStage,
    valley::{BrawlStatus, FestivalScore},
};

use crate::{
    ShowUi,
    hud::{
        in_control,
        layout::{AddToHud, Region},
        toasts::Floor,
    },
    theme::*,
};

const SHOWN_FOR: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopRight, 90, suggestion).add_systems(Update, refresh.in_set(ShowUi));
}

#[derive(Component, Default)]
struct Suggestion {
    lead: Option<&'static sim::story::Lead>,
    seconds_left: f32,
}

#[derive(Component)]
struct Words;

fn suggestion() -> impl Bundle {
    let words = (Node { width: px(230), ..column(0.0) }, children![(Words, bold("", 17.0, INK))]);
    (
        Suggestion::default(),
        card(Node { display: Display::None, ..row(7.0) }, 6.0),
        children![icon(Icon::Zap, 21.0, GINGER.darker(0.2)), words],
    )
}

/// Shows the first lead for a while after it changes, whenever the player is free to act on it.
fn refresh(
    (time, game, screen): (Res<Time>, Res<Game>, Res<State<Screen>>),
    floor: Res<Floor>,
    card: Single<(&mut Suggestion, &mut Node)>,
    mut words: Single<&mut Text, With<Words>>,
) {
    let (mut suggestion, mut node) = card.into_inner();
    let lead = game.sim().leads().first().copied().filter(|_| **screen != Screen::Title);
    if lead != suggestion.lead {
        *suggestion = Suggestion { lead, seconds_left: lead.map_or(0.0, |_| SHOWN_FOR) };
        write(&mut words, lead.map_or("", |lead| &lead.text));
    }
    // Indoors, only what is to be done there is worth saying.
    let is_apt = lead.is_some_and(|lead| game.now().sky().is_some() || lead.level == game.level().built_in);
    let is_busy = game.now().has::<BossFight>()
        || game.now().has::<FestivalScore>()
        || game.now().has::<BrawlStatus>()
        || game.sim().talk_stage() != TalkStage::Over
        || floor.0.is_some();
    let is_shown = is_apt && !is_busy && suggestion.seconds_left > 0.0 && in_control(**screen, &game);
    suggestion.seconds_left -= time.delta_secs() * f32::from(is_shown);
    show(&mut node, is_shown);
}
