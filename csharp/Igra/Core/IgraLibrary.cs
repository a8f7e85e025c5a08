#nullable enable
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>Settings and checks for the library as a whole.</summary>
    public static unsafe class IgraLibrary
    {
        /// <summary>Stands where an id does not apply.</summary>
        public const int NoId = unchecked((int)IGRA_NO_ID);

        /// <summary>A layer mask that selects everything.</summary>
        public const uint AllLayers = IGRA_ALL_LAYERS;

        /// <summary>Whether any call has loaded the native library yet.</summary>
        public static bool IsLoaded => Interop.IsLoaded;

        /// <summary>How many native objects have been created and not yet freed.</summary>
        public static int LiveObjects
        {
            get
            {
                Load();
                return igra_live_objects();
            }
        }

        /// <summary>How many bytes the native library holds, in objects and scratch memory.</summary>
        public static long AllocatedBytes
        {
            get
            {
                Load();
                return (long)igra_allocated_bytes();
            }
        }

        /// <summary>The message of this thread's last failed call, for code that uses views.</summary>
        public static string LastError
        {
            get
            {
                Load();
                return Interop.LastError();
            }
        }

        /// <summary>
        /// Frees the objects that were dropped without Dispose after a body or a view was made of them, and counts
        /// them. Such bodies and views stop working, so call this between levels. Worlds keep their meshes.
        /// </summary>
        public static int FreeAbandonedObjects() => NativeObject.FreeAbandoned();

        /// <summary>0 is one thread per core (the default), and 1 keeps all work on the calling thread.</summary>
        public static void SetThreadCount(int threads)
        {
            Load();
            Check(igra_set_thread_count(Unsigned(threads, nameof(threads))));
        }

        /// <summary>Whether this thread's calls may use Igra's pool. Jobs pass false; Burst can call this.</summary>
        public static Status SetThreadUsesPool(bool usesPool) => igra_set_thread_uses_pool(usesPool ? 1 : 0);

        /// <summary>
        /// Runs a fixed scenario through every domain and returns its hash, which is the same on every machine.
        /// Throws if this machine's results differ.
        /// </summary>
        public static ulong SelfTest()
        {
            Load();
            Check(igra_self_test(out ulong hash));
            return hash;
        }

        /// <summary>
        /// Joins the pool's threads and frees scratch memory. Objects stay valid, and later calls work.
        /// </summary>
        public static void Shutdown()
        {
            Load();
            Check(igra_shutdown());
        }
    }
}
