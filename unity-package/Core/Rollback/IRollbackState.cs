#nullable enable

namespace Igra.Components
{
    /// <summary>A script whose fields, and whose object, a <see cref="SceneRollback"/> keeps and puts back.</summary>
    public interface IRollbackState
    {
        /// <summary>
        /// Passes each field to the state, which keeps it or puts it back. It must pass the same ones in the same order
        /// either way.
        /// </summary>
        void KeepState(RollbackState state);
    }

    /// <summary>The order in which a tick steps things.</summary>
    internal enum RollbackStage { Maps, Crowds, Worlds, Fog }

    /// <summary>A map, crowd, world or fog, which a rollback steps in place of Unity's loop.</summary>
    internal interface IRollbackPart : IRollbackState
    {
        RollbackStage Stage { get; }

        /// <summary>Ends its pending work, so that none depends on when frames were drawn.</summary>
        void Settle(bool wasRestored);
    }
}
