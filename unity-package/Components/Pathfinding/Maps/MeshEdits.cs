#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>The modifiers that are in a navigation mesh. Only those that have changed are put in again.</summary>
    internal sealed class MeshEdits
    {
        private readonly List<(MapModifier Source, int Version, int Id)> applied = new List<(MapModifier, int, int)>();
        private readonly HashSet<int> versions = new HashSet<int>();

        public void Forget() => applied.Clear();

        public void KeepState(RollbackState state) => state.Items(applied);

        public NavigationLink? LinkOf(int id)
        {
            foreach ((MapModifier source, _, int known) in applied)
            {
                if (known == id && source is NavigationLink link) return link;
            }
            return null;
        }

        public void Apply(NavigationMesh mesh, bool is2D)
        {
            versions.Clear();
            int kept = 0;
            for (int i = 0; i < applied.Count; i++)
            {
                (MapModifier source, int version, int id) = applied[i];
                if (version == source.Version && MapModifier.Active.Contains(source))
                    versions.Add((applied[kept++] = applied[i]).Version);
                else if (id != IgraLibrary.NoId && source is NavigationLink) mesh.RemoveLink(id);
                else if (id != IgraLibrary.NoId) mesh.RemoveObstacle(id);
            }
            applied.RemoveRange(kept, applied.Count - kept);
            for (int i = 0; i < MapModifier.Active.Count; i++)
            {
                if (MapModifier.Active[i] is MapModifier source && !versions.Contains(source.Version))
                    applied.Add((source, source.Version, TryAdd(source, mesh, is2D)));
            }
        }

        // One that the mesh refuses must not keep the others out.
        private static int TryAdd(MapModifier source, NavigationMesh mesh, bool is2D)
        {
            try
            {
                return source.AddTo(mesh, is2D);
            }
            catch (IgraException problem)
            {
                Debug.LogError($"\"{source.name}\" is left out of the navigation mesh. {problem.Message}", source);
                return IgraLibrary.NoId;
            }
        }
    }
}
