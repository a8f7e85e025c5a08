using System.Collections.Generic;
using System.Numerics;

namespace Igra.Tests
{
    internal static class WorldPathTests
    {
        [Test]
        public static void AGridAndItsWaypointsLeadRoundAWall()
        {
            using var world = new CollisionWorld();
            world.Add(Body.HalfSpace(Vector3.UnitY, -2));
            world.Add(Body.BoxOfSize(new Vector3(2, 20, 8)));
            WalkOptions walk = WalkOptions.Default;
            walk.Radius = 0.3f;
            var bounds = new Aabb(new Vector3(-10, 0, -10), new Vector3(10, 5, 10));
            var (start, goal, points) = (new Vector3(-4.5f, 2, 0.5f), new Vector3(4.5f, 2, 0.5f), new List<Vector3>());
            using PathGrid grid = PathGrid.FromWorld(world, bounds, walk);
            Assert.Near(5 + 6 * 1.4142135f, grid.FindPath(start, goal, points).Cost);
            Assert.Near(start, points[0]);
            using PathGraph graph = PathGraph.FromWaypoints(world, grid.Waypoints(), walk);
            Assert.Near(13, graph.FindRoute(world, start, goal, points, walk).Cost);
            Assert.Near(new Vector3(-1.5f, 2, 4.5f), points[1]);
            Assert.NoGarbage(() => graph.FindRoute(world, start, goal, points, walk));
            walk.Radius = -1;
            Assert.Throws<IgraException>("`walk.radius` is -1", () => PathGrid.FromWorld(world, bounds, walk));
        }
    }
}
