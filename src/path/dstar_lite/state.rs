//! A planner's state. Its finished paths depend on the map alone, but the nodes that the next takes on all of it.

use super::heap::Entry;
use super::{Costs, DStarLite, PAGE};
use crate::Result;
use crate::path::cost::{Cost, UNREACHED};
use crate::state::{Reader, Style, Writer, record, require};

record! { struct Plan { nodes: u32, start: u32, goal: u32, key_modifier: Cost } }
record! {
    /// Each is one more than the cost, and 0 where there is none, which a save holds in a byte.
    struct StoredCosts { g: Cost, rhs: Cost }
}
record! { struct StoredEntry { index: u32, node: u32, key: [Cost; 2] } }

impl DStarLite {
    pub fn describe(&self, out: &mut Writer) -> Result {
        let &Self {
            ref costs,
            ref heap,
            start,
            goal,
            key_modifier,
            ref pages,
            steps: _,
            route: _,
            least_changed: _,
            is_restored: _,
        } = self;
        out.one("plan", Plan { nodes: costs.len() as u32, start, goal, key_modifier })?;
        let stored = |cost| if cost == UNREACHED { 0 } else { cost + 1 };
        out.pages(
            ("node", Style::Rows(PAGE)),
            (pages, costs.len() as u64),
            costs.len().div_ceil(PAGE),
            |page, rows| {
                let page = &costs[page * PAGE..costs.len().min((page + 1) * PAGE)];
                rows.rows(page.iter().map(|costs| StoredCosts { g: stored(costs.g), rhs: stored(costs.rhs) }))
            },
        )?;
        let entry = |&Entry { key, node, index }: &Entry| StoredEntry { index, node, key: key.into() };
        out.set("queued node", &mut heap.entries().iter().map(entry))
    }

    pub fn restore(&mut self, from: &mut Reader) -> Result {
        let Plan { nodes, start, goal, key_modifier } = from.one()?;
        let (count, commits, costs) = (nodes as usize, from.commits(), &mut self.costs);
        if commits {
            costs.resize(count, Costs { g: UNREACHED, rhs: UNREACHED });
        }
        let cost = |stored: Cost| stored.wrapping_sub(1).min(UNREACHED);
        from.pages::<StoredCosts>((&mut self.pages, nodes.into()), count.div_ceil(PAGE), |page, rows| {
            if commits {
                let stored = rows.iter().map(|stored| Costs { g: cost(stored.g), rhs: cost(stored.rhs) });
                costs[page * PAGE..].iter_mut().zip(stored).for_each(|(own, stored)| *own = stored);
            }
            require(rows.len() == PAGE.min(count - page * PAGE), "a page of nodes")
        })?;
        let entries = from.rows::<StoredEntry>()?;
        if !commits {
            require(entries.iter().all(|entry| entry.index < nodes), "a queued node")?;
            costs.try_reserve(count.saturating_sub(costs.len()))?;
            return self.heap.reserve(count, entries.len());
        }
        (self.start, self.goal, self.key_modifier, self.is_restored) = (start, goal, key_modifier, true);
        self.route.clear();
        self.heap.reset(count)?;
        entries
            .iter()
            .try_for_each(|StoredEntry { index, node, key }| self.heap.set(Entry { key: key.into(), node, index }))
    }
}
