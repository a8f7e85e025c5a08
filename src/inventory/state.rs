//! An inventory's state: its catalogue, slots and limit. The events of the last change are copied, but not hashed.

use super::{Catalog, Inventory, ItemKind, Stack};
use crate::Result;
use crate::batch::memory::{collected, reserve_for};
use crate::save::{Body, Format, List};
use crate::state::{Extent, State, Stores, Writer, contract, digest, kept_by_cloning, kind, mix, record};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"INVS", name: "inventory" };

/// The catalogue's kinds, field by field, and the inventory's own save.
#[derive(Serialize, Deserialize)]
struct WithCatalogV1<'a>(List<[u32; 6]>, &'a [u8]);

impl<'a> Body<'a> for WithCatalogV1<'a> {}

record! { struct Limits { width: u32, max_weight: u64 } }
record! { struct StoredStack for Stack { item: u32, count: u32, value: u64 } }
record! { struct StoredKind for ItemKind { id: u32, item_type: u32, rarity: u32, price: u32, stack_size: u32, weight: u32 } }

kind!(Inventory, FORMAT => unpack Inventory::unpack);
contract!(Inventory: hash);

impl Inventory {
    /// Becomes the same as another, and shares its catalogue. It allocates nothing once it has been as large.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        let Self { catalog, width, slots, slot_types, weight, max_weight, events, misfits } = source;
        reserve_for(&mut self.slots, slots)?;
        reserve_for(&mut self.slot_types, slot_types)?;
        reserve_for(&mut self.events, events)?;
        reserve_for(&mut self.misfits, misfits)?;
        self.slots.clone_from(slots);
        self.slot_types.clone_from(slot_types);
        self.events.clone_from(events);
        self.misfits.clone_from(misfits);
        (self.catalog, self.width, self.weight, self.max_weight) = (catalog.clone(), *width, *weight, *max_weight);
        Ok(())
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        let WithCatalogV1(List(kinds), saved) = FORMAT.read(bytes)?;
        let kinds = collected(kinds.into_iter().map(|words| bytemuck::must_cast::<_, StoredKind>(words).get()))?;
        Self::load(&Catalog::new(&kinds).map_err(|error| FORMAT.blame(error))?, saved)
    }
}

impl State for Inventory {
    kept_by_cloning!(|own| Self::new(&own.catalog, 1, 1));

    fn extent(&self) -> Extent {
        Extent::Cells(self.width, self.slots.len() as u32 / self.width)
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let &Self { ref catalog, width, ref slots, ref slot_types, max_weight, ref events, ref misfits, weight: _ } =
            self;
        out.summary("catalogue", catalog.digest(), &|out| {
            out.set("item kind", &mut catalog.kinds().iter().copied().map(StoredKind::of))
        })?;
        out.one("inventory", Limits { width, max_weight })?;
        out.rows("slot", slots.iter().copied().map(StoredStack::of))?;
        out.table("types of slot", slot_types)?;
        out.notes(&|out| out.one("events", mix(digest(events), digest(misfits))))
    }

    fn pack(&self) -> Result<Vec<u8>> {
        let kinds = self.catalog.kinds().iter().map(|kind| bytemuck::must_cast::<_, [u32; 6]>(StoredKind::of(*kind)));
        FORMAT.write(&WithCatalogV1(List::of(kinds)?, &self.save()?))
    }
}
