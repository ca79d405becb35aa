//! Which props make up each kind of thing.

use art::slabs::{Mason, SlabMeshes};
use bevy::prelude::*;
use game::Game;
use level::{
    Kind, Material, Slab, Thing, Volume,
    kinds::{Curtain, Trigger},
};
use sim::{Id, Missile, ThingKind, ThingState, valley::FestivalToken};

use super::{
    AnimatedPart, LitBy, PartMotion, ThingModel,
    hangings::{drape, rail},
};
use crate::{materials::Finish, meshes::SceneBuilder};

/// A drip hangs from any ceiling that is this near.
const LONGEST_PIPE: f32 = 12.0;

pub(super) fn spawn_things(mut builder: SceneBuilder, game: Res<Game>) {
    let everything = game.sim().whole_snapshot();
    for thing in &game.level().things {
        let Some(state) = everything.get(&thing.id) else { continue };
        let mut parts = Parts::new(&mut builder, &state.id);
        match &thing.kind {
            Kind::Crate(_) | Kind::Cardboard(_) | Kind::Pillar(_) => parts.still(thing.kind.name().as_str()),
            Kind::Dummy(_) => parts.acting("dummy", Vec3::ZERO, PartMotion::Topples),
            Kind::Pickup(pickup)
                if let item = game.level().item(&pickup.item)
                    && !item.sort.stacks() =>
            {
                parts.acting(item.prop.as_ref().unwrap_or(&pickup.item), Vec3::ZERO, PartMotion::Hovers);
            }
            Kind::Checkpoint(_) | Kind::Den(_) => parts.lighting_up("checkpoint"),
            Kind::Lever(_) => {
                parts.lighting_up("lever");
                parts.acting("lever_handle", Vec3::Y * 0.14, PartMotion::Lever);
            }
            Kind::Button(button) => {
                parts.lighting_up(button_prop(button.trigger));
                parts.pips(place_in_order(thing, &game.level().things));
            }
            Kind::TownSign(_) | Kind::NoticeBoard(_) => parts.still(thing.kind.name().as_str()),
            Kind::Catnip(_) => parts.still("catnip_patch"),
            Kind::Door(door) if door.swings => parts.field_gate(door.size),
            Kind::Door(door) if door.material == Material::Cloth => {
                parts.curtain(door.size, state.state == ThingState::OPEN)
            }
            Kind::Door(door) => parts.door(door.size, door.material, state.state == ThingState::OPEN),
            Kind::Platform(platform) => parts.platform(platform.size, platform.material),
            Kind::Food(food) => {
                parts.still("crumbs_left");
                parts.acting(&food.prop, Vec3::Y * 0.004, PartMotion::Dwindles);
                parts.acting("cloche", Vec3::ZERO, PartMotion::Covers);
            }
            Kind::LastLamp(_) => parts.lighting_up("keepers_lamp"),
            Kind::Lamp(lamp) if lamp.bare => {}
            Kind::Lamp(_) => parts.lighting_up("lamp"),
            Kind::Dryer(dryer) => {
                for (at, scale) in tiles(dryer.size) {
                    let tile = Transform::from_translation(at - Vec3::Y * dryer.size.y / 2.0).with_scale(scale);
                    parts.add("dryer", tile, ());
                    parts.add("dryer_lit", tile, LitBy(state.id.clone()));
                }
            }
            Kind::Drip(drip) => {
                for at in tiles(drip.size).map(|(at, _)| at + Vec3::Y * drip.size.y / 2.0) {
                    let ceiling = game.sim().ray(thing.at + thing.rotation() * at, Vec3::Y, LONGEST_PIPE);
                    let (spout, pipe) = (Transform::from_translation(at), ceiling.map_or(0.0, |hit| hit.distance));
                    parts.add("drip", spout, ());
                    parts.add("drip_pipe", spout.with_scale(vec3(1.0, pipe.max(0.01), 1.0)), ());
                }
            }
            // `creatures` gives these a body, and roaches are drawn as a swarm.
            Kind::Player(_) | Kind::Cat(_) | Kind::Stray(_) | Kind::Rat(_) | Kind::Mount(_) | Kind::Talker(_) => {}
            Kind::Prey(_) | Kind::Roach(_) | Kind::Ninja(_) | Kind::Amigo(_) | Kind::Owlwolf(_) | Kind::Chimera(_) => {}
            Kind::Sleeper(_) | Kind::Animal(_) | Kind::Extra(_) => {}
            // `streaming` gives these a model once they are near.
            Kind::Loose(_) | Kind::Mover(_) | Kind::NapSpot(_) | Kind::Pickup(_) => {}
            // `effects`, `scenery` and the features draw these, or they are spots beside props.
            Kind::Fire(_) | Kind::Zone(_) | Kind::Current(_) | Kind::Water(_) | Kind::Bench(_) => {}
            Kind::Sensor(_) | Kind::Spring(_) | Kind::Race(_) | Kind::Scratcher(_) | Kind::Find(_) => {}
            // These never change. No arm catches the rest, so that a new kind without a look does not compile.
            Kind::Block(_) | Kind::Scenery(_) | Kind::Room(_) | Kind::Opening(_) | Kind::Prop(_) | Kind::Row(_) => {}
            Kind::Scatter(_) | Kind::Terrain(_) | Kind::Rope(_) | Kind::Curtain(_) | Kind::Pen(_) | Kind::Berth(_) => {}
            Kind::Herd(_) | Kind::Patch(_) | Kind::Swarm(_) | Kind::Territory(_) | Kind::Camp(_) => {}
            Kind::Line(_) | Kind::Clearing(_) | Kind::Set(_) | Kind::TownLand(_) => {}
            Kind::Group(_) | Kind::Mark(_) | Kind::Cue(_) => {}
            Kind::Exit(_) | Kind::Hint(_) | Kind::Area(_) | Kind::Pit(_) | Kind::Cutscene(_) => {}
        }
    }
}

pub(super) fn button_prop(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Press => "button_press",
        Trigger::Laser => "button_laser",
        Trigger::Shock => "button_shock",
        Trigger::Weight => "button_weight",
        Trigger::Light => "button_light",
        Trigger::Flame => "button_flame",
        Trigger::Tread => "button_tread",
    }
}

/// The middles and sizes of tiles of about a metre that cover a box, seen from above.
fn tiles(size: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
    const MOST_A_SIDE: f32 = 10.0;
    let count = size.xz().round().clamp(Vec2::ONE, Vec2::splat(MOST_A_SIDE));
    let tile = size.xz() / count;
    level::terrain::grid(IVec2::ZERO, count.as_ivec2() - 1).map(move |cell| {
        let at = (cell.as_vec2() + 0.5 - count / 2.0) * tile;
        (vec3(at.x, 0.0, at.y), vec3(tile.x, 1.0, tile.y))
    })
}

/// Counted from 1, or 0 for a button whose order does not matter.
fn place_in_order(button: &Thing, things: &[Thing]) -> usize {
    let mut rows = things.iter().filter(|thing| matches!(&thing.kind, Kind::Door(door) if door.in_order));
    rows.find_map(|door| door.kind.worked_by().iter().position(|id| *id == button.id)).map_or(0, |index| index + 1)
}

/// What no level file holds: missiles and the things of a festival, whose kind is their prop, and what is left of zapped prey.
pub(super) fn spawn_missiles_and_tokens(mut builder: SceneBuilder, game: Res<Game>, models: Query<&ThingModel>) {
    for thing in &game.now().things {
        let (prop, act) = match thing.state {
            ThingState::CHARRED => ("cinder", PartMotion::Sprouts),
            _ if thing.is(ThingKind::SPELL) => continue,
            _ if thing.has::<Missile>() => (thing.kind.name(), PartMotion::Tumbles),
            _ if thing.has::<FestivalToken>() => (thing.kind.name(), PartMotion::Sprouts),
            _ => continue,
        };
        if !models.iter().any(|model| model.id == thing.id) {
            Parts::new(&mut builder, &thing.id).acting(prop, Vec3::ZERO, act);
        }
    }
}

/// One model while it is put together.
struct Parts<'a, 'w, 's> {
    builder: &'a mut SceneBuilder<'w, 's>,
    /// Made with the first part, so that a thing without parts has no model.
    root: Option<Entity>,
    id: Id,
}

impl<'a, 'w, 's> Parts<'a, 'w, 's> {
    fn new(builder: &'a mut SceneBuilder<'w, 's>, id: &Id) -> Self {
        Self { builder, root: None, id: id.clone() }
    }

    fn root(&mut self) -> Entity {
        *self.root.get_or_insert_with(|| {
            let root = self.builder.group(Transform::IDENTITY);
            self.builder.commands.entity(root).insert(ThingModel { id: self.id.clone(), wobble: 0.0 });
            root
        })
    }

    fn add(&mut self, prop: &str, transform: Transform, extra: impl Bundle) {
        let root = self.root();
        let part = self.builder.fine_prop(prop, transform);
        self.builder.commands.entity(part).insert((extra, ChildOf(root)));
    }

    fn still(&mut self, prop: &str) {
        self.add(prop, Transform::IDENTITY, ());
    }

    fn acting(&mut self, prop: &str, at: Vec3, kind: PartMotion) {
        self.add(prop, Transform::from_translation(at), AnimatedPart { id: self.id.clone(), kind, progress: 0.0 });
    }

    fn lighting_up(&mut self, prop: &str) {
        self.still(prop);
        self.add(&format!("{prop}_lit"), Transform::IDENTITY, LitBy(self.id.clone()));
    }

    /// A column of dots reads the same from every side.
    fn pips(&mut self, count: usize) {
        for pip in 0..count {
            self.add("pip", Transform::from_xyz(0.0, 0.8 + pip as f32 * 0.2, 0.0), ());
        }
    }

    fn slabs(&mut self, boxes: &[(Vec3, Vec3, Material)]) -> Entity {
        let root = self.root();
        let (group, scene) = (self.builder.group(Transform::IDENTITY), &self.builder.scene);
        // It moves, so nothing round it is baked into it.
        let mason =
            Mason { style: scene.level.mood.masonry, cell: scene.quality().slab_cell * 2.0, surroundings: &default() };
        for alike in boxes.chunk_by(|a, b| a.2 == b.2) {
            let mut meshes = SlabMeshes::default();
            for &(centre, size, material) in alike {
                let volume = Volume { centre, size, rotation: Quat::IDENTITY };
                meshes.append(mason.dress(&Slab { volume, material, seen_from: None }));
            }
            self.builder.lay(group, meshes, alike[0].2, ());
        }
        self.builder.commands.entity(group).insert(ChildOf(root)).id()
    }

    /// A leaf in an iron frame.
    fn door(&mut self, size: Vec3, material: Material, open: bool) {
        const BAND: f32 = 0.14;
        let band = |height: f32| (Vec3::Y * (size.y - BAND) * height, (size + 0.04).with_y(BAND), Material::Metal);
        let leaf = self.slabs(&[(Vec3::ZERO, size, material), band(-0.5), band(0.0), band(0.5)]);
        let act = AnimatedPart {
            id: self.id.clone(),
            kind: PartMotion::RollsUp { height: size.y },
            progress: f32::from(open),
        };
        self.builder.commands.entity(leaf).insert(act);
    }

    fn curtain(&mut self, size: Vec3, open: bool) {
        let root = self.root();
        let act = AnimatedPart {
            id: self.id.clone(),
            kind: PartMotion::DrawsAside { width: size.x },
            progress: f32::from(open),
        };
        let curtain = Curtain { size, colour: None };
        self.builder.mesh(drape(&curtain), Finish::Plain).insert((act, ChildOf(root)));
        self.builder.mesh(rail(size), Finish::Plain).insert(ChildOf(root));
    }

    /// Two leaves that meet in the middle, and swing towards its facing.
    fn field_gate(&mut self, size: Vec3) {
        /// That of the prop of one leaf, along x and y.
        const LEAF: Vec2 = Vec2::new(1.8, 1.0);
        for (side, shut) in [(-1.0, 0.0), (1.0, 180.0)] {
            let hinge = Transform::from_xyz(side * size.x / 2.0, -size.y / 2.0, 0.0)
                .with_scale(Vec3::ONE.with_y(size.y / LEAF.y));
            let act = AnimatedPart {
                id: self.id.clone(),
                kind: PartMotion::Swings { shut, by: side * 140.0 },
                progress: 0.0,
            };
            self.add("gate_post", hinge, ());
            self.add("field_gate", hinge.with_scale(hinge.scale.with_x(size.x / 2.0 / LEAF.x)), act);
        }
    }

    /// A deck in an iron rim, which hangs on ropes indoors and flies on propellers outside.
    fn platform(&mut self, size: Vec3, material: Material) {
        const ROPE: f32 = 12.0;
        let rim = (Vec3::NEG_Y * 0.02, size + Vec3::new(0.06, -0.02, 0.06), Material::Metal);
        self.slabs(&[(Vec3::ZERO, size, material), rim]);
        for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let foot = (size.xz() / 2.0 - 0.05) * corner;
            if self.builder.scene.level.indoors {
                self.add("rope", Transform::from_xyz(foot.x, ROPE, foot.y).with_scale(vec3(1.0, ROPE, 1.0)), ());
            } else if corner.x == corner.y {
                self.acting("propeller", vec3(foot.x * 0.7, -size.y / 2.0, foot.y * 0.7), PartMotion::Whirls);
            }
        }
    }
}
