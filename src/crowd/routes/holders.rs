//! The agents that nothing pushes, which routes go round. They are sorted into rows, and along each row.

use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::sort::CompactSort;
use crate::crowd::body::{Body, CLEARANCE};
use crate::crowd::ground::away_from_segment;
use crate::geometry::{clamp, max, min, xz};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Holder {
    pub position: Vec2,
    pub height: f32,
    pub radius: f32,
    pub layers: u32,
}

impl Holder {
    pub fn of(body: &Body) -> Self {
        Self { position: body.position, height: body.height, radius: body.radius, layers: body.layers }
    }

    /// Whether a disc would run into it. One that starts too near may leave.
    #[inline]
    pub fn blocks(&self, radius: f32, from: Vec2, to: Vec2) -> bool {
        let least = min(CLEARANCE * (self.radius + radius), 0.99 * from.distance(self.position));
        away_from_segment(from, to, self.position).length_squared() < least * least
    }
}

#[derive(Default)]
pub struct Holders {
    pub items: Vec<Holder>,
    pub floor_gap: f32,
    largest: f32,
}

impl Holders {
    pub fn set(&mut self, holders: &[Holder], floor_gap: f32) -> Result {
        self.items.try_resize(holders.len(), Holder::default())?;
        self.items.copy_from_slice(holders);
        self.sort(floor_gap);
        Ok(())
    }

    /// Follows a change of the items.
    pub fn sort(&mut self, floor_gap: f32) {
        (self.largest, self.floor_gap) = (self.items.iter().map(|holder| holder.radius).fold(1e-3, max), floor_gap);
        let largest = self.largest;
        self.items.sort_compact_by(|a, b| {
            let rest = |holder: &Holder| bytemuck::must_cast::<_, [u32; 5]>(*holder);
            let rows = row(a.position.y, largest).cmp(&row(b.position.y, largest));
            rows.then(a.position.x.total_cmp(&b.position.x)).then_with(|| rest(a).cmp(&rest(b)))
        });
    }

    /// Those on the same floor whose rims may be within a distance of a segment.
    pub fn near(&self, avoids: u32, [from, to]: [Vec3; 2], distance: f32) -> impl Iterator<Item = &Holder> {
        let (low, high) = (from.min(to), from.max(to));
        let (least, most) = (xz(low) - (distance + self.largest), xz(high) + (distance + self.largest));
        let key = |holder: &Holder| (row(holder.position.y, self.largest), holder.position.x);
        let (mut rest, mut current) = (&self.items[..], row(least.y, self.largest));
        let runs = std::iter::from_fn(move || {
            rest = &rest[rest.partition_point(|holder| key(holder) < (current, least.x))..];
            let found = key(rest.first()?).0;
            let length = rest.iter().take_while(|holder| key(holder) <= (current, most.x)).count();
            current = found.max(current + 1);
            (found <= row(most.y, self.largest)).then(|| &rest[..length])
        });
        let heights = low.y - self.floor_gap..=high.y + self.floor_gap;
        runs.flatten().filter(move |holder| holder.layers & avoids != 0 && heights.contains(&holder.height))
    }

    #[inline]
    pub fn block(&self, radius: f32, avoids: u32, ends: [Vec3; 2]) -> bool {
        !self.items.is_empty()
            && self.near(avoids, ends, radius).any(|holder| holder.blocks(radius, xz(ends[0]), xz(ends[1])))
    }

    /// Whether a disc would overlap one.
    pub fn cover(&self, radius: f32, avoids: u32, point: Vec3) -> bool {
        let mut near = self.near(avoids, [point; 2], radius);
        near.any(|holder| holder.position.distance(xz(point)) < holder.radius + radius)
    }
}

fn row(y: f32, largest: f32) -> i32 {
    clamp(y / (8.0 * largest), -1e9, 1e9) as i32
}
