//! A prop's old detail dissolves into its new one, so that it does not pop.

use bevy::{mesh::MeshTag, prelude::*};

use crate::{
    Show,
    materials::{Dissolved, Finish, Finishes, Lit, Toon},
};

const SECONDS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, crossfade.after(Show::Animate).before(Show::Draw).run_if(crate::scene::is_built));
}

/// On the group that holds a prop's meshes, with its progress from 0 to 1. One that has gone out is despawned.
#[derive(Component, Clone, Copy)]
pub(super) enum Crossfade {
    In(f32),
    Out(f32),
}

fn crossfade(
    mut commands: Commands,
    (time, finishes): (Res<Time>, Res<Finishes>),
    mut groups: Query<(Entity, &mut Crossfade, Option<&Children>)>,
    mut meshes: Query<(&mut MeshTag, &mut MeshMaterial3d<Lit<Toon>>)>,
) {
    // While the clock stands, as for a photo, it is done at once.
    let step = if time.delta_secs() > 0.0 { time.delta_secs() / SECONDS } else { 1.0 };
    for (group, mut fade, children) in &mut groups {
        let (Crossfade::In(progress) | Crossfade::Out(progress)) = &mut *fade;
        *progress = (*progress + step).min(1.0);
        let is_done = *progress == 1.0;
        let dissolved = match *fade {
            Crossfade::In(progress) => Dissolved(progress - 1.0),
            Crossfade::Out(progress) => Dissolved(progress),
        };
        let [was, is] = if is_done { [Finish::Fading, Finish::Plain] } else { [Finish::Plain, Finish::Fading] };
        let mut layers = meshes.iter_many_mut(children.into_iter().flatten());
        while let Some((mut tag, mut material)) = layers.fetch_next() {
            *tag = dissolved.put_in(&tag);
            if *material == finishes.get(was) {
                *material = finishes.get(is);
            }
        }
        match *fade {
            Crossfade::In(_) if is_done => _ = commands.entity(group).try_remove::<Crossfade>(),
            Crossfade::Out(_) if is_done => commands.entity(group).try_despawn(),
            _ => {}
        }
    }
}
