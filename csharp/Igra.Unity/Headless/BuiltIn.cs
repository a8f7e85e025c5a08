#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Headless
{
    /// <summary>The types and assets of Unity's own that a scene or a prefab may name.</summary>
    internal static class BuiltIn
    {
        /// <summary>uGUI's scripts, by their GUIDs.</summary>
        public static readonly Dictionary<string, string> Scripts = new()
        {
            ["fe87c0e1cc204ed48ad3b37840f39efc"] = "Image",
            ["5f7201a12d95ffc409449d95f23cf332"] = "Text",
            ["4e29b1a8efbd4b44bb3f3716e73f07ff"] = "Button",
            ["67db9e8f0e2ae9c40bc1e2b64352a6b4"] = "Slider",
            ["0cd44c1031e13a943bb63640046fad76"] = "CanvasScaler",
            ["dc42784cf147c0c48a680349fa168899"] = "GraphicRaycaster",
            ["86710e43de46f6f4bac7c8e50813a599"] = "AspectRatioFitter",
            ["59f8146938fff824cb5fd77236b75775"] = "VerticalLayoutGroup",
            ["3245ec927659c4140ac4f8d17403cc18"] = "ContentSizeFitter",
        };

        private static readonly Assembly[] Modules =
            Directory.GetFiles(AppContext.BaseDirectory, "UnityEngine*.dll").Select(Assembly.LoadFrom).ToArray();

        private static readonly Dictionary<(char File, long Id), UnityEngine.Object> Assets = new()
        {
            [('e', 10102)] = new UnityEngine.Object { name = "LegacyRuntime" },
            [('f', 10754)] = new Material { name = "Sprites-Default" },
            [('f', 10905)] = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), default, 1),
        };

        static BuiltIn()
        {
            foreach (UnityEngine.Object asset in Assets.Values) asset.IsAsset = true;
        }

        public static Type TypeNamed(string name) =>
            Modules.Select(module => module.GetType(name)).First(type => type != null);

        /// <summary>Null for a GUID of the project.</summary>
        public static UnityEngine.Object? Asset(string guid, long id) =>
            guid.Trim('0').Length == 1 ? Assets[(guid[16], id)] : null;
    }
}
