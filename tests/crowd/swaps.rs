//! Goals inside passages in which nobody can pass: mazes, corridors and dead ends.

use crate::stage::*;
use crate::*;
use igra::path::Neighbors;
use igra::random::Random;

const KINDS: [&str; 4] = ["mesh", "hexagons", "squares", "fields"];

/// A level of open cells, on the ground, at the rate and with the agents that a seed picks.
struct Level {
    stage: Stage,
    kind: &'static str,
    radius: f32,
    speed: f32,
    random: Random,
}

impl Level {
    fn new(name: &str, seed: u64, open: &[IVec2]) -> Self {
        let (mut random, kind) = (Random::with_stream(seed, 1), KINDS[seed as usize % 4]);
        let (size, radius) = (open.iter().fold(IVec2::ZERO, |size, cell| size.max(*cell + 2)), random.range(0.3, 0.49));
        let map = if kind == "mesh" {
            // Each cell's middle, and what joins it to the cells beside it.
            let (half, mut parts) = (0.5 - radius + 0.01, Vec::new());
            for (&cell, step) in open.iter().flat_map(|cell| [0, 1, 2, 3].map(|at| (cell, IVec2::new(at % 2, at / 2))))
            {
                if [step, step.with_x(0), step.with_y(0)].iter().all(|step| open.contains(&(cell + step))) {
                    let low = cell.as_vec2() + 0.5 + (step.as_vec2() * 2.0 - 1.0) * half;
                    let high = cell.as_vec2() + 0.5 + half + step.as_vec2() * (1.0 - 2.0 * half);
                    parts.push([low.x, low.y, high.x, high.y]);
                }
            }
            floors(&parts)
        } else {
            let terrain: Vec<u8> = (0..size.element_product())
                .map(|at| open.contains(&IVec2::new(at % size.x, at / size.x)).into())
                .collect();
            let mut options = GridOptions::default();
            options.neighbors = if kind == "hexagons" { Neighbors::Hex } else { Neighbors::Eight };
            Map::Grid(Grid::new(size.x as u32, size.y as u32, &terrain, &options).unwrap(), Vec::new())
        };
        let mut stage = Stage::new(&format!("{name}-{seed}"), map);
        stage.rate = [10.0, 20.0, 30.0, 60.0, 144.0][random.below(5) as usize];
        Self { stage, kind, radius, speed: random.range(2.0, 6.0), random }
    }

    fn centre(&self, cell: IVec2) -> Vec3 {
        let Map::Grid(grid, _) = &self.stage.map else { return at(cell.x as f32 + 0.5, cell.y as f32 + 0.5) };
        grid.position_of(cell)
    }

    fn add(&mut self, cell: IVec2) -> u32 {
        let max_speed = self.speed * self.random.range(0.8, 1.2);
        let acceleration = max_speed * self.random.range(2.0, 8.0);
        self.stage.add_agent(Agent { radius: self.radius, max_speed, acceleration, ..Agent::at(self.centre(cell)) })
    }

    fn send(&mut self, start: IVec2, goal: IVec2) -> (u32, IVec2) {
        let id = self.add(start);
        let mut order = Command::move_to(id, self.centre(goal), 0.1);
        if let ("fields", Map::Grid(grid, fields)) = (self.kind, &mut self.stage.map) {
            order = Command::follow(id, fields.len() as u32, 0.0);
            fields.push(field_to(grid, &[goal]));
        }
        self.stage.order(order);
        (id, goal)
    }

    /// Runs until something has held for two seconds on end. Returns the share of its time that it took, which is that
    /// for walking some length and a little more.
    fn play(mut self, length: f32, holds: impl Fn(&Self) -> bool) -> Result<f32, String> {
        let (limit, mut since) = (20.0 + length / self.speed, 0.0);
        while self.stage.time() < limit && self.stage.time() < since + 2.0 {
            self.stage.run(0.2);
            since = if holds(&self) { since } else { self.stage.time() };
        }
        let faults = std::mem::take(&mut self.stage.faults);
        match faults.first() {
            None if self.stage.time() >= since + 2.0 => Ok(since / limit),
            fault => Err(format!(
                "{}, {} agents: {}",
                self.kind,
                self.stage.ids().len(),
                fault.map_or("never done", |fault| fault)
            )),
        }
    }

    fn are_at(&self, goals: &[(u32, IVec2)]) -> bool {
        let near = if self.kind == "fields" { 1.1 } else { 0.4 };
        goals.iter().all(|&(id, goal)| self.stage.position(id).distance(self.centre(goal)) < near) && self.is_at_rest()
    }

    fn is_at_rest(&self) -> bool {
        let mut states = self.stage.ids().into_iter().map(|id| self.stage.crowd.state(id).unwrap());
        states.all(|state| {
            [AgentStatus::ARRIVED, AgentStatus::IDLE].contains(&state.status) && state.velocity.length() < 0.2
        })
    }
}

fn check(name: &str, count: u64, play: impl Fn(u64, &mut Random) -> Result<f32, String>) {
    let outcomes: Vec<_> = seeds(count).map(|seed| (seed, play(seed, &mut Random::new(seed)))).collect();
    let mut times: Vec<_> = outcomes.iter().filter_map(|(seed, time)| Some((*time.as_ref().ok()?, *seed))).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mean = times.iter().map(|time| time.0).sum::<f32>() / times.len() as f32;
    println!("{name}: {mean:.3} of the limit, and the slowest {:.2?}", &times[..times.len().min(4)]);
    let faults: Vec<_> =
        outcomes.iter().filter_map(|(seed, time)| Some(format!("seed {seed}, {}", time.as_ref().err()?))).collect();
    assert!(faults.is_empty(), "{name}: {} fail:\n{}", faults.len(), faults.join("\n"));
}

fn shuffled(mut cells: Vec<IVec2>, random: &mut Random) -> Vec<IVec2> {
    (1..cells.len()).for_each(|last| cells.swap(last, random.below(last as u32 + 1) as usize));
    cells
}

fn rectangle(x: std::ops::Range<i32>, y: std::ops::Range<i32>) -> Vec<IVec2> {
    x.flat_map(|x| y.clone().map(move |y| IVec2::new(x, y))).collect()
}

/// A tree, grown from cells chosen at random so that it has many forks. Agents can be put in any order on a tree that
/// has a fork, and more empty cells than its longest corridor (Auletta and others, 1999).
fn maze(side: i32, random: &mut Random) -> Vec<IVec2> {
    let mut open = vec![IVec2::ONE];
    while open.len() < (2 * side * side - 1) as usize {
        let from = open[2 * random.below(open.len() as u32 / 2 + 1) as usize];
        let step = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][random.below(4) as usize];
        let to = from + 2 * step;
        if to.min_element() > 0 && to.max_element() < 2 * side && !open.contains(&to) {
            open.extend([from + step, to]);
        }
    }
    open
}

#[test]
fn agents_in_a_maze_change_places_at_its_forks() {
    check("maze", 60, |seed, random| {
        let open = maze(random.between(4, 7) as i32, random);
        let (mut level, count) = (Level::new("maze", seed, &open), random.between(2, 6) as usize);
        let [starts, goals] = [(); 2].map(|()| shuffled(open.clone(), random));
        let goals: Vec<_> = (0..count).map(|index| level.send(starts[index], goals[index])).collect();
        (0..random.below(3) as usize).for_each(|idle| _ = level.add(starts[count + idle]));
        level.play(100.0 * count as f32, |level| level.are_at(&goals))
    });
}

/// A room, and a corridor out of it that may lead to another. Returns the rooms' cells and the corridor's.
fn corridor(length: i32, is_dead_end: bool) -> (Vec<IVec2>, Vec<IVec2>) {
    let far = rectangle(8 + length..if is_dead_end { 0 } else { 15 + length }, 1..8);
    ([rectangle(1..8, 1..8), far].concat(), rectangle(8..8 + length, 4..5))
}

#[test]
fn agents_with_goals_in_a_corridor_end_in_the_order_of_their_goals() {
    check("corridor", 60, |seed, random| {
        let (length, count) = (random.between(8, 24) as i32, random.between(2, 8) as usize);
        let (rooms, inside) = corridor(length, random.below(2) == 0);
        let open = [rooms, inside.clone()].concat();
        let mut level = Level::new("corridor", seed, &open);
        let [starts, goals] = [open, inside].map(|cells| shuffled(cells, random));
        let goals: Vec<_> = (0..count).map(|index| level.send(starts[index], goals[index])).collect();
        level.play(4.0 * (count as i32 * length) as f32, |level| level.are_at(&goals))
    });
}

#[test]
fn idle_agents_come_out_of_a_dead_end_for_one_that_is_bound_there() {
    check("idle", 24, |seed, random| {
        let (room, inside) = corridor(random.between(3, 12) as i32, true);
        let mut level = Level::new("idle", seed, &[&room[..], &inside].concat());
        let goal = level.send(room[random.below(49) as usize], inside[inside.len() - 1]);
        shuffled(inside, random).into_iter().take(random.between(1, 3) as usize).for_each(|cell| _ = level.add(cell));
        level.play(100.0, |level| level.are_at(&[goal]))
    });
}

#[test]
fn agents_that_share_a_goal_in_a_dead_end_come_to_rest() {
    check("shared", 24, |seed, random| {
        let (room, inside) = corridor(random.between(3, 12) as i32, true);
        let mut level = Level::new("shared", seed, &[&room[..], &inside].concat());
        let goal = level.centre(inside[inside.len() - 1 - random.below(2) as usize]);
        for start in shuffled(room, random).into_iter().take(random.between(2, 12) as usize) {
            let id = level.add(start);
            level.stage.order(Command::move_to(id, goal, 0.1 * (seed % 3) as f32));
        }
        level.play(60.0, |level| {
            level.is_at_rest()
                && level.stage.ids().into_iter().any(|id| level.stage.position(id).distance(goal) < level.radius + 0.2)
        })
    });
}

#[test]
fn a_group_that_is_sent_into_a_corridor_or_a_corner_comes_to_rest() {
    check("group", 40, |seed, random| {
        let (rooms, inside) = corridor(random.between(10, 20) as i32, random.below(2) == 0);
        let mut level = Level::new("group", seed, &[&rooms[..], &inside].concat());
        let starts = shuffled(rooms[..49].to_vec(), random);
        let ids: Vec<_> = (0..random.between(3, 12) as usize).map(|index| level.add(starts[index])).collect();
        let (mut options, goals) =
            (GroupOptions::default(), [inside[inside.len() / 2], inside[inside.len() - 1], rooms[0]]);
        options.formation =
            [Formation::Present, Formation::Line, Formation::Column, Formation::Box][random.below(4) as usize];
        level.stage.crowd.move_group(&ids, level.centre(goals[random.below(3) as usize]), &options).unwrap();
        level.play(120.0, Level::is_at_rest)
    });
}

#[test]
fn chasers_let_their_quarry_through_a_corridor() {
    check("chased", 24, |seed, random| {
        let (rooms, inside) = corridor(20, false);
        let mut level = Level::new("chased", seed, &[&rooms[..], &inside].concat());
        let (quarry, goal) = level.send(IVec2::new(4, 4), IVec2::new(31, 4));
        for start in shuffled(rooms[49..].to_vec(), random).into_iter().take(random.between(1, 6) as usize) {
            let id = level.add(start);
            level.stage.order(Command::chase(id, quarry, 0.2));
        }
        level.play(40.0, |level| level.stage.position(quarry).distance(level.centre(goal)) < 1.5)
    });
}

#[test]
fn a_swap_carries_on_from_a_save_or_a_copy() {
    for seed in 0..8 {
        let mut levels =
            [(); 3].map(|()| Level::new("saved", seed, &[rectangle(1..12, 1..2), rectangle(3..4, 2..4)].concat()));
        let ends = [IVec2::new(6, 1), IVec2::new(10, 1)];
        let [goals, ..] = levels.each_mut().map(|level| [level.send(ends[0], ends[1]), level.send(ends[1], ends[0])]);
        for _ in 0..100 {
            levels.iter_mut().for_each(|level| level.stage.run(0.2));
            let [plain, saved, copied] = levels.each_mut().map(|level| &mut level.stage.crowd);
            assert!(plain.save() == saved.save() && plain.save() == copied.save(), "seed {seed}");
            *saved = Crowd::load(&saved.save().unwrap()).unwrap();
            *copied = Crowd::default();
            copied.copy_from(plain).unwrap();
        }
        assert!(levels[0].are_at(&goals), "seed {seed}");
    }
}
