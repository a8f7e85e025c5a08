#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    /// <summary>Takes a result of unknown size into a list, asking again with more room if it did not fit.</summary>
    internal ref struct ListFill<T> where T : unmanaged
    {
        public Span<T> Room;
        public Status Status;
        public int Needed;
        public bool Continues;
        private readonly List<T> list;

        // A frame's result is usually about as long as the last one's, so a little slack saves the second call.
        public ListFill(List<T> list)
        {
            this.list = list;
            Room = list.Resize(Math.Min(list.Capacity, 2 * list.Count + 16));
            (Status, Needed, Continues) = (Status.Ok, 0, true);
        }

        public void Finish(bool fitted)
        {
            Room = list.Resize(Needed);
            Continues = !fitted;
        }
    }
}
