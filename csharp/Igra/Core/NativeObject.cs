#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Igra
{
    /// <summary>
    /// Owns an object in the native library. Many threads may query it at once, or one may change it.
    /// Dispose it to free its memory now; otherwise the garbage collector does so later, unless a body or a view has
    /// been made of it.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private const long MinGrowthBytes = 32 << 20;

        /// <summary>The native bytes that outlived the last collection. A race on it only moves the next one.</summary>
        private static long survivingBytes;

        /// <summary>Pinned objects that nothing can dispose any more.</summary>
        private static readonly Stack<NativeObject> Abandoned = new Stack<NativeObject>();

        private long bits;
        private bool isPinned;

        private protected NativeObject() => CollectIfDue();

        /// <summary>Frees an object that was never disposed.</summary>
        ~NativeObject()
        {
            if (IsDisposed) return;
            // When the domain ends, as at each of Unity's script reloads, every body and view ends with it.
            if (isPinned && !AppDomain.CurrentDomain.IsFinalizingForUnload() && !Environment.HasShutdownStarted)
            {
                lock (Abandoned) Abandoned.Push(this);
                GC.ReRegisterForFinalize(this);
                return;
            }
            Release();
            long left = IgraLibrary.AllocatedBytes;
            if (left < Interlocked.Read(ref survivingBytes)) Interlocked.Exchange(ref survivingBytes, left);
        }

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed => Bits == 0;

        /// <summary>The native handle. The library checks it on every call, so a stale one is only an error.</summary>
        private protected ulong Bits
        {
            get => (ulong)bits;
            set => bits = (long)value;
        }

        /// <summary>Frees the object once running calls have ended. Disposing twice is harmless.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        internal static int FreeAbandoned()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            lock (Abandoned)
            {
                int count = Abandoned.Count;
                while (Abandoned.Count > 0) Abandoned.Pop().Dispose();
                return count;
            }
        }

        /// <summary>
        /// A plain struct now holds the handle. The collector cannot see those, so it must not free this.
        /// </summary>
        internal void Pin() => isPinned = true;

        /// <summary>The handle, for a plain struct to hold.</summary>
        internal ulong Lend()
        {
            Pin();
            return LiveBits;
        }

        /// <summary>The handle, for a call that keeps this object alive itself.</summary>
        internal ulong LiveBits =>
            Bits is ulong handle and not 0 ? handle : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Reads again what it keeps of the native object, after a copy or a rollback has replaced that.</summary>
        internal virtual void Refresh()
        {
        }

        private protected abstract void Destroy(ulong handle);

        /// <summary>Throws unless the call worked. It also keeps the finalizer away until the call has ended.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected void Check(Status status)
        {
            if (status != Status.Ok) throw Failure(status);
            GC.KeepAlive(this);
        }

        /// <summary>Like <see cref="Check"/>, but a buffer that is too small gives false.</summary>
        private protected bool Fits(Status status)
        {
            if (status == Status.BufferTooSmall) return false;
            Check(status);
            return true;
        }

        private protected ulong Hashed(Status status, ulong hash)
        {
            Check(status);
            return hash;
        }

        /// <summary>The handle of the source of a copy.</summary>
        private protected static ulong BitsOf(NativeObject source) =>
            (source ?? throw new ArgumentNullException(nameof(source))).LiveBits;

        private protected void Copied(Status status, NativeObject source)
        {
            Check(status);
            GC.KeepAlive(source);
            Refresh();
        }

        /// <summary>The native call that saves it, if it has one.</summary>
        private protected virtual unsafe Status SaveTo(byte* bytes, int capacity, out int needed) =>
            throw new NotSupportedException();

        private protected unsafe byte[] Saved()
        {
            Fits(SaveTo(null, 0, out int needed));
            var bytes = new byte[needed];
            fixed (byte* to = bytes) Check(SaveTo(to, needed, out needed));
            return bytes;
        }

        /// <summary>
        /// The collector cannot see native memory, and Unity's ignores <c>GC.AddMemoryPressure</c>, so this starts a
        /// collection when the two heaps together have doubled. Only finalizers lower the mark, so a program that
        /// disposes its objects pays once for each doubling of its peak.
        /// </summary>
        private static void CollectIfDue()
        {
            long held = IgraLibrary.AllocatedBytes, surviving = Interlocked.Read(ref survivingBytes);
            long excess = held - 2 * surviving - MinGrowthBytes;
            if (excess <= 0 || excess <= GC.GetTotalMemory(false)) return;
            Interlocked.Exchange(ref survivingBytes, held);
            GC.Collect();
        }

        private Exception Failure(Status status) => status == Status.InvalidHandle && IsDisposed
            ? new ObjectDisposedException(GetType().Name)
            : Interop.Failure(status);

        private void Release()
        {
            long handle = Interlocked.Exchange(ref bits, 0);
            if (handle != 0) Destroy((ulong)handle);
        }
    }
}
