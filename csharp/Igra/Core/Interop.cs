#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Text;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>The checks that every wrapper makes round a native call.</summary>
    internal static unsafe class Interop
    {
        private static bool loaded;

        public static bool IsLoaded => loaded;

        /// <summary>Call before anything that does not start from an existing object.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Load()
        {
            if (!loaded) CheckVersion();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check(Status status)
        {
            if (status != Status.Ok) throw Failure(status);
        }

        /// <summary>Native code sees only pointers, so lengths are checked here.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void RequireLength(int length, long expected, string name)
        {
            if (length != expected) throw WrongLength(length, "", expected, name);
        }

        /// <summary>Like <see cref="RequireLength"/>, for an output, which may be longer than the call needs.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void RequireRoom(int length, long needed, string name)
        {
            if (length < needed) throw WrongLength(length, "at least ", needed, name);
        }

        /// <summary>Refuses results that would overwrite inputs which are still to be read.</summary>
        public static void RequireApart<T>(ReadOnlySpan<T> inputs, Span<T> results, bool mayBeSame = false)
        {
            if (inputs.Overlaps(results, out int offset) && !(mayBeSame && offset == 0))
                throw new ArgumentException("Must not overlap the input.", nameof(results));
        }

        /// <summary>A size or an id, which the native side would take as huge if it were negative.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Unsigned(int value, string name) =>
            value >= 0 ? value : throw new ArgumentOutOfRangeException(name, value, "Must not be negative.");

        public static long Budget(long value, string name) =>
            value >= 0 ? value : throw new ArgumentOutOfRangeException(name, value, "Must not be negative.");

        public static string LastError()
        {
            const int Size = 1024;
            byte* buffer = stackalloc byte[Size];
            return Encoding.UTF8.GetString(buffer, Math.Min(igra_last_error(buffer, Size), Size - 1));
        }

        public static IgraException Failure(Status status) => new IgraException(status, LastError());

        private static ArgumentException WrongLength(int length, string bound, long expected, string name) =>
            new ArgumentException($"Has {length} elements, but the call takes {bound}{expected}.", name);

        private static void CheckVersion()
        {
            int version;
            try
            {
                version = igra_abi_version();
            }
            catch (DllNotFoundException cause)
            {
                throw new IgraException(Status.InternalError, "Igra's native library for this platform is missing or " +
                    "blocked. In Unity, import the package again with its Plugins folder; elsewhere, put libigra.dll, " +
                    "libigra.so or libigra.dylib beside the program. On macOS, clear its quarantine with " +
                    "`xattr -d com.apple.quarantine`.", cause);
            }
            if (version >> 16 != IGRA_ABI_VERSION >> 16 || version < IGRA_ABI_VERSION)
            {
                throw new IgraException(Status.InternalError, $"Igra's native library has ABI {Describe(version)}, " +
                    $"but its C# code needs {Describe(IGRA_ABI_VERSION)}. Update both together, and restart Unity, " +
                    "which keeps an old library loaded.");
            }
            loaded = true;
        }

        private static string Describe(int version) => $"{version >> 16}.{version & 0xFFFF}";
    }
}
