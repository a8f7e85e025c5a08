#nullable enable
using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Igra.Components
{
    /// <summary>
    /// Draws sprites at many places as one mesh. It has a renderer, since instanced draws cannot take a sorting layer.
    /// </summary>
    internal sealed class SpriteBatch : IDisposable
    {
        private const int DiscCorners = 8;

        private readonly Mesh mesh = new Mesh { hideFlags = HideFlags.DontSave, indexFormat = IndexFormat.UInt32 };
        private readonly Material plain;
        private readonly Frame[] frames;
        private readonly Vector3[] vertices;
        private readonly Vector2[] uvs;
        private readonly Color32[] colors;
        private readonly int[] indices, shownFrames;
        private readonly int verticesEach, indicesEach;
        private Color? shownColor;

        /// <summary>
        /// With no sprites it draws discs. The first is scaled to the width, and the others in proportion.
        /// </summary>
        public SpriteBatch(Transform parent, Sprite[] sprites, int count, float width)
        {
            if (Array.Find(sprites, sprite => sprite.texture != sprites[0].texture) is Sprite stray)
                throw new InvalidOperationException($"The frames of \"{parent.name}\" must share one texture or " +
                    $"atlas, but \"{stray.name}\" has another.");
            float scale = sprites.Length > 0 ? width * sprites[0].pixelsPerUnit / sprites[0].rect.width : width;
            frames = sprites.Length > 0 ? Array.ConvertAll(sprites, sprite => new Frame(sprite, scale))
                : new[] { new Frame(scale) };
            foreach (Frame frame in frames)
                (verticesEach, indicesEach) =
                    (Mathf.Max(verticesEach, frame.Corners.Length), Mathf.Max(indicesEach, frame.Indices.Length));
            (vertices, uvs, colors) = (new Vector3[count * verticesEach], new Vector2[count * verticesEach],
                new Color32[count * verticesEach]);
            (indices, shownFrames) = (new int[count * indicesEach], new int[count]);
            Array.Fill(shownFrames, -1);
            mesh.MarkDynamic();

            var owner = new GameObject("Sprites") { hideFlags = HideFlags.DontSave };
            owner.transform.SetParent(parent, false);
            owner.AddComponent<MeshFilter>().sharedMesh = mesh;
            (Renderer, plain) = (owner.AddComponent<MeshRenderer>(), Art.NewOverlay(Color.white));
            Renderer.shadowCastingMode = ShadowCastingMode.Off;
            var block = new MaterialPropertyBlock();
            block.SetTexture("_MainTex", sprites.Length > 0 ? sprites[0].texture : Texture2D.whiteTexture);
            // Sprite shaders multiply positions and colours by these, which only a Sprite Renderer supplies.
            block.SetVector("unity_SpriteProps", new Vector4(1, 1, -1, 0));
            block.SetColor("unity_SpriteColor", Color.white);
            block.SetColor("_RendererColor", Color.white);
            Renderer.SetPropertyBlock(block);
        }

        public MeshRenderer Renderer { get; }

        /// <summary>
        /// `clock` counts frames of animation. Each sprite is a frame further on than the one before it.
        /// </summary>
        public void Draw(Span<Vector3> positions, bool[] flipped, Quaternion facing, double clock, Material? material,
            Color color)
        {
            Matrix4x4 toLocal = Renderer.transform.worldToLocalMatrix;
            Vector3 right = toLocal.MultiplyVector(facing * Vector3.right),
                up = toLocal.MultiplyVector(facing * Vector3.up);
            (int first, bool framesChanged) = ((int)(clock % frames.Length), false);
            for (int i = 0; i < positions.Length; i++)
            {
                int frame = (first + i) % frames.Length;
                if (shownFrames[i] != frame) framesChanged = Dress(i, frame);
                (Vector3 center, Vector3 across, Vector2[] corners) =
                    (toLocal.MultiplyPoint3x4(positions[i]), flipped[i] ? -right : right, frames[frame].Corners);
                for (int k = 0; k < verticesEach; k++)
                    vertices[i * verticesEach + k] = k < corners.Length
                        ? center + across * corners[k].x + up * corners[k].y : center;
            }
            mesh.SetVertices(vertices);
            if (framesChanged)
            {
                mesh.SetUVs(0, uvs);
                mesh.SetTriangles(indices, 0);
            }
            else mesh.RecalculateBounds();
            if (!(shownColor is Color shown) || shown != color)
            {
                Array.Fill(colors, (Color32)color);
                mesh.SetColors(colors);
            }
            (Renderer.sharedMaterial, shownColor) = (material != null ? material : plain, color);
        }

        public void Dispose()
        {
            if (Renderer != null) Art.Discard(Renderer.gameObject);
            Art.Discard(mesh);
            Art.Discard(plain);
        }

        // A frame with fewer triangles than the largest fills up with flat ones.
        private bool Dress(int sprite, int number)
        {
            Frame frame = frames[shownFrames[sprite] = number];
            frame.Uvs.CopyTo(uvs, sprite * verticesEach);
            for (int k = 0; k < indicesEach; k++)
                indices[sprite * indicesEach + k] =
                    sprite * verticesEach + (k < frame.Indices.Length ? frame.Indices[k] : 0);
            return true;
        }

        private sealed class Frame
        {
            public readonly Vector2[] Corners, Uvs;
            public readonly ushort[] Indices;

            public Frame(Sprite sprite, float scale) =>
                (Corners, Uvs, Indices) =
                (Array.ConvertAll(sprite.vertices, corner => corner * scale), sprite.uv, sprite.triangles);

            public Frame(float width)
            {
                (Corners, Uvs, Indices) =
                    (new Vector2[DiscCorners], new Vector2[DiscCorners], new ushort[3 * (DiscCorners - 2)]);
                for (int i = 0; i < DiscCorners; i++)
                    Corners[i] = Quaternion.Euler(0, 0, i * -360f / DiscCorners) * Vector3.right * width / 2;
                for (int i = 0; i < DiscCorners - 2; i++)
                    (Indices[3 * i + 1], Indices[3 * i + 2]) = ((ushort)(i + 1), (ushort)(i + 2));
            }
        }
    }
}
