#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Draws one sprite at many places by GPU instancing, in front of sprites and tiles at the same depth.
    /// </summary>
    internal sealed class SpriteBatch : IDisposable
    {
        private readonly Mesh mesh = new Mesh { hideFlags = HideFlags.DontSave };
        private readonly Material material;
        private Matrix4x4[] places = Array.Empty<Matrix4x4>();

        public SpriteBatch(Sprite? sprite, Color color, float width)
        {
            material = Art.NewMaterial(color, sprite != null ? sprite.texture : null, shaded: false);
            Vector2[] corners = sprite != null ? sprite.vertices : new Vector2[10];
            var triangles = new List<int>();
            if (sprite != null) triangles.AddRange(Array.ConvertAll(sprite.triangles, index => (int)index));
            for (int i = 0; sprite == null && i < corners.Length; i++)
            {
                corners[i] = Quaternion.Euler(0, 0, i * 36) * Vector3.right / 2;
                if (i >= 2) triangles.AddRange(new[] { 0, i - 1, i });
            }
            // Sprites wind either way, and the shader culls back faces.
            for (int i = triangles.Count - 1; i >= 0; i--) triangles.Add(triangles[i]);
            float scale = sprite != null ? width * sprite.pixelsPerUnit / sprite.rect.width : width;
            mesh.SetVertices(Array.ConvertAll(corners,
                corner => new Vector3(corner.x * scale, corner.y * scale, -width)));
            if (sprite != null) mesh.SetUVs(0, sprite.uv);
            mesh.SetTriangles(triangles, 0);
        }

        public void Draw(Span<Vector3> positions, Quaternion facing, int layer)
        {
            if (places.Length != positions.Length) places = new Matrix4x4[positions.Length];
            Matrix4x4 place = Matrix4x4.TRS(Vector3.zero, facing, Vector3.one);
            for (int i = 0; i < places.Length; i++)
            {
                (place.m03, place.m13, place.m23) = (positions[i].x, positions[i].y, positions[i].z);
                places[i] = place;
            }
            Art.DrawInstances(mesh, material, places, places.Length, layer);
        }

        public void Dispose()
        {
            Art.Discard(mesh);
            Art.Discard(material);
        }
    }
}
