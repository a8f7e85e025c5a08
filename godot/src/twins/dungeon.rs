//! A generated level, painted onto tiles or built from boxes.

use super::*;
use godot::classes::node::InternalMode;
use igra::glam::IVec2;
use igra::maze::{GeometryOptions, Maze, MazeKind, MazeOptions, SpawnOptions, Tile};

node! {
    IgraDungeon2D IgraDungeon3D,
    /// Generates a dungeon, a maze or caves from a seed, the same on every platform.
    ///
    /// It paints a TileMapLayer in 2D or a GridMap in 3D. Without one, it builds walls of its own, with a static body. It
    /// generates when it enters the tree, and again when its properties change. All its floor is connected.
    pub struct Dungeon {
        /// The same seed and properties give the same level.
        #[export]
        seed: i64,
        /// How many cells it has.
        #[export]
        #[init(val = Vector2i::new(48, 32))]
        size: Vector2i,
        /// Rooms and corridors, one of two perfect mazes, or caverns.
        #[export]
        #[var(hint = ENUM, hint_string = "Dungeon,Winding Maze,Unbiased Maze,Caves")]
        kind: i64,
        /// The shortest side of a room, in cells.
        #[export]
        #[init(val = MazeOptions::default().min_room_size.into())]
        min_room_size: i64,
        /// The longest side of a room, in cells.
        #[export]
        #[init(val = MazeOptions::default().max_room_size.into())]
        max_room_size: i64,
        /// The width of corridors and tunnels, in cells.
        #[export]
        #[init(val = 1)]
        corridor_width: i64,
        /// The share of neighbouring rooms that get a corridor which they do not need.
        #[export(range = (0.0, 1.0))]
        #[init(val = MazeOptions::default().loops)]
        loops: f32,
        /// The share of a maze's dead ends that are opened into loops.
        #[export(range = (0.0, 1.0))]
        braid: f32,
        /// The side of a cell, when it builds walls of its own.
        #[export]
        #[init(val = 2.0 * METRE)]
        cell_size: f32,
        /// The TileMapLayer or GridMap to paint. All that it held is replaced, in the editor too.
        #[export]
        target_path: NodePath,
        maze: Option<Maze>,
        /// The properties at the last attempt.
        seen: Vec<Variant>,
        /// The walls of its own.
        built: Option<Gd<Spatial>>,
        problem: Problem,
    }
    only_2d {
        /// The TileSet's source that has both tiles.
        #[export]
        pub source_id: i32,
        /// The atlas coordinates of the floor's tile.
        #[export]
        pub floor_tile: Vector2i,
        /// The atlas coordinates of the walls' tile.
        #[export]
        #[init(val = Vector2i::new(1, 0))]
        pub wall_tile: Vector2i,
    }
    only_3d {
        /// The MeshLibrary's item for the floor.
        #[export]
        pub floor_item: i32,
        /// The MeshLibrary's item for walls.
        #[export]
        #[init(val = 1)]
        pub wall_item: i32,
        /// How high walls of its own are.
        #[export]
        #[init(val = 2.5)]
        pub wall_height: f32,
    }
}

/// The cells that are not void, and whether each is floor.
pub fn cells_of(maze: &Maze) -> impl Iterator<Item = (IVec2, bool)> {
    let (width, solid) = (maze.width() as i32, (0..).zip(maze.tiles()).filter(|&(_, &tile)| tile != Tile::Void));
    solid.map(move |(index, tile)| (IVec2::new(index % width, index / width), tile.is_floor()))
}

pub fn add_shape(body: &Gd<Spatial>, shape: Gd<Resource>, transform: Transform) {
    let owner: i64 = body.ask("create_shape_owner", vslice![body]);
    body.tell("shape_owner_set_transform", vslice![owner, transform]);
    body.tell("shape_owner_add_shape", vslice![owner, shape]);
}

impl Dungeon {
    fn target(&self) -> Result<Option<Gd<Spatial>>> {
        if self.target_path.is_empty() {
            return Ok(None);
        }
        let target = scene::node_at(&self.node(), "target_path", &self.target_path)?;
        ensure!(target.is_a(TILES_CLASS), "`target_path` names a {}, which is no {TILES_CLASS}", target.get_class());
        Ok(Some(target.cast()))
    }

    fn geometry(&self) -> GeometryOptions {
        options(|it: &mut GeometryOptions| (it.cell_size, it.plane) = (self.cell_size, PLANE))
    }

    fn properties(&self) -> Vec<Variant> {
        let floats = [self.loops, self.braid, self.cell_size].map(|value| value.to_bits().to_variant());
        let sizes = vslice![self.size, self.min_room_size, self.max_room_size, self.corridor_width].to_vec();
        [vslice![self.seed, self.kind, self.target_path], &sizes[..], &floats, &dungeon_building::properties(self)]
            .concat()
    }

    fn build(&mut self) -> Result<()> {
        let kinds = [MazeKind::Dungeon, MazeKind::Winding, MazeKind::Unbiased, MazeKind::Caves];
        let kind = kinds
            .get(self.kind as usize)
            .with_context(|| format!("`kind` is {}, but must be from 0 to 3", self.kind))?;
        let mut options = MazeOptions::of(*kind);
        options.min_room_size = unsigned("min_room_size", self.min_room_size)?;
        options.max_room_size = unsigned("max_room_size", self.max_room_size)?;
        options.corridor_width = unsigned("corridor_width", self.corridor_width)?;
        (options.loops, options.braid) = (self.loops, self.braid);
        let [width, height] = [self.size.x, self.size.y].map(|side| unsigned("size", side.into()));
        let maze = Maze::generate(self.seed as u64, width?, height?, &options)?;
        let built = match self.target()? {
            Some(target) => dungeon_building::paint(self, &maze, &target).map(|()| None)?,
            None => Some(dungeon_building::walls(self, &maze, self.geometry())?),
        };
        if let Some(mut old) = std::mem::replace(&mut self.built, built.clone()).filter(Gd::is_instance_valid) {
            old.queue_free();
        }
        if let Some(built) = built {
            self.base_mut().add_child_ex(&built).internal(InternalMode::FRONT).done();
        }
        self.maze = Some(maze);
        self.emit_later("generated");
        Ok(())
    }

    fn follow_properties(&mut self) {
        let properties = self.properties();
        if std::mem::replace(&mut self.seen, properties.clone()) != properties {
            let (node, result) = (self.node(), self.build());
            self.problem.note(&node, result);
        }
    }

    fn query<T: Default>(&mut self, method: &str, ask: impl FnOnce(&Self, &Maze) -> Result<T>) -> T {
        Self::guard(method, || {
            self.follow_properties();
            ask(self, self.maze.as_ref().context("there is no level, since generating it failed")?)
        })
    }

    fn position_of(&self, cell: IVec2) -> Result<Vector> {
        self.require_tree()?;
        let (node, local) = match self.target()? {
            Some(target) => (target.clone(), target.ask("map_to_local", vslice![tile_coordinates(cell)])),
            None => (self.base().clone(), narrow(PLANE.lift((cell.as_vec2() + 0.5) * self.cell_size, 0.0))),
        };
        Ok(node.to_global(local))
    }
}

#[godot_api]
impl Dungeon {
    /// Solid rock that no floor touches.
    #[constant]
    const TILE_VOID: u8 = Tile::Void as u8;
    /// Solid, beside floor.
    #[constant]
    const TILE_WALL: u8 = Tile::Wall as u8;
    /// The floor of a room or a cavern.
    #[constant]
    const TILE_ROOM: u8 = Tile::Room as u8;
    /// The floor of a corridor.
    #[constant]
    const TILE_CORRIDOR: u8 = Tile::Corridor as u8;
    /// Floor where a corridor passes through a room's wall.
    #[constant]
    const TILE_DOOR: u8 = Tile::Door as u8;

    /// Emitted at the end of a frame in which it generated a level. Connect it to a region's `bake`.
    #[signal]
    fn generated();

    /// Generates the level now, in place of at the next physics tick. Returns whether that succeeded.
    #[func]
    fn generate(&mut self) -> bool {
        (self.seen, self.problem) = Default::default();
        self.follow_properties();
        self.problem.0.is_none()
    }

    /// One of the TILE constants for each cell, at `y * size.x + x`.
    #[func]
    fn get_tiles(&mut self) -> PackedByteArray {
        self.query("get_tiles", |_, maze| Ok(maze.tiles().iter().map(|&tile| tile as u8).collect()))
    }

    /// A dungeon's rooms, without their walls.
    #[func]
    fn get_rooms(&mut self) -> Array<Rect2i> {
        self.query("get_rooms", |_, maze| {
            let rect = |room: &igra::maze::Rect| [room.x, room.y, room.width, room.height].map(|value| value as i32);
            Ok(maze
                .rooms()
                .iter()
                .map(rect)
                .map(|[x, y, width, height]| Rect2i::from_components(x, y, width, height))
                .collect())
        })
    }

    /// The cell where the player starts.
    #[func]
    fn get_entrance(&mut self) -> Vector2i {
        self.query("get_entrance", |_, maze| Ok(convert::godot_cell(maze.route()?.entrance)))
    }

    /// The cell, or among rooms the centre, that is furthest from the entrance.
    #[func]
    fn get_exit(&mut self) -> Vector2i {
        self.query("get_exit", |_, maze| Ok(convert::godot_cell(maze.route()?.exit)))
    }

    /// The global position of a cell's centre.
    #[func]
    fn get_cell_position(&self, cell: Vector2i) -> Vector {
        Self::guard("get_cell_position", || self.position_of(convert::cell(cell)))
    }

    /// Global positions in rooms that are at least `spacing` cells apart: as many as there is room for, up to `count`.
    #[func]
    fn get_spawn_positions(&mut self, count: i64, seed: i64, #[opt(default = 4)] spacing: i64) -> Vectors {
        self.query("get_spawn_positions", |this, maze| {
            let spacing = unsigned("spacing", spacing)?;
            let mut cells = zeroed::<IVec2>((unsigned("count", count)? as usize).min(maze.tiles().len()))?;
            let found =
                maze.spawn_points(seed as u64, &options(|it: &mut SpawnOptions| it.spacing = spacing), &mut cells)?;
            cells[..found].iter().map(|&cell| this.position_of(cell)).collect()
        })
    }
}

impl SceneNode for Dungeon {
    const GROUP: &str = "dungeon";

    fn warnings(&self) -> Vec<String> {
        self.problem.0.iter().cloned().collect()
    }

    /// The level is there before any node is ready.
    fn enter(&mut self) {
        self.follow_properties();
    }

    fn tick(&mut self) -> bool {
        self.follow_properties();
        true
    }
}
