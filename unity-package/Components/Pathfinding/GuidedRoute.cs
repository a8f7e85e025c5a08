#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// Leads an agent from corner to corner where the crowd knows no ground: on hexagons and waypoints.
    /// </summary>
    internal sealed class GuidedRoute
    {
        private readonly List<Vector3> corners = new List<Vector3>();
        private int next, revision = -1;

        /// <summary>Whether the goal is out of reach.</summary>
        public bool IsLost { get; private set; }

        public void Forget()
        {
            corners.Clear();
            (revision, IsLost) = (-1, false);
        }

        /// <summary>The length that is left, apart from the last leg once the crowd has taken that over.</summary>
        public float Remaining(Vector3 feet)
        {
            float length = 0;
            for (int i = next; i < corners.Count && next < corners.Count - 1; i++)
                length += Vector3.Distance(i == next ? feet : corners[i - 1], corners[i]);
            return length;
        }

        public CrowdCommand Next(NavigationMap map, int id, in CrowdAgent agent, Vector3 goal, float near,
            Vector3 velocity, float seconds)
        {
            if (revision != map.Revision)
            {
                IsLost = map.Search(agent.Position, goal, corners) != Outcome.Found;
                (revision, next) = (map.Revision, Mathf.Min(1, corners.Count - 1));
                if (!IsLost && map is GridMap && map.Allows(goal)) corners[corners.Count - 1] = goal;
            }
            if (corners.Count == 0) return CrowdCommand.Stop(id);
            for (; next < corners.Count - 1; next++)
            {
                Vector3 way = corners[next] - agent.Position;
                way[map.Plane == GridPlane.XZ ? 1 : 2] = 0;
                if (way.magnitude > agent.Radius / 2)
                    return CrowdCommand.SetVelocity(id, way.normalized * Pace(agent, way, velocity, seconds));
            }
            return CrowdCommand.MoveTo(id, corners[next], near);
        }

        /// <summary>
        /// The speed that lands on the next corner and swings no more than half a radius wide of it. Braking takes
        /// half the acceleration, and a drift sideways is stopped before speed is gathered.
        /// </summary>
        private static float Pace(in CrowdAgent agent, Vector3 way, Vector3 velocity, float seconds)
        {
            float grip = agent.Acceleration * agent.Radius, distance = way.magnitude;
            float speed = Mathf.Min(Mathf.Sqrt(grip + agent.Acceleration * distance), distance / seconds);
            float ahead = Mathf.Max(Vector3.Dot(velocity, way) / distance, 0);
            float drift = Vector3.Cross(velocity, way).magnitude / distance;
            return Mathf.Min(Mathf.Min(speed, agent.MaxSpeed), ahead + grip / drift);
        }
    }
}
