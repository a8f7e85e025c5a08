#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.EventSystems;

// A game with a UI of its own may refer to nothing in this assembly, and the linker would drop it.
[assembly: UnityEngine.Scripting.AlwaysLinkAssembly]

namespace Igra.Components
{
    /// <summary>
    /// Tells <see cref="GuiInput"/> which presses land on the game's own UI, by asking the Event System.
    /// </summary>
    internal static class UiBlocker
    {
        private static readonly List<RaycastResult> Hits = new List<RaycastResult>();
        private static EventSystem? asked;
        private static PointerEventData? pointer;

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Install() => Devices.IsOverUi = IsOverUi;

        // IsPointerOverGameObject knows of a touch only after it has begun, and counts colliders too.
        private static bool IsOverUi(Vector2 pixel)
        {
            EventSystem? system = EventSystem.current;
            if (system == null) return false;
            if (asked != system) (asked, pointer) = (system, new PointerEventData(system));
            pointer!.position = pixel;
            system.RaycastAll(pointer, Hits);
            return Hits.Exists(hit => hit.module is not PhysicsRaycaster);
        }
    }
}
