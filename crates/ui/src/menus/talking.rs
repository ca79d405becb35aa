//! The card of a talk: who speaks, their portrait, the line as it is said, and the answers.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Happened, Screen, names::words};

use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    talk::{Speech, TalkEvent},
};
use view::{Portrait, PortraitSubject, Syllable};

use super::{
    MenuSystems,
    focus::{FirstFocus, WayOut},
    handlers::{Handler, on_pick, send},
    pictures::{about_line, clear_portrait},
    wares,
    widgets::{Page, clear_page, is_stale, item, small_entry},
};
use crate::{Request, features::go_to_bed, theme::*};

const LETTERS_A_SECOND: f32 = 55.0;
const LETTERS_A_SYLLABLE: usize = 6;
const ANSWERS_A_COLUMN: usize = 7;

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Line>(Screen::Talking));
    app.add_message::<GoOn>()
        .init_resource::<Line>()
        .add_systems(Update, (listen, say, rebuild).chain().in_set(MenuSystems));
    app.add_systems(OnExit(Screen::Talking), clear_portrait);
}

/// It counts as changed only when the card must be built again.
#[derive(Resource, Default)]
struct Line {
    speech: Speech,
    letters_said: f32,
    /// The answer that was given last, while the same list stays open.
    last_answer: Option<usize>,
}

impl Line {
    fn is_said(&self) -> bool {
        self.letters_said >= self.speech.text.chars().count() as f32
    }

    /// What has been said, and what is to come.
    fn halves(&self) -> (&str, &str) {
        let text = &self.speech.text;
        text.split_at(text.char_indices().nth(self.letters_said as usize).map_or(text.len(), |(at, _)| at))
    }
}

/// The words to come are its child, unseen, so that no word jumps to the next row as it appears.
#[derive(Component)]
struct Words;

/// The player wants the rest of the line at once, or else the next line.
#[derive(Message, Clone)]
struct GoOn;

pub(crate) struct Speaker {
    pub name: String,
    colour: Color,
    subject: PortraitSubject,
}

impl Speaker {
    /// One of the cast, or a cat who is near.
    pub fn of(who: &str, game: &Game) -> Option<Self> {
        if let Some(character) = game.level().own.character(who) {
            let subject = PortraitSubject::Character(who.to_owned());
            return Some(Self { name: character.name.clone(), colour: paint(character.colour), subject });
        }
        let cat = game.now().get(who)?.appearance()?;
        Some(Self { name: cat.name.clone()?, colour: SKY, subject: PortraitSubject::Face(cat.body, cat.look.clone()?) })
    }
}

fn give_answer(index: usize, deed: Option<&Deed>) -> Handler {
    if let Some(rest @ (Deed::Sleep | Deed::Nap | Deed::Laze)) = deed {
        return go_to_bed(rest.clone());
    }
    let remember = move |mut line: ResMut<Line>| line.bypass_change_detection().last_answer = Some(index);
    on_pick(remember).and(send(Request::Choose(Choice::Answer(index))))
}

/// Takes up each new line of the talk.
fn listen(game: Res<Game>, mut happened: MessageReader<Happened>, mut line: ResMut<Line>) {
    let is_new = happened.read().filter(|event| matches!(event.get(), Some(TalkEvent::Said { .. }))).count() > 0;
    if let Some(speech) = game.now().speech().filter(|speech| is_new || **speech != line.speech) {
        // Browsing a list does not have the line said again.
        let is_in_a_list = |speech: &Speech| speech.deeds.contains(&Deed::Back);
        let stays = is_in_a_list(speech) && is_in_a_list(&line.speech);
        let is_repeated = !speech.deeds.is_empty() && speech.text == line.speech.text;
        *line = Line {
            speech: speech.clone(),
            letters_said: if stays || is_repeated { f32::MAX } else { 0.0 },
            last_answer: line.last_answer.filter(|_| stays),
        };
    }
}

/// Reveals the line letter by letter, in its speaker's voice.
fn say(
    time: Res<Time>,
    mut picks: MessageReader<GoOn>,
    mut line: ResMut<Line>,
    mut words: Query<(&mut Text, &Children), With<Words>>,
    mut spans: Query<&mut TextSpan>,
    mut syllables: MessageWriter<Syllable>,
    mut requests: MessageWriter<Request>,
) {
    let hurried = picks.read().count() > 0;
    if line.is_said() {
        requests.write_batch(hurried.then_some(Request::Choose(Choice::Continue)));
        return;
    }
    let before = line.letters_said;
    line.bypass_change_detection().letters_said =
        if hurried { f32::MAX } else { before + LETTERS_A_SECOND * time.delta_secs() };
    if line.is_said() {
        line.set_changed();
    }
    let (said, to_come) = line.halves();
    for (mut text, children) in &mut words {
        write(&mut text, said);
        spans.get_mut(children[0]).into_iter().for_each(|mut span| to_come.clone_into(&mut span.0));
        if before as usize / LETTERS_A_SYLLABLE != line.letters_said as usize / LETTERS_A_SYLLABLE {
            syllables.write_batch(line.speech.speaker.clone().map(Syllable));
        }
    }
}

fn list_answers(card: &mut ChildSpawnerCommands, line: &Line, game: &Game) {
    let Speech { answers, deeds, prices, .. } = &line.speech;
    let is_of_things = deeds.iter().any(|deed| deed.item().is_some());
    let columns =
        if is_of_things { wares::columns_for(answers.len()) } else { answers.len().div_ceil(ANSWERS_A_COLUMN) as u16 };
    card.spawn(grid(RepeatedGridTrack::auto(columns), 5.0)).with_children(|grid| {
        for (index, answer) in answers.iter().enumerate() {
            let (deed, rank) =
                (deeds.get(index), FirstFocus(if Some(index) == line.last_answer { 0 } else { 1 + index }));
            let handler = give_answer(index, deed);
            if let Some(deed) = deed.filter(|deed| deed.item().is_some()) {
                let tile = grid.spawn((item(handler, row(2.0)), rank));
                wares::describe(tile, deed, prices[index], answers.len(), game.sim().life());
                continue;
            }
            let grid_column = GridPlacement::span(if is_of_things { columns.div_ceil(5) } else { 1 });
            let layout = Node { padding: UiRect::axes(px(14), px(4)), grid_column, ..row(10.0) };
            let words = (bold(answer, if columns > 2 { 16.0 } else { 20.0 }, INK), TextLayout::no_wrap());
            grid.spawn((item(handler, layout), rank, children![icon(Icon::PawPrint, 19.0, INK), words]));
        }
    });
    if is_of_things {
        card.spawn(about_line(16.0, if columns > 2 { 1 } else { 2 }));
    }
}

fn open(mut commands: Commands, line: Res<Line>, game: Res<Game>, mut portrait: ResMut<Portrait>) {
    let speaker = line.speech.speaker.as_ref().and_then(|who| Speaker::of(who, &game));
    portrait.subject = speaker.as_ref().map(|it| it.subject.clone()).or(portrait.subject.take());
    let face = speaker.as_ref().map(|speaker| {
        let frame = Node { width: px(150), height: px(150), flex_shrink: 0.0, ..default() };
        (
            pill(frame, speaker.colour),
            children![(ImageNode::new(portrait.picture.clone()), Node { width: percent(100), ..default() })],
        )
    });
    let (said, to_come) = line.halves();
    let words = (Words, plain(said, 23.0), children![unseen(to_come, 23.0)]);

    let asks = line.is_said() && !line.speech.answers.is_empty();
    let go_on =
        (!asks).then(|| (small_entry(send(GoOn).repeating(), Icon::ChevronsRight, words::GO_ON), FirstFocus(0)));
    let (symbol, label) =
        if line.speech.can_skip { (Icon::FastForward, words::SKIP_SCENE) } else { (Icon::X, words::LEAVE) };
    let leave = (small_entry(send(Request::Choose(Choice::Leave)), symbol, label), WayOut);
    let choices = asks.then(|| {
        let mut card = commands.spawn(card(Node { align_self: AlignSelf::End, ..column(4.0) }, 10.0));
        card.with_children(|card| list_answers(card, &line, &game)).id()
    });

    let buttons = (
        Node { align_self: AlignSelf::End, ..row(8.0) },
        Children::spawn((Spawn(leave), SpawnIter(go_on.into_iter()))),
    );
    let name = bold(speaker.map(|speaker| speaker.name).unwrap_or_default(), 24.0, WINE);
    let text = (
        Node { flex_grow: 1.0, min_height: px(150), justify_content: JustifyContent::SpaceBetween, ..column(4.0) },
        children![(column(0.0), children![name, words]), buttons],
    );
    let speech = (card(row(18.0), 12.0), Children::spawn((SpawnIter(face.into_iter()), Spawn(text))));
    let stack = (
        Node { width: px(940), max_width: percent(100), ..column(8.0) },
        Children::spawn((WithRelated::new(choices), Spawn(speech))),
    );
    commands.spawn((
        Page,
        DespawnOnExit(Screen::Talking),
        overlay(AlignItems::Center, JustifyContent::End, 20.0),
        children![stack],
    ));
}
