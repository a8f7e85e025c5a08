//! Cuts a face into triangles. A fan would cover the notch of an L-shaped floor, or the doorway in a wall, so a face
//! that it does not fit is cut by ear clipping. The playground does the same, and so bakes the same mesh from a file.

use earcut::Earcut;
use igra::glam::{DVec3, Vec3};

pub fn triangles(corners: &[u32], vertices: &[Vec3]) -> Vec<[u32; 3]> {
    let point = |corner: u32| vertices[corner as usize].as_dvec3();
    let fan: Vec<_> = testkit::obj::fan(corners).collect();
    let area = |&[a, b, c]: &[u32; 3]| (point(b) - point(a)).cross(point(c) - point(a));
    let normal: DVec3 = fan.iter().map(area).sum();
    if fan.iter().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        return fan;
    }
    // Seen from its front, along the axis that is nearest its normal.
    let axis = normal.abs().max_position();
    let flat = |point: DVec3| [point[(axis + 1) % 3], point[(axis + 2) % 3] * normal[axis].signum()];
    let mut ears = Vec::<usize>::new();
    Earcut::new().earcut(corners.iter().map(|&corner| flat(point(corner))), &[], &mut ears);
    ears.as_chunks::<3>().0.iter().map(|ear| ear.map(|index| corners[index])).collect()
}
