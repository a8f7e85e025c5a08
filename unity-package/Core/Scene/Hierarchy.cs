#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Igra.Components
{
    /// <summary>Searches of a scene that give the same order on every run, as Unity's own do not.</summary>
    public static class Hierarchy
    {
        /// <summary>
        /// Every component of a type, inactive ones too. Root objects go by name, since a player keeps no order among
        /// them, and what is under each goes as in the Hierarchy window.
        /// </summary>
        public static List<T> All<T>(Scene scene)
        {
            var roots = new List<(string Name, Transform Root, T[] Found)>();
            foreach (GameObject root in scene.GetRootGameObjects())
            {
                T[] parts = root.GetComponentsInChildren<T>(true);
                if (parts.Length > 0) roots.Add((root.name, root.transform, parts));
            }
            roots.Sort((a, b) => a.Name == b.Name ? Compare(a.Root, b.Root) : string.CompareOrdinal(a.Name, b.Name));
            var found = new List<T>();
            foreach ((_, _, T[] parts) in roots) found.AddRange(parts);
            return found;
        }

        /// <summary>An active component that suits: one that is running, or else one in the asker's scene.</summary>
        public static T? Find<T>(Component asker, Predicate<T>? suits = null) where T : class
        {
            bool Suits(T found) =>
                found is Behaviour behaviour && behaviour != null && behaviour.gameObject.activeInHierarchy
                // What is open in Prefab Mode is no part of the game.
                && Application.IsPlaying(behaviour) == Application.IsPlaying(asker) && suits?.Invoke(found) != false;
            foreach (IgraBehaviour running in IgraBehaviour.Live)
            {
                if (running is T found && Suits(found)) return found;
            }
            return All<T>(SceneOf(asker)).Find(Suits);
        }

        /// <summary>Like <see cref="Find{T}"/>, but adds one on a new object if there is none.</summary>
        public static T FindOrAdd<T>(Component asker, Predicate<T>? suits = null, Action<T>? setUp = null)
            where T : IgraBehaviour
        {
            T? found = Find(asker, suits);
            if (found != null) return found;
            var owner = new GameObject(typeof(T).Name);
            owner.SetActive(false);
            if (owner.scene != SceneOf(asker)) MoveBeside(owner, asker);
            T added = owner.AddComponent<T>();
            setUp?.Invoke(added);
            owner.SetActive(true);
            return added;
        }

        /// <summary>The scene that serves a component: its own or, under DontDestroyOnLoad, the active one.</summary>
        public static Scene SceneOf(Component asker) =>
            asker.gameObject.scene.name == "DontDestroyOnLoad" ? SceneManager.GetActiveScene() : asker.gameObject.scene;

        /// <summary>The names from the root down, with slashes between.</summary>
        public static string PathOf(Component part) =>
            part.transform.parent == null ? part.name : $"{PathOf(part.transform.parent)}/{part.name}";

        private static void MoveBeside(GameObject newcomer, Component resident)
        {
            if (resident.gameObject.scene.isLoaded)
            {
                SceneManager.MoveGameObjectToScene(newcomer, resident.gameObject.scene);
                return;
            }
            // A scene that is still loading takes in a child of its own objects, which stays when it is let go.
            newcomer.transform.SetParent(resident.transform, false);
            newcomer.transform.SetParent(null, false);
        }

        /// <summary>Tells namesakes apart, by the names and poses of everything under them.</summary>
        private static int Compare(Transform a, Transform b)
        {
            int order = string.CompareOrdinal(a.name, b.name);
            if (order == 0) order = Pose(a).CompareTo(Pose(b));
            if (order == 0) order = a.childCount.CompareTo(b.childCount);
            for (int i = 0; order == 0 && i < a.childCount; i++) order = Compare(a.GetChild(i), b.GetChild(i));
            return order;
        }

        private static ((float, float, float), (float, float, float, float), (float, float, float)) Pose(Transform of)
        {
            (Vector3 at, Quaternion turn, Vector3 size) = (of.localPosition, of.localRotation, of.localScale);
            return ((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w), (size.x, size.y, size.z));
        }
    }
}
