//! How large the town is, what its next tier brings, and who does which job.

use bevy::prelude::*;
use game::{Game, Screen, names::words};
use level::town::Job;
use lucide_icons::Icon;
use sim::{
    Order,
    town::{Refusal, TOWN, TownStatus, food_in},
};
use strum::VariantArray;
use view::{Framing, Thumbnail};

use crate::{
    Request,
    features::town::{go_to, order as send_order, resident::look_of},
    menus::{
        handlers::{Handler, Turn, choose, on_turn},
        pictures::{About, picture},
        widgets::{arrow, item, small_entry},
    },
    text::{TEXT, phrase, word},
    theme::*,
};

/// A job's dial goes from none to all in about so many steps.
const STEPS: usize = 6;

fn assign(job: Job, limit: usize, places: usize) -> Handler {
    on_turn(move |In(turn): In<Turn>, mut requests: MessageWriter<Request>| {
        let step = places.div_ceil(STEPS).max(1);
        let notch = turn.along(limit.div_ceil(step) as i32, places.div_ceil(step) as i32 + 1);
        requests.write(Request::Choose(Order::Assign { job, cats: notch as usize * step }.into()));
    })
}

pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, status: &TownStatus) {
    body.spawn(Node { align_items: AlignItems::Start, ..row(30.0) }).with_children(|halves| {
        halves.spawn(Node { width: px(430), ..column(9.0) }).with_children(|half| describe_town(half, game, status));
        halves.spawn(Node { flex_grow: 1.0, ..column(7.0) }).with_children(|half| list_jobs(half, game, status));
    });
    // What the next tier brings takes up the left half, as long as there is one.
    let is_complete = game.sim().town().tier + 1 == TOWN.tiers.len();
    let foot = Node { right: px(0), bottom: px(-12), align_items: AlignItems::End, ..row(0.0) };
    body.spawn(floating(foot)).with_children(|foot| line_up(foot, game, if is_complete { 8 } else { 4 }));
}

/// A group portrait of some residents, picked evenly from the oldest to the newest.
fn line_up(foot: &mut ChildSpawnerCommands, game: &Game, count: usize) {
    let residents = &game.sim().town().residents;
    let picked = residents.values().step_by(residents.len().div_ceil(count).max(1));
    for (resident, framing) in picked.zip([Framing::Whole, Framing::Asleep, Framing::Whole].into_iter().cycle()) {
        foot.spawn(picture(Thumbnail::Cat(look_of(resident), framing), 116.0));
    }
}

fn describe_town(half: &mut ChildSpawnerCommands, game: &Game, status: &TownStatus) {
    let town = game.sim().town();
    let cats = town.residents.len();
    half.spawn(bold(&TOWN.tiers[town.tier].title, 32.0, WINE));
    let facts = [
        (Icon::Cat, phrase(words::CATS_AND_BEDS, &[&cats, &status.census.beds])),
        (Icon::Blocks, phrase(words::PIECES_BUILT, &[&town.pieces.len(), &level::limits::PIECES])),
        (Icon::Footprints, phrase(words::STRAYS_AT_LARGE, &[&town.strays.len()])),
    ];
    let short = status.power.short.len();
    let shortage = (short > 0).then(|| (Icon::Zap, phrase(words::SHORT_OF_POWER, &[&short])));
    for (symbol, fact) in facts.into_iter().chain(shortage) {
        half.spawn((row(8.0), children![icon(symbol, 20.0, WINE), plain(fact, 19.0)]));
    }
    if let Some(next) = TOWN.tiers.get(town.tier + 1) {
        half.spawn(heading(phrase(words::NEXT_TIER, &[&next.title, &next.residents])));
        half.spawn(meter((cats as f32 / next.residents as f32).min(1.0), 420.0, SPARK));
        half.spawn(paragraph(next.brings.clone(), 17.0, 420.0));
    }
    if let Some((at, title)) = level::town::unlocks().into_iter().find(|(at, _)| *at > town.counted) {
        half.spawn((
            row(8.0),
            children![icon(Icon::Gift, 20.0, WINE), plain(phrase(words::NEXT_UNLOCK, &[&title, &at]), 19.0)],
        ));
    }
    if status.is_here {
        let buttons = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..row(6.0) };
        half.spawn(buttons).with_children(|buttons| list_calls(buttons, game));
    } else {
        half.spawn(paragraph(word(words::CALLS_NEED_THE_TOWN).to_owned(), 17.0, 420.0));
    }
}

/// Building, and each summons that the town is large enough for.
fn list_calls(buttons: &mut ChildSpawnerCommands, game: &Game) {
    let (town, life) = (game.sim().town(), game.sim().life());
    buttons.spawn((
        small_entry(go_to(Screen::Building), Icon::Hammer, words::BUILD),
        About(word(words::BUILD_ABOUT).into()),
    ));
    for (order, symbol, label, about) in [
        (Order::Stampede, Icon::Wind, words::STAMPEDE, word(words::STAMPEDE_ABOUT).into()),
        (Order::Feast, Icon::Utensils, words::FEAST, phrase(words::FEAST_ABOUT, &[&town.feast_cost()])),
        (Order::Parade, Icon::PartyPopper, words::PARADE, word(words::PARADE_ABOUT).into()),
    ] {
        // One that will be refused leaves the hall open, where the reason can be read.
        let (about, handler) = match town.check_summons(&order, life) {
            Err(Refusal::TooFewCats) => continue,
            Err(Refusal::TooLittleFood) => {
                (phrase(words::FEAST_IS_SHORT, &[&town.feast_cost(), &food_in(life)]), send_order(order))
            }
            Err(reason) => (TEXT.refusals[&reason].clone(), send_order(order)),
            Ok(()) => (about, choose(order.into())),
        };
        buttons.spawn((small_entry(handler, symbol, label), About(about)));
    }
}

fn list_jobs(half: &mut ChildSpawnerCommands, game: &Game, status: &TownStatus) {
    half.spawn(heading(word(words::JOBS)));
    for job in Job::VARIANTS {
        let [places, workers] =
            [&status.census.places, &status.census.workers].map(|it| it.get(job).copied().unwrap_or(0));
        let limit = game.sim().town().job_limits.get(job).map_or(places, |limit| places.min(*limit));
        let symbol = match job {
            Job::Gathering => Icon::ShoppingBasket,
            Job::Fishing => Icon::Fish,
            Job::Gardening => Icon::Sprout,
            Job::Wheels => Icon::FerrisWheel,
            Job::Watch => Icon::Eye,
        };
        let [title, about] = &TEXT.jobs[job];
        let staffing = match places {
            0 => word(words::NO_WORKPLACE).into(),
            _ => phrase(words::STAFFING, &[&workers, &limit, &places]),
        };
        let words = (Node { flex_grow: 1.0, ..column(0.0) }, children![bold(title, 19.0, INK), plain(staffing, 16.0)]);
        let layout = Node { padding: UiRect::axes(px(12), px(5)), ..row(10.0) };
        let parts = children![icon(symbol, 26.0, INK), words, arrow(-1, 28.0), arrow(1, 28.0)];
        half.spawn((item(assign(*job, limit, places), layout), About(about.clone()), parts));
    }
}
