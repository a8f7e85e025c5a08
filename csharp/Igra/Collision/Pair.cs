#nullable enable
using System;

namespace Igra
{
    public readonly partial struct Pair : IEquatable<Pair>
    {
        /// <summary>The pair of two ids, in either order.</summary>
        public Pair(int a, int b) => (A, B) = (Math.Min(a, b), Math.Max(a, b));

        /// <summary>Allows <c>var (a, b) = pair</c>.</summary>
        public void Deconstruct(out int a, out int b) => (a, b) = (A, B);

        /// <inheritdoc/>
        public bool Equals(Pair other) => A == other.A && B == other.B;

        /// <inheritdoc/>
        public override bool Equals(object? other) => other is Pair pair && Equals(pair);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(A * 486187739 + B);

        /// <inheritdoc/>
        public override string ToString() => $"({A}, {B})";
    }
}
