#nullable enable
using System;

namespace UnityEngine
{
    public partial struct Vector2 : IEquatable<Vector2>
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;
        public static Vector2 one => new(1, 1);
        public static Vector2 up => new(0, 1);
        public static Vector2 right => new(1, 0);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);
        public Vector2 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        // These make overloads on the two types ambiguous for `default`, as they are in Unity.
        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
        public static Vector2 operator -(Vector2 a) => a * -1;
        public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
        public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
        public static Vector2 operator *(float d, Vector2 a) => a * d;
        public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);
        public static bool operator ==(Vector2 lhs, Vector2 rhs) => (lhs - rhs).sqrMagnitude < 1e-10f;
        public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);
        public static float Dot(Vector2 lhs, Vector2 rhs) => lhs.x * rhs.x + lhs.y * rhs.y;
        public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
        public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) =>
            Vector3.ClampMagnitude(vector, maxLength);
        public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => a + (b - a) * Mathf.Clamp01(t);
        public bool Equals(Vector2 other) => x == other.x && y == other.y;
        public override bool Equals(object? other) => other is Vector2 vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y);
        public override string ToString() => $"({x:F2}, {y:F2})";
    }

    public partial struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public Vector3(float x, float y) => (this.x, this.y, z) = (x, y, 0);

        public static Vector3 zero => default;
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 left => new(-1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 forward => new(0, 0, 1);
        public static Vector3 back => new(0, 0, -1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };
            set => this = new Vector3(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < 1e-10f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);

        public static Vector3 Min(Vector3 lhs, Vector3 rhs) =>
            new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));

        public static Vector3 Max(Vector3 lhs, Vector3 rhs) => -Min(-lhs, -rhs);

        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);

        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
            vector.magnitude > maxLength ? vector * (maxLength / vector.magnitude) : vector;

        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
            vector - planeNormal.normalized * Dot(vector, planeNormal.normalized);
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta ? target
                : current + ClampMagnitude(target - current, maxDistanceDelta);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object? other) => other is Vector3 vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
    }

    public partial struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z, 0);
        public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
    }

    public partial struct Vector2Int : IEquatable<Vector2Int>
    {
        public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);

        public static Vector2Int zero => default;
        [field: Saved("x")] public int x { get; set; }
        [field: Saved("y")] public int y { get; set; }

        public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
        public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
        public static Vector2Int operator -(Vector2Int a, Vector2Int b) => new(a.x - b.x, a.y - b.y);
        public static bool operator ==(Vector2Int lhs, Vector2Int rhs) => lhs.Equals(rhs);
        public static bool operator !=(Vector2Int lhs, Vector2Int rhs) => !lhs.Equals(rhs);
        public static Vector2Int Min(Vector2Int lhs, Vector2Int rhs) =>
            new(Math.Min(lhs.x, rhs.x), Math.Min(lhs.y, rhs.y));
        public static Vector2Int Max(Vector2Int lhs, Vector2Int rhs) =>
            new(Math.Max(lhs.x, rhs.x), Math.Max(lhs.y, rhs.y));
        public bool Equals(Vector2Int other) => x == other.x && y == other.y;
        public override bool Equals(object? other) => other is Vector2Int vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y);
        public override string ToString() => $"({x}, {y})";
    }

    public partial struct Vector3Int : IEquatable<Vector3Int>
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        [field: Saved("x")] public int x { get; set; }
        [field: Saved("y")] public int y { get; set; }
        [field: Saved("z")] public int z { get; set; }

        public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
        public bool Equals(Vector3Int other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object? other) => other is Vector3Int vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => $"({x}, {y}, {z})";
    }
}
