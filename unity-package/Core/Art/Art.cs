#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Plain shapes and materials that draw in the built-in pipeline and in URP, with or without lights.
    /// </summary>
    public static class Art
    {
        // What Unity takes in one call, with an inverse matrix for each instance.
        private const int InstancesPerCall = 511;
        private const int OpaqueQueue = 2000, TransparentQueue = 3000;

        private static readonly Mesh?[] Meshes = new Mesh?[(int)Shape.Quad + 1];
        private static readonly Palette Palette = new Palette();

        /// <summary>A mesh one unit across, shared until scripts reload. Do not change it.</summary>
        public static Mesh MeshOf(Shape shape)
        {
            ref Mesh? mesh = ref Meshes[(int)shape];
            if (mesh == null) mesh = ShapeMeshes.Build(shape);
            return mesh;
        }

        /// <summary>A shaded material of a fixed palette, shared until scripts reload. Do not change it.</summary>
        public static Material MaterialOf(Color32 color) => Palette.Keep(color);

        /// <summary>
        /// A shared, shaded material for a colour that may change. It holds until the user asks for another colour or
        /// is destroyed. Do not change it.
        /// </summary>
        public static Material MaterialOf(Color32 color, Object user) => Palette.Lend(color, user);

        /// <summary>
        /// A material for the caller to own. It multiplies the colour, the texture and the mesh's colours.
        /// </summary>
        public static Material NewMaterial(Color color, Texture? texture = null, bool shaded = true)
        {
            // Copying an asset keeps the shader, and its instancing variant, in a build.
            var material = new Material(Resources.Load<Material>("Igra/Flat"))
            {
                hideFlags = HideFlags.DontSave,
                mainTexture = texture,
            };
            material.SetFloat("_Shading", shaded ? 1 : 0);
            Tint(material, color);
            return material;
        }

        /// <summary>A new object that shows a shape. It has no collider.</summary>
        public static SimpleShape Place(Shape shape, Color color, Transform? parent, Vector3 localPosition,
            Vector3 size)
        {
            Transform placed = new GameObject(shape.ToString()).transform;
            placed.SetParent(parent, false);
            (placed.localPosition, placed.localScale) = (localPosition, size);
            SimpleShape look = placed.gameObject.AddComponent<SimpleShape>();
            look.Set(shape, color);
            return look;
        }

        /// <summary>Draws copies of a mesh in this frame. The material must have GPU instancing on.</summary>
        public static void DrawInstances(Mesh mesh, Material material, Matrix4x4[] places, int count, int layer = 0)
        {
            // A dedicated server has nothing to draw on.
            if (!SystemInfo.supportsInstancing) return;
            var settings = new RenderParams(material) { layer = layer };
            for (int first = 0; first < count; first += InstancesPerCall)
            {
                for (int part = 0; part < mesh.subMeshCount; part++)
                    Graphics.RenderMeshInstanced(settings, mesh, part, places,
                        Mathf.Min(InstancesPerCall, count - first), first);
            }
        }

        /// <summary>Destroys an object in whichever way Unity allows at the moment.</summary>
        public static void Discard(Object? thing)
        {
            if (thing == null) return;
            // What is open in Prefab Mode is being edited, even during Play.
            bool canWait = Application.IsPlaying(thing);
#if UNITY_EDITOR
            canWait &= !EditorLifetime.IsReloading;
#endif
            if (canWait) Object.Destroy(thing);
            else Object.DestroyImmediate(thing);
        }

        internal static void Tint(Material material, Color color) =>
            (material.color, material.renderQueue) = (color, color.a < 1 ? TransparentQueue : OpaqueQueue);

        internal static void Clear()
        {
            foreach (Mesh? mesh in Meshes) Discard(mesh);
            Palette.Clear();
        }
    }
}
