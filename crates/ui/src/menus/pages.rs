//! The pause menu, and the question before something is thrown away.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Preset, Screen, Settings,
    names::{WordId, words},
};
use lucide_icons::Icon;
use sim::{Choice, herding::Round};

use super::{
    focus::{FirstFocus, WayOut},
    handlers::{Handler, choose, go_back, on_pick, open_page, resume, send},
    widgets::{entry, page},
};
use crate::{CanQuit, HasTitle, PlayMode, Request, theme::*};

/// The preset that the pause menu offers, once frames have been slow.
#[derive(Resource, Default)]
pub struct LighterPreset(pub Option<Preset>);

/// What features add to the pause menu, each only while it gives `Some`.
#[derive(Resource, Default)]
pub(crate) struct PauseEntries(pub Vec<fn(&Game) -> Option<(Handler, Icon, WordId)>>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LighterPreset>().init_resource::<PauseEntries>().init_resource::<Question>();
    app.add_systems(OnEnter(Screen::Paused), pause).add_systems(OnEnter(Screen::Confirm), confirm);
}

fn use_preset(lighter: Preset) -> Handler {
    on_pick(move |mut preset: ResMut<Preset>, mut settings: ResMut<Settings>| {
        (*preset, settings.preset) = (lighter, Some(lighter));
    })
}

fn pause(
    mut commands: Commands,
    (has_title, can_quit): (Res<HasTitle>, Res<CanQuit>),
    (game, mode): (Res<Game>, Res<PlayMode>),
    lighter: Res<LighterPreset>,
    extras: Res<PauseEntries>,
) {
    let (again, label) = if game.now().has::<Round>() {
        (Choice::Retry, words::RETRY)
    } else {
        (Choice::BackToCheckpoint, words::TO_CHECKPOINT)
    };
    let extras: Vec<_> = extras.0.iter().filter_map(|entry| entry(&game)).collect();
    let again = mode.ways_on().into_iter().chain([(choose(again), Icon::RotateCcw, label)]).chain(extras);
    let is_usual = *mode == PlayMode::Usual;
    let again = again.map(|(handler, symbol, label)| entry(handler, symbol, label));
    let to_title = (has_title.0 && is_usual).then(|| entry(send(Request::Title), Icon::House, words::TO_TITLE));
    let others = [
        (Screen::Book, Icon::Map, words::BOOK),
        (Screen::Wardrobe, Icon::Shirt, words::WARDROBE),
        (Screen::Photo, Icon::Camera, words::PHOTO),
        (Screen::Album, Icon::Images, words::ALBUM),
        (Screen::Chapters, Icon::BookOpen, words::CHAPTERS),
        (Screen::Settings, Icon::Settings, words::SETTINGS),
        (Screen::Controls, Icon::Gamepad2, words::CONTROLS),
    ];
    let others = others.into_iter().filter(move |(page, ..)| is_usual || *page != Screen::Chapters);
    let others = others.map(|(page, symbol, label)| entry(open_page(page), symbol, label));
    let lighter =
        lighter.0.map(|preset| entry(use_preset(preset).and(resume()), Icon::Feather, words::LIGHTER_GRAPHICS));
    let export =
        (has_title.0 && is_usual).then(|| entry(send(Request::ExportPlayed), Icon::Download, words::EXPORT_CAT));
    let quit = can_quit.0.then(|| entry(send(Request::Quit), Icon::DoorOpen, words::QUIT));
    let others = lighter.into_iter().chain(again).chain(others).chain(export).chain(to_title).chain(quit);
    let resume = (entry(resume(), Icon::Play, words::RESUME), FirstFocus(0), WayOut);
    let others = (grid(RepeatedGridTrack::auto(2), 8.0), Children::spawn(SpawnIter(others)));
    commands.spawn(page(Screen::Paused, words::PAUSED, children![resume, others]));
}

#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Question {
    pub text: String,
    /// The word for saying yes, and what that asks for.
    pub yes: Option<(WordId, Request)>,
}

/// Does what `question` offers only once the player has said yes to it.
pub(crate) fn ask_first(question: Question) -> Handler {
    on_pick(move |mut asked: ResMut<Question>| *asked = question.clone()).and(open_page(Screen::Confirm))
}

fn confirm(mut commands: Commands, question: Res<Question>) {
    let yes = question.yes.clone().map(|(label, request)| entry(send(request).and(go_back()), Icon::Trash2, label));
    let no = (entry(go_back(), Icon::Heart, words::KEEP), FirstFocus(0), WayOut);
    let contents = Children::spawn((Spawn(plain(question.text.clone(), 22.0)), Spawn(no), SpawnIter(yes.into_iter())));
    commands.spawn(page(Screen::Confirm, words::CONFIRM, contents));
}
