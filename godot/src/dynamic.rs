//! Calls by name, for the engine's classes that are not bound. The library then also loads in a build of Godot that
//! leaves some of them out.

use godot::classes::ClassDb;
use godot::prelude::*;

pub trait Dynamic {
    fn object(&self) -> Gd<Object>;

    fn ask<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> T {
        self.object().call(method, arguments).to()
    }

    fn tell(&self, method: &str, arguments: &[Variant]) {
        self.object().call(method, arguments);
    }

    fn read<T: FromGodot>(&self, property: &str) -> T {
        self.object().get(property).to()
    }

    fn write(&self, property: &str, value: impl ToGodot) {
        self.object().set(property, &value.to_variant());
    }

    fn is_a(&self, class: &str) -> bool {
        self.object().is_class(class)
    }
}

impl<T: Inherits<Object>> Dynamic for Gd<T> {
    fn object(&self) -> Gd<Object> {
        self.clone().upcast()
    }
}

pub fn instantiate<T: GodotClass>(class: &str) -> Gd<T> {
    ClassDb::singleton().instantiate(class).to()
}
