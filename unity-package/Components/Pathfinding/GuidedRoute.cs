#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Gives agents their paths on waypoints, which are no ground that a crowd can search.</summary>
    internal sealed class GuidedRoute
    {
        private readonly List<Vector3> corners = new List<Vector3>();

        /// <summary>False, and the agent stands, if the goal is out of reach. All is in the map's space.</summary>
        public bool Send(NavigationMap map, Crowd crowd, int id, Vector3 goal, float distance)
        {
            bool isFound = map.Search(crowd.State(id).Position, goal, corners) == Outcome.Found;
            if (isFound) crowd.SetPath(id, corners.AsSpan().Slice(Mathf.Min(1, corners.Count - 1)), distance);
            else crowd.Stop(id);
            return isFound;
        }
    }
}
