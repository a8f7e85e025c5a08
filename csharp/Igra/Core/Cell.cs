#nullable enable
using System;

namespace Igra
{
    /// <remarks>It is laid out as Unity's Vector2Int.</remarks>
    public partial struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell at a column and a row.</summary>
        public Cell(int x, int y) => (X, Y) = (x, y);

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override readonly bool Equals(object? other) => other is Cell cell && Equals(cell);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => unchecked(Y * 65599 + X);

        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y})";
#if UNITY_5_3_OR_NEWER

        /// <summary>The cell at Unity's coordinates.</summary>
        public static implicit operator Cell(UnityEngine.Vector2Int cell) => new Cell(cell.x, cell.y);

        /// <summary>The cell as Unity's coordinates.</summary>
        public static implicit operator UnityEngine.Vector2Int(Cell cell) => new UnityEngine.Vector2Int(cell.X, cell.Y);
#endif
    }
}
