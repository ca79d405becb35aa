//! The map, which pans and zooms, names what is pointed at, takes a pin, and travels to a den.

mod legend;
mod steering;

use bevy::prelude::*;
use game::{Game, names::words};
pub(super) use legend::explain;
use lucide_icons::Icon;
pub(super) use steering::steer;

use super::binding::PAGE;
use crate::{
    Labels,
    features::valley::{
        atlas::{Atlas, LAND_PIXELS, WASH_PIXELS, off_map, on_map},
        markers::{Mark, Marker, markers, placed, spread},
    },
    hud::spell_out,
    menus::{
        focus::FocusIsHeld,
        handlers::on_pick,
        pictures::{nothing_yet, prop},
        pointer::Surface,
        widgets::{item, small_entry},
    },
    text::{phrase, word},
    theme::*,
};

/// Its side on the page.
const SIDE: f32 = PAGE.x - 6.0;
/// The most and the least of the atlas's width that it shows. The rest is beyond the rim.
const WIDEST: f32 = 0.86;
const NARROWEST: f32 = 0.25;
const FIRST_SPAN: f32 = 0.68;

/// Places on the page are in its pixels, from its top left.
#[derive(Resource, Default)]
pub(super) struct MapView {
    /// As shares of the atlas.
    middle: Vec2,
    span: f32,
    /// On the page.
    pointer: Option<Vec2>,
    markers: Vec<Marker>,
    /// Where each is drawn, if it is.
    spots: Vec<Option<Vec2>>,
}

impl MapView {
    fn to_page(&self, place: Vec2) -> Vec2 {
        ((place - self.middle) / self.span + 0.5) * SIDE
    }

    fn to_atlas(&self, spot: Vec2) -> Vec2 {
        self.middle + (spot / SIDE - 0.5) * self.span
    }

    /// Moves the land by some pixels, and zooms about the pointer.
    fn shift(&mut self, by: Vec2, zoom: f32) {
        let pivot = self.pointer.unwrap_or(Vec2::splat(SIDE / 2.0));
        let before = self.to_atlas(pivot - by);
        self.span = (self.span / zoom).clamp(NARROWEST, WIDEST);
        let room = Vec2::splat(WIDEST - self.span) / 2.0;
        self.middle = (self.middle + before - self.to_atlas(pivot)).clamp(0.5 - room, 0.5 + room);
    }

    /// The index of the marker that is under the pointer.
    fn pointed(&self) -> Option<usize> {
        const REACH: f32 = 20.0;
        let gaps = self
            .spots
            .iter()
            .enumerate()
            .filter_map(|(index, spot)| Some((index, spot.as_ref()?.distance(self.pointer?))));
        gaps.filter(|(_, gap)| *gap < REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    fn name_of_pointed(&self, game: &Game) -> Option<String> {
        let Some(marker) = self.pointed().map(|index| &self.markers[index]) else {
            let (land, at) = (&game.level().land, off_map(game.level(), self.to_atlas(self.pointer?))?);
            return Some(land.territories[land.territory_at(at)?].about.name.clone());
        };
        Some(
            marker
                .den
                .as_ref()
                .map_or_else(|| marker.title.clone(), |_| phrase(words::TRAVEL_TO_DEN, &[&marker.title])),
        )
    }
}

#[derive(Component)]
pub(super) enum Part {
    /// A picture of the atlas, with its pixels.
    Sheet(u32),
    /// That of the marker at an index.
    Badge(usize),
    Crosshair,
    /// The card that names what is pointed at.
    Tag,
}

#[derive(Component)]
pub(super) struct Land;

/// Holds the prompt that it was last filled with.
#[derive(Component)]
pub(super) struct Help(&'static str);

pub(super) fn centre_on_the_cat(game: Res<Game>, mut view: ResMut<MapView>) {
    let span = if view.span > 0.0 { view.span } else { FIRST_SPAN };
    *view = MapView { middle: on_map(game.level(), game.player().at).unwrap_or_default(), span, ..default() };
    view.shift(Vec2::ZERO, 1.0);
}

pub(super) fn show_land(page: &mut ChildSpawnerCommands, game: &Game, atlas: &Atlas, view: &mut MapView) {
    if on_map(game.level(), Vec3::ZERO).is_none() {
        page.spawn(nothing_yet(prop("signpost"), words::NO_MAP));
        return;
    }
    view.markers = markers(game, Mark::Herb);
    let corner = || floating(Node { left: px(0), top: px(0), ..default() });
    let frame = Node { overflow: Overflow::clip(), ..sized(SIDE + 5.0, SIDE + 6.0) };
    let mut land =
        page.spawn((Land, item(on_pick(steering::take_up), frame), Surface::default(), Name::new(word(words::BOOK))));
    land.with_children(|land| {
        for (picture, pixels) in [(&atlas.land, LAND_PIXELS), (&atlas.wash, WASH_PIXELS)] {
            let sheet = floating(Node { border_radius: BorderRadius::all(px(11)), ..sized(SIDE, SIDE) });
            land.spawn((Part::Sheet(pixels), ImageNode::new(picture.clone()).with_mode(NodeImageMode::Stretch), sheet));
        }
        for (index, marker) in view.markers.iter().enumerate() {
            land.spawn((Part::Badge(index), Name::new(marker.title.clone()), marker.badge(marker.mark.size())));
        }
        land.spawn((
            Part::Crosshair,
            icon(Icon::Crosshair, 40.0, WINE),
            Node { margin: UiRect::all(px(-20)), ..corner() },
        ));
        let tag = Node { max_width: px(SIDE), padding: UiRect::axes(px(10), px(2)), ..corner() };
        land.spawn((Part::Tag, pill(tag, INK), children![bold("", 17.0, CREAM)]));
    });
    let zoom = |by: f32| on_pick(move |mut view: ResMut<MapView>| view.shift(Vec2::ZERO, by)).repeating();
    page.spawn((
        grid(RepeatedGridTrack::flex(2, 1.0), 6.0),
        children![
            small_entry(zoom(1.6), Icon::ZoomIn, words::ZOOM_IN),
            small_entry(zoom(1.0 / 1.6), Icon::ZoomOut, words::ZOOM_OUT)
        ],
    ));
    page.spawn((Help(""), Node { justify_content: JustifyContent::Center, flex_grow: 1.0, ..row(5.0) }));
}

/// Shows the part of the atlas that is in view, with its markers.
pub(super) fn draw(
    mut commands: Commands,
    (game, labels, is_held): (Res<Game>, Res<Labels>, Res<FocusIsHeld>),
    mut view: ResMut<MapView>,
    mut help: Single<(Entity, &mut Help)>,
    mut parts: Query<(&Part, &mut Node, &mut UiTransform, Option<&mut ImageNode>, Option<&Children>)>,
    mut texts: Query<&mut Text>,
) {
    let on_page = |marker: &Marker| view.to_page(on_map(game.level(), marker.at).unwrap_or_default());
    view.spots = spread(view.markers.iter().map(|marker| (marker.mark, on_page(marker))));
    let (pointer, name) = (view.pointer.unwrap_or_default(), view.name_of_pointed(&game));
    for (part, mut node, mut place, image, children) in &mut parts {
        let wanted = match part {
            Part::Sheet(pixels) => {
                let rect =
                    Rect::from_center_size(view.middle * *pixels as f32, Vec2::splat(view.span * *pixels as f32));
                image.into_iter().for_each(|mut image| image.rect = Some(rect));
                continue;
            }
            Part::Badge(index) => view.spots[*index].map(|spot| UiTransform {
                scale: Vec2::splat(if view.pointed() == Some(*index) { 1.3 } else { 1.0 }),
                ..placed(spot, if view.markers[*index].mark == Mark::You { game.player().facing } else { 0.0 })
            }),
            Part::Crosshair => is_held.0.then(|| placed(pointer, 0.0)),
            Part::Tag => name.as_ref().map(|name| {
                children
                    .and_then(|it| texts.get_mut(it[0]).ok())
                    .into_iter()
                    .for_each(|mut text| write(&mut text, name));
                // It is near the pointer, on the side that has room, and clear of a finger.
                let (gap, rise) = if pointer.y < 90.0 { (28.0, 0.0) } else { (-28.0, -100.0) };
                (node.left, node.top) = (px(pointer.x), px(pointer.y + gap));
                UiTransform::from_translation(Val2::percent(-100.0 * pointer.x / SIDE, rise))
            }),
        };
        show(&mut node, wanted.is_some());
        place.set_if_neq(wanted.unwrap_or_default());
    }
    let prompt = word(match () {
        () if is_held.0 => words::MAP_BY_KEYS,
        () if labels.is_touch => words::MAP_BY_TOUCH,
        () if labels.device == game::controls::Device::Pad => words::MAP_BY_PAD,
        () => words::MAP_BY_MOUSE,
    });
    if std::mem::replace(&mut help.1.0, prompt) != prompt || labels.is_changed() {
        spell_out(commands.entity(help.0), prompt, &labels, 15.0);
    }
}
