//! A grid as the manual describes it, with no tables and floating-point costs.

use igra::glam::{DVec2, IVec2};
use igra::path::{CornerRule, Grid, GridOptions, Neighbors, PathOptions, TerrainCosts};
use igra::random::Random;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

#[derive(Clone, Debug)]
pub struct Model {
    pub size: IVec2,
    pub terrain: Vec<u8>,
    pub options: GridOptions,
    /// Empty on a flat grid.
    pub heights: Vec<f32>,
    pub unit_size: i32,
    /// The most that a step may rise and fall.
    pub limits: [f32; 2],
    costs: [f32; 4],
    table: TerrainCosts,
    kinds: u32,
    walls_in_100: u32,
}

impl Model {
    /// A third of the models have the default rules and one cost; the rest mix every rule.
    pub fn random(random: &mut Random) -> Self {
        let size = IVec2::new(random.between(1, 22) as i32, random.between(1, 22) as i32);
        Self::of_size(random, size)
    }

    /// One that spans several of the grid's tiles, and has the terrain that one of its searches is for.
    pub fn large(random: &mut Random) -> Self {
        let size = IVec2::new(random.between(20, 100) as i32, random.between(20, 70) as i32);
        let mut model = Self::of_size(random, size);
        match random.below(4) {
            0 => {}
            1 => model.dig_maze(random),
            style => {
                model.terrain.fill(1);
                for _ in 0..random.below(if style == 2 { 12 } else { 60 }) {
                    let (low, byte) =
                        (model.random_cell(random), random.below(4) as u8 * u8::from(random.below(2) == 0));
                    let reach = if byte == 0 || style == 3 { 30 } else { 5 };
                    let span = IVec2::new(random.between(1, reach) as i32, random.between(1, 4) as i32);
                    let span = if random.below(2) == 0 { span } else { IVec2::new(span.y, span.x) };
                    model
                        .cells()
                        .filter(|cell| cell.cmpge(low).all() && cell.cmplt(low + span).all())
                        .for_each(|cell| model.set(cell, byte));
                }
            }
        }
        model
    }

    /// A large one whose passages are mostly of one cell.
    pub fn of_corridors(random: &mut Random) -> Self {
        let mut model = Self::large(random);
        [Self::dig_maze, Self::dig_rings][random.below(2) as usize](&mut model, random);
        model
    }

    /// Each room opens to one of two earlier ones, and now and then to both.
    fn dig_maze(&mut self, random: &mut Random) {
        (self.unit_size, self.walls_in_100) = (1, 40);
        self.terrain.fill(0);
        let loops_in_100 = [0, 3, 30][random.below(3) as usize];
        for room in self.cells().filter(|cell| cell % 2 == IVec2::ZERO) {
            let (first, has_both) = (random.below(2) as usize, random.below(100) < loops_in_100);
            let doors = [room - IVec2::AXES[first], room - IVec2::AXES[1 - first]]
                .into_iter()
                .filter(|door| door.min_element() >= 0);
            for cell in doors.take(1 + usize::from(has_both)).chain([room]) {
                self.set(cell, 1 + random.below(self.kinds) as u8);
            }
        }
    }

    /// The outlines of a few rectangles, whose corridors are longer than a search walks at a time.
    fn dig_rings(&mut self, random: &mut Random) {
        (self.unit_size, self.walls_in_100) = (1, 40);
        self.terrain.fill(0);
        for _ in 0..random.between(1, 8) {
            let [a, b] = [(); 2].map(|()| self.random_cell(random));
            let is_inside = |cell: IVec2| cell.cmpge(a.min(b)).all() && cell.cmple(a.max(b)).all();
            for cell in self.cells().filter(|&cell| is_inside(cell) && (cell.cmpeq(a) | cell.cmpeq(b)).any()) {
                self.set(cell, 1 + random.below(self.kinds) as u8);
            }
        }
    }

    fn of_size(random: &mut Random, size: IVec2) -> Self {
        let mut limits = [f32::INFINITY; 2];
        let (mut options, mut table, mut costs) =
            (GridOptions::default(), TerrainCosts::default(), [0.0, 1.0, 2.0, 3.0]);
        let (mut kinds, mut unit_size, mut walls_in_100) = (1, 1, random.below(40));
        if random.below(3) > 0 {
            options.neighbors =
                [Neighbors::Eight, Neighbors::Eight, Neighbors::Four, Neighbors::Hex][random.below(4) as usize];
            options.corner_rule =
                [CornerRule::BothOpen, CornerRule::OneOpen, CornerRule::Always][random.below(3) as usize];
            (kinds, unit_size) = (random.between(1, 3), [1, 1, 1, 2, 3][random.below(5) as usize]);
            walls_in_100 /= (unit_size * unit_size * unit_size) as u32;
            for (byte, cost) in (1..).zip(&mut costs[1..]) {
                *cost = [*cost, *cost, 0.3, 1.0, 900.0, f32::from(byte < 3)][random.below(6) as usize];
                table.set(byte, *cost).unwrap();
            }
            limits = [limits, limits, limits, [1.0; 2], [1.0, 2.0], [0.5, f32::INFINITY]][random.below(6) as usize];
        }
        let (terrain, heights) = (Vec::new(), Vec::new());
        let mut model = Self { size, terrain, options, heights, unit_size, limits, costs, table, kinds, walls_in_100 };
        if limits[0].is_finite() {
            model.heights = vec![0.0; size.element_product() as usize];
            (0..random.below(20)).for_each(|_| model.raise_ground(random));
        }
        model.terrain = (0..size.element_product()).map(|_| model.random_byte(random)).collect();
        model
    }

    pub fn raise_ground(&mut self, random: &mut Random) {
        let (middle, reach, rise) =
            (self.random_cell(random), random.below(6) as i32, random.between(1, 3) as f32 / 2.0);
        let raised =
            self.cells().zip(&mut self.heights).filter(|(cell, _)| cell.manhattan_distance(middle) <= reach as u32);
        raised.for_each(|(_, height)| *height += rise);
    }

    pub fn height(&self, cell: IVec2) -> f32 {
        self.heights.get((cell.y * self.size.x + cell.x) as usize).copied().unwrap_or(0.0)
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()
    }

    fn random_byte(&self, random: &mut Random) -> u8 {
        if random.below(100) < self.walls_in_100 {
            0
        } else {
            1 + (random.below(8) == 0) as u8 * random.below(self.kinds) as u8
        }
    }

    pub fn random_cell(&self, random: &mut Random) -> IVec2 {
        self.size.map(|side| random.below(side as u32) as i32)
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.size.x as u32, self.size.y as u32, &self.terrain, &self.options).unwrap();
        grid.set_heights(&self.heights).unwrap();
        grid
    }

    pub fn path_options(&self) -> PathOptions<'_> {
        let mut options = PathOptions::default();
        (options.costs, options.unit_size) = (&self.table, self.unit_size as u32);
        [options.max_climb, options.max_drop] = self.limits;
        options
    }

    pub fn set(&mut self, cell: IVec2, byte: u8) {
        self.terrain[(cell.y * self.size.x + cell.x) as usize] = byte;
    }

    /// Makes the same random changes to the model and a grid: a few cells, a rectangle, or a great many.
    pub fn edit(&mut self, grid: &mut Grid, random: &mut Random) {
        if !self.heights.is_empty() && random.below(4) == 0 {
            self.raise_ground(random);
            return grid.set_heights(&self.heights).unwrap();
        }
        if random.below(4) == 0 {
            let (corner, byte) = (self.random_cell(random) - 1, random.below(2) as u8);
            let span = IVec2::new(random.below(self.size.x as u32 + 4) as i32, random.below(3) as i32);
            grid.fill(corner, span.x as u32, span.y as u32, byte).unwrap();
            for cell in self.cells().filter(|cell| cell.cmpge(corner).all() && cell.cmplt(corner + span).all()) {
                self.set(cell, byte);
            }
            return;
        }
        let count = if random.below(10) == 0 { 150 } else { random.between(1, 6) };
        let edit = |_| (self.random_cell(random), if random.below(4) == 0 { 0 } else { self.random_byte(random) });
        let (cells, bytes): (Vec<_>, Vec<_>) = (0..count).map(edit).unzip();
        grid.set_cells(&cells, &bytes).unwrap();
        cells.into_iter().zip(bytes).for_each(|(cell, byte)| self.set(cell, byte));
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn is_hex(&self) -> bool {
        self.options.neighbors == Neighbors::Hex
    }

    pub fn centre(&self, cell: IVec2) -> DVec2 {
        let flat = cell.as_dvec2();
        if self.is_hex() { DVec2::new(flat.x + f64::from(cell.y & 1) / 2.0, flat.y * 0.75f64.sqrt()) } else { flat }
    }

    pub fn distance(&self, a: IVec2, b: IVec2) -> f64 {
        self.centre(a).distance(self.centre(b))
    }

    pub fn square(cell: IVec2, reach: std::ops::Range<i32>) -> impl Iterator<Item = IVec2> {
        reach.clone().flat_map(move |y| reach.clone().map(move |x| cell + IVec2::new(x, y)))
    }

    pub fn footprint(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let reach = if self.is_hex() { 1 - self.unit_size } else { 0 }..self.unit_size;
        // Up to three steps, a hexagon of cells is also a disc.
        let covers =
            move |&other: &IVec2| !self.is_hex() || self.distance(cell, other) < f64::from(self.unit_size) - 0.99;
        Self::square(cell, reach).filter(covers)
    }

    /// The costliest ground under the unit, if it can stand there.
    pub fn weight(&self, cell: IVec2) -> Option<f64> {
        self.footprint(cell).try_fold(0.0, |costliest: f64, cell| {
            let cost = self
                .contains(cell)
                .then(|| self.costs[self.terrain[(cell.y * self.size.x + cell.x) as usize] as usize])?;
            (cost > 0.0).then_some(costliest.max(cost.into()))
        })
    }

    /// Whether the unit can stand at both cells, and no part of it rises or falls too far between them.
    fn is_gentle(&self, from: IVec2, to: IVec2) -> bool {
        let within_limits = |(a, b)| (-self.limits[1]..=self.limits[0]).contains(&(self.height(b) - self.height(a)));
        self.weight(from).and(self.weight(to)).is_some()
            && (self.heights.is_empty() || self.footprint(from).zip(self.footprint(to)).all(within_limits))
    }

    fn open_sides_needed(&self) -> usize {
        match (self.options.neighbors, self.options.corner_rule) {
            (Neighbors::Eight, CornerRule::Always) => 0,
            (Neighbors::Eight, CornerRule::OneOpen) => 1,
            _ => 2,
        }
    }

    /// What the step costs, if it is allowed.
    pub fn step(&self, from: IVec2, to: IVec2) -> Option<f64> {
        let length = self.distance(from, to);
        let sides = [IVec2::new(from.x, to.y), IVec2::new(to.x, from.y)];
        let is_diagonal = self.options.neighbors == Neighbors::Eight && (from - to).abs() == IVec2::ONE;
        let ways_round = sides.into_iter().filter(|&side| self.is_gentle(from, side) && self.is_gentle(side, to));
        let allowed = (length - 1.0).abs() < 1e-9 || is_diagonal && ways_round.count() >= self.open_sides_needed();
        (allowed && self.is_gentle(from, to)).then(|| self.weight(to))?.map(|weight| weight * length)
    }

    /// Dijkstra's search from some cells, or with `backwards` to them.
    pub fn costs(&self, sources: &[IVec2], backwards: bool) -> HashMap<IVec2, f64> {
        self.costs_by(sources, |cell, next| if backwards { self.step(next, cell) } else { self.step(cell, next) })
    }

    pub fn costs_by(&self, sources: &[IVec2], step: impl Fn(IVec2, IVec2) -> Option<f64>) -> HashMap<IVec2, f64> {
        let entry = |cost: f64, cell: IVec2| Reverse((cost.to_bits(), cell.to_array()));
        let standing = sources.iter().filter(|&&cell| self.weight(cell).is_some());
        let (mut open, mut costs) = (BinaryHeap::from_iter(standing.map(|&cell| entry(0.0, cell))), HashMap::new());
        while let Some(Reverse((cost, cell))) = open.pop() {
            let (cost, cell) = (f64::from_bits(cost), IVec2::from(cell));
            if let std::collections::hash_map::Entry::Vacant(place) = costs.entry(cell) {
                place.insert(cost);
                for next in Self::square(cell, -1..2).filter(|next| !costs.contains_key(next)) {
                    open.extend(step(cell, next).map(|step| entry(cost + step, next)));
                }
            }
        }
        costs
    }

    /// The cost of a path of single steps. Panics if one is not allowed.
    pub fn walk(&self, cells: &[IVec2]) -> f64 {
        cells.windows(2).map(|pair| self.step(pair[0], pair[1]).expect("an allowed step")).sum()
    }

    /// Clips the line against every blocked cell's polygon: it may cross none, and touch only as the rules allow.
    pub fn sees(&self, from: IVec2, to: IVec2) -> bool {
        let normals: &[DVec2] = match self.is_hex() {
            true => &[DVec2::X, DVec2::new(0.5, 0.75f64.sqrt()), DVec2::new(-0.5, 0.75f64.sqrt())],
            false => &[DVec2::X, DVec2::Y],
        };
        let along = self.centre(to) - self.centre(from);
        let clip = |cell: IVec2, half: f64| {
            let (enters, leaves) = normals.iter().fold((0.0f64, 1.0f64), |(enters, leaves), normal| {
                let (gap, speed) = ((self.centre(cell) - self.centre(from)).dot(*normal), along.dot(*normal));
                let (a, b) = ((gap - half) / speed, (gap + half) / speed);
                (enters.max(a.min(b)), leaves.min(a.max(b)))
            });
            (enters <= leaves).then_some(enters)
        };
        let near = Self::square(IVec2::ZERO, -1..self.size.max_element() + 1);
        let touched = near.filter_map(|cell| Some((cell, clip(cell, 0.5 + 1e-7)?)));
        let is_past_border = |cell| self.is_hex() && !self.footprint(cell).all(|cell| self.contains(cell));
        let blocks = |cell| self.weight(cell).is_none() && !(is_past_border(cell) && clip(cell, 0.5 - 1e-7).is_none());
        let blocked: Vec<_> = touched.filter(|&(cell, _)| blocks(cell)).collect();
        blocked.iter().all(|&(cell, at)| {
            let open_sides = 2 - blocked.iter().filter(|other| (other.1 - at).abs() < 1e-5).count().min(2);
            clip(cell, 0.5 - 1e-7).is_none() && open_sides >= self.open_sides_needed()
        })
    }
}
