using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Igra.Tests
{
    internal static class CrowdTests
    {
        [Test]
        public static void AgentsWalkPathsAndFieldsWithoutGarbage()
        {
            using var grid = new PathGrid(8, 3, Enumerable.Range(0, 24).Select(at => (byte)(at == 4 ? 0 : 1)).ToArray());
            using var field = new FlowField(grid);
            field.Build(new Cell(0, 2));
            using var crowd = new Crowd(grid) { Fields = { field } };
            var (goal, positions, arrivals) = (new Vector3(7.5f, 0, 0.5f), new Vector3[2], 0);
            crowd.MoveTo(crowd.Add(new CrowdAgent(new Vector3(0.5f, 0, 0.5f), 0.3f)), goal);
            crowd.Follow(crowd.Add(new CrowdAgent(goal, 0.3f)));
            Assert.NoGarbage(() =>
            {
                foreach (CrowdEvent happened in Writable(crowd.Step(0.05f, positions)))
                    arrivals += happened.Kind == CrowdEventKind.Arrived ? 1 : 100;
            });
            Assert.Equal(2, arrivals);
            Assert.Near(goal, positions[0], 0.2f);
            Assert.Equal(AgentStatus.Arrived, crowd.State(1).Status);
            Assert.Throws<ArgumentException>("at least 2", () => crowd.Step(0.05f, new Vector3[1]));
            Assert.Throws<IgraException>("agent 7", () => crowd.Pause(7));
        }

        [Test]
        public static void SnapshotsOfACrowdOnAMeshReplay()
        {
            using var mesh = new NavigationMesh(new[] { Vector3.Zero, 9 * Vector3.UnitX, 9 * Vector3.UnitZ }, new[] { 0, 1, 2 });
            using Crowd crowd = new Crowd(mesh), snapshot = new Crowd();
            var positions = new Vector3[1];
            crowd.SetVelocity(crowd.Add(new CrowdAgent(Vector3.One)), -Vector3.UnitX);
            crowd.Step(0.1f, positions);
            snapshot.CopyFrom(crowd);
            using Crowd loaded = Crowd.Load(crowd.Save());
            loaded.Mesh = mesh;
            foreach (Crowd each in new[] { crowd, snapshot, loaded })
            {
                for (int step = 0; step < 30; step++) each.Step(0.1f, positions);
                Assert.Near(Vector3.UnitZ, positions[0], 0.05f);
                Assert.Sequence(crowd.Save(), each.Save());
            }
        }

        [Test]
        public static void OrdersAreCarriedOutAndReportedWithoutGarbage()
        {
            using var crowd = new Crowd();
            int[] ids = Enumerable.Range(0, 6).Select(at => crowd.Add(new CrowdAgent(2 * at * Vector3.UnitZ))).ToArray();
            var (states, near, path) = (new AgentState[6], new List<int>(), new List<NavStep>());
            var (line, traits) = (GroupOptions.Default, crowd.Traits(5));
            (line.Formation, line.Spacing, line.Facing, traits.TurnRate) = (Formation.Line, 2, Vector3.UnitZ, 4);
            crowd.SetTraits(5, traits);
            crowd.MoveGroup(ids.AsSpan(0, 3), new Vector3(10, 0, 0), line);
            crowd.Approach(3, new Aabb(new Vector3(-9, 0, 5), new Vector3(-7, 1, 7)), 0.5f);
            crowd.SetPath(4, new[] { new Vector3(0, 0, 14), new Vector3(5, 0, 14) });
            crowd.Hold(5);
            crowd.Face(5, -Vector3.UnitX);
            crowd.Path(4, path);
            Assert.Equal(3, path.Count);
            for (int step = 0; step < 200; step++) crowd.Step(0.05f, states);
            Assert.NoGarbage(() =>
            {
                crowd.Step(0.05f, states);
                crowd.Neighbors(1, 3.5f, near);
                crowd.Path(4, path);
            });
            Assert.Sequence(new[] { 0, 2 }, near.OrderBy(id => id).ToArray());
            Assert.Near(new Vector3(10, 0, 0), (states[0].Position + states[1].Position + states[2].Position) / 3, 0.1f);
            Assert.Near(new Vector3(-6, 0, 6), states[3].Position, 0.2f);
            Assert.Equal(AgentStatus.Arrived, states[4].Status);
            Assert.Equal(AgentProgress.Holding, crowd.Details(5).Progress);
            Assert.Near(-Vector3.UnitX, crowd.Details(5).Facing, 1e-3f);

            int serial = crowd.Serial(5);
            crowd.Chase(4, 5);
            crowd.Remove(5);
            Assert.Equal(0, crowd.Serial(5));
            Assert.Equal(serial + 1, crowd.Serial(crowd.Add(crowd.Settings(0))));
            crowd.Step(0.05f, states);
            Assert.Equal(AgentStatus.NoPath, states[4].Status);
        }

        // Debian's Mono cannot index a ReadOnlySpan.
        private static Span<T> Writable<T>(ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
