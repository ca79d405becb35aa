//! Words that come and go: place names, finds, the lines of a scene, and notices from the program.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use game::{Game, Happened, Screen, Settings, controls::touch::TouchState, level_changed, names::words};

use sim::{
    HealthEvent, ProgressEvent,
    herding::Round,
    valley::{BrawlStatus, ValleyEvent},
    zones::ZoneEvent,
};

use super::layout::{HudParts, Region};
use crate::{ShowUi, menus::Shutter, text::word, theme::*};

/// Percent of the screen.
const WIDEST: i32 = 80;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Floor>()
        .add_message::<Notice>()
        .add_systems(Startup, spawn)
        .add_systems(OnEnter(Screen::Title), clear_toasts);
    let is_stale = level_changed.or_eager(time_skipped);
    app.add_systems(Update, clear_captions.run_if(is_stale).before(ToastSystems::Replace).in_set(ShowUi));
    app.add_systems(Update, make_room);
    app.configure_sets(Update, (ToastSystems::Replace, ToastSystems::Queue).chain().in_set(ShowUi));
    app.add_systems(Update, announce.after(ToastSystems::Replace).before(ToastSystems::Queue).in_set(ShowUi));
    app.add_systems(Update, show_lines.after(ToastSystems::Queue).in_set(ShowUi));
}

/// The systems that write [`Toasts`]. Those that queue go last, so that nothing of the same frame wipes their lines.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ToastSystems {
    Replace,
    Queue,
}

#[derive(SystemParam)]
pub(crate) struct Toasts<'w, 's> {
    slots: Query<'w, 's, (&'static ToastSlot, &'static mut Lines)>,
}

impl Toasts<'_, '_> {
    /// Shows `lines` in turn, each for its seconds, in place of whatever the slot had.
    pub fn replace(&mut self, slot: ToastSlot, lines: impl IntoIterator<Item = (String, f32)>) {
        if let Some(mut waiting) = self.lines_of(slot) {
            waiting.0 = lines.into_iter().collect();
        }
    }

    /// The line waits its turn, but only the latest few do.
    pub fn queue(&mut self, slot: ToastSlot, line: (String, f32)) {
        const MOST_WAITING: usize = 4;
        let Some(mut waiting) = self.lines_of(slot) else { return };
        waiting.0.push_back(line);
        if waiting.0.len() > MOST_WAITING {
            waiting.0.pop_front();
        }
    }

    /// The line goes before any that wait.
    pub fn interrupt(&mut self, slot: ToastSlot, line: (String, f32)) {
        self.lines_of(slot).into_iter().for_each(|mut waiting| waiting.0.push_front(line.clone()));
    }

    fn lines_of(&mut self, slot: ToastSlot) -> Option<Mut<'_, Lines>> {
        self.slots.iter_mut().find(|(its, _)| **its == slot).map(|(_, lines)| lines)
    }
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
pub(crate) enum ToastSlot {
    Banner,
    Caption,
    /// A caption over a field, where it hides neither Pip nor the pen.
    Aside,
    Notice,
    /// What went in the bag.
    Corner,
    Saved,
}

impl ToastSlot {
    /// Only one of these is read at a time. When a line ends, the first that has another goes next.
    const TAKE_TURNS: [Self; 3] = [Self::Banner, Self::Caption, Self::Aside];
}

/// Which of the slots that take turns is showing a line.
#[derive(Resource, Default)]
pub(crate) struct Floor(pub Option<ToastSlot>);

/// The lines that wait for a slot, each with the seconds that it has left.
#[derive(Component, Default)]
pub(crate) struct Lines(VecDeque<(String, f32)>);

/// How long a line stays: a moment to notice it, and the time to read it.
pub(crate) fn timed(line: impl Into<String>) -> (String, f32) {
    let line = line.into();
    let seconds = 1.8 + line.chars().count() as f32 * 0.055;
    (line, seconds)
}

fn slot(slot: ToastSlot, text: impl Bundle) -> impl Bundle {
    let max_width = percent(match slot {
        ToastSlot::Aside => 32,
        ToastSlot::Banner => 48,
        _ => WIDEST,
    });
    let layout = Node { display: Display::None, max_width, ..default() };
    (
        slot,
        Lines::default(),
        card(layout, 9.0),
        children![(text, TextLayout::justify(Justify::Center), children![aside(19.0)])],
    )
}

fn spawn(mut commands: Commands, parts: Res<HudParts>) {
    commands.spawn(overlay(AlignItems::Center, JustifyContent::Start, 22.0)).with_children(|top| {
        parts.spawn(Region::TopCentre, top);
        top.spawn(slot(ToastSlot::Banner, bold("", 24.0, INK)));
        top.spawn((slot(ToastSlot::Notice, bold("", 19.0, INK)), GlobalZIndex(3)));
    });
    commands.spawn((
        Node {
            padding: UiRect::all(px(18)).with_bottom(px(66)),
            ..overlay(AlignItems::Start, JustifyContent::End, 0.0)
        },
        children![
            slot(ToastSlot::Corner, bold("", 19.0, INK)),
            (slot(ToastSlot::Saved, bold("", 16.0, INK)), GlobalZIndex(3))
        ],
    ));
    commands.spawn((
        overlay(AlignItems::Start, JustifyContent::Start, 18.0),
        children![slot(ToastSlot::Aside, plain("", 21.0))],
    ));
    let above_prompt =
        Node { padding: UiRect::bottom(px(84)), ..overlay(AlignItems::Center, JustifyContent::End, 0.0) };
    commands.spawn((above_prompt, children![slot(ToastSlot::Caption, plain("", 22.0))]));
}

fn clear_toasts(mut slots: Query<(&ToastSlot, &mut Lines)>) {
    slots.iter_mut().filter(|(slot, _)| **slot != ToastSlot::Notice).for_each(|(_, mut lines)| lines.0.clear());
}

fn time_skipped(mut happened: MessageReader<Happened>) -> bool {
    happened.read().filter(|event| event.get() == Some(&ValleyEvent::TimePassed)).count() > 0
}

fn clear_captions(mut toasts: Toasts) {
    [ToastSlot::Caption, ToastSlot::Aside].into_iter().for_each(|slot| toasts.replace(slot, []));
}

/// The HUD has cards in the top corners and the small map below. For a finger, buttons are below and the map is at the top.
fn make_room(
    (game, touch, screen): (Res<Game>, Res<TouchState>, Res<State<Screen>>),
    mut slots: Query<(&ToastSlot, &mut Node)>,
) {
    let has_the_map_above = touch.is_in_use && **screen == Screen::Playing;
    for (slot, mut node) in &mut slots {
        let [left, right] = match slot {
            ToastSlot::Banner | ToastSlot::Notice if has_the_map_above => [480, 250],
            // The card of a skirmish's sides is wider than the rest.
            ToastSlot::Banner if game.now().has::<BrawlStatus>() => [310, 430],
            ToastSlot::Banner => [310, 310],
            ToastSlot::Caption if touch.is_in_use => [280, 430],
            ToastSlot::Caption => [165, 165],
            _ => [0, 0],
        };
        let beside = Node { margin: node.margin.with_left(px(left)).with_right(px(right)), ..node.clone() };
        node.set_if_neq(if *slot == ToastSlot::Notice { as_a_notice_on(**screen, beside) } else { beside });
    }
}

/// The title has the left half, and some screens have tabs or buttons along the top.
fn as_a_notice_on(screen: Screen, node: Node) -> Node {
    let (align_self, width) = match screen {
        Screen::Title => (AlignSelf::End, 45),
        Screen::Playing | Screen::Paused => (AlignSelf::Auto, 48),
        _ => (AlignSelf::Auto, WIDEST),
    };
    let above = match screen {
        Screen::Book => Val::Auto,
        Screen::LevelEditor | Screen::Building => px(44),
        _ => Val::ZERO,
    };
    Node { align_self, max_width: percent(width), margin: node.margin.with_top(above), ..node }
}

/// Shows the program's notices, and the events that belong to no one feature.
fn announce(
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    mut notices: MessageReader<Notice>,
    mut toasts: Toasts,
) {
    for event in happened.read() {
        match event.get() {
            Some(ProgressEvent::Entered { name }) => {
                toasts.replace(ToastSlot::Banner, [timed(name)]);
                toasts.replace(ToastSlot::Aside, []);
            }
            Some(ProgressEvent::Took { item, .. })
                if game.level().own.item(item).is_none_or(|item| !item.sort.stacks()) =>
            {
                toasts.replace(
                    ToastSlot::Banner,
                    game.level().own.words_of(item).map(|words| timed(words.join("\n").trim_end())),
                );
            }
            _ => {}
        }
        if let Some(ZoneEvent::Scene { lines }) = event.get() {
            let slot = if game.now().has::<Round>() { ToastSlot::Aside } else { ToastSlot::Caption };
            toasts.replace(slot, lines.iter().map(timed));
        }
        if matches!(event.get(), Some(HealthEvent::Died { target }) if target.is_player()) {
            let name = game.sim().progress().cat_name();
            toasts.replace(ToastSlot::Caption, []);
            toasts.replace(ToastSlot::Banner, [timed(level::fill(word(words::FAINTED), &[("name", &name)]))]);
        }
    }
    // Those of one frame are shown together, since one often gives the cause of the next.
    let (mut troubles, mut stands) = (Vec::new(), false);
    for notice in notices.read() {
        stands |= matches!(notice, Notice::Standing(_));
        match notice {
            Notice::Quiet(text) => toasts.replace(ToastSlot::Saved, [timed(text)]),
            Notice::Passing(text) | Notice::Standing(text) => troubles.push(requoted(text)),
        }
    }
    troubles.dedup();
    if !troubles.is_empty() {
        let (line, seconds) = timed(troubles.join("\n"));
        toasts.replace(ToastSlot::Notice, [(line, if stands { f32::INFINITY } else { seconds })]);
    }
}

fn show_lines(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    (shutter, settings): (Res<Shutter>, Res<Settings>),
    mut slots: Query<(&ToastSlot, &mut Lines, &mut Node, &Children)>,
    mut texts: Query<(&mut Text, &Children)>,
    mut spans: Query<&mut TextSpan>,
    mut floor: ResMut<Floor>,
) {
    let is_waiting = |wanted: &ToastSlot| slots.iter().any(|(slot, lines, ..)| slot == wanted && !lines.0.is_empty());
    floor.0 = floor.0.filter(|_| **screen == Screen::Playing).into_iter().chain(ToastSlot::TAKE_TURNS).find(is_waiting);
    for (slot, mut lines, mut node, children) in &mut slots {
        let haste = match slot {
            // The more that waits, the sooner a piece of news makes way.
            ToastSlot::Banner | ToastSlot::Corner => (lines.0.len() as f32).sqrt(),
            // Word of a damaged file comes as the window opens, when the player may be looking elsewhere.
            ToastSlot::Notice if **screen == Screen::Title => 0.1,
            _ => 1.0,
        };
        let is_notice = matches!(slot, ToastSlot::Notice | ToastSlot::Saved);
        let has_its_turn = floor.0 == Some(*slot) || !ToastSlot::TAKE_TURNS.contains(slot);
        let is_apt = **screen == Screen::Playing || **screen == Screen::Talking && *slot == ToastSlot::Banner;
        let has_room = is_notice || is_apt && has_its_turn;
        show(&mut node, has_room && !lines.0.is_empty() && !shutter.is_open());
        let (Some((line, seconds)), Ok((mut text, rest))) = (lines.0.front_mut(), texts.get_mut(children[0])) else {
            continue;
        };
        // A banner's second line is in smaller type.
        let (first, second) =
            line.split_at(line.find('\n').filter(|_| *slot == ToastSlot::Banner).unwrap_or(line.len()));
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
            floor.0.take_if(|speaking| speaking == slot);
        }
    }
}
