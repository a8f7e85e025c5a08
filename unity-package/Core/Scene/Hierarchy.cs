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
        /// <summary>Every component of a type, inactive ones too, in the order of the Hierarchy window.</summary>
        public static List<T> All<T>(Scene scene)
        {
            var found = new List<T>();
            foreach (GameObject root in scene.GetRootGameObjects())
                found.AddRange(root.GetComponentsInChildren<T>(true));
            return found;
        }

        /// <summary>An active component that suits: one that is running, or else one in the asker's scene.</summary>
        public static T? Find<T>(Component asker, Predicate<T>? suits = null) where T : class
        {
            bool Suits(T found) =>
                found is Behaviour behaviour && behaviour != null && behaviour.gameObject.activeInHierarchy
                && suits?.Invoke(found) != false;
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
            if (owner.scene != SceneOf(asker)) SceneManager.MoveGameObjectToScene(owner, SceneOf(asker));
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
    }
}
