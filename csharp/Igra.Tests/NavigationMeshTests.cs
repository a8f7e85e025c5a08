using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class NavigationMeshTests
    {
        private static readonly Vector3 Start = new Vector3(0, 0, 1), Corner = new Vector3(3, 0, 1),
            Goal = new Vector3(3, 0, 5);

        /// <summary>An L, whose arm meets it in a T-junction and is area 2.</summary>
        private static NavigationMesh Ell() => new NavigationMesh(
            new[] { Vector3.Zero, new Vector3(4, 0, 0), new Vector3(4, 0, 1), Start, Corner, new Vector3(4, 0, 5),
                Goal },
            new[] { 0, 1, 2, 0, 2, 3, 4, 2, 5, 4, 5, 6 }, new[] { 0, 0, 2, 2 });

        [Test]
        public static void APathTurnsAtTheCornerAfterASaveAndWhenSliced()
        {
            using NavigationMesh built = Ell(), mesh = NavigationMesh.Load(built.Save());
            using var search = new NavigationSearch(mesh);
            var steps = new List<NavStep>();
            Assert.Near(7, mesh.FindPath(Start, Goal, steps).Cost);
            Assert.Sequence(new[] { Start, Corner, Goal }, steps.Select(step => step.Point));
            search.Start(Start, Goal);
            Assert.Equal(Outcome.InProgress, search.Advance(steps, 1).Outcome);
            Assert.Equal(3, search.Advance(steps).Count);
            Assert.Equal(Corner, steps[1].Point);
        }

        [Test]
        public static void AClosedAreaStopsPathsAndWalks()
        {
            using NavigationMesh mesh = Ell();
            NavPathOptions options = NavPathOptions.Default;
            options.SetCost(2, 0);
            Assert.True(mesh.Walk(Start, Corner).Arrived && !mesh.Walk(Start, Goal).Arrived);
            Assert.Equal(Outcome.None, mesh.FindPath(Start, Goal, new List<NavStep>(), options).Outcome);
            Assert.Equal(2, mesh.Nearest(new Vector3(0, 3, 9)).Area);
        }

        [Test]
        public static void WarmQueriesMakeNoGarbage()
        {
            using NavigationMesh mesh = Ell();
            var (random, steps) = (new SeededRandom(1), new List<NavStep>(8));
            Assert.NoGarbage(() => Assert.True(mesh.FindPath(mesh.RandomPoint(ref random).Point, Goal, steps).Found));
        }
    }
}
