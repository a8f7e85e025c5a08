#nullable enable

namespace Igra.Components
{
    public sealed partial class SceneWorld : IRollbackPart
    {
        RollbackStage IRollbackPart.Stage => RollbackStage.Worlds;

        void IRollbackPart.Settle(bool wasRestored) => Flights.Settle(wasRestored);

        void IRollbackState.KeepState(RollbackState state)
        {
            if (!IsReady) return;
            mirror!.KeepState(state);
            state.Members(Guests);
            state.Members(Movers);
            state.Members(Launchers);
            state.Field(ref lastLauncher);
            flights!.KeepState(state);
            for (int i = 0; i < Movers.Count; i++) poses!.KeepState(state, Movers[i]!.Row, Movers[i]!.transform);
        }
    }
}
