//! Fills the Workshop from the player's packs and the game's, takes in new ones, and keeps best times.

use std::{io, path::PathBuf};

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use game::{Happened, Screen, names::notices};
use level::{FileError, Level, Pack, scenery::Texture};
use ui::{Finish, Making, Notice, PackCard, PlayMode, Request, Workshop, is_won, wording};

use super::{MakingSystems, Stage, Stores, projects, requests_of};
use crate::{
    platform::files,
    store::PackStore,
    window::{
        file_tasks::FileTasks,
        transfer::{Given, download, file_name},
    },
};

/// Of a pack's picture: the most that is read, and the widest that is kept.
const MOST_PIXELS: usize = 4_096 * 2_304;
const WIDEST: u32 = 960;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tasks>().init_resource::<Listing>();
    app.add_systems(OnEnter(Screen::Workshop), |stores: Res<Stores>, mut tasks: ResMut<Tasks>| tasks.list(&stores));
    app.add_systems(
        PostUpdate,
        (take_packs, handle_requests, note_the_time, take_outcomes).chain().in_set(MakingSystems),
    );
}

pub(super) type Tasks = FileTasks<Outcome>;

/// Where each of the Workshop's packs is. None is held in memory, since each may be large.
#[derive(Resource, Default)]
struct Listing {
    places: Vec<Place>,
    /// The fingerprint of the one that is being played.
    playing: Option<String>,
}

#[derive(Clone)]
pub(super) enum Place {
    BuiltIn(String),
    File(PathBuf),
}

pub(super) enum Outcome {
    /// With what could not be read, if anything.
    Listed(Vec<(Place, PackCard, Option<Texture>)>, Option<String>),
    /// With what it was fetched for.
    Fetched(Pack, Making),
    /// The packs are no longer as they were listed. With what the player should be told.
    Changed(Option<String>),
    Failed(String),
}

pub(super) fn refusal(fault: FileError) -> String {
    wording(notices::PACK_REFUSED, &[("fault", &fault.split()[0])])
}

/// Gives the player its file, and returns what they should be told.
pub(super) fn hand_over(pack: &Pack, stores: &Stores) -> Notice {
    let name = file_name(&pack.head().ok().and_then(|head| head.name).unwrap_or_default(), Pack::ENDING);
    download(&stores.downloads, &name, &pack.to_bytes())
}

fn load(pack: &Pack) -> Result<Level, FileError> {
    pack.load().and_then(|level| sim::check_dialogue(&level).map(|()| level))
}

impl Place {
    async fn fetch(&self) -> Result<Pack, FileError> {
        match self {
            Self::BuiltIn(name) => Pack::built_in()
                .into_iter()
                .find(|pack| pack.name == *name)
                .ok_or(FileError::whole_file(name, "is gone")),
            Self::File(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                Pack::from_bytes(
                    &name,
                    &files::read_large(path).await.map_err(|cause| FileError::whole_file(&name, cause))?,
                )
            }
        }
    }
}

fn card_of(pack: &Pack) -> Result<PackCard, FileError> {
    let head = pack.head()?;
    let title = head.name.unwrap_or_else(|| pack.start.clone());
    Ok(PackCard { title, author: head.author, about: head.about.unwrap_or_default(), ..default() })
}

/// The Workshop of a player who has only the game's own packs.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn built_in_workshop(images: &mut Assets<Image>) -> Result<Workshop, FileError> {
    let card = |pack: Pack| {
        let picture = picture_of(&pack).map(|picture| images.add(image_of(picture)));
        Ok(PackCard { is_built_in: true, picture, ..card_of(&pack)? })
    };
    Ok(Workshop { packs: Pack::built_in().into_iter().map(card).collect::<Result<_, FileError>>()?, page: 0 })
}

fn picture_of(pack: &Pack) -> Option<Texture> {
    let whole = Texture::decode(&pack.picture()?, &mut { MOST_PIXELS }).ok();
    std::iter::successors(whole, Texture::halved).find(|picture| picture.width.max(picture.height) <= WIDEST)
}

impl Tasks {
    fn list(&mut self, stores: &Stores) {
        let store = stores.packs.clone();
        self.start(async move {
            let found = files::transaction(|| (store.list(), store.best_times())).await;
            let (own, times) = found.unwrap_or_else(|cause| (Err(cause), Ok(default())));
            let unread = own.as_ref().err().or(times.as_ref().err());
            let unread =
                unread.map(|cause| wording(notices::NOT_READ, &[("path", &store.0.display()), ("cause", cause)]));
            let (own, times) = (own.unwrap_or_default(), times.unwrap_or_default());
            let built_in = Pack::built_in().into_iter().map(|pack| Place::BuiltIn(pack.name));
            let mut listed = Vec::new();
            for place in own.into_iter().map(Place::File).chain(built_in) {
                let plain = PackCard { is_built_in: matches!(place, Place::BuiltIn(_)), ..default() };
                let described = place.fetch().await.and_then(|pack| {
                    let best = times.get(&pack.fingerprint()).copied();
                    Ok((PackCard { best, is_built_in: plain.is_built_in, ..card_of(&pack)? }, picture_of(&pack)))
                });
                let (card, picture) = described.unwrap_or_else(|fault| {
                    (PackCard { title: fault.file.clone(), about: fault.to_string(), ..plain }, None)
                });
                listed.push((place, card, picture));
            }
            Outcome::Listed(listed, unread)
        });
    }

    fn change(
        &mut self,
        stores: &Stores,
        news: Option<String>,
        change: impl FnOnce(&PackStore) -> io::Result<()> + Send + 'static,
    ) {
        let store = stores.packs.clone();
        self.start(async move {
            match files::transaction(|| change(&store)).await.flatten() {
                Ok(()) => Outcome::Changed(news),
                Err(cause) => {
                    Outcome::Failed(wording(notices::NOT_CHANGED, &[("path", &store.0.display()), ("cause", &cause)]))
                }
            }
        });
    }

    pub fn add(&mut self, stores: &Stores, pack: Pack, news: Option<String>) {
        self.change(stores, news, move |store| store.add(&pack));
    }
}

/// Only one that can be played is kept.
fn take_packs(
    mut given: MessageReader<Given>,
    (stores, mut tasks, mut workshop): (Res<Stores>, ResMut<Tasks>, ResMut<Workshop>),
    (screen, mut stage): (Res<State<Screen>>, Stage),
) {
    for Given { name, bytes } in given.read().filter(|file| file.is_a_pack()) {
        match Pack::from_bytes(name, bytes).and_then(|pack| Ok((load(&pack)?.name, pack))) {
            Ok((title, pack)) => {
                let title: String = title.as_ref().unwrap_or(name).chars().take(60).collect();
                tasks.add(&stores, pack, Some(wording(notices::PACK_ADDED, &[("title", &title)])));
                workshop.page = 0;
                if **screen == Screen::Title {
                    stage.screen.set(Screen::Workshop);
                }
            }
            Err(fault) => stage.tell(refusal(fault)),
        }
    }
}

fn handle_requests(
    mut requests: MessageReader<Request>,
    stores: Res<Stores>,
    listing: Res<Listing>,
    mut tasks: ResMut<Tasks>,
) {
    for making in requests_of(&mut requests).cloned() {
        let (Making::Play(index) | Making::Remix(index) | Making::Share(index) | Making::Remove(index)) = making else {
            continue;
        };
        match (listing.places.get(index).cloned(), &making) {
            (Some(Place::File(path)), Making::Remove(_)) => tasks.change(&stores, None, move |_| files::remove(&path)),
            (None, _) | (_, Making::Remove(_)) => {}
            (Some(place), _) => tasks.start(async move {
                place
                    .fetch()
                    .await
                    .map_or_else(|fault| Outcome::Failed(refusal(fault)), |pack| Outcome::Fetched(pack, making))
            }),
        }
    }
}

fn note_the_time(
    mut happened: MessageReader<Happened>,
    (game, mode): (Res<game::Game>, Res<PlayMode>),
    (stores, listing): (Res<Stores>, Res<Listing>),
    (mut tasks, mut finish): (ResMut<Tasks>, ResMut<Finish>),
) {
    if let (true, Some(fingerprint)) = (is_won(&mut happened) && *mode == PlayMode::Pack, listing.playing.clone()) {
        let ticks = game.sim().tick();
        finish.best = stores.packs.best_times().ok().and_then(|times| times.get(&fingerprint).copied());
        tasks.change(&stores, None, move |store| store.note_time(&fingerprint, ticks));
    }
}

fn take_outcomes(
    (mut tasks, mut projects): (ResMut<Tasks>, ResMut<projects::Tasks>),
    (stores, mut listing, mut workshop): (Res<Stores>, ResMut<Listing>, ResMut<Workshop>),
    (mut images, mut stage): (ResMut<Assets<Image>>, Stage),
) {
    while let Some(outcome) = tasks.take_done() {
        match outcome {
            Outcome::Listed(listed, unread) => {
                unread.into_iter().for_each(|text| stage.tell(text));
                let card = |(place, card, picture): (_, PackCard, Option<Texture>)| {
                    (place, PackCard { picture: picture.map(|picture| images.add(image_of(picture))), ..card })
                };
                (listing.places, workshop.packs) = listed.into_iter().map(card).unzip();
            }
            Outcome::Changed(news) => {
                stage.notices.write_batch(news.map(Notice::Passing));
                stage.on_title.0.then(|| tasks.list(&stores));
            }
            Outcome::Failed(text) => stage.tell(text),
            Outcome::Fetched(pack, Making::Share(_)) => {
                stage.notices.write(hand_over(&pack, &stores));
            }
            Outcome::Fetched(..) if !stage.is_free() => {}
            Outcome::Fetched(pack, Making::Remix(_)) => projects.remix(&stores, pack),
            Outcome::Fetched(pack, _) => {
                listing.playing = Some(pack.fingerprint());
                stage.play(PlayMode::Pack, move || load(&pack));
            }
        }
    }
}

fn image_of(Texture { width, height, srgba }: Texture) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, srgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}
