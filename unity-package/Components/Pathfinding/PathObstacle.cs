#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A box that blocks every grid and waypoint map while it is enabled, and may move. A NavMesh Map ignores it:
    /// carve the mesh with Unity's NavMesh Obstacle and call Rebuild, or close an area.
    /// </summary>
    [AddComponentMenu("Igra/Path Obstacle")]
    public sealed class PathObstacle : MonoBehaviour, IMoving
    {
        internal static readonly Roster<PathObstacle> Active = new Roster<PathObstacle>();

        [Tooltip("The box's middle, in local space.")]
        public Vector3 center;

        [Tooltip("The box's size, in local space.")]
        public Vector3 size = Vector3.one;

        [Range(0, 255), Tooltip("0 is a wall. Anything else makes a grid's cells costly, as mud does.")]
        public int cost;

        private Matrix4x4 lastBox;
        private byte lastCost;

        /// <summary>Counts up when any obstacle comes, goes or changes.</summary>
        internal static int Revision { get; private set; }

        internal byte Cost => (byte)Mathf.Clamp(cost, 0, 255);
        bool IMoving.Moves => true;

        private Vector3 WorldSize
        {
            get
            {
                Vector3 signed = Vector3.Scale(size, transform.lossyScale);
                return Vector3.Max(signed, -signed);
            }
        }

        internal static void Poll()
        {
            Active.Compact();
            for (int i = 0; i < Active.Count; i++)
            {
                PathObstacle obstacle = Active[i]!;
                Matrix4x4 box = obstacle.Box();
                if (!box.Equals(obstacle.lastBox) || obstacle.Cost != obstacle.lastCost) Revision++;
                (obstacle.lastBox, obstacle.lastCost) = (box, obstacle.Cost);
            }
        }

        /// <summary>Takes the unit cube to the box.</summary>
        internal Matrix4x4 Box(float minSize = 0) =>
            Matrix4x4.TRS(transform.TransformPoint(center), transform.rotation,
                Vector3.Max(WorldSize, Vector3.one * minSize));

        internal Body Solid(bool is2D)
        {
            Vector3 middle = transform.TransformPoint(center);
            return (is2D ? Body2D.Rectangle(WorldSize) : Body.BoxOfSize(WorldSize))
                .At(is2D ? new Vector3(middle.x, middle.y, 0) : middle, transform.rotation);
        }

        private void OnEnable()
        {
            Active.Add(this);
            Revision++;
        }

        private void OnDisable()
        {
            Active.Remove(this);
            Revision++;
        }

        private void OnDrawGizmosSelected()
        {
            (Gizmos.matrix, Gizmos.color) = (Box(), Cost == 0 ? Color.red : Color.yellow);
            Gizmos.DrawWireCube(Vector3.zero, Vector3.one);
        }
    }
}
