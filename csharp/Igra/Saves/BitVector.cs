#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// Flags such as "chest opened", at one bit each. A set operation first grows this vector to the other's length.
    /// </summary>
    public sealed unsafe class BitVector : NativeObject<BitVectorView>, IRollbackObject
    {
        /// <summary>A vector with no bit set.</summary>
        public BitVector(int length)
        {
            Check(igra_bit_vector_create(Unsigned(length, nameof(length)), out IgraBitVector handle));
            Bits = handle.bits;
        }

        private BitVector(ReadOnlySpan<byte> bytes)
        {
            IgraBitVector handle;
            fixed (byte* from = bytes.Pinnable()) Check(igra_bit_vector_load(from, bytes.Length,
                out handle));
            Bits = handle.bits;
        }

        /// <summary>How many bits it has. Setting it adds clear bits at the end, or drops the last ones.</summary>
        public int Length
        {
            get
            {
                Check(View.Length(out int length));
                return length;
            }
            set => Check(igra_bit_vector_resize(Handle, Unsigned(value, nameof(Length))));
        }

        internal new BitVectorView View => new BitVectorView(Handle);

        private protected override BitVectorView LendView() => View;

        private IgraBitVector Handle => new IgraBitVector { bits = Bits };

        /// <summary>Whether a bit is set.</summary>
        public bool this[int index]
        {
            get
            {
                Check(View.Get(index, out bool value));
                return value;
            }
            set => Check(View.Set(index, value));
        }

        /// <summary>Makes a vector from what <see cref="Save"/> gave.</summary>
        public static BitVector Load(ReadOnlySpan<byte> bytes) => new BitVector(bytes);

        /// <summary>The vector, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>Sets or clears several bits.</summary>
        public void Set(ReadOnlySpan<int> indices, bool value = true)
        {
            fixed (int* from = indices.Pinnable()) Check(View.Set(from, indices.Length, value));
        }

        /// <summary>Sets or clears every bit.</summary>
        public void Fill(bool value) => Check(igra_bit_vector_fill(Handle, value ? 1 : 0));

        /// <summary>Flips every bit.</summary>
        public void Invert() => Check(igra_bit_vector_invert(Handle));

        /// <summary>Moves bit i to i + distance. Bits that leave either end are lost, and clear ones come in.</summary>
        public void Shift(int distance) => Check(igra_bit_vector_shift(Handle, distance));

        /// <summary>How many bits are set.</summary>
        public int CountOnes()
        {
            Check(View.CountOnes(out int ones));
            return ones;
        }

        /// <summary>
        /// How many bits are set in both: 0 if they are disjoint, and the other's count if this one holds it.
        /// </summary>
        public int CountCommon(BitVector other)
        {
            Check(View.CountCommon(other.View, out int ones));
            GC.KeepAlive(other);
            return ones;
        }

        /// <summary>Replaces the list with the indices of the set bits, rising.</summary>
        public void GetOnes(List<int> ones)
        {
            for (var list = new ListFill<int>(ones); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (int* to = list.Room) list.Status = View.Ones(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>Keeps the bits set in either.</summary>
        public void UnionWith(BitVector other) => Combine(other, IGRA_SET_OPERATION_UNION);

        /// <summary>Keeps the bits set in both.</summary>
        public void IntersectWith(BitVector other) => Combine(other, IGRA_SET_OPERATION_INTERSECTION);

        /// <summary>Clears the bits set in the other.</summary>
        public void ExceptWith(BitVector other) => Combine(other, IGRA_SET_OPERATION_DIFFERENCE);

        /// <summary>Keeps the bits set in just one.</summary>
        public void SymmetricExceptWith(BitVector other) => Combine(other, IGRA_SET_OPERATION_SYMMETRIC_DIFFERENCE);

        /// <summary>Becomes the same as another.</summary>
        public void CopyFrom(BitVector source) =>
            Copied(igra_bit_vector_copy(Handle, new IgraBitVector { bits = BitsOf(source) }), source);

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_bit_vector_hash(Handle, out ulong hash), hash);

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_bit_vector_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_bit_vector_destroy(new IgraBitVector { bits = handle });

        private void Combine(BitVector other, int operation)
        {
            Check(igra_bit_vector_combine(Handle, other.Handle, operation));
            GC.KeepAlive(other);
        }
    }
}
