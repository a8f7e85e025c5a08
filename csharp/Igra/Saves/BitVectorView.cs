#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The calls of <see cref="BitVector"/> for Burst jobs: pointers in, a status out, and no exceptions.
    /// </summary>
    public readonly unsafe struct BitVectorView
    {
        private readonly IgraBitVector handle;

        internal BitVectorView(IgraBitVector handle) => this.handle = handle;

        /// <summary>Whether a bit is set.</summary>
        public Status Get(int index, out bool value)
        {
            Status status = igra_bit_vector_get(handle, index, out int flag);
            value = flag != 0;
            return status;
        }

        /// <summary>Sets or clears a bit.</summary>
        public Status Set(int index, bool value) => igra_bit_vector_set(handle, index, value ? 1 : 0);

        /// <summary>Sets or clears several bits.</summary>
        public Status Set(int* indices, int count, bool value) =>
            igra_bit_vector_set_many(handle, indices, count, value ? 1 : 0);

        /// <summary>How many bits it has, set or not.</summary>
        public Status Length(out int length) => igra_bit_vector_length(handle, out length);

        /// <summary>How many bits are set.</summary>
        public Status CountOnes(out int ones) => igra_bit_vector_count_ones(handle, out ones);

        /// <summary>
        /// How many bits are set in both: 0 if they are disjoint, and the other's count if this one holds it.
        /// </summary>
        public Status CountCommon(BitVectorView other, out int ones) =>
            igra_bit_vector_count_common(handle, other.handle, out ones);

        /// <summary>The indices of the set bits, rising.</summary>
        public Status Ones(int* ones, int capacity, out int needed) =>
            igra_bit_vector_ones(handle, ones, capacity, out needed);
    }
}
