use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec3, Vec4};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear. The fourth number is the glow of what is opaque, and the opacity of what is not.
    pub colour: Vec4,
    /// For the shader: metres of sway and of leeway to a path's edge, unless the mesh's maker says otherwise.
    pub extra: Vec2,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, ..Self::default() }
    }

    #[must_use]
    pub fn coloured(self, colour: Vec3) -> Self {
        Self { colour: colour.extend(self.colour.w), ..self }
    }
}

/// Triangles, anticlockwise seen from outside.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshData {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl MeshData {
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn append(&mut self, other: Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices);
        self.indices.extend(other.indices.into_iter().map(|index| index + first));
    }

    #[must_use]
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.indices.reverse();
        }
        self
    }

    #[must_use]
    pub fn painted(mut self, paint: impl Fn(Vertex) -> Vertex) -> Self {
        self.vertices.iter_mut().for_each(|vertex| *vertex = paint(*vertex));
        self
    }

    /// Adds a convex polygon.
    pub fn fan(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let last = self.vertices.len() as u32;
        self.indices.extend((first + 2..last).flat_map(|corner| [first, corner - 1, corner]));
    }

    /// Adds a pyramid without a base. Seen from its tip, the `base` goes anticlockwise.
    pub fn spike(&mut self, base: &[Vertex], tip: Vertex) {
        let (first, sides) = (self.vertices.len() as u32, base.len() as u32);
        self.vertices.extend(base.iter().chain([&tip]));
        self.indices.extend((0..sides).flat_map(|side| [side, (side + 1) % sides, sides].map(|it| first + it)));
    }

    /// Joins rows of `width` vertices. Seen from outside, a row runs to the right and the next lies above it.
    pub fn sheet(width: usize, vertices: Vec<Vertex>) -> Self {
        let (width, rows) = (width as u32, (vertices.len() / width) as u32);
        let quads = (1..rows).flat_map(|row| (1..width).map(move |column| (row - 1) * width + column - 1));
        let indices = quads.flat_map(|at| [at, at + 1, at + width + 1, at, at + width + 1, at + width]).collect();
        Self { vertices, indices }
    }

    /// Joins the vertices that are alike, as at a seam, and drops the triangles that have no area, as at a pole.
    #[must_use]
    pub fn welded(self) -> Self {
        let rounded = |vector: Vec3| (vector * 1e4).round().as_ivec3();
        let (mut welded, mut places) = (Self::default(), HashMap::new());
        for corners in self.indices.as_chunks::<3>().0.iter().map(|it| it.map(|index| self.vertices[index as usize])) {
            let [a, b, c] = corners.map(|corner| rounded(corner.position));
            if a == b || b == c || c == a {
                continue;
            }
            for corner in corners {
                let key = [corner.position, corner.normal, corner.colour.truncate()].map(rounded);
                welded.indices.push(*places.entry(key).or_insert_with(|| {
                    welded.vertices.push(corner);
                    welded.vertices.len() as u32 - 1
                }));
            }
        }
        welded
    }

    /// For each vertex, the first of all those that triangles join it to.
    pub fn islands(&self) -> Vec<usize> {
        fn first(links: &mut [usize], mut vertex: usize) -> usize {
            while links[vertex] != vertex {
                links[vertex] = links[links[vertex]];
                vertex = links[vertex];
            }
            vertex
        }
        let mut links: Vec<_> = (0..self.vertices.len()).collect();
        for edge in self.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c]]) {
            let [one, other] = edge.map(|vertex| first(&mut links, vertex as usize));
            links[one.max(other)] = one.min(other);
        }
        (0..links.len()).map(|vertex| first(&mut links, vertex)).collect()
    }

    /// The vertices whose normals point behind every face that they are in, as under a petal, to catch the light.
    pub fn backlit(&self) -> Vec<usize> {
        let mut is_backlit = vec![None; self.vertices.len()];
        for corners in self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| index as usize)) {
            let [a, b, c] = corners.map(|index| self.vertices[index].position);
            let front = (b - a).cross(c - a).normalize_or_zero();
            for index in corners {
                *is_backlit[index].get_or_insert(true) &= self.vertices[index].normal.dot(front) < -0.5;
            }
        }
        (0..self.vertices.len()).filter(|index| is_backlit[*index] == Some(true)).collect()
    }

    /// The least and greatest coordinates.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        positions.fold((Vec3::MAX, Vec3::MIN), |(min, max), position| (min.min(position), max.max(position)))
    }
}
