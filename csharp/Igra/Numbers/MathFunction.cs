#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A function for <see cref="PortableMath"/> to apply to a whole span.</summary>
    public enum MathFunction : uint
    {
        /// <summary>The sine of x.</summary>
        Sin = IGRA_MATH_SIN,
        /// <summary>The cosine of x.</summary>
        Cos = IGRA_MATH_COS,
        /// <summary>The tangent of x.</summary>
        Tan = IGRA_MATH_TAN,
        /// <summary>The arcsine of x.</summary>
        Asin = IGRA_MATH_ASIN,
        /// <summary>The arccosine of x.</summary>
        Acos = IGRA_MATH_ACOS,
        /// <summary>The arctangent of x.</summary>
        Atan = IGRA_MATH_ATAN,
        /// <summary>e to the power x.</summary>
        Exp = IGRA_MATH_EXP,
        /// <summary>The natural logarithm of x.</summary>
        Log = IGRA_MATH_LOG,
        /// <summary>The square root of x.</summary>
        Sqrt = IGRA_MATH_SQRT,
    }
}
