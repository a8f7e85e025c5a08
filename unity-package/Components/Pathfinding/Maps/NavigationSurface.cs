#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>What a navigation mesh is baked from.</summary>
    public enum SurfaceGeometry { Colliders, Meshes }

    /// <summary>The area of the floor on some layers.</summary>
    [Serializable]
    public struct LayerArea
    {
        [Tooltip("The layers of the colliders or meshes.")]
        public LayerMask layers;

        [Range(-1, MeshMap.Areas - 1), Tooltip("With -1 they only block, and are no floor.")]
        public int area;
    }

    /// <summary>What an area costs.</summary>
    [Serializable]
    public struct AreaCost
    {
        [Range(0, MeshMap.Areas - 1), Tooltip("The area.")]
        public int area;

        [Range(0, 1024), Tooltip("For a unit of length. Areas that are not listed cost 1, and 0 closes one.")]
        public float cost;
    }

    /// <summary>
    /// A navigation mesh that Igra bakes from what stands still in the scene: with the Bake button, with a build, or
    /// else as the game starts.
    /// </summary>
    [AddComponentMenu("Igra/Navigation Surface"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class NavigationSurface : MeshMap, IBakeSource, IRendererReader, IHasHandles
    {
        private const int TilesPerReport = 8;

        [Tooltip("Meshes are those of Mesh Renderers, with the terrains. In 2D it is always the colliders.")]
        public SurfaceGeometry geometry;

        [Tooltip("The smallest agent. Wider ones keep their own radius from walls.")]
        public Walker walker = new Walker();

        [Tooltip("Cover all the geometry that there is when it is baked, in place of the box below.")]
        public bool coverEverything = true;

        [Tooltip("The box to cover, centred on this object and never turned.")]
        public Vector3 size = new Vector3(40, 10, 40);

        [Min(0), Tooltip("How far apart the level is sampled. 0 is half the walker's radius.")]
        public float cellSize;

        [Min(0), Tooltip("Links are made down ledges up to this high.")]
        public float dropHeight;

        [Min(0), Tooltip("Links are made over gaps up to this wide.")]
        public float jumpDistance;

        [Range(0, Areas - 1), Tooltip("The area of those links.")]
        public int linkArea = 2;

        [Tooltip("Floors are area 0, unless their layer is listed here.")]
        public List<LayerArea> layerAreas = new List<LayerArea>();

        [Tooltip("What the areas cost at the start.")]
        public List<AreaCost> areaCosts = new List<AreaCost>();

        [Min(0), Tooltip("Spreads a bake during Play over frames. With 0 it is done at once, as lockstep needs.")]
        public int tilesPerFrame;

        [SerializeField, Tooltip("The baked mesh, if there is one.")]
        private BakedPart baked = new BakedPart();

        [Tooltip("A bake during Play has ended.")]
        public UnityEvent onBaked = new UnityEvent();

        private readonly List<Aabb> unbaked = new List<Aabb>();
        private readonly List<Component> mirrored = new List<Component>();
        private ColliderMirror? scenery;
        private NavigationBaker? baker;

        /// <summary>A bake during Play has ended.</summary>
        public event Action? Baked;

        /// <summary>Whether a bake is being spread over frames. Until it ends, the mesh stays as it was.</summary>
        public bool IsBaking => baker != null;

        /// <summary>How far the last bake during Play has come, from 0 to 1.</summary>
        public float Progress { get; private set; }

        internal override GridPlane Plane => walker.Plane;

        BakedPart IBakeSource.Part => baked;
        bool IBakeSource.BakesWithBuild => true;
        bool IRendererReader.ReadsRenderers => geometry == SurfaceGeometry.Meshes && !walker.is2D;

        private List<Component> Sources => walker.Scenery(this, geometry == SurfaceGeometry.Meshes);

        /// <summary>
        /// Bakes again the tiles near a box in which geometry has come, gone or changed. For something that has moved,
        /// the box must hold both places. The mesh does not grow: for that, call Rebuild.
        /// </summary>
        public void Rebake(Bounds changed)
        {
            NavigationMesh mesh = Mesh;
            var box = new Aabb(changed.min, changed.max);
            if (walker.is2D) box.Min.z = box.Max.z = 0;
            ReadScenery(box);
            Begin(mesh, box);
            if (tilesPerFrame == 0) Continue(0);
        }

        void IHasHandles.ShowHandles(ISceneHandles handles)
        {
            if (!coverEverything) handles.Size(Matrix4x4.Translate(transform.position), ref size);
        }

        void IBakeSource.Survey(Fingerprint print)
        {
            print.Add(coverEverything ? 1 : 0, size.x, size.y, size.z, cellSize, dropHeight, jumpDistance, linkArea);
            foreach (LayerArea listed in layerAreas)
                print.AddExactly((long)listed.layers.value << 8 | (byte)listed.area);
            walker.Survey(print, this, geometry == SurfaceGeometry.Meshes);
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using NavigationMesh mesh = BakeAtOnce();
            file.Add(part.name, mesh);
        }

        protected override void Release()
        {
            (scenery, baker) = (null, null);
            unbaked.Clear();
        }

        private protected override float UsualCostOf(int area)
        {
            int listed = areaCosts.FindLastIndex(it => it.area == area);
            return listed < 0 ? 1 : areaCosts[listed].cost <= 0 ? 0
                : Mathf.Clamp(areaCosts[listed].cost, 1 / 1024f, 1024);
        }

        private protected override NavigationMesh MakeMesh()
        {
            Progress = 1;
            if (tilesPerFrame == 0) return BakeAtOnce();
            ReadScenery(default);
            NavigationMesh empty = Empty(scenery!, mirrored, out Aabb bounds);
            Begin(empty, bounds);
            return empty;
        }

        private protected override void FinishBaking()
        {
            if (IsBaking) Continue(0);
        }

        private protected override void KeepState(RollbackState state, bool isUndone)
        {
            base.KeepState(state, isUndone);
            if (!isUndone) return;
            // It may hold geometry that has been taken back.
            Drop(scenery);
            scenery = null;
        }

        private protected override void Update()
        {
            if (IsBaking) Continue(tilesPerFrame);
            base.Update();
        }

        private protected override void OnDrawGizmosSelected()
        {
            base.OnDrawGizmosSelected();
            Gizmos.color = Color.cyan;
            if (!coverEverything) Gizmos.DrawWireCube(transform.position, size);
        }

        private static bool Overlap(Aabb a, Aabb b)
        {
            Vector3 shared = Vector3.Min(a.Max, b.Max) - Vector3.Max(a.Min, b.Min);
            return shared.x >= 0 && shared.y >= 0 && shared.z >= 0;
        }

        private NavigationMesh BakeAtOnce()
        {
            List<Component> sources = Sources;
            using ColliderMirror mirror = walker.Mirror(this, sources);
            NavigationMesh mesh = Empty(mirror, sources, out Aabb bounds);
            try
            {
                using var tiles = new NavigationBaker(mesh, mirror.World, bounds);
                for (BakeProgress done; !(done = tiles.Advance(Baking.Progress == null ? 0 : TilesPerReport)).IsDone;)
                    Baking.Progress?.Invoke((float)done.Done / done.Total);
                mesh.Apply(tiles);
                return mesh;
            }
            catch
            {
                mesh.Dispose();
                throw;
            }
        }

        private NavigationMesh Empty(ColliderMirror mirror, List<Component> sources, out Aabb bounds)
        {
            bounds = new Aabb(transform.position - size / 2, transform.position + size / 2);
            List<MirroredCollider> solids = sources.ConvertAll(source => mirror.Find(source)!)
                .FindAll(entry => entry.Id != IgraLibrary.NoId && entry.Layers != 0 && !entry.IsTrigger);
            if (coverEverything && solids.Count > 0)
            {
                bounds = solids[0].Bounds;
                foreach (MirroredCollider solid in solids)
                    bounds = new Aabb(Vector3.Min(bounds.Min, solid.Bounds.Min),
                        Vector3.Max(bounds.Max, solid.Bounds.Max));
                // With room above for what is built later.
                if (!walker.is2D)
                    bounds = new Aabb(bounds.Min - Vector3.one * walker.radius,
                        bounds.Max + new Vector3(walker.radius, size.y, walker.radius));
            }
            if (walker.is2D) bounds.Min.z = bounds.Max.z = 0;

            BakeOptions options = BakeOptions.Default;
            (options.Plane, options.CellSize) = (Plane, cellSize);
            (options.MaxDrop, options.MaxJump, options.LinkArea) = (dropHeight, jumpDistance, linkArea);
            foreach (LayerArea listed in layerAreas)
            {
                for (int layer = 0; layer < 32; layer++)
                {
                    if ((listed.layers.value >> layer & 1) != 0) options.SetLayerArea(layer, listed.area);
                }
            }
            return NavigationMesh.Empty(bounds, walker.Options, options);
        }

        /// <summary>The mirror is kept, so that a later bake reads only the shapes in its own box.</summary>
        private void ReadScenery(Aabb changed)
        {
            List<Component> sources = Sources;
            if (scenery == null) scenery = Own(walker.Mirror(this, sources));
            else
            {
                var present = new HashSet<Component>(sources);
                foreach (Component gone in mirrored.FindAll(source => !present.Contains(source))) scenery.Remove(gone);
                foreach (Component source in sources)
                {
                    if (scenery.Find(source) is MirroredCollider known && Overlap(known.Bounds, changed))
                        scenery.Refresh(source);
                    else scenery.Add(source, watch: false);
                }
                scenery.ForgetRemoved();
                scenery.ReportSkipped(this);
            }
            mirrored.Clear();
            mirrored.AddRange(sources);
        }

        /// <summary>A bake that is under way starts again, with the new box too.</summary>
        private void Begin(NavigationMesh mesh, Aabb box)
        {
            NavigationBaker next =
                Own(new NavigationBaker(mesh, scenery!.World, new List<Aabb>(unbaked) { box }.AsSpan()));
            Drop(baker);
            unbaked.Add(box);
            (baker, Progress) = (next, 0);
        }

        private void Continue(int maxTiles)
        {
            BakeProgress done = baker!.Advance(maxTiles);
            Progress = done.IsDone ? 1 : (float)done.Done / done.Total;
            if (!done.IsDone) return;
            Mesh.Apply(baker);
            Drop(baker);
            baker = null;
            unbaked.Clear();
            Revision++;
            Baked?.Invoke();
            onBaked.Invoke();
        }
    }
}
