//! The notice board, and the thanks of a cat whose errand has been run.

use bevy::prelude::*;
use game::{
    Game, Happened, Screen,
    names::{formats, words},
};
use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    errands::{ERRANDS, ErrandEvent, Errands, Notice},
};

use crate::{
    Request, Scripted,
    hud::toasts::{ToastSlot, ToastSystems, Toasts, timed},
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::send,
        pictures::{head, nothing_yet, picture, prop},
        widgets::{back, clear_page, is_stale, page, small_entry},
    },
    text::{formatted, phrase, word},
    theme::*,
};

const CORK: Color = Color::srgb_u8(0xc8, 0x96, 0x62);
/// The width of a notice's words.
const NOTE: f32 = 250.0;

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Board>(Screen::Notices));
    let read = read_board.run_if(not(resource_exists::<Scripted>));
    app.init_resource::<Board>().add_systems(
        Update,
        (read, follow_game.run_if(in_state(Screen::Notices)), rebuild).chain().in_set(MenuSystems),
    );
    app.add_systems(Update, thank.in_set(ToastSystems::Queue));
}

/// The tick that its page was built from. Taking an errand on takes one.
#[derive(Resource, Default, PartialEq)]
struct Board(u64);

fn follow_game(game: Res<Game>, mut board: ResMut<Board>) {
    board.set_if_neq(Board(game.now().tick));
}

fn read_board(mut happened: MessageReader<Happened>, mut next: ResMut<NextState<Screen>>) {
    if happened.read().any(|event| event.get() == Some(&ErrandEvent::ReadNotices)) {
        next.set(Screen::Notices);
    }
}

fn pin_up(board: &mut ChildSpawnerCommands, number: u32, notice: &Notice, game: &Game) {
    let (life, has_room) = (game.sim().life(), game.sim().saved::<Errands>().has_room());
    let Some(asker) = life.profile(&notice.asker) else { return };
    let paper = Node { padding: UiRect::all(px(14)), min_height: px(330), ..column(8.0) };
    let askew = UiTransform::from_rotation(Rot2::degrees([-1.5, 1.0, -0.5][number as usize % 3]));
    board.spawn((paper, BackgroundColor(CREAM), askew)).with_children(|note| {
        note.spawn((icon(Icon::Pin, 20.0, BERRY), Node { align_self: AlignSelf::Center, ..default() }));
        note.spawn((row(6.0), children![picture(head(asker.look), 56.0), bold(asker.name, 20.0, WINE)]));
        note.spawn(paragraph(notice.plea(life, game.level()), 17.0, NOTE));
        note.spawn(Node { flex_grow: 1.0, ..default() });
        note.spawn((Node { width: px(NOTE), ..column(0.0) }, children![bold(task_of(notice, game), 16.0, INK)]));
        note.spawn((
            row(5.0),
            children![
                icon(Icon::Nut, 17.0, WINE),
                plain(phrase(words::REWARD_ACORNS, &[&notice.about().acorns]), 16.0)
            ],
        ));
        let choose = |deed| send(Request::Choose(Choice::Do(deed)));
        match (notice.is_taken, has_room) {
            (true, _) => {
                note.spawn((small_entry(choose(Deed::GiveUpErrand(number)), Icon::X, words::GIVE_UP), FirstFocus(2)))
            }
            (false, true) => note.spawn((
                small_entry(choose(Deed::TakeErrand(number)), Icon::PawPrint, words::TAKE_ERRAND),
                FirstFocus(0),
            )),
            (false, false) => note.spawn(paragraph(word(words::PAWS_FULL).to_owned(), 16.0, NOTE)),
        };
    });
}

/// With how far it has got, if it takes more than one go.
pub(super) fn task_of(notice: &Notice, game: &Game) -> String {
    let (life, times) = (game.sim().life(), notice.times);
    let (task, count) =
        (notice.task(life, game.level()), formatted(formats::OUT_OF, &[&notice.progress(life), &times]));
    if times > 1 { formatted(formats::LABELLED, &[&task, &count]) } else { task }
}

/// It shows the newest. Older ones that have been taken on are in the journal.
fn open(mut commands: Commands, game: Res<Game>) {
    let notices = &game.sim().saved::<Errands>().notices;
    let cork = Node {
        padding: UiRect::all(px(18)),
        align_items: AlignItems::Stretch,
        justify_content: JustifyContent::Center,
        ..row(18.0)
    };
    let mut board = commands.spawn(pill(cork, CORK));
    board.with_children(|board| {
        let newest = notices.iter().skip(notices.len().saturating_sub(ERRANDS.a_day));
        newest.for_each(|(number, notice)| pin_up(board, *number, notice, &game));
        if notices.is_empty() {
            board.spawn(nothing_yet(prop("notice_board"), words::NO_NOTICES));
        }
    });
    let parts = Children::spawn((WithOneRelated(board.id()), Spawn((back(), FirstFocus(1)))));
    commands.spawn(page(Screen::Notices, words::NOTICE_BOARD, parts));
}

fn thank(game: Res<Game>, mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    for event in happened.read().filter_map(|event| event.get()) {
        let life = game.sim().life();
        let (slot, line) = match event {
            ErrandEvent::ErrandDone { source, text, .. } if let Some(asker) = life.profile(source.as_str()) => {
                (ToastSlot::Caption, formatted(formats::LABELLED, &[&asker.name, text]))
            }
            ErrandEvent::ErrandAdvanced { number }
                if let Some(notice) = game.sim().saved::<Errands>().notices.get(number) =>
            {
                (ToastSlot::Corner, task_of(notice, &game))
            }
            _ => continue,
        };
        toasts.queue(slot, timed(line));
    }
}
