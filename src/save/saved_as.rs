//! Declares a saved type beside the working one that it stands for.

/// Declares a struct or a plain enum for a saved body, with conversions both ways, member by member. They stop
/// compiling when the working type changes. The saved one then stays as it is, and a new version migrates from it.
macro_rules! saved_as {
    ($(#[$meta:meta])* struct $saved:ident for $working:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub(super) struct $saved { $(pub $field: $kind),* }

        saved_as!(@from $working => $saved, { $working { $($field),* } => Self { $($field: $field.into()),* } });
        saved_as!(@from $saved => $working, { $saved { $($field),* } => Self { $($field: $field.into()),* } });
    };
    (enum $saved:ident for $working:ident { $($variant:ident),* }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        pub(super) enum $saved { $($variant),* }

        saved_as!(@from $working => $saved, { $($working::$variant => Self::$variant),* });
        saved_as!(@from $saved => $working, { $($saved::$variant => Self::$variant),* });
    };
    (@from $source:ident => $target:ident, $arms:tt) => {
        impl From<$source> for $target {
            fn from(source: $source) -> Self { match source $arms }
        }
    };
}

pub(crate) use saved_as;
