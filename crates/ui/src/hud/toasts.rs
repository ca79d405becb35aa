//! Words that come and go: place names, finds, the lines of a scene, and notices from the program.

use std::collections::VecDeque;

use bevy::prelude::*;
use game::{Game, Happened, Screen, Settings, names::words};
use level::props;
use sim::Event;

use crate::{
    ShowUi,
    menus::Shutter,
    telling,
    text::{phrase, word},
    theme::*,
};

/// Percent of the screen.
const WIDEST: i32 = 80;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().add_systems(Startup, spawn).add_systems(OnEnter(Screen::Title), forget);
    app.add_systems(Update, make_room_for_the_title.run_if(state_changed::<Screen>));
    app.add_systems(Update, (listen, hear_news, show_lines).chain().in_set(ShowUi));
}

/// Something that the program, rather than the game, has to tell the player.
#[derive(Message, Debug, Clone)]
pub enum Notice {
    Passing(String),
    /// Stays until the next notice.
    Standing(String),
    /// A word in a corner, for what went well.
    Quiet(String),
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Slot {
    Banner,
    Caption,
    /// A caption over a field, where it hides neither Pip nor the pen.
    Aside,
    Notice,
    /// What went in the bag.
    Corner,
    Saved,
}

/// The lines that wait for a slot, each with the seconds that it has left.
#[derive(Component, Default)]
struct Lines(VecDeque<(String, f32)>);

/// How long a line stays: a moment to notice it, and the time to read it.
fn timed(line: impl Into<String>) -> (String, f32) {
    let line = line.into();
    let seconds = 1.8 + line.chars().count() as f32 * 0.055;
    (line, seconds)
}

fn slot(slot: Slot, text: impl Bundle) -> impl Bundle {
    let max_width = percent(match slot {
        Slot::Aside => 32,
        Slot::Banner => 48,
        _ => WIDEST,
    });
    // A banner keeps clear of the cards in the top corners.
    let margin = UiRect::horizontal(px(if slot == Slot::Banner { 240 } else { 0 }));
    let layout = Node { display: Display::None, max_width, margin, ..default() };
    (
        slot,
        Lines::default(),
        card(layout, 9.0),
        children![(text, TextLayout::justify(Justify::Center), children![aside(19.0)])],
    )
}

fn spawn(mut commands: Commands) {
    let top = children![
        super::bout::ninja(),
        slot(Slot::Banner, bold("", 24.0, INK)),
        (slot(Slot::Notice, bold("", 19.0, BERRY.darker(0.12))), GlobalZIndex(3))
    ];
    commands.spawn((overlay(AlignItems::Center, JustifyContent::Start, 22.0), top));
    commands.spawn((
        Node {
            padding: UiRect::all(px(18)).with_bottom(px(66)),
            ..overlay(AlignItems::Start, JustifyContent::End, 0.0)
        },
        children![slot(Slot::Corner, bold("", 19.0, INK)), (slot(Slot::Saved, bold("", 16.0, INK)), GlobalZIndex(3))],
    ));
    commands.spawn((
        overlay(AlignItems::Start, JustifyContent::Start, 18.0),
        children![slot(Slot::Aside, plain("", 21.0))],
    ));
    let above_prompt =
        Node { padding: UiRect::bottom(px(84)), ..overlay(AlignItems::Center, JustifyContent::End, 0.0) };
    commands.spawn((above_prompt, children![slot(Slot::Caption, plain("", 22.0))]));
}

fn forget(mut slots: Query<(&Slot, &mut Lines)>) {
    slots.iter_mut().filter(|(slot, _)| **slot != Slot::Notice).for_each(|(_, mut lines)| lines.0.clear());
}

/// The game's name and its menu have the left half.
fn make_room_for_the_title(screen: Res<State<Screen>>, mut slots: Query<(&Slot, &mut Node)>) {
    let (side, width) = if **screen == Screen::Title { (AlignSelf::End, 45) } else { (AlignSelf::Auto, WIDEST) };
    for (_, mut node) in slots.iter_mut().filter(|(slot, _)| **slot == Slot::Notice) {
        (node.align_self, node.max_width) = (side, percent(width));
    }
}

fn listen(
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    mut notices: MessageReader<Notice>,
    mut slots: Query<(&Slot, &mut Lines)>,
) {
    let mut replace = |which: Slot, new: Vec<(String, f32)>| {
        slots.iter_mut().filter(|(slot, _)| **slot == which).for_each(|(_, mut lines)| lines.0 = new.clone().into());
    };
    if game.now().player().state == sim::State::Nap {
        replace(Slot::Caption, vec![(word(words::STORM).to_owned(), 0.3)]);
    }
    let mut sightings = Vec::new();
    for event in happened.read() {
        match &**event {
            Event::Sighted { subject, behaviour } => {
                sightings.push(phrase(words::SIGHTED, &[subject, behaviour]));
                replace(Slot::Notice, vec![timed(phrase(words::NEW_IN_THE_GUIDE, &[&sightings.join("\n")]))]);
            }
            Event::Entered { name } => {
                replace(Slot::Banner, vec![timed(name)]);
                replace(Slot::Aside, Vec::new());
            }
            Event::Scene { lines } if game.now().round.is_some() => {
                replace(Slot::Aside, lines.iter().map(timed).collect())
            }
            Event::Scene { lines } => replace(Slot::Caption, lines.iter().map(timed).collect()),
            Event::Routed => replace(Slot::Caption, vec![timed(word(words::ROUTED))]),
            Event::Saved { .. } => replace(Slot::Banner, vec![timed(word(words::FOOD_SAVED))]),
            Event::WrongOrder { .. } => replace(Slot::Caption, vec![timed(word(words::WRONG_ORDER))]),
            Event::Died { target } if target.is_player() => {
                let name = game.sim().progress().cat_name();
                replace(Slot::Banner, vec![timed(level::fill(word(words::FAINTED), &[("name", &name)]))]);
            }
            Event::Took { item, .. } if !props::items()[item].sort.stacks() => {
                let item = &props::items()[item];
                replace(Slot::Banner, vec![timed(format!("{}\n{}", item.title, item.remark))]);
            }
            _ => {}
        }
    }
    // Those of one frame are shown together, since one often gives the cause of the next.
    let (mut troubles, mut stands) = (Vec::new(), false);
    for notice in notices.read() {
        stands |= matches!(notice, Notice::Standing(_));
        match notice {
            Notice::Quiet(text) => replace(Slot::Saved, vec![timed(text)]),
            Notice::Passing(text) | Notice::Standing(text) => troubles.push(requoted(text)),
        }
    }
    if !troubles.is_empty() {
        let (line, seconds) = timed(troubles.join("\n"));
        replace(Slot::Notice, vec![(line, if stands { f32::INFINITY } else { seconds })]);
    }
}

/// The valley's news waits its turn, but only the latest few do.
fn hear_news(mut happened: MessageReader<Happened>, mut slots: Query<(&Slot, &mut Lines)>) {
    const MOST_WAITING: usize = 4;
    for event in happened.read() {
        let (which, line) = match &**event {
            // The talk's own card has the name on it.
            Event::Noted(entry) if entry.what == sim::Happening::Met => continue,
            Event::Noted(entry) | Event::News(entry) => (Slot::Banner, timed(telling::entry(entry))),
            Event::Gained { item, count } => {
                (Slot::Corner, (phrase(words::GAINED, &[count, &props::items()[item].title]), 1.6))
            }
            Event::Paid { acorns: acorns @ 1.. } => {
                (Slot::Corner, (phrase(words::GAINED, &[acorns, &word(words::ACORNS)]), 1.6))
            }
            Event::BagFull => (Slot::Corner, timed(word(words::BAG_FULL))),
            _ => continue,
        };
        for (_, mut lines) in slots.iter_mut().filter(|(slot, _)| **slot == which) {
            lines.0.push_back(line.clone());
            if lines.0.len() > MOST_WAITING {
                lines.0.pop_front();
            }
        }
    }
}

fn show_lines(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    (shutter, settings): (Res<Shutter>, Res<Settings>),
    mut slots: Query<(&Slot, &mut Lines, &mut Node, &Children)>,
    mut texts: Query<(&mut Text, &Children)>,
    mut spans: Query<&mut TextSpan>,
) {
    for (slot, mut lines, mut node, children) in &mut slots {
        let haste = match slot {
            // The more that waits, the sooner a piece of news makes way.
            Slot::Banner | Slot::Corner => (lines.0.len() as f32).sqrt(),
            // Word of a damaged file comes as the window opens, when the player may be looking elsewhere.
            Slot::Notice if **screen == Screen::Title => 0.1,
            _ => 1.0,
        };
        let is_notice = matches!(slot, Slot::Notice | Slot::Saved);
        let has_room = is_notice || **screen == Screen::Playing || **screen == Screen::Talking && *slot == Slot::Banner;
        show(&mut node, has_room && !lines.0.is_empty() && !shutter.is_open());
        let (Some((line, seconds)), Ok((mut text, rest))) = (lines.0.front_mut(), texts.get_mut(children[0])) else {
            continue;
        };
        // A banner's second line is in smaller type.
        let (first, second) = line.split_at(line.find('\n').filter(|_| *slot == Slot::Banner).unwrap_or(line.len()));
        write(&mut text, first);
        spans
            .get_mut(rest[0])
            .into_iter()
            .filter(|span| span.0 != second)
            .for_each(|mut span| second.clone_into(&mut span.0));
        let passed = if is_notice { real_time.delta_secs().min(0.25) } else { time.delta_secs() };
        // A line waits while it is hidden, as a gift's does until the talk ends.
        *seconds -= f32::from(has_room) * haste * passed / settings.comfort.reading_time;
        if *seconds <= 0.0 {
            lines.0.pop_front();
        }
    }
}
