//! Cats by the thousand. The nearest few have bones, and the rest are pages of flipbooks, coarser with distance.

use art::creature::{Expression, Sketch};
use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    light::NotShadowCaster,
    platform::collections::HashMap,
    prelude::*,
};
use game::{Game, Holiday};
use level::{
    Kind, KindName, noise,
    wardrobe::{Look, WARDROBE},
};
use sim::{Id, ThingKind, ThingState};

use super::{
    bodies::Figure,
    distant::{self, DistantCats},
    flipbooks::Flipbooks,
    spawner::CreatureSpawner,
    state_clips::clip,
};
use crate::{
    Viewpoint,
    materials::{Fur, FurLook, Lit, Pass},
    rooms::{Rooms, visible_if},
    scene::InScene,
};

/// What they all wear on Cat Herding Day.
const FESTIVE_HAT: &str = "party_hat";
/// A cat with bones counts as this much nearer than it is, so that two do not keep changing places.
const INCUMBENCY: f32 = 0.85;
/// The same for one in a hat of its own, so that the hat is seen from further off.
const IN_A_HAT: f32 = 0.35;

pub(super) fn includes(kind: &Kind) -> bool {
    matches!(kind, Kind::Cat(level::kinds::Cat { who: None, .. }) | Kind::Stray(_))
}

#[derive(Resource)]
pub(super) struct Crowd {
    flipbooks: Flipbooks,
    looks: Vec<Look>,
    /// For each look, the colours of each sketch's vertices.
    paints: Vec<[Vec<Vec4>; 3]>,
    furs: Vec<Handle<Lit<Fur>>>,
    ink: Handle<Lit<Fur>>,
    of_the_town: HashMap<Id, Entity>,
}

/// One cat of the crowd. Its entity is placed while it is a page, and drawn only while that is a rounded sketch.
#[derive(Component)]
pub(crate) struct CrowdCat {
    id: Id,
    /// Whether it is in view, in either form.
    shown: bool,
    seed: i32,
    /// Its place among the crowd's looks.
    look: usize,
    /// One of its own, which shows only while it has bones.
    hat: Option<String>,
    /// Less than 1 for a kitten.
    growth: f32,
    sketch: Sketch,
    with_bones: Option<Entity>,
    outline: Entity,
    /// Eased, so that a jostle does not change its gait.
    speed: f32,
    /// From 0 to 1 through its flipbook.
    phase: f32,
}

impl CrowdCat {
    /// Whether it is drawn from a flipbook, and large enough to be worth a shadow.
    pub fn wants_a_shadow(&self) -> bool {
        self.shown && self.with_bones.is_none() && self.sketch != Sketch::Speck
    }

    fn size(&self) -> f32 {
        self.growth * (0.9 + 0.18 * noise::hash(IVec3::new(self.seed, 1, 0)))
    }
}

impl Crowd {
    fn add(&self, id: Id, seed: i32, look: usize, commands: &mut Commands) -> Entity {
        let page = || (InScene, Mesh3d::default(), Aabb::from_min_max(Vec3::splat(-0.6), Vec3::splat(0.8)), NoAutoAabb);
        let outline = commands.spawn((page(), MeshMaterial3d(self.ink.clone()), NotShadowCaster)).id();
        let extra = CrowdCat {
            id,
            shown: false,
            seed,
            look,
            hat: None,
            growth: 1.0,
            sketch: Sketch::Angular,
            with_bones: None,
            outline,
            speed: 0.0,
            phase: noise::hash(IVec3::new(seed, 2, 0)),
        };
        let fur = MeshMaterial3d(self.furs[look].clone());
        commands.spawn((page(), fur, Visibility::Hidden, extra)).add_child(outline).id()
    }
}

/// Gives each cat of the level an entity and a look, and builds the flipbooks that they share.
pub(super) fn spawn(mut spawner: CreatureSpawner, holiday: Res<Holiday>) {
    let (level, lighting) = (spawner.builder.scene.level.clone(), spawner.builder.scene.lighting);
    let cats: Vec<_> = level.things.iter().filter(|thing| includes(&thing.kind)).collect();
    if cats.is_empty() && !level.has_a_town() {
        return spawner.builder.commands.remove_resource::<Crowd>();
    }
    let hat = WARDROBE.garment(FESTIVE_HAT).filter(|_| holiday.0);
    let looks: Vec<_> = WARDROBE.coats.iter().map(|coat| crowd_look(&coat.id, hat.map(|hat| hat.id.clone()))).collect();

    // They share the shape of the first coat, and the shader leaves out the white of those that have none.
    let body = spawner.body(Figure::of("cat", Some(&default())));
    let bare = FurLook::new(&body, Expression::default());
    let ink = spawner.fur(bare, Pass::Outline, lighting);
    let furs = looks.iter().map(|look| spawner.fur(bare.wearing(&look.design()), Pass::Coat, lighting)).collect();
    let flipbooks = Flipbooks::new(body, hat);
    let paints = |look: &Look| Sketch::ALL.map(|sketch| distant::paint(flipbooks.at_rest(sketch), &look.design()));
    let paints = looks.iter().map(paints).collect();
    let crowd = Crowd { flipbooks, looks, paints, furs, ink, of_the_town: default() };
    for (cat, seed) in cats.iter().zip(0..) {
        // Beginning at a different coat in each level, and stepping by three, a few cats are never alike.
        let look = (cats.len() + 3 * seed as usize) % crowd.looks.len();
        crowd.add(cat.id.as_str().into(), seed, look, &mut spawner.builder.commands);
    }
    spawner.builder.commands.insert_resource(crowd);
    distant::spawn(&mut spawner.builder);
}

/// How a cat of a crowd looks in a coat.
pub fn crowd_look(coat: &str, hat: Option<String>) -> Look {
    /// The later eye colours are those of a cat that has been struck by lightning.
    const PLAIN_EYES: usize = 4;
    let index = WARDROBE.coats.iter().position(|it| it.id == coat).unwrap_or(0);
    Look {
        coat: WARDROBE.coats[index].id.clone(),
        eyes: WARDROBE.eyes[index % PLAIN_EYES].id.clone(),
        hat,
        ..default()
    }
}

/// The town's residents and strays are in the crowd for as long as they are awake.
pub(super) fn follow_town(
    mut commands: Commands,
    game: Res<Game>,
    crowd: If<ResMut<Crowd>>,
    mut extras: Query<&mut CrowdCat>,
) {
    let (crowd, town, now) = (crowd.0.into_inner(), game.sim().town(), game.sim().life().now);
    let mut gone = std::mem::take(&mut crowd.of_the_town);
    let awake = game.now().things.iter().filter(|thing| thing.is(ThingKind::RESIDENT) || thing.is(KindName::Stray));
    for (id, cat) in awake.filter_map(|thing| Some((&thing.id, town.cat(&thing.id, now)?))) {
        let look = || crowd.looks.iter().position(|look| look.coat == cat.coat).unwrap_or(0);
        let entity = gone.remove(id).unwrap_or_else(|| crowd.add(id.clone(), cat.number as i32, look(), &mut commands));
        crowd.of_the_town.insert(id.clone(), entity);
        if let Ok(mut extra) = extras.get_mut(entity)
            && (extra.hat.as_ref(), extra.growth) != (cat.hat, cat.size)
        {
            (extra.hat, extra.growth) = (cat.hat.cloned(), cat.size);
            extra.with_bones.take().into_iter().for_each(|creature| commands.entity(creature).despawn());
        }
    }
    for entity in gone.into_values() {
        let with_bones = extras.get(entity).ok().and_then(|extra| extra.with_bones);
        with_bones.into_iter().chain([entity]).for_each(|entity| commands.entity(entity).despawn());
    }
}

/// Shares out the preset's bones and outlines among the cats in view, nearest first.
pub(super) fn assign_detail(
    mut spawner: CreatureSpawner,
    crowd: If<Res<Crowd>>,
    (game, rooms, viewpoint, canvas): (Res<Game>, Res<Rooms>, Res<Viewpoint>, Res<crate::Canvas>),
    mut extras: Query<&mut CrowdCat>,
) {
    /// Metres out of the picture from which a cat's shadow or tail may still reach in.
    const MARGIN: f32 = 2.0;
    let (quality, lighting) = (spawner.builder.scene.quality(), spawner.builder.scene.lighting);
    let drawn_back = Viewpoint { eye: viewpoint.eye + viewpoint.rotation * Vec3::Z * MARGIN, ..*viewpoint };
    let distance = |extra: &CrowdCat| {
        let at = game.now().get(extra.id.as_str())?.middle;
        let distance = at.distance(viewpoint.eye) * if extra.with_bones.is_some() { INCUMBENCY } else { 1.0 };
        let distance = distance * if extra.hat.is_some() { IN_A_HAT } else { 1.0 };
        (distance < quality.furthest && rooms.shows(at) && drawn_back.on_screen(at, canvas.size).is_some())
            .then_some(distance)
    };
    let mut ranked: Vec<_> =
        extras.iter_mut().map(|extra| (distance(&extra).unwrap_or(f32::INFINITY), extra)).collect();
    ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.seed.cmp(&b.1.seed)));

    for (rank, (distance, mut extra)) in ranked.into_iter().enumerate() {
        extra.shown = distance.is_finite();
        extra.sketch = match rank {
            _ if rank < quality.rounded_cats => Sketch::Rounded,
            _ if rank < quality.angular_cats => Sketch::Angular,
            _ => Sketch::Speck,
        };
        match (rank < quality.boned_cats && distance < quality.boned_reach, extra.with_bones) {
            (true, None) => {
                let usual = &crowd.looks[extra.look];
                let look = Look { hat: extra.hat.clone().or(usual.hat.clone()), ..usual.clone() };
                let own = (&look, extra.size());
                extra.with_bones = Some(spawner.spawn(
                    Figure::of("cat", Some(own.0)),
                    extra.id.as_str(),
                    extra.seed,
                    Some(own),
                    lighting,
                    default(),
                ));
            }
            (false, Some(creature)) => {
                spawner.builder.commands.entity(creature).despawn();
                extra.with_bones = None;
            }
            _ => {}
        }
    }
}

pub(super) fn animate_flipbooks(
    (time, game): (Res<Time>, Res<Game>),
    crowd: If<ResMut<Crowd>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut distant: Single<&mut DistantCats>,
    mut extras: Query<(&mut CrowdCat, &mut Transform, &mut Mesh3d, &mut Visibility)>,
    mut outlines: Query<&mut Mesh3d, Without<CrowdCat>>,
) {
    let (Crowd { flipbooks, paints, .. }, seconds) = (crowd.0.into_inner(), time.delta_secs());
    for (extra, mut transform, mut mesh, mut visibility) in &mut extras {
        let extra = extra.into_inner();
        let is_a_page = extra.shown && extra.with_bones.is_none();
        visibility.set_if_neq(visible_if(is_a_page && extra.sketch == Sketch::Rounded));
        let Some(cat) = is_a_page.then(|| game.shown(extra.id.as_str())).flatten() else { continue };
        *transform = Transform { translation: cat.at, rotation: cat.rotation, scale: Vec3::splat(extra.size()) };
        extra.speed.smooth_nudge(&cat.velocity.unwrap_or_default().xz().length(), 12.0, seconds);

        let speed =
            if matches!(cat.state, ThingState::ROLL | ThingState::SIT | ThingState::DEAD) { 0.0 } else { extra.speed };
        let page = flipbooks.turn(extra.sketch, clip(&cat, speed).name(), speed, seconds, &mut extra.phase);
        if extra.sketch != Sketch::Rounded {
            distant.add(page.posed, &paints[extra.look][extra.sketch as usize], &transform);
        } else if let Ok(mut outline) = outlines.get_mut(extra.outline) {
            mesh.set_if_neq(page.mesh(&mut meshes));
            outline.set_if_neq(mesh.clone());
        }
    }
}
