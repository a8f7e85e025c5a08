//! Igra as a Godot 4 extension. It holds no rules: it converts types, and connects objects to a scene.
//!
//! The classes that come in 2D and 3D are written once, in `twins`, which `d2` and `d3` each compile with their own
//! types. The comments on classes and their members are the editor's help.

#[macro_use]
mod classes;
mod convert;
mod d2;
mod d3;
mod dynamic;
mod level;
mod objects;
mod report;
mod solid;

use godot::prelude::*;

/// With this allocator, batches run on Igra's own pool, which can be joined before the library is unloaded.
#[global_allocator]
static ALLOCATOR: igra::batch::Allocator = igra::batch::Allocator;

struct Extension;

// SAFETY: the classes are safe Rust, and the binding locks an object against calls from other threads.
#[gdextension(entry_symbol = igra_godot_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            igra::batch::shutdown();
        }
    }
}
