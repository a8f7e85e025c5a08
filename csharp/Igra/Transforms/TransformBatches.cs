#nullable enable
using System;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>The checks and pins that <see cref="Transforms"/> and <see cref="Transforms2D"/> share.</summary>
    internal static unsafe class TransformBatches<TMatrix, TVector>
        where TMatrix : unmanaged where TVector : unmanaged
    {
        private static bool Is2D => sizeof(TVector) == sizeof(Vector2);

        public static void Transform(ReadOnlySpan<TMatrix> matrices, ReadOnlySpan<TVector> vectors,
            Span<TVector> results, VectorKind kind)
        {
            Load();
            RequireRoom(results.Length, vectors.Length, nameof(results));
            RequireApart(vectors, results, mayBeSame: true);
            (int each, int count, int stride) = (matrices.Length, vectors.Length, sizeof(TVector));
            fixed (void* by = matrices.Pinnable(), from = vectors.Pinnable(), to = results)
            {
                Check(Is2D
                    ? Transforms2D.Transform(kind, (Matrix2D*)by, each, (Vector2*)from, stride, count, (Vector2*)to,
                        stride)
                    : Transforms.Transform(kind, (Matrix4x4*)by, each, (Vector3*)from, stride, count, (Vector3*)to,
                        stride));
            }
        }

        public static void TransformBoxes<TBox>(ReadOnlySpan<TMatrix> matrices, ReadOnlySpan<TBox> boxes,
            Span<TBox> results) where TBox : unmanaged
        {
            Load();
            RequireRoom(results.Length, boxes.Length, nameof(results));
            RequireApart(boxes, results);
            fixed (void* by = matrices.Pinnable(), from = boxes.Pinnable(), to = results)
            {
                Check(Is2D
                    ? igra_transform_boxes_2d((Matrix2D*)by, matrices.Length, (Aabb2D*)from, boxes.Length, (Aabb2D*)to)
                    : igra_transform_boxes((Matrix4x4*)by, matrices.Length, (Aabb*)from, boxes.Length, (Aabb*)to));
            }
        }

        public static void Multiply(ReadOnlySpan<TMatrix> left, ReadOnlySpan<TMatrix> right, Span<TMatrix> results)
        {
            Load();
            RequireApart(left, results);
            RequireApart(right, results);
            (int lefts, int rights, int count) = (left.Length, right.Length, results.Length);
            fixed (void* a = left.Pinnable(), b = right.Pinnable(), to = results)
            {
                Check(Is2D
                    ? igra_transform_multiply_2d((Matrix2D*)a, lefts, (Matrix2D*)b, rights, count, (Matrix2D*)to)
                    : igra_transform_multiply((Matrix4x4*)a, lefts, (Matrix4x4*)b, rights, count, (Matrix4x4*)to));
            }
        }

        public static void Invert(ReadOnlySpan<TMatrix> matrices, Span<TMatrix> results, Span<Outcome> outcomes)
        {
            Load();
            RequireRoom(results.Length, matrices.Length, nameof(results));
            RequireRoom(outcomes.Length, matrices.Length, nameof(outcomes));
            RequireApart(matrices, results);
            fixed (void* from = matrices.Pinnable(), to = results)
            fixed (Outcome* verdicts = outcomes)
            {
                Check(Is2D
                    ? igra_transform_invert_2d((Matrix2D*)from, matrices.Length, (Matrix2D*)to, verdicts)
                    : igra_transform_invert((Matrix4x4*)from, matrices.Length, (Matrix4x4*)to, verdicts));
            }
        }

        public static void WorldMatrices(ReadOnlySpan<TMatrix> locals, ReadOnlySpan<int> parents, Span<TMatrix> results)
        {
            Load();
            RequireLength(parents.Length, locals.Length, nameof(parents));
            RequireRoom(results.Length, locals.Length, nameof(results));
            RequireApart(locals, results);
            fixed (void* from = locals.Pinnable(), to = results)
            fixed (int* above = parents.Pinnable())
            {
                Check(Is2D
                    ? igra_transform_world_matrices_2d((Matrix2D*)from, above, locals.Length, (Matrix2D*)to)
                    : igra_transform_world_matrices((Matrix4x4*)from, above, locals.Length, (Matrix4x4*)to));
            }
        }

        public static void Build<TStep>(ReadOnlySpan<TStep> steps, Span<TMatrix> results, Span<Outcome> outcomes)
            where TStep : unmanaged
        {
            Load();
            RequireRoom(results.Length, steps.Length, nameof(results));
            RequireRoom(outcomes.Length, steps.Length, nameof(outcomes));
            fixed (void* from = steps.Pinnable(), to = results)
            fixed (Outcome* verdicts = outcomes)
            {
                Check(Is2D
                    ? igra_transform_build_2d((TransformStep2D*)from, steps.Length, (Matrix2D*)to, verdicts)
                    : igra_transform_build((TransformStep*)from, steps.Length, (Matrix4x4*)to, verdicts));
            }
        }

        public static void Compose<TTurn>(ReadOnlySpan<TVector> positions, ReadOnlySpan<TTurn> turns,
            ReadOnlySpan<TVector> scales, Span<TMatrix> results) where TTurn : unmanaged
        {
            Load();
            int count = positions.Length;
            RequireLength(turns.Length, count, Is2D ? "angles" : "rotations");
            RequireLength(scales.Length, count, nameof(scales));
            RequireRoom(results.Length, count, nameof(results));
            fixed (void* p = positions.Pinnable(), r = turns.Pinnable(), s = scales.Pinnable(), to = results)
            {
                Check(Is2D
                    ? igra_transform_compose_2d((Vector2*)p, (float*)r, (Vector2*)s, count, (Matrix2D*)to)
                    : igra_transform_compose((Vector3*)p, (Quaternion*)r, (Vector3*)s, count, (Matrix4x4*)to));
            }
        }

        public static void Decompose<TTurn>(ReadOnlySpan<TMatrix> matrices, Span<TVector> positions, Span<TTurn> turns,
            Span<TVector> scales) where TTurn : unmanaged
        {
            Load();
            int count = matrices.Length;
            RequireRoom(positions.Length, count, nameof(positions));
            RequireRoom(turns.Length, count, Is2D ? "angles" : "rotations");
            RequireRoom(scales.Length, count, nameof(scales));
            fixed (void* from = matrices.Pinnable(), p = positions, r = turns, s = scales)
            {
                Check(Is2D
                    ? igra_transform_decompose_2d((Matrix2D*)from, count, (Vector2*)p, (float*)r, (Vector2*)s)
                    : igra_transform_decompose((Matrix4x4*)from, count, (Vector3*)p, (Quaternion*)r, (Vector3*)s));
            }
        }

        public static void Lerp(ReadOnlySpan<TVector> from, ReadOnlySpan<TVector> to, ReadOnlySpan<float> weights,
            Span<TVector> results)
        {
            RequireBlend(from, to, results);
            fixed (void* a = from.Pinnable(), b = to.Pinnable(), blends = results)
            fixed (float* shares = weights.Pinnable())
            {
                Check(igra_transform_lerp(sizeof(TVector) / sizeof(float), (float*)a, (float*)b, shares, weights.Length,
                    from.Length, (float*)blends));
            }
        }

        /// <summary>The checks before any blend.</summary>
        public static void RequireBlend<T>(ReadOnlySpan<T> from, ReadOnlySpan<T> to, Span<T> results)
        {
            Load();
            RequireLength(to.Length, from.Length, nameof(to));
            RequireRoom(results.Length, from.Length, nameof(results));
            RequireApart(from, results);
            RequireApart(to, results);
        }
    }
}
