//! Errors go to Godot's log, under the name of the method or the node.

use anyhow::Result;
use godot::classes::Engine;
use godot::prelude::*;
use igra::batch::DefaultFloatMode;
use std::fmt::Display;

/// The body of a method that scripts call.
pub trait Guard: GodotClass {
    fn attempt<T>(method: &str, body: impl FnOnce() -> Result<T>) -> Option<T> {
        let _mode = DefaultFloatMode::enter();
        body().inspect_err(|error| godot_error!("{}.{method}: {error:#}", Self::class_id())).ok()
    }

    /// A failed call returns an empty value.
    fn guard<T: Default>(method: &str, body: impl FnOnce() -> Result<T>) -> T {
        Self::attempt(method, body).unwrap_or_default()
    }
}

impl<Class: GodotClass> Guard for Class {}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// The editor shows configuration warnings instead, since a scene is often half made there.
pub fn blame(node: &Gd<Node>, error: impl Display) {
    if !is_editor() {
        let name = if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() };
        godot_error!("{} {name}: {error:#}", node.get_class());
    }
}

/// What is wrong with a node that works in every frame. It is logged once.
#[derive(Default)]
pub struct Problem(pub Option<String>);

impl Problem {
    pub fn note<T>(&mut self, node: &Gd<Node>, result: Result<T>) -> Option<T> {
        let message = result.as_ref().err().map(|error| format!("{error:#}"));
        if let Some(new) = message.as_ref().filter(|_| message != self.0) {
            blame(node, new);
        }
        self.0 = message;
        result.ok()
    }
}
