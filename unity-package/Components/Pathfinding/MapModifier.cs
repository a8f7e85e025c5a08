#nullable enable
using UnityEngine;

namespace Igra.Components
{
    /// <summary>Something that changes the maps round it for as long as it is enabled. It may move.</summary>
    public abstract class MapModifier : MonoBehaviour, IRollbackState
    {
        internal static readonly Roster<MapModifier> Active = new Roster<MapModifier>();

        private Matrix4x4 lastPlace;
        private int lastSetting;

        /// <summary>Counts up when any modifier comes, goes or changes.</summary>
        internal static int Revision { get; private set; }

        /// <summary>The revision of its own last change.</summary>
        internal int Version { get; private set; }

        /// <summary>When either of these changes, so does its effect.</summary>
        private protected abstract (Matrix4x4 Place, int Setting) Effect { get; }

        void IRollbackState.KeepState(RollbackState state) =>
            (Version, lastPlace, lastSetting) = state.Field((Version, lastPlace, lastSetting));

        internal static void Poll()
        {
            Active.Compact();
            for (int i = 0; i < Active.Count; i++) Active[i]!.NoteChange(isNew: false);
        }

        /// <summary>Adds it to a mesh, and returns its id there, or none if it has no effect on meshes.</summary>
        internal abstract int AddTo(NavigationMesh mesh, bool is2D);

        private void NoteChange(bool isNew)
        {
            (Matrix4x4 place, int setting) = Effect;
            if (isNew || setting != lastSetting || !place.Equals(lastPlace)) Version = ++Revision;
            (lastPlace, lastSetting) = (place, setting);
        }

        private void OnEnable()
        {
            Active.Add(this);
            NoteChange(isNew: true);
        }

        private void OnDisable()
        {
            Active.Remove(this);
            Revision++;
        }
    }
}
