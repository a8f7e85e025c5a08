//! The promise, on generated scenes: an agent whose goal can be reached sets off at once and gets there, and one that
//! cannot says so. A scene is a lattice of rooms, and a search over its doors says who can.

use crate::stage::*;
use crate::*;
use igra::collision::Shape;
use igra::glam::Quat;
use igra::path::{GridLayout, Neighbors};
use igra::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Squares,
    Fields,
    Hexagons,
    Mesh,
}

/// In cells.
struct Door {
    rooms: [usize; 2],
    corner: IVec2,
    size: IVec2,
    width: i32,
    is_shut: bool,
    is_held: bool,
    holder: Option<Vec3>,
    obstacle: u32,
}

struct Scene {
    kind: Kind,
    rooms: IVec2,
    side: i32,
    wall: i32,
    doors: Vec<Door>,
    /// From cells to the world.
    scale: f32,
    turn: Quat,
    origin: Vec3,
    /// How much each door along x rises, as stairs do.
    rise: f32,
}

impl Scene {
    fn new(seed: u64, random: &mut Random) -> Self {
        let kind = [Kind::Squares, Kind::Mesh, Kind::Fields, Kind::Mesh, Kind::Hexagons][seed as usize % 5];
        let rooms = IVec2::new(random.between(2, 3) as i32, random.between(1, 2) as i32);
        let (side, wall, mut doors) =
            (random.between(9, 13) as i32, [1, 1, 2, 5][random.below(4) as usize], Vec::new());
        for (room, axis) in (0..rooms.element_product()).flat_map(|room| [(room, IVec2::X), (room, IVec2::Y)]) {
            let (own, across) = (IVec2::new(room % rooms.x, room / rooms.x), IVec2::ONE - axis);
            if (own + axis).cmplt(rooms).all() {
                let width = [1, 1, 2, 3][random.below(4) as usize];
                let corner =
                    own * (side + wall) + axis * side + across * random.below((side - width + 1) as u32) as i32;
                let rooms = [own, own + axis].map(|room| (room.y * rooms.x + room.x) as usize);
                let (is_held, size) = (width == 1 && random.below(6) == 0, axis * wall + across * width);
                doors.push(Door { rooms, corner, size, width, is_shut: false, is_held, holder: None, obstacle: 0 });
            }
        }
        // A holder just round a corner could close a second door to a wide agent.
        let corners: Vec<_> = doors.iter().map(|door| door.corner).collect();
        for door in &mut doors {
            door.is_held &= corners.iter().filter(|corner| corner.distance_squared(door.corner) < 9).count() == 1;
        }
        let (scale, far) =
            ([1.0, 1.0, 0.25, 100.0][random.below(4) as usize], [0.0, 300.0, 3000.0][random.below(3) as usize]);
        let turn = Quat::from_rotation_y(if kind == Kind::Mesh { random.range(0.0, 6.3) } else { 0.0 });
        let rise = if kind == Kind::Mesh { random.range(0.0, 0.6) * wall as f32 } else { 0.0 };
        Self { kind, rooms, side, wall, doors, scale, turn, origin: at(far, -far) * scale, rise }
    }

    /// From a position in cells, of which a hexagon's row is less than one high.
    fn world(&self, point: Vec3) -> Vec3 {
        let pitch = (self.side + self.wall) as f32;
        let climbed = (point.x / pitch).floor() + ((point.x % pitch - self.side as f32) / self.wall as f32).max(0.0);
        let point = if self.kind == Kind::Hexagons { at(point.x + 0.25, 0.067 + point.z * 0.866) } else { point };
        self.origin + self.turn * point.with_y(climbed * self.rise) * self.scale
    }

    fn room_corner(&self, room: usize) -> IVec2 {
        IVec2::new(room as i32 % self.rooms.x, room as i32 / self.rooms.x) * (self.side + self.wall)
    }

    fn rectangles(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let rooms =
            (0..self.rooms.element_product() as usize).map(|room| (self.room_corner(room), IVec2::splat(self.side)));
        rooms.chain(self.doors.iter().map(|door| (door.corner, door.size)))
    }

    fn map(&self, random: &mut Random) -> Map {
        if self.kind == Kind::Mesh {
            // A mesh has the agents' radius taken off, so its doors may be slits.
            let rectangles = self.rectangles().map(|(corner, size)| {
                let inset = if size.max_element() < self.side { random.range(0.0, 0.47) } else { 0.0 };
                let inset = if corner.x % (self.side + self.wall) == self.side { [0.0, inset] } else { [inset, 0.0] };
                let (low, high) = (corner.as_vec2(), (corner + size).as_vec2());
                ([low.x + inset[0], low.y + inset[1], high.x - inset[0], high.y - inset[1]], 0)
            });
            return floors_at(&rectangles.collect::<Vec<_>>(), self.scale, |point| self.world(point));
        }
        let (mut options, mut layout, size) =
            (GridOptions::default(), GridLayout::default(), self.rooms * (self.side + self.wall) - self.wall);
        (layout.origin, layout.cell_size) = (self.origin, self.scale);
        (options.layout, options.neighbors) =
            (layout, if self.kind == Kind::Hexagons { Neighbors::Hex } else { Neighbors::Eight });
        let mut grid =
            Grid::new(size.x as u32, size.y as u32, &vec![0; size.element_product() as usize], &options).unwrap();
        self.rectangles().for_each(|(corner, size)| grid.fill(corner, size.x as u32, size.y as u32, 1).unwrap());
        Map::Grid(grid, Vec::new())
    }

    fn toggle(&mut self, door: usize, stage: &mut Stage) {
        let middle = self.doors[door].corner.as_vec2() + self.doors[door].size.as_vec2() / 2.0;
        let (middle, door) = (self.world(at(middle.x, middle.y)), &mut self.doors[door]);
        door.is_shut ^= true;
        match &mut stage.map {
            Map::Grid(grid, fields) => {
                grid.fill(door.corner, door.size.x as u32, door.size.y as u32, u8::from(!door.is_shut)).unwrap();
                fields.iter_mut().for_each(|field| _ = field.advance(grid, 0).unwrap());
            }
            Map::Mesh(mesh) if door.is_shut => {
                let half = (door.size.as_vec2() / 2.0 + 0.1).extend(0.0);
                let body = Shape::cuboid(Vec3::new(half.x, 5.0, half.y) * self.scale).at(middle).turned(self.turn);
                mesh.add_obstacles(&[body], std::slice::from_mut(&mut door.obstacle)).unwrap();
            }
            Map::Mesh(mesh) => mesh.remove_obstacles(&[door.obstacle]).unwrap(),
            Map::Open => {}
        }
        stage.forget_positions();
    }

    /// The room that holds a position, or is nearest to it on its side of any holder.
    fn room_at(&self, position: Vec3) -> usize {
        for (door, holder) in self.doors.iter().filter_map(|door| Some((door, door.holder?))) {
            let offset = self.turn.inverse() * (position - holder) / self.scale;
            let (along, across) =
                if door.rooms[1] == door.rooms[0] + 1 { (offset.x, offset.z) } else { (offset.z, offset.x) };
            if across.abs() < 1.0 && along.abs() < self.wall as f32 {
                return door.rooms[usize::from(along > 0.0)];
            }
        }
        let middle = |room| (self.room_corner(room).as_vec2() + self.side as f32 / 2.0).to_array();
        let gap = |room| {
            (self.turn.inverse() * (self.world(at(middle(room)[0], middle(room)[1])) - position))
                .with_y(0.0)
                .abs()
                .max_element()
        };
        (0..self.rooms.element_product() as usize).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap()
    }

    fn joins(&self, rooms: [usize; 2], width: i32) -> bool {
        let mut reached = vec![rooms[0]];
        for _ in 0..self.doors.len() {
            for door in self.doors.iter().filter(|door| !door.is_shut && !door.is_held && door.width >= width) {
                if door.rooms.iter().any(|room| reached.contains(room)) {
                    reached.extend(door.rooms);
                }
            }
        }
        reached.contains(&rooms[1])
    }
}

/// A free spot for a disc, with its room.
fn spot(scene: &Scene, radius: f32, taken: &mut Vec<(Vec3, f32)>, random: &mut Random) -> Option<(Vec3, usize)> {
    (0..20).find_map(|_| {
        let (room, inset) = (random.below(scene.rooms.element_product() as u32) as usize, radius + 1.1);
        let [x, z] = scene
            .room_corner(room)
            .as_vec2()
            .to_array()
            .map(|low| low + random.range(inset, scene.side as f32 - inset));
        let is_free = taken.iter().all(|(other, size)| other.distance(at(x, z)) > 1.35 * (radius + size));
        is_free.then(|| taken.push((at(x, z), radius))).map(|()| (scene.world(at(x, z)), room))
    })
}

/// Returns how long it took, or what went wrong.
fn play(seed: u64) -> Result<f32, String> {
    let random = &mut Random::new(seed);
    let mut scene = Scene::new(seed, random);
    let (mut stage, scale) = (Stage::new(&format!("scene-{seed}"), scene.map(random)), scene.scale);
    stage.crowd = Crowd::new(&options(|o| (o.neighbor_distance, o.floor_gap) = (3.0 * scale, 1.5 * scale))).unwrap();
    (stage.rate, stage.leave) = (
        [10.0, 15.0, 20.0, 30.0, 60.0, 144.0][random.below(6) as usize],
        random.below(3) > 0 || scene.kind == Kind::Fields,
    );
    let (mut starts, mut goals, mut walkers) = (Vec::new(), Vec::new(), Vec::new());
    for door in 0..scene.doors.len() {
        let Door { corner, size, is_held: true, .. } = scene.doors[door] else { continue };
        let middle = corner + size / 2;
        let middle = if let Map::Grid(grid, _) = &stage.map {
            grid.position_of(middle)
        } else {
            scene.world(at(middle.x as f32 + 0.5, middle.y as f32 + 0.5))
        };
        let id = stage.add(middle, 0.5 * scale);
        scene.doors[door].holder = Some(middle);
        stage.order(Command::hold(id));
    }
    for _ in 0..random.below(3) {
        if let Some((place, _)) = spot(&scene, 0.5, &mut starts, random) {
            let id = stage.add(place, 0.5 * scale);
            stage.order(if random.below(2) == 0 { Command::hold(id) } else { Command::stop(id) });
        }
    }
    goals.clone_from(&starts);
    let (usual, is_mixed, speed) = (random.range(0.25, 0.49), random.below(2) == 0, random.range(2.0, 8.0));
    for _ in 0..random.between(2, 50) {
        let is_wide = is_mixed && scene.kind != Kind::Hexagons && random.below(8) == 0;
        let radius = if is_wide {
            random.range(0.75, 0.95)
        } else if is_mixed {
            random.range(0.25, 0.49)
        } else {
            usual
        };
        let Some(((start, _), (goal, room))) =
            spot(&scene, radius, &mut starts, random).zip(spot(&scene, radius, &mut goals, random))
        else {
            continue;
        };
        let max_speed = speed * scale * if is_mixed { random.range(0.6, 1.3) } else { 1.0 };
        let acceleration = max_speed * random.range(2.0, 8.0);
        let id = stage.add_agent(Agent {
            radius: radius * scale,
            max_speed,
            acceleration,
            priority: random.below(8) / 7,
            ..Agent::at(start)
        });
        let (width, mut order) =
            (if is_wide && scene.kind != Kind::Mesh { 2 } else { 1 }, Command::move_to(id, goal, 0.3 * scale));
        if let (Kind::Fields, Map::Grid(grid, fields)) = (scene.kind, &mut stage.map) {
            let (mut field, mut options) = (FlowField::default(), PathOptions::default());
            (options.unit_size, options.snap_radius) = (width as u32, 1);
            field.build(grid, &[grid.cell_at(goal)], &options).unwrap();
            order = Command::follow(id, fields.len() as u32, scale);
            fields.push(field);
        }
        stage.order(order);
        walkers.push((id, start, goal, room, width));
    }
    stage.run(0.5);
    let has_moved = |id, start| {
        stage.crowd.state(id).map_or(true, |state| state.position != start || state.status != AgentStatus::MOVING)
    };
    if let Some(walker) = walkers.iter().find(|walker| !has_moved(walker.0, walker.1)) {
        stage.faults.push(format!("{} has not set off", walker.0));
    }
    for _ in 0..random.below(4) {
        stage.run(random.range(0.1, 4.0));
        let door = random.below(scene.doors.len() as u32) as usize;
        if !scene.doors[door].is_held {
            scene.toggle(door, &mut stage);
        }
    }
    let fault = |stage: &Stage, &(id, _, goal, room, width): &(u32, Vec3, Vec3, usize, i32)| {
        let state = stage.crowd.state(id).ok()?;
        let is_right = match scene.joins([scene.room_at(state.position), room], width) {
            true => state.status == AgentStatus::ARRIVED && (state.position - goal).with_y(0.0).length() < 0.81 * scale,
            false => {
                state.status == AgentStatus::NO_PATH
                    || (state.status, stage.progress(id)) == (AgentStatus::STUCK, AgentProgress::TRAPPED)
            }
        };
        (!is_right).then(|| format!("{id} has status {} and progress {}", state.status.0, stage.progress(id).0))
    };
    stage.run(0.3);
    let limit = 30.0 + (200.0 + 25.0 * walkers.len() as f32) / speed;
    stage.run_until(limit, |stage| stage.steps % 8 == 0 && walkers.iter().all(|walker| fault(stage, walker).is_none()));
    let mut faults = std::mem::take(&mut stage.faults);
    faults.truncate(2);
    faults.extend(walkers.iter().filter_map(|walker| fault(&stage, walker)).take(3));
    let summary = format!("seed {seed}, {:?}, {} agents at {} a second", scene.kind, walkers.len(), stage.rate);
    if faults.is_empty() { Ok(stage.time() / limit) } else { Err(format!("{summary}: {}", faults.join("; "))) }
}

#[test]
fn agents_get_there_or_say_that_they_cannot() {
    let outcomes: Vec<_> = seeds(300).map(|seed| (seed, play(seed))).collect();
    let mut times: Vec<_> =
        outcomes.iter().filter_map(|(seed, outcome)| Some((*outcome.as_ref().ok()?, *seed))).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mean = times.iter().map(|time| time.0).sum::<f32>() / times.len() as f32;
    println!("scenes take {mean:.3} of their limits, and the slowest {:.2?}", &times[..times.len().min(5)]);
    let faults: Vec<_> = outcomes.into_iter().filter_map(|(_, outcome)| outcome.err()).collect();
    assert!(faults.is_empty(), "{} scenes fail:\n{}", faults.len(), faults.join("\n"));
}
