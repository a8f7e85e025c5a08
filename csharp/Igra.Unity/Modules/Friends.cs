// Compiled into each module.
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Igra.Unity.Tests")]
[assembly: InternalsVisibleTo("UnityEngine.TerrainPhysicsModule"), InternalsVisibleTo("UnityEngine.TilemapModule")]
