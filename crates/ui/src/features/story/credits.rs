//! The credits, which run beside the sleeping cat, over the player's own photos and journal.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Happened, RollingCredits, Screen, names::words};
use level::{Moment, content::Reloadable};
use lucide_icons::Icon;
use serde::Deserialize;
use sim::{
    story::StoryEvent,
    valley::{EntryKind, JournalEntry},
};
use view::Orbit;

use crate::{
    features::valley::wording,
    menus::{
        Album, MenuSystems,
        album::frame,
        focus::{FirstFocus, WayOut},
        handlers::resume,
        widgets::{Page, small_entry},
    },
    theme::*,
};

const WIDTH: f32 = 440.0;
const ENTRIES_A_CARD: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CreditsRoll>();
    app.add_systems(OnEnter(Screen::Credits), begin).add_systems(OnExit(Screen::Credits), end);
    app.add_systems(
        Update,
        (open_when_due, (roll, show_card).chain().run_if(in_state(Screen::Credits))).in_set(MenuSystems),
    );
}

/// The shape of `content/credits.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Credits {
    seconds_a_card: f32,
    camera: Camera,
    cards: Vec<Card>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Camera {
    turn_speed: f32,
    pitch: f32,
    distance: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    heading: String,
    text: String,
}

static CREDITS: Reloadable<Credits> = Reloadable::new(|| level::content::parse("credits.toml"));

#[derive(Resource, Default)]
struct CreditsRoll {
    seconds: f32,
    /// The camera's pitch and distance, to give back.
    camera: (f32, f32),
}

impl CreditsRoll {
    fn card(&self) -> usize {
        (self.seconds / CREDITS.seconds_a_card) as usize
    }
}

/// The card that it was built for.
#[derive(Component, Default)]
struct CreditsCard(Option<usize>);

fn open_when_due(mut happened: MessageReader<Happened>, mut next: ResMut<NextState<Screen>>) {
    if happened.read().any(|event| event.get() == Some(&StoryEvent::Credits)) {
        next.set(Screen::Credits);
    }
}

fn begin(mut commands: Commands, orbit: Res<Orbit>, mut rolling: ResMut<RollingCredits>) {
    rolling.0 = true;
    commands.insert_resource(CreditsRoll { seconds: 0.0, camera: (orbit.pitch, orbit.distance) });
    let skip = (small_entry(resume(), Icon::Sunrise, words::WAKE_UP), FirstFocus(0), WayOut);
    commands.spawn((
        (Page, DespawnOnExit(Screen::Credits)),
        overlay(AlignItems::Start, JustifyContent::SpaceBetween, 28.0),
        children![(CreditsCard::default(), card(column(8.0), 14.0), UiTransform::default()), skip],
    ));
}

fn end(roll: Res<CreditsRoll>, mut orbit: ResMut<Orbit>, mut rolling: ResMut<RollingCredits>) {
    rolling.0 = false;
    (orbit.pitch, orbit.distance) = roll.camera;
}

fn roll(time: Res<Time>, mut roll: ResMut<CreditsRoll>, mut orbit: ResMut<Orbit>, mut next: ResMut<NextState<Screen>>) {
    let (camera, seconds) = (&CREDITS.camera, time.delta_secs());
    roll.seconds += seconds;
    orbit.turn(Vec2::X * camera.turn_speed * seconds);
    orbit.pitch = orbit.pitch.lerp(camera.pitch, seconds.min(1.0));
    orbit.distance = orbit.distance.lerp(camera.distance, seconds.min(1.0));
    if roll.card() >= CREDITS.cards.len() {
        next.set(Screen::Playing);
    }
}

/// A card's share of some things that are spread evenly over all the cards, from first to last.
fn share_of<T>(things: &[T], card: usize, most: usize) -> impl Iterator<Item = &T> {
    let [from, to] = [card, card + 1].map(|card| card * things.len() / CREDITS.cards.len());
    things[from..to].iter().step_by((to - from).div_ceil(most).max(1))
}

/// The album's favourites, or all of it if those are too few, oldest first.
fn chosen_photos(album: &Album) -> Vec<usize> {
    let has_enough = album.photos.iter().filter(|photo| photo.favourite).count() >= CREDITS.cards.len();
    (0..album.photos.len()).rev().filter(|index| album.photos[*index].favourite || !has_enough).collect()
}

fn memory(entry: &JournalEntry) -> impl Bundle + use<> {
    let day = bold(wording::date(Moment::on(entry.day, 0.0)), 15.0, WINE);
    let words = wording::entry(entry).lines().next().unwrap_or_default().to_owned();
    (column(0.0), children![day, paragraph(words, 18.0, WIDTH)])
}

fn show_card(
    mut commands: Commands,
    (roll, game): (Res<CreditsRoll>, Res<Game>),
    mut album: ResMut<Album>,
    sheet: Single<(Entity, &mut CreditsCard, &mut UiTransform)>,
) {
    let ((entity, mut shown, mut placed), index) = (sheet.into_inner(), roll.card().min(CREDITS.cards.len() - 1));
    if shown.0.replace(index) == Some(index) && !album.is_changed() {
        return;
    }
    let (card, progress, photos) = (&CREDITS.cards[index], game.sim().progress(), chosen_photos(&album));
    let photo = photos.get(index * photos.len() / CREDITS.cards.len()).copied();
    // The program loads the photos round the open one.
    album.bypass_change_detection().open = photo.unwrap_or(0);
    let photo = photo.map(|photo| frame(&album.photos[photo], vec2(WIDTH - 8.0, 243.0), INK));
    let journal: Vec<_> = game
        .sim()
        .life()
        .journal
        .iter()
        .filter(|it| !matches!(it.what, EntryKind::Skilled | EntryKind::FoundDen))
        .collect();
    let memories: Vec<_> = share_of(&journal, index, ENTRIES_A_CARD).map(|entry| memory(entry)).collect();
    let fill = |text| level::fill(text, &[("name", &progress.cat_name())]);
    let heading = (Node { width: px(WIDTH), ..column(0.0) }, children![bold(fill(&card.heading), 30.0, INK)]);
    placed.rotation = Rot2::degrees(if index % 2 == 0 { -1.2 } else { 0.8 });
    commands.entity(entity).despawn_children().insert(Children::spawn((
        Spawn(heading),
        Spawn(paragraph(fill(&card.text), 20.0, WIDTH)),
        SpawnIter(photo.into_iter()),
        SpawnIter(memories.into_iter()),
    )));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_journal_is_shown_whole_and_a_long_one_in_even_samples() {
        let shown = |entries: usize| {
            let journal: Vec<_> = (0..entries).collect();
            (0..CREDITS.cards.len())
                .flat_map(|card| share_of(&journal, card, ENTRIES_A_CARD).copied().collect::<Vec<_>>())
                .collect::<Vec<_>>()
        };
        assert_eq!([shown(0), shown(5)], [vec![], vec![0, 1, 2, 3, 4]]);
        let long = shown(500);
        assert!(long.is_sorted() && long.len() == CREDITS.cards.len() * ENTRIES_A_CARD && long[long.len() - 1] > 470);
    }
}
