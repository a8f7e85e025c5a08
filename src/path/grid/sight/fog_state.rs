//! A fog's state is what its save holds. Restoring it takes back and adds the views that differ, as an update would.

use super::fog::{Fog, Watcher, words_for};
use super::viewer::{SightOptions, Viewer};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::path::changes::Version;
use crate::path::grid::Grid;
use crate::path::grid::lattice::{CornerRule, Lattice, Neighbors};
use crate::state::{Extent, Kind, Reader, Rows, State, Stores, Writer, contract, digest_of, kind, record, require};
use glam::{IVec2, Vec2};

record! { struct Outline { width: u32, height: u32, is_hex: u32, teams: u32 } }
record! { struct StoredOptions { opaque: [u8; 256], use_heights: u32, eye_height: f32 } }
record! {
    struct StoredViewer for Viewer { cell: IVec2, radius: u32, team: u32, facing: Vec2, half_angle: f32, elevation: f32 }
}

kind!(Fog, b"FOGS", "fog", blank Outline { width: 1, height: 1, is_hex: 0, teams: 1 }.fog());
contract!(Fog: hash, copy_from);

impl Outline {
    fn fog(self) -> Result<Fog> {
        Grid::cell_count(self.width, self.height)?;
        let neighbors = if self.is_hex.get() { Neighbors::Hex } else { Neighbors::Eight };
        Fog::over(
            Lattice::new(self.width, self.height, neighbors, CornerRule::default()),
            self.teams,
            &SightOptions::default(),
        )
    }
}

impl Fog {
    fn outline(&self) -> Outline {
        Outline {
            width: self.width(),
            height: self.height(),
            is_hex: self.lattice.is_hex().into(),
            teams: self.team_count(),
        }
    }

    fn restore_views(&mut self, from: &mut Reader) -> Result {
        let (StoredOptions { opaque, use_heights, eye_height }, viewers) = (from.one()?, from.rows::<StoredViewer>()?);
        let options = SightOptions { opaque: opaque.map(Stores::get), use_heights: use_heights.get(), eye_height };
        let (views, explored, seen) = (from.lists::<u64>()?, from.lists::<u64>()?, Version::read(from)?);
        let (viewers, cells) = (viewers.iter().map(StoredViewer::get), self.lattice.bounds().area());
        if !from.commits() {
            options.check()?;
            let is_whole = |bits: Rows<u64>| {
                bits.len() as u64 == cells.div_ceil(64)
                    && bits.iter().next_back().is_some_and(|last| last >> 1 >> ((cells - 1) % 64) == 0)
            };
            require(explored.len() == self.teams.len() && explored.clone().all(is_whole), "what a team has explored")?;
            self.make_room(viewers.clone())?;
            let sizes = viewers.map(|viewer| words_for(viewer.window(&self.lattice)));
            require(sizes.eq(views.clone().map(|view| view.len())), "a view")?;
            return self.reserve_views(views);
        }
        let Self { lattice, teams, watchers, spare_views, .. } = self;
        let is_same = |watcher: &Watcher, (viewer, view): (Viewer, Rows<u64>)| {
            bytemuck::bytes_of(&watcher.viewer) == bytemuck::bytes_of(&viewer)
                && bytemuck::cast_slice(&watcher.seen) as &[u8] == view.bytes()
        };
        let (count, mut wanted) = (views.len(), viewers.clone().zip(views.clone()));
        for watcher in watchers.iter_mut() {
            watcher.is_stale = !wanted.next().is_some_and(|wanted| is_same(watcher, wanted));
            if watcher.is_stale {
                watcher.count(lattice, teams, false);
            }
        }
        spare_views.extend(watchers.drain(count.min(watchers.len())..).rev().map(|watcher| watcher.seen));
        watchers.resize_with(count, || Watcher {
            viewer: Viewer::default(),
            seen: spare_views.pop().unwrap_or_default(),
            is_stale: true,
        });
        for (watcher, (viewer, view)) in
            watchers.iter_mut().zip(viewers.zip(views)).filter(|(watcher, _)| watcher.is_stale)
        {
            watcher.viewer = viewer;
            view.fill(true, &mut watcher.seen)?;
            watcher.count(lattice, teams, true);
        }
        teams.iter_mut().zip(explored).try_for_each(|(team, bits)| bits.fill(true, &mut team.explored))?;
        (self.options, self.seen) = (options, seen);
        Ok(())
    }

    fn reserve_views<'a>(&mut self, views: impl ExactSizeIterator<Item = Rows<'a, u64>>) -> Result {
        let (count, own) = (views.len(), self.watchers.len());
        self.watchers.try_reserve(count.saturating_sub(own))?;
        self.spare_views.try_resize(self.spare_views.len().max(count.saturating_sub(own)), Vec::new())?;
        self.spare_views.try_reserve(own.saturating_sub(count))?;
        let memory = self.watchers.iter_mut().map(|watcher| &mut watcher.seen).chain(self.spare_views.iter_mut().rev());
        memory.zip(views).try_for_each(|(seen, view)| view.fill(false, seen))
    }
}

impl State for Fog {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn extent(&self) -> Extent {
        Extent::Cells(self.width(), self.height())
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { options, teams, watchers, seen, lattice: _, spare_views: _ } = self;
        let &SightOptions { opaque, use_heights, eye_height } = options;
        out.one("fog", self.outline())?;
        out.one(
            "options",
            StoredOptions { opaque: opaque.map(u8::from), use_heights: use_heights.into(), eye_height },
        )?;
        out.rows("viewer", watchers.iter().map(|watcher| StoredViewer::of(watcher.viewer)))?;
        out.lists("view of viewer", watchers.len(), |viewer, words| words.slice(&watchers[viewer].seen))?;
        out.lists("explored by team", teams.len(), |team, words| words.slice(&teams[team].explored))?;
        // It only spares viewers from looking again.
        out.notes(&|out| seen.describe(out))
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let outline: Outline = from.one()?;
        if digest_of(outline) == digest_of(self.outline()) {
            return self.restore_views(from);
        }
        if from.commits() {
            let mut fog = outline.fog()?;
            from.both_passes(&mut |from| fog.restore_views(from))?;
            *self = fog;
        }
        Ok(())
    }
}
