//! A graph's state is its edges and positions. Where the same nodes are joined, restoring it is an edit.

use super::{Edge, Graph, GraphOptions, PAGE};
use crate::Result;
use crate::batch::memory::{TryVec, boxed_with};
use crate::state::{Extent, Kind, PageDigests, Reader, Record, State, Stores, Style, Writer};
use crate::state::{contract, digest_of, kind, mix, record, require, term};
use glam::Vec3;

record! { struct Setting { nodes: u32, edges: u32, is_directed: u32 } }
record! { struct StoredEdge for Edge { from: u32, to: u32, weight: f32 } }

kind!(Graph, b"GRPS", "graph", blank Graph::new(0, &[], &GraphOptions::default()));
contract!(Graph: hash, copy_from);

impl Edge {
    pub(super) fn term(&self, index: u32) -> u64 {
        term(u64::from(self.from) << 32 | u64::from(self.to), u64::from(index) << 32 | u64::from(self.weight.to_bits()))
    }
}

fn describe_pages<T: bytemuck::Pod, Stored: Record>(
    out: &mut Writer,
    name: &'static str,
    known: &PageDigests,
    items: &[T],
) -> Result {
    out.pages::<Stored>((name, Style::Rows(PAGE)), (known, 0), items.len().div_ceil(PAGE), |page, rows| {
        rows.slice(bytemuck::cast_slice(&items[page * PAGE..items.len().min((page + 1) * PAGE)]))
    })
}

/// A whole table, with an object's own items on the pages that are the same.
fn merged<Stored: Record + Stores<T>, T: Copy>(
    from: &mut Reader,
    known: &mut PageDigests,
    own: &[T],
) -> Result<Vec<T>> {
    let (mut items, mut next, pages) = (Vec::new(), 0, from.peek().lists::<Stored>()?.len());
    let catch_up = |items: &mut Vec<T>, page: usize| {
        let same = own.iter().take(page * PAGE).skip(items.len());
        same.into_iter().try_for_each(|item| items.try_push(*item))
    };
    from.pages::<Stored>((known, 0), pages, |page, rows| {
        catch_up(&mut items, page)?;
        next = page + 1;
        rows.iter().try_for_each(|row| items.try_push(row.get()))
    })?;
    catch_up(&mut items, if next < pages { pages } else { 0 }).map(|()| items)
}

impl Graph {
    fn setting(&self) -> Setting {
        Setting { nodes: self.node_count(), edges: self.edges.len() as u32, is_directed: self.is_directed().into() }
    }

    /// Equal for graphs that are, and always up to date.
    pub(super) fn content(&self) -> u64 {
        let shape = u64::from(self.node_count()) << 1 | u64::from(self.is_directed());
        mix(mix(shape, self.sums[1]), self.sums[0])
    }

    fn has_same_ends(&mut self, setting: Setting, mut from: Reader) -> Result<bool> {
        if digest_of(setting) != digest_of(self.setting()) {
            return Ok(false);
        }
        let (mut is_same, edges) = (true, &self.edges);
        from.pages::<StoredEdge>((&mut self.pages[0], 0), edges.len().div_ceil(PAGE), |page, rows| {
            is_same &=
                edges[page * PAGE..].iter().zip(rows.iter()).all(|(own, row)| (own.from, own.to) == (row.from, row.to));
            Ok(())
        })?;
        Ok(is_same)
    }

    fn restore_in_place(&mut self, from: &mut Reader) -> Result {
        let mut ahead = from.peek();
        ahead.rows::<StoredEdge>()?;
        let count = if ahead.lists::<Vec3>()?.len() == 0 { 0 } else { self.node_count() as usize };
        self.positions.try_reserve(count.saturating_sub(self.positions.len()))?;
        let mut known = std::mem::take(&mut self.pages[0]);
        from.pages::<StoredEdge>((&mut known, 0), self.edges.len().div_ceil(PAGE), |page, rows| {
            self.put_weights(&mut ((page * PAGE) as u32..).zip(rows.iter().map(|row| row.weight)));
            Ok(())
        })?;
        self.pages[0] = known;
        let mut has_moved = count != self.positions.len();
        self.positions.resize(count, Vec3::ZERO);
        from.pages::<Vec3>((&mut self.pages[1], 0), count.div_ceil(PAGE), |page, rows| {
            self.positions[page * PAGE..].iter_mut().zip(rows.iter()).for_each(|(own, position)| *own = position);
            has_moved = true;
            Ok(())
        })?;
        if has_moved {
            self.follow_positions();
        }
        let content = self.content();
        self.changes.restore(from, content)
    }
}

impl State for Graph {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn extent(&self) -> Extent {
        Extent::Nodes(self.node_count())
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { edges, positions, changes, pages, sums: _, outgoing: _, incoming: _, weights: _ } = self;
        out.one("graph", self.setting())?;
        describe_pages::<_, StoredEdge>(out, "edge", &pages[0], edges)?;
        describe_pages::<_, Vec3>(out, "position", &pages[1], positions)?;
        changes.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        if !from.commits() {
            return Ok(());
        }
        let setting: Setting = from.one()?;
        if self.has_same_ends(setting, from.peek())? {
            return self.restore_in_place(from);
        }
        let from = &mut from.peek();
        let edges = merged::<StoredEdge, Edge>(from, &mut self.pages[0], &self.edges)?;
        let positions = merged::<Vec3, Vec3>(from, &mut self.pages[1], &self.positions)?;
        require(edges.len() == setting.edges as usize, "the number of edges")?;
        let options = GraphOptions { directed: setting.is_directed.get(), ..GraphOptions::default() };
        let mut graph = boxed_with(|| Self::new(setting.nodes, &edges, &options))?;
        graph.set_positions(&positions)?;
        let content = graph.content();
        from.both_passes(&mut |from| graph.changes.restore(from, content))?;
        std::mem::swap(self, &mut graph);
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        self.changes.check(|edge| (edge as usize) < self.edges.len())
    }
}
