#nullable enable
using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>A map of a level in a corner of the screen, with a dot for each Minimap Marker.</summary>
    [AddComponentMenu("Igra/Maze Minimap"), Manual("unity-gameplay")]
    public sealed class MazeMinimap : PanelBehaviour
    {
        [Tooltip("Empty uses the scene's.")]
        public MazeLevel? level;

        [Tooltip("The colours of the map.")]
        public Color room = new Color(0.42f, 0.48f, 0.62f), corridor = new Color(0.33f, 0.38f, 0.51f), wall = new Color(0.17f, 0.2f, 0.3f);

        [Tooltip("Show the entrance in green and the exit in red.")]
        public bool showEnds = true;

        private Texture2D? texture;
        private Maze? drawn;

        /// <summary>Starts in the top right corner.</summary>
        public MazeMinimap() => area = new Rect(0.78f, 0.1f, 0.21f, 0.29f);

        /// <summary>A pixel for each cell of the present level, also for a RawImage of your own. Null with no level.</summary>
        public Texture2D? Texture
        {
            get
            {
                Prepare();
                if (level == null || !level.IsReady) return null;
                if (drawn != level.Maze) Redraw(level.Maze);
                return texture;
            }
        }

        /// <summary>Where a position of the world is on the map, in pixels from the top left of the screen.</summary>
        public Vector2 PixelOf(Vector3 position)
        {
            (Rect map, MazeGeometryOptions geometry) = (MapOf(level!.Maze), level.Geometry);
            Vector3 cells = (level.transform.InverseTransformPoint(position) - geometry.Origin) / geometry.CellSize;
            return new Vector2(map.x, map.yMax) + new Vector2(cells.x, geometry.Plane == GridPlane.XY ? -cells.y : -cells.z) * (map.width / level.Maze.Width);
        }

        protected override void Create()
        {
            base.Create();
            if (level == null) level = Hierarchy.Find<MazeLevel>(this);
            drawn = null;
        }

        protected override void Show()
        {
            if (!Panels.IsPainting || !(Texture is Texture2D picture)) return;
            Rect map = MapOf(level!.Maze);
            Panels.Panel(Panels.Inset(map, -8 * Panels.Point));
            Panels.Image(map, picture, Color.white);
            Roster<MinimapMarker> markers = MinimapMarker.Shown;
            markers.Compact();
            for (int i = 0; i < markers.Count; i++)
            {
                MinimapMarker marker = markers[i]!;
                Vector2 pixel = PixelOf(marker.transform.position);
                if (map.Contains(pixel)) Panels.Dot(pixel, marker.size * Panels.Point, marker.color);
            }
        }

        private static uint Packed(Color32 color) => (uint)(color.r << 24 | color.g << 16 | color.b << 8 | color.a);

        private Rect MapOf(Maze maze) => Panels.Fit(Panels.Inset(Pixels, 8 * Panels.Point), maze.Width, maze.Height);

        private void Redraw(Maze maze)
        {
            MinimapOptions options = MinimapOptions.Default;
            (options.RoomColor, options.WallColor) = (Packed(room), Packed(wall));
            options.CorridorColor = options.DoorColor = Packed(corridor);
            if (!showEnds) options.EntranceColor = options.ExitColor = options.RoomColor;
            Drop(texture);
            texture = Own(new Texture2D(maze.Width, maze.Height, TextureFormat.RGBA32, false));
            (texture.hideFlags, texture.filterMode, texture.wrapMode) = (HideFlags.DontSave, FilterMode.Point, TextureWrapMode.Clamp);
            texture.SetPixels32(MemoryMarshal.Cast<byte, Color32>(maze.Minimap(options).AsSpan()).ToArray());
            texture.Apply();
            drawn = maze;
        }
    }
}
