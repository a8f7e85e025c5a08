#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <remarks>
    /// Its numbers are the same on every machine and in every release. It is a mutable struct, so a readonly field
    /// never advances.
    /// </remarks>
    public unsafe partial struct SeededRandom
    {
        /// <summary>Starts one of a seed's many separate sequences.</summary>
        public SeededRandom(ulong seed, ulong stream = 0)
        {
            Load();
            Check(igra_random_seed(seed, stream, out this));
        }

        /// <summary>Everything that the sequence depends on, for saving it.</summary>
        public (ulong Position, ulong Stream) State
        {
            readonly get => (state, increment);
            set => (state, increment) = value;
        }

        /// <summary>An unbiased integer from low to high, both included.</summary>
        public int NextInt(int low, int high)
        {
            int result;
            Fill(new Span<int>(&result, 1), low, high);
            return result;
        }

        /// <summary>Fills a span, as repeated calls of <see cref="NextInt"/> would.</summary>
        public void Fill(Span<int> results, int low, int high)
        {
            fixed (SeededRandom* random = &this)
            fixed (int* to = results)
            {
                Check(igra_random_integers(random, low, high, results.Length, to));
            }
        }

        /// <summary>A number from low to high.</summary>
        public float NextFloat(float low = 0, float high = 1)
        {
            float result;
            Fill(new Span<float>(&result, 1), low, high);
            return result;
        }

        /// <summary>Fills a span, as repeated calls of <see cref="NextFloat"/> would.</summary>
        public void Fill(Span<float> results, float low = 0, float high = 1)
        {
            fixed (SeededRandom* random = &this)
            fixed (float* to = results)
            {
                Check(igra_random_floats(random, low, high, results.Length, to));
            }
        }

        /// <summary>A point on the unit sphere.</summary>
        public Vector3 NextDirection()
        {
            Vector3 result;
            FillDirections(new Span<Vector3>(&result, 1));
            return result;
        }

        /// <summary>Fills a span, as repeated calls of <see cref="NextDirection"/> would.</summary>
        public void FillDirections(Span<Vector3> results)
        {
            fixed (SeededRandom* random = &this)
            fixed (Vector3* to = results)
            {
                Check(igra_random_directions(random, results.Length, to));
            }
        }

        /// <summary>A point on the unit circle.</summary>
        public Vector2 NextDirection2D()
        {
            Vector2 result;
            FillDirections(new Span<Vector2>(&result, 1));
            return result;
        }

        /// <summary>Fills a span, as repeated calls of <see cref="NextDirection2D"/> would.</summary>
        public void FillDirections(Span<Vector2> results)
        {
            fixed (SeededRandom* random = &this)
            fixed (Vector2* to = results)
            {
                Check(igra_random_directions_2d(random, results.Length, to));
            }
        }
    }
}
