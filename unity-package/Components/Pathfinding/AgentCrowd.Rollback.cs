#nullable enable

namespace Igra.Components
{
    public sealed partial class AgentCrowd : IRollbackPart
    {
        RollbackStage IRollbackPart.Stage => RollbackStage.Crowds;

        void IRollbackPart.Settle(bool wasRestored)
        {
            CompleteStep();
            FollowMap();
        }

        void IRollbackState.KeepState(RollbackState state)
        {
            if (!IsReady) return;
            state.Native(crowd!);
            state.Members(Agents);
            state.Items(byId);
            state.Items(masks);
            (revision, Guide) = state.Field((revision, Guide));
            for (int i = 0; i < Agents.Count; i++) Poses.KeepState(state, Agents[i]!.Row, Agents[i]!.transform);
        }
    }
}
