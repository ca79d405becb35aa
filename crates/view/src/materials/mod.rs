//! The game's materials. Each is lit by one shared uniform, the [`Ambience`], and none by Bevy's physical model.

mod ambience;
mod fur;
mod masonry;
mod probes;
mod role;
mod shared_textures;
mod toon;

pub(crate) use ambience::{Ambience, AmbienceBinding, LAMPS, Year};
use bevy::{pbr::ExtendedMaterial, prelude::*, shader::load_shader_library};
pub(crate) use fur::{Fur, FurLook, Pass};
pub(crate) use role::{Dissolved, Role};
pub(crate) use shared_textures::{BEAM_RAYS, LIGHT_MAP_SIDE, Texels};
pub(crate) use toon::{Finish, Finishes, Toon};

use crate::{Show, scene::BuiltScene};

/// A material that can read the [`Ambience`].
pub(crate) type Lit<M> = ExtendedMaterial<M, AmbienceBinding>;

pub(crate) fn plugin(app: &mut App) {
    load_shader_library!(app, "ambience.wgsl");
    load_shader_library!(app, "coat.wgsl");
    load_shader_library!(app, "fading.wgsl");
    load_shader_library!(app, "hides.wgsl");
    load_shader_library!(app, "lamps.wgsl");
    load_shader_library!(app, "lean.wgsl");
    load_shader_library!(app, "masonry.wgsl");
    load_shader_library!(app, "noise.wgsl");
    load_shader_library!(app, "placing.wgsl");
    load_shader_library!(app, "soil.wgsl");
    load_shader_library!(app, "sprite.wgsl");
    load_shader_library!(app, "surfaces.wgsl");
    load_shader_library!(app, "water.wgsl");
    load_shader_library!(app, "year.wgsl");
    // If these were loaded when first used, the loading card would lift before anything could be drawn.
    load_shader_library!(app, "toon.wgsl");
    load_shader_library!(app, "fur.wgsl");
    app.add_plugins((
        ambience::plugin,
        probes::plugin,
        shared_textures::plugin,
        MaterialPlugin::<Lit<Toon>>::default(),
        MaterialPlugin::<Lit<Fur>>::default(),
    ));
    app.add_systems(
        Update,
        toon::make_finishes.after(Show::Clear).before(Show::Build).run_if(resource_changed::<BuiltScene>),
    );
    app.add_systems(Update, (ambience::fit_beam::<Toon>, ambience::fit_beam::<Fur>).in_set(Show::Draw));
}
