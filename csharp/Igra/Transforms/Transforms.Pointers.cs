#nullable enable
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
            igra_transform_points(matrix, points, stride, count, results, resultStride);

        /// <summary>Transforms vectors by one matrix, or by one each.</summary>
        public static Status Transform(VectorKind kind, Matrix4x4* matrices, int matrixCount, Vector3* vectors,
            int stride, int count, Vector3* results, int resultStride) =>
            igra_transform_vectors((int)kind, matrices, matrixCount, vectors, stride, count, results, resultStride);

        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static Status Compose(Vector3* positions, Quaternion* rotations, Vector3* scales, int count,
            Matrix4x4* results) =>
            igra_transform_compose(positions, rotations, scales, count, results);

        /// <summary>Undoes <c>Compose</c>.</summary>
        public static Status Decompose(Matrix4x4* matrices, int count, Vector3* positions, Quaternion* rotations,
            Vector3* scales) =>
            igra_transform_decompose(matrices, count, positions, rotations, scales);

        /// <summary>Matrices that apply the right one and then the left. Each side has one, or one each.</summary>
        public static Status Multiply(Matrix4x4* left, int leftCount, Matrix4x4* right, int rightCount, int count,
            Matrix4x4* results) =>
            igra_transform_multiply(left, leftCount, right, rightCount, count, results);

        /// <summary>Inverts each matrix. A singular one gives zeros and <see cref="Outcome.None"/>.</summary>
        public static Status Invert(Matrix4x4* matrices, int count, Matrix4x4* results, Outcome* outcomes) =>
            igra_transform_invert(matrices, count, results, outcomes);

        /// <summary>The tightest box round each box, transformed by one matrix, or by one each.</summary>
        public static Status TransformBoxes(Matrix4x4* matrices, int matrixCount, Aabb* boxes, int count,
            Aabb* results) =>
            igra_transform_boxes(matrices, matrixCount, boxes, count, results);

        /// <summary>Each node's matrix in the world, from parent indices in any order.</summary>
        public static Status WorldMatrices(Matrix4x4* locals, int* parents, int count, Matrix4x4* results) =>
            igra_transform_world_matrices(locals, parents, count, results);

        /// <summary>The matrix of each step. An invalid step gives the identity. The outcomes may be null.</summary>
        public static Status Build(TransformStep* steps, int count, Matrix4x4* results, Outcome* outcomes) =>
            igra_transform_build(steps, count, results, outcomes);

        /// <summary>The rotation of each rotating or look-at step. Any other gives the identity.</summary>
        public static Status Build(TransformStep* steps, int count, Quaternion* results, Outcome* outcomes) =>
            igra_transform_build_rotations(steps, count, results, outcomes);

        /// <summary>Blends positions or scales, by one weight or by one each.</summary>
        public static Status Lerp(Vector3* from, Vector3* to, float* weights, int weightCount, int count,
            Vector3* results) =>
            igra_transform_lerp(3, (float*)from, (float*)to, weights, weightCount, count, (float*)results);

        /// <summary>Blends rotations the short way round, faster in the middle, by one weight or by one each.</summary>
        public static Status Lerp(Quaternion* from, Quaternion* to, float* weights, int weightCount, int count,
            Quaternion* results) =>
            igra_transform_lerp_rotations(from, to, weights, weightCount, count, results);

        /// <summary>Blends rotations the short way round at a steady rate, by one weight or by one each.</summary>
        public static Status Slerp(Quaternion* from, Quaternion* to, float* weights, int weightCount, int count,
            Quaternion* results) =>
            igra_transform_slerp(from, to, weights, weightCount, count, results);

        /// <summary>Each rotation's angles in Unity's order: about z, then x, then y.</summary>
        public static Status EulerAngles(Quaternion* rotations, int count, Vector3* results) =>
            igra_transform_euler_angles(rotations, count, results);

        /// <summary>Moves positions at steady velocities.</summary>
        public static Status Move(Vector3* positions, Vector3* velocities, int count, float seconds) =>
            igra_transform_advance(positions, velocities, null, null, count, seconds);

        /// <summary>Turns rotations at steady rates, in radians a second about world axes.</summary>
        public static Status Turn(Quaternion* rotations, Vector3* angularVelocities, int count, float seconds) =>
            igra_transform_advance(null, null, rotations, angularVelocities, count, seconds);
    }
}
