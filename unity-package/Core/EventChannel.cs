#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Igra.Components
{
    /// <summary>
    /// An event whose observers drop off when they are destroyed. Handlers may subscribe, unsubscribe and raise.
    /// One that throws is logged, and the others still run.
    /// </summary>
    public sealed class EventChannel<T>
    {
        private readonly List<(Object? Observer, Action<T> Handler)> entries = new List<(Object?, Action<T>)>();
        private int raising;

        /// <summary>How many subscriptions are alive.</summary>
        public int Count
        {
            get
            {
                int count = 0;
                foreach ((Object? observer, _) in entries) count += observer != null ? 1 : 0;
                return count;
            }
        }

        /// <summary>Calls the handler for each later message, for as long as the observer exists.</summary>
        public void Subscribe(Object observer, Action<T> handler)
        {
            if (observer == null) throw new ArgumentNullException(nameof(observer));
            // A channel that is seldom raised must not fill up with the dead.
            if (entries.Count == entries.Capacity) Sweep();
            entries.Add((observer, handler ?? throw new ArgumentNullException(nameof(handler))));
        }

        /// <summary>Ends all of an observer's subscriptions.</summary>
        public void Unsubscribe(Object observer)
        {
            for (int i = 0; i < entries.Count; i++)
            {
                if (ReferenceEquals(entries[i].Observer, observer)) entries[i] = default;
            }
        }

        /// <summary>Tells the observers, in the order in which they subscribed.</summary>
        public void Raise(T message)
        {
            raising++;
            for (int i = 0, count = entries.Count; i < count; i++)
            {
                try
                {
                    if (entries[i].Observer != null) entries[i].Handler(message);
                }
                catch (Exception problem)
                {
                    Debug.LogException(problem, entries[i].Observer);
                }
            }
            raising--;
            Sweep();
        }

        private void Sweep()
        {
            if (raising == 0) entries.RemoveAll(entry => entry.Observer == null);
        }
    }
}
