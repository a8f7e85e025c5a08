//! A navigation mesh that is baked from the scene, and follows its obstacles and links.

mod links;
mod queries;

use super::followed::Followed;
use super::geometry::Wanted;
use super::link::Link;
use super::obstacle::Obstacle;
use super::overlay::{self, Overlay, Sketch};
use super::*;
use crate::level::Level;
use crate::solid::{Part, hash_of};
use igra::collision::Aabb;
use igra::navmesh::{BakeOptions, NavEdge, NavLink, NavMesh, NavPathOptions};
use igra::path::WalkOptions;
use links::{Claim, Links};
use std::time::{Duration, Instant};

node! {
    IgraRegion2D IgraRegion3D,
    /// A navigation mesh that is baked from the scene, for agents of any size.
    ///
    /// It bakes itself when it is first needed, and again when its properties change. Call `bake` after changing the
    /// level. One region serves every agent that is at least as wide as `agent_radius`. All positions are global.
    pub struct Region {
        /// The node below which geometry is collected. If empty, it is the region's parent. Rigid bodies, characters,
        /// the parents of agents, bodies whose shapes an obstacle takes,
        /// and nodes in the group `igra_not_baked` are left out.
        #[export]
        source_path: NodePath,
        /// What is baked. Static bodies include the collision shapes of tiles and of CSG.
        #[export]
        #[var(hint = ENUM, hint_string = "Static Bodies,Meshes,Both")]
        geometry: i64,
        /// What is baked, relative to this node. With no size, it is the box round all geometry.
        #[export]
        bounds: Bounds,
        /// The radius of the narrowest agent. The mesh keeps this far from walls.
        #[export]
        #[init(val = 0.5 * METRE)]
        pub agent_radius: f32,
        /// How far apart the level is sampled. 0 is half the radius in 3D, and a quarter in 2D. A door needs up to three
        /// cells more than the agent's width.
        #[export]
        cell_size: f32,
        /// How far from the mesh the ends of a path may be.
        #[export]
        #[init(val = 2.0 * METRE)]
        pub snap_distance: f32,
        /// Whether the mesh is drawn in the game. It always is in the editor, and with Debug > Visible Navigation.
        #[export]
        debug_enabled: bool,
        level: Level,
        /// Those of the last bake, whether it succeeded or not.
        settings: Option<u64>,
        baked: Option<Baked>,
        bakes: u64,
        has_ticked: bool,
        /// When the editor next looks for changes to the level.
        next_look: Option<Instant>,
        problem: Problem,
        overlay: Overlay,
    }
    only_2d {
        /// The layers of the static bodies that are baked.
        #[export(flags_2d_physics)]
        #[init(val = u32::MAX)]
        collision_mask: u32,
    }
    only_3d {
        /// The layers of the static bodies that are baked.
        #[export(flags_3d_physics)]
        #[init(val = u32::MAX)]
        collision_mask: u32,
        /// The headroom that agents need.
        #[export]
        #[init(val = 2.0)]
        pub agent_height: f32,
        /// The highest step that agents take.
        #[export]
        #[init(val = 0.3)]
        pub agent_max_climb: f32,
        /// The steepest ground that agents stand on, in degrees.
        #[export(range = (0.0, 89.0))]
        #[init(val = 45.0)]
        pub agent_max_slope: f32,
        /// One-way links are baked down ledges up to this high.
        #[export]
        pub max_drop: f32,
        /// One-way links are baked over gaps up to this wide.
        #[export]
        pub max_jump: f32,
    }
}

struct Baked {
    mesh: NavMesh,
    bounds: Aabb,
    radius: f32,
    /// Whether the mesh is of the level as it was last collected.
    is_current: bool,
    /// Their ids, and the cost.
    obstacles: Followed<(Vec<u32>, u32)>,
    claims: Followed<Claim>,
    links: Links,
}

fn place_obstacle(mesh: &mut NavMesh, made: &mut (Vec<u32>, u32), effect: Option<(Vec<Part>, u32)>) -> Result<()> {
    let (parts, cost) = effect.unwrap_or_default();
    let bodies = parts.iter().map(Part::body).collect::<Result<Vec<_>>>()?;
    if (made.0.len(), made.1) == (bodies.len(), cost) {
        return Ok(mesh.move_obstacles(&made.0, &bodies)?);
    }
    mesh.remove_obstacles(&std::mem::take(&mut made.0))?;
    let mut ids = vec![0; bodies.len()];
    match cost {
        0 => mesh.add_obstacles(&bodies, &mut ids)?,
        _ => mesh.add_volumes(&bodies, &vec![cost - 1; bodies.len()], &mut ids)?,
    }
    *made = (ids, cost);
    Ok(())
}

impl Region {
    pub fn mesh(&self) -> Option<&NavMesh> {
        self.baked.as_ref().map(|baked| &baked.mesh)
    }

    pub fn is_prepared(&self) -> bool {
        self.settings == Some(self.settings())
    }

    fn recipe(&self) -> (WalkOptions, BakeOptions) {
        let mut walk = options(|it: &mut WalkOptions| it.radius = self.agent_radius);
        let mut bake = options(|it: &mut BakeOptions| (it.plane, it.cell_size) = (PLANE, self.cell_size));
        complete_recipe(self, &mut walk, &mut bake);
        (walk, bake)
    }

    fn settings(&self) -> u64 {
        let (walk, bake) = self.recipe();
        let [low, high] = corners(self.bounds);
        let sizes =
            [walk.radius, walk.height, walk.step_height, walk.max_slope, bake.cell_size, bake.max_drop, bake.max_jump];
        let source = (self.source_path.hash_u32(), self.geometry, self.collision_mask);
        hash_of((sizes.map(f32::to_bits), crate::solid::bits(&[low, high]), source))
    }

    fn given_bounds(&self) -> Option<Aabb> {
        let (to_global, [low, high]) = (global_transform(&self.base()), corners(self.bounds));
        let corner = |at: u32| Vec3::select([at & 1 == 0, at & 2 == 0, at & 4 == 0].into(), low, high);
        (low != high).then(|| Aabb::from_points((0..8).map(|at| to_global.transform_point3(corner(at)))))
    }

    fn bake_changes(&mut self) -> Result<()> {
        let settings = self.settings();
        let is_same_recipe = self.settings.replace(settings) == Some(settings);
        let was_current = self.baked.as_mut().is_some_and(|baked| std::mem::take(&mut baked.is_current));
        ensure!(self.agent_radius > 0.0, "`agent_radius` is {}, but must be above 0", self.agent_radius);
        ensure!((0..=2).contains(&self.geometry), "`geometry` is {}, but must be from 0 to 2", self.geometry);
        let root = match self.source_path.is_empty() {
            true => self.base().get_parent().unwrap_or(self.node()),
            false => scene::node_at(&self.node(), "source_path", &self.source_path)?,
        };
        let wanted =
            Wanted { mask: if self.geometry == 1 { 0 } else { self.collision_mask }, meshes: self.geometry != 0 };
        let changed = self.level.replace(&geometry::collect(&root, wanted))?;

        let (walk, bake) = self.recipe();
        let given = self.given_bounds();
        let Some(needed) = given.or(self.level.bounds()) else {
            self.baked = None;
            bail!("there is nothing to bake: check `source_path`, `geometry` and `collision_mask`, or set `bounds`");
        };
        // The margin lets a floor lie on the edge of the box, and the level grow a little taller.
        let margin = PLANE.lift([0.0; 2].into(), if given.is_some() && walk.on_ground { 0.0 } else { walk.height });
        let bounds = Aabb::new(needed.min - margin, needed.max + margin);
        let still_fits = |old: &Aabb| match given {
            None if walk.on_ground => old.merge(&needed) == *old,
            _ => *old == bounds,
        };
        match self.baked.as_mut().filter(|baked| is_same_recipe && was_current && still_fits(&baked.bounds)) {
            Some(baked) => {
                baked.mesh.rebake(&self.level.world, &changed)?;
                baked.is_current = true;
            }
            None => {
                let mesh = NavMesh::bake(&self.level.world, &bounds, &walk, &bake)?;
                let (obstacles, claims, links) = Default::default();
                self.baked =
                    Some(Baked { mesh, bounds, radius: walk.radius, is_current: true, obstacles, claims, links });
                self.bakes += 1;
            }
        }
        Ok(())
    }

    fn follow_modifiers(&mut self) -> Result<()> {
        let node = self.node();
        let Some(Baked { mesh, obstacles, claims, links, .. }) = &mut self.baked else { return Ok(()) };
        obstacles.follow::<Obstacle>(&node, |made, effect| place_obstacle(mesh, made, effect))?;
        claims.follow::<Link>(&node, |made, claim| links.place(mesh, made, claim))
    }

    fn refresh(&mut self, must_bake: bool) -> Result<()> {
        self.require_tree()?;
        if must_bake || !self.is_prepared() {
            let (node, result) = (self.node(), self.bake_changes());
            if self.problem.note(&node, result).is_some() {
                self.emit_later("baked");
            }
        }
        self.follow_modifiers()?;
        let revision = self.mesh().filter(|_| self.shows_debug(self.debug_enabled)).map(|mesh| {
            let links = self.baked.iter().flat_map(|baked| baked.links.switched_on());
            hash_of((self.bakes, mesh.revision(), Vec::from_iter(links.map(|(id, _)| id))))
        });
        Overlay::show(self, |this| &mut this.overlay, revision, |this, sketch| _ = this.draw(sketch));
        Ok(())
    }

    fn draw(&self, sketch: &mut Sketch) -> Result<()> {
        let Some(Baked { mesh, links, .. }) = &self.baked else { return Ok(()) };
        let (options, mut in_use) = (NavPathOptions::default(), Vec::new());
        mesh.triangles(&options, |corners, area| sketch.triangle(corners, overlay::floor_color(area + 1)))?;
        mesh.edges(&options, |NavEdge { from, to, kind, link }| match kind {
            NavEdge::WALL => sketch.line([from, to], overlay::WALL),
            NavEdge::PORTAL => sketch.line([from, to], overlay::WALL.with_alpha(0.2)),
            _ => {
                in_use.push(link);
                sketch.line([from, to], overlay::ROUTE);
            }
        })?;
        let unused = links.switched_on().filter(|(id, _)| !in_use.contains(id));
        unused.for_each(|(_, link)| sketch.line([link.from, link.to], overlay::BLOCKED));
        Ok(())
    }
}

#[godot_api]
impl Region {
    /// Emitted at the end of a frame in which it was baked.
    #[signal]
    fn baked();

    /// Collects the level again, and bakes the tiles in which it has changed. Returns whether that succeeded.
    #[func]
    fn bake(&mut self) -> bool {
        // Each failed call is logged, even if the last one failed alike.
        self.problem = Problem::default();
        Self::guard("bake", || self.refresh(true).map(|()| self.problem.0.is_none()))
    }

    /// Follows obstacles, links and its own properties now, in place of at the next physics tick.
    #[func]
    pub fn update(&mut self) {
        Self::guard("update", || self.refresh(false));
    }
}

impl SceneNode for Region {
    const GROUP: &str = map::GROUP;

    fn warnings(&self) -> Vec<String> {
        let is_bare = self.mesh().is_some_and(|mesh| mesh.triangle_count() == 0);
        let no_floor = is_bare.then(|| "No floor has room for the agent.".to_owned());
        self.problem.0.iter().cloned().chain(no_floor).collect()
    }

    fn enter(&mut self) {
        self.has_ticked = false;
    }

    fn tick(&mut self) -> bool {
        // The editor has no signal for a changed level. Looking for one takes at most a twentieth of its time.
        let start = Instant::now();
        if is_editor() && self.next_look.is_none_or(|next| start >= next) {
            self.bake();
            self.next_look = Some(start + (20 * start.elapsed()).max(Duration::from_millis(500)));
        } else {
            // An early query may have baked it before some script had built its part of the level.
            let is_first = !std::mem::replace(&mut self.has_ticked, true);
            Self::guard("update", || self.refresh(is_first));
        }
        true
    }
}
