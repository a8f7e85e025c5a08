#nullable enable
using N = System.Numerics;

namespace UnityEngine
{
    public partial struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new(0, 0, 0, 1);
        internal N.Quaternion Plain => new(x, y, z, w);
        internal Quaternion Unit => Plain.Length() > 0 ? From(N.Quaternion.Normalize(Plain)) : identity;

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.Plain * rhs.Plain);

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var axis = new Vector3(rotation.x, rotation.y, rotation.z);
            return point + 2 * Vector3.Cross(axis, Vector3.Cross(axis, point) + rotation.w * point);
        }

        public static Quaternion Inverse(Quaternion rotation) => From(N.Quaternion.Inverse(rotation.Plain));
        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion Euler(float x, float y, float z) =>
            AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            axis = axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2);
            return new Quaternion(axis.x, axis.y, axis.z, Mathf.Cos(angle * Mathf.Deg2Rad / 2));
        }

        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            if (forward == Vector3.zero) Debug.LogWarning("Look rotation viewing vector is zero");
            Vector3 z = forward.normalized, x = Vector3.Cross(upwards, z).normalized;
            if (x == Vector3.zero) x = Vector3.right;
            Vector3 y = Vector3.Cross(z, x);
            return From(N.Quaternion.CreateFromRotationMatrix(
                new N.Matrix4x4(x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1)));
        }

        public static float Angle(Quaternion a, Quaternion b) =>
            2 * Mathf.Rad2Deg * Mathf.Acos(Mathf.Min(1, Mathf.Abs(N.Quaternion.Dot(a.Plain, b.Plain))));

        public static Quaternion Lerp(Quaternion a, Quaternion b, float t) =>
            From(N.Quaternion.Lerp(a.Plain, b.Plain, Mathf.Clamp01(t)));
        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
            From(N.Quaternion.Normalize(N.Quaternion.Slerp(a.Plain, b.Plain, Mathf.Clamp01(t))));

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
            Angle(from, to) <= maxDegreesDelta ? to : Slerp(from, to, maxDegreesDelta / Angle(from, to));

        public bool Equals(Quaternion other) => (x, y, z, w) == (other.x, other.y, other.z, other.w);

        private static Quaternion From(N.Quaternion q) => new(q.X, q.Y, q.Z, q.W);
    }

    /// <summary>Only affine matrices are worked on.</summary>
    public partial struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) =>
            this = Of(column0, column1, column2, column3);

        public static Matrix4x4 identity => Scale(Vector3.one);
        public float determinant => Vector3.Dot(X, Vector3.Cross(Y, Z));

        public Matrix4x4 inverse
        {
            get
            {
                Vector3 a = Vector3.Cross(Y, Z), b = Vector3.Cross(Z, X), c = Vector3.Cross(X, Y);
                float d = determinant;
                return Of(new Vector3(a.x, b.x, c.x) / d, new Vector3(a.y, b.y, c.y) / d,
                    new Vector3(a.z, b.z, c.z) / d, default) * Translate(-GetPosition());
            }
        }

        private Vector3 X => new(m00, m10, m20);
        private Vector3 Y => new(m01, m11, m21);
        private Vector3 Z => new(m02, m12, m22);

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => Of(lhs.MultiplyVector(rhs.X),
            lhs.MultiplyVector(rhs.Y), lhs.MultiplyVector(rhs.Z), lhs.MultiplyPoint3x4(rhs.GetPosition()));

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            Of(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, pos);

        public static Matrix4x4 Scale(Vector3 vector) => TRS(default, Quaternion.identity, vector);
        public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);
        public Vector3 GetPosition() => new(m03, m13, m23);
        public Vector3 MultiplyVector(Vector3 vector) => X * vector.x + Y * vector.y + Z * vector.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + GetPosition();

        public bool Equals(Matrix4x4 other) =>
            X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && GetPosition().Equals(other.GetPosition());

        private static Matrix4x4 Of(Vector3 x, Vector3 y, Vector3 z, Vector3 position)
        {
            var m = new Matrix4x4 { m33 = 1 };
            (m.m00, m.m10, m.m20, m.m01, m.m11, m.m21) = (x.x, x.y, x.z, y.x, y.y, y.z);
            (m.m02, m.m12, m.m22, m.m03, m.m13, m.m23) = (z.x, z.y, z.z, position.x, position.y, position.z);
            return m;
        }
    }
}
