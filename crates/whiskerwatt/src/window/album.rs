//! Takes photos, and fills the album from the disk.

use std::{fs, io, path::PathBuf};

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use game::{Screen, input::InputState, names::notices};
use sim::{Choice, Deed, Photograph, script::BookPage};
use ui::{Album, Book, Notice, Photo, Picture, Request, wording};
use view::Viewpoint;

use crate::store::Photos;

/// The album shows no photo larger than this.
const LARGEST: UVec2 = uvec2(1408, 792);

pub fn install(app: &mut App, folder: PathBuf) {
    const SHOWN_ON: [Screen; 3] = [Screen::Album, Screen::Book, Screen::Credits];
    app.insert_resource(PhotoFolder(Photos(folder)));
    for screen in SHOWN_ON {
        app.add_systems(OnEnter(screen), list);
    }
    let is_wanted = |screen: Res<State<Screen>>, book: Res<Book>| {
        SHOWN_ON.contains(&screen) && (**screen != Screen::Book || book.page == BookPage::Guide)
    };
    app.add_systems(PostUpdate, (handle_requests, load_pictures.run_if(is_wanted)).chain());
}

#[derive(Resource, Deref)]
struct PhotoFolder(Photos);

fn list(photos: Res<PhotoFolder>, mut album: ResMut<Album>, mut notices: MessageWriter<Notice>) {
    let paths = photos.list().unwrap_or_else(|error| {
        notices
            .write(Notice::Passing(wording(notices::NOT_READ, &[("path", &photos.0.0.display()), ("cause", &error)])));
        Vec::new()
    });
    let picture_of = |path: &PathBuf| album.photos.iter().find(|old| old.path == *path).map(|old| old.picture.clone());
    let photo = |path: PathBuf| Photo {
        favourite: photos.is_favourite(&path),
        picture: picture_of(&path).unwrap_or_default(),
        path,
    };
    album.photos = paths.into_iter().map(photo).collect();
    album.open = album.open.min(album.photos.len().saturating_sub(1));
}

fn load_pictures(mut album: ResMut<Album>, mut images: ResMut<Assets<Image>>) {
    let in_view = album.in_view();
    for index in 0..album.photos.len() {
        let Photo { path, picture, .. } = &album.photos[index];
        album.photos[index].picture = match (in_view.contains(&index), *picture != Picture::Unloaded) {
            (true, false) => match image::open(path) {
                Ok(photo) => {
                    let photo = photo.thumbnail(LARGEST.x.min(photo.width()), LARGEST.y.min(photo.height()));
                    let image = Image::from_dynamic(photo.into_rgba8().into(), true, RenderAssetUsages::default());
                    let size = image.size_f32();
                    Picture::Loaded(images.add(image), size)
                }
                Err(error) => {
                    let file = path.file_name().unwrap_or_default().display();
                    Picture::Unreadable(wording(notices::NOT_READ, &[("path", &file), ("cause", &error)]))
                }
            },
            (false, true) => Picture::Unloaded,
            _ => continue,
        };
    }
}

fn handle_requests(
    mut commands: Commands,
    photos: Res<PhotoFolder>,
    (viewpoint, screen, mut input): (Res<Viewpoint>, Res<view::Canvas>, ResMut<InputState>),
    mut requests: MessageReader<Request>,
    mut notices: MessageWriter<Notice>,
) {
    for request in requests.read() {
        let (photo, outcome) = match request {
            Request::TakePhoto => {
                commands.spawn(Screenshot::primary_window()).observe(keep_screenshot);
                // If the folder cannot be read, `keep_screenshot` says so, and the guide goes without a picture.
                let file = photos.next_name().unwrap_or_default();
                input.choice = Some(Choice::Do(Deed::Photograph(framing(&viewpoint, screen.size.as_vec2(), file))));
                continue;
            }
            Request::Favour(photo) => (photo, photos.favour(photo)),
            Request::DeletePhoto(photo) => (photo, fs::remove_file(photo)),
            _ => continue,
        };
        if let Err(error) = outcome {
            notices.write(Notice::Passing(wording(
                notices::NOT_CHANGED,
                &[("path", &photo.display()), ("cause", &error)],
            )));
        }
        commands.run_system_cached(list);
    }
}

fn framing(viewpoint: &Viewpoint, size: Vec2, file: String) -> Photograph {
    let across = ((viewpoint.field_of_view.to_radians() / 2.0).tan() * size.x / size.y).atan().to_degrees() * 2.0;
    let field_of_view = [across, viewpoint.field_of_view].map(|degrees| degrees.round() as u8);
    Photograph { from: viewpoint.eye, towards: viewpoint.eye + viewpoint.rotation * Vec3::NEG_Z, field_of_view, file }
}

fn keep_screenshot(
    captured: On<ScreenshotCaptured>,
    photos: Res<PhotoFolder>,
    mut album: ResMut<Album>,
    mut notices: MessageWriter<Notice>,
) {
    album.open = 0;
    let kept = captured.image.clone().try_into_dynamic().map_err(io::Error::other).and_then(|photo| photos.add(&photo));
    notices.write(match kept {
        Ok(path) => {
            Notice::Quiet(wording(notices::PHOTO_KEPT, &[("file", &path.file_name().unwrap_or_default().display())]))
        }
        Err(error) => {
            Notice::Passing(wording(notices::PHOTO_NOT_KEPT, &[("path", &photos.0.0.display()), ("cause", &error)]))
        }
    });
}
