#nullable enable
using System;
using System.Linq;
using Igra.Components;
using UnityEditor;
using UnityEngine;

namespace Igra.Editor
{
    /// <summary>Shows live objects and memory, and runs the self-test.</summary>
    internal sealed class IgraWindow : EditorWindow
    {
        [NonSerialized] private string verdict = "";
        [NonSerialized] private bool hasFailed;
        private Vector2 scroll;

        [MenuItem("Window/Analysis/Igra")]
        private static void Open() => GetWindow<IgraWindow>("Igra");

        private void OnInspectorUpdate() => Repaint();

        private void OnGUI()
        {
            if (LibraryCheck.Problem is string problem)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
                return;
            }
            EditorGUILayout.LabelField("Native objects", IgraLibrary.LiveObjects.ToString());
            EditorGUILayout.LabelField("Native memory", $"{IgraLibrary.AllocatedBytes / 1e6:F2} MB");
            if (GUILayout.Button("Free Scratch Memory")) IgraLibrary.Shutdown();
            if (GUILayout.Button("Run the Self-Test")) RunSelfTest();
            if (verdict != "") EditorGUILayout.HelpBox(verdict, hasFailed ? MessageType.Error : MessageType.Info);

            scroll = EditorGUILayout.BeginScrollView(scroll);
            foreach (IgraBehaviour component in IgraBehaviour.Live.Where(component => component != null))
                EditorGUILayout.ObjectField(component.GetType().Name, component, typeof(IgraBehaviour), true);
            EditorGUILayout.EndScrollView();
        }

        private void RunSelfTest()
        {
            try
            {
                (verdict, hasFailed) = ($"Passed, with the hash {IgraLibrary.SelfTest():x16}.", false);
            }
            catch (IgraException failure)
            {
                (verdict, hasFailed) = (failure.Message, true);
            }
        }
    }
}
