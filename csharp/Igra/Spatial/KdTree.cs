#nullable enable
using System;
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
    /// <summary>Points in 3D, each with an id and a layer mask. It is cheap enough to rebuild every frame.</summary>
    public sealed class KdTree : KdTree<Vector3, Aabb>
    {
        /// <summary>An empty tree.</summary>
        public KdTree() { }

        private KdTree(ReadOnlySpan<byte> bytes) : base(bytes) { }

        /// <summary>The tree that was saved.</summary>
        public static KdTree Load(ReadOnlySpan<byte> bytes) => new KdTree(bytes);
    }

    /// <summary>Points in 2D, each with an id and a layer mask. It is cheap enough to rebuild every frame.</summary>
    public sealed class KdTree2D : KdTree<Vector2, Aabb2D>
    {
        /// <summary>An empty tree.</summary>
        public KdTree2D() { }

        private KdTree2D(ReadOnlySpan<byte> bytes) : base(bytes) { }

        /// <summary>The tree that was saved.</summary>
        public static KdTree2D Load(ReadOnlySpan<byte> bytes) => new KdTree2D(bytes);
    }

    /// <summary>
    /// What <see cref="KdTree"/> and <see cref="KdTree2D"/> can do. Equal distances go to the lowest id.
    /// </summary>
    public abstract unsafe partial class KdTree<TVector, TBox> : SpatialTree<TVector, TBox>, IRollbackObject
        where TVector : unmanaged where TBox : unmanaged
    {
        private protected KdTree()
        {
            Check(igra_kdtree_create(sizeof(TVector) / sizeof(float), out IgraKdTree handle));
            Bits = handle.bits;
        }

        private protected KdTree(ReadOnlySpan<byte> bytes)
        {
            IgraKdTree handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_kdtree_load(from, bytes.Length, out handle));
            Bits = handle.bits;
            Check(igra_kdtree_dimensions(handle, out int dimensions));
            if (dimensions * sizeof(float) == sizeof(TVector)) return;
            Dispose();
            throw new ArgumentException($"Is a save of a tree in {dimensions}D.", nameof(bytes));
        }

        /// <summary>A plain struct for Burst jobs. It is valid until this object is disposed.</summary>
        public KdTreeView<TVector, TBox> View
        {
            get
            {
                Pin();
                return Calls;
            }
        }

        private KdTreeView<TVector, TBox> Calls => new KdTreeView<TVector, TBox>(Handle);

        private IgraKdTree Handle => new IgraKdTree { bits = Bits };

        private static int Stride => sizeof(TVector);

        /// <summary>
        /// Replaces the contents. A point's id is its index. Without layers, points are on all of them.
        /// </summary>
        public void Rebuild(ReadOnlySpan<TVector> points, ReadOnlySpan<uint> layers = default)
        {
            if (!layers.IsEmpty) RequireLength(layers.Length, points.Length, nameof(layers));
            fixed (TVector* from = points.Pinnable())
            fixed (uint* l = layers.Pinnable())
            {
                Check(igra_kdtree_rebuild(Handle, (float*)from, Stride, points.Length, l));
            }
        }

        /// <summary>
        /// Replaces the contents, under the caller's own ids, which stay the same as others come and go.
        /// </summary>
        public void Rebuild(ReadOnlySpan<int> ids, ReadOnlySpan<TVector> points, ReadOnlySpan<uint> layers = default)
        {
            RequireLength(points.Length, ids.Length, nameof(points));
            if (!layers.IsEmpty) RequireLength(layers.Length, ids.Length, nameof(layers));
            fixed (int* i = ids.Pinnable())
            fixed (TVector* from = points.Pinnable())
            fixed (uint* l = layers.Pinnable())
            {
                Check(igra_kdtree_rebuild_with_ids(Handle, i, (float*)from, Stride, ids.Length, l));
            }
        }

        /// <summary>Adds points under ids that are not in use.</summary>
        public void Insert(ReadOnlySpan<int> ids, ReadOnlySpan<TVector> points, ReadOnlySpan<uint> layers = default)
        {
            RequireLength(points.Length, ids.Length, nameof(points));
            if (!layers.IsEmpty) RequireLength(layers.Length, ids.Length, nameof(layers));
            fixed (int* i = ids.Pinnable())
            fixed (TVector* from = points.Pinnable())
            fixed (uint* l = layers.Pinnable())
            {
                Check(igra_kdtree_insert(Handle, i, (float*)from, Stride, ids.Length, l));
            }
        }

        /// <summary>Moves points that are in the tree. If most of them move, a rebuild is faster.</summary>
        public void Move(ReadOnlySpan<int> ids, ReadOnlySpan<TVector> points)
        {
            RequireLength(points.Length, ids.Length, nameof(points));
            fixed (int* i = ids.Pinnable())
            fixed (TVector* from = points.Pinnable())
            {
                Check(igra_kdtree_move(Handle, i, (float*)from, Stride, ids.Length));
            }
        }

        /// <summary>Adds one item.</summary>
        public void Insert(int id, TVector point, uint layers = IgraLibrary.AllLayers) =>
            Insert(stackalloc[] { id }, stackalloc[] { point }, stackalloc[] { layers });

        /// <summary>Moves one item.</summary>
        public void Move(int id, TVector point) => Move(stackalloc[] { id }, stackalloc[] { point });

        private protected override Status CountItems(out int count) => igra_kdtree_count(Handle, out count);

        private protected override Status Remove(int* ids, int count) => igra_kdtree_remove(Handle, ids, count);

        private protected override Status Nearest(TVector* queries, int count, int k, NearestOptions* options,
            Neighbor* neighbors, int* found) => Calls.Nearest(queries, count, k, options, neighbors, found);

        private protected override Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots, int* ids,
            int capacity, out int needed) => Calls.InBoxes(boxes, count, layers, slots, ids, capacity, out needed);

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(KdTree<TVector, TBox> source) =>
            Copied(igra_kdtree_copy(Handle, new IgraKdTree { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_kdtree_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_kdtree_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) => igra_kdtree_destroy(new IgraKdTree { bits = handle });
    }
}
