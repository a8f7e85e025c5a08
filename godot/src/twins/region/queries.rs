//! What scripts ask of a region. Queries only read it, so threads can ask at once.

use super::followed::area_costs;
use super::*;
use igra::navmesh::{NavMesh, NavPathOptions, NavPlace, NavPoint, NavWalk};
use igra::path::RouteRequest;
use igra::random::Random;

impl Region {
    fn query<T>(
        mut this: Gd<Self>,
        method: &str,
        radius: f32,
        ask: impl FnOnce(&NavMesh, NavPathOptions) -> Result<T>,
    ) -> Option<T> {
        Self::attempt(method, || {
            // Other threads may not read the scene.
            if godot::init::is_main_thread() && !this.bind().is_prepared() {
                this.bind_mut().refresh(false)?;
            }
            let region = this.bind();
            let baked =
                region.baked.as_ref().context("there is no mesh: its bake failed, or another thread asked first")?;
            ensure!((0.0..f32::INFINITY).contains(&radius), "`radius` is {radius}, but must be finite and at least 0");
            let options = options(|it: &mut NavPathOptions| {
                (it.area_costs, it.snap_distance) = (area_costs(), region.snap_distance);
                it.clearance = (radius - baked.radius).max(0.0);
            });
            ask(&baked.mesh, options)
        })
    }
}

fn paths(mesh: &NavMesh, requests: &[RouteRequest], options: &NavPathOptions) -> Result<Vec<Vectors>> {
    let mut paths = zeroed(requests.len())?;
    let guess = 256 + 96 * requests.len();
    let steps = convert::listed(guess, |steps| mesh.find_paths(requests, options, &mut paths, steps))?;
    Ok(paths.iter().map(|path| packed(steps[path.range()].iter().map(|step| step.point))).collect())
}

#[godot_api(secondary)]
impl Region {
    /// The cheapest path for an agent of a radius, where 0 is `agent_radius`. It is empty if there is none, or if an end
    /// is further from the mesh than `snap_distance`. With `allow_partial`, it leads as near to the goal as can be.
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector,
        to: Vector,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = false)] allow_partial: bool,
    ) -> Vectors {
        let path = Self::query(this, "find_path", radius, |mesh, mut options| {
            options.partial = allow_partial;
            paths(mesh, &[RouteRequest { start: finite("from", from)?, goal: finite("to", to)? }], &options)
        });
        path.and_then(|mut paths| paths.pop()).unwrap_or_default()
    }

    /// `find_path` for each pair of positions, on all cores.
    #[func(gd_self)]
    fn find_paths(
        this: Gd<Self>,
        from: Vectors,
        to: Vectors,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = false)] allow_partial: bool,
    ) -> Array<Vectors> {
        let paths = Self::query(this, "find_paths", radius, |mesh, mut options| {
            options.partial = allow_partial;
            paths(
                mesh,
                &Vec::from_iter(finite_pairs(&from, &to)?.map(|(start, goal)| RouteRequest { start, goal })),
                &options,
            )
        });
        paths.into_iter().flatten().collect()
    }

    /// The point of the mesh that is nearest to a position, or the position itself if the mesh is empty.
    #[func(gd_self)]
    fn get_closest_point(this: Gd<Self>, position: Vector) -> Vector {
        let point = Self::query(this, "get_closest_point", 0.0, |mesh, _| {
            let mut points = [NavPoint::NONE];
            mesh.nearest(&[finite("position", position)?], f32::INFINITY, &mut points)?;
            Ok(points[0])
        });
        point.filter(|point| point.outcome.is_found()).map_or(position, |point| narrow(point.point))
    }

    /// Points spread evenly over the floor that an agent can walk to from a position, without links and within a
    /// distance. The same seed gives the same points. It is empty if the position is off the mesh.
    #[func(gd_self)]
    fn get_random_points(
        this: Gd<Self>,
        center: Vector,
        distance: f32,
        count: i64,
        seed: i64,
        #[opt(default = 0.0)] radius: f32,
    ) -> Vectors {
        let points = Self::query(this, "get_random_points", radius, |mesh, options| {
            ensure!((0..=1 << 24).contains(&count), "`count` is {count}, but must be from 0 to {}", 1 << 24);
            let (center, mut places) = (NavPlace::at(finite("center", center)?), zeroed::<NavPlace>(count as usize)?);
            mesh.random_points_near(&center, distance, &options, &mut Random::new(seed as u64), &mut places)?;
            Ok(packed(places.iter().filter(|place| place.outcome.is_found()).map(|place| place.point)))
        });
        points.unwrap_or_default()
    }

    /// Where a straight walk towards a position ends: there, or at the first wall. From off the mesh it goes nowhere.
    #[func(gd_self)]
    fn walk_towards(this: Gd<Self>, from: Vector, to: Vector, #[opt(default = 0.0)] radius: f32) -> Vector {
        let end = Self::query(this, "walk_towards", radius, |mesh, options| {
            let mut walks = zeroed::<NavWalk>(1)?;
            mesh.walk(&[RouteRequest { start: finite("from", from)?, goal: finite("to", to)? }], &options, &mut walks)?;
            Ok(walks[0].end)
        });
        end.filter(|end| end.outcome.0 > 0).map_or(from, |end| narrow(end.point))
    }

    /// The mesh as it is now, with three corners for each triangle. In 3D they face up.
    #[func(gd_self)]
    fn get_faces(this: Gd<Self>, #[opt(default = 0.0)] radius: f32) -> Vectors {
        let faces = Self::query(this, "get_faces", radius, |mesh, options| {
            let mut corners = Vec::new();
            mesh.triangles(&options, |[a, b, c], _| corners.extend([a, c, b]))?;
            Ok(packed(corners))
        });
        faces.unwrap_or_default()
    }
}
