#nullable enable
using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// One step of a crowd after another, each on the caller's thread or as a job, and what the last gave.
    /// </summary>
    internal sealed unsafe class CrowdStep : IDisposable
    {
        private NativeArray<AgentState> states = new NativeArray<AgentState>(16, Allocator.Persistent);
        private NativeArray<Status> status = new NativeArray<Status>(1, Allocator.Persistent);
        private CrowdEvent[] events = new CrowdEvent[32];
        private int eventCount;

        public Span<CrowdEvent> Events => events.AsSpan(0, eventCount);

        public AgentState StateOf(int id) => states[id];

        public void Run(Crowd crowd, float seconds)
        {
            Reserve(crowd);
            crowd.Step(seconds, states.AsSpan());
            FetchEvents(crowd);
        }

        public JobHandle Schedule(Crowd crowd, float seconds, JobHandle dependsOn)
        {
            int count = Reserve(crowd);
            var job = new StepJob { Crowd = crowd.View, States = states, Status = status };
            (job.Seconds, job.Count) = (seconds, count);
            return job.Schedule(dependsOn);
        }

        /// <summary>Call once the job has been completed.</summary>
        public void Collect(Crowd crowd, float seconds)
        {
            // A failure's message stays on the job's thread. The same call fails again here, and throws it.
            if (status[0] != Status.Ok) Run(crowd, seconds);
            else FetchEvents(crowd);
        }

        public void Dispose()
        {
            states.Dispose();
            status.Dispose();
        }

        private int Reserve(Crowd crowd)
        {
            int count = crowd.IdCount;
            if (count <= states.Length) return count;
            states.Dispose();
            (states, events) =
                (new NativeArray<AgentState>(2 * count, Allocator.Persistent), new CrowdEvent[4 * count]);
            return count;
        }

        private void FetchEvents(Crowd crowd)
        {
            fixed (CrowdEvent* to = events) crowd.View.Events(to, events.Length, out eventCount);
            if (eventCount <= events.Length) return;
            events = new CrowdEvent[2 * eventCount];
            FetchEvents(crowd);
        }

        private struct StepJob : IJob
        {
            public CrowdView Crowd;
            public float Seconds;
            public int Count;
            public NativeArray<AgentState> States;
            public NativeArray<Status> Status;

            public void Execute()
            {
                Status stepped = Crowd.Step(Seconds, (Vector3*)States.Out(), sizeof(AgentState), null, 0, Count);
                Status[0] = stepped == Igra.Status.Ok ? Crowd.WriteStates(States.Out(), sizeof(AgentState), Count)
                    : stepped;
            }
        }
    }
}
