//! The exports of `src/ffi`, and the two things that a C host has but a web page lacks: memory for its own arrays,
//! and somewhere for a panic's message to go.

use std::alloc::{Layout, alloc_zeroed, dealloc};

#[global_allocator]
static ALLOCATOR: igra::batch::Allocator = igra::batch::Allocator;

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
unsafe extern "C" {
    safe fn on_panic(text: *const u8, length: usize);
}

/// A panic cannot unwind here. It traps, and so its message has to leave first.
#[unsafe(no_mangle)]
pub extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        on_panic(text.as_ptr(), text.len());
    }));
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), 16).ok()
}

/// Returns zeroed bytes, or null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn allocate(size: usize) -> *mut u8 {
    // SAFETY: the layout's size is not zero.
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) })
}

/// Frees a block.
///
/// # Safety
/// `block` must have come from [`allocate`] with this `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deallocate(block: *mut u8, size: usize) {
    // SAFETY: the block was allocated with this layout, which was therefore valid.
    unsafe { dealloc(block, layout(size).unwrap_unchecked()) }
}
