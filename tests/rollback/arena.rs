//! A game that uses every kind of object that changes. Its answers, as text, are the oracle: they owe nothing to hashes.

use igra::Result;
use igra::collision::*;
use igra::crowd::{Agent, Command, Crowd, CrowdOptions, Formation, Ground, GroupOptions};
use igra::glam::{IVec2, Vec2, Vec3, vec3};
use igra::inventory::{ANY_SLOT, Catalog, Inventory, ItemKind, Mode, Stack};
use igra::match3::{Board, Level, Rules};
use igra::navmesh::{BakeOptions, NavBaker, NavLink, NavMesh, NavPathOptions, NavSearch};
use igra::path::{Algorithm, *};
use igra::random::Random;
use igra::rollback::State;
use igra::save::BitVector;
use igra::search::{Game, GameOptions, Opponent, OpponentOptions};
use igra::spatial::{KdTree, Octree};

pub const SIDE: u32 = 40;
const AGENTS: u32 = 24;
const NODES: u32 = 300;

/// Each with its object's name.
pub type Hashes = Vec<(&'static str, u64)>;

/// What the game itself remembers.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Own {
    pub obstacles: [u32; 4],
    pub crates: [u32; 4],
    pub walker: IVec2,
    pub gold: u32,
}

/// Declares the objects once, for the struct and for each thing that is done to all of them.
macro_rules! arena {
    ($($name:ident: $kind:ty),* $(,)?) => {
        pub struct Arena { $(pub $name: $kind,)* pub own: Own }

        impl Arena {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            pub fn objects(&self) -> Vec<&dyn State> {
                vec![$(&self.$name),*]
            }

            pub fn objects_mut(&mut self) -> Vec<&mut dyn State> {
                vec![$(&mut self.$name),*]
            }

            pub fn hashes(&self) -> Hashes {
                vec![$((stringify!($name), self.$name.hash().unwrap())),*]
            }

            pub fn saves(&self) -> Vec<Vec<u8>> {
                vec![$(self.$name.save().unwrap()),*]
            }

            pub fn copy_from(&mut self, source: &Self) {
                $(self.$name.copy_from(&source.$name).unwrap();)*
                self.own = source.own;
            }
        }
    };
}

arena! {
    grid: Grid, field: FlowField, fog: Fog, search: GridSearch, walker: GridWalker, crowd: Crowd,
    graph: Graph, graph_search: GraphSearch, graph_walker: GraphWalker,
    world: World, mesh: NavMesh, mesh_search: NavSearch, baker: NavBaker, mesh_crowd: Crowd,
    points: KdTree<Vec2>, boxes: Octree, bag: Inventory, board: Board, game: Game, opponent: Opponent, flags: BitVector,
}

fn cell(random: &mut Random) -> IVec2 {
    IVec2::new(random.below(SIDE) as i32, random.below(SIDE) as i32)
}

fn place(random: &mut Random) -> Vec3 {
    vec3(random.range(1.0, SIDE as f32 - 1.0), 0.0, random.range(1.0, SIDE as f32 - 1.0))
}

fn block(random: &mut Random) -> Body {
    Shape::cuboid(vec3(random.range(0.4, 2.0), 1.0, random.range(0.4, 2.0))).at(place(random) + Vec3::Y)
}

fn crowd(random: &mut Random) -> Result<Crowd> {
    let mut options = CrowdOptions::default();
    options.max_nodes = 60;
    let mut crowd = Crowd::new(&options)?;
    let agents = Vec::from_iter(
        (0..AGENTS).map(|id| Agent { radius: [0.3, 0.3, 0.8][id as usize % 3], ..Agent::at(place(random)) }),
    );
    crowd.add(&agents, &mut [0; AGENTS as usize]).map(|()| crowd)
}

pub fn catalog() -> Catalog {
    let kind = |id| ItemKind { id, item_type: id, rarity: 0, price: id, stack_size: 5, weight: id };
    Catalog::new(&[0, 1, 2].map(kind)).unwrap()
}

impl Arena {
    pub fn new(seed: u64) -> Result<Box<Self>> {
        let random = &mut Random::new(seed);
        let terrain = Vec::from_iter((0..SIDE * SIDE).map(|_| [0, 1, 1, 1, 1, 1, 1, 3][random.below(8) as usize]));
        let mut options = GridOptions::default();
        options.neighbors = [Neighbors::Eight, Neighbors::Hex, Neighbors::Four][seed as usize % 3];
        let grid = Grid::new(SIDE, SIDE, &terrain, &options)?;
        let edge =
            |at| Edge { from: at % NODES, to: (at + 1 + random.below(9)) % NODES, weight: random.range(1.0, 9.0) };
        let graph = Graph::new(NODES, &Vec::from_iter((0..2 * NODES).map(edge)), &GraphOptions::default())?;

        let (mut world, mut own, half) = (World::new(), Own::default(), SIDE as f32 / 2.0);
        let ground = Heightfield { columns: 21, rows: 21, heights: &[0.0; 441], solid: None, scale: Vec3::splat(2.0) };
        world.add_one(Collider::fixed(Shape::mesh(Mesh::heightfield(&ground)?).at(Vec3::ZERO)))?;
        (1..4).try_for_each(|_| {
            world.add_one(Collider::moving(Shape::capsule(0.4, 1.8).at(place(random) + Vec3::Y))).map(drop)
        })?;
        world.add(&[(); 4].map(|()| Collider::fixed(block(random))), &mut own.crates)?;
        let (bounds, mut bake) =
            (Aabb::new(vec3(0.0, -2.0, 0.0), vec3(2.0 * half, 4.0, 2.0 * half)), BakeOptions::default());
        (bake.cell_size, bake.tile_cells) = (0.5, 16);
        let mut mesh = NavMesh::bake(&world, &bounds, &WalkOptions::default(), &bake)?;
        mesh.add_obstacles(&[(); 4].map(|()| block(random)), &mut own.obstacles)?;

        let (mut points, mut boxes, ids) = (KdTree::new(), Octree::new(), Vec::from_iter(0..50));
        points.rebuild(&Vec::from_iter(ids.iter().map(|_| cell(random).as_vec2())), None)?;
        boxes.insert(&ids, &Vec::from_iter(ids.iter().map(|_| [place(random); 2])), None)?;
        let mut thinking = OpponentOptions::default();
        (thinking.max_nodes, thinking.table_bytes, thinking.seed, thinking.values_every_move) =
            (400, 1 << 14, seed, true);
        let mut rules = Rules::default();
        rules.undo_depth = 3;
        Ok(Box::new(Self {
            fog: Fog::new(&grid, 2, &SightOptions::default())?,
            baker: NavBaker::new(&mesh, &world, &[])?,
            crowd: crowd(random)?,
            mesh_crowd: crowd(random)?,
            bag: Inventory::new(&catalog(), 3, 2)?,
            board: Board::new(seed, 6, 6, &rules, &Level::default())?,
            game: Game::in_a_row(5, 5, 4, false, &GameOptions::default())?,
            opponent: Opponent::new(&thinking)?,
            flags: BitVector::new(100)?,
            field: FlowField::default(),
            search: GridSearch::default(),
            walker: GridWalker::default(),
            graph_search: GraphSearch::default(),
            graph_walker: GraphWalker::default(),
            mesh_search: NavSearch::default(),
            grid,
            graph,
            world,
            mesh,
            points,
            boxes,
            own,
        }))
    }

    pub fn data(&self) -> &[u8] {
        bytemuck::bytes_of(&self.own)
    }

    pub fn set_data(&mut self, data: &[u8]) {
        self.own = bytemuck::pod_read_unaligned(data);
    }

    /// Plays a tick, with edits that the input decides, and lists what each object answers.
    pub fn step(&mut self, input: u64) -> Vec<String> {
        let (random, mut answers) = (&mut Random::new(input), Vec::new());
        let parts = [Self::step_grid, Self::step_graph, Self::step_world, Self::step_mesh, Self::step_gameplay];
        parts.into_iter().for_each(|part| part(self, random, &mut answers).unwrap());
        self.own.gold += random.below(3);
        answers
    }

    fn step_grid(&mut self, random: &mut Random, answers: &mut Vec<String>) -> Result {
        let Self { grid, field, fog, search, walker, crowd, own, .. } = self;
        let edit = |grid: &mut Grid, random: &mut Random| match random.below(60) {
            0..7 => grid.fill(cell(random), 1 + random.below(3), 1 + random.below(3), random.below(3) as u8),
            7 => grid.set_heights(&Vec::from_iter((0..SIDE * SIDE * random.below(2)).map(|at| (at % 7) as f32 / 8.0))),
            _ => Ok(()),
        };
        edit(grid, random)?;
        let (mut options, mut costs) = (PathOptions::default(), TerrainCosts::default());
        costs.set(3, [3.0, 0.7][random.below(2) as usize])?;
        (options.costs, options.snap_radius, options.max_climb) =
            (&costs, 3, [0.5, f32::INFINITY][random.below(2) as usize]);
        if random.below(15) == 0 {
            search.start(grid, cell(random), &[cell(random), cell(random)], &options)?;
        }
        if random.below(25) == 0 {
            walker.set_goal(grid, cell(random), &options)?;
        }
        options.max_cost = [14.0, f32::INFINITY][random.below(2) as usize];
        match random.below(50) {
            0..2 => field.start(grid, &[cell(random)], &options)?,
            2..8 => field.move_goals(&[IVec2::splat(17) + cell(random) / 8])?,
            8 => field.set_unit_sizes(&[2, 3][..random.below(3) as usize])?,
            _ => {}
        }
        let outcome = field.advance(grid, [0, 40, 150, 400, 400][random.below(5) as usize])?;
        let cells = (0..SIDE * SIDE).step_by(7).map(|at| vec3((at % SIDE) as f32 + 0.3, 0.0, (at / SIDE) as f32 + 0.4));
        answers.push(format!(
            "field {outcome:?} {:?}",
            Vec::from_iter(cells.map(|at| field.sample_for(at, 1 + random.below(2))))
        ));
        answers.push(format!("search {:?} {:?}", search.advance(grid, 12)?, search.cells()));
        answers.push(format!("walker {:?} {:?}", walker.plan(grid, own.walker, 90)?, walker.cells()));
        own.walker = walker.cells().get(1).copied().unwrap_or(own.walker);
        order(crowd, random, true)?;
        crowd.step(0.1, Ground::Grid(grid, &[field]))?;
        answers.push(report("crowd", crowd));
        let viewer = |id| Ok(Viewer { team: id % 2, ..Viewer::new(grid.cell_at(crowd.state(id)?.position), 3 + id) });
        fog.update(grid, &(0..3 + random.below(20) / 17).map(viewer).collect::<Result<Vec<_>>>()?)?;
        let mut shades = [0; (SIDE * SIDE) as usize];
        fog.write_texture(random.below(2), *b"~.#", &mut shades)?;
        answers.push(format!("fog {}", String::from_utf8_lossy(&shades)));
        // The others have yet to see an edit that comes last.
        edit(grid, random)
    }

    fn step_graph(&mut self, random: &mut Random, answers: &mut Vec<String>) -> Result {
        let Self { graph, graph_search: search, graph_walker: walker, .. } = self;
        if random.below(12) == 0 {
            let mut options = GraphSearchOptions::default();
            options.algorithm =
                [Algorithm::AStar, Algorithm::BreadthFirst, Algorithm::BellmanFord][random.below(3) as usize];
            search.start(graph, random.below(NODES), random.below(NODES), &options)?;
        }
        answers.push(format!("graph search {:?} {:?}", search.advance(graph, 45)?, search.nodes()));
        answers.push(format!(
            "graph walker {:?} {:?}",
            walker.plan(graph, random.below(5), NODES / 2, 30)?,
            walker.nodes()
        ));
        match random.below(60) {
            0..8 => graph.set_weights(&[random.below(2 * NODES)], &[random.range(1.0, 30.0)]),
            8 => graph.add_edges(&[Edge { from: random.below(NODES), to: random.below(NODES), weight: 20.0 }]),
            9 => graph.set_positions(&Vec::from_iter((0..NODES).map(|_| place(random)))),
            _ => Ok(()),
        }
    }

    fn step_world(&mut self, random: &mut Random, answers: &mut Vec<String>) -> Result {
        let Self { world, own, .. } = self;
        let chosen = &mut own.crates[random.below(4) as usize];
        match random.below(24) {
            0 => world.move_to(&[*chosen], &[place(random)], None)?,
            1 => *chosen = world.remove(&[*chosen]).and_then(|()| world.add_one(Collider::fixed(block(random))))?,
            2 => world.set_groups(&[*chosen], &[random.below(3)])?,
            3 => {
                let samples = Samples { x: random.below(21), z: random.below(21), columns: 1, rows: 1 };
                world.edit_heightfield(
                    0,
                    &HeightfieldEdit { samples, heights: Some(&[random.unit() / 4.0]), solid: None },
                )?;
            }
            4..12 => world.add_projectiles(
                &[Projectile::new(place(random) + 3.0 * Vec3::Y, random.direction() * 9.0)],
                &mut [0],
            )?,
            _ => {}
        }
        let (mut moves, mut options) = ([CharacterMove::default(); 3], CharacterOptions::default());
        options.ride_platforms = true;
        world.move_characters(
            &[1, 2, 3],
            &[(); 3].map(|()| random.direction() * 0.4 - Vec3::Y),
            &options,
            &mut moves,
        )?;
        world.step_projectiles(0.1, &ProjectileOptions::default())?;
        world.update_contacts()?;
        let (events, contacts) = (world.projectile_events(), world.contacts(ContactPhase::Enter));
        answers.push(format!("world {:?} {moves:?} {events:?} {contacts:?} {:?}", own.crates, world.projectiles()));
        Ok(())
    }

    fn step_mesh(&mut self, random: &mut Random, answers: &mut Vec<String>) -> Result {
        let Self { world, mesh, mesh_search: search, baker, mesh_crowd: crowd, own, .. } = self;
        let chosen = std::slice::from_mut(&mut own.obstacles[random.below(4) as usize]);
        match random.below(40) {
            0..4 => mesh.move_obstacles(chosen, &[block(random)])?,
            4..6 => mesh.remove_obstacles(chosen).and_then(|()| mesh.add_obstacles(&[block(random)], chosen))?,
            6 => {
                mesh.add_links(&[NavLink { from: place(random), to: place(random), area: 1, two_way: 1 }], &mut [0])?
            }
            7 => *baker = NavBaker::new(mesh, world, &[world.get(own.crates[0]).unwrap().body.bounds()?])?,
            8..14 => {
                let mut options = NavPathOptions::default();
                options.clearance = random.below(2) as f32 * 0.3;
                search.start(&RouteRequest { start: place(random), goal: place(random) }, &options)?;
            }
            _ => {}
        }
        let progress = baker.advance(1)?;
        if progress.done == progress.total {
            mesh.apply(baker)?;
        }
        answers.push(format!("mesh search {progress:?} {:?} {:?}", search.advance(mesh, 6)?, search.steps()));
        order(crowd, random, false)?;
        crowd.step(0.1, Ground::Mesh(mesh))?;
        answers.push(report("mesh crowd", crowd));
        Ok(())
    }

    fn step_gameplay(&mut self, random: &mut Random, answers: &mut Vec<String>) -> Result {
        let Self { points, boxes, bag, board, game, opponent, flags, .. } = self;
        let (id, at) = (random.below(50), place(random));
        match random.below(4) {
            0 => points.move_to(&[id], &[cell(random).as_vec2()])?,
            1 => boxes.move_to(&[id], &[[at, at + 2.0]])?,
            2 => points.remove(&[id]).and_then(|()| points.insert(&[id], &[Vec2::ONE], Some(&[id + 1])))?,
            _ => flags.set(id, !flags.get(id)?)?,
        }
        let mut touched = [0; 50];
        boxes.in_boxes(&[[at - 9.0, at + 9.0]], u32::MAX, &mut [Default::default()], &mut touched)?;
        answers.push(format!("trees {:?} {touched:?} {flags:?}", points.nearest_one(Vec2::new(at.x, at.z))));
        let change = match random.below(2) {
            0 => bag.add(Stack::new(id % 3, 3), ANY_SLOT, Mode::Partial)?,
            _ => bag.remove(id % 3, 2, Mode::AllOrNothing)?,
        };
        answers.push(format!("bag {change:?} {:?}", bag.slots()));
        let hint = board.hint()?.unwrap_or_default();
        let played = if random.below(3) == 0 { board.undo() } else { board.swap(hint.from, hint.to)? };
        answers.push(format!("board {played} {:?} {:?}", board.info(), board.events()));
        let decision = opponent.think(game, 150)?;
        answers.push(format!("opponent {decision:?} {:?} {:?}", opponent.move_values(), game.history()));
        match decision.chosen {
            None => game.reset(),
            Some(_) if random.below(15) == 0 && !game.history().is_empty() => game.undo()?,
            Some(chosen) if decision.is_done => game.play(chosen)?,
            Some(_) => {}
        }
        Ok(())
    }
}

fn order(crowd: &mut Crowd, random: &mut Random, has_field: bool) -> Result {
    let id = random.below(AGENTS);
    match random.below(12) {
        0..4 => crowd.command(&[Command::move_to(id, place(random), 0.5)]),
        4 => crowd.command(&[Command::chase(id, (id + 1) % AGENTS, 0.2)]),
        5 => crowd.command(&[Command::hold(id)]),
        6 | 7 if has_field => crowd.command(&[Command::follow(id, 0, 1.0)]),
        8 => crowd.command(&[Command::remove(id)]).and_then(|()| crowd.add(&[Agent::at(place(random))], &mut [0])),
        9 => {
            let mut options = GroupOptions::default();
            options.formation = Formation::Box;
            crowd.move_group(&[0, 5, 9].map(|step| (id + step) % AGENTS), place(random), &options)
        }
        10 if has_field => crowd.set_profile_terrain_cost(0, 3, [3.0, 1.0][id as usize % 2]),
        _ => Ok(()),
    }
}

fn report(name: &str, crowd: &Crowd) -> String {
    format!("{name} {:?} {:?}", crowd.events(), Vec::from_iter((0..AGENTS).map(|id| crowd.state(id))))
}

/// What a tick is told.
pub fn input(seed: u64, tick: u32) -> u64 {
    seed << 32 | u64::from(tick)
}

/// A match that is played straight through: each tick's hashes, and then its answers.
pub struct Reference {
    pub seed: u64,
    ticks: Vec<(Hashes, Vec<String>)>,
}

impl Reference {
    pub fn new(seed: u64, ticks: u32) -> Self {
        let mut arena = Arena::new(seed).unwrap();
        Self { seed, ticks: Vec::from_iter((0..ticks).map(|tick| (arena.hashes(), arena.step(input(seed, tick))))) }
    }

    /// Plays a tick, and checks the hashes before it and all that it answers.
    #[track_caller]
    pub fn follow(&self, arena: &mut Arena, tick: u32) {
        let ((hashes, answers), seed) = (&self.ticks[tick as usize], self.seed);
        let own = (arena.hashes(), arena.step(input(seed, tick)));
        own.0.iter().zip(hashes).for_each(|(own, hash)| assert_eq!(own, hash, "seed {seed}, before tick {tick}"));
        for (own, answer) in own.1.iter().zip(answers) {
            let from = own.bytes().zip(answer.bytes()).take_while(|(a, b)| a == b).count().saturating_sub(60);
            assert!(
                own == answer,
                "seed {seed}, tick {tick}, {own:.12}:\n{:.200}\n{:.200}",
                &own[from..],
                &answer[from..]
            );
        }
    }
}

/// `IGRA_SEEDS` runs more.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("IGRA_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
