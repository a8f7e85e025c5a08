#nullable enable
using System.Collections.Generic;
using System.Globalization;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Igra.Components
{
    /// <summary>What the uGUI views have in common.</summary>
    public static class Ui
    {
        private const int KeptNumbers = 4096;

        private static readonly Dictionary<long, string> Numbers = new Dictionary<long, string>();

        /// <summary>Writes on a Text or a TextMeshPro text, if there is one. It is never read as markup.</summary>
        public static void Write(Graphic? label, string text)
        {
            if (label == null) return;
            if (label is Text plain) (plain.supportRichText, plain.text) = (false, text);
#if IGRA_TEXT_MESH_PRO
            if (label is TMPro.TMP_Text sharp) (sharp.richText, sharp.text) = (false, text);
#endif
        }

        /// <summary>Writes a number. One that has been written lately makes no garbage.</summary>
        public static void Write(Graphic? label, long number)
        {
            if (Numbers.Count == KeptNumbers) Numbers.Clear();
            if (!Numbers.TryGetValue(number, out string? text))
                Numbers[number] = text = number.ToString(CultureInfo.InvariantCulture);
            Write(label, text);
        }

        /// <summary>Switches a part of a view on or off, if the prefab has it.</summary>
        public static void Show(Component? part, bool shows)
        {
            if (part != null && part.gameObject.activeSelf != shows) part.gameObject.SetActive(shows);
        }

        /// <summary>
        /// Spreads a child over one cell of its parent, counted from the bottom left. Its size in the prefab then says
        /// how much larger than the cell it is. A layout group on the parent overrules this.
        /// </summary>
        public static void PlaceInGrid(Component child, int column, int row, int columns, int rows)
        {
            var cell = (RectTransform)child.transform;
            cell.anchorMin = new Vector2((float)column / columns, (float)row / rows);
            cell.anchorMax = new Vector2((column + 1f) / columns, (row + 1f) / rows);
            if (cell.parent!.TryGetComponent(out AspectRatioFitter shape)) shape.aspectRatio = (float)columns / rows;
        }

        /// <summary>
        /// Adds an Event System, for whichever input system is on, unless the game has one. Call it in Start.
        /// </summary>
        public static void RequireEventSystem()
        {
            if (Object.FindAnyObjectByType<EventSystem>() != null) return;
#if IGRA_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
            _ = new GameObject("Event System", typeof(EventSystem),
                typeof(UnityEngine.InputSystem.UI.InputSystemUIInputModule));
#else
            _ = new GameObject("Event System", typeof(EventSystem), typeof(StandaloneInputModule));
#endif
        }

        /// <summary>
        /// Selects an object if nothing is selected, since a gamepad can only move on from something.
        /// </summary>
        public static void OfferFocus(GameObject first)
        {
            EventSystem? system = EventSystem.current;
            if (system == null || system.alreadySelecting) return;
            GameObject? selected = system.currentSelectedGameObject;
            if (selected == null || !selected.activeInHierarchy) system.SetSelectedGameObject(first);
        }
    }
}
