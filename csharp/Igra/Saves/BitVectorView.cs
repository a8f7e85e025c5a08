#nullable enable
using Igra.Native;
using static Igra.Interop;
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
            uint flag = 0;
            int status = igra_bit_vector_get(handle, (uint)index, &flag);
            value = flag != 0;
            return (Status)status;
        }

        /// <summary>Sets or clears a bit.</summary>
        public Status Set(int index, bool value) => (Status)igra_bit_vector_set(handle, (uint)index, value ? 1u : 0u);

        /// <summary>Sets or clears several bits.</summary>
        public Status Set(int* indices, int count, bool value) => (Status)igra_bit_vector_set_many(handle,
            (uint*)indices, (uint)count, value ? 1u : 0u);

        /// <summary>How many bits it has, set or not.</summary>
        public Status Length(out int length)
        {
            int result = default;
            int status = igra_bit_vector_length(handle, (uint*)&result);
            length = result;
            return (Status)status;
        }

        /// <summary>How many bits are set.</summary>
        public Status CountOnes(out int ones)
        {
            int result = default;
            int status = igra_bit_vector_count_ones(handle, (uint*)&result);
            ones = result;
            return (Status)status;
        }

        /// <summary>
        /// How many bits are set in both: 0 if they are disjoint, and the other's count if this one holds it.
        /// </summary>
        public Status CountCommon(BitVectorView other, out int ones)
        {
            int result = default;
            int status = igra_bit_vector_count_common(handle, other.handle, (uint*)&result);
            ones = result;
            return (Status)status;
        }

        /// <summary>The indices of the set bits, rising.</summary>
        public Status Ones(int* ones, int capacity, out int needed)
        {
            uint size = 0;
            int status = igra_bit_vector_ones(handle, (uint*)ones, Capacity(capacity), &size);
            needed = (int)size;
            return (Status)status;
        }
    }
}
