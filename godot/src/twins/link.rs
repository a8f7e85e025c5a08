//! A way between two points of a navigation mesh.

use super::followed::{Modifier, checked_cost};
use super::*;
use crate::solid::{bits, hash_of};
use igra::navmesh::NavLink;

node! {
    IgraLink2D IgraLink3D,
    /// A jump, a ladder or a door between two points of an IgraRegion.
    ///
    /// It is in use while both ends are within the agent's diameter of the mesh. Debug drawing shows it in yellow then,
    /// and otherwise in red.
    pub struct Link {
        /// Whether agents may take it.
        #[export]
        #[init(val = true)]
        enabled: bool,
        /// Whether it can also be crossed backwards.
        #[export]
        #[init(val = true)]
        bidirectional: bool,
        /// Where it starts, relative to this node.
        #[export]
        start_position: Vector,
        /// Where it lands, relative to this node.
        #[export]
        end_position: Vector,
        /// Crossing it costs its length times this.
        #[export(range = (1.0, 32.0))]
        #[init(val = 1)]
        cost: i64,
        /// The only region that has it. If empty, every region in its viewport does.
        #[export]
        map_path: NodePath,
    }
}

impl Modifier for Link {
    type Effect = NavLink;

    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn map_path(&self) -> &NodePath {
        &self.map_path
    }

    fn effect(&self) -> Result<(u64, Self::Effect)> {
        let ends = [finite("start_position", self.start_position)?, finite("end_position", self.end_position)?];
        let [from, to] = ends.map(|end| global_transform(&self.base()).transform_point3(end));
        let (area, two_way) = (checked_cost(self.cost, 1)? - 1, self.bidirectional.into());
        Ok((hash_of((bits(&[from, to]), area, two_way)), NavLink { from, to, area, two_way }))
    }
}

impl SceneNode for Link {
    const GROUP: &str = "link";

    fn warnings(&self) -> Vec<String> {
        let is_point = self.start_position == self.end_position;
        let no_length = is_point.then(|| "Its `start_position` and `end_position` are the same.".to_owned());
        [scene::warning(self.effect()), no_length, self.map_warning()].into_iter().flatten().collect()
    }
}
