#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Igra.Components
{
    /// <summary>
    /// A quick save of which scene objects are gone, at one bit each. Gone is destroyed or switched off.
    /// </summary>
    [AddComponentMenu("Igra/Gone Objects"), Manual("unity")]
    public sealed class GoneObjects : MonoBehaviour
    {
        [Tooltip("Starts as this object's children. Saves go by position, so add to the end only.")]
        public List<GameObject?> objects = new List<GameObject?>();

        [Tooltip("The file of QuickSave and QuickLoad, in the persistent data folder.")]
        public string fileName = "gone.igra";

        private string FilePath => Path.Combine(Application.persistentDataPath, fileName);

        /// <summary>The state, as bytes that load on any machine.</summary>
        public byte[] Save()
        {
            using var gone = new BitVector(objects.Count);
            for (int i = 0; i < objects.Count; i++) gone[i] = objects[i] == null || !objects[i]!.activeSelf;
            return gone.Save();
        }

        /// <summary>
        /// Switches off what was gone, and the rest on. A damaged save throws and changes nothing. False if one that
        /// should be back has been destroyed: load the scene again first, or switch objects off instead.
        /// </summary>
        public bool Load(byte[] save)
        {
            using BitVector gone = BitVector.Load(save);
            if (gone.Length > objects.Count)
                throw new ArgumentException($"The save has {gone.Length} objects, but the list has {objects.Count}.");
            gone.Length = objects.Count;
            bool isWhole = true;
            for (int i = 0; i < objects.Count; i++)
            {
                if (objects[i] != null) objects[i]!.SetActive(!gone[i]);
                else isWhole &= gone[i];
            }
            return isWhole;
        }

        /// <summary>Writes the file.</summary>
        public void QuickSave() => SaveFile.Write(FilePath, Save());

        /// <summary>Reads the file, if there is one.</summary>
        public void QuickLoad()
        {
            if (File.Exists(FilePath) && !Load(File.ReadAllBytes(FilePath)))
                Debug.LogWarning("Some saved objects have been destroyed. Load the scene again before QuickLoad.",
                    this);
        }

        [ContextMenu("List the Children")]
        private void ListChildren() => Edits.Make(this, "List the Children", Reset);

        private void Reset()
        {
            foreach (Transform child in transform)
            {
                if (!objects.Contains(child.gameObject)) objects.Add(child.gameObject);
            }
        }
    }
}
