//! The few calls of Embree 3 that the race needs. Scenes are robust, as Igra's are, and built on one thread.

use glam::{Vec3, Vec4};
use igra_bench::abi::IgraRay;
use std::ffi::{c_char, c_void};

type Object = *mut c_void;

#[link(name = "embree3")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Object;
    fn rtcNewScene(device: Object) -> Object;
    fn rtcSetSceneFlags(scene: Object, flags: u32);
    fn rtcNewGeometry(device: Object, kind: u32) -> Object;
    fn rtcSetNewGeometryBuffer(
        geometry: Object,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> Object;
    fn rtcCommitGeometry(geometry: Object);
    fn rtcAttachGeometry(scene: Object, geometry: Object) -> u32;
    fn rtcReleaseGeometry(geometry: Object);
    fn rtcCommitScene(scene: Object);
    fn rtcReleaseScene(scene: Object);
    fn rtcIntersect1(scene: Object, context: *mut Context, ray_hit: *mut RayHit);
}

const ROBUST: u32 = 4;
const TRIANGLES: u32 = 0;
const QUADS: u32 = 1;
const SPHERES: u32 = 50;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
/// Add the number of components.
const UINT_FORMAT: u32 = 0x5000;
const FLOAT_FORMAT: u32 = 0x9000;

#[repr(C)]
struct Context {
    flags: u32,
    filter: usize,
    instance: u32,
}

#[repr(C, align(16))]
struct RayHit {
    origin_and_near: [f32; 4],
    direction_and_time: [f32; 4],
    far: f32,
    mask_id_flags: [u32; 3],
    normal_u_v: [f32; 5],
    primitive_geometry_instance: [u32; 3],
}

pub struct Device(Object);
pub struct Scene(Object);

impl Device {
    pub fn new() -> Self {
        Self(unsafe { rtcNewDevice(c"threads=1".as_ptr()) })
    }

    pub fn triangles(&self, vertices: &[Vec3], indices: &[[u32; 3]]) -> Scene {
        self.scene(TRIANGLES, ROBUST, |geometry| {
            fill(geometry, VERTEX_BUFFER, FLOAT_FORMAT, vertices);
            fill(geometry, INDEX_BUFFER, UINT_FORMAT, indices);
        })
    }

    /// Separate solids have no seams, so these two scenes get Embree's faster, default tests.
    pub fn quads(&self, vertices: &[Vec3], indices: &[[u32; 4]]) -> Scene {
        self.scene(QUADS, 0, |geometry| {
            fill(geometry, VERTEX_BUFFER, FLOAT_FORMAT, vertices);
            fill(geometry, INDEX_BUFFER, UINT_FORMAT, indices);
        })
    }

    pub fn spheres(&self, centers_and_radii: &[Vec4]) -> Scene {
        self.scene(SPHERES, 0, |geometry| fill(geometry, VERTEX_BUFFER, FLOAT_FORMAT, centers_and_radii))
    }

    fn scene(&self, kind: u32, flags: u32, fill: impl FnOnce(Object)) -> Scene {
        unsafe {
            let (scene, geometry) = (rtcNewScene(self.0), rtcNewGeometry(self.0, kind));
            rtcSetSceneFlags(scene, flags);
            fill(geometry);
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene, geometry);
            rtcReleaseGeometry(geometry);
            rtcCommitScene(scene);
            Scene(scene)
        }
    }
}

fn fill<T: Copy>(geometry: Object, kind: u32, format: u32, items: &[T]) {
    unsafe {
        let buffer =
            rtcSetNewGeometryBuffer(geometry, kind, 0, format + size_of::<T>() as u32 / 4, size_of::<T>(), items.len());
        assert!(!buffer.is_null(), "this Embree was built without that kind of geometry");
        buffer.cast::<T>().copy_from_nonoverlapping(items.as_ptr(), items.len());
    }
}

impl Scene {
    pub fn cast(&self, IgraRay { origin, direction, max_distance, .. }: &IgraRay) -> Option<f32> {
        let mut ray_hit = RayHit {
            origin_and_near: [origin.x, origin.y, origin.z, 0.0],
            direction_and_time: [direction.x, direction.y, direction.z, 0.0],
            far: *max_distance,
            mask_id_flags: [u32::MAX, 0, 0],
            normal_u_v: [0.0; 5],
            primitive_geometry_instance: [u32::MAX; 3],
        };
        unsafe { rtcIntersect1(self.0, &mut Context { flags: 0, filter: 0, instance: u32::MAX }, &mut ray_hit) };
        (ray_hit.primitive_geometry_instance[1] != u32::MAX).then_some(ray_hit.far)
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { rtcReleaseScene(self.0) }
    }
}
