//! Notices where the ground has changed, by a hash for each tile of a mesh or block of a grid. It goes by content and
//! not by edits, so an equal map counts as the same one, and a crowd that is restored sees what the first one saw.

use super::Ground;
use crate::Result;
use crate::batch::memory::{TryVec, reserve_for};
use crate::crowd::profiles::Profiles;
use crate::geometry::{Aabb, set_bits, xz};
use crate::navmesh::NavMesh;
use crate::path::{Grid, Version};
use crate::state::{PageDigests, Reader, Stores, Style, Writer, choices, record};
use glam::{IVec2, Vec2};

/// The side of a block.
const BLOCK: i32 = 32;
/// More boxes than this are merged into one.
const MOST_BOXES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum GroundKind {
    #[default]
    Open,
    Grid,
    Mesh,
    /// A grid or a mesh: the first format of saves does not say which.
    Either,
}

#[derive(Default)]
pub struct Survey {
    pub kind: GroundKind,
    /// Of the last step's ground, and what it cost.
    pub hash: u64,
    /// Of the last step's grid: the blocks in a row, and for each row of each block a bit for each open cell.
    pub columns: u32,
    pub open: Vec<[u32; BLOCK as usize]>,
    /// They decide which agents the next change disturbs.
    parts: Parts,
    /// The rest is working memory.
    open_digest: PageDigests,
    /// The parts that have changed.
    dirty: Vec<u32>,
    /// Where they lie, or none if that is not known.
    boxes: Vec<[Vec2; 2]>,
}

#[derive(Default)]
struct Parts {
    hashes: Vec<u32>,
    sum: u64,
    /// A hash of the layout and the costs, and one of all.
    rules: u64,
    whole: u64,
    version: Version,
}

fn mix(hash: u64, word: u64) -> u64 {
    let hash = (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^ hash >> 32
}

fn term(part: usize, hash: u32) -> u64 {
    if hash == 0 { 0 } else { mix(part as u64 + 1, hash.into()) }
}

choices!(u32 for GroundKind { Open, Grid, Mesh, Either });
record! { struct StoredGround { kind: u32, hash: u64, rules: u64, columns: u32 } }

fn blocks_of(grid: &Grid) -> IVec2 {
    (IVec2::new(grid.width() as i32, grid.height() as i32) + (BLOCK - 1)) / BLOCK
}

fn block_rows(grid: &Grid, block: u32) -> impl Iterator<Item = &[u8]> {
    let columns = blocks_of(grid).x as u32;
    let [x, y] = [block % columns, block / columns].map(|at| at as usize * BLOCK as usize);
    grid.rows().skip(y).take(BLOCK as usize).map(move |row| &row[x..row.len().min(x + BLOCK as usize)])
}

impl Survey {
    /// All or nothing.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        reserve_for(&mut self.parts.hashes, &source.parts.hashes)?;
        if (self.hash, self.open.len()) != (source.hash, source.open.len()) {
            self.open.try_resize(source.open.len(), [0; _])?;
            self.open_digest.forget(0);
            self.open.copy_from_slice(&source.open);
        }
        (self.kind, self.hash, self.columns) = (source.kind, source.hash, source.columns);
        let mut hashes = std::mem::take(&mut self.parts.hashes);
        hashes.clone_from(&source.parts.hashes);
        self.parts = Parts { hashes, ..source.parts };
        Ok(())
    }

    pub fn describe(&self, out: &mut Writer) -> Result {
        let &Self { kind, hash, columns, ref open, ref parts, ref open_digest, dirty: _, boxes: _ } = self;
        // Open ground has no parts, and a step that failed leaves some of another ground's.
        let has_parts = hash != 0 && parts.whole == hash;
        let (rules, hashes) = if has_parts { (parts.rules, &parts.hashes[..]) } else { (0, &[][..]) };
        out.table("part of the ground", hashes)?;
        out.one("ground", StoredGround { kind: Stores::of(kind), hash, rules, columns })?;
        out.pages(("open cells of block", Style::Rows(0)), (open_digest, hash), 1, |_, blocks| blocks.slice(open))?;
        out.notes(&|out| if has_parts { parts.version } else { Version::default() }.describe(out))
    }

    /// Its notes come last, and may be missing. They only spare it from reading the whole grid.
    pub fn restore(&mut self, from: &mut Reader) -> Result {
        from.fill::<u32, _>(&mut self.parts.hashes)?;
        let (StoredGround { kind, hash, rules, columns }, commits) = (from.one()?, from.commits());
        from.pages::<[u32; BLOCK as usize]>((&mut self.open_digest, hash), 1, |_, rows| {
            rows.fill(commits, &mut self.open)
        })?;
        let version = if from.is_at_end() { Version::default() } else { Version::read(from)? };
        if commits {
            let hashes = std::mem::take(&mut self.parts.hashes);
            let sum = hashes.iter().enumerate().fold(0, |sum, (part, &hash)| term(part, hash).wrapping_add(sum));
            self.parts = Parts { whole: if rules == 0 { 0 } else { hash }, hashes, sum, rules, version };
            (self.kind, self.hash, self.columns) = (kind.get(), hash, columns);
        }
        Ok(())
    }

    /// The hash of the ground, if it differs from the last step's. [`Self::touches`] then says where.
    pub fn compare(&mut self, ground: Ground, profiles: &Profiles) -> Result<Option<u64>> {
        let before = (self.parts.rules, std::mem::take(&mut self.parts.whole));
        self.dirty.clear();
        self.boxes.clear();
        let whole = match ground {
            Ground::Open => 0,
            Ground::Grid(grid, _) => self.read_grid(grid, profiles)?,
            Ground::Mesh(mesh) => self.read_mesh(mesh, profiles, before.1)?,
        };
        if before != (self.parts.rules, self.hash) || whole == 0 || self.hash == 0 {
            self.boxes.clear();
        }
        self.parts.whole = whole;
        Ok((whole != self.hash).then_some(whole))
    }

    fn set_part(&mut self, part: usize, hash: u32, bounds: impl FnOnce() -> [Vec2; 2]) -> Result {
        let old = self.parts.hashes[part];
        if old != hash {
            self.dirty.try_push(part as u32)?;
            self.boxes.try_push(bounds())?;
            // By the number of parts, so that the order in which they are read does not count.
            if self.dirty.len() > MOST_BOXES {
                let all = self.boxes.drain(..).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
                self.boxes.extend(all);
            }
            self.parts.sum = self.parts.sum.wrapping_sub(term(part, old)).wrapping_add(term(part, hash));
            self.parts.hashes[part] = hash;
        }
        Ok(())
    }

    fn expect_parts(&mut self, count: usize) -> Result {
        if self.parts.hashes.len() != count {
            self.parts.hashes.clear();
            (self.parts.sum, self.parts.version) = Default::default();
            self.parts.hashes.try_resize(count, 0)?;
        }
        Ok(())
    }

    fn read_grid(&mut self, grid: &Grid, profiles: &Profiles) -> Result<u64> {
        let (blocks, options) = (blocks_of(grid), grid.options());
        let layout = options.layout.origin.extend(options.layout.cell_size).to_array().map(f32::to_bits);
        let shape = [grid.width(), grid.height(), options.neighbors as u32, options.corner_rule as u32];
        let costs =
            (1..).zip(&profiles.0).filter(|(_, own)| own.checksum != 0).flat_map(|(at, own)| [at, own.checksum]);
        self.parts.rules = layout.into_iter().chain(shape).chain(costs).fold(1, |hash, word| mix(hash, word.into()));
        self.expect_parts(blocks.element_product() as usize)?;
        let seen = std::mem::take(&mut self.parts.version);
        let mut read = |block: IVec2| {
            let (index, mut sum) = (block.y * blocks.x + block.x, crc32fast::Hasher::new());
            block_rows(grid, index as u32).for_each(|row| sum.update(row));
            let corner = |cell: IVec2| options.layout.plane.flatten(grid.position_of(cell));
            self.set_part(index as usize, sum.finalize() | 1, || {
                [corner(block * BLOCK - 1), corner((block + 1) * BLOCK)]
            })
        };
        let mut read_between = |[low, high]: [IVec2; 2]| {
            (low.y..=high.y).try_for_each(|y| (low.x..=high.x).try_for_each(|x| read(IVec2::new(x, y))))
        };
        let mut last = [IVec2::MIN; 2];
        match grid.changes_since(seen) {
            Some(changes) => changes
                .map(|cells| [cells.low / BLOCK, cells.high / BLOCK])
                .filter(|&span| std::mem::replace(&mut last, span) != span)
                .try_for_each(read_between)?,
            None => read_between([IVec2::ZERO, blocks - 1])?,
        }
        self.parts.version = grid.version();
        Ok(mix(self.parts.rules, self.parts.sum) | 1)
    }

    fn read_mesh(&mut self, mesh: &NavMesh, profiles: &Profiles, known: u64) -> Result<u64> {
        let used = mesh.used_areas();
        let costs = (0u64..).zip(&profiles.0).flat_map(|(at, profile)| {
            let costs = set_bits(used).map(|area| (area as u64, profile.mesh.area_costs[area]));
            costs
                .filter(|cost| cost.1 != 1.0)
                .map(move |(area, cost)| at << 40 | area << 32 | u64::from(cost.to_bits()))
        });
        self.parts.rules = costs.fold(2, mix);
        let whole = mix(self.parts.rules, mesh.content_hash()) | 1;
        if whole != known {
            self.parts.version = Version::default();
            self.expect_parts(mesh.tile_hashes().len())?;
            for (tile, hash) in mesh.tile_hashes().enumerate() {
                self.set_part(tile, hash, || {
                    let Aabb { min, max } = mesh.tile_bounds(tile);
                    [xz(min), xz(max)]
                })?;
            }
        }
        Ok(whole)
    }

    /// Whether the change may have come within a distance of a segment.
    #[inline]
    pub fn touches(&self, from: Vec2, to: Vec2, distance: f32) -> bool {
        let (low, high) = (from.min(to) - distance, from.max(to) + distance);
        self.boxes.is_empty() || self.boxes.iter().any(|[min, max]| low.cmple(*max).all() && high.cmpge(*min).all())
    }

    /// Whether a cell was open in the last step.
    pub fn was_open(&self, cell: IVec2) -> bool {
        let (block, within) = (cell.div_euclid(IVec2::splat(BLOCK)).as_uvec2(), cell.rem_euclid(IVec2::splat(BLOCK)));
        let rows =
            self.open.get((block.y as usize).saturating_mul(self.columns as usize).saturating_add(block.x as usize));
        block.x < self.columns && rows.is_some_and(|rows| rows[within.y as usize] >> within.x & 1 == 1)
    }

    /// Makes the ground that was compared the last step's.
    pub fn accept(&mut self, ground: Ground, hash: u64) -> Result {
        self.open_digest.forget(0);
        self.kind = match ground {
            Ground::Open => GroundKind::Open,
            Ground::Grid(..) => GroundKind::Grid,
            Ground::Mesh(_) => GroundKind::Mesh,
        };
        if let Ground::Grid(grid, _) = ground {
            let count = self.parts.hashes.len();
            let is_local = !self.boxes.is_empty() && self.open.len() == count;
            self.open.try_resize(count, [0; _])?;
            for index in 0..if is_local { self.dirty.len() } else { count } {
                let block = if is_local { self.dirty[index] } else { index as u32 };
                let rows = &mut self.open[block as usize];
                *rows = [0; _];
                for (bits, row) in rows.iter_mut().zip(block_rows(grid, block)) {
                    *bits = row.iter().rev().fold(0, |bits, &byte| 2 * bits + u32::from(byte != 0));
                }
            }
            self.columns = blocks_of(grid).x as u32;
        } else {
            self.open.clear();
            self.columns = 0;
        }
        self.hash = hash;
        Ok(())
    }
}
