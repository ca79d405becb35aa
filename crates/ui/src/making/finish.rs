//! A level's own goal on the HUD, and the page that follows the winning of a maker's level.

use bevy::prelude::*;
use game::{
    Game, Happened, Screen, level_changed,
    names::{formats, words},
};
use lucide_icons::Icon;
use sim::{ProgressEvent, goals::GoalStatus, herding::Round, talk::TalkStage};

use super::{PlayMode, cut};
use crate::{
    Scripted, ShowUi,
    features::clock,
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
    },
    menus::{
        focus::{FirstFocus, WayOut},
        handlers::resume,
        widgets::{entry, page},
    },
    text::{formatted, phrase, word},
    theme::*,
};

/// Seconds in which to enjoy the confetti.
const PAUSE: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Finish>().add_to_hud(Region::TopRight, 34, || info_card(goal));
    let forget = |mut finish: ResMut<Finish>| finish.wait = None;
    app.add_systems(
        Update,
        (forget.run_if(level_changed), follow.run_if(not(resource_exists::<Scripted>))).chain().in_set(ShowUi),
    );
    app.add_systems(OnEnter(Screen::Finished), open);
}

#[derive(Resource, Default)]
pub struct Finish {
    /// In ticks: the pack's best from before this play, and the time of this one.
    pub best: Option<u64>,
    ticks: u64,
    /// The seconds until the page opens.
    wait: Option<f32>,
}

fn goal(game: &Game) -> Option<Vec<CardPart>> {
    let (goal, status) = (game.level().goal.as_ref()?, game.now().part().filter(|it: &&GoalStatus| !it.is_reached)?);
    let count =
        (goal.with.len() > 1).then(|| CardPart::Words(formatted(formats::OUT_OF, &[&status.on, &goal.with.len()])));
    let to_take = || match &game.level().thing(goal.with.first().filter(|_| goal.with.len() == 1)?)?.kind {
        level::Kind::Pickup(pickup) => Some(phrase(words::GOAL_TAKE, &[&game.level().item(&pickup.item).title])),
        _ => None,
    };
    let text = goal.text.clone().or_else(to_take).map(|text| CardPart::Paragraph(cut(&text, 200)));
    let pieces: Vec<_> = [symbol(Icon::Flag, WINE)].into_iter().chain(text).chain(count).collect();
    (pieces.len() > 1).then_some(pieces)
}

/// It reads all that has happened.
pub fn is_won(happened: &mut MessageReader<Happened>) -> bool {
    happened.read().filter(|event| matches!(event.get(), Some(ProgressEvent::Won))).count() > 0
}

fn follow(
    (time, game, mode): (Res<Time>, Res<Game>, Res<PlayMode>),
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut happened: MessageReader<Happened>,
    mut finish: ResMut<Finish>,
) {
    // A round of herding has a page of its own.
    if is_won(&mut happened)
        && !game.now().has::<Round>()
        && (*mode != PlayMode::Usual || game.now().has::<GoalStatus>())
    {
        (finish.ticks, finish.wait) = (game.sim().tick(), Some(PAUSE));
    }
    finish.wait = finish.wait.map(|wait| wait - time.delta_secs());
    let is_free = **screen == Screen::Playing && matches!(game.sim().talk_stage(), TalkStage::Over | TalkStage::Goal);
    if finish.wait.take_if(|wait| *wait <= 0.0 && is_free).is_some() {
        next.set(Screen::Finished);
    }
}

fn open(mut commands: Commands, game: Res<Game>, mode: Res<PlayMode>, finish: Res<Finish>) {
    let best = match finish.best.filter(|best| *best <= finish.ticks && *mode == PlayMode::Pack) {
        Some(best) => plain(formatted(formats::BEST_TIME, &[&word(words::BEST_TIME), &clock(best)]), 19.0),
        None => bold(if *mode == PlayMode::Pack { word(words::NEW_BEST) } else { "" }, 19.0, WINE),
    };
    let name = bold(cut(game.level().name.as_deref().unwrap_or_default(), 30), 21.0, INK);
    let result = (centred(0.0), children![name, bold(clock(finish.ticks), 40.0, INK), best]);
    let ways_on = mode.ways_on().into_iter().zip(0..);
    let ways_on = ways_on.map(|((handler, symbol, label), rank)| (entry(handler, symbol, label), FirstFocus(rank)));
    let stay = (entry(resume(), Icon::Eye, words::LOOK_ROUND), FirstFocus(2), WayOut);
    let contents = Children::spawn((Spawn(result), bevy::ecs::spawn::SpawnIter(ways_on), Spawn(stay)));
    commands
        .spawn(page(Screen::Finished, words::LEVEL_WON, contents))
        .insert((overlay(AlignItems::Start, JustifyContent::Center, 30.0), BackgroundColor(Color::NONE)));
}
