//! Groups polygons into tiles by median splits, and writes each tile's floor and cells.

use super::merge::Merged;
use super::weld::Connection;
use super::{NavMeshOptions, Triangle, ends};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::sort::CompactSort;
use crate::collision::bvh::{Bvh, Item, Leaves};
use crate::geometry::{Aabb, GridPlane};
use crate::navmesh::cells::{CellId, Cells, Overlap, uncarved};
use crate::navmesh::floor::{Floor, Polygon};
use crate::navmesh::level::{AgentSize, Level};
use crate::navmesh::plan::rounding;
use crate::navmesh::tiling::Tiling;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

const MOST_POLYGONS: usize = 40;

/// A polygon's triangles, as a range of the sorted ones, its middle, and the ground that it covers.
type Group = (Range<usize>, Vec3, f64);

pub fn level(
    triangles: &[Triangle],
    connections: &[Connection],
    merged: &Merged,
    most_cover: f64,
    options: &NavMeshOptions,
) -> Result<Level> {
    let mut sorted = crate::geometry::union_find::singletons(triangles.len())?;
    sorted.sort_compact_by_key(|&triangle| (merged.polygons[triangle as usize], triangle));
    let mut groups = Vec::<Group>::new();
    for members in sorted.chunk_by(|&a, &b| merged.polygons[a as usize] == merged.polygons[b as usize]) {
        let (start, corners) =
            (groups.last().map_or(0, |last| last.0.end), |index: &u32| triangles[*index as usize].corners);
        let middle = Aabb::from_points(members.iter().flat_map(corners)).center();
        let cover = members.iter().map(|&index| triangles[index as usize].cover()).sum();
        groups.try_push((start..start + members.len(), middle, cover))?;
    }
    let tiles = split(&mut groups, 2.0 * most_cover)?;

    // Where each edge of a ring ends up, and which edge each corner of a floor came from.
    let (mut places, mut sources) = (filled((CellId::WALL, 0), merged.next.len())?, Vec::new());
    let (mut floors, mut boxes, mut items) = (Vec::new(), Vec::new(), Vec::new());
    for (tile, range) in tiles.into_iter().enumerate() {
        let mut floor = Floor::default();
        for (polygon, (members, ..)) in groups[range].iter().enumerate() {
            let (members, first_vertex) = (&sorted[members.clone()], floor.vertices.len());
            let (corners, detail) = (floor.corners.len() as u16, floor.triangles.len() as u16);
            let edges = members.iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
            let first = edges.into_iter().find(|&edge| !merged.is_inner[edge as usize]).expect("a polygon has a ring");
            let ring = std::iter::successors(Some(first), |&edge| {
                Some(merged.next[edge as usize]).filter(|&next| next != first)
            });
            for (place, edge) in (0..).zip(ring) {
                places[edge as usize] = (CellId::new(tile, polygon), place);
                sources.try_push(edge)?;
                floor.corners.push(floor.vertices.len() as u16);
                floor.vertices.push(ends(triangles, edge)[0]);
            }
            for triangle in members.iter().map(|&index| &triangles[index as usize]) {
                let find = |corner| floor.vertices[first_vertex..].iter().position(|vertex| *vertex == corner);
                floor.triangles.push(
                    triangle.corners.map(|corner| (first_vertex + find(corner).expect("it is on the ring")) as u16),
                );
                floor.ids.push(triangle.id);
            }
            let (corners, triangle_range) = (corners..floor.corners.len() as u16, detail..floor.triangles.len() as u16);
            floor.polygons.push(Polygon {
                corners,
                triangles: triangle_range,
                area: triangles[members[0] as usize].area,
            });
        }
        let bounds = Aabb::from_points(floor.vertices.iter().copied());
        items.try_push(Item::new(bounds, tile as u32))?;
        boxes.try_push(bounds)?;
        floors.try_push(floor)?;
    }

    let mut tree = Bvh::default();
    tree.build(&mut items, Leaves::Single)?;
    // In 2D the floor runs through the middle of each obstacle, so none is low enough to step over.
    let low = if options.plane == GridPlane::Xy { 0.0 } else { options.step_height.min(options.height) };
    let agent = AgentSize { radius: options.radius, low, high: options.height };
    let mut level = Level::new(options.plane, agent, options.weld_distance, Tiling::Tree(tree, boxes))?;
    let (mut sources, mut overlaps) = (sources.into_iter(), Vec::new());
    for (tile, floor) in floors.into_iter().enumerate() {
        let (mut cells, least) = (Cells::default(), options.weld_distance + rounding(&level.tiling.bounds_of(tile)));
        for polygon in 0..floor.polygons.len() {
            let first_side = cells.sides.len();
            for ((edge, ends), source) in floor.edges(polygon).enumerate().zip(&mut sources) {
                overlaps.clear();
                let own = &connections[connections.partition_point(|connection| connection.edge < source)..];
                for connection in own.iter().take_while(|connection| connection.edge == source) {
                    let ([from, to], (across, across_edge)) = (connection.stretch, places[connection.other as usize]);
                    if across != CellId::new(tile, polygon) {
                        overlaps.try_push(Overlap { from, to, across, across_edge })?;
                    }
                }
                cells.push_edge(ends, edge, &mut overlaps, least)?;
            }
            cells.push_cell(uncarved(&floor, polygon), first_side)?;
        }
        level.count_users(floor.areas(), 1);
        (level.tiles[tile].joined, level.tiles[tile].floor) = (Arc::new(cells.finish(tile)?), Arc::new(floor));
    }
    Ok(level)
}

/// Reorders the groups, and returns each tile's range of them.
fn split(groups: &mut [Group], most_cover: f64) -> Result<Vec<Range<usize>>> {
    let (mut pending, mut tiles) = (Vec::from_iter((!groups.is_empty()).then_some(0..groups.len())), Vec::new());
    while let Some(range) = pending.pop() {
        let own = &mut groups[range.clone()];
        if own.len() <= MOST_POLYGONS {
            own.sort_compact_by_key(|group| group.0.start);
        }
        if own.len() == 1 || (own.len() <= MOST_POLYGONS && own.iter().map(|group| group.2).sum::<f64>() <= most_cover)
        {
            tiles.try_push(range)?;
            continue;
        }
        let (axis, half) =
            (Aabb::from_points(own.iter().map(|group| group.1)).half_extents().max_position(), own.len() / 2);
        own.select_nth_unstable_by(half, |a, b| a.1[axis].total_cmp(&b.1[axis]).then(a.0.start.cmp(&b.0.start)));
        pending.extend([range.start + half..range.end, range.start..range.start + half]);
    }
    Ok(tiles)
}
