#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>One of Unity's own components that the frame loop calls, as it does an Animator or a Canvas.</summary>
    internal interface IEnginePart
    {
        void AfterUpdate();
        void BeforeDrawing();
    }

    /// <summary>Unity's frame loop and object lifetimes. A frame makes no garbage of its own.</summary>
    internal static partial class Engine
    {
        public static readonly List<Object> Objects = new();

        /// <summary>The enabled scripts, in execution order.</summary>
        public static readonly List<Script> Running = new();

        public static readonly List<IEnginePart> Parts = new();

        private static readonly List<Script> Due = new();
        private static readonly Queue<Object> Doomed = new();

        public static string ScenePath { get; private set; } = "";

        /// <summary>The scene whose objects are waking, which does not count as loaded yet.</summary>
        public static string? LoadingPath { get; private set; }

        /// <summary>Set during a frame that is being photographed.</summary>
        public static Photo? Photo { get; private set; }

        public static List<GameObject> Roots => All<GameObject>().Where(found => !found.transform.parent).ToList();

        /// <summary>What exists and is not an asset, whether active or not.</summary>
        public static IEnumerable<T> All<T>() where T : Object =>
            Objects.OfType<T>().Where(found => found && !found.IsAsset).ToArray();

        /// <summary>The only one of its type.</summary>
        public static T Find<T>() where T : Object => All<T>().Single();

        public static void Run(float seconds) => Frames(Mathf.RoundToInt(seconds / Time.unscaledDeltaTime));

        public static void Frames(int count)
        {
            for (int i = 0; i < count; i++) Frame();
        }

        public static void RunUntil(Func<bool> isDone, float seconds)
        {
            for (int frames = 0; !isDone(); frames++)
            {
                if (frames * Time.unscaledDeltaTime > seconds)
                    throw new TimeoutException($"Not done after {seconds} s of play.");
                Frame();
            }
        }

        public static void Frame()
        {
            Desk.BeginFrame();
            Time.frameCount++;
            Time.Clock += Time.deltaTime;
            Graphics.InstancesDrawn = Graphics.ShadowsCast = 0;
            while (Application.isPlaying && Time.FixedClock + Time.fixedDeltaTime <= Time.Clock)
            {
                (Time.FixedClock, Time.inFixedTimeStep) = (Time.FixedClock + Time.fixedDeltaTime, true);
                Broadcast("FixedUpdate");
                Time.inFixedTimeStep = false;
            }
            Broadcast("Update");
            Broadcast(part => part.AfterUpdate());
            Broadcast("LateUpdate");
            while (Doomed.Count > 0) Destroy(Doomed.Dequeue());
            Broadcast(part => part.BeforeDrawing());
            Photo?.DrawScene();
            Desk.RunGui();
        }

        /// <summary>Runs a frame and draws it to <c>target/unity/pictures/NAME.png</c>.</summary>
        public static Bitmap Photograph(string name, bool gizmos = false)
        {
            Photo photo = Photo = new Photo(gizmos);
            try { Frame(); }
            finally { Photo = null; }
            photo.Bitmap.Save(name);
            return photo.Bitmap;
        }

        public static void Send(Object receiver, string message) => Guard(Script.Bind(receiver, message));

        /// <summary>Unity logs what a script throws, and carries on.</summary>
        public static void Guard(Action? call)
        {
            try { call?.Invoke(); }
            catch (Exception exception) { Debug.LogException(exception); }
        }

        public static void Refresh(GameObject root)
        {
            for (int i = 0; root && i < root.Slots.Count; i++)
                (root.Slots[i].Component as MonoBehaviour)?.Script.Refresh();
            for (int i = 0; root && i < root.transform.childCount; i++) Refresh(root.transform.GetChild(i).gameObject);
        }

        /// <summary>Starts objects that were loaded or cloned together.</summary>
        public static void Awaken(IEnumerable<Object> objects)
        {
            MonoBehaviour[] scripts = objects.OfType<MonoBehaviour>().OrderBy(script => script.Script.Order).ToArray();
            foreach (MonoBehaviour script in scripts) script.Script.Send("OnValidate");
            foreach (MonoBehaviour script in scripts) script.Script.Refresh();
        }

        public static void DestroyLater(Object? doomed)
        {
            if (doomed is null ? !Application.isPlaying : !Application.IsPlaying(doomed))
                Debug.LogError("Destroy may not be called from edit mode.");
            else if (doomed is not null) Doomed.Enqueue(doomed);
        }

        public static void Destroy(Object? doomed)
        {
            if (doomed is null || doomed.IsDestroyed || !Dying.Add(doomed)) return;
            if (doomed.IsAsset)
                throw new InvalidOperationException($"{doomed} is an asset, so it cannot be destroyed.");
            Object[] parts = Cloning.Parts(doomed);
            Script[] scripts = parts.OfType<MonoBehaviour>().Select(script => script.Script).ToArray();
            Dying.UnionWith(parts);
            foreach (Script script in scripts) script.SetEnabled(false);
            foreach (Script script in scripts.Where(script => script.IsAwake)) script.Send("OnDestroy");
            if (doomed is ScriptableObject) Send(doomed, "OnDisable");
            if (doomed is GameObject root) root.transform.Father?.Children.Remove(root.transform);
            if (doomed is Component part) part.gameObject.Slots.RemoveAll(slot => slot.Component == part);
            Dying.ExceptWith(parts);
            foreach (Object gone in parts) gone.IsDestroyed = true;
        }

        private static HashSet<Object> Dying { get; } = new();

        private static void Broadcast(Action<IEnginePart> call)
        {
            Parts.RemoveAll(part => ((Object)part).IsDestroyed);
            for (int i = 0; i < Parts.Count; i++)
            {
                if (Parts[i] is Behaviour { IsAsset: false, isActiveAndEnabled: true }) call(Parts[i]);
            }
        }

        private static void Broadcast(string message)
        {
            Due.Clear();
            foreach (Script script in Running) Due.Add(script);
            foreach (Script script in Due)
            {
                if (!script.IsEnabled || script.HasStarted) continue;
                script.HasStarted = true;
                script.Send("Start");
            }
            foreach (Script script in Due)
            {
                if (script.IsEnabled) script.Send(message);
            }
        }
    }
}
