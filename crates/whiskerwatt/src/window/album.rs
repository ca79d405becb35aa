//! Takes photos, and fills the album from the player's files.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use game::{
    Screen,
    input::InputState,
    names::{NoticeId, notices},
};
use image::{ImageReader, ImageResult, RgbaImage};
use sim::{Choice, Deed, Photograph, script::BookPage};
use ui::{Album, Book, Notice, Photo, Picture, Request, wording};
use view::Viewpoint;

use super::{file_tasks::FileTasks, transfer};
use crate::{
    platform::files,
    store::{Folders, Photos},
};

/// The album shows no photo larger than this.
const LARGEST: UVec2 = uvec2(1408, 792);

pub fn install(app: &mut App, folders: &Folders) {
    const SHOWN_ON: [Screen; 4] = [Screen::Album, Screen::Book, Screen::Town, Screen::Credits];
    let (photos, downloads) = (Photos(folders.photos.clone()), folders.downloads.clone());
    app.insert_resource(PhotoStore { photos, downloads, tasks: FileTasks::default() });
    for screen in SHOWN_ON {
        app.add_systems(OnEnter(screen), ((|mut store: ResMut<PhotoStore>| store.list()), take_outcomes).chain());
    }
    let is_wanted = |screen: Res<State<Screen>>, book: Res<Book>, hall: Res<ui::Hall>| match **screen {
        Screen::Book => book.page == BookPage::Guide,
        Screen::Town => hall.shows_photos(),
        other => SHOWN_ON.contains(&other),
    };
    app.add_systems(PostUpdate, (handle_requests, load_pictures.run_if(is_wanted), take_outcomes).chain());
}

#[derive(Resource)]
struct PhotoStore {
    photos: Photos,
    downloads: PathBuf,
    tasks: FileTasks<Outcome>,
}

enum Outcome {
    Listed(Vec<PathBuf>),
    Loaded(PathBuf, ImageResult<RgbaImage>),
    /// A photo has the name that it will be kept under.
    Named(Photograph),
    /// The folder is no longer as it was listed.
    Changed,
    Tell(Notice),
}

fn failure(notice: NoticeId, path: &Path, cause: io::Error) -> Outcome {
    Outcome::Tell(Notice::Passing(wording(notice, &[("path", &path.display()), ("cause", &cause)])))
}

impl PhotoStore {
    fn list(&mut self) {
        let photos = self.photos.clone();
        self.tasks.start(async move {
            let listed = files::transaction(|| photos.list()).await.flatten();
            listed.map_or_else(|cause| failure(notices::NOT_READ, &photos.0, cause), Outcome::Listed)
        });
    }

    fn change(&mut self, photo: PathBuf, change: fn(&Photos, &Path) -> io::Result<()>) {
        let photos = self.photos.clone();
        self.tasks.start(async move {
            let changed = files::transaction(|| change(&photos, &photo)).await.flatten();
            changed.map_or_else(|cause| failure(notices::NOT_CHANGED, &photo, cause), |()| Outcome::Changed)
        });
    }
}

fn take_outcomes(
    mut store: ResMut<PhotoStore>,
    (mut album, mut images): (ResMut<Album>, ResMut<Assets<Image>>),
    mut input: ResMut<InputState>,
    mut notices: MessageWriter<Notice>,
) {
    while let Some(outcome) = store.tasks.take_done() {
        match outcome {
            Outcome::Listed(paths) => fill(&mut album, paths, &store.photos),
            Outcome::Loaded(path, loaded) => {
                let Some(photo) = album.photos.iter_mut().find(|photo| photo.path == path) else { continue };
                photo.picture = picture_of(&path, loaded, &mut images);
            }
            Outcome::Named(photograph) => input.choice = Some(Choice::Do(Deed::Photograph(photograph))),
            Outcome::Changed => store.list(),
            Outcome::Tell(notice) => _ = notices.write(notice),
        }
    }
}

fn fill(album: &mut Album, paths: Vec<PathBuf>, photos: &Photos) {
    let picture_of = |path: &PathBuf| album.photos.iter().find(|old| old.path == *path).map(|old| old.picture.clone());
    let photo = |path: PathBuf| Photo {
        favourite: photos.is_favourite(&path),
        picture: picture_of(&path).unwrap_or_default(),
        path,
    };
    album.photos = paths.into_iter().map(photo).collect();
    album.open = album.open.min(album.photos.len().saturating_sub(1));
}

/// Loads the pictures that have come into view, one at a time, and lets go of those that have left it.
fn load_pictures(mut album: ResMut<Album>, mut store: ResMut<PhotoStore>) {
    let in_view = album.in_view();
    for index in 0..album.photos.len() {
        let Photo { path, picture, .. } = &album.photos[index];
        match (in_view.contains(&index), *picture != Picture::Unloaded) {
            (true, false) if !store.tasks.is_busy() => {
                let path = path.clone();
                store.tasks.start(async move { Outcome::Loaded(path.clone(), load(&path).await) });
            }
            (false, true) => album.photos[index].picture = Picture::Unloaded,
            _ => {}
        }
    }
}

async fn load(path: &Path) -> ImageResult<RgbaImage> {
    let png = io::Cursor::new(files::read_large(path).await?);
    let photo = ImageReader::with_format(png, image::ImageFormat::Png).decode()?;
    Ok(photo.thumbnail(LARGEST.x.min(photo.width()), LARGEST.y.min(photo.height())).into_rgba8())
}

fn picture_of(path: &Path, loaded: ImageResult<RgbaImage>, images: &mut Assets<Image>) -> Picture {
    match loaded {
        Ok(photo) => {
            let image = Image::from_dynamic(photo.into(), true, RenderAssetUsages::default());
            let size = image.size_f32();
            Picture::Loaded(images.add(image), size)
        }
        Err(error) => {
            let file = path.file_name().unwrap_or_default().display();
            Picture::Unreadable(wording(notices::NOT_READ, &[("path", &file), ("cause", &error)]))
        }
    }
}

fn handle_requests(
    mut commands: Commands,
    mut store: ResMut<PhotoStore>,
    (viewpoint, canvas): (Res<Viewpoint>, Res<view::Canvas>),
    mut requests: MessageReader<Request>,
) {
    for request in requests.read() {
        match request {
            Request::TakePhoto => {
                commands.spawn(Screenshot::primary_window()).observe(keep_screenshot);
                let (photos, framed) = (store.photos.clone(), framing(&viewpoint, canvas.size.as_vec2()));
                store.tasks.start(async move {
                    // If the folder cannot be read, `keep_screenshot` says so, and the guide goes without a picture.
                    let file = files::transaction(|| photos.next_name()).await.flatten().unwrap_or_default();
                    Outcome::Named(Photograph { file, ..framed })
                });
            }
            Request::Favour(photo) => store.change(photo.clone(), Photos::favour),
            Request::DeletePhoto(photo) => store.change(photo.clone(), |_, photo| files::remove(photo)),
            Request::DownloadPhoto(photo) => {
                let (photo, downloads) = (photo.clone(), store.downloads.clone());
                store.tasks.start(async move {
                    let name = photo.file_name().unwrap_or_default().to_string_lossy();
                    match files::read_large(&photo).await {
                        Ok(png) => Outcome::Tell(transfer::download(&downloads, &name, &png)),
                        Err(cause) => failure(notices::NOT_READ, &photo, cause),
                    }
                });
            }
            _ => {}
        }
    }
}

fn framing(viewpoint: &Viewpoint, size: Vec2) -> Photograph {
    let across = ((viewpoint.field_of_view.to_radians() / 2.0).tan() * size.x / size.y).atan().to_degrees() * 2.0;
    let field_of_view = [across, viewpoint.field_of_view].map(|degrees| degrees.round() as u8);
    Photograph {
        from: viewpoint.eye,
        towards: viewpoint.eye + viewpoint.rotation * Vec3::NEG_Z,
        field_of_view,
        file: String::new(),
    }
}

fn keep_screenshot(captured: On<ScreenshotCaptured>, mut store: ResMut<PhotoStore>, mut album: ResMut<Album>) {
    album.open = 0;
    let (photos, photo) = (store.photos.clone(), captured.image.clone().try_into_dynamic().map_err(io::Error::other));
    store.tasks.start(async move {
        match files::transaction(|| photos.add(&photo?)).await.flatten() {
            Ok(path) => {
                let file = path.file_name().unwrap_or_default().display();
                Outcome::Tell(Notice::Quiet(wording(notices::PHOTO_KEPT, &[("file", &file)])))
            }
            Err(cause) => failure(notices::PHOTO_NOT_KEPT, &photos.0, cause),
        }
    });
}
