#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Pool;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>Reuses copies of a prefab, through Unity's own pool. Disposing it destroys every copy.</summary>
    public sealed class PrefabPool<T> : IDisposable where T : Component
    {
        private readonly ObjectPool<T> spares;
        private readonly HashSet<T> lent = new HashSet<T>();
        private readonly T prefab;
        private readonly Transform? parent;
        private Vector3 nextPosition;
        private Quaternion nextRotation = Quaternion.identity;

        /// <summary>A pool that keeps at most <paramref name="maxSpares"/> unused copies.</summary>
        public PrefabPool(T prefab, Transform? parent = null, int maxSpares = 10000)
        {
            if (prefab == null) throw new ArgumentNullException(nameof(prefab));
            (this.prefab, this.parent) = (prefab, parent);
            spares = new ObjectPool<T>(Copy, actionOnDestroy: Discard, collectionCheck: false, maxSize: maxSpares);
        }

        /// <summary>How many copies have been taken and not released.</summary>
        public int CountActive => lent.Count;

        /// <summary>How many copies wait to be reused.</summary>
        public int CountInactive => spares.CountInactive;

        /// <summary>An active copy, which is in place before its OnEnable runs.</summary>
        public T Get(Vector3 position, Quaternion rotation)
        {
            (nextPosition, nextRotation) = (position, rotation);
            T copy = spares.Get();
            // A spare may have been destroyed with its scene.
            while (copy == null) copy = spares.Get();
            lent.Add(copy);
            copy.transform.SetPositionAndRotation(position, rotation);
            copy.gameObject.SetActive(true);
            return copy;
        }

        /// <summary>Switches a copy off and keeps it. False if it is not on loan, as on a second release.</summary>
        public bool Release(T copy)
        {
            if (!lent.Remove(copy) || copy == null) return false;
            copy.gameObject.SetActive(false);
            spares.Release(copy);
            return true;
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            foreach (T copy in new List<T>(lent)) Discard(copy);
            lent.Clear();
            spares.Dispose();
        }

        private static void Discard(T copy)
        {
            if (copy != null) Art.Discard(copy.gameObject);
        }

        private T Copy() => Object.Instantiate(prefab, nextPosition, nextRotation, parent);
    }
}
