//! What lies round a place: random points, and all within a cost.

use super::paths::SEARCHES;
use super::places::NavPlace;
use super::points::{fraction, random_in};
use super::{FLOODS, NavPathOptions};
use crate::batch::Output;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::sort::CompactSort;
use crate::geometry::check_not_negative;
use crate::navmesh::NavMesh;
use crate::navmesh::plan::flat;
use crate::random::Random;
use crate::{Outcome, Result};
use bytemuck::{Pod, Zeroable};
use glam::DVec2;

/// After this many draws in vain, a random point is the centre itself.
const MOST_DRAWS: usize = 256;

/// A polygon that can be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavReach {
    /// Its reference.
    pub polygon: u64,
    /// Of the path to its nearest point.
    pub cost: f32,
    /// Its area.
    pub area: u32,
}

impl NavMesh {
    /// Points spread evenly over the floor that can be walked to from a place without leaving a circle round it.
    /// The radius may be infinite.
    pub fn random_points_near(
        &self,
        centre: &NavPlace,
        radius: f32,
        options: &NavPathOptions,
        random: &mut Random,
        places: &mut (impl Output<NavPlace> + ?Sized),
    ) -> Result {
        static SUMS: Scratch<Vec<f64>> = Scratch::new();
        check_not_negative("radius", radius)?;
        self.query(options, |query| {
            FLOODS.with(|flood| {
                let centre = match query.position(centre, flood)? {
                    Ok(centre) => centre,
                    Err(outcome) => {
                        places.set_each(std::iter::repeat(NavPlace::failed(outcome)));
                        return Ok(());
                    }
                };
                let (view, middle, radius) = (query.view, flat(centre.point), f64::from(radius));
                view.flood_circle(centre, radius, query.open, flood, |_, _, _| radius)?;
                // A cell is drawn from as a whole, or through the circle's square if that is smaller.
                let square = 4.0 * radius * radius;
                SUMS.with(|sums| {
                    sums.clear();
                    for &cell in &flood.cells {
                        sums.try_push(sums.last().unwrap_or(&0.0) + f64::from(view.cell(cell).surface).min(square))?;
                    }
                    for place in places.room() {
                        let mut draws = (0..MOST_DRAWS).filter_map(|_| {
                            let mark = fraction(random) * sums[sums.len() - 1];
                            let cell = flood.cells[sums.partition_point(|&sum| sum <= mark).min(sums.len() - 1)];
                            let found = if f64::from(view.cell(cell).surface) <= square {
                                random_in(view, cell, random, flood)
                            } else {
                                let point =
                                    middle + (DVec2::new(fraction(random), fraction(random)) * 2.0 - 1.0) * radius;
                                Some(view.closest(cell, point))
                                    .filter(|found| flat(found.point) == point.as_vec2().as_dvec2())?
                            };
                            (flat(found.point).distance(middle) <= radius).then_some(found)
                        });
                        place.set(query.place(draws.next().unwrap_or(centre)));
                    }
                    Ok(())
                })
            })
        })
    }

    /// The polygons that can be reached from a place within a cost, links included, cheapest first. Writes as many as
    /// fit, and returns how many there are. There are none if the place is off the mesh.
    pub fn reachable(
        &self,
        start: &NavPlace,
        max_cost: f32,
        options: &NavPathOptions,
        reached: &mut (impl Output<NavReach> + ?Sized),
    ) -> Result<usize> {
        check_not_negative("max_cost", max_cost)?;
        self.query(options, |query| {
            SEARCHES.with(|own| {
                let Ok(start) = query.position(start, &mut own.flood)? else { return Ok(0) };
                own.search.start(&query, start, std::iter::empty(), max_cost)?;
                let outcome = own.search.advance(&query, &mut { u64::MAX })?;
                debug_assert_eq!(outcome, Outcome::NONE);
                own.search.reached.sort_compact_by_key(|(cell, cost)| (cost.to_bits(), *cell));
                reached.set_each(own.search.reached.iter().map(|&(cell, cost)| NavReach {
                    polygon: query.reference(cell),
                    cost,
                    area: query.view.cell(cell).area.into(),
                }));
                Ok(own.search.reached.len())
            })
        })
    }
}
