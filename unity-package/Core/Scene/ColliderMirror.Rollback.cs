#nullable enable
using System.Collections.Generic;

namespace Igra.Components
{
    // Only watched colliders change, so only they are kept.
    public sealed partial class ColliderMirror
    {
        private readonly List<MirroredCollider> wereWatched = new List<MirroredCollider>();
        private bool hasLostOne;

        internal void KeepState(RollbackState state)
        {
            state.Native(World);
            if (state.IsRestoring) Unwatch();
            state.Field(ref added);
            watched.KeepState(state);
            for (int i = 0; i < watched.Count; i++)
            {
                MirroredCollider entry = watched[i]!;
                for (MirroredCollider? part = entry; part != null; part = part.Trees)
                    part.State = state.Field(part.State);
                if (state.IsRestoring) List(entry);
                else hasLostOne |= entry.Collider == null;
            }
            foreach (MirroredCollider entry in wereWatched)
            {
                if (watched.Contains(entry)) continue;
                transforms?.Remove(entry.Row);
                for (MirroredCollider? part = entry; part != null; part = part.Trees) part.State = part.Unwatched;
                if (entry.Id != IgraLibrary.NoId) List(entry);
            }
            wereWatched.Clear();
            if (hasLostOne) (state.Loss, hasLostOne) = ("a mirrored collider was destroyed", false);
        }

        private void Unwatch()
        {
            ForgetRemoved();
            for (int i = 0; i < watched.Count; i++)
            {
                if (!(watched[i] is MirroredCollider entry)) continue;
                for (MirroredCollider? part = entry; part != null; part = part.Trees) byId.Remove(part.Id);
                byCollider.Remove(entry.Collider);
                wereWatched.Add(entry);
            }
        }

        private void List(MirroredCollider entry)
        {
            byCollider[entry.Collider] = entry;
            for (MirroredCollider? part = entry; part != null; part = part.Trees)
            {
                if (part.Id != IgraLibrary.NoId) byId[part.Id] = part;
            }
            // Its transform may be one that is not put back.
            if (entry.Row.IsListed) transforms![entry.Row].HasChanged = true;
        }
    }
}
