#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    // The same calls for Burst jobs: pointers in, a status out, and no exceptions.
    public static unsafe partial class Transforms
    {
        /// <summary>Applies the affine part of the matrix to points that lie a stride of bytes apart.</summary>
        public static Status TransformPoints(Matrix4x4* matrix, Vector3* points, int stride, int count,
            Vector3* results, int resultStride) =>
            (Status)igra_transform_points((IgraMat4*)matrix, (IgraVec3*)points, (uint)stride, (uint)count,
                (IgraVec3*)results, (uint)resultStride);

        /// <summary>Transforms vectors by one matrix, or by one each.</summary>
        public static Status Transform(VectorKind kind, Matrix4x4* matrices, int matrixCount, Vector3* vectors,
            int stride, int count, Vector3* results, int resultStride) =>
            (Status)igra_transform_vectors((uint)kind, (IgraMat4*)matrices, (uint)matrixCount, (IgraVec3*)vectors,
                (uint)stride, (uint)count, (IgraVec3*)results, (uint)resultStride);

        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static Status Compose(Vector3* positions, Quaternion* rotations, Vector3* scales, int count,
            Matrix4x4* results) =>
            (Status)igra_transform_compose((IgraVec3*)positions, (IgraQuat*)rotations, (IgraVec3*)scales, (uint)count,
                (IgraMat4*)results);

        /// <summary>Undoes <c>Compose</c>.</summary>
        public static Status Decompose(Matrix4x4* matrices, int count, Vector3* positions, Quaternion* rotations,
            Vector3* scales) =>
            (Status)igra_transform_decompose((IgraMat4*)matrices, (uint)count, (IgraVec3*)positions,
                (IgraQuat*)rotations, (IgraVec3*)scales);

        /// <summary>Matrices that apply the right one and then the left. Each side has one, or one each.</summary>
        public static Status Multiply(Matrix4x4* left, int leftCount, Matrix4x4* right, int rightCount, int count,
            Matrix4x4* results) =>
            (Status)igra_transform_multiply((IgraMat4*)left, (uint)leftCount, (IgraMat4*)right, (uint)rightCount,
                (uint)count, (IgraMat4*)results);

        /// <summary>Inverts each matrix. A singular one gives zeros and <see cref="Outcome.None"/>.</summary>
        public static Status Invert(Matrix4x4* matrices, int count, Matrix4x4* results, Outcome* outcomes) =>
            (Status)igra_transform_invert((IgraMat4*)matrices, (uint)count, (IgraMat4*)results, (int*)outcomes);

        /// <summary>The tightest box round each box, transformed by one matrix, or by one each.</summary>
        public static Status TransformBoxes(Matrix4x4* matrices, int matrixCount, Aabb* boxes, int count,
            Aabb* results) =>
            (Status)igra_transform_boxes((IgraMat4*)matrices, (uint)matrixCount, (IgraAabb*)boxes, (uint)count,
                (IgraAabb*)results);

        /// <summary>Each node's matrix in the world, from parent indices in any order.</summary>
        public static Status WorldMatrices(Matrix4x4* locals, int* parents, int count, Matrix4x4* results) =>
            (Status)igra_transform_world_matrices((IgraMat4*)locals, (uint*)parents, (uint)count, (IgraMat4*)results);

        /// <summary>The matrix of each step. An invalid step gives the identity. The outcomes may be null.</summary>
        public static Status Build(TransformStep* steps, int count, Matrix4x4* results, Outcome* outcomes) =>
            (Status)igra_transform_build((IgraTransformStep*)steps, (uint)count, (IgraMat4*)results, (int*)outcomes);

        /// <summary>The rotation of each rotating or look-at step. Any other gives the identity.</summary>
        public static Status Build(TransformStep* steps, int count, Quaternion* results, Outcome* outcomes) =>
            (Status)igra_transform_build_rotations((IgraTransformStep*)steps, (uint)count, (IgraQuat*)results, (int*)outcomes);

        /// <summary>Blends positions or scales, by one weight or by one each.</summary>
        public static Status Lerp(Vector3* from, Vector3* to, float* weights, int weightCount, int count,
            Vector3* results) =>
            (Status)igra_transform_lerp(3, (float*)from, (float*)to, weights, (uint)weightCount, (uint)count,
                (float*)results);

        /// <summary>Blends rotations the short way round, faster in the middle, by one weight or by one each.</summary>
        public static Status Lerp(Quaternion* from, Quaternion* to, float* weights, int weightCount, int count,
            Quaternion* results) =>
            (Status)igra_transform_lerp_rotations((IgraQuat*)from, (IgraQuat*)to, weights, (uint)weightCount,
                (uint)count, (IgraQuat*)results);

        /// <summary>Blends rotations the short way round at a steady rate, by one weight or by one each.</summary>
        public static Status Slerp(Quaternion* from, Quaternion* to, float* weights, int weightCount, int count,
            Quaternion* results) =>
            (Status)igra_transform_slerp((IgraQuat*)from, (IgraQuat*)to, weights, (uint)weightCount, (uint)count,
                (IgraQuat*)results);

        /// <summary>Each rotation's angles in Unity's order: about z, then x, then y.</summary>
        public static Status EulerAngles(Quaternion* rotations, int count, Vector3* results) =>
            (Status)igra_transform_euler_angles((IgraQuat*)rotations, (uint)count, (IgraVec3*)results);

        /// <summary>Moves positions at steady velocities.</summary>
        public static Status Move(Vector3* positions, Vector3* velocities, int count, float seconds) =>
            (Status)igra_transform_advance((IgraVec3*)positions, (IgraVec3*)velocities, null, null, (uint)count,
                seconds);

        /// <summary>Turns rotations at steady rates, in radians a second about world axes.</summary>
        public static Status Turn(Quaternion* rotations, Vector3* angularVelocities, int count, float seconds) =>
            (Status)igra_transform_advance(null, null, (IgraQuat*)rotations, (IgraVec3*)angularVelocities, (uint)count,
                seconds);
    }
}
