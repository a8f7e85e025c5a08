#nullable enable
using UnityEngine.EventSystems;

namespace UnityEngine.InputSystem.UI
{
    public class InputSystemUIInputModule : BaseInputModule { }
}
