//! The album: one photo large, its neighbours small, and what can be done with it.

use std::path::PathBuf;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{formats, words},
};
use lucide_icons::Icon;
use view::{Framing, Thumbnail};

use super::{
    MenuSystems,
    focus::{FirstFocus, WayOut},
    handlers::{Turn, go_back, on_turn, send},
    pages::{Question, ask_first},
    pictures::nothing_yet,
    widgets::{back, clear_page, dial, is_stale, page, small_entry},
};
use crate::{
    Request,
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Album>(Screen::Album));
    app.init_resource::<Album>().add_systems(Update, (rebuild, show_number).chain().in_set(MenuSystems));
}

/// The program lists the photos, and loads those that are [`Album::in_view`].
#[derive(Resource, Default)]
pub struct Album {
    /// Newest first.
    pub photos: Vec<Photo>,
    pub open: usize,
}

pub struct Photo {
    pub path: PathBuf,
    pub favourite: bool,
    pub picture: Picture,
}

#[derive(Clone, Default, PartialEq)]
pub enum Picture {
    #[default]
    Unloaded,
    /// With its size in pixels.
    Loaded(Handle<Image>, Vec2),
    Unreadable(String),
}

impl Album {
    pub(crate) fn index_of(&self, file: &str) -> Option<usize> {
        self.photos.iter().position(|photo| photo.path.file_name().is_some_and(|name| name == file))
    }

    pub fn in_view(&self) -> std::ops::Range<usize> {
        const THUMBNAILS: usize = 5;
        let first = self.open.saturating_sub(THUMBNAILS / 2).min(self.photos.len().saturating_sub(THUMBNAILS));
        first..(first + THUMBNAILS).min(self.photos.len())
    }
}

pub(crate) fn frame(photo: &Photo, room: Vec2, edge: Color) -> impl Bundle + use<> {
    let (picture, excuse) = match &photo.picture {
        Picture::Loaded(image, size) => {
            let size = size * (room / size).min_element();
            (Some((ImageNode::new(image.clone()), Node { width: px(size.x), height: px(size.y), ..default() })), None)
        }
        Picture::Unreadable(why) => (None, Some(bold(why, room.y / 20.0, CREAM))),
        Picture::Unloaded => (None, None),
    };
    let corner = Node {
        position_type: PositionType::Absolute,
        top: px(4),
        right: px(4),
        padding: UiRect::all(px(3)),
        ..default()
    };
    let heart =
        photo.favourite.then(|| (pill(corner, BERRY), children![icon(Icon::Heart, 12.0 + room.y * 0.05, CREAM)]));
    let layout = Node {
        width: px(room.x + 8.0),
        height: px(room.y + 8.0),
        border: UiRect::all(px(4)),
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (
        pill(layout, INK),
        BorderColor::all(edge),
        Children::spawn((SpawnIter(picture.into_iter()), SpawnIter(excuse.into_iter()), SpawnIter(heart.into_iter()))),
    )
}

fn open(mut commands: Commands, album: Res<Album>, game: Res<Game>) {
    let Some(photo) = album.photos.get(album.open) else {
        commands.spawn(page(
            Screen::Album,
            words::ALBUM,
            children![
                nothing_yet(Thumbnail::Cat(game.sim().progress().look.clone(), Framing::Whole), words::ALBUM_EMPTY),
                (back(), FirstFocus(0))
            ],
        ));
        return;
    };
    let thumbnail =
        |index: usize| frame(&album.photos[index], vec2(128.0, 72.0), if index == album.open { GINGER } else { INK });
    let thumbnails = Children::spawn(SpawnIter(album.in_view().map(thumbnail).collect::<Vec<_>>().into_iter()));
    let question = Question {
        text: word(words::DELETE_QUESTION).into(),
        yes: Some((words::DELETE, Request::DeletePhoto(photo.path.clone()))),
    };
    let (symbol, label) =
        if photo.favourite { (Icon::HeartOff, words::UNFAVOUR) } else { (Icon::Heart, words::FAVOURITE) };
    let tools = children![
        small_entry(send(Request::Favour(photo.path.clone())), symbol, label),
        small_entry(send(Request::DownloadPhoto(photo.path.clone())), Icon::Download, words::DOWNLOAD),
        small_entry(ask_first(question), Icon::Trash2, words::DELETE),
        (small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut),
    ];
    let in_a_row = || Node { justify_content: JustifyContent::Center, ..row(8.0) };
    let contents = children![
        frame(photo, vec2(704.0, 396.0), INK),
        (in_a_row(), thumbnails),
        (
            in_a_row(),
            children![(
                dial(on_turn(turn_to_photo), Icon::Images, words::PHOTO_NUMBER, 18.0, PhotoNumber),
                FirstFocus(0)
            )]
        ),
        (in_a_row(), tools),
    ];
    commands.spawn(page(Screen::Album, words::ALBUM, contents));
}

fn turn_to_photo(In(turn): In<Turn>, mut album: ResMut<Album>) {
    album.open = turn.among(&album.open, &(0..album.photos.len().max(1)).collect::<Vec<_>>());
}

#[derive(Component)]
struct PhotoNumber;

fn show_number(album: Res<Album>, mut values: Query<&mut Text, With<PhotoNumber>>) {
    for mut text in &mut values {
        write(&mut text, &formatted(formats::OUT_OF, &[&(album.open + 1), &album.photos.len()]));
    }
}
