#nullable enable
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>What a vector stands for, which decides how a matrix acts on it.</summary>
    public enum VectorKind : uint
    {
        /// <summary>Moved by the affine part of the matrix.</summary>
        Point = IGRA_VECTOR_POINT,
        /// <summary>Neither moved nor normalised.</summary>
        Direction = IGRA_VECTOR_DIRECTION,
        /// <summary>Kept perpendicular to its surface. It comes out unit length, or zero if flattened.</summary>
        Normal = IGRA_VECTOR_NORMAL,
        /// <summary>A point that goes through the whole matrix, and is divided by its w.</summary>
        Projected = IGRA_VECTOR_PROJECTED,
    }
}
