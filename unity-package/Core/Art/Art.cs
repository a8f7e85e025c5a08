#nullable enable
using UnityEngine;
using UnityEngine.Rendering;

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
        private static readonly Matrix4x4[] SomePlaces = new Matrix4x4[InstancesPerCall];
        private static readonly Vector4[] SomeColors = new Vector4[InstancesPerCall];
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
        public static void DrawInstances(Mesh mesh, Material material, Matrix4x4[] places, int count, int layer = 0) =>
            DrawInstances(mesh, new RenderParams(material)
            {
                layer = layer,
                shadowCastingMode = ShadowCastingMode.On,
                receiveShadows = true,
            },
                places, count, null, 0);

        /// <summary>With colours, each copy's goes to a per-instance property of the shader.</summary>
        internal static void DrawInstances(Mesh mesh, RenderParams settings, Matrix4x4[] places, int count,
            Color[]? colors, int colorProperty)
        {
            // A dedicated server has nothing to draw on.
            if (!SystemInfo.supportsInstancing) return;
            bool isLinear = QualitySettings.activeColorSpace == ColorSpace.Linear;
            for (int first = 0; first < count; first += InstancesPerCall)
            {
                // Matrices are copied too, so that they and the colours both count from the start of their arrays.
                int length = Mathf.Min(InstancesPerCall, count - first);
                System.Array.Copy(places, first, SomePlaces, 0, length);
                if (colors != null)
                {
                    // Unity converts a material's colour, but not an array of vectors.
                    for (int i = 0; i < length; i++)
                        SomeColors[i] = isLinear ? colors[first + i].linear : colors[first + i];
                    settings.matProps!.SetVectorArray(colorProperty, SomeColors);
                }
                for (int part = 0; part < mesh.subMeshCount; part++)
                    Graphics.RenderMeshInstanced(settings, mesh, part, SomePlaces, length);
            }
        }

        /// <summary>A material for the caller to own, which sorts and blends as a sprite does.</summary>
        internal static Material NewOverlay(Color color, Texture? texture = null, bool showsThrough = false)
        {
            Material material = NewMaterial(color, texture, shaded: false);
            material.renderQueue = TransparentQueue;
            material.SetFloat("_Cull", (int)CullMode.Off);
            material.SetFloat("_ZWrite", 0);
            if (showsThrough) material.SetFloat("_ZTest", (int)CompareFunction.Always);
            return material;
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
