#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Igra.Components
{
    /// <summary>
    /// A navigation mesh as something to draw: its floor in its areas' colours, its outline and its links.
    /// </summary>
    internal sealed class MeshPicture : IDisposable
    {
        private const float Lift = 0.04f, LineWidth = 0.06f;

        private readonly Mesh mesh = new Mesh { hideFlags = HideFlags.DontSave, indexFormat = IndexFormat.UInt32 };
        private readonly Material material = Art.NewOverlay(Color.white);
        private readonly List<NavFace> faces = new List<NavFace>();
        private readonly List<NavEdge> edges = new List<NavEdge>();
        private readonly List<Vector3> corners = new List<Vector3>();
        private readonly List<Color32> colors = new List<Color32>();
        private readonly List<int> indices = new List<int>();
        private readonly Vector3 up;
        private long revision = -1;

        public MeshPicture(GridPlane plane) => up = plane == GridPlane.XZ ? Vector3.up : Vector3.back;

        public static Color ColorOf(int area) => Color.HSVToRGB((0.53f + area * 0.19f) % 1, 0.8f, 1);

        public MeshPicture Follow(NavigationMesh source)
        {
            if (revision == source.Revision) return this;
            revision = source.Revision;
            source.Faces(faces);
            source.Edges(edges);
            corners.Clear();
            colors.Clear();
            indices.Clear();
            foreach (NavFace face in faces) Add(face.A, face.B, face.C, Panels.Faded(ColorOf(face.Area), 0.4f));
            foreach (NavEdge edge in edges)
            {
                if (edge.Kind == NavEdgeKind.Portal) continue;
                Vector3 side = Vector3.Cross(up, edge.To - edge.From).normalized * (LineWidth / 2);
                Color color = edge.Kind == NavEdgeKind.Link ? Color.white : Picture.Lit(ColorOf(0), -0.6f);
                Add(edge.From - side, edge.From + side, edge.To + side, color);
                Add(edge.From - side, edge.To + side, edge.To - side, color);
            }
            mesh.Clear();
            mesh.SetVertices(corners);
            mesh.SetColors(colors);
            mesh.SetTriangles(indices, 0);
            return this;
        }

        public void Draw(int layer) =>
            Graphics.RenderMesh(new RenderParams(material) { layer = layer }, mesh, 0, Matrix4x4.identity);

        /// <summary>Among gizmos.</summary>
        public void DrawNow()
        {
            if (material.SetPass(0)) Graphics.DrawMeshNow(mesh, Matrix4x4.identity);
        }

        public void Dispose()
        {
            Art.Discard(mesh);
            Art.Discard(material);
        }

        private void Add(Vector3 a, Vector3 b, Vector3 c, Color32 color)
        {
            for (int i = 0; i < 3; i++)
            {
                indices.Add(corners.Count);
                corners.Add((i == 0 ? a : i == 1 ? b : c) + up * Lift);
                colors.Add(color);
            }
        }

#if UNITY_EDITOR
        // Outside Play no component is told when it goes, so the one picture belongs to none.
        private static (TextAsset? File, string Name, long Print, MeshPicture? Picture) preview;

        /// <summary>Null if there is no bake that can be loaded.</summary>
        public static MeshPicture? OfBake(BakedPart part, GridPlane plane)
        {
            long print = part.commonPrint ^ part.editorPrint;
            if (preview.File == part.file && preview.Name == part.name && preview.Print == print)
                return preview.Picture;
            preview.Picture?.Dispose();
            preview = (part.file, part.name, print, null);
            using NavigationMesh? baked = part.Exists && LibraryCheck.Passes()
                ? part.Open()!.LoadMesh(part.name) : null;
            return baked == null ? null : preview.Picture = new MeshPicture(plane).Follow(baked);
        }

        [UnityEditor.InitializeOnLoadMethod]
        private static void Listen() => UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += () =>
            preview.Picture?.Dispose();
#endif
    }
}
