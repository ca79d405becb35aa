//! Skins a body of many hides. It has hundreds of shapes, so each block of space lists the few that are near it.

use glam::{UVec3, Vec3};

use super::{
    Body, Skin,
    flesh::{self, Flesh},
    form::Form,
    shape::Effect,
};
use crate::{field, seams, slices};

/// The side of a block, and the distance beyond which flesh has no say, for a body of the cat's size.
const BLOCK: f32 = 0.025;
const SAY: f32 = 0.03;
/// How far a feather's paint reaches from its faces, and a hollow's from its walls, for the same.
const SPILL: f32 = 0.005;
/// The smallest cell, for the same. The shader draws what is finer, so smaller ones would only slow grafting.
const FINEST: f32 = 0.0057;

pub(super) struct Sculpture {
    flesh: Vec<Flesh>,
    origin: Vec3,
    counts: UVec3,
    /// The indices of the flesh that is near each.
    blocks: Vec<Vec<u16>>,
    scale: f32,
}

impl Sculpture {
    pub async fn skin(body: &Body, cell: f32) -> Skin {
        let cell = cell.max(FINEST * body.scale);
        let sculpture = Self::new(body, cell);
        slices::pause().await;
        let field = |point| flesh::melted(sculpture.near(point), point, 2.0 * SAY * body.scale);
        let mesh = field::without_crumbs(field::surface(field, flesh::bounds(&sculpture.flesh), cell).await, cell);
        let (mut mesh, owners) = seams::cut(mesh, |point| sculpture.owner(point)).await;
        for (vertex, owner) in mesh.vertices.iter_mut().zip(owners) {
            let Flesh { hide, pieces, .. } = &sculpture.flesh[owner];
            let hide = hide.expect("if one chain has a hide, all flesh needs one");
            *vertex = hide.paint(*vertex, &pieces[0].0, &pieces[pieces.len() - 1].0);
        }
        let bind = |point| flesh::bind(sculpture.near(point), point, body.scale);
        let (joints, weights) = slices::map(&mesh.vertices, |vertex| bind(vertex.position)).await.into_iter().unzip();
        Skin { mesh, joints, weights }
    }

    fn new(body: &Body, cell: f32) -> Self {
        let mut flesh = Flesh::of(body);
        let solids = flesh.iter_mut().filter(|it| it.does == Effect::Add).flat_map(|it| &mut it.pieces);
        solids.for_each(|(form, _)| *form = form.thickened(cell));

        let (block, (min, max)) = (BLOCK * body.scale, flesh::bounds(&flesh));
        let counts = ((max - min) / block).as_uvec3() + 3;
        let blocks = vec![Vec::new(); counts.element_product() as usize];
        let mut sculpture = Self { flesh: Vec::new(), origin: min - block, counts, blocks, scale: body.scale };
        for (index, flesh) in (0..).zip(&flesh) {
            let say = if flesh.does == Effect::Paint { 0.0 } else { SAY * body.scale };
            let (min, max) = flesh.bounds();
            let (low, high) = (sculpture.block_of(min - say), sculpture.block_of(max + say));
            let rows = (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z)));
            for at in rows.flat_map(|(y, z)| (low.x..=high.x).map(move |x| UVec3::new(x, y, z))) {
                if flesh.distance(sculpture.origin + (at.as_vec3() + 0.5) * block) < say + block {
                    let slot = sculpture.slot(at);
                    sculpture.blocks[slot].push(index);
                }
            }
        }
        Self { flesh, ..sculpture }
    }

    fn block_of(&self, point: Vec3) -> UVec3 {
        ((point - self.origin) / (BLOCK * self.scale)).as_uvec3().min(self.counts - 1)
    }

    fn slot(&self, block: UVec3) -> usize {
        (block.x + self.counts.x * (block.y + self.counts.y * block.z)) as usize
    }

    fn indices_near(&self, point: Vec3) -> impl DoubleEndedIterator<Item = usize> {
        self.blocks[self.slot(self.block_of(point))].iter().map(|index| usize::from(*index))
    }

    fn near(&self, point: Vec3) -> impl Iterator<Item = &Flesh> {
        self.indices_near(point).map(|index| &self.flesh[index])
    }

    /// Whose hide shows at a point of the skin: the nearest flesh's, unless later paint of the same part covers it.
    fn owner(&self, point: Vec3) -> usize {
        let solids = self.indices_near(point).filter(|index| self.flesh[*index].does == Effect::Add);
        let distances = solids.map(|index| (index, self.flesh[index].distance(point)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        let spill = SPILL * self.scale;
        let covers = |flesh: &Flesh| match (&flesh.pieces[0].0, flesh.does) {
            (Form::Feather(feather), _) => feather.covers(point, spill),
            (_, Effect::Add) => false,
            (_, Effect::Carve) => flesh.distance(point) < spill,
            (_, Effect::Paint) => flesh.distance(point) < 0.0,
        };
        let mut later = self.indices_near(point).rev().take_while(|index| *index > nearest);
        later
            .find(|index| self.flesh[*index].part == self.flesh[nearest].part && covers(&self.flesh[*index]))
            .unwrap_or(nearest)
    }
}
