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

        private static int LiveAfterCollecting()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return IgraLibrary.LiveObjects;
        }
    }
}
