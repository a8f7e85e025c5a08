#nullable enable
using System;
using System.Collections.Generic;

namespace Igra.Components
{
    /// <summary>
    /// The members of a batch, in the order in which they joined. One that leaves makes a null until
    /// <see cref="Compact"/>, so event handlers may add and remove members while the batch goes through them.
    /// </summary>
    public sealed class Roster<T> where T : class
    {
        private readonly List<T?> members = new List<T?>();
        private readonly Dictionary<T, int> places = new Dictionary<T, int>();

        /// <summary>How many places there are, empty ones included.</summary>
        public int Count => members.Count;

        /// <summary>The member in a place, or null.</summary>
        public T? this[int place] => members[place];

        /// <summary>Adds a member, unless it is one.</summary>
        public void Add(T member)
        {
            if (places.TryAdd(member, members.Count)) members.Add(member);
        }

        /// <summary>Whether it has a member.</summary>
        public bool Contains(T member) => places.ContainsKey(member);

        /// <summary>Empties a member's place.</summary>
        public void Remove(T member)
        {
            if (places.Remove(member, out int place)) members[place] = null;
        }

        /// <summary>Closes the gaps.</summary>
        public void Compact()
        {
            if (members.Count == places.Count) return;
            members.RemoveAll(member => member is null);
            Number();
        }

        internal void Sort(Comparison<T> order)
        {
            Compact();
            members.Sort(order!);
            Number();
        }

        internal void KeepState(RollbackState state)
        {
            Compact();
            state.Items(members);
            if (state.IsRestoring) Number();
        }

        private void Number()
        {
            places.Clear();
            for (int place = 0; place < members.Count; place++) places[members[place]!] = place;
        }
    }
}
