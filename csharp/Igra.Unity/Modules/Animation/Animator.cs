#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public class AnimatorControllerParameter
    {
        public string name { get; set; } = "";
        public AnimatorControllerParameterType type { get; set; }
        public int nameHash => Animator.StringToHash(name);
    }

    public class RuntimeAnimatorController : Object
    {
        internal AnimatorControllerParameter[] Parameters { get; set; } = new AnimatorControllerParameter[0];

        /// <summary>How fast the clips move the root, in its own space.</summary>
        internal Func<Animator, Vector3> RootVelocity { get; set; } = _ => default;
    }

    public class Animator : Behaviour, IEnginePart
    {
        private readonly Dictionary<int, float> values = new();

        public RuntimeAnimatorController? runtimeAnimatorController { get; set; }
        public Vector3 deltaPosition { get; private set; }
        public Quaternion deltaRotation => Quaternion.identity;
        public AnimatorControllerParameter[] parameters => runtimeAnimatorController!.Parameters.ToArray();

        public static int StringToHash(string name) => name.GetHashCode();
        public float GetFloat(string name) => values.GetValueOrDefault(StringToHash(name));
        public bool GetBool(string name) => GetFloat(name) != 0;
        public void SetBool(int id, bool value) => Set(id, AnimatorControllerParameterType.Bool, value ? 1 : 0);

        public void SetFloat(int id, float value, float dampTime, float deltaTime) => Set(id,
            AnimatorControllerParameterType.Float,
            Mathf.Lerp(values.GetValueOrDefault(id), value, dampTime > 0 ? deltaTime / (dampTime + deltaTime) : 1));

        void IEnginePart.AfterUpdate()
        {
            if (runtimeAnimatorController == null) return;
            deltaPosition = transform.rotation * runtimeAnimatorController.RootVelocity(this) * Time.deltaTime;
            foreach (GameObject.Slot slot in gameObject.Slots)
            {
                if (slot.Component is MonoBehaviour { isActiveAndEnabled: true } script)
                    script.Script.Send("OnAnimatorMove");
            }
        }

        void IEnginePart.BeforeDrawing() { }

        private void Set(int id, AnimatorControllerParameterType type, float value)
        {
            bool exists = false;
            foreach (AnimatorControllerParameter known in runtimeAnimatorController!.Parameters)
                exists |= known.nameHash == id && known.type == type;
            if (exists) values[id] = value;
            else Debug.LogWarning($"Parameter 'Hash {id}' does not exist.");
        }
    }
}
