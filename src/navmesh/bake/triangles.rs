//! The triangles that one tile is baked from. They come in no fixed order, so no later step may depend on it.

use super::recipe::{Recipe, Window};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::collision::{Facet, Tessellation, World};
use crate::geometry::{Aabb, GridPlane, clamp, max, min, set_bits};
use crate::navmesh::plan::lift;
use glam::{DVec2, DVec3, Vec3};
use std::hint::select_unpredictable;

/// The area of what cannot be stood on.
pub const NO_FLOOR: u8 = u8::MAX;
/// Corners are no farther out than this, so that rasterizing cannot overflow.
const FARTHEST: f32 = 1e15;

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// With x and z in cells of the window.
    pub corners: [Vec3; 3],
    pub area: u8,
    /// 1 for the top of a solid, and -1 for its underside.
    pub winding: i8,
}

/// Returns the height below which they do not matter, unless the window has no floor.
pub fn gather(recipe: &Recipe, window: &Window, world: &World, triangles: &mut Vec<Triangle>) -> Result<Option<f32>> {
    let (plane, agent, bounds) = (recipe.options.plane, recipe.agent, recipe.grid.bounds);
    let (bottom, top) = (bounds.min.y - agent.high, bounds.max.y + 2.0 * agent.high);
    let far = window.origin + window.size.as_dvec2() * window.cell;
    let (near, far) = (lift(window.origin - window.cell, bottom), lift(far + window.cell, top));
    let up_to = |top: f32| Aabb::new(plane.swap_up(near), plane.swap_up(far.with_y(top)));
    // Whether a floor is inside a solid is told by what lies above it, however far.
    let (up, error) = (plane.swap_up(Vec3::Y).into(), 0.15 * window.cell);
    let tessellation = Tessellation { bounds: up_to(4e9), filled: up_to(top), up, error };
    let cosine = f64::from(libm::cosf(recipe.walk.max_slope)) - 1e-5;
    let placed = |flat: DVec2, up: f64| {
        if plane == GridPlane::Xy { flat.extend(up) } else { DVec3::new(flat.x, up, flat.y) }
    };
    let (origin, scale) = (placed(window.origin, 0.0), placed(DVec2::splat(1.0 / window.cell), 1.0));
    let mut lowest_floor = f32::MAX;
    triangles.clear();
    world.statics_in(&tessellation.bounds, recipe.walk.layers, &mut |collider| {
        let areas = set_bits(collider.layers).map(|layer| recipe.options.layer_areas[layer]);
        let area = areas.max().filter(|_| recipe.walk.on_ground).map_or(NO_FLOOR, |area| area.min(255) as u8);
        tessellation.of_body(&collider.body, &mut |[a, b, c], facet| {
            let normal = (b - a).cross(c - a);
            let rise = normal.dot(up);
            let winding = i8::from(facet == Facet::Solid) * if rise > 0.0 { 1 } else { -1 };
            let is_floor = (winding >= 0) & (rise * rise > cosine * cosine * normal.length_squared());
            let local = |point: DVec3| {
                plane.swap_up(((point - origin) * scale).as_vec3().map(|at| clamp(at, -FARTHEST, FARTHEST)))
            };
            let area = select_unpredictable(is_floor, area, NO_FLOOR);
            let triangle = Triangle { corners: [local(a), local(b), local(c)], area, winding };
            let [low, high] = triangle.heights();
            if (high < bottom) | ((low > top) & (winding == 0)) {
                return Ok(());
            }
            lowest_floor = min(
                lowest_floor,
                f32::from_bits(select_unpredictable(triangle.is_floor(), low.to_bits(), f32::MAX.to_bits())),
            );
            triangles.try_push(triangle)
        })
    })?;
    // What lies below every floor, as the underside of the ground does, is in nobody's way.
    Ok(if recipe.walk.on_ground {
        (lowest_floor < f32::MAX).then(|| lowest_floor - recipe.step())
    } else {
        Some(bottom)
    })
}

impl Triangle {
    #[inline(always)]
    pub fn is_floor(&self) -> bool {
        self.area != NO_FLOOR
    }

    /// The least and the greatest.
    #[inline(always)]
    pub fn heights(&self) -> [f32; 2] {
        let [a, b, c] = self.corners;
        [min(min(a.y, b.y), c.y), max(max(a.y, b.y), c.y)]
    }
}
