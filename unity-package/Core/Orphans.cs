#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Components
{
    /// <summary>
    /// Members that outlive their manager, as a player under DontDestroyOnLoad outlives its level's. They are enabled
    /// afresh when the next scene has loaded, and so find another.
    /// </summary>
    public static class Orphans
    {
        private static readonly List<Behaviour> Waiting = new List<Behaviour>();

        /// <summary>Takes the members of a manager that is being destroyed.</summary>
        public static void Keep<T>(Roster<T> members) where T : Behaviour
        {
            for (int i = 0; i < members.Count; i++)
            {
                if (members[i] is T member) Waiting.Add(member);
            }
            SceneManager.sceneLoaded -= Rejoin;
            SceneManager.sceneLoaded += Rejoin;
        }

        private static void Rejoin(Scene scene, LoadSceneMode mode)
        {
            List<Behaviour> living = Waiting.FindAll(member => member != null && member.isActiveAndEnabled);
            Waiting.Clear();
            foreach (Behaviour member in living) member.enabled = false;
            foreach (Behaviour member in living) member.enabled = true;
        }
    }
}
