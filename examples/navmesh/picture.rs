//! Draws a navigation mesh over its level. The level never hides the mesh, so that floors show through roofs.

use igra::collision::Aabb;
use igra::glam::{Mat3, Vec3, Vec3Swizzles};
use igra::navmesh::NavEdge;

const PIXELS_ACROSS: f32 = 1400.0;
const MARGIN: f32 = 8.0;
/// For walls, portals and links.
const EDGE_COLORS: [[u8; 3]; 3] = [[8, 30, 60], [190, 225, 250], [255, 150, 30]];

/// Its points are in pixels, with z toward the viewer.
struct Canvas {
    width: usize,
    pixels: Vec<[u8; 3]>,
    depths: Vec<f32>,
}

impl Canvas {
    fn dot(&mut self, point: Vec3, color: [u8; 3]) {
        let index = point.y as usize * self.width + point.x as usize;
        if point.z >= self.depths[index] {
            (self.pixels[index], self.depths[index]) = (color, point.z);
        }
    }

    fn triangle(&mut self, [a, b, c]: [Vec3; 3], color: Vec3) {
        let (low, high, whole) = (a.min(b).min(c), a.max(b).max(c), (b - a).cross(c - a));
        let light = 0.55 + 0.45 * whole.normalize_or_zero().dot(Vec3::new(0.36, 0.48, -0.8)).abs();
        for (x, y) in (low.y as u32..=high.y as u32).flat_map(|y| (low.x as u32..=high.x as u32).map(move |x| (x, y))) {
            let at = Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0);
            let weights =
                Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).cross(at - from).z / whole.z));
            if weights.cmpge(Vec3::ZERO).all() && weights.is_finite() {
                self.dot(
                    at.with_z(weights.dot(Vec3::new(a.z, b.z, c.z))),
                    (color * light).to_array().map(|level| level as u8),
                );
            }
        }
    }
}

/// A PNG.
pub fn draw(
    level: &[[Vec3; 3]],
    surface: &[[Vec3; 3]],
    edges: &[NavEdge],
    z_up: bool,
    tilt: f32,
) -> Result<Vec<u8>, png::EncodingError> {
    let up = if z_up { Vec3::Z } else { Vec3::Y };
    let view = |point: Vec3| Mat3::from_rotation_x(tilt) * if z_up { point.with_y(-point.y) } else { point.xzy() };
    let frame = Aabb::from_points(level.iter().chain(surface).flatten().map(|corner| view(*corner)));
    let scale = PIXELS_ACROSS / (frame.max - frame.min).xy().max_element().max(1e-20);
    let place = |point: Vec3| (view(point) - frame.min) * scale + MARGIN;
    let [width, height, _] = ((frame.max - frame.min) * scale + 2.0 * MARGIN).to_array().map(|side| side as usize);
    let mut canvas = Canvas { width, pixels: vec![[24, 26, 32]; width * height], depths: vec![0.0; width * height] };

    level.iter().for_each(|corners| canvas.triangle(corners.map(place), Vec3::splat(170.0)));
    canvas.depths.fill(0.0);
    let heights = Aabb::from_points(surface.as_flattened().iter().map(|corner| corner * up));
    for corners in surface {
        let rise = (corners[0] - heights.min).dot(up) / (heights.max - heights.min).dot(up).max(1e-20);
        canvas.triangle(corners.map(place), Vec3::new(40.0, 140.0, 230.0).lerp(Vec3::new(70.0, 215.0, 150.0), rise));
    }
    for edge in edges {
        let [from, to] =
            [edge.from, edge.to].map(|end| place(end) + Vec3::Z * (12.0 + edge.kind.abs_diff(NavEdge::PORTAL) as f32));
        let steps = from.distance(to) as u32 + 1;
        (0..=steps)
            .for_each(|step| canvas.dot(from.lerp(to, step as f32 / steps as f32), EDGE_COLORS[edge.kind as usize]));
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(canvas.pixels.as_flattened())?;
    Ok(bytes)
}
