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
    public static unsafe partial class Transforms2D
    {
        /// <summary>Transforms vectors that lie a stride of bytes apart, by one matrix or by one each.</summary>
        public static Status Transform(VectorKind kind, Matrix2D* matrices, int matrixCount, Vector2* vectors,
            int stride, int count, Vector2* results, int resultStride) =>
            igra_transform_vectors_2d((int)kind, matrices, matrixCount, vectors, stride, count, results, resultStride);

        /// <summary>The tightest box round each box, transformed by one matrix, or by one each.</summary>
        public static Status TransformBoxes(Matrix2D* matrices, int matrixCount, Aabb2D* boxes, int count,
            Aabb2D* results) =>
            igra_transform_boxes_2d(matrices, matrixCount, boxes, count, results);

        /// <summary>The matrix of each step. An invalid step gives the identity. The outcomes may be null.</summary>
        public static Status Build(TransformStep2D* steps, int count, Matrix2D* results, Outcome* outcomes) =>
            igra_transform_build_2d(steps, count, results, outcomes);

        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static Status Compose(Vector2* positions, float* angles, Vector2* scales, int count,
            Matrix2D* results) =>
            igra_transform_compose_2d(positions, angles, scales, count, results);

        /// <summary>Undoes <c>Compose</c>.</summary>
        public static Status Decompose(Matrix2D* matrices, int count, Vector2* positions, float* angles,
            Vector2* scales) =>
            igra_transform_decompose_2d(matrices, count, positions, angles, scales);

        /// <summary>Matrices that apply the right one and then the left. Each side has one, or one each.</summary>
        public static Status Multiply(Matrix2D* left, int leftCount, Matrix2D* right, int rightCount, int count,
            Matrix2D* results) =>
            igra_transform_multiply_2d(left, leftCount, right, rightCount, count, results);

        /// <summary>Inverts each matrix. A singular one gives zeros and <see cref="Outcome.None"/>.</summary>
        public static Status Invert(Matrix2D* matrices, int count, Matrix2D* results, Outcome* outcomes) =>
            igra_transform_invert_2d(matrices, count, results, outcomes);

        /// <summary>Each node's matrix in the world, from parent indices in any order.</summary>
        public static Status WorldMatrices(Matrix2D* locals, int* parents, int count, Matrix2D* results) =>
            igra_transform_world_matrices_2d(locals, parents, count, results);

        /// <summary>Blends positions or scales, by one weight or by one each.</summary>
        public static Status Lerp(Vector2* from, Vector2* to, float* weights, int weightCount, int count,
            Vector2* results) =>
            igra_transform_lerp(2, (float*)from, (float*)to, weights, weightCount, count, (float*)results);

        /// <summary>Blends angles the short way round, by one weight or by one each.</summary>
        public static Status LerpAngles(float* from, float* to, float* weights, int weightCount, int count,
            float* results) =>
            igra_transform_lerp_angles(from, to, weights, weightCount, count, results);
    }
}
