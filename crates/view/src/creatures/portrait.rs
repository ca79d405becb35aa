//! A living portrait for the menus: one creature, in a light of its own, drawn to a picture by a second camera.

use art::creature::Cue;
use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
    render::render_resource::TextureFormat,
};
use level::{cast, grafts::Graft};
use sim::{Event, State};

use super::{
    Creature,
    moulds::{Figure, Moulder},
};
use crate::{Game, Happened, Show, Sound, game::InScene, materials::AmbienceBinding};

const STUDIO: RenderLayers = RenderLayers::layer(1);
const PIXELS: u32 = 448;
/// Degrees a second.
const TURNTABLE: f32 = 42.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Portrait>().add_message::<Syllable>();
    app.add_systems(Startup, stretch_canvas).add_systems(Update, speak.in_set(Show::React));
}

#[derive(Resource, Default)]
pub struct Portrait {
    /// While there is none, nothing is drawn.
    pub sitter: Option<Sitter>,
    /// Square, and clear round the sitter.
    pub picture: Handle<Image>,
}

#[derive(Component, Debug, Clone, PartialEq)]
pub enum Sitter {
    /// The player's cat, whole and turning.
    Cat,
    /// The head of one of `content/cast.toml`.
    Character(String),
    /// A kitten, whole and turning.
    Kitten(level::wardrobe::Look),
    /// A chimera, walking and turning.
    Chimera(Graft),
}

/// One of the cast says a syllable, as the words of a line appear.
#[derive(Message)]
pub struct Syllable(pub String);

#[derive(Component)]
pub(super) struct StudioCamera;

fn stretch_canvas(mut portrait: ResMut<Portrait>, mut images: ResMut<Assets<Image>>) {
    portrait.picture = images.add(Image::new_target_texture(PIXELS, PIXELS, TextureFormat::Rgba8UnormSrgb, None));
}

pub(super) fn seat(
    mut moulder: Moulder,
    (portrait, game): (Res<Portrait>, Res<Game>),
    seated: Query<&Sitter>,
    studio: Query<Entity, Or<(With<Sitter>, With<StudioCamera>)>>,
) {
    if seated.iter().next() == portrait.sitter.as_ref() {
        return;
    }
    studio.iter().for_each(|old| moulder.builder.commands.entity(old).despawn());
    let Some(sitter) = &portrait.sitter else { return };
    let (figure, own) = match sitter {
        Sitter::Cat => ("cat".into(), None),
        Sitter::Kitten(look) => ("kitten".into(), Some((look, 1.0))),
        Sitter::Character(who) => (
            cast::all()[who].body_for(moulder.builder.scene.squeamish.0).into(),
            cast::all()[who].look.as_ref().map(|look| (look, 1.0)),
        ),
        Sitter::Chimera(graft) => {
            moulder.melt_grafts(|old| old == *graft || game.now().things.iter().any(|it| it.graft() == Some(old)));
            (Figure::Grafted(*graft), None)
        }
    };
    let creature = moulder.cast(figure, "", 0, own, AmbienceBinding::STUDIO, STUDIO);
    moulder.builder.commands.entity(creature).insert(sitter.clone());
    moulder.builder.commands.spawn((
        (StudioCamera, InScene, STUDIO, Camera3d::default(), RenderTarget::from(portrait.picture.clone())),
        Camera { order: -2, clear_color: Color::NONE.into(), ..default() },
        Projection::from(PerspectiveProjection { fov: 24.0_f32.to_radians(), ..default() }),
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single),
    ));
}

/// By real time, since the game is paused behind the wardrobe.
pub(super) fn sit(
    time: Res<Time<Real>>,
    sitter: Single<(&Sitter, &mut Creature, &mut Transform)>,
    mut camera: Single<&mut Transform, (With<StudioCamera>, Without<Sitter>)>,
    mut seconds: Local<f32>,
) {
    const STROLL: Vec3 = Vec3::new(0.0, 0.0, 1.1);
    // After a long frame, as when a graft is meshed, its paws would be left behind.
    let (passed, (sitter, mut creature, mut placed)) = (time.delta_secs().min(0.06), sitter.into_inner());
    let is_new = camera.translation == Vec3::ZERO;
    *seconds = match sitter {
        // A new part does not stop the turntable.
        Sitter::Chimera(_) => *seconds + passed,
        Sitter::Cat | Sitter::Kitten(_) if !is_new => *seconds + passed,
        _ => 0.0,
    };
    let standing = Cue { on_ground: true, ..default() };
    let cue = match sitter {
        Sitter::Character(_) => Cue { clip: "talk", ..standing },
        Sitter::Cat | Sitter::Kitten(_) => Cue { clip: "idle", content: true, ..standing },
        Sitter::Chimera(_) => Cue { clip: "moving", at: STROLL * *seconds, velocity: STROLL, ..standing },
    };
    creature.animator.update(passed, &cue, |_, _| Some(0.0));
    placed.rotation = level::turned(20.0 - TURNTABLE * *seconds);

    let [left, right] = creature.eyes(&placed);
    let (subject, back) = match sitter {
        Sitter::Character(_) => (left.midpoint(right), vec3(0.0, 0.08, 1.2)),
        Sitter::Cat | Sitter::Kitten(_) => (Vec3::Y * 0.36, vec3(0.0, 0.5, 2.1)),
        Sitter::Chimera(_) => (Vec3::Y * 0.6, vec3(0.0, 1.2, 4.7)),
    };
    // It lags behind the head, so that a nod is seen as one.
    let eye = camera.translation.lerp(subject + back, if is_new { 1.0 } else { crate::camera::share(3.0, passed) });
    **camera = Transform::from_translation(eye).looking_to(-back, Vec3::Y);
}

/// The portrait and the talker in the world speak together, and make the same gestures.
fn speak(
    game: Res<Game>,
    mut syllables: MessageReader<Syllable>,
    mut happened: MessageReader<Happened>,
    mut creatures: Query<(&mut Creature, Has<Sitter>)>,
    mut sounds: MessageWriter<Sound>,
) {
    let voices: Vec<_> = syllables.read().map(|Syllable(who)| Sound::here(&cast::all()[who].voice)).collect();
    let asked = happened
        .read()
        .filter_map(|event| if let Event::Gesture { name, .. } = &**event { Some(name.as_str()) } else { None });
    let gestures: Vec<_> = asked.chain(voices.first().map(|_| "syllable")).collect();
    sounds.write_batch(voices);
    for (mut creature, is_sitter) in creatures.iter_mut().filter(|_| !gestures.is_empty()) {
        let is_talker =
            !creature.id.is_player() && game.now().get(creature.id.as_str()).is_some_and(|it| it.state == State::Talk);
        // A cat sits for its portrait, and its gestures are made standing.
        if is_sitter && creature.is_cat() {
            gestures.iter().filter(|name| **name == "syllable").for_each(|name| creature.animator.gesture(name));
        } else if is_sitter || is_talker {
            gestures.iter().for_each(|name| creature.animator.gesture(name));
        }
    }
}
