//! Cuts a mesh along the borders between its patches, so that vertex colours meet in a sharp line.

use std::collections::HashMap;

use glam::Vec3;

use crate::{MeshData, Vertex, slices};

/// Halvings of an edge in search of the border that crosses it.
const SEARCHES: usize = 4;

struct Cutter<F> {
    mesh: MeshData,
    patches: Vec<usize>,
    patch_at: F,
    /// For an edge from one vertex to another, the vertex at its cut that is of the first one's patch.
    cuts: HashMap<[u32; 2], u32>,
}

/// Returns the patch of each vertex too. Triangles without area stitch each cut, so a closed mesh stays closed.
pub async fn cut(MeshData { vertices, indices }: MeshData, patch_at: impl Fn(Vec3) -> usize) -> (MeshData, Vec<usize>) {
    let patches = slices::map(&vertices, |vertex| patch_at(vertex.position)).await;
    let mut cutter =
        Cutter { mesh: MeshData { vertices, indices: Vec::new() }, patches, patch_at, cuts: HashMap::new() };
    slices::map(indices.as_chunks().0, |corners| cutter.triangle(*corners)).await;
    (cutter.mesh, cutter.patches)
}

impl<F: Fn(Vec3) -> usize> Cutter<F> {
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let alike = |one: u32, other: u32| self.patches[one as usize] == self.patches[other as usize];
        match (alike(a, b), alike(b, c), alike(c, a)) {
            (true, true, _) => self.polygon(&[a, b, c]),
            (true, ..) => self.cut_corner([c, a, b]),
            (_, true, _) => self.cut_corner([a, b, c]),
            (.., true) => self.cut_corner([b, c, a]),
            _ => self.cut_in_three([a, b, c]),
        }
    }

    fn cut_corner(&mut self, [odd, b, c]: [u32; 3]) {
        let ([odd_b, b_odd], [odd_c, c_odd]) = (self.cut_edge(odd, b), self.cut_edge(odd, c));
        self.polygon(&[odd, odd_b, odd_c]);
        self.polygon(&[odd_b, b_odd, c_odd, odd_c]);
        self.polygon(&[b_odd, b, c, c_odd]);
    }

    fn cut_in_three(&mut self, corners: [u32; 3]) {
        let cuts = [0, 1, 2].map(|side| self.cut_edge(corners[side], corners[(side + 1) % 3]));
        let [a, b, c] = cuts.map(|[cut, _]| self.mesh.vertices[cut as usize]);
        let middles = corners.map(|corner| self.add(between(between(a, b, 0.5), c, 1.0 / 3.0), corner));
        for side in 0..3 {
            self.polygon(&[corners[side], cuts[side][0], middles[side], cuts[(side + 2) % 3][1]]);
            self.polygon(&[cuts[side][0], cuts[side][1], middles[(side + 1) % 3], middles[side]]);
        }
        self.polygon(&middles);
    }

    /// Two vertices in one place, of the patches of the edge's two ends.
    fn cut_edge(&mut self, from: u32, to: u32) -> [u32; 2] {
        if !self.cuts.contains_key(&[from, to]) {
            let [start, end] = [from, to].map(|index| self.mesh.vertices[index as usize]);
            let (mut share, mut step) = (0.5, 0.25);
            for _ in 0..SEARCHES {
                let is_short = (self.patch_at)(start.position.lerp(end.position, share)) == self.patches[from as usize];
                (share, step) = (share + if is_short { step } else { -step }, step / 2.0);
            }
            for edge in [[from, to], [to, from]] {
                let cut = self.add(between(start, end, share), edge[0]);
                self.cuts.insert(edge, cut);
            }
        }
        [self.cuts[&[from, to]], self.cuts[&[to, from]]]
    }

    fn add(&mut self, vertex: Vertex, like: u32) -> u32 {
        self.mesh.vertices.push(vertex);
        self.patches.push(self.patches[like as usize]);
        self.mesh.vertices.len() as u32 - 1
    }

    fn polygon(&mut self, corners: &[u32]) {
        self.mesh.indices.extend(corners[1..].array_windows().flat_map(|&[b, c]| [corners[0], b, c]));
    }
}

fn between(from: Vertex, to: Vertex, share: f32) -> Vertex {
    Vertex::new(from.position.lerp(to.position, share), from.normal.lerp(to.normal, share).normalize_or(from.normal))
}
