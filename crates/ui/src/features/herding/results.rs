//! The end of a round: its time, its medal, and where to go next.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{WordId, formats, words},
};
use level::kinds::Species;
use lucide_icons::Icon;
use sim::{Choice, herding::Round};

use super::{fields, medals};
use crate::{
    PlayMode, ShowUi,
    menus::{
        chapters::{YARD, go_to},
        focus::{FirstFocus, WayOut},
        handlers::{Handler, choose, open_page, resume},
        pages::PauseEntries,
        widgets::{entry, page},
    },
    text::{TEXT, formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_round.in_set(ShowUi)).add_systems(OnEnter(Screen::Herded), open);
    app.world_mut().get_resource_or_init::<PauseEntries>().0.push(swap_herder);
}

/// Opens once for each win, and closes if the round is begun again from elsewhere.
fn follow_round(
    game: Res<Game>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut shown: Local<bool>,
) {
    let is_won = game.now().part::<Round>().is_some_and(|round| round.is_won());
    match **screen {
        Screen::Playing if is_won && !*shown => next.set(Screen::Herded),
        Screen::Herded if !is_won => next.set(Screen::Playing),
        _ => {}
    }
    *shown = is_won && (*shown || **screen == Screen::Herded);
}

/// What offers the field again as the other of Pip and the cat, once it has been solved.
fn swap_herder(game: &Game) -> Option<(Handler, Icon, WordId)> {
    let (symbol, label) = match game.level().player().species {
        Species::Mouse => (Icon::Cat, words::HERD_AS_CAT),
        Species::Cat => (Icon::Rat, words::HERD_AS_PIP),
    };
    game.now().part::<Round>().copied()?.solved.then(|| (choose(Choice::SwapHerder), symbol, label))
}

fn open(mut commands: Commands, game: Res<Game>, mode: Res<PlayMode>) {
    let Some(round) = game.now().part::<Round>().copied() else { return };
    let times = game.level().medals;
    let medal = times.and_then(|times| times.earned_by(round.ticks));
    let verdict = medal.map_or(word(words::NO_MEDAL), |medal| &TEXT.medals[&medal]);
    let best = match round.best.filter(|best| *best <= round.ticks) {
        Some(best) => plain(formatted(formats::BEST_TIME, &[&word(words::BEST_TIME), &medals::clock(best)]), 19.0),
        None => bold(word(words::NEW_BEST), 19.0, WINE),
    };
    let words = children![
        bold(medals::clock(round.ticks), 40.0, INK),
        (bold(if times.is_some() { verdict } else { "" }, 21.0, INK), TextLayout::no_wrap()),
        (best, TextLayout::no_wrap())
    ];
    let result = (row(18.0), children![medals::badge(medal, 104.0), (column(0.0), words)]);
    let bar = |(medal, ticks)| {
        (
            row(5.0),
            children![medals::badge(Some(medal), 26.0), (plain(medals::clock(ticks), 17.0), TextLayout::no_wrap())],
        )
    };
    let bars: Vec<_> = times.into_iter().flat_map(|times| times.all()).map(bar).collect();
    let bars = (
        Node { justify_content: JustifyContent::Center, margin: UiRect::vertical(px(4)), ..row(14.0) },
        Children::spawn(SpawnIter(bars.into_iter())),
    );

    let next = game.level().built_in.as_deref().and_then(fields::after);
    let next = next
        .map(|level| (go_to(level), Icon::ArrowRight, if level == YARD { words::FARMYARD } else { words::NEXT_FIELD }));
    let ways_on =
        next.into_iter().chain([(choose(Choice::Retry), Icon::RotateCcw, words::RETRY)]).chain(swap_herder(&game));
    let way_out = mode.ways_on().into_iter().next().unwrap_or((open_page(Screen::Farm), Icon::Fence, words::FIELDS));
    let ways_on = ways_on.chain([way_out]).enumerate();
    let entries: Vec<_> =
        ways_on.map(|(index, (handler, symbol, label))| (entry(handler, symbol, label), FirstFocus(index))).collect();
    let stay = (entry(resume(), Icon::Eye, words::LOOK_ROUND), WayOut);
    let contents = Children::spawn((Spawn(result), Spawn(bars), SpawnIter(entries.into_iter()), Spawn(stay)));
    // It stands aside and dims nothing, since the full pen is the prize.
    commands
        .spawn(page(Screen::Herded, words::ALL_IN, contents))
        .insert((overlay(AlignItems::Start, JustifyContent::Center, 30.0), BackgroundColor(Color::NONE)));
}
