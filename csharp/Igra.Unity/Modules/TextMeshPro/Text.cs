#nullable enable
using UnityEngine.UI;

namespace TMPro
{
    public abstract class TMP_Text : MaskableGraphic
    {
        public virtual string text { get; set; } = "";
        public bool richText { get; set; } = true;
    }
}
