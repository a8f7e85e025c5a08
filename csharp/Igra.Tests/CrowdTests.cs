using System;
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

        // Debian's Mono cannot index a ReadOnlySpan.
        private static Span<T> Writable<T>(ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
