#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// Elementary functions with the same bits on every machine, which Math and Mathf do not promise. Burst can call
    /// those that take single numbers. Angles are radians.
    /// </summary>
    public static unsafe class PortableMath
    {
        /// <summary>The sine of x.</summary>
        public static float Sin(float x) => Evaluate(MathFunction.Sin, x);

        /// <summary>The cosine of x.</summary>
        public static float Cos(float x) => Evaluate(MathFunction.Cos, x);

        /// <summary>The tangent of x.</summary>
        public static float Tan(float x) => Evaluate(MathFunction.Tan, x);

        /// <summary>The arcsine of x.</summary>
        public static float Asin(float x) => Evaluate(MathFunction.Asin, x);

        /// <summary>The arccosine of x.</summary>
        public static float Acos(float x) => Evaluate(MathFunction.Acos, x);

        /// <summary>The arctangent of x.</summary>
        public static float Atan(float x) => Evaluate(MathFunction.Atan, x);

        /// <summary>e to the power x.</summary>
        public static float Exp(float x) => Evaluate(MathFunction.Exp, x);

        /// <summary>The natural logarithm of x.</summary>
        public static float Log(float x) => Evaluate(MathFunction.Log, x);

        /// <summary>The square root of x.</summary>
        public static float Sqrt(float x) => Evaluate(MathFunction.Sqrt, x);

        /// <summary>The angle of the point (x, y).</summary>
        public static float Atan2(float y, float x)
        {
            float result;
            igra_math_atan2(&y, &x, 1, &result);
            return result;
        }

        /// <summary>The angle of the point (x, y), for each pair.</summary>
        public static void Atan2(ReadOnlySpan<float> y, ReadOnlySpan<float> x, Span<float> results)
        {
            Load();
            RequireLength(x.Length, y.Length, nameof(x));
            RequireRoom(results.Length, y.Length, nameof(results));
            RequireApart(y, results);
            RequireApart(x, results);
            fixed (float* yAt = y.Pinnable(), xAt = x.Pinnable(), resultsAt = results)
            {
                Check(igra_math_atan2(yAt, xAt, y.Length, resultsAt));
            }
        }

        /// <summary>x to the power y.</summary>
        public static float Pow(float x, float y)
        {
            float result;
            igra_math_pow(&x, &y, 1, &result);
            return result;
        }

        /// <summary>x to the power y, for each pair.</summary>
        public static void Pow(ReadOnlySpan<float> x, ReadOnlySpan<float> y, Span<float> results)
        {
            Load();
            RequireLength(y.Length, x.Length, nameof(y));
            RequireRoom(results.Length, x.Length, nameof(results));
            RequireApart(x, results);
            RequireApart(y, results);
            fixed (float* xAt = x.Pinnable(), yAt = y.Pinnable(), resultsAt = results)
            {
                Check(igra_math_pow(xAt, yAt, x.Length, resultsAt));
            }
        }

        /// <summary>A function of each x.</summary>
        public static void Evaluate(MathFunction function, ReadOnlySpan<float> x, Span<float> results)
        {
            Load();
            RequireRoom(results.Length, x.Length, nameof(results));
            RequireApart(x, results);
            fixed (float* xAt = x.Pinnable(), resultsAt = results)
            {
                Check(igra_math_evaluate((int)function, xAt, x.Length, resultsAt));
            }
        }

        private static float Evaluate(MathFunction function, float x)
        {
            float result;
            igra_math_evaluate((int)function, &x, 1, &result);
            return result;
        }
    }
}
