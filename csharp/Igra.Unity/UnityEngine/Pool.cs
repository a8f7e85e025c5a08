#nullable enable
using System;
using System.Collections.Generic;

namespace UnityEngine.Pool
{
    public class ObjectPool<T> : IDisposable where T : class
    {
        private readonly List<T> spare = new();
        private readonly Func<T> create;
        private readonly Action<T>? onGet, onRelease, onDestroy;
        private readonly bool checks;
        private readonly int limit;

        public ObjectPool(Func<T> createFunc, Action<T>? actionOnGet = null, Action<T>? actionOnRelease = null,
            Action<T>? actionOnDestroy = null, bool collectionCheck = true, int defaultCapacity = 10,
            int maxSize = 10000)
        {
            if (maxSize <= 0) throw new ArgumentException("Must be above 0.", nameof(maxSize));
            (create, onGet, onRelease, onDestroy) = (createFunc, actionOnGet, actionOnRelease, actionOnDestroy);
            (checks, limit) = (collectionCheck, maxSize);
        }

        public int CountInactive => spare.Count;

        public T Get()
        {
            if (spare.Count == 0) spare.Add(create());
            T item = spare[^1];
            spare.RemoveAt(spare.Count - 1);
            onGet?.Invoke(item);
            return item;
        }

        public void Release(T element)
        {
            if (checks && spare.Contains(element)) throw new InvalidOperationException("Released twice.");
            onRelease?.Invoke(element);
            if (spare.Count < limit) spare.Add(element);
            else onDestroy?.Invoke(element);
        }

        public void Dispose()
        {
            foreach (T item in spare) onDestroy?.Invoke(item);
            spare.Clear();
        }
    }
}
