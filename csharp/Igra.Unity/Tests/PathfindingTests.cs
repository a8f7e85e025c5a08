#nullable enable
using System.Collections.Generic;
using System.Linq;
using Headless;
using Igra.Components;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Tilemaps;

namespace Igra.Tests
{
    internal static class PathfindingTests
    {
        private static readonly List<Vector3> Corners = new();

        [Test]
        public static void TheSamplesAgentsTakeTheGateOnlyWhenItIsOpen()
        {
            Engine.Play("PathfindingSample");
            (PathAgent[] agents, int arrivals) = (Engine.All<PathAgent>().ToArray(), 0);
            foreach (PathAgent agent in agents) agent.Arrived += () => arrivals++;
            bool usedGate = false;
            bool AllArrive(int count)
            {
                usedGate |= agents.Any(agent =>
                    Vector3.Distance(agent.transform.position, new Vector3(-4, 0, -0.5f)) < 0.8f);
                return arrivals >= count;
            }
            Engine.Run(4);
            Scenes.ExpectNoGarbage();
            Engine.Photograph("pathfinding");
            Engine.RunUntil(() => AllArrive(12), 25);
            Assert.True(!usedGate
                && agents.All(agent => Vector3.Distance(agent.transform.position, new Vector3(10, 0, 5)) < 4));
            Desk.Click(new Vector2(9, 99), button: 1);
            Desk.Click(Desk.Over(new Vector3(-10, 0, -2)));
            Scenes.Reload();
            Engine.RunUntil(() => !AllArrive(99) && agents.All(agent => agent.transform.position.x < -6), 20);
            Assert.True(usedGate);
        }

        [Test]
        public static void ThreeThousandSpritesHaveNoGameObjectsAndKeepOutOfRock()
        {
            Engine.Play("SpritesSample");
            var (crowd, map, arrivals) = (Engine.Find<SpriteCrowd>(), Engine.Find<TilemapGrid>(), 0);
            crowd.Arrived += _ => arrivals++;
            Engine.Run(1.5f);
            Scenes.ExpectNoGarbage(10);
            Assert.True(crowd.GetComponentInChildren<MeshFilter>().sharedMesh!.vertexCount == 8 * 3000
                && Engine.All<GameObject>().Count() < 10 && arrivals > 20);
            Assert.True(crowd.Positions.ToArray().All(position => map.CostAt(position) == 1));
            Engine.Photograph("sprites");
            var rock = new Vector3(-31.5f, -15.5f, 0);
            Desk.Click(Desk.Over(rock), button: 1);
            Assert.Equal(1, map.CostAt(rock));
            Vector3 place = crowd.Positions[7];
            Scenes.Reload();
            Assert.Near(place, crowd.Positions[7]);
        }

        [Test]
        public static void AnAgentCrossesEachKindOfTilemapAsItIsEdited()
        {
            foreach (GridLayout.CellLayout layout in new[] { 0, 1, 2 })
            {
                Engine.Play();
                (Tilemap floor, Tilemap walls, Tile tile, Tile mud) =
                    (Scenes.AddTilemap(layout), Scenes.AddTilemap(layout), new Tile(), new Tile());
                walls.gameObject.AddComponent<TilemapCollider2D>();
                for (int i = 0; i < 81; i++) floor.SetTile(new Vector3Int(i % 9 - 7, i / 9 - 5, 0), tile);
                for (int y = -5; y < 4; y++) walls.SetTile(new Vector3Int(-3, y, 0), tile);
                Vector3 At(int x, int y) => floor.GetCellCenterWorld(new Vector3Int(x, y, 0));
                var map = Scenes.Add<TilemapGrid>(it => it.tileCosts.Add(new TileCost { tile = mud, cost = 9 }));
                var agent = Scenes.Add<PathAgent>(it => it.radius = 0.2f, At(-6, -3) + Vector3.back);
                var heard = new List<string>();
                agent.NoPath += () => heard.Add("lost");
                agent.onArrived.AddListener(() => heard.Add("there"));
                agent.SetDestination(At(0, -3));
                Engine.Run(2);
                Assert.Equal((layout, Outcome.Partial), (layout, map.FindPath(At(-6, -3), At(0, -3), Corners)));

                // A way round the wall's end, outside the old bounds.
                for (int x = -5; x < 0; x++) floor.SetTile(new Vector3Int(x, -6, 0), x == -3 ? mud : tile);
                Assert.Equal(9, map.CostAt(At(-3, -6)));
                Engine.RunUntil(() => map.CostAt(agent.transform.position) == 0 || heard.Contains("there"), 10);
                Assert.Near(At(0, -3) + Vector3.back, agent.transform.position, 0.15f);
                Assert.Sequence(new[] { "lost", "there" }, heard);
                walls.SetTile(new Vector3Int(-3, -6, 0), tile);
                Assert.Equal(Outcome.Partial, map.FindPath(At(-6, -3), At(0, -3), Corners));
            }
        }

        [Test]
        public static void ObstaclesGiveBackTheGroundThatTheyCovered()
        {
            var (map, changes, spot) = (Scenes.Add<SceneGrid>(), 0, new Vector3(0.2f, 0, 0.2f));
            Engine.Frame();
            map.Changed += () => changes++;
            map.SetCost(spot, 5);
            var obstacle = Scenes.Drop<PathObstacle>("PathObstacle");
            Assert.Equal(0, map.CostAt(spot));
            obstacle.transform.position = Vector3.right * 3;
            obstacle.cost = 7;
            Engine.Frames(5);
            Assert.Equal((5, 7, 1), ((int)map.CostAt(spot), (int)map.CostAt(spot + Vector3.right * 3), changes));
            obstacle.enabled = false;
            Assert.Equal(1, map.CostAt(spot + Vector3.right * 3));
            Assert.NoGarbage(() => map.FindPath(Vector3.left * 9, Vector3.right * 9, Corners));
        }

        [Test]
        public static void GridsAndWaypointsAreProbedIn2DAnd3D()
        {
            foreach ((bool is2D, bool waypoints) in new[] { (false, false), (false, true), (true, false),
                (true, true) })
            {
                Engine.Play();
                Vector3 Place(float x, float y) => is2D ? new Vector3(x, y, 0) : new Vector3(x, 0, y);
                if (is2D) Scenes.Add<BoxCollider2D>(it => it.size = new Vector2(1, 6));
                else Scenes.Add<BoxCollider>(it => it.size = new Vector3(1, 4, 6));
                if (!is2D) Scenes.Add<BoxCollider>(it => it.size = new Vector3(30, 1, 30), Vector3.down / 2);
                NavigationMap map = !waypoints ? Scenes.Add<SceneGrid>(it => (it.walker.is2D, it.size) =
                    (is2D, Vector3.one * 16)) : Scenes.Add<WaypointMap>(it =>
                {
                    it.walker.is2D = is2D;
                    foreach (float y in new[] { 5, -6 })
                        Scenes.Add<MeshFilter>(null, Place(0, y)).transform.SetParent(it.transform, true);
                });
                var agent = Scenes.Add<PathAgent>(null, Place(-4, 0));
                Scenes.Add<PathObstacle>(it => it.size = Place(1, 6) + (is2D ? Vector3.forward : Vector3.up * 4),
                    Place(0, 6));
                Assert.Equal(Outcome.Found, map.FindPath(Place(-4, 0), Place(4, 0), Corners));
                Assert.True(Corners.Any(corner => Vector3.Dot(corner, Place(0, 1)) < -3),
                    $"2D {is2D}, waypoints {waypoints}");
                agent.SetDestination(Place(4, 0));
                Engine.Frames(2);
                Assert.True(agent.RemainingDistance is > 10 and < 15, $"{agent.RemainingDistance} to go");
                Engine.RunUntil(() => agent.Status == AgentStatus.Arrived, 8);
                Assert.Near(Place(4, 0), agent.transform.position, 0.15f);
            }
        }

        [Test]
        public static void AFastAgentWithLittleGripKeepsToItsWaypoints()
        {
            Scenes.Add<BoxCollider2D>(it => it.size = new Vector2(1, 18));
            Scenes.Add<WaypointMap>(it =>
            {
                it.walker.is2D = true;
                foreach (float x in new[] { -2, 2 })
                    Scenes.Add<MeshFilter>(null, new Vector3(x, 10, 0)).transform.SetParent(it.transform, true);
            });
            var agent = Scenes.Add<PathAgent>(it => (it.speed, it.acceleration) = (15, 6), new Vector3(-2, -4, 0));
            agent.SetDestination(new Vector3(2, -4, 0));
            Engine.RunUntil(() => agent.Status == AgentStatus.Arrived || agent.transform.position.y > 10.5f
                || Mathf.Abs(agent.transform.position.x) > 2.7f, 12);
            Assert.Near(new Vector3(2, -4, 0), agent.transform.position, 0.15f);
        }

        [Test]
        public static void AnAgentJumpsALinkOfUnitysNavMesh()
        {
            Scenes.Add<NavMeshMap>();
            Scenes.ExpectLog("found no NavMesh");
            Engine.Play();
            Vector3[] island = { new(0, 0, 0), new(0, 0, 4), new(4, 0, 4), new(4, 0, 0) };
            NavMesh.Baked = new NavMeshTriangulation
            {
                vertices = island.Concat(island.Select(corner => corner + new Vector3(6, 1, 0))).ToArray(),
                indices = new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 },
                areas = new[] { 0, 0, 3, 3 },
            };
            Transform End(float x, float y) => Scenes.Add<MeshFilter>(null, new Vector3(x, y, 3.5f)).transform;
            var map = Scenes.Add<NavMeshMap>(it =>
                it.links.Add(new MapLink { from = End(3.5f, 0), to = End(6.5f, 1), oneWay = true }));
            NavMesh.Baked = null;
            var (agent, goal) = (Scenes.Add<PathAgent>(it => it.baseOffset = 1, Vector3.one), new Vector3(9, 1, 1));
            agent.SetDestination(goal);
            Engine.RunUntil(() => agent.Status == AgentStatus.Arrived, 8);
            Assert.Near(goal + Vector3.up, agent.transform.position, 0.15f);
            Assert.Equal(Outcome.Partial, map.FindPath(goal, Vector3.zero, Corners));
            // An obstacle is grown by the radius of Unity's agent type.
            Scenes.Add<PathObstacle>(null, new Vector3(2, 0.5f, 2));
            Assert.True(!map.SamplePosition(new Vector3(2.9f, 0, 2), out _, 0.05f)
                && map.SamplePosition(new Vector3(3.1f, 0, 2), out _, 0.05f));
            map.SetAreaCost(3, 0);
            Assert.True(map.FindPath(Vector3.zero, goal, Corners) != Outcome.Found);
        }

        [Test]
        public static void AgentsFollowADungeonIntoItsNextLevel()
        {
            var dungeon = Scenes.Add<Dungeon>(it => it.transform.localScale = Vector3.one * 2, new Vector3(-50, 3, 9));
            var (map, agent) = (Scenes.Add<SourceGrid>(), Scenes.Add<PathAgent>(it => it.speed = 12));
            for (; dungeon.Revision < 2; dungeon.Revision++)
            {
                using Maze level = dungeon.Generate();
                Vector3 Over(Cell cell) =>
                    dungeon.transform.TransformPoint(new Vector3(cell.X + 0.5f, 0, cell.Y + 0.5f));
                agent.transform.position = Over(level.Entrance);
                agent.SetDestination(Over(level.Exit));
                Engine.RunUntil(() => agent.Status == AgentStatus.Arrived, 30);
                Assert.Near(Over(level.Exit), agent.transform.position, 0.15f);
            }
        }

        [Test]
        public static void AnAgentStopsResumesAndMayDieInItsOwnEvent()
        {
            var crowd = Scenes.Add<AgentCrowd>(it => it.manualStep = true);
            PathAgent first = Scenes.Add<PathAgent>(), second = Scenes.Add<PathAgent>(null, Vector3.forward * 5);
            first.SetDestination(Vector3.right);
            second.SetDestination(new Vector3(9, 0, 5));
            first.Arrived += () => Object.DestroyImmediate(first.gameObject);
            second.IsStopped = true;
            for (int i = 0; i < 20; i++) crowd.Step(0.05f);
            Assert.True(first == null && second.transform.position.x == 0);
            second.IsStopped = false;
            for (int i = 0; i < 20; i++) crowd.Step(0.05f);
            Assert.Near(Vector3.right * 3.5f, second.Velocity, 0.01f);
            Assert.Near(Vector3.right, second.transform.forward, 0.01f);
            second.ResetPath();
            for (int i = 0; i < 20; i++) crowd.Step(0.05f);
            Assert.True(second.Status == AgentStatus.Idle && second.transform.position.x < 4);
        }

        [Test]
        public static void CostEditsOutlastAReloadAndAGrowingTilemap()
        {
            (Tilemap floor, Tile tile) = (Scenes.AddTilemap(), new Tile());
            for (int i = 0; i < 9; i++) floor.SetTile(new Vector3Int(i % 3, i / 3, 0), tile);
            var (map, edited, repainted) =
                (Scenes.Add<TilemapGrid>(), new Vector3(1.5f, 0.5f, 0), new Vector3(2.5f, 2.5f, 0));
            map.SetCost(edited, 7);
            map.SetCost(repainted, 9);
            floor.SetTile(new Vector3Int(2, 2, 0), tile);
            floor.SetTile(new Vector3Int(-4, -5, 0), tile);
            Assert.Equal((7, 1), ((int)map.CostAt(edited), (int)map.CostAt(repainted)));
            Scenes.Reload();
            Assert.Equal((7, 1), ((int)map.CostAt(edited), (int)map.CostAt(repainted)));
            map.Rebuild();
            Assert.Equal(1, map.CostAt(edited));
        }

        [Test]
        public static void SpritesWalkOnHexagonsWithFramesAMaterialAndASortingLayer()
        {
            Scenes.Add<Camera>(it => (it.gameObject.tag, it.orthographic, it.orthographicSize) =
                ("MainCamera", true, 4), new Vector3(3, 2, -10));
            Sprite white = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), Vector2.one / 2, 1);
            (Tilemap floor, Tile tile) =
                (Scenes.AddTilemap(GridLayout.CellLayout.Hexagon), new Tile { sprite = white, color = Color.gray });
            floor.gameObject.AddComponent<TilemapRenderer>().sortingOrder = 500;
            for (int i = 0; i < 49; i++) floor.SetTile(new Vector3Int(i % 7, i / 7, 0), tile);
            Scenes.Add<TilemapGrid>();
            var sheet = new Texture2D(2, 1, TextureFormat.RGBA32, false);
            sheet.SetPixels32(new Color32[] { Color.red, Color.green });
            sheet.Apply();
            var (arrivals, own) = (0, Art.NewMaterial(Color.white, shaded: false));
            own.renderQueue = 3000;
            var crowd = Scenes.Add<SpriteCrowd>(it =>
            {
                (it.count, it.radius, it.color, it.framesPerSecond, it.material, it.speed) =
                    (1, 0.2f, Color.white, 2, own, 2);
                it.frames.AddRange(new[] { 0, 1 }.Select(x =>
                    Sprite.Create(sheet, new Rect(x, 0, 1, 1), Vector2.one / 2, 1)));
            }, new Vector3(3, 3, 0));
            crowd.Arrived += _ => arrivals++;
            Color Shown() => Engine.Photograph("sprite-frames")[Desk.Over(crowd.Positions[0])];
            Assert.Equal(Color.gray, Shown());
            crowd.sortingLayer = 1;
            Assert.Equal(Color.red, Shown());
            Engine.Run(0.5f);
            Assert.Equal(Color.green, Shown());
            Assert.True(crowd.GetComponentInChildren<MeshRenderer>().sharedMaterial == own);
            Dictionary<string, Vector4> given = crowd.GetComponentInChildren<MeshRenderer>().Block!.Vectors;
            Assert.Sequence(new Vector4[] { new(1, 1, -1, 0), Color.white, Color.white },
                new[] { "unity_SpriteProps", "unity_SpriteColor", "_RendererColor" }.Select(name => given[name]));
            Scenes.ExpectNoGarbage(40);
            Engine.RunUntil(() => arrivals > 2, 20);
            crowd.frames.Add(white);
            Assert.Throws<System.InvalidOperationException>("must share one texture", crowd.Rebuild);
        }

        private sealed class Dungeon : MonoBehaviour, IPathGridSource
        {
            public int Revision { get; set; }

            public Maze Generate() => new((ulong)Revision, 33, 25);

            public PathGrid CreatePathGrid()
            {
                using Maze level = Generate();
                return level.ToPathGrid();
            }
        }
    }
}
