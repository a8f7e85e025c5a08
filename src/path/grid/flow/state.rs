//! A flow field's state: its request, and each of its planes.

use super::FlowField;
use super::plane::Plane;
use crate::Result;
use crate::batch::memory::{boxed_with, collected};
use crate::geometry::set_bits;
use crate::path::grid::lattice::StoredLattice;
use crate::path::grid::layout::StoredLayout;
use crate::path::grid::options::KeptOptions;
use crate::state::{Kind, Reader, State, Stores, Writer, contract, digest_of, kind, record, require};
use glam::IVec2;

record! {
    /// The sizes are bits from size 1.
    struct Outline { lattice: StoredLattice, sizes: u32 }
}
record! { struct Request { layout: StoredLayout, other_sizes: u32, main: u32 } }

kind!(FlowField, b"FLOW", "flow field", blank Ok(FlowField::default()));
contract!(FlowField: hash, copy_from, save);

impl FlowField {
    fn outline(&self) -> Outline {
        let sizes = self.planes.iter().fold(0, |sizes, plane| sizes | 1 << (plane.size - 1));
        Outline { lattice: StoredLattice::of(&self.lattice), sizes }
    }

    fn restore_planes(&mut self, from: &mut Reader) -> Result {
        let (Request { layout, other_sizes, main }, outline) = (from.one()?, digest_of(self.outline()));
        if from.commits() {
            (self.layout, self.other_sizes, self.main, self.nodes) = (layout.get(), other_sizes, main as usize, 0);
        }
        from.fill::<IVec2, _>(&mut self.goals)?;
        self.options.restore(from)?;
        self.planes.iter_mut().try_for_each(|plane| plane.restore(from, &self.lattice, outline))
    }
}

impl State for FlowField {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let &Self { ref lattice, layout, ref goals, ref options, other_sizes, ref planes, main, nodes: _ } = self;
        out.one("field", self.outline())?;
        out.one("field", Request { layout: Stores::of(layout), other_sizes, main: main as u32 })?;
        out.table("goals", goals)?;
        KeptOptions::describe(&options.get(), out)?;
        planes.iter().try_for_each(|plane| plane.describe(out, lattice, digest_of(self.outline())))
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        let outline: Outline = from.one()?;
        if digest_of(outline) == digest_of(self.outline()) {
            return self.restore_planes(from);
        }
        if from.commits() {
            let (mut field, sizes) = (boxed_with(|| Ok(Self::default()))?, set_bits(outline.sizes));
            (field.lattice, field.planes) =
                (outline.lattice.checked()?, collected(sizes.map(|bit| Plane::new(bit as u32 + 1)))?);
            from.both_passes(&mut |from| field.restore_planes(from))?;
            std::mem::swap(self, &mut field);
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Result {
        self.layout.check()?;
        require(self.main < self.planes.len().max(1), "the field's size of unit")?;
        self.planes.iter().try_for_each(Plane::check)
    }
}
