#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public enum FilterMode { Point, Bilinear }

    public enum TextureWrapMode { Repeat, Clamp }

    public enum TextureFormat { Alpha8 = 1, RGBA32 = 4 }

    public enum SpriteMeshType { FullRect }

    public partial class Texture : Object
    {
        protected Texture() { }

        public int width { get; private protected set; }
        public int height { get; private protected set; }
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public TextureWrapMode wrapMode { get; set; }

        /// <summary>What has been applied, from the bottom row up.</summary>
        private protected Color32[] Shown { get; set; } = Array.Empty<Color32>();

        internal Color Sample(Vector2 uv) => Alive(Shown)[Texel(uv.y, height) * width + Texel(uv.x, width)];

        private int Texel(float at, int size) =>
            Mathf.Clamp((int)((wrapMode == TextureWrapMode.Repeat ? Mathf.Repeat(at, 1) : at) * size), 0, size - 1);
    }

    public sealed partial class Texture2D : Texture
    {
        private readonly Color32[] pixels;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            (this.width, this.height) = (width, height);
            (pixels, Shown) = (new Color32[width * height], new Color32[width * height]);
        }

        public static Texture2D whiteTexture { get; } = White();

        public void SetPixel(int x, int y, Color color) => pixels[y * width + x] = color;
        public Color32[] GetPixels32() => (Color32[])pixels.Clone();
        public void Apply() => Alive(pixels).CopyTo(Shown, 0);

        /// <summary>Only for Alpha8.</summary>
        public void LoadRawTextureData(byte[] data)
        {
            for (int i = 0; i < pixels.Length; i++) pixels[i] = new Color32(0, 0, 0, data[i]);
        }

        public void SetPixels32(Color32[] colors)
        {
            if (colors.Length != pixels.Length) throw new ArgumentException("There must be one for each pixel.");
            colors.CopyTo(pixels, 0);
        }

        private static Texture2D White() =>
            new(1, 1, TextureFormat.RGBA32, false) { IsAsset = true, Shown = new Color32[] { Color.white } };
    }

    public sealed partial class Sprite : Object
    {
        private Sprite() { }

        public Texture2D texture { get; private set; } = null!;
        public Rect rect { get; private set; }
        public Vector2 pivot { get; private set; }
        public float pixelsPerUnit { get; private set; }
        public Bounds bounds => new((rect.size / 2 - pivot) / pixelsPerUnit, rect.size / pixelsPerUnit);
        public ushort[] triangles => new ushort[] { 0, 1, 2, 0, 2, 3 };
        public Vector2[] vertices => Corners.Select(corner => (corner - pivot) / pixelsPerUnit).ToArray();

        public Vector2[] uv => Corners
            .Select(corner => (rect.position + corner) * new Vector2(1f / texture.width, 1f / texture.height))
                .ToArray();

        private Vector2[] Corners => new[] { default, Vector2.up * rect.size, rect.size, Vector2.right * rect.size };

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) =>
            new() { texture = texture, rect = rect, pivot = pivot * rect.size, pixelsPerUnit = pixelsPerUnit };

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude,
            SpriteMeshType meshType) => Create(texture, rect, pivot, pixelsPerUnit);
    }

    public sealed partial class Shader : Object
    {
        internal Shader(string source)
        {
            Floats = Regex.Matches(source, @"(\w+) \(.*\) = ([\d.]+)")
                .ToDictionary(found => found.Groups[1].Value, found => float.Parse(found.Groups[2].Value));
            PerInstance = Regex.Matches(source, @"UNITY_DEFINE_INSTANCED_PROP\(float4, (\w+)\)")
                .Select(found => PropertyToID(found.Groups[1].Value)).ToArray();
            LightModes = Regex.Matches(source, @"""LightMode"" = ""(\w+)""")
                .Select(found => found.Groups[1].Value).ToArray();
        }

        public bool isSupported => true;
        public static int PropertyToID(string name) => name.GetHashCode();

        internal Dictionary<string, float> Floats { get; }
        internal int[] PerInstance { get; }
        internal string[] LightModes { get; }
    }

    public sealed class MaterialPropertyBlock
    {
        private readonly Dictionary<int, Vector4[]> arrays = new();

        internal Texture? MainTexture { get; private set; }
        internal Dictionary<string, Vector4> Vectors { get; } = new();

        public void SetVector(string name, Vector4 value) => Vectors[name] = value;
        public void SetColor(string name, Color value) => Vectors[name] = value;
        public void SetTexture(string name, Texture value) => MainTexture = name == "_MainTex" ? value : MainTexture;

        /// <summary>An array keeps the length that it was first given.</summary>
        public void SetVectorArray(int nameID, Vector4[] values)
        {
            if (!arrays.ContainsKey(nameID)) arrays[nameID] = new Vector4[values.Length];
            values.CopyTo(arrays[nameID], 0);
        }

        internal Color? ColorOf(int instance, Shader shader) => shader.PerInstance.Where(arrays.ContainsKey)
            .Select(id => arrays[id][instance]).Select(it => (Color?)new Color(it.x, it.y, it.z, it.w))
            .FirstOrDefault();
    }

    public partial class Material : Object
    {
        private Dictionary<string, float>? floats;
        [Saved("m_CustomRenderQueue")] private int queue = -1;

        public Material(Material source) => (shader, enableInstancing, color, mainTexture, floats) =
            (source.shader, source.enableInstancing, source.color, source.mainTexture, new(source.Floats));

        internal Material() { }

        [field: Saved("m_Shader")] public Shader shader { get; set; } = null!;
        [field: Saved("m_EnableInstancingVariants")] public bool enableInstancing { get; set; }
        public Color color { get; set; } = Color.white;
        public Texture? mainTexture { get; set; }

        public int renderQueue
        {
            get => queue < 0 ? 2000 : queue;
            set => queue = value;
        }

        private Dictionary<string, float> Floats => floats ??= new(shader.Floats);

        public bool SetPass(int pass) => Graphics.Immediate = Alive(this);
        public float GetFloat(string name) => Alive(Floats)[name];

        public void SetFloat(string name, float value) =>
            Floats[name] = Floats.ContainsKey(name) ? value : throw new ArgumentException($"The shader has no {name}.");
    }
}
