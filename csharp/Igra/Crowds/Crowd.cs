#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// Agents that walk to their goals and keep out of each other's way. An agent's id is its index in the arrays that
    /// a step writes.
    /// </summary>
    public sealed unsafe partial class Crowd : NativeObject<CrowdView>, IRollbackObject
    {
        private readonly List<CrowdEvent> events = new List<CrowdEvent>();

        /// <summary>A crowd on open ground.</summary>
        public Crowd(CrowdOptions? options = null)
        {
            CrowdOptions chosen = options ?? CrowdOptions.Default;
            Check(igra_crowd_create(&chosen, out IgraCrowd handle));
            Bits = handle.bits;
        }

        /// <summary>A crowd on a grid.</summary>
        public Crowd(PathGrid grid, CrowdOptions? options = null) : this(options) =>
            Grid = grid ?? throw new ArgumentNullException(nameof(grid));

        /// <summary>A crowd on a navigation mesh.</summary>
        public Crowd(NavigationMesh mesh, CrowdOptions? options = null) : this(options) =>
            Mesh = mesh ?? throw new ArgumentNullException(nameof(mesh));

        private Crowd(ReadOnlySpan<byte> bytes)
        {
            IgraCrowd handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_crowd_load(from, bytes.Length, out handle));
            Bits = handle.bits;
        }

        /// <summary>The grid to walk on. An edit makes those agents search again whose paths it touches.</summary>
        public PathGrid? Grid { get; set; }

        /// <summary>The mesh to walk on, where there is no grid. When it changes, agents move onto it.</summary>
        public NavigationMesh? Mesh { get; set; }

        /// <summary>Up to 64 flow fields over the grid, which agents follow by index.</summary>
        public List<FlowField> Fields { get; } = new List<FlowField>();

        /// <summary>One more than the highest id so far: the length that a step's arrays need.</summary>
        public int IdCount
        {
            get
            {
                Check(igra_crowd_id_count(Handle, out int count));
                return count;
            }
        }

        internal new CrowdView View => new CrowdView(Handle, Grid?.Handle ?? default, Mesh?.Handle ?? default);

        private protected override CrowdView LendView()
        {
            Grid?.Pin();
            Mesh?.Pin();
            return View;
        }

        private IgraCrowd Handle => new IgraCrowd { bits = Bits };

        /// <summary>A crowd that carries on as the saved one would, once it is given equal ground and fields.</summary>
        public static Crowd Load(ReadOnlySpan<byte> bytes) => new Crowd(bytes);

        /// <summary>
        /// Moves everyone, writes each agent's position and velocity at its id, and returns what happened, which is
        /// valid until the next step. A step of 0 only puts agents on the ground; one past MaxSeconds is shortened to it.
        /// </summary>
        public ReadOnlySpan<CrowdEvent> Step(float seconds, Span<Vector3> positions, Span<Vector3> velocities = default)
        {
            int count = IdCount;
            RequireRoom(positions.Length, count, nameof(positions));
            if (!velocities.IsEmpty) RequireRoom(velocities.Length, count, nameof(velocities));
            RequireApart<Vector3>(positions, velocities);
            fixed (Vector3* p = positions, v = velocities) Step(seconds, p, sizeof(Vector3), v, count);
            return events.AsSpan();
        }

        /// <summary>Like the other Step, but writes each agent's whole state at its id.</summary>
        public ReadOnlySpan<CrowdEvent> Step(float seconds, Span<AgentState> states)
        {
            int count = IdCount;
            RequireRoom(states.Length, count, nameof(states));
            fixed (AgentState* to = states)
            {
                Step(seconds, (Vector3*)to, sizeof(AgentState), null, count);
                Check(View.WriteStates(to, sizeof(AgentState), count));
            }
            return events.AsSpan();
        }

        /// <summary>Sets what a unit of length costs in an area of the mesh, for profile 0. 0 closes the area.</summary>
        public void SetAreaCost(int area, float cost) =>
            Check(igra_crowd_set_area_cost(Handle, Unsigned(area, nameof(area)), cost));

        /// <summary>Sets what an area of the mesh costs the agents of a profile. 0 closes it, and its links.</summary>
        public void SetProfileAreaCost(int profile, int area, float cost) =>
            Check(igra_crowd_set_profile_area_cost(Handle, Unsigned(profile, nameof(profile)),
                Unsigned(area, nameof(area)), cost));

        /// <summary>Sets what a grid's terrain costs the agents of a profile. 0 makes it a wall to them.</summary>
        public void SetProfileTerrainCost(int profile, byte terrain, float cost) =>
            Check(igra_crowd_set_profile_terrain_cost(Handle, Unsigned(profile, nameof(profile)), terrain, cost));

        /// <summary>
        /// Makes this crowd the same as another, on the same ground. This both takes a snapshot and restores one.
        /// </summary>
        public void CopyFrom(Crowd source)
        {
            if (source is null) throw new ArgumentNullException(nameof(source));
            Check(igra_crowd_copy(Handle, source.Handle));
            if (source == this) return;
            (Grid, Mesh) = (source.Grid, source.Mesh);
            Fields.Clear();
            foreach (FlowField field in source.Fields) Fields.Add(field);
        }

        /// <summary>The crowd as bytes that load on any machine. The ground is saved apart.</summary>
        public byte[] Save() => Saved();

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_crowd_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_crowd_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_crowd_destroy(new IgraCrowd { bits = handle });

        private void Step(float seconds, Vector3* positions, int stride, Vector3* velocities, int count)
        {
            if (Grid?.IsDisposed ?? Mesh?.IsDisposed ?? false)
                throw new ObjectDisposedException(Grid is null ? nameof(Mesh) : nameof(Grid));
            FlowFieldView* fields = stackalloc FlowFieldView[IGRA_MAX_CROWD_FIELDS];
            for (int at = 0; at < Fields.Count && at < IGRA_MAX_CROWD_FIELDS; at++) fields[at] = Fields[at].View;
            Check(View.Step(seconds, positions, stride, velocities, stride, count, fields, Fields.Count));
            if (events.Capacity < count) events.Capacity = 2 * count;
            Fits(View.Events(null, 0, out int needed));
            fixed (CrowdEvent* to = events.Resize(needed)) Check(View.Events(to, needed, out _));
        }
    }
}
