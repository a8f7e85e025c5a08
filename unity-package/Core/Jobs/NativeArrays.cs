#nullable enable
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;

namespace Igra
{
    /// <summary>
    /// Pointers for any call of a view, which pass the job system's safety checks. They need unsafe code.
    /// </summary>
    public static unsafe class NativeArrays
    {
        /// <summary>For an input. The array may be marked [ReadOnly].</summary>
        public static T* In<T>(this NativeArray<T> array) where T : unmanaged => (T*)array.GetUnsafeReadOnlyPtr();

        /// <summary>For an output.</summary>
        public static T* Out<T>(this NativeArray<T> array) where T : unmanaged => (T*)array.GetUnsafePtr();
    }
}
