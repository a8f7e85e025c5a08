#nullable enable
using System;
using UnityEngine;

namespace Igra.PlayTests
{
    /// <summary>An inactive root to build a test's objects under. Disposing it destroys them.</summary>
    internal sealed class Stage : IDisposable
    {
        private readonly GameObject root = new GameObject("Igra test");

        public Stage() => root.SetActive(false);

        public T Add<T>(Vector3 position = default, Component? parent = null) where T : Component
        {
            Transform made = new GameObject(typeof(T).Name).transform;
            made.SetParent(parent != null ? parent.transform : root.transform, false);
            made.localPosition = position;
            return made.gameObject.AddComponent<T>();
        }

        public void Open() => root.SetActive(true);

        public void Dispose() => UnityEngine.Object.DestroyImmediate(root);
    }
}
