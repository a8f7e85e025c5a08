//! What tells one kind of unit's tables from another's: its size, its limits on steps, and which bytes it bars or finds
//! alike. The costs themselves do not, so most cost tables share their layer with others.

use crate::batch::sort::CompactSort;
use crate::path::grid::options::{PathOptions, TerrainCosts};
use crate::path::grid::terrain::Terrain;

/// The rank of the bytes that a unit cannot enter.
pub const BARRED: u8 = u8::MAX;

pub struct Kind {
    pub size: u32,
    /// The most that a step may rise and fall, if either matters.
    pub limits: Option<[f32; 2]>,
    /// Each byte's place among the distinct costs, from the cheapest.
    pub ranks: [u8; 256],
    /// The byte that stands for each rank, which for [`BARRED`] is 0.
    pub delegates: [u8; 256],
}

pub fn limits(terrain: &Terrain, options: &PathOptions) -> Option<[f32; 2]> {
    let limits = [options.max_climb, options.max_drop];
    (!terrain.heights.is_empty() && limits != [f32::INFINITY; 2]).then_some(limits)
}

/// Some bytes, from the cheapest to the costliest, after those that are barred.
pub fn by_cost<'a>(costs: &TerrainCosts, bytes: impl Iterator<Item = u8>, room: &'a mut [u8; 255]) -> &'a [u8] {
    let count = room.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count();
    room[..count].sort_compact_by_key(|&byte| (costs.of(byte), byte));
    &room[..count]
}

impl Kind {
    pub fn new(terrain: &Terrain, options: &PathOptions) -> Self {
        let (costs, limits, mut room) = (options.costs, limits(terrain, options), [0; _]);
        let mut kind = Self { size: options.unit_size, limits, ranks: [BARRED; 256], delegates: [0; 256] };
        let classes = by_cost(costs, 1..=255, &mut room).chunk_by(|&a, &b| costs.of(a) == costs.of(b));
        for (rank, class) in classes.filter(|class| costs.of(class[0]) != 0).enumerate() {
            kind.delegates[rank] = class[0];
            class.iter().for_each(|&byte| kind.ranks[usize::from(byte)] = rank as u8);
        }
        kind
    }

    /// Whether a layer of this kind is as good as the options' own, on a map that has only `grounds`, sorted by cost.
    pub fn serves(&self, terrain: &Terrain, options: &PathOptions, grounds: &[u8]) -> bool {
        let (cost, rank) = (|byte| options.costs.of(byte), |byte: u8| self.ranks[usize::from(byte)]);
        let delegate = |byte| self.delegates[usize::from(rank(byte))];
        let is_priced_right =
            |&byte: &u8| cost(delegate(byte)) == cost(byte) && (cost(byte) != 0 || delegate(byte) == 0);
        // Only a wide unit asks which of two grounds is the costlier.
        let is_in_order = |pair: &[u8]| match cost(pair[0]) == cost(pair[1]) {
            true => rank(pair[0]) == rank(pair[1]),
            false => self.size == 1 || cost(pair[0]) == 0 || rank(pair[0]) < rank(pair[1]),
        };
        (self.size, self.limits) == (options.unit_size, limits(terrain, options))
            && grounds.iter().all(is_priced_right)
            && grounds.windows(2).all(is_in_order)
    }
}
