#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A grid that is probed from the scene's colliders when it is built. Call Rebuild after they change.
    /// </summary>
    [AddComponentMenu("Igra/Scene Grid"), DefaultExecutionOrder(300), Manual("unity-navigation")]
    public sealed class SceneGrid : GridMap, IBakeSource, IHasHandles
    {
        [Tooltip("The box to cover, centred on this object and never turned. End it below any roof.")]
        public Vector3 size = new Vector3(40, 10, 40);

        [Min(0.01f), Tooltip("The side of a cell.")]
        public float cellSize = 0.5f;

        [Tooltip("Which cells are a step apart.")]
        public GridNeighbors neighbors;

        [Tooltip("What probes the scene. Agents keep their own radius from the grid's walls, so keep this one small.")]
        public Walker walker = new Walker { radius = 0.2f };

        [SerializeField, Tooltip("The baked grid, if there is one.")]
        private BakedPart baked = new BakedPart();

        BakedPart IBakeSource.Part => baked;
        bool IBakeSource.BakesWithBuild => true;

        void IHasHandles.ShowHandles(ISceneHandles handles) =>
            handles.Size(Matrix4x4.Translate(transform.position), ref size);

        void IBakeSource.Survey(Fingerprint print)
        {
            print.Add(size.x, size.y, size.z, cellSize, (int)neighbors);
            walker.Survey(print, this);
        }

        void IBakeable.Use(BakedPart part) => baked = part;

        void IBakeable.Bake(BakedScene file, BakedPart part)
        {
            using PathGrid grid = Probe();
            file.Add(part.name, grid);
        }

        private protected override Matrix4x4 Build()
        {
            Adopt(OpenBake()?.LoadGrid(baked.name) ?? Probe());
            return Matrix4x4.identity;
        }

        private PathGrid Probe()
        {
            using CollisionWorld scenery = walker.ReadScenery(this);
            PathGridOptions options = PathGridOptions.Default;
            (options.CellSize, options.Neighbors, options.Plane) = (cellSize, neighbors, walker.Plane);
            var box = new Aabb(transform.position - size / 2, transform.position + size / 2);
            if (walker.is2D) box.Min.z = box.Max.z = 0;
            return PathGrid.FromWorld(scenery, box, walker.Options, options);
        }

        protected override void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            Gizmos.DrawWireCube(transform.position, size);
            base.OnDrawGizmosSelected();
        }
    }
}
