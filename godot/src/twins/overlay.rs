//! Debug drawing: coloured triangles and lines in global coordinates, in a hidden child.

use super::*;
use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};

/// A mesh may lie this far below the ground.
const LIFT: f32 = 0.14;

pub const WALL: Color = Color::from_rgba(0.05, 0.3, 0.55, 1.0);
pub const ROUTE: Color = Color::from_rgba(1.0, 0.85, 0.1, 1.0);
pub const BLOCKED: Color = Color::from_rgba(0.9, 0.15, 0.1, 0.6);

/// From blue at a cost of 1 towards orange.
pub fn floor_color(cost: u32) -> Color {
    Color::from_rgba(0.2, 0.7, 1.0, 0.35).lerp(Color::from_rgba(1.0, 0.5, 0.0, 0.5), 1.0 - 1.0 / f64::from(cost))
}

#[derive(Default)]
pub struct Sketch {
    triangles: Vec<(Vec3, Color)>,
    lines: Vec<(Vec3, Color)>,
}

impl Sketch {
    pub fn triangle(&mut self, corners: [Vec3; 3], color: Color) {
        self.triangles.extend(corners.map(|corner| (corner, color)));
    }

    pub fn line(&mut self, ends: [Vec3; 2], color: Color) {
        self.lines.extend(ends.map(|end| (end, color)));
    }
}

pub fn add_surface(mesh: &mut Gd<ArrayMesh>, primitive: PrimitiveType, given: &[(ArrayType, Variant)]) {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    given.iter().for_each(|(kind, array)| arrays.set(kind.ord() as usize, array));
    mesh.add_surface_from_arrays(primitive, &arrays);
}

#[derive(Default)]
pub struct Overlay {
    instance: Option<Gd<Spatial>>,
    /// What the drawing is of.
    revision: Option<u64>,
}

impl Overlay {
    /// Draws anew if the revision is another, and with none draws nothing.
    pub fn show<N: SceneNode>(
        node: &mut N,
        field: fn(&mut N) -> &mut Self,
        revision: Option<u64>,
        draw: impl FnOnce(&N, &mut Sketch),
    ) {
        if std::mem::replace(&mut field(node).revision, revision) == revision {
            return;
        }
        let (mut sketch, mut mesh) = (Sketch::default(), ArrayMesh::new_gd());
        if revision.is_some() {
            draw(node, &mut sketch);
        }
        for (primitive, vertices) in
            [(PrimitiveType::TRIANGLES, sketch.triangles), (PrimitiveType::LINES, sketch.lines)]
        {
            if !vertices.is_empty() {
                let points = packed(vertices.iter().map(|&(point, _)| point + LIFT * HEIGHT_AXIS)).to_variant();
                let colors = PackedColorArray::from_iter(vertices.iter().map(|&(_, color)| color)).to_variant();
                add_surface(&mut mesh, primitive, &[(ArrayType::VERTEX, points), (ArrayType::COLOR, colors)]);
            }
        }
        let known = field(node).instance.take().filter(Gd::is_instance_valid);
        let instance = known.unwrap_or_else(|| as_overlay(node.add_hidden_child(MESH_INSTANCE_CLASS)));
        instance.write("mesh", mesh);
        field(node).instance = Some(instance);
    }
}
