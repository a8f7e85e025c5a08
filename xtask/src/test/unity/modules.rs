//! The parts of Unity that a project may lack. Each is an assembly of the stand-in, as it is of Unity.

pub struct Module {
    /// Its folder under `csharp/Igra.Unity/Modules`.
    pub folder: &'static str,
    pub assembly: &'static str,
    pub package: &'static str,
    /// The oldest that Unity 2022.3 comes with.
    pub version: &'static str,
    /// The folders of the modules without which the Package Manager leaves it out too.
    pub needs: &'static [&'static str],
}

const fn module(
    folder: &'static str,
    assembly: &'static str,
    package: &'static str,
    needs: &'static [&'static str],
) -> Module {
    Module { folder, assembly, package, version: "1.0.0", needs }
}

/// In the order in which they compile.
pub const MODULES: [Module; 10] = [
    module("Physics", "UnityEngine.PhysicsModule", "com.unity.modules.physics", &[]),
    module("Physics2D", "UnityEngine.Physics2DModule", "com.unity.modules.physics2d", &[]),
    module("Terrain", "UnityEngine.TerrainPhysicsModule", "com.unity.modules.terrainphysics", &["Physics"]),
    module("Tilemap", "UnityEngine.TilemapModule", "com.unity.modules.tilemap", &["Physics2D"]),
    module("AI", "UnityEngine.AIModule", "com.unity.modules.ai", &[]),
    module("Animation", "UnityEngine.AnimationModule", "com.unity.modules.animation", &[]),
    module("UI", "UnityEngine.UI", "com.unity.ugui", &[]),
    Module { version: "3.0.6", ..module("TextMeshPro", "Unity.TextMeshPro", "com.unity.textmeshpro", &["UI"]) },
    Module { version: "1.5.1", ..module("InputSystem", "Unity.InputSystem", "com.unity.inputsystem", &[]) },
    Module { version: "1.8.4", ..module("Burst", "Unity.Burst", "com.unity.burst", &[]) },
];

impl Module {
    /// An assembly definition sees the engine's modules without naming them.
    pub fn is_built_in(&self) -> bool {
        self.package.starts_with("com.unity.modules.")
    }
}

pub fn all() -> Vec<&'static Module> {
    MODULES.iter().collect()
}

/// What a project has left when it lacks one module, for each of them, and when it lacks them all.
pub fn reduced_projects() -> impl Iterator<Item = (&'static str, Vec<&'static Module>)> {
    let without = |gone: &'static Module| {
        let left = MODULES.iter().filter(|kept| kept.folder != gone.folder && !kept.needs.contains(&gone.folder));
        (gone.folder, left.collect())
    };
    MODULES.iter().map(without).chain([("Anything", Vec::new())])
}
