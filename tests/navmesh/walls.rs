//! The walls of a mesh of one floor, and the shortest way between them by a visibility graph.

use crate::*;
use igra::glam::DVec2;

pub struct Walls(pub Vec<[DVec2; 2]>);

fn gap([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

impl Walls {
    pub fn of(mesh: &NavMesh, options: &NavPathOptions) -> Self {
        let walls = edges(mesh, options).into_iter().filter(|edge| edge.kind == NavEdge::WALL);
        Self(walls.map(|wall| [wall.from, wall.to].map(|end| flat(end).as_dvec2())).collect())
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.0.iter().map(|wall| gap(*wall, flat(point).as_dvec2())).fold(f64::MAX, f64::min) as f32
    }

    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let side = |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from) > 0.0;
        self.0.iter().all(|&[a, b]| side(from, to, a) == side(from, to, b) || side(a, b, from) == side(a, b, to))
    }

    /// It turns a hair inside each wall's end, so that no sight line grazes a corner.
    pub fn shortest(&self, start: Vec3, goal: Vec3) -> Option<f32> {
        let [start, goal] = [start, goal].map(|end| flat(end).as_dvec2());
        let inside = |&[a, b]: &[DVec2; 2]| b + (b - a).normalize().rotate(DVec2::new(2e-5, 2e-5));
        let turns = self.0.iter().map(inside).chain([goal]);
        let mut left: Vec<_> = turns.map(|point| (point, f64::INFINITY)).chain([(start, 0.0)]).collect();
        loop {
            left.sort_by(|a, b| (b.1 + b.0.distance(goal)).total_cmp(&(a.1 + a.0.distance(goal))));
            let (point, cost) = left.pop().filter(|nearest| nearest.1.is_finite())?;
            if point == goal {
                return Some(cost as f32);
            }
            for (other, best) in &mut left {
                if cost + point.distance(*other) < *best && self.is_clear(point, *other) {
                    *best = cost + point.distance(*other);
                }
            }
        }
    }
}
