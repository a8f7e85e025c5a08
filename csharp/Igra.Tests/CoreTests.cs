using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Igra.Tests
{
    internal static unsafe class CoreTests
    {
        [Test]
        public static void AFailureCarriesTheNativeMessage()
        {
            var failure = Assert.Throws<IgraException>("igra_maze_create: `width` is 2", () => new Maze(1, 2, 40));
            Assert.Equal(Status.InvalidArgument, failure.Status);
        }

        [Test]
        public static void UseAfterDisposeIsAnErrorAndDisposingTwiceIsHarmless()
        {
            var maze = new Maze(1, 24, 24);
            MazeView view = maze.View;
            maze.Dispose();
            maze.Dispose();
            Assert.Throws<ObjectDisposedException>("Maze", () => maze.Terrain());
            Assert.Equal(Status.InvalidHandle, view.Terrain(null, 0, out _));
        }

        [Test]
        public static void AForgottenObjectIsFreedByTheCollector()
        {
            int before = LiveAfterCollecting();
            Assert.Equal(before + 1, LiveWithAForgottenObject());
            Assert.Equal(before, LiveAfterCollecting());
        }

        [Test]
        public static void AllocatedBytesFollowAnObjectsLife()
        {
            LiveAfterCollecting();
            IgraLibrary.Shutdown();
            long before = IgraLibrary.AllocatedBytes;
            using (new BitVector(8_000_000)) Assert.Equal(1L, (IgraLibrary.AllocatedBytes - before) / 1_000_000);
            Assert.Equal(before, IgraLibrary.AllocatedBytes);
        }

        [Test]
        public static void ForgottenObjectsAreCollectedBeforeTheyPileUp()
        {
            var terrain = new byte[512 * 512];
            terrain.AsSpan().Fill(1);
            RequireBounded(() => new PathGrid(512, 512, terrain));
            // These are small when they are made, and grow afterwards.
            var points = new System.Numerics.Vector3[100_000];
            RequireBounded(() => new KdTree().Rebuild(points));
        }

        [Test]
        public static void DisposedObjectsCauseNoFurtherCollections()
        {
            static void PlayLevel()
            {
                const int Bits = 256_000_000;
                using BitVector a = new(Bits), b = new(Bits), c = new(Bits), d = new(Bits);
            }
            LiveAfterCollecting();
            PlayLevel();
            GC.Collect();
            int collections = GC.CollectionCount(GC.MaxGeneration);
            for (int level = 0; level < 5; level++) PlayLevel();
            Assert.Equal(collections, GC.CollectionCount(GC.MaxGeneration));
        }

        [Test]
        public static void AListsSpanIsItsOwnStorage()
        {
            var list = new List<int>(16) { 1, 2, 3 };
            list.AsSpan().Reverse();
            Assert.Sequence(new[] { 3, 2, 1 }, list);
            Assert.Equal(0, new List<int>().AsSpan().Length);
        }

        [Test]
        public static void TheSelfTestGivesOneHashAcrossAShutdown()
        {
            ulong hash = IgraLibrary.SelfTest();
            IgraLibrary.Shutdown();
            Assert.Equal(hash, IgraLibrary.SelfTest());
        }

        [Test]
        public static void TheGarbageCheckNoticesGarbage() =>
            Assert.Throws<InvalidOperationException>("garbage", () => Assert.NoGarbage(() => GC.KeepAlive(new int[1])));

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static int LiveWithAForgottenObject()
        {
            var forgotten = new Maze(1, 24, 24);
            int live = IgraLibrary.LiveObjects;
            GC.KeepAlive(forgotten);
            return live;
        }

        private static void RequireBounded(Action forget)
        {
            LiveWithAForgottenObject();
            LiveAfterCollecting();
            long limit = 2 * IgraLibrary.AllocatedBytes + GC.GetTotalMemory(false) + 100_000_000;
            for (int round = 0; round < 150; round++)
            {
                forget();
                // This starts no collection. It keeps the result from depending on when the finalizers' thread runs.
                GC.WaitForPendingFinalizers();
                Assert.True(IgraLibrary.AllocatedBytes < limit, $"{IgraLibrary.AllocatedBytes} bytes in round {round}");
            }
        }

        private static int LiveAfterCollecting()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return IgraLibrary.LiveObjects;
        }
    }
}
