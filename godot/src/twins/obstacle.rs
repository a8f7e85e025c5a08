//! A shape that blocks maps, or makes them costly.

use super::agent::Agent;
use super::followed::{Modifier, checked_cost};
use super::*;
use crate::solid::{Part, hash_of};

node! {
    IgraObstacle2D IgraObstacle3D,
    /// Cuts a shape out of Igra's regions and grids, and may move.
    ///
    /// With no shape of its own it takes the collision shapes of its parent, which is then left out of bakes. Maps follow
    /// it in each physics tick, and only the agents whose way it blocks search again.
    pub struct Obstacle {
        /// Whether it has any effect.
        #[export]
        #[init(val = true)]
        enabled: bool,
        /// A convex shape. Without one, the parent's collision shapes are used.
        #[export]
        #[var(hint = RESOURCE_TYPE, hint_string = SHAPE_CLASS)]
        shape: Option<Gd<Resource>>,
        /// 0 blocks the way. From 1 to 32, it is what walking through the shape costs, where plain floor costs 1.
        #[export(range = (0.0, 32.0))]
        cost: i64,
        /// The only map that it changes. If empty, it changes every map in its viewport.
        #[export]
        map_path: NodePath,
    }
}

impl Obstacle {
    pub fn takes_parent(&self) -> bool {
        self.shape.is_none()
    }
}

impl Modifier for Obstacle {
    /// Its parts and its cost.
    type Effect = (Vec<Part>, u32);

    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn map_path(&self) -> &NodePath {
        &self.map_path
    }

    fn effect(&self) -> Result<(u64, Self::Effect)> {
        let mut parts = match &self.shape {
            Some(shape) => vec![shapes::read(shape)?.at(global_transform(&self.base()))],
            None => {
                let parent = self.base().get_parent().filter(|parent| parent.is_a(COLLISION_OBJECT_CLASS));
                let parent = parent
                    .with_context(|| format!("it needs a `shape`, or a {COLLISION_OBJECT_CLASS} as its parent"))?;
                geometry::Reader::default().collision_parts(&parent.cast())?
            }
        };
        parts.retain(|part| !part.solid.is_empty());
        ensure!(parts.iter().all(|part| part.solid.is_convex()), "an obstacle's shapes must be convex and bounded");
        let cost = checked_cost(self.cost, 0)?;
        Ok((hash_of((Vec::from_iter(parts.iter().map(Part::key)), cost)), (parts, cost)))
    }
}

impl SceneNode for Obstacle {
    const GROUP: &str = "obstacle";

    fn warnings(&self) -> Vec<String> {
        let is_agent = |node: Gd<Node>| node.try_cast::<Agent>().is_ok();
        let has_agent =
            self.base().get_parent().is_some_and(|parent| parent.get_children().iter_shared().any(is_agent));
        let own_way = (self.enabled && self.cost == 0 && has_agent).then(|| {
            format!(
                "It blocks the way of its parent's own IgraAgent{SUFFIX}. Agents avoid each other without obstacles."
            )
        });
        [scene::warning(self.effect()), own_way, self.map_warning()].into_iter().flatten().collect()
    }
}
