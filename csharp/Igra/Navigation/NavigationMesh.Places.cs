#nullable enable
using System;
using System.Collections.Generic;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public sealed unsafe partial class NavigationMesh
    {
        /// <summary>
        /// Where a position is on the mesh, with the height of the ground: straight above or below if there is floor,
        /// and otherwise the nearest point within the snap distance.
        /// </summary>
        public NavPlace Locate(Vector3 position, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            NavPlace place;
            Check(View.Locate(&position, 1, options.HasValue ? &chosen : null, &place));
            return place;
        }

        /// <summary>Where each position is on the mesh.</summary>
        public void Locate(ReadOnlySpan<Vector3> positions, Span<NavPlace> places, in NavPathOptions? options = null)
        {
            RequireRoom(places.Length, positions.Length, nameof(places));
            NavPathOptions chosen = options.GetValueOrDefault();
            fixed (Vector3* from = positions.Pinnable())
            fixed (NavPlace* to = places)
                Check(View.Locate(from, positions.Length, options.HasValue ? &chosen : null, to));
        }

        /// <summary>Walks straight from a known place until a wall or a closed area stops it.</summary>
        public NavHit Raycast(NavPlace start, Vector3 displacement, in NavPathOptions? options = null) =>
            Move(slides: false, start, displacement, options);

        /// <summary>A batch of <see cref="Raycast(NavPlace, Vector3, in NavPathOptions?)"/>.</summary>
        public void Raycast(ReadOnlySpan<NavPlace> starts, ReadOnlySpan<Vector3> displacements, Span<NavHit> hits,
            in NavPathOptions? options = null) => Move(slides: false, starts, displacements, hits, options);

        /// <summary>Moves from a known place, and carries on along the walls that it meets.</summary>
        public NavHit Slide(NavPlace start, Vector3 displacement, in NavPathOptions? options = null) =>
            Move(slides: true, start, displacement, options);

        /// <summary>A batch of <see cref="Slide(NavPlace, Vector3, in NavPathOptions?)"/>.</summary>
        public void Slide(ReadOnlySpan<NavPlace> starts, ReadOnlySpan<Vector3> displacements, Span<NavHit> hits,
            in NavPathOptions? options = null) => Move(slides: true, starts, displacements, hits, options);

        private NavHit Move(bool slides, NavPlace start, Vector3 displacement, in NavPathOptions? options)
        {
            NavHit hit;
            Move(slides, &start, &displacement, 1, &hit, options);
            return hit;
        }

        private void Move(bool slides, ReadOnlySpan<NavPlace> starts, ReadOnlySpan<Vector3> displacements,
            Span<NavHit> hits, in NavPathOptions? options)
        {
            RequireLength(displacements.Length, starts.Length, nameof(displacements));
            RequireRoom(hits.Length, starts.Length, nameof(hits));
            fixed (NavPlace* from = starts.Pinnable())
            fixed (Vector3* by = displacements.Pinnable())
            fixed (NavHit* to = hits)
                Move(slides, from, by, starts.Length, to, options);
        }

        private void Move(bool slides, NavPlace* from, Vector3* by, int count, NavHit* to, in NavPathOptions? options)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            NavPathOptions* own = options.HasValue ? &chosen : null;
            Check(slides ? View.Slide(from, by, count, own, to) : View.Raycast(from, by, count, own, to));
        }

        /// <summary>The nearest wall on the place's own floor. Closed areas count as walls.</summary>
        public NavHit NearestWall(NavPlace place, float maxDistance = float.PositiveInfinity,
            in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            NavHit hit;
            Check(View.NearestWalls(&place, 1, maxDistance, options.HasValue ? &chosen : null, &hit));
            return hit;
        }

        /// <summary>The nearest wall to each place.</summary>
        public void NearestWalls(ReadOnlySpan<NavPlace> places, Span<NavHit> hits,
            float maxDistance = float.PositiveInfinity, in NavPathOptions? options = null)
        {
            RequireRoom(hits.Length, places.Length, nameof(hits));
            NavPathOptions chosen = options.GetValueOrDefault();
            fixed (NavPlace* from = places.Pinnable())
            fixed (NavHit* to = hits)
                Check(View.NearestWalls(from, places.Length, maxDistance, options.HasValue ? &chosen : null, to));
        }

        /// <summary>A point that can be walked to without leaving a circle, whose radius may be infinite.</summary>
        public NavPlace RandomPointNear(NavPlace start, float radius, ref SeededRandom random,
            in NavPathOptions? options = null)
        {
            NavPlace place;
            RandomPointsNear(start, radius, ref random, new Span<NavPlace>(&place, 1), options);
            return place;
        }

        /// <summary>Fills the span with such points, spread evenly.</summary>
        public void RandomPointsNear(NavPlace start, float radius, ref SeededRandom random, Span<NavPlace> places,
            in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            fixed (SeededRandom* state = &random)
            fixed (NavPlace* to = places)
                Check(View.RandomPointsNear(start, radius, options.HasValue ? &chosen : null, state, places.Length,
                    to));
        }

        /// <summary>Replaces the list with the polygons that can be reached within a cost, cheapest first.</summary>
        public void Reachable(NavPlace start, float maxCost, List<NavReach> reached, in NavPathOptions? options = null)
        {
            NavPathOptions chosen = options.GetValueOrDefault();
            int needed;
            do
            {
                NavReach[] spare = SpareBuffer<NavReach>.Items;
                fixed (NavReach* to = spare)
                    Fits(View.Reachable(start, maxCost, options.HasValue ? &chosen : null, to, spare.Length,
                        out needed));
            }
            while (!SpareBuffer<NavReach>.Deliver(needed, reached));
        }
    }
}
