#nullable enable
using System;
using System.Runtime.InteropServices;
using Headless;

namespace Unity.Collections
{
    public enum Allocator { Temp = 2, TempJob, Persistent }
    public enum NativeArrayOptions { UninitializedMemory, ClearMemory }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class ReadOnlyAttribute : Attribute { }

    public unsafe struct NativeArray<T> : IDisposable where T : struct
    {
        private IntPtr memory;

        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory)
        {
            (memory, Length) = (Marshal.AllocHGlobal(MemoryMarshal.AsBytes(new T[length].AsSpan()).Length), length);
            Key = JobSystem.Register();
            AsSpan().Clear();
        }

        public int Length { get; }
        public bool IsCreated => memory != default;
        internal int Key { get; }

        public T this[int index]
        {
            get => new Span<T>(Address(writes: false), Length)[index];
            set => AsSpan()[index] = value;
        }

        public static implicit operator Span<T>(in NativeArray<T> source) => source.AsSpan();
        public static implicit operator ReadOnlySpan<T>(in NativeArray<T> source) => source.AsSpan();

        public static void Copy(NativeArray<T> src, NativeArray<T> dst, int length) =>
            src.AsSpan()[..length].CopyTo(dst.AsSpan());

        public readonly Span<T> AsSpan() => new(Address(writes: true), Length);
        public T[] ToArray() => AsSpan().ToArray();

        public void Dispose()
        {
            JobSystem.Release(Key);
            Marshal.FreeHGlobal(memory);
            memory = default;
        }

        internal readonly void* Address(bool writes)
        {
            JobSystem.CheckAccess(Key, writes);
            return (void*)memory;
        }
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            nativeArray.Address(writes: true);

        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            nativeArray.Address(writes: false);
    }
}
