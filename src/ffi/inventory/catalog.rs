//! Catalogues of item kinds.

use super::types::*;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::inventory::{Catalog, ItemKind};
use bytemuck::{Pod, Zeroable};

/// A fixed set of item kinds. Their names, descriptions and icons stay with the host.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraItemCatalog {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraItemCatalog => Catalog);

/// Copies the kinds, whose ids must all differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_item_catalog_create(
    kinds: *const IgraItemKind,
    count: u32,
    out: *mut IgraItemCatalog,
) -> IgraStatus {
    // SAFETY: the caller lends `kinds` to read, and `out` to write.
    guard("igra_item_catalog_create", move || unsafe {
        check_limit("count", count, IGRA_MAX_ITEM_KINDS)?;
        let (kinds, out) = (args::slice("kinds", kinds, count as usize)?, args::output("out", out)?);
        out.write(IgraItemCatalog::new(Catalog::new(kinds)?)?)
    })
}

/// Gives the kind with an id. If there is none, `*found` is 0 and `*kind` is zeroed. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_item_catalog_find(
    catalog: IgraItemCatalog,
    item: u32,
    kind: *mut IgraItemKind,
    found: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `kind` and `found` to write.
    guard("igra_item_catalog_find", move || unsafe {
        let known = catalog.read("catalog")?.find(item);
        let (kind, found) = (args::output("kind", kind)?, args::output("found", found)?);
        kind.write(known.unwrap_or_else(ItemKind::zeroed))?;
        found.write(u32::from(known.is_some()))
    })
}

/// Writes every kind, by rising id. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_item_catalog_kinds(
    catalog: IgraItemCatalog,
    kinds: *mut IgraItemKind,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `kinds` and `needed` to write.
    guard("igra_item_catalog_kinds", move || unsafe {
        let catalog = catalog.read("catalog")?;
        args::out_buffer("kinds", kinds, capacity, needed)?.copy_from(catalog.kinds())
    })
}

/// Frees the catalogue. Its inventories keep the kinds alive.
#[unsafe(no_mangle)]
pub extern "C" fn igra_item_catalog_destroy(catalog: IgraItemCatalog) -> IgraStatus {
    guard("igra_item_catalog_destroy", move || catalog.destroy("catalog"))
}
