//! Small still pictures for the menus, drawn from the models a few at a time and then kept.

use std::collections::{BTreeMap, BTreeSet};

use art::creature::AnimationInput;
use bevy::{camera::visibility::RenderLayers, prelude::*, render::render_resource::TextureFormat};
use game::names::clips;
use level::wardrobe::Look;

use super::{Creature, bodies::Figure, portrait::studio_camera, spawner::CreatureSpawner};
use crate::{Show, materials::AmbienceBinding, scene};

const PIXELS: u32 = 176;
/// The layers on which they are drawn, one to each.
const STUDIOS: std::ops::Range<usize> = 2..8;
/// The frames for which each is drawn, since a new mesh or material misses the first.
const EXPOSURE: u8 = 3;
/// Past this many, those that no page shows are forgotten.
const MOST_KEPT: usize = 160;
/// Metres. From this far an outline is as heavy as a small picture needs.
const DISTANCE: f32 = 3.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thumbnails>().add_systems(Update, scene::forget_on_reload::<Thumbnails>.in_set(Show::Clear));
    app.add_observer(show_at_once);
}

/// A page that is built again has its pictures from its first frame.
fn show_at_once(
    added: On<Insert, Thumbnail>,
    thumbnails: Res<Thumbnails>,
    mut nodes: Query<(&Thumbnail, &mut ImageNode)>,
) {
    if let Ok((wanted, mut node)) = nodes.get_mut(added.entity) {
        thumbnails.pictures.get(wanted).into_iter().for_each(|picture| node.image = picture.clone());
    }
}

/// Gives its node a square picture, which is clear round the subject.
#[derive(Component, Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[require(ImageNode)]
pub enum Thumbnail {
    Prop(String),
    /// One of `content/bodies/`.
    Creature(String),
    Cat(Look, Framing),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Framing {
    Head,
    Whole,
    /// From behind, for what is worn on the back or the tail.
    Rear,
    Asleep,
}

#[derive(Resource, Default)]
pub struct Thumbnails {
    pictures: BTreeMap<Thumbnail, Handle<Image>>,
    drawn: BTreeSet<Thumbnail>,
    /// Whether any that a page shows has yet to be drawn.
    pub are_pending: bool,
}

/// On a camera that is drawing one.
#[derive(Component)]
pub(crate) struct Exposure {
    of: Thumbnail,
    subject: Entity,
    studio: usize,
    frames_left: u8,
}

pub(super) fn draw(
    mut spawner: CreatureSpawner,
    (mut thumbnails, mut images): (ResMut<Thumbnails>, ResMut<Assets<Image>>),
    mut nodes: Query<(&Thumbnail, &mut ImageNode, &UiGlobalTransform)>,
    mut exposures: Query<(Entity, &mut Exposure)>,
) {
    let Thumbnails { pictures, drawn, are_pending } = &mut *thumbnails;
    for (camera, mut exposure) in &mut exposures {
        exposure.frames_left -= 1;
        if exposure.frames_left == 0 {
            drawn.insert(exposure.of.clone());
            [camera, exposure.subject].into_iter().for_each(|entity| spawner.builder.commands.entity(entity).despawn());
        }
    }
    if pictures.len() > MOST_KEPT && exposures.is_empty() {
        pictures.retain(|kept, _| nodes.iter().any(|(shown, ..)| shown == kept));
        drawn.retain(|kept| pictures.contains_key(kept));
    }
    let mut free: Vec<_> = STUDIOS.filter(|studio| exposures.iter().all(|(_, it)| it.studio != *studio)).collect();
    let mut begun: Vec<_> = exposures.iter().map(|(_, exposure)| exposure.of.clone()).collect();
    *are_pending = false;
    let reading_order = |place: &UiGlobalTransform| (place.translation.y as i32, place.translation.x as i32);
    for (wanted, node, _) in nodes.iter_mut().sort_by_key::<&UiGlobalTransform, _>(|place| reading_order(place)) {
        if !pictures.contains_key(wanted) {
            let picture = Image::new_target_texture(PIXELS, PIXELS, TextureFormat::Rgba8UnormSrgb, None);
            pictures.insert(wanted.clone(), images.add(picture));
        }
        node.map_unchanged(|node| &mut node.image).set_if_neq(pictures[wanted].clone());
        *are_pending |= !drawn.contains(wanted);
        let Some(studio) = free.pop_if(|_| !drawn.contains(wanted) && !begun.contains(wanted)) else { continue };
        // Each asking takes a share of the frame, so once one body is not ready, the rest wait too.
        let Some((subject, lens)) = set_up(wanted, RenderLayers::layer(studio), &mut spawner) else {
            free.clear();
            continue;
        };
        let exposure = Exposure { of: wanted.clone(), subject, studio, frames_left: EXPOSURE };
        spawner.builder.commands.spawn((
            exposure,
            lens.place,
            studio_camera(studio, &pictures[wanted], lens.field_of_view),
        ));
        begun.push(wanted.clone());
    }
}

struct Lens {
    place: Transform,
    field_of_view: f32,
}

impl Lens {
    /// Fills the picture with a ball, from a little above and from some degrees to its left.
    fn on(middle: Vec3, radius: f32, round: f32) -> Self {
        let back = (level::heading(round) + Vec3::Y * 0.25).normalize();
        let place = Transform::from_translation(middle + back * DISTANCE).looking_to(-back, Vec3::Y);
        Self { place, field_of_view: 2.0 * (radius / DISTANCE).atan().to_degrees() }
    }
}

/// `None` while its body is being meshed.
fn set_up(wanted: &Thumbnail, layer: RenderLayers, spawner: &mut CreatureSpawner) -> Option<(Entity, Lens)> {
    /// The radius to which anything but a cat is scaled.
    const SIZE: f32 = 0.3;
    let (figure, look, framing) = match wanted {
        Thumbnail::Prop(name) => {
            return Some((spawner.spawn_prop(name, SIZE, layer), Lens::on(Vec3::ZERO, SIZE * 1.08, 25.0)));
        }
        Thumbnail::Creature(body) => (Figure::named(body), None, Framing::Whole),
        Thumbnail::Cat(look, framing) => (Figure::of("cat", Some(look)), Some((look, 1.0)), *framing),
    };
    if !spawner.is_ready(figure) {
        return None;
    }
    let subject = spawner.spawn(figure, "", 0, look, AmbienceBinding::STUDIO, layer);
    let clip = match framing {
        Framing::Asleep => clips::NAP,
        Framing::Head => clips::PORTRAIT,
        _ => clips::IDLE,
    }
    .name();
    spawner.builder.commands.entity(subject).entry::<Creature>().and_modify(move |mut creature| {
        creature.animator.update(0.02, &AnimationInput { clip, on_ground: true, ..default() }, |_, _| Some(0.0));
    });
    let body = spawner.body(figure);
    let lens = match framing {
        _ if look.is_none() => {
            let (least, most) = body
                .rest()
                .iter()
                .fold((Vec3::ZERO, body.face.nose), |(least, most), at| (least.min(*at), most.max(*at)));
            Lens::on(least.midpoint(most) * vec3(1.0, 1.25, 1.0), least.distance(most) * 0.56, 35.0)
        }
        Framing::Head => Lens::on(body.face.eye * vec3(0.0, 1.0, 0.7) + Vec3::Y * 0.05, 0.225, 12.0),
        Framing::Whole => Lens::on(vec3(0.03, 0.31, 0.02), 0.39, 42.0),
        Framing::Rear => Lens::on(vec3(0.03, 0.34, -0.04), 0.39, 66.0),
        Framing::Asleep => Lens::on(vec3(0.05, 0.17, 0.05), 0.36, 50.0),
    };
    Some((subject, lens))
}
