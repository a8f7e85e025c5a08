#nullable enable
using System;
using System.Collections.Generic;
using Unity.Profiling;
using UnityEngine;
using UnityEngine.Events;

namespace Igra.Components
{
    /// <summary>
    /// Ground to find paths on. Its native object lies in the map's own space, which is the world's unless
    /// <see cref="ToWorld"/> says otherwise. Every member takes and gives world positions.
    /// </summary>
    public abstract class NavigationMap : IgraBehaviour
    {
        private static readonly ProfilerMarker PathMarker = new ProfilerMarker("Igra.NavigationMap.FindPath");
        private static readonly ProfilerMarker BuildMarker = new ProfilerMarker("Igra.NavigationMap.Build");

        [Tooltip("The map has been built or edited, or an obstacle has moved.")]
        public UnityEvent onChanged = new UnityEvent();

        private int obstaclesSeen, announced;

        /// <summary>The map has been built or edited, or an obstacle has moved.</summary>
        public event Action? Changed;

        /// <summary>From the map's own space to the world's.</summary>
        public Matrix4x4 ToWorld { get; private set; }

        /// <summary>From the world's space to the map's own.</summary>
        public Matrix4x4 ToMap { get; private set; }

        /// <summary>Counts up with each change.</summary>
        public int Revision { get; private protected set; }

        /// <summary>Counts up each time that the native object is replaced.</summary>
        internal int Generation { get; private set; }

        internal abstract GridPlane Plane { get; }

        /// <summary>World units for one of the map's.</summary>
        internal float Scale => ToWorld.MultiplyVector(Vector3.right).magnitude;

        private protected virtual bool IsStale => false;

        /// <summary>
        /// Replaces the list with the corners of the cheapest path, both ends included. Where the goal is out of reach,
        /// a grid or a mesh gives <see cref="Outcome.Partial"/> and the way to the nearest point.
        /// </summary>
        public Outcome FindPath(Vector3 start, Vector3 goal, List<Vector3> corners)
        {
            CatchUp();
            using (PathMarker.Auto())
            {
                Outcome outcome = Search(ToMap.MultiplyPoint3x4(start), ToMap.MultiplyPoint3x4(goal), corners);
                Transforms.TransformPoints(ToWorld, corners.AsSpan(), corners.AsSpan());
                return outcome;
            }
        }

        /// <summary>
        /// Takes in moved obstacles and edits now. This happens by itself each frame, and at a crowd's step.
        /// </summary>
        public void Refresh()
        {
            PathObstacle.Poll();
            CatchUp();
            if (announced == Revision) return;
            announced = Revision;
            Changed?.Invoke();
            onChanged.Invoke();
        }

        /// <summary>
        /// Puts a crowd on this ground. False if a crowd cannot find its own way here, and must be guided.
        /// </summary>
        internal virtual bool Carry(Crowd crowd) => false;

        /// <summary>Whether a guided agent may be at a point of the map's space.</summary>
        internal virtual bool Allows(Vector3 point) => true;

        internal abstract Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners);

        /// <summary>Makes the native object, and returns <see cref="ToWorld"/>.</summary>
        private protected abstract Matrix4x4 Build();

        private protected virtual void ApplyEdits(bool obstaclesChanged)
        {
        }

        private protected void CatchUp()
        {
            Prepare();
            if (IsStale) Rebuild();
            bool obstaclesChanged = obstaclesSeen != PathObstacle.Revision;
            obstaclesSeen = PathObstacle.Revision;
            ApplyEdits(obstaclesChanged);
        }

        protected sealed override void Create()
        {
            using (BuildMarker.Auto()) ToWorld = Build();
            (ToMap, obstaclesSeen) = (ToWorld.inverse, -1);
            Generation++;
            Revision++;
        }

        private void Update()
        {
            if (IsReady) Refresh();
        }
    }
}
