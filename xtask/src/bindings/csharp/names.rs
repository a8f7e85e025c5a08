//! What the header's types and fields are called in C#. A name follows from the header's, unless it is listed here.

/// Unity's own types, or those of System.Numerics.
pub const HOST_TYPES: &[(&str, &str)] = &[
    ("IgraVec2", "Vector2"),
    ("IgraVec3", "Vector3"),
    ("IgraQuat", "Quaternion"),
    ("IgraMat4", "Matrix4x4"),
    ("IgraPlane", "Plane"),
];

/// Most of these would clash with a type of Unity or of .NET.
const RENAMED_TYPES: &[(&str, &str)] = &[
    ("IgraAffine2", "Matrix2D"),
    ("IgraAllocator", "HostAllocator"),
    ("IgraCollider", "WorldCollider"),
    ("IgraDifference", "StateDifference"),
    ("IgraGameRules", "GameCallbacks"),
    ("IgraGraphOptions", "PathGraphOptions"),
    ("IgraGridOptions", "PathGridOptions"),
    ("IgraLine", "LineQuery"),
    ("IgraNavMeshOptions", "NavigationMeshOptions"),
    ("IgraPath", "PathResult"),
    ("IgraProjectile2", "PackedProjectile2D"),
    ("IgraRandom", "SeededRandom"),
    ("IgraRay", "RayQuery"),
    ("IgraRay2", "RayQuery2D"),
    ("IgraScheduler", "HostScheduler"),
    ("IgraShot", "ShotQuery"),
    ("IgraSphere", "SphereBounds"),
    ("IgraSubtreeSearch", "SubtreeCallback"),
];

/// By the C# struct and the header's field. A name in lower case is private.
const RENAMED_FIELDS: &[(&str, &str, &str)] = &[
    ("CastOptions", "ignored_count", "ignoredCount"),
    ("Hit2D", "triangle", "Part"),
    ("Hit2D", "u", "u"),
    ("Hit2D", "v", "v"),
    ("ItemKind", "item_type", "Type"),
    ("Match3Square", "hole", "IsHole"),
    ("ProjectileEvent", "collider", "ColliderId"),
    ("ProjectileEvent", "projectile", "ProjectileId"),
    ("ProjectileEvent2D", "collider", "ColliderId"),
    ("ProjectileEvent2D", "projectile", "ProjectileId"),
    ("ProjectileEvent2D", "triangle", "Part"),
];

/// Structs that 2D calls share with 3D ones. Each gets a twin of the same layout, whose vectors hide their z.
pub const WITH_2D_TWIN: &[&str] = &[
    "IgraAim",
    "IgraCharacterMove",
    "IgraHit",
    "IgraImpact",
    "IgraLaunch",
    "IgraProjectile",
    "IgraProjectileEvent",
    "IgraShot",
    "IgraTrajectory",
];

/// Structs that only the wrappers use.
pub const INTERNAL: &[&str] = &[
    "IgraFogInfo",
    "IgraGraphInfo",
    "IgraGridInfo",
    "IgraHistoryInfo",
    "IgraMazeMeshSize",
    "IgraMeshOptions",
    "IgraNavMeshInfo",
    "IgraProjectile2",
    "IgraStateInfo",
];

/// Structs that are made and read through members written by hand, so that their fields are private.
pub const OPAQUE: &[&str] =
    &["IgraBody", "IgraBody2", "IgraCrowdCommand", "IgraRandom", "IgraTransformStep", "IgraTransformStep2"];

/// Counts and ids are `int`, as is usual in C#. Names that end in these words are masks or ranks.
const UNSIGNED: &[&str] = &["layers", "avoids", "flags", "types", "priority"];

/// 64-bit numbers that end in these words are amounts, and the others bits.
const SIGNED: &[&str] = &["nodes", "weight", "price", "total", "room", "bytes", "revision"];

/// The type of a field or parameter called `name`.
pub fn type_of(c_type: &str, name: &str) -> String {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    match c_type {
        "char" | "uint8_t" => "byte",
        "uint32_t" if UNSIGNED.contains(&last_word) || name.ends_with("_color") => "uint",
        "int32_t" | "uint32_t" => "int",
        "uint64_t" if SIGNED.contains(&last_word) => "long",
        "uint64_t" => "ulong",
        _ => return type_name(c_type),
    }
    .to_owned()
}

pub fn type_name(c_type: &str) -> String {
    let listed = HOST_TYPES.iter().chain(RENAMED_TYPES).find(|(name, _)| *name == c_type);
    let stem = c_type.trim_start_matches("Igra");
    listed.map_or_else(|| stem.to_owned() + if stem.ends_with('2') { "D" } else { "" }, |(_, name)| (*name).to_owned())
}

pub fn member_name(owner: &str, field: &str) -> String {
    let listed = RENAMED_FIELDS.iter().find(|row| (row.0, row.1) == (owner, field));
    listed.map_or_else(|| field.split('_').map(capitalised).collect(), |row| row.2.to_owned())
}

/// The name of a parameter or a private field.
pub fn local_name(name: &str) -> String {
    let mut words = name.split('_');
    let name = words.next().unwrap_or_default().to_owned() + &words.map(capitalised).collect::<String>();
    if ["out", "in", "object", "base", "event"].contains(&&*name) { format!("@{name}") } else { name }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
