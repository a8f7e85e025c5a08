#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.EventSystems;

namespace Igra.Components
{
    /// <summary>
    /// Shows the Event System where the board of a Match-3 Sprites is, with no collider. A Canvas lies in front.
    /// </summary>
    [AddComponentMenu("Igra/Match-3 Raycaster"), Manual("unity-gameplay")]
    public sealed class Match3Raycaster : BaseRaycaster
    {
        [Tooltip("Empty uses the main camera.")]
        public Camera? seenThrough;

        /// <inheritdoc/>
        public override Camera? eventCamera => seenThrough != null ? seenThrough : Camera.main;

        /// <inheritdoc/>
        public override void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList)
        {
            if (TryGetComponent(out Match3Sprites view) && view.isActiveAndEnabled
                && view.Under(eventData.position, out float distance) is Vector2 at && view.Covers(at))
                resultAppendList.Add(new RaycastResult
                {
                    gameObject = gameObject,
                    module = this,
                    distance = distance,
                    screenPosition = eventData.position,
                });
        }
    }
}
