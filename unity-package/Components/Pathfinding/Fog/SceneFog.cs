#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Fog of war over a grid, whose walls block sight. Fog Viewers lift it, and it darkens the ground for one team.
    /// </summary>
    [AddComponentMenu("Igra/Scene Fog"), DefaultExecutionOrder(550), Manual("unity-navigation")]
    public sealed class SceneFog : SteppedBehaviour, IRollbackPart
    {
        private const int MaxRadiusCells = 1024;

        [Tooltip("Empty uses the scene's grid, and adds a Scene Grid if there is none. Agents may walk on " +
            "another map.")]
        public GridMap? map;

        [Range(1, 32), Tooltip("Teams are numbered from 0.")]
        public int teams = 2;

        [Min(0), Tooltip("The player's team.")]
        public int shownTeam;

        [Tooltip("Hills and ledges block sight too.")]
        public bool useHeights;

        [Min(0), Tooltip("How far above the ground eyes are, with heights.")]
        public float eyeHeight = 1;

        [Tooltip("Darken the scene, as if on a sheet at this object's height. Without this, use Texture in a shader " +
            "of your own.")]
        public bool drawOverlay = true;

        [Range(0, 1), Tooltip("How dark it is where the team has never been.")]
        public float hiddenDarkness = 0.85f;

        [Range(0, 1), Tooltip("How dark it is where the team has been, but sees nothing now.")]
        public float exploredDarkness = 0.5f;

        internal readonly Roster<FogViewer> Viewers = new Roster<FogViewer>();
        internal readonly Roster<HiddenInFog> Hiders = new Roster<HiddenInFog>();

        private readonly List<Viewer> seen = new List<Viewer>();
        private FogOfWar? fog;
        private FogOverlay? overlay;
        private TransformWatch? transforms;

        /// <summary>The native fog, to save or to query by cell.</summary>
        public FogOfWar Fog
        {
            get
            {
                Prepare();
                if (map != null && fog!.Grid != map.Cells) FollowMap();
                return fog!;
            }
        }

        /// <summary>The darkness for the shown team, as the alpha of a pixel for each cell.</summary>
        public Texture2D Texture
        {
            get
            {
                FogOfWar current = Fog;
                return overlay!.Follow(current, Mathf.Clamp(shownTeam, 0, current.TeamCount - 1), hiddenDarkness,
                    exploredDarkness);
            }
        }

        RollbackStage IRollbackPart.Stage => RollbackStage.Fog;

        /// <summary>What a team knew of a position at the last step.</summary>
        public CellVisibility VisibilityAt(int team, Vector3 position)
        {
            FogOfWar current = Fog;
            return map != null && (uint)team < current.TeamCount ? current[team, map.CellAt(position)]
                : CellVisibility.Hidden;
        }

        /// <summary>Whether a team saw a position at the last step.</summary>
        public bool IsVisible(int team, Vector3 position) => VisibilityAt(team, position) == CellVisibility.Visible;

        void IRollbackPart.Settle(bool wasRestored)
        {
            if (map == null) return;
            if (fog!.Grid != map.Cells) FollowMap();
            if (!wasRestored) return;
            overlay!.IsStale = true;
            ShowOrHide();
        }

        void IRollbackState.KeepState(RollbackState state)
        {
            if (!IsReady) return;
            state.Native(fog!);
            state.Members(Viewers);
        }

        internal void Leave(FogViewer viewer)
        {
            Viewers.Remove(viewer);
            transforms?.Remove(viewer.Row);
        }

        protected override void Create()
        {
            if (map == null) map = Hierarchy.Find<GridMap>(this) ?? Hierarchy.FindOrAdd<SceneGrid>(this);
            (fog, overlay, transforms) = (null, null, Own(new TransformWatch()));
            FollowMap();
        }

        protected override byte[] Snapshot() => Fog.Save();

        protected override void Restore(byte[] snapshot)
        {
            try
            {
                using FogOfWar saved = FogOfWar.Load(fog!.Grid, snapshot);
                if (saved.TeamCount == teams) fog.CopyFrom(saved);
            }
            catch (ArgumentException)
            {
                // The map has another size now, so nothing of it has been explored.
            }
        }

        protected override void OnDestroy()
        {
            Orphans.Keep(Viewers);
            Orphans.Keep(Hiders);
            base.OnDestroy();
        }

        protected override void Advance(float seconds)
        {
            if (map == null) return;
            (FogOfWar current, int before) = (Fog, seen.Count);
            Viewers.Compact();
            transforms!.Read();
            seen.Clear();
            for (int i = 0; i < Viewers.Count; i++) seen.Add(Describe(Viewers[i]!, current));
            if (current.Update(seen.AsSpan()) > 0 || seen.Count != before) overlay!.IsStale = true;
            ShowOrHide();
        }

        protected override void Draw()
        {
            if (drawOverlay && map != null && Texture != null) overlay!.Draw(map, transform.position, gameObject.layer);
        }

        private void ShowOrHide()
        {
            Hiders.Compact();
            for (int i = 0; i < Hiders.Count; i++) Hiders[i]?.Follow(this);
        }

        private Viewer Describe(FogViewer viewer, FogOfWar current)
        {
            if (!viewer.Row.IsListed) transforms!.Add(viewer.Row, viewer.transform);
            Matrix4x4 place = map!.ToMap * transforms![viewer.Row].ToWorld;
            bool isFlat = map.Plane == GridPlane.XY;
            Vector3 facing = place.MultiplyVector(isFlat ? Vector3.right : Vector3.forward);
            float cells = viewer.range / (current.Grid.Options.CellSize * map.Scale);
            // One of a team that the fog lacks stands off the grid, where it sees nothing.
            bool hasTeam = (uint)viewer.team < current.TeamCount;
            return new Viewer(hasTeam ? current.Grid.WorldToCell(place.GetPosition()) : new Cell(-1, -1),
                Mathf.RoundToInt(Mathf.Clamp(cells, 0, MaxRadiusCells)), hasTeam ? viewer.team : 0)
            {
                Facing = viewer.angle < 360 ? new Vector2(facing.x, isFlat ? facing.y : facing.z) : Vector2.zero,
                HalfAngle = Mathf.Clamp(viewer.angle, 0, 360) * Mathf.Deg2Rad / 2,
                Elevation = viewer.elevation / map.Scale,
            };
        }

        /// <summary>A grid that was probed again stays explored. A new level does not.</summary>
        private void FollowMap()
        {
            byte[]? explored = fog != null && map is not SourceGrid ? fog.Save() : null;
            SightOptions options = SightOptions.Default;
            PathGrid grid = map!.Cells;
            (options.UseHeights, options.EyeHeight) = (useHeights, eyeHeight / map.Scale);
            FogOfWar next = Own(new FogOfWar(grid, teams, options));
            Drop(fog);
            Drop(overlay);
            (fog, overlay) = (next, Own(new FogOverlay(grid)));
            if (explored != null) Restore(explored);
        }
    }
}
