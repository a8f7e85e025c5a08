#nullable enable
using System;
using System.Linq;
using Headless;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed partial class MeshFilter : Component
    {
        [field: Saved("m_Mesh")] public Mesh? sharedMesh { get; set; }
    }

    public partial class Renderer : Component
    {
        [Saved("m_Materials")] private Material?[] materials = new Material?[1];

        [field: Saved("m_Enabled")] public bool enabled { get; set; } = true;
        [field: Saved("m_SortingOrder")] public int sortingOrder { get; set; }
        [field: Saved("m_RenderingLayerMask")] public uint renderingLayerMask { get; set; } = 1;
        [field: Saved("m_CastShadows")] public ShadowCastingMode shadowCastingMode { get; set; } = ShadowCastingMode.On;
        public int sortingLayerID { get; set; }
        public bool forceRenderingOff { get; set; }
        public bool isPartOfStaticBatch { get; internal set; }
        public Material?[] sharedMaterials => materials.ToArray();
        internal MaterialPropertyBlock? Block { get; private set; }

        public Material? sharedMaterial
        {
            get => materials.FirstOrDefault();
            set => materials[0] = value;
        }

        public void SetPropertyBlock(MaterialPropertyBlock? properties) => Block = properties;

        internal virtual void Draw(Photo photo) { }
    }

    public struct SortingLayer
    {
        private static readonly string[] Names = { "Default", "Foreground" };

        public static SortingLayer[] layers => Names.Select((_, id) => new SortingLayer { id = id }).ToArray();

        public int id { get; private set; }
        public string name => Names[id];
    }

    public partial class MeshRenderer : Renderer
    {
        public int subMeshStartIndex { get; internal set; }

        internal override void Draw(Photo photo) => photo.Add(GetComponent<MeshFilter>().sharedMesh, sharedMaterial,
            transform.localToWorldMatrix, texture: Block?.MainTexture, sorter: this);
    }

    public sealed partial class SpriteRenderer : Renderer
    {
        [field: Saved("m_Sprite")] public Sprite? sprite { get; set; }
        [field: Saved("m_Color")] public Color color { get; set; } = Color.white;

        internal override void Draw(Photo photo) => photo.Add(sprite, color, transform.localToWorldMatrix, this);
    }

    public partial struct RenderParams
    {
        public RenderParams(Material mat) => this = new RenderParams { material = mat };

        public Material material { get; set; }
        public int layer { get; set; }
        public MaterialPropertyBlock? matProps { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public bool receiveShadows { get; set; }
        public Bounds worldBounds { get; set; }
    }

    public partial class Graphics
    {
        /// <summary>In the last frame.</summary>
        internal static int InstancesDrawn { get; set; }
        internal static int ShadowsCast { get; set; }

        /// <summary>The material whose pass was set last.</summary>
        internal static Material? Immediate { get; set; }

        public static void DrawMeshNow(Mesh mesh, Matrix4x4 matrix) =>
            Engine.Photo?.Add(mesh.Alive(mesh), Immediate, matrix);

        public static void RenderMesh(in RenderParams rparams, Mesh mesh, int submeshIndex, Matrix4x4 objectToWorld,
            Matrix4x4? prevObjectToWorld = null) => Engine.Photo?.Add(mesh, rparams.material, objectToWorld);

        public static void RenderMeshInstanced<T>(in RenderParams rparams, Mesh mesh, int submeshIndex,
            T[] instanceData, int instanceCount = -1, int startInstance = 0) where T : unmanaged
        {
            if (!rparams.material.Alive(rparams.material.enableInstancing))
                throw new InvalidOperationException("The material does not enable instancing.");
            if (instanceCount is < 0 or > 1023 || startInstance + instanceCount > instanceData.Length)
                throw new ArgumentOutOfRangeException(nameof(instanceCount));
            InstancesDrawn += mesh.Alive(instanceCount);
            ShadowsCast += rparams.shadowCastingMode == ShadowCastingMode.Off ? 0 : instanceCount;
            for (int i = 0; i < instanceCount && Engine.Photo != null; i++)
            {
                Engine.Photo.Add(mesh, rparams.material, (Matrix4x4)(object)instanceData[startInstance + i],
                    rparams.matProps?.ColorOf(i, rparams.material.shader));
            }
        }
    }

    public sealed partial class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) =>
            Engine.Photo?.AddLine(matrix.MultiplyPoint3x4(from), matrix.MultiplyPoint3x4(to), color);

        public static void DrawWireCube(Vector3 center, Vector3 size)
        {
            Vector3 Corner(int i) => center - size / 2 + Vector3.Scale(size, new Vector3(i & 1, i >> 1 & 1, i >> 2));
            for (int i = 0; i < 24; i++) DrawLine(Corner(i / 3), Corner(i / 3 | 1 << i % 3));
        }

        public static void DrawWireSphere(Vector3 center, float radius)
        {
            for (int axis = 0; axis < 3; axis++)
            {
                (Vector3 normal, Vector3 spoke) = (default, default);
                (normal[axis], spoke[(axis + 1) % 3]) = (1, radius);
                Vector3 At(int step) => center + Quaternion.AngleAxis(step * 15, normal) * spoke;
                for (int step = 0; step < 24; step++) DrawLine(At(step), At(step + 1));
            }
        }
    }
}
