#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Rank = System.ValueTuple<int, int, int, int>;

namespace Headless
{
    /// <summary>
    /// Draws one frame through the main camera, imitating the package's shader under URP's depth priming. Back faces
    /// are culled.
    /// </summary>
    internal sealed class Photo
    {
        private const int LastOpaqueQueue = 2500, Always = 8;
        private static readonly Vector3 Sun = new Vector3(0.35f, 0.8f, -0.5f).normalized;
        private readonly List<(Rank Rank, Action Draw)> jobs = new();
        private readonly List<(int Order, Action<Bitmap> Paint)> overlays = new();
        private readonly float[] depths = new float[Screen.width * Screen.height];
        private readonly bool showsGizmos;
        private Camera camera = null!;
        private Matrix4x4 view;

        public Photo(bool gizmos) => showsGizmos = gizmos;

        public Bitmap Bitmap { get; } = new();

        public void Add(Mesh? mesh, Material? material, Matrix4x4 place, Color? own = null, Texture? texture = null,
            Renderer? sorter = null)
        {
            if (mesh == null) return;
            if (material == null) throw new InvalidOperationException($"{mesh} has no material, so it would be pink.");
            if (material.renderQueue <= LastOpaqueQueue && !material.shader.LightModes.Contains("DepthOnly")) return;
            float shading = material.GetFloat("_Shading");
            Vertex Corner(int i)
            {
                Vector3 normal = mesh.Normals.Count > 0 ? place.MultiplyVector(mesh.Normals[i]).normalized : Sun;
                float light = Mathf.Lerp(1, 0.65f + 0.35f * Vector3.Dot(normal, Sun), shading);
                Color color = (own ?? material.color) * (mesh.Colors.Count > 0 ? mesh.Colors[i] : Color.white);
                return new Vertex(view.MultiplyPoint3x4(place.MultiplyPoint3x4(mesh.Vertices[i])),
                    mesh.Uvs.Count > 0 ? mesh.Uvs[i] : default, color * new Color(light, light, light));
            }
            int front = material.GetFloat("_Cull") == 0 ? 0 : place.determinant < 0 ? -1 : 1;
            (bool writes, bool tests) = (material.GetFloat("_ZWrite") != 0, material.GetFloat("_ZTest") != Always);
            jobs.Add((RankOf(material.renderQueue, sorter),
                () => DrawMesh(Enumerable.Range(0, mesh.vertexCount).Select(Corner).ToArray(),
                    mesh.Indices, texture ?? material.mainTexture, (front, writes, tests))));
        }

        public void Add(Sprite? sprite, Color color, Matrix4x4 place, Renderer sorter)
        {
            if (sprite == null) return;
            Vertex[] corners = sprite.vertices.Zip(sprite.uv,
                (corner, uv) => new Vertex((view * place).MultiplyPoint3x4(corner), uv, color)).ToArray();
            jobs.Add((RankOf(3000, sorter),
                () => DrawMesh(corners, sprite.triangles.Select(i => (int)i).ToList(), sprite.texture,
                    (0, false, true))));
        }

        public void AddLine(Vector3 from, Vector3 to, Color color) =>
            jobs.Add(((2, 0, 0, 0), () => DrawLine(from, to, color)));

        /// <summary>Adds a part of a Canvas.</summary>
        public void AddOverlay(int order, Action<Bitmap> paint) => overlays.Add((order, paint));

        public void DrawScene()
        {
            camera = Camera.main ?? throw new InvalidOperationException("There is no main camera.");
            view = camera.transform.worldToLocalMatrix;
            Array.Fill(depths, camera.farClipPlane);
            Color sky = camera.backgroundColor;
            Bitmap.Fill(new Rect(0, 0, Bitmap.Width, Bitmap.Height), new Color(sky.r, sky.g, sky.b));
            foreach (Renderer renderer in Engine.All<Renderer>())
            {
                if (renderer.enabled && !renderer.forceRenderingOff && renderer.gameObject.activeInHierarchy)
                    renderer.Draw(this);
            }
            foreach (MonoBehaviour script in Engine.All<MonoBehaviour>())
            {
                if (!showsGizmos || !script.gameObject.activeInHierarchy) continue;
                (Gizmos.matrix, Gizmos.color) = (Matrix4x4.identity, Color.white);
                script.Script.Send("OnDrawGizmos");
                script.Script.Send("OnDrawGizmosSelected");
            }
            foreach ((_, Action draw) in jobs.OrderBy(job => job.Rank)) draw();
            foreach ((_, Action<Bitmap> paint) in overlays.OrderBy(overlay => overlay.Order)) paint(Bitmap);
        }

        /// <summary>Opaque things come first. Among the rest, sorting layers and orders count before queues.</summary>
        private static Rank RankOf(int queue, Renderer? sorter) =>
            (queue > LastOpaqueQueue ? 1 : 0, sorter?.sortingLayerID ?? 0, sorter?.sortingOrder ?? 0, queue);

        private void DrawLine(Vector3 from, Vector3 to, Color color)
        {
            (from, to) = (view.MultiplyPoint3x4(from), view.MultiplyPoint3x4(to));
            if (Mathf.Min(from.z, to.z) < camera.nearClipPlane) return;
            (from, to) = (camera.Project(from), camera.Project(to));
            float steps = Mathf.Clamp(Vector2.Distance(from, to), 1, 4000);
            for (int i = 0; i <= steps; i++)
            {
                Vector3 pixel = Vector3.Lerp(from, to, i / steps);
                Bitmap.Blend((int)pixel.x, Bitmap.Height - 1 - (int)pixel.y, color);
            }
        }

        /// <summary>
        /// `Front` is 1 to keep clockwise triangles, -1 for the others, and 0 for both. The rest is about depth.
        /// </summary>
        private void DrawMesh(Vertex[] vertices, List<int> indices, Texture? texture,
            (int Front, bool Writes, bool Tests) pass)
        {
            var kept = new List<Vertex>();
            for (int first = 0; first < indices.Count; first += 3)
            {
                kept.Clear();
                for (int i = 0; i < 3; i++)
                {
                    Vertex a = vertices[indices[first + i]], b = vertices[indices[first + (i + 1) % 3]];
                    float aAhead = a.Place.z - camera.nearClipPlane, bAhead = b.Place.z - camera.nearClipPlane;
                    if (aAhead >= 0) kept.Add(a);
                    if (aAhead >= 0 != bAhead >= 0) kept.Add(Vertex.Mix(a, b, b, new Vector3(-bAhead, aAhead, 0)));
                }
                for (int i = 2; i < kept.Count; i++) DrawTriangle(kept[0], kept[i - 1], kept[i], texture, pass);
            }
        }

        private void DrawTriangle(Vertex a, Vertex b, Vertex c, Texture? texture,
            (int Front, bool Writes, bool Tests) pass)
        {
            static float Side(Vector3 u, Vector3 v, float x, float y) =>
                (v.y - u.y) * (x - u.x) - (v.x - u.x) * (y - u.y);
            Vector3 p = camera.Project(a.Place), q = camera.Project(b.Place), r = camera.Project(c.Place);
            float area = Side(p, q, r.x, r.y);
            if (area == 0 || area * pass.Front < 0) return;
            Vector3 low = Vector3.Max(Vector3.Min(p, Vector3.Min(q, r)), default),
                high = Vector3.Max(p, Vector3.Max(q, r));
            for (int y = (int)low.y; y < high.y && y < Bitmap.Height; y++)
            {
                for (int x = (int)low.x; x < high.x && x < Bitmap.Width; x++)
                {
                    float u = Side(q, r, x + 0.5f, y + 0.5f) / area, v = Side(r, p, x + 0.5f, y + 0.5f) / area;
                    if (u < -1e-5f || v < -1e-5f || u + v > 1.00001f) continue;
                    Vertex at = Vertex.Mix(a, b, c, camera.orthographic ? new Vector3(u, v, 1 - u - v)
                        : new Vector3(u / p.z, v / q.z, (1 - u - v) / r.z));
                    if (pass.Tests && at.Place.z > depths[y * Bitmap.Width + x] + 1e-4f) continue;
                    Color color = texture is null ? at.Color : at.Color * texture.Sample(at.Uv);
                    if (color.a < 0.02f) continue;
                    if (pass.Writes) depths[y * Bitmap.Width + x] = at.Place.z;
                    Bitmap.Blend(x, Bitmap.Height - 1 - y, color);
                }
            }
        }

        private readonly struct Vertex
        {
            public readonly Vector3 Place;
            public readonly Vector2 Uv;
            public readonly Color Color;

            public Vertex(Vector3 place, Vector2 uv, Color color) => (Place, Uv, Color) = (place, uv, color);

            public static Vertex Mix(in Vertex a, in Vertex b, in Vertex c, Vector3 weights)
            {
                Vector3 w = weights / (weights.x + weights.y + weights.z);
                return new Vertex(a.Place * w.x + b.Place * w.y + c.Place * w.z, a.Uv * w.x + b.Uv * w.y + c.Uv * w.z,
                    a.Color * w.x + b.Color * w.y + c.Color * w.z);
            }
        }
    }
}
