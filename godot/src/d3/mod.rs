//! The twin classes in 3D, and all that is particular to it.

macro_rules! node {
    (
        $Name2D:ident $Name3D:ident,
        $(#$help:tt)* pub struct $Struct:ident { $($fields:tt)* }
        $(only_2d { $($fields_2d:tt)* })?
        $(only_3d { $($fields_3d:tt)* })?
    ) => {
        declare_node! { $Name3D Node3D INode3D, [$(#$help)*] $Struct { $($fields)* $($($fields_3d)*)? } }
    };
}

macro_rules! object {
    ($Name2D:ident $Name3D:ident, $(#$help:tt)* pub struct $Struct:ident $fields:tt) => {
        declare_object! { $Name3D, [$(#$help)*] $Struct $fields }
    };
}

mod cells;
mod dungeon_building;
mod shapes;
mod space;
#[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
#[path = "../twins/mod.rs"]
mod twins;
