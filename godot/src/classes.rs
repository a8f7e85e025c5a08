//! Declares a twin class for one dimension. The binding's macros need the names of a class and its base spelt out, so
//! aliases cannot do this.

macro_rules! declare_node {
    (
        $Name:ident $Base:ident $Interface:ident,
        [$($help:tt)*] $Struct:ident { $($fields:tt)* }
    ) => {
        $($help)*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base, rename = $Name)]
        pub struct $Struct {
            $($fields)*
            shown_warnings: Vec<String>,
            base: Base<$Base>,
        }

        impl scene::ShownWarnings for $Struct {
            fn shown_warnings(&mut self) -> &mut Vec<String> {
                &mut self.shown_warnings
            }
        }

        #[godot_api]
        impl $Interface for $Struct {
            fn on_notification(&mut self, what: Notification) {
                self.notified(what);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.packed_warnings()
            }
        }
    };
}

macro_rules! declare_object {
    ($Name:ident, [$($help:tt)*] $Struct:ident $fields:tt) => {
        $($help)*
        #[derive(GodotClass)]
        #[class(init, rename = $Name)]
        pub struct $Struct $fields
    };
}
