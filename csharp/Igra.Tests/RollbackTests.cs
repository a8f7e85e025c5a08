using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Igra.Tests
{
    internal static class RollbackTests
    {
        private struct Purse
        {
            public int Gold, Gems;
        }

        private static PathGrid Open(int side) =>
            new PathGrid(side, side, Enumerable.Repeat((byte)1, side * side).ToArray());

        /// <summary>The object changes, and then a loaded twin copies it.</summary>
        private static void KeepsTheContract<T>(T item, Func<byte[], T> load, Action<T, T> copy, Action<T> change)
            where T : NativeObject, IRollbackObject
        {
            using (item)
            using (T twin = load(item.Save()))
            using (var history = new RollbackHistory())
            {
                history.Add(item);
                history.Keep(0);
                Assert.Equal(item.Hash(), twin.Hash());
                change(item);
                Assert.True(item.Hash() != twin.Hash(), $"{typeof(T).Name} has not changed");
                ulong before = twin.Hash();
                copy(twin, item);
                Assert.Equal(item.Hash(), twin.Hash());
                history.RollBack(0);
                history.Recall(0, item, twin);
                Assert.Equal((before, before), (item.Hash(), twin.Hash()));
            }
        }

        [Test]
        public static void EveryKindIsCopiedHashedSavedAndLoaded()
        {
            using PathGrid grid = Open(8);
            using var graph = new PathGraph(2, new[] { new GraphEdge(0, 1, 1) });
            using var world = new CollisionWorld();
            using var catalog = new ItemCatalog(new ItemKind[0]);
            using Game game = Game.TicTacToe();
            var (bounds, far) = (new Aabb(-4 * Vector3.One, 4 * Vector3.One), new Cell(7, 7));
            using NavigationMesh mesh = NavigationMesh.Bake(world, bounds);
            KeepsTheContract(new CollisionWorld(), bytes => CollisionWorld.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.SetLayersTouch(0, 1, false));
            KeepsTheContract(new Crowd(), bytes => Crowd.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.SetAreaCost(1, 2));
            KeepsTheContract(Open(8), bytes => PathGrid.Load(bytes), (a, b) => a.CopyFrom(b), own => own[far] = 0);
            KeepsTheContract(new FlowField(grid), bytes => FlowField.Load(grid, bytes), (a, b) => a.CopyFrom(b),
                own => own.Build(far));
            KeepsTheContract(new FogOfWar(grid), bytes => FogOfWar.Load(grid, bytes), (a, b) => a.CopyFrom(b),
                own => own.Update(new[] { new Viewer(far, 2) }));
            KeepsTheContract(new GridSearch(grid), bytes => GridSearch.Load(grid, bytes), (a, b) => a.CopyFrom(b),
                own => own.Start(default, far));
            KeepsTheContract(new GridWalker(grid), bytes => GridWalker.Load(grid, bytes), (a, b) => a.CopyFrom(b),
                own => own.SetGoal(far));
            KeepsTheContract(PathGraph.Load(graph.Save()), bytes => PathGraph.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.SetWeights(new[] { 0 }, new[] { 2f }));
            KeepsTheContract(new GraphSearch(graph), bytes => GraphSearch.Load(graph, bytes), (a, b) => a.CopyFrom(b),
                own => own.Start(0, 1));
            KeepsTheContract(new GraphWalker(graph), bytes => GraphWalker.Load(graph, bytes), (a, b) => a.CopyFrom(b),
                own => own.Plan(0, 1, new List<int>()));
            KeepsTheContract(NavigationMesh.Load(mesh.Save()), bytes => NavigationMesh.Load(bytes),
                (a, b) => a.CopyFrom(b), own => own.AddLink(new NavLink(Vector3.Zero, Vector3.One)));
            KeepsTheContract(new NavigationSearch(mesh), bytes => NavigationSearch.Load(mesh, bytes),
                (a, b) => a.CopyFrom(b), own => own.Start(Vector3.Zero, Vector3.One));
            KeepsTheContract(new NavigationBaker(mesh, world, bounds), bytes => NavigationBaker.Load(bytes),
                (a, b) => a.CopyFrom(b), own => own.Advance());
            KeepsTheContract(new KdTree2D(), bytes => KdTree2D.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.Insert(4, Vector2.One));
            KeepsTheContract(new Octree(), bytes => Octree.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.Insert(4, bounds));
            KeepsTheContract(new Inventory(catalog, 2), bytes => Inventory.Load(catalog, bytes),
                (a, b) => a.CopyFrom(b), own => own.MaxWeight = 5);
            KeepsTheContract(new Match3Board(1, 6, 6), bytes => Match3Board.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.Shuffle());
            KeepsTheContract(Game.TicTacToe(), bytes => Game.Load(bytes), (a, b) => a.CopyFrom(b), own => own.Play(4));
            KeepsTheContract(new Opponent(), bytes => Opponent.Load(bytes), (a, b) => a.CopyFrom(b),
                own => own.Think(game, 5));
            KeepsTheContract(new BitVector(9), bytes => BitVector.Load(bytes), (a, b) => a.CopyFrom(b), own => own[3] =
                true);
        }

        [Test]
        public static void WhatAClassRemembersFollowsACopy()
        {
            using PathGrid grid = Open(8), small = Open(3);
            using Opponent opponent = new Opponent(1f), weak = new Opponent(0.25f);
            using var flat = new KdTree2D();
            grid.CopyFrom(small);
            opponent.CopyFrom(weak);
            Assert.Equal((3, 3, 0.25f), (grid.Width, grid.Height, opponent.Difficulty));
            Assert.Throws<ArgumentException>("in 2D", () => KdTree.Load(flat.Save()));
        }

        [Test]
        public static void ArraysAndObjectsRollBackTogetherWithoutGarbage()
        {
            using PathGrid grid = Open(8);
            using var history = new RollbackHistory(4);
            var purses = new Purse[3];
            history.Add(grid);
            history.AddArray(purses);
            ulong first = history.Keep(0);
            Assert.NoGarbage(() =>
            {
                (grid[1, 1], purses[2].Gems) = (0, 5);
                history.Keep(1);
                history.RollBack(0);
            });
            Assert.Equal((1, 0, first, 0, 1),
                ((int)grid[1, 1], purses[2].Gems, history.Hash(0), history.OldestTick, history.NewestTick));
            Assert.Throws<IgraException>("holds ticks 0 to 1", () => history.RollBack(2));
            Assert.Throws<ArgumentException>("has arrays", () => history.Keep(2, new byte[1]));

            byte[] ours = history.Save(0);
            purses[2] = new Purse { Gold = 0, Gems = 7 };
            history.Keep(0);
            Assert.Equal("tick 0, the game's data, Purse[2].Gems, byte 20: 7 against 0",
                history.Difference(ours).ToString());
            Assert.Equal((0, 0), (history.Load(ours), purses[2].Gems));
            using var other = new RollbackHistory();
            other.Add(grid);
            other.AddArray(new Purse[2]);
            Assert.Throws<ArgumentException>("the arrays take 16", () => other.Load(ours));
            other.Remove(grid);
        }

        [Test]
        public static void TheCheckFindsTheTickThatDoesNotRepeat()
        {
            using var history = new RollbackHistory();
            var (gold, bonusIsDue) = (new byte[1], true);
            void Step(int tick)
            {
                gold[0] += (byte)(tick == 5 && bonusIsDue ? 9 : 1);
                bonusIsDue &= tick != 5;
            }
            for (int tick = 0; tick <= 6; Step(tick++))
            {
                history.Keep(tick, gold);
                StateDifference difference = history.CheckReplay(3, Step, gold);
                Assert.Equal(tick == 6 ? "tick 6, the game's data, byte 0: 14 against 6" : "no difference",
                    difference.ToString());
            }
            Assert.Sequence(new byte[] { 15, 2 }, new[] { gold[0], history.RollBack(2).ToArray()[0] });
        }

        [Test]
        public static void AReplaySeeksAndVerifies()
        {
            using var flags = new BitVector(64);
            using var history = new RollbackHistory();
            using var recorded = new MatchReplay(4);
            history.Add(flags);
            for (int tick = 0; tick < 10; flags[5 * tick++] = true)
            {
                history.Keep(tick);
                recorded.Record(history, tick, new[] { (byte)(5 * tick) });
            }
            using MatchReplay replay = MatchReplay.Load(recorded.Save());
            Assert.Equal((0, 10, false), (replay.FirstTick, replay.EndTick, replay.Difference(recorded).Found));
            Assert.Equal((4, 4), (replay.Seek(history, 7), flags.CountOnes()));
            flags[replay.Inputs(4).ToArray()[0]] = true;
            history.Keep(5);
            history.Keep(6);
            Assert.Equal((false, true), (replay.Verify(history, 5).Found, replay.Verify(history, 6).Found));
        }
    }
}
