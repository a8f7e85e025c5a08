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
    /// <summary>Boxes that come and go. The tree grows to hold them.</summary>
    public sealed class Octree : BoxTree<Vector3, Aabb, Plane>
    {
        /// <summary>An empty tree.</summary>
        public Octree() { }

        private Octree(ReadOnlySpan<byte> bytes) : base(bytes) { }

        /// <summary>The tree that was saved.</summary>
        public static Octree Load(ReadOnlySpan<byte> bytes) => new Octree(bytes);
    }

    /// <summary>
    /// Rectangles that come and go. The tree grows to hold them. A "plane" is a line's normal in x and y, and its
    /// offset in z.
    /// </summary>
    public sealed class Quadtree : BoxTree<Vector2, Aabb2D, Vector3>
    {
        /// <summary>An empty tree.</summary>
        public Quadtree() { }

        private Quadtree(ReadOnlySpan<byte> bytes) : base(bytes) { }

        /// <summary>The tree that was saved.</summary>
        public static Quadtree Load(ReadOnlySpan<byte> bytes) => new Quadtree(bytes);
    }

    /// <summary>
    /// What <see cref="Octree"/> and <see cref="Quadtree"/> can do. Equal distances go to the lowest id.
    /// </summary>
    public abstract unsafe partial class BoxTree<TVector, TBox, TPlane> : SpatialTree<TVector, TBox>, IRollbackObject
        where TVector : unmanaged where TBox : unmanaged where TPlane : unmanaged
    {
        private protected BoxTree()
        {
            Check(igra_boxtree_create(sizeof(TVector) / sizeof(float), out IgraBoxTree handle));
            Bits = handle.bits;
        }

        private protected BoxTree(ReadOnlySpan<byte> bytes)
        {
            IgraBoxTree handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_boxtree_load(from, bytes.Length, out handle));
            Bits = handle.bits;
            Check(igra_boxtree_dimensions(handle, out int dimensions));
            if (dimensions * sizeof(float) == sizeof(TVector)) return;
            Dispose();
            throw new ArgumentException($"Is a save of a tree in {dimensions}D.", nameof(bytes));
        }

        /// <summary>A plain struct for Burst jobs. It is valid until this object is disposed.</summary>
        public BoxTreeView<TVector, TBox, TPlane> View
        {
            get
            {
                Pin();
                return Calls;
            }
        }

        private BoxTreeView<TVector, TBox, TPlane> Calls => new BoxTreeView<TVector, TBox, TPlane>(Handle);

        private IgraBoxTree Handle => new IgraBoxTree { bits = Bits };

        /// <summary>Adds boxes under ids that are not in use. Without layers, they are on all of them.</summary>
        public void Insert(ReadOnlySpan<int> ids, ReadOnlySpan<TBox> boxes, ReadOnlySpan<uint> layers = default)
        {
            RequireLength(boxes.Length, ids.Length, nameof(boxes));
            if (!layers.IsEmpty) RequireLength(layers.Length, ids.Length, nameof(layers));
            fixed (int* i = ids.Pinnable())
            fixed (TBox* from = boxes.Pinnable())
            fixed (uint* l = layers.Pinnable())
            {
                Check(igra_boxtree_insert(Handle, i, (float*)from, ids.Length, l));
            }
        }

        /// <summary>Gives items new boxes.</summary>
        public void Move(ReadOnlySpan<int> ids, ReadOnlySpan<TBox> boxes)
        {
            RequireLength(boxes.Length, ids.Length, nameof(boxes));
            fixed (int* i = ids.Pinnable())
            fixed (TBox* from = boxes.Pinnable())
            {
                Check(igra_boxtree_move(Handle, i, (float*)from, ids.Length));
            }
        }

        /// <summary>Adds one item.</summary>
        public void Insert(int id, TBox box, uint layers = IgraLibrary.AllLayers) =>
            Insert(stackalloc[] { id }, stackalloc[] { box }, stackalloc[] { layers });

        /// <summary>Moves one item.</summary>
        public void Move(int id, TBox box) => Move(stackalloc[] { id }, stackalloc[] { box });

        /// <summary>Removes everything, and keeps the memory.</summary>
        public void Clear() => Check(igra_boxtree_clear(Handle));

        private protected override Status CountItems(out int count) => igra_boxtree_count(Handle, out count);

        private protected override Status Remove(int* ids, int count) => igra_boxtree_remove(Handle, ids, count);

        private protected override Status Nearest(TVector* queries, int count, int k, NearestOptions* options,
            Neighbor* neighbors, int* found) => Calls.Nearest(queries, count, k, options, neighbors, found);

        private protected override Status InBoxes(TBox* boxes, int count, uint layers, Slots* slots, int* ids,
            int capacity, out int needed) => Calls.InBoxes(boxes, count, layers, slots, ids, capacity, out needed);

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(BoxTree<TVector, TBox, TPlane> source) =>
            Copied(igra_boxtree_copy(Handle, new IgraBoxTree { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_boxtree_hash(Handle, out ulong hash), hash);

        /// <inheritdoc/>
        public byte[] Save() => Saved();

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_boxtree_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_boxtree_destroy(new IgraBoxTree { bits = handle });
    }
}
