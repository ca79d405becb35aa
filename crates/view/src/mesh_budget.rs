//! Spreads the making of meshes over frames. The renderer copies each as it takes it, so all at once would need twice the
//! memory, and would hold the frame up.

use art::MeshData;
use bevy::prelude::*;
use game::{Background, Loading};

use crate::{Show, scene::is_built};

/// In play, and while the loading card is up.
const BYTES_A_FRAME: [usize; 2] = [3 << 20, 16 << 20];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MeshBudget>().add_systems(Update, renew.in_set(Show::Clear));
    app.add_systems(Update, end_loading.run_if(is_built).after(Show::Draw));
}

/// The bytes that are left for this frame.
#[derive(Resource, Default)]
pub(crate) struct MeshBudget(usize);

impl MeshBudget {
    pub fn spend_on(&mut self, mesh: &MeshData) {
        self.0 = self.0.saturating_sub(size_of_val(&mesh.vertices[..]) + size_of_val(&mesh.indices[..]));
    }

    /// If it is, whatever can wait for the next frame should.
    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

fn renew(background: Res<Background>, loading: Res<Loading>, mut budget: ResMut<MeshBudget>) {
    let bytes = BYTES_A_FRAME[usize::from(loading.is_under_way())];
    budget.0 = if matches!(*background, Background::AtOnce) { usize::MAX } else { bytes };
}

fn end_loading(budget: Res<MeshBudget>, mut loading: ResMut<Loading>) {
    loading.surroundings &= budget.is_spent();
}
