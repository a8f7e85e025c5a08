//! A world of colliders to cast, overlap and move through. Static and moving colliders have a tree each, and copies of a
//! world share the static one.

mod characters;
mod contacts;
mod edit;
mod flight;
mod groups;
mod ids;
mod lists;
mod nearby;
mod overlap;
mod projectile_types;
mod projectiles;
mod query;
mod raycast;
mod save;
mod set;
mod slide;
mod state;
mod statics;
mod sweep;
mod terrain;

pub use characters::{CharacterMove, CharacterOptions, CharacterTouch};
pub use contacts::ContactPhase;
pub use groups::{MAX_GROUP, whole_group};
pub use ids::MAX_OBJECTS;
pub use projectile_types::{Projectile, ProjectileEvent, ProjectileOptions};
pub use query::ShapeQuery;
pub use sweep::SweepQuery;

use super::bvh::Leaf;
use super::{Body, Pair};
use crate::Result;
use crate::batch::memory::reserve_for;
use crate::state::Memo;
use characters::Footing;
use ids::Ids;
use set::{ColliderSet, Entry};
use statics::{SetView, Statics};

/// A body in a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// Its shape and place.
    pub body: Body,
    /// A bit for each layer that it is on.
    pub layers: u32,
    /// It seldom changes, and never makes a contact with another static collider. Snapshots share it.
    pub is_static: bool,
    /// It makes contacts, but characters and projectiles pass through, as do queries unless they ask for sensors.
    pub is_sensor: bool,
    /// Characters stand on it, and pass through it in every other way. To all else it is solid.
    pub is_one_way: bool,
    /// The caller's own.
    pub user: u64,
}

impl Collider {
    /// A collider that is expected to move, on layer 0.
    pub fn moving(body: Body) -> Self {
        Self { body, layers: 1, is_static: false, is_sensor: false, is_one_way: false, user: 0 }
    }

    /// A static collider, on layer 0.
    pub fn fixed(body: Body) -> Self {
        Self { is_static: true, ..Self::moving(body) }
    }

    /// The same collider on other layers.
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    #[inline(always)]
    fn leaf(&self) -> Leaf {
        (self.body.quick_bounds(), self.layers)
    }
}

/// Marks a place as an index among the static colliders.
const STATIC: u32 = 1 << 31;

/// Colliders, their contacts and projectiles. Changes are all or nothing, and name the first bad index.
#[derive(Debug)]
pub struct World {
    fixed: Statics,
    /// A term for each static collider. Once a hash has asked for it, edits keep it up to date.
    fixed_sum: Memo,
    moving: ColliderSet,
    ids: Ids,
    /// For each layer, those that it makes contacts with.
    layer_matrix: [u32; 32],
    /// Sorted pairs, by [`ContactPhase`].
    contacts: [Vec<Pair>; 3],
    projectiles: Vec<Projectile>,
    projectile_ids: Ids,
    events: Vec<ProjectileEvent>,
    /// Sorted by character.
    footings: Vec<Footing>,
    /// The lift that is just below each character, sorted by character.
    lifts: Vec<Footing>,
    /// Until a collider has been a lift, no move looks for one.
    may_have_lifts: bool,
    touches: Vec<CharacterTouch>,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world, in which every layer makes contacts with every other.
    pub fn new() -> Self {
        Self {
            fixed: Statics::default(),
            fixed_sum: Memo::default(),
            moving: ColliderSet::default(),
            ids: Ids::default(),
            layer_matrix: [u32::MAX; 32],
            contacts: Default::default(),
            projectiles: Vec::new(),
            projectile_ids: Ids::default(),
            events: Vec::new(),
            footings: Vec::new(),
            lifts: Vec::new(),
            may_have_lifts: false,
            touches: Vec::new(),
        }
    }

    /// The number of colliders.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The collider with a live id.
    #[inline]
    pub fn get(&self, id: u32) -> Option<&Collider> {
        self.entry(id).map(|entry| &entry.collider)
    }

    #[inline]
    fn entry(&self, id: u32) -> Option<&Entry> {
        let place = self.ids.place(id)?;
        Some(if place < STATIC {
            &self.moving.entries[place as usize]
        } else {
            self.fixed.get((place - STATIC) as usize)
        })
    }

    /// Like [`World::get`], with an error for the item of `ids` at `index`.
    pub(crate) fn live(&self, index: usize, id: u32) -> Result<&Collider> {
        self.get(id).ok_or_else(|| ids::stale(index, id))
    }

    /// Every collider with its id, the static ones first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Collider)> {
        self.entries().map(|entry| (entry.id, &entry.collider))
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        (0..self.fixed.len()).map(|item| self.fixed.get(item)).chain(&self.moving.entries)
    }

    /// Becomes the same as another world: colliders, ids to come, contacts and projectiles. This both takes a snapshot
    /// and restores one, and a snapshot can be queried as it is. Static colliders and meshes are shared, not copied,
    /// and nothing is allocated once this world has been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.ids.reserve_for(&source.ids)?;
        self.projectile_ids.reserve_for(&source.projectile_ids)?;
        self.contacts.iter_mut().zip(&source.contacts).try_for_each(|(own, source)| reserve_for(own, source))?;
        reserve_for(&mut self.projectiles, &source.projectiles)?;
        reserve_for(&mut self.events, &source.events)?;
        reserve_for(&mut self.footings, &source.footings)?;
        reserve_for(&mut self.lifts, &source.lifts)?;
        reserve_for(&mut self.touches, &source.touches)?;
        self.moving.reserve_for(&source.moving)?;
        self.fixed.reserve_for(&source.fixed)?;
        self.moving.copy_from(&source.moving);
        self.fixed.share(&source.fixed);
        self.fixed_sum.clone_from(&source.fixed_sum);
        self.ids.copy_from(&source.ids);
        self.layer_matrix = source.layer_matrix;
        self.contacts.clone_from(&source.contacts);
        self.projectiles.clone_from(&source.projectiles);
        self.projectile_ids.copy_from(&source.projectile_ids);
        self.events.clone_from(&source.events);
        self.footings.clone_from(&source.footings);
        self.lifts.clone_from(&source.lifts);
        self.may_have_lifts = source.may_have_lifts;
        self.touches.clone_from(&source.touches);
        Ok(())
    }

    /// A world for queries alone, which shares the static colliders and has no others.
    pub(crate) fn statics(&self) -> Result<Self> {
        let mut world = Self::new();
        world.fixed.reserve_for(&self.fixed)?;
        world.fixed.share(&self.fixed);
        Ok(world)
    }

    /// Visits the static colliders that are not sensors, and whose boxes touch the bounds.
    pub(crate) fn statics_in(
        &self,
        bounds: &super::Aabb,
        layers: u32,
        visit: &mut dyn FnMut(&Collider) -> Result,
    ) -> Result {
        self.fixed.views().iter().try_for_each(|set| {
            let mut result = Ok(());
            set.tree.touching(bounds, layers, &mut |item| {
                if let Some(entry) = set.get(item).filter(|entry| !entry.collider.is_sensor) {
                    result = visit(&entry.collider);
                }
                result.is_ok()
            });
            result
        })
    }

    /// The sets that have any colliders.
    #[inline(always)]
    fn sets(&self) -> impl Iterator<Item = SetView<'_>> {
        let [base, overlay] = self.fixed.views();
        [base, overlay, SetView::of(&self.moving)].into_iter().filter(|set| !set.entries.is_empty())
    }
}
