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
    public abstract class NavigationMap : IgraBehaviour, IRollbackPart
    {
        private static readonly ProfilerMarker PathMarker = new ProfilerMarker("Igra.NavigationMap.FindPath");
        private static readonly ProfilerMarker BuildMarker = new ProfilerMarker("Igra.NavigationMap.Build");

        [Tooltip("The map has been built or edited, or an obstacle has moved.")]
        public UnityEvent onChanged = new UnityEvent();

        private int modifiersSeen, announced;

        /// <summary>The map has been built or edited, or an obstacle has moved.</summary>
        public event Action? Changed;

        /// <summary>From the map's own space to the world's.</summary>
        public Matrix4x4 ToWorld { get; private set; }

        /// <summary>From the world's space to the map's own.</summary>
        public Matrix4x4 ToMap { get; private set; }

        /// <summary>Counts up with each change, and goes back with a rollback.</summary>
        public int Revision { get; private protected set; }

        /// <summary>Counts up each time that the native object is replaced.</summary>
        internal int Generation { get; private set; }

        internal abstract GridPlane Plane { get; }

        /// <summary>World units for one of the map's.</summary>
        internal float Scale => ToWorld.MultiplyVector(Vector3.right).magnitude;

        RollbackStage IRollbackPart.Stage => RollbackStage.Maps;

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

        /// <summary>The nearest ground within a distance of a position, as NavMesh.SamplePosition gives it.</summary>
        public bool SamplePosition(Vector3 position, out Vector3 nearest, float maxDistance)
        {
            CatchUp();
            Vector3? found = Sample(ToMap.MultiplyPoint3x4(position), maxDistance / Scale);
            nearest = found is Vector3 point ? ToWorld.MultiplyPoint3x4(point) : position;
            return found != null;
        }

        /// <summary>
        /// Where a straight walk over the ground ends. On a mesh, it slides along the walls that it meets.
        /// </summary>
        public Vector3 Walk(Vector3 from, Vector3 to)
        {
            CatchUp();
            return ToWorld.MultiplyPoint3x4(Slide(ToMap.MultiplyPoint3x4(from), ToMap.MultiplyPoint3x4(to)));
        }

        /// <summary>
        /// Takes in moved obstacles and edits now. This happens by itself each frame, and at a crowd's step.
        /// </summary>
        public void Refresh()
        {
            MapModifier.Poll();
            CatchUp();
            if (announced == Revision) return;
            announced = Revision;
            Changed?.Invoke();
            onChanged.Invoke();
        }

        void IRollbackPart.Settle(bool wasRestored)
        {
            FinishBaking();
            Refresh();
        }

        void IRollbackState.KeepState(RollbackState state)
        {
            if (!IsReady) return;
            state.Members(MapModifier.Active);
            int before = Revision;
            Revision = state.Field(Revision);
            // The modifiers are back where the native object has them.
            if (state.IsRestoring) modifiersSeen = MapModifier.Revision;
            KeepState(state, isUndone: Revision != before);
        }

        /// <summary>Puts a crowd on this ground. False if a crowd cannot find its own way here.</summary>
        internal virtual bool Carry(Crowd crowd) => false;

        /// <summary>Gives one of a crowd's profiles the costs for agents that keep to some areas.</summary>
        internal virtual void Price(Crowd crowd, int profile, int areaMask)
        {
        }

        // These three are in the map's own space.
        private protected virtual Vector3? Sample(Vector3 point, float maxDistance) => point;

        private protected virtual Vector3 Slide(Vector3 from, Vector3 to) => to;

        internal abstract Outcome Search(Vector3 start, Vector3 goal, List<Vector3> corners);

        /// <summary>Makes the native object, and returns <see cref="ToWorld"/>.</summary>
        private protected abstract Matrix4x4 Build();

        /// <summary>It must complete the jobs before it changes the native object.</summary>
        private protected virtual void ApplyEdits(bool modifiersChanged)
        {
        }

        /// <summary>It is undone if it is being put back, and has changed since.</summary>
        private protected abstract void KeepState(RollbackState state, bool isUndone);

        private protected virtual void FinishBaking()
        {
        }

        private protected virtual void Renew() => Rebuild();

        /// <summary>The bake, unless it is stale or a script has asked for the scene as it is now.</summary>
        private protected BakedScene? OpenBake() =>
            this is IBakeSource source && !IsRebuilding && !source.Part.ReportIfStale(source)
            ? source.Part.Open() : null;

        private protected void CatchUp()
        {
            Prepare();
            if (IsStale) Renew();
            bool modifiersChanged = modifiersSeen != MapModifier.Revision;
            modifiersSeen = MapModifier.Revision;
            ApplyEdits(modifiersChanged);
        }

        protected sealed override void Create()
        {
            using (BuildMarker.Auto()) ToWorld = Build();
            (ToMap, modifiersSeen) = (ToWorld.inverse, -1);
            Generation++;
            Revision++;
        }

        private protected virtual void Update()
        {
            if (IsReady && !SceneRollback.Drives(this)) Refresh();
        }
    }
}
