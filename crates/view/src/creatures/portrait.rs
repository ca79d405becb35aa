//! A living portrait for the menus: one creature, in a light of its own, drawn to a picture by a second camera.

use art::creature::AnimationInput;
use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
    render::render_resource::TextureFormat,
};
use game::{
    Game, Happened,
    names::{ClipId, SoundId, clips, sounds},
};
use level::{grafts::Graft, wardrobe::Look};
use sim::{Id, ThingState, talk::TalkEvent};

use super::{Creature, bodies::Figure, spawner::CreatureSpawner};
use crate::{Show, Sound, materials::AmbienceBinding, scene::InScene};

/// The layer on which it is drawn.
const STUDIO: usize = 1;
const PIXELS: u32 = 448;
/// Degrees a second.
const TURNTABLE: f32 = 42.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Portrait>().add_message::<Syllable>();
    app.add_systems(Startup, create_picture).add_systems(Update, speak.in_set(Show::React));
}

#[derive(Resource, Default)]
pub struct Portrait {
    /// While there is none, nothing is drawn.
    pub subject: Option<PortraitSubject>,
    /// Square, and clear round the subject.
    pub picture: Handle<Image>,
    /// The degrees to which the player has turned it. Without any, it turns by itself.
    pub turn: Option<f32>,
    /// For it to make next.
    pub gesture: Option<ClipId>,
}

#[derive(Component, Debug, Clone, PartialEq)]
pub enum PortraitSubject {
    /// A cat, whole and turning.
    Cat(Look),
    /// The head of one of `content/cast.toml`.
    Character(String),
    /// The head of a cat who is not of the cast, with its body.
    Face(&'static str, Look),
    /// A kitten, whole and turning.
    Kitten(Look),
    /// A chimera, walking and turning.
    Chimera(Graft),
}

/// A speaker says a syllable, as the words of a line appear.
#[derive(Message)]
pub struct Syllable(pub String);

#[derive(Component)]
pub(super) struct PortraitCamera;

fn create_picture(mut portrait: ResMut<Portrait>, mut images: ResMut<Assets<Image>>) {
    portrait.picture = images.add(Image::new_target_texture(PIXELS, PIXELS, TextureFormat::Rgba8UnormSrgb, None));
}

pub(super) fn spawn_subject(
    mut spawner: CreatureSpawner,
    (portrait, game): (Res<Portrait>, Res<Game>),
    mut seated: Query<(&mut PortraitSubject, &mut Creature)>,
    studio: Query<Entity, Or<(With<PortraitSubject>, With<PortraitCamera>)>>,
) {
    if let (Ok((mut seated, mut cat)), Some(wanted @ PortraitSubject::Cat(look))) =
        (seated.single_mut(), &portrait.subject)
        && matches!(*seated, PortraitSubject::Cat(_))
        && cat.repaint(look)
    {
        seated.set_if_neq(wanted.clone());
    }
    if seated.iter().next().map(|(subject, _)| subject) == portrait.subject.as_ref() {
        return;
    }
    let clear = |commands: &mut Commands| studio.iter().for_each(|old| commands.entity(old).despawn());
    let Some(subject) = &portrait.subject else { return clear(&mut spawner.builder.commands) };
    let (figure, own) = match subject {
        PortraitSubject::Cat(look) => (Figure::of("cat", Some(look)), Some((look, 1.0))),
        PortraitSubject::Kitten(look) => (Figure::of("kitten", Some(look)), Some((look, 1.0))),
        PortraitSubject::Face(body, look) => (Figure::of(body, Some(look)), Some((look, 1.0))),
        PortraitSubject::Character(who) => {
            let Some(character) = game.level().own.character(who) else { return };
            let look = character.look.as_ref();
            (Figure::of(character.body_for(spawner.builder.scene.dust_bunnies.0), look), look.zip(Some(1.0)))
        }
        PortraitSubject::Chimera(graft) => {
            spawner.forget_grafts(|old| old == *graft || game.now().things.iter().any(|it| it.graft() == Some(old)));
            (Figure::Grafted(*graft), None)
        }
    };
    // The last subject stays until then.
    if !spawner.is_ready(figure) {
        return;
    }
    clear(&mut spawner.builder.commands);
    let creature = spawner.spawn(figure, "", 0, own, AmbienceBinding::STUDIO, RenderLayers::layer(STUDIO));
    spawner.builder.commands.entity(creature).insert(subject.clone());
    spawner.builder.commands.spawn((PortraitCamera, studio_camera(STUDIO, &portrait.picture, 24.0)));
}

/// Draws one layer, before the world is drawn.
pub(super) fn studio_camera(layer: usize, picture: &Handle<Image>, field_of_view: f32) -> impl Bundle + use<> {
    (
        (InScene, RenderLayers::layer(layer), Camera3d::default(), RenderTarget::from(picture.clone())),
        Camera { order: -1 - layer as isize, clear_color: Color::NONE.into(), ..default() },
        Projection::from(PerspectiveProjection { fov: field_of_view.to_radians(), ..default() }),
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single),
    )
}

/// By real time, since the game is paused behind the wardrobe.
pub(super) fn animate_subject(
    time: Res<Time<Real>>,
    mut portrait: ResMut<Portrait>,
    subject: Single<(&PortraitSubject, &mut Creature, &mut Transform)>,
    mut camera: Single<&mut Transform, (With<PortraitCamera>, Without<PortraitSubject>)>,
    (mut seconds, mut facing): (Local<f32>, Local<f32>),
) {
    const STROLL: Vec3 = Vec3::new(0.0, 0.0, 1.1);
    // After a long frame, as when a graft is meshed, its paws would be left behind.
    let (passed, (subject, mut creature, mut placed)) = (time.delta_secs().min(0.06), subject.into_inner());
    let is_new = camera.translation == Vec3::ZERO;
    *seconds = match subject {
        // A new part does not stop the turntable.
        PortraitSubject::Chimera(_) => *seconds + passed,
        PortraitSubject::Cat(_) | PortraitSubject::Kitten(_) if !is_new => *seconds + passed,
        _ => 0.0,
    };
    let standing = AnimationInput { on_ground: true, ..default() };
    let cue = match subject {
        PortraitSubject::Character(_) | PortraitSubject::Face(..) => {
            AnimationInput { clip: clips::TALK.name(), ..standing }
        }
        PortraitSubject::Cat(_) | PortraitSubject::Kitten(_) => AnimationInput { clip: clips::IDLE.name(), ..standing },
        PortraitSubject::Chimera(_) => {
            AnimationInput { clip: clips::MOVING.name(), at: STROLL * *seconds, velocity: STROLL, ..standing }
        }
    };
    portrait.gesture.take().into_iter().for_each(|clip| creature.animator.gesture(clip.name()));
    creature.animator.update(passed, &cue, |_, _| Some(0.0));
    *facing =
        portrait.turn.map_or(20.0 - TURNTABLE * *seconds, |turn| facing.lerp(turn, crate::camera::share(14.0, passed)));
    placed.rotation = level::turned(*facing);

    let [left, right] = creature.eyes(&placed);
    let (focus, back) = match subject {
        PortraitSubject::Character(_) | PortraitSubject::Face(..) => (left.midpoint(right), vec3(0.0, 0.08, 1.2)),
        PortraitSubject::Cat(_) | PortraitSubject::Kitten(_) => (Vec3::Y * 0.33, vec3(0.0, 0.42, 1.95)),
        PortraitSubject::Chimera(_) => (Vec3::Y * 0.6, vec3(0.0, 1.2, 4.7)),
    };
    // It lags behind the head, so that a nod is seen as one.
    let eye = camera.translation.lerp(focus + back, if is_new { 1.0 } else { crate::camera::share(3.0, passed) });
    **camera = Transform::from_translation(eye).looking_to(-back, Vec3::Y);
}

fn voice_of_speaker(who: &str, game: &Game) -> Option<SoundId> {
    match (game.level().own.character(who), game.now().get(who).and_then(|thing| thing.appearance())) {
        (Some(character), _) => SoundId::named(&character.voice),
        (None, Some(cat)) if cat.body == "kitten" => Some(sounds::KITTEN_MEW),
        (None, cat) => Some(super::voice_of(&cat?.look.as_ref()?.design())),
    }
}

/// The portrait and the talker in the world speak together, and make the same gestures.
fn speak(
    game: Res<Game>,
    mut syllables: MessageReader<Syllable>,
    mut happened: MessageReader<Happened>,
    mut creatures: Query<(&mut Creature, Has<PortraitSubject>)>,
    mut sounds: MessageWriter<Sound>,
) {
    let is_talking =
        |id: &Id| !id.is_player() && game.now().get(id.as_str()).is_some_and(|it| it.state == ThingState::TALK);
    let voices: Vec<_> =
        syllables.read().filter_map(|Syllable(who)| voice_of_speaker(who, &game)).map(Sound::here).collect();
    for (mut creature, is_subject) in creatures.iter_mut().filter(|_| !voices.is_empty()) {
        if is_subject || is_talking(&creature.id) {
            creature.animator.gesture(clips::SYLLABLE.name());
        }
    }
    sounds.write_batch(voices);

    for event in happened.read() {
        let Some(TalkEvent::Gesture { target, name }) = event.get() else { continue };
        for (mut creature, is_subject) in &mut creatures {
            // A cat sits for its portrait, and its gestures are made standing.
            let is_asked = if is_subject { is_talking(target) && !creature.is_cat() } else { creature.id == *target };
            if is_asked {
                creature.animator.gesture(name);
            }
        }
    }
}
