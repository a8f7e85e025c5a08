using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class NavigationBakingTests
    {
        private static readonly Aabb Bounds = new Aabb(new Vector3(-12, -2, -12), new Vector3(12, 4, 12));
        private static readonly Vector3 West = new Vector3(-5, 0, 0), East = new Vector3(5, 0, 0);
        private static readonly Body Wall = Body.Box(new Vector3(1, 1, 20));

        private static CollisionWorld Yard()
        {
            var world = new CollisionWorld();
            world.Add(new WorldCollider(Body.Box(new Vector3(10, 1, 10), new Vector3(0, -1, 0)), isStatic: true));
            return world;
        }

        private static float Across(NavigationMesh mesh, NavPathOptions? options = null) =>
            mesh.FindPath(West, East, new List<NavStep>(), options).Cost;

        [Test]
        public static void TilesAreBakedAcrossFramesAndStreamed()
        {
            using CollisionWorld world = Yard();
            using NavigationMesh whole = NavigationMesh.Bake(world, Bounds), mesh = NavigationMesh.Empty(Bounds);
            using var baker = new NavigationBaker(mesh, world, Bounds);
            Assert.True(!baker.Advance(3).IsDone && baker.Advance(3).IsDone);
            mesh.Apply(baker);
            Assert.Sequence(whole.Save(), mesh.Save());

            var (tiles, before) = (new List<NavTile>(), mesh.Revision);
            mesh.RemoveTile(0);
            mesh.ChangedTiles(before, tiles);
            Assert.True(tiles[0].Id == 0 && tiles[0].PolygonCount == 0 && Across(mesh) == 0);
            Assert.Equal(0, mesh.LoadTile(whole.SaveTile(0)));
            Assert.Near(10, Across(mesh));
            world.Add(new WorldCollider(Wall, isStatic: true));
            mesh.Rebake(world, Bounds);
            Assert.Near(0, Across(mesh));
        }

        [Test]
        public static void ObstaclesLinksVolumesAndLayersChangeAPath()
        {
            using CollisionWorld world = Yard();
            var (baking, costs) = (BakeOptions.Default, NavPathOptions.Default);
            baking.SetLayerArea(0, 2);
            using NavigationMesh mesh = NavigationMesh.Bake(world, Bounds, options: baking);
            Assert.True(mesh.WouldBlock(Wall, West, East));
            int wall = mesh.AddObstacle(Wall), door = mesh.AddLink(new NavLink(West / 2, East / 2));
            Assert.Near(10, Across(mesh));
            mesh.SwitchLink(door, false);
            Assert.Near(0, Across(mesh));
            mesh.RemoveLink(door);
            mesh.MoveObstacle(wall, Body.Sphere(1, new Vector3(0, 0, 5)));
            Assert.Near(10, Across(mesh));
            mesh.RemoveObstacle(wall);
            mesh.AddVolume(Wall, 3);
            costs.SetCost(2, 2);
            Assert.Near(18, Across(mesh, costs));
        }

        [Test]
        public static void PlacesAreAskedAboutWithoutGarbage()
        {
            using CollisionWorld world = Yard();
            using NavigationMesh mesh = NavigationMesh.Bake(world, Bounds);
            var (random, steps, reached) = (new SeededRandom(1), new List<NavStep>(), new List<NavReach>());
            var (polygons, corners, goals) = (new List<ulong>(), new List<Vector3>(), new[] { West, East });
            Assert.NoGarbage(() =>
            {
                NavPlace place = mesh.Locate(new Vector3(8, 1, 0));
                Assert.True(place.Found && place.Point.Y == 0 && mesh.NearestWall(place).Distance < 1.5f);
                Assert.True(mesh.Raycast(place, East).HitWall && !mesh.Raycast(place, West).HitWall);
                Assert.True(mesh.Slide(place, new Vector3(4, 0, 3)).End.Point.Z > 2.99f);
                Assert.True(mesh.RandomPointNear(place, 1, ref random).Point.X >= 7);
                Assert.True(mesh.FindPathToNearest(place.Point, goals, steps, out int goal).Found && goal == 1);
                mesh.Reachable(place, 1, reached);
                mesh.FindCorridor(place.Point, West, polygons);
                mesh.Polygon(place.Polygon, corners);
                Assert.True(reached[0].Polygon == polygons[0] && corners.Count >= 3);
            });
            var (faces, edges) = (new List<NavFace>(), new List<NavEdge>());
            mesh.Triangles(corners);
            mesh.Faces(faces);
            mesh.Edges(edges);
            Assert.True(corners.Count == 3 * faces.Count && edges.Any(edge => edge.Kind == NavEdgeKind.Portal));
        }
    }
}
