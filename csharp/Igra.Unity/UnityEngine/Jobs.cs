#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Unity.Collections
{
    public enum Allocator { TempJob = 3 }

    public unsafe struct NativeArray<T> : IDisposable where T : struct
    {
        internal readonly IntPtr Memory;

        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory)
        {
            (Memory, Length) = (Marshal.AllocHGlobal(MemoryMarshal.AsBytes(new T[length].AsSpan()).Length), length);
            AsSpan().Clear();
        }

        public int Length { get; }

        public T this[int index]
        {
            get => AsSpan()[index];
            set => AsSpan()[index] = value;
        }

        public static implicit operator Span<T>(in NativeArray<T> source) => source.AsSpan();
        public static implicit operator ReadOnlySpan<T>(in NativeArray<T> source) => source.AsSpan();
        public readonly Span<T> AsSpan() => new((void*)Memory, Length);
        public void Dispose() => Marshal.FreeHGlobal(Memory);
    }

    public enum NativeArrayOptions { ClearMemory = 1 }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            (void*)nativeArray.Memory;

        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            (void*)nativeArray.Memory;
    }
}

namespace Unity.Jobs
{
    public interface IJobParallelFor
    {
        void Execute(int index);
    }

    public struct JobHandle
    {
        internal Task Work { get; set; }

        public void Complete() => Work.Wait();
    }

    public static class IJobParallelForExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, int arrayLength, int innerloopBatchCount,
            JobHandle dependsOn = default) where T : struct, IJobParallelFor =>
            new() { Work = Task.Run(() => Parallel.For(0, arrayLength, jobData.Execute)) };
    }
}
